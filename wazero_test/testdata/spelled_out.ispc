// Operations that are built from other vector instructions agree with their scalar forms.

static uniform int edges[] = {0,  1,     -1,    2,      3,          7,          31,          32,         33,   127,  128,
                              255, 256, 32767, 65535, 65536, 0x7fffffff, -0x7fffffff, -0x7fffffff - 1, 1000000007, -129, -32768};
#define EDGES 22

#define AGREE(NAME, T, WHEN, EXPRESSION)                                                                               \
    static void NAME() {                                                                                               \
        for (uniform int j = 0; j < EDGES; j++) {                                                                      \
            uniform T got[EDGES];                                                                                      \
            foreach (i = 0 ... EDGES) {                                                                                \
                T x = edges[i], y = edges[(i + j) % EDGES];                                                            \
                if (WHEN)                                                                                              \
                    got[i] = EXPRESSION;                                                                               \
            }                                                                                                          \
            for (uniform int i = 0; i < EDGES; i++) {                                                                  \
                uniform T x = edges[i], y = edges[(i + j) % EDGES];                                                    \
                if (WHEN)                                                                                              \
                    assert(got[i] == (uniform T)(EXPRESSION));                                                         \
            }                                                                                                          \
        }                                                                                                              \
    }

AGREE(signedDivision, int, y != 0 && y != -1, x / y * 3 + x % y)
AGREE(unsignedDivision, uint32, y != 0, x / y * 5 + x % y)
AGREE(shortDivision, int16, y != 0, x / y + x % y)
AGREE(byteDivision, uint8, y != 0, x / y + x % y)
AGREE(signedShifts, int, true, (x << (y & 31)) ^ (x >> (y & 31)))
AGREE(unsignedShift, uint32, true, x >> (y & 31))
AGREE(clampedToWords, int, true, (uint16)clamp(x, 0, 65535) + (uint16)min(y, 65535))
AGREE(clampedToBytes, int16, true, (uint8)max(min(x, (int16)255), (int16)0) + (uint8)(y >> 4))
AGREE(signFromBit, float, true, (((int)y & 2) != 0 ? -x : x) + (((int)y & 1) != 0 ? 0.5f * x : 0.25f * x))
AGREE(swapped, int, true, (x < 9 ? x : y) - 2 * (x < 9 ? y : x))

export void main() {
    signedDivision();
    unsignedDivision();
    shortDivision();
    byteDivision();
    signedShifts();
    unsignedShift();
    clampedToWords();
    clampedToBytes();
    signFromBit();
    swapped();
    print("agreed\n");
}
