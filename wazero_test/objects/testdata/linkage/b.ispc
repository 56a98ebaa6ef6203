#define FILE_NUMBER 2
#include "shared.isph"

uniform int call_count;
uniform float weights[] = {0.5, 1.5, 2.5};
const uniform int limit = 7;
static uniform int private_value = 20;

float scale(float x) { return twice(x) * 5; }

Point shift(Point p, uniform float by) {
    call_count++;
    p.w += by;
    return p;
}

void accumulate(varying int &total) { total += private_value++; }

extern "C" uniform int from_b() { return which_file(); }
__attribute__((unmangled)) unmasked uniform int unmangled_sum(uniform int a) { return a + call_count; }
