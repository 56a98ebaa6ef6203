// Blends while many vectors are live. wazero's register allocator must not evict their temporaries.
#include "both.isph"

#define CROWDED(V)                                                                           \
    static V int crowded(V int n) {                                                          \
        V int a = n, b = 3, c = -n;                                                          \
        V int slots[4] = {1, 2, 3, 4};                                                       \
        V int8 small = 5;                                                                    \
        V int64 large = 7;                                                                   \
        uniform int i = 0;                                                                   \
        while (i++ < 4 && ((i & 7) > 1 || (slots[n & 3] & 3) > 2))                           \
            c = (i + b) % 1021;                                                              \
        switch (b & 3) {                                                                     \
        default:                                                                             \
            a = (c ^ b) % 1021;                                                              \
        }                                                                                    \
        return (a + 3 * b + 5 * c + small + (V int)large + slots[0] - slots[1] +             \
                (slots[2] ^ slots[3])) & 0xfffff;                                            \
    }
BOTH(CROWDED)

export void main() { CHECK(crowded) }
