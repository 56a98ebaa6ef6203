#define FILE_NUMBER 1
#include "shared.isph"

extern "C" {
extern uniform int c_values[4];
uniform double c_mix(uniform int8 a, uniform Point p);
}
enum Digit { SEVEN = 7 };
export { Digit };
static uniform int private_value = 10;
uniform int * uniform third_value = &c_values[2];

export uniform float apply(uniform float values[], uniform int count) {
    foreach (i = 0 ... count)
        if (i % 2 == 0)
            values[i] = scale(values[i]) + twice(weights[i % 3]);
    Point p = {1, 2, 3, 4, programIndex};
    return extract(shift(p, limit).w, 0) + private_value++;
}

export uniform int count_masked() {
    int total = 0;
    if (programIndex == 0)
        accumulate(total);
    return reduce_add(total);
}

export uniform double call_c() {
    uniform Point p = {1, 2, 3, 4, 5};
    return c_mix(-3, p) + *third_value + 100 * which_file();
}
