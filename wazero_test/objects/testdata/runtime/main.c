#include "../common.h"
#include "a.h"
#include "b.h"

#if LANES == 1
typedef struct { float lanes[1]; } Floats;
C_LINKAGE_BEGIN
void c_add(Floats *sum, const float *x, const int *y) { sum->lanes[0] = *x + *y; }
C_LINKAGE_END
#else
typedef float Floats __attribute__((vector_size(4 * LANES)));
typedef int Ints __attribute__((vector_size(4 * LANES)));
C_LINKAGE_BEGIN
__attribute__((target("simd128"))) Floats c_add(Floats x, Ints y) { return x + __builtin_convertvector(y, Floats); }
C_LINKAGE_END
#endif

int main(int argc, char **argv) {
    int counter = 4;
    EXPECT(increment(&counter), 4);
    EXPECT(counter, 5);
    EXPECT(has_clock(), 1);
    EXPECT(add_in_c(), LANES + 1);
    printf("hell");
    greet(1.5);
    greet_again(2);
    puts("done");
    require_positive(2 - argc);
}
