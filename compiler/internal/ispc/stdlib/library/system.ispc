// Random numbers, and what a program can learn about the machine.

// The state of a pseudo-random generator (L'Ecuyer's LFSR113), which seed_rng must set before use.
struct RNGState {
    uint32 z1, z2, z3, z4;
};

// Starts a generator. Lanes with the same seed get the same sequence, which is also ispc's.
inline void seed_rng(V RNGState * uniform state, V uint32 seed) {
    V uint32 halves_swapped = seed << 16 | seed >> 16;
    state->z1 = seed;
    state->z2 = seed ^ 0xbeeff00du;
    state->z3 = halves_swapped;
    state->z4 = (halves_swapped & 0x00ff00ffu) << 8 | (halves_swapped >> 8 & 0x00ff00ffu);
}

// Advances by s bits a Tausworthe generator with the trinomial x^k + x^q + 1.
inline V uint32 __step_tausworthe(V uint32 z, uniform int k, uniform int q, uniform int s) {
    return (z & 0xffffffffu << (32 - k)) << s ^ (z << q ^ z) >> (k - s);
}

// Returns the generator's next 32 bits.
inline V uint32 random(V RNGState * uniform state) {
    V uint32 z1 = __step_tausworthe(state->z1, 31, 6, 18);
    V uint32 z2 = __step_tausworthe(state->z2, 29, 2, 2);
    V uint32 z3 = __step_tausworthe(state->z3, 28, 13, 7);
    V uint32 z4 = __step_tausworthe(state->z4, 25, 3, 13);
    state->z1 = z1;
    state->z2 = z2;
    state->z3 = z3;
    state->z4 = z4;
    return z1 ^ z2 ^ z3 ^ z4;
}

// Returns the generator's next float, spread evenly over [0, 1).
inline V float frandom(V RNGState * uniform state) { return (V float)(V int)(random(state) & 0x7fffffu) * 0x1p-23f; }

// Asks the processor for a true random number. WebAssembly has none, so this always returns false.
#pragma each T: int16 int32 int64 float
#pragma each VALUE, POINTER: (uniform, uniform) (varying, uniform) (uniform, varying)
inline uniform bool rdrand(VALUE T * POINTER result) { return false; }

// Returns the nanoseconds since some fixed moment. WebAssembly cannot count processor cycles.
uniform int64 clock() {
    uniform int32 monotonic = 1;
    uniform int64 now = 0;
    __wasi_clock_time_get(monotonic, 1, &now);
    return now;
}

// Returns the number of threads that run tasks.
inline uniform int num_cores() { return 1; }

// Flushes denormals to zero on processors that can. WebAssembly cannot, so this does nothing.
inline void fastmath() {}
