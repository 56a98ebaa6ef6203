// Every integer operator at every width: the lanes against scalar code, on awkward values.

static const uniform int64 samples[] = {
    0, 1, -1, 2, 7, -7, 100, 127, -127, 255, 32767, -32767, 65535, 0x12345678, -0x7fffffff, 0x7654321089abcdefll, -0x123456789abll,
};
#define COUNT 17

#define SAME(T, EXPRESSION) \
    { \
        T a = x, b = y; \
        T got = EXPRESSION; \
        foreach_active (lane) { \
            uniform T a = extract(x, lane), b = y; \
            assert(extract(got, lane) == (uniform T)(EXPRESSION)); \
            digest = digest * 31 + (uniform uint32)extract(got, lane); \
        } \
    }

#define OPERATORS(T, BITS) \
    static void operators_##T() { \
        uniform uint32 digest = 0; \
        for (uniform int j = 0; j < COUNT; j += 2) { \
            foreach (i = 0 ... COUNT) { \
                T x = (T)samples[i]; \
                uniform T y = (uniform T)samples[j]; \
                SAME(T, (a ^ ~b) | (a & b)) \
                SAME(T, a >> (b & (BITS - 1))) \
                SAME(T, b >> (a & (BITS - 1))) \
                SAME(T, (a & 1) << (b & (BITS / 2 - 1))) \
                SAME(T, a / 7 + a % 10 + a / 16 + a % 4) \
                SAME(T, a < b ? min(a, b) : max(a, b) / 2) \
                SAME(T, (a >> BITS / 2 + 1) * (b >> BITS / 2 + 1)) \
                if (y != 0 && y != (uniform T) - 1) \
                    SAME(T, (a / b) ^ (a % b)) \
            } \
        } \
        print(#T); \
        print(" %\n", digest); \
    }

OPERATORS(int8, 8)
OPERATORS(uint8, 8)
OPERATORS(int16, 16)
OPERATORS(uint16, 16)
OPERATORS(int32, 32)
OPERATORS(uint32, 32)
OPERATORS(int64, 64)
OPERATORS(uint64, 64)

export void main() {
    operators_int8();
    operators_uint8();
    operators_int16();
    operators_uint16();
    operators_int32();
    operators_uint32();
    operators_int64();
    operators_uint64();

    int zero = programIndex >> 8;
    assert((int8)(zero + 200) == -56 && (uint8)(zero - 1) == 255 && (int64)(uint32)(zero - 1) == 4294967295ll);
    assert((uint16)(int8)(zero - 2) == 65534 && (uint64)(int16)(zero - 1) == 0xffffffffffffffffull);
    assert((zero - 7) / 2 == -3 && (zero - 7) % 2 == -1 && (zero - 7) >> 1 == -4);
    assert((uint32)(zero - 1) > 5u && (uint32)(zero - 1) * 3u == 4294967293u);
    assert(saturating_add((int8)(zero + 100), (int8)100) == 127 && saturating_sub((uint16)zero, (uint16)1) == 0);
    assert(popcnt(zero + 0xf0f) == 8 && count_leading_zeros(zero + 1) == 31 && count_trailing_zeros(zero + 48) == 4);
    int8 wraps = zero + 127;
    wraps += (int8)2;
    assert(wraps == -127 && (int)(zero == 0) == 1 && !zero);
}
