#include "../common.h"
#include "a.h"

C_LINKAGE_BEGIN
extern float (*unary_table[2])(float);
float c_triple(float x) { return 3 * x; }
C_LINKAGE_END

static struct Pair swap(struct Pair p) {
    struct Pair swapped = {p.b, p.a};
    return swapped;
}

// ISPC calls this under a partial mask. The call from here has a full one.
static void increment_from_c(int *lanes) { ((void (*)(int *))get_increment())(lanes); }

int main(void) {
    EXPECT(apply(c_triple, 2), 6);
    EXPECT(apply(get_halve(), 2), 1);
    EXPECT(get_halve()(5), 2.5);
    EXPECT(unary_table[1](5), 25);
    EXPECT(get_triple() == c_triple, 1);
    EXPECT(has_equal_addresses(), 1);
    EXPECT(apply_to_pair(swap), 43);
    EXPECT(apply_varying(), -4);
    EXPECT(count_increments(get_increment()), 1);
    EXPECT(count_increments((void *)increment_from_c), LANES);
    puts("done");
}
