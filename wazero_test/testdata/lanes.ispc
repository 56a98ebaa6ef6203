// Operations across lanes, with all lanes on and with some off.

#define MOVES(T) \
    { \
        T x = programIndex + 1; \
        assert(broadcast(x, last) == programCount && extract(insert(x, last, (uniform T)99), last) == 99); \
        assert(rotate(x, 1) == (programIndex + 1) % programCount + 1); \
        assert(shift(x, -1) == programIndex); \
        assert(shuffle(x, last - programIndex) == programCount - programIndex); \
        assert(shuffle(x, (T)(x + programCount), 2 * programIndex + 1) == 2 * programIndex + 2); \
        assert(shuffle(x, unknown) == unknown + 1); \
    }

static uniform int multiplier = 5;

export void main() {
    const uniform int last = programCount - 1;
    multiplier += 2;
    int unknown = programIndex * multiplier & last;
    MOVES(int8)
    MOVES(int16)
    MOVES(int32)
    MOVES(int64)
    MOVES(float)
    MOVES(double)

    uniform int evens = (programCount + 1) / 2;
    uniform int packed[17], counter = 0;
    if (programIndex % 2 == 0) {
        assert(reduce_add(programIndex) == evens * (evens - 1) && reduce_add((double)1 + (programIndex >> 8)) == evens);
        assert(reduce_max(programIndex) == 2 * evens - 2 && reduce_min(-1.0f * programIndex) == 2 - 2 * evens);
        assert(exclusive_scan_add((varying int)3) == 3 * programIndex / 2);
        assert(all(programIndex % 2 == 0) && none(programIndex == 1) && any(programIndex == 0));
        assert(reduce_equal(programIndex & 1));
        assert(packed_store_active(packed, 10 * programIndex) == evens && packed[evens - 1] == 20 * (evens - 1));
        int ticket = atomic_add_local(&counter, (varying int)1);
        assert(reduce_max(ticket) == evens - 1);
        print("% %\n", ticket, unknown);
    }
    assert(counter == evens);

    uniform float triples[3 * programCount];
    foreach (i = 0 ... 3 * programCount)
        triples[i] = i;
    float x, y, z;
    aos_to_soa3(triples, &x, &y, &z);
    assert(x == 3 * programIndex && z == x + 2);
    soa_to_aos3(z, y, x, triples);
    assert(triples[3 * last] == 3 * last + 2);

    RNGState state;
    seed_rng(&state, programIndex + 1);
    float r = frandom(&state);
    assert(0 <= r && r < 1 && frandom(&state) != r);
}
