// Integer division does not trap in a lane that is idle, whatever that lane holds.

#define DIVIDE(T, LEAST) \
    noinline static void divide(T divisor, T least, T minus_one) { \
        if (divisor != 0) \
            assert((T)60 / divisor * divisor + (T)60 % divisor == 60); \
        assert((divisor == 0 ? (T)60 : (T)60 / divisor * divisor) == 60); \
        assert(divisor == 0 || (T)60 % divisor == 0); \
        if (divisor != 0) \
            assert(least / minus_one == 5); \
        for (T n = divisor; n != 0; n--) \
            assert((T)60 % n == 0); \
    } \
    static void check(uniform T) { \
        T divisor = programIndex % 4; \
        divide(divisor, divisor == 0 ? (T)(LEAST) : (T)5, divisor == 0 ? (T)-1 : (T)1); \
    }

DIVIDE(int8, INT8_MIN) DIVIDE(int16, INT16_MIN) DIVIDE(int32, INT32_MIN) DIVIDE(int64, INT64_MIN)
DIVIDE(uint8, 0) DIVIDE(uint16, 0) DIVIDE(uint32, 0) DIVIDE(uint64, 0)

uniform int count = 3, zero = 0;

export void main() {
    check((uniform int8)0); check((uniform int16)0); check((uniform int32)0); check((uniform int64)0);
    check((uniform uint8)0); check((uniform uint16)0); check((uniform uint32)0); check((uniform uint64)0);

    // The lanes past the end of a foreach, and a uniform division that no lane reaches.
    int total = 0;
    foreach (i = 0 ... count)
        total += 6 / (count - i);
    if (programIndex < zero)
        total = count / zero;
    assert(reduce_add(total) == 2 + 3 + 6);
    print("done\n");
}
