// Atomic operations. The active lanes take their turns in order, and each returns what was in memory
// before its turn. On one thread, local and global ones are alike; threads_atomic.ispc has the rest.

// Stores value and returns what it replaced.
#pragma each T: int32 uint32 int64 uint64 float double
inline uniform T __exchange(uniform T * uniform pointer, uniform T value) {
    uniform T old = *pointer;
    *pointer = value;
    return old;
}

// Adds value to *pointer, and returns the old contents.
#pragma each NAME: atomic_add_local atomic_add_global
#pragma each T: int32 uint32 int64 uint64 float double
inline uniform T NAME(uniform T * uniform pointer, uniform T value) { return __exchange(pointer, *pointer + value); }

// Subtracts value from *pointer, and returns the old contents.
#pragma each NAME: atomic_subtract_local atomic_subtract_global
#pragma each T: int32 uint32 int64 uint64 float double
inline uniform T NAME(uniform T * uniform pointer, uniform T value) { return __exchange(pointer, *pointer - value); }

// Lowers *pointer to value if that is smaller, and returns the old contents.
#pragma each NAME: atomic_min_local atomic_min_global
#pragma each T: int32 uint32 int64 uint64 float double
inline uniform T NAME(uniform T * uniform pointer, uniform T value) { return __exchange(pointer, __min(value, *pointer)); }

// Raises *pointer to value if that is larger, and returns the old contents.
#pragma each NAME: atomic_max_local atomic_max_global
#pragma each T: int32 uint32 int64 uint64 float double
inline uniform T NAME(uniform T * uniform pointer, uniform T value) { return __exchange(pointer, __max(value, *pointer)); }

// Stores value in *pointer, and returns the old contents.
#pragma each NAME: atomic_swap_local atomic_swap_global
#pragma each T: int32 uint32 int64 uint64 float double
inline uniform T NAME(uniform T * uniform pointer, uniform T value) { return __exchange(pointer, value); }

// Keeps the bits of *pointer that are set in value, and returns the old contents.
#pragma each NAME: atomic_and_local atomic_and_global
#pragma each T: int32 uint32 int64 uint64
inline uniform T NAME(uniform T * uniform pointer, uniform T value) { return __exchange(pointer, *pointer & value); }

// Sets the bits of *pointer that are set in value, and returns the old contents.
#pragma each NAME: atomic_or_local atomic_or_global
#pragma each T: int32 uint32 int64 uint64
inline uniform T NAME(uniform T * uniform pointer, uniform T value) { return __exchange(pointer, *pointer | value); }

// Flips the bits of *pointer that are set in value, and returns the old contents.
#pragma each NAME: atomic_xor_local atomic_xor_global
#pragma each T: int32 uint32 int64 uint64
inline uniform T NAME(uniform T * uniform pointer, uniform T value) { return __exchange(pointer, *pointer ^ value); }

#pragma each NAME: atomic_add_local atomic_add_global atomic_subtract_local atomic_subtract_global atomic_min_local atomic_min_global atomic_max_local atomic_max_global atomic_swap_local atomic_swap_global
#pragma each T: int32 uint32 int64 uint64 float double
varying T NAME(uniform T * V pointer, varying T value) {
    varying T old = 0;
    foreach_active (lane)
        old = NAME((uniform T * uniform)__pointer_in(pointer, lane), __extract(value, (uniform int)lane));
    return old;
}

#pragma each NAME: atomic_and_local atomic_and_global atomic_or_local atomic_or_global atomic_xor_local atomic_xor_global
#pragma each T: int32 uint32 int64 uint64
varying T NAME(uniform T * V pointer, varying T value) {
    varying T old = 0;
    foreach_active (lane)
        old = NAME((uniform T * uniform)__pointer_in(pointer, lane), __extract(value, (uniform int)lane));
    return old;
}

// Stores value in *pointer if that contains the same bits as expected, and returns the old contents.
#pragma each NAME: atomic_compare_exchange_local atomic_compare_exchange_global
#pragma each T: int32 uint32 int64 uint64
inline uniform T NAME(uniform T * uniform pointer, uniform T expected, uniform T value) {
    return __exchange(pointer, __select(*pointer == expected, value, *pointer));
}

#pragma each NAME: atomic_compare_exchange_local atomic_compare_exchange_global
#pragma each T: float double
inline uniform T NAME(uniform T * uniform pointer, uniform T expected, uniform T value) {
    return __exchange(pointer, __select(__intbits(*pointer) == __intbits(expected), value, *pointer));
}

#pragma each NAME: atomic_compare_exchange_local atomic_compare_exchange_global
#pragma each T: int32 uint32 int64 uint64 float double
varying T NAME(uniform T * V pointer, varying T expected, varying T value) {
    varying T old = 0;
    foreach_active (lane) {
        uniform T * uniform address = (uniform T * uniform)__pointer_in(pointer, lane);
        old = NAME(address, __extract(expected, (uniform int)lane), __extract(value, (uniform int)lane));
    }
    return old;
}

// Pointers are exchanged as integers.

#pragma each NAME: atomic_swap_local atomic_swap_global
#pragma each POINTER, VALUE: (uniform, uniform) (uniform, varying) (varying, varying)
inline void * VALUE NAME(void * uniform * POINTER pointer, void * VALUE value) {
    return (void * VALUE)NAME((uniform uintptr_t * POINTER)pointer, (VALUE uintptr_t)value);
}

#pragma each NAME: atomic_compare_exchange_local atomic_compare_exchange_global
#pragma each POINTER, VALUE: (uniform, uniform) (uniform, varying) (varying, varying)
inline void * VALUE NAME(void * uniform * POINTER pointer, void * VALUE expected, void * VALUE value) {
    return (void * VALUE)NAME((uniform uintptr_t * POINTER)pointer, (VALUE uintptr_t)expected, (VALUE uintptr_t)value);
}

// Orders memory accesses among threads.
inline void memory_barrier() {}
