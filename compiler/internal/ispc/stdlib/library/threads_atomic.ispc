// The global atomics of a build for threads. Those of a gang call these, a lane at a time.

#pragma each T, WORD: (int32, uint32) (uint32, uint32) (int64, uint64) (uint64, uint64)
inline uniform WORD __word_of(uniform T x) { return (uniform WORD)x; }

#pragma each T: float double
inline uniform T_UNSIGNED __word_of(uniform T x) { return __intbits(x); }

// Stores value if *pointer contains the same bits as *seen, and otherwise makes *seen what it does hold.
#pragma each T, WORD: (int32, uint32) (uint32, uint32) (int64, uint64) (uint64, uint64) (float, uint32) (double, uint64)
inline uniform bool __replace(uniform T * uniform pointer, uniform T * uniform seen, uniform T value) {
    uniform WORD expected = __word_of(*seen);
    uniform WORD found = __swap_if((uniform uint8 * uniform)pointer, expected, __word_of(value));
    *(uniform WORD * uniform)seen = found;
    return found == expected;
}

#pragma each NAME, STEP: (__shared_atomic_add_global, value) (__shared_atomic_subtract_global, -value)
#pragma each T: int32 uint32 int64 uint64
inline uniform T NAME(uniform T * uniform pointer, uniform T value) { return (uniform T)__add((uniform uint8 * uniform)pointer, __word_of(STEP)); }

#pragma each NAME, RESULT: (__shared_atomic_add_global, old + value) (__shared_atomic_subtract_global, old - value)
#pragma each T: float double
inline uniform T NAME(uniform T * uniform pointer, uniform T value) {
    uniform T old = *pointer;
    while (!__replace(pointer, &old, RESULT)) {}
    return old;
}

#pragma each NAME, RESULT: (__shared_atomic_min_global, __min(value, old)) (__shared_atomic_max_global, __max(value, old))
#pragma each T: int32 uint32 int64 uint64 float double
inline uniform T NAME(uniform T * uniform pointer, uniform T value) {
    uniform T old = *pointer;
    while (!__replace(pointer, &old, RESULT)) {}
    return old;
}

#pragma each NAME, RESULT: (__shared_atomic_and_global, old & value) (__shared_atomic_or_global, old | value) (__shared_atomic_xor_global, old ^ value)
#pragma each T: int32 uint32 int64 uint64
inline uniform T NAME(uniform T * uniform pointer, uniform T value) {
    uniform T old = *pointer;
    while (!__replace(pointer, &old, RESULT)) {}
    return old;
}

// When one of the next two changes nothing, the program may be waiting at a lock of its own, whose
// holder may have failed.

#pragma each T: int32 uint32 int64 uint64 float double
inline uniform T __shared_atomic_swap_global(uniform T * uniform pointer, uniform T value) {
    uniform T old = *pointer;
    while (!__replace(pointer, &old, value)) {}
    if (old == value)
        __spin(0);
    return old;
}

#pragma each T: int32 uint32 int64 uint64 float double
inline uniform T __shared_atomic_compare_exchange_global(uniform T * uniform pointer, uniform T expected, uniform T value) {
    uniform T old = expected;
    if (!__replace(pointer, &old, value))
        __spin(0);
    return old;
}

inline void __shared_memory_barrier() { __wasm_atomic_fence(); }
