// Atomic operations under further names. Programs call the __atomic functions although their names are reserved.

#pragma each NAME, BOUND, ATOMIC: (__atomic_add, IArithmeticAtomicable, __atomicAdd) (__atomic_sub, IArithmeticAtomicable, __atomicSub) (__atomic_min, IArithmeticAtomicable, __atomicMin) (__atomic_max, IArithmeticAtomicable, __atomicMax) (__atomic_exchange, IAtomicable, __atomicExchange) (__atomic_and, IBitAtomicable, __atomicAnd) (__atomic_or, IBitAtomicable, __atomicOr) (__atomic_xor, IBitAtomicable, __atomicXor)
T NAME<T : BOUND>(__ref T destination, T value, MemoryOrder order = MemoryOrder.Relaxed) {
    __order(order);
    return __ordered(ATOMIC<T>(destination, value), order);
}

T __atomic_compare_exchange<T : IAtomicable>(__ref T destination, T expected, T value, MemoryOrder success = MemoryOrder.Relaxed, MemoryOrder failure = MemoryOrder.Relaxed) {
    __order(success);
    return __ordered(__atomicCompareExchange<T>(destination, expected, value), success);
}

#pragma each NAME, ATOMIC: (__atomic_increment, __atomic_add) (__atomic_decrement, __atomic_sub)
T NAME<T : IBitAtomicable>(__ref T destination, MemoryOrder order = MemoryOrder.Relaxed) { return ATOMIC<T>(destination, T(1), order); }

#pragma each NAME, BOUND, ATOMIC: (__atomic_reduce_add, IArithmeticAtomicable, __atomic_add) (__atomic_reduce_sub, IArithmeticAtomicable, __atomic_sub) (__atomic_reduce_min, IArithmeticAtomicable, __atomic_min) (__atomic_reduce_max, IArithmeticAtomicable, __atomic_max) (__atomic_reduce_and, IBitAtomicable, __atomic_and) (__atomic_reduce_or, IBitAtomicable, __atomic_or) (__atomic_reduce_xor, IBitAtomicable, __atomic_xor)
void NAME<T : BOUND>(__ref T destination, T value, MemoryOrder order = MemoryOrder.Relaxed) { ATOMIC<T>(destination, value, order); }

#pragma each NAME, ATOMIC: (__atomic_reduce_inc, __atomic_increment) (__atomic_reduce_dec, __atomic_decrement)
void NAME<T : IBitAtomicable>(__ref T destination, MemoryOrder order = MemoryOrder.Relaxed) { ATOMIC<T>(destination, order); }

// Each component is updated atomically, but not the vector as a whole.
vector<T, N> __atomic_add<T : IArithmeticAtomicable, let N : int>(__ref vector<T, N> destination, vector<T, N> value, MemoryOrder order = MemoryOrder.Relaxed) {
    [ForceUnroll] for (int i = 0; i < N; i++)
        value[i] = __atomic_add<T>(destination[i], value[i], order);
    return value;
}

// Adds to each half of a pair atomically, and returns the old values.
void InterlockedAddF16x2(Ptr<half2> destination, half2 value, out half2 old) { old = __atomic_add(*destination, value); }

#pragma each TYPE: RWByteAddressBuffer RasterizerOrderedByteAddressBuffer
extension TYPE {
    void InterlockedAddF64(uint offset, double value, out double old) { old = __atomicAdd<double>(*__at<double>(offset), value); }
    void InterlockedExchangeFloat(uint offset, float value, out float old) { old = asfloat(__atomicExchange<uint>(*__at<uint>(offset), asuint(value))); }
    void InterlockedCompareStore64(uint offset, uint64_t expected, uint64_t value) { __atomicCompareExchange<uint64_t>(*__at<uint64_t>(offset), expected, value); }
    void InterlockedCompareExchange64<T : __BuiltinIntegerType>(uint offset, T expected, T value, out T old) {
        old = T(__atomicCompareExchange<uint64_t>(*__at<uint64_t>(offset), uint64_t(expected), uint64_t(value)));
    }
}
