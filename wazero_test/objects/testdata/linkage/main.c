#include "../common.h"
#include "a.h"

C_LINKAGE_BEGIN
int c_values[4] = {1, 2, 3, 4};
extern int call_count;
extern const int limit;
int from_b(void);
int unmangled_sum(int a);
double c_mix(int8_t a, struct Point p) { return a * p.weight + p.x; }
C_LINKAGE_END

int main(void) {
    float values[19];
    for (int i = 0; i < 19; i++)
        values[i] = i;
    EXPECT(apply(values, 19), 21);
    for (int i = 0; i < 19; i++)
        EXPECT(values[i], i % 2 ? i : i * 10 + 2 * (i % 3) + 1);
    EXPECT(call_count, 1);
    EXPECT(limit, SEVEN);
    EXPECT(count_masked(), 20);
    EXPECT(call_c(), -14 + 3 + 100);
    EXPECT(from_b(), 2);
    EXPECT(unmangled_sum(4), 5);
    puts("done");
}
