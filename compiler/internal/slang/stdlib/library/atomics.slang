// Atomic operations and barriers. A [__serial] function runs for one thread at a time, so an atomic
// operation is a non-atomic read and write.

#pragma each NAME, OPERATION, RESULT: (__atomicAdd, atomic_add, old + value) (__atomicSub, atomic_sub, old - value) (__atomicMin, atomic_min, min(old, value)) (__atomicMax, atomic_max, max(old, value)) (__atomicAnd, atomic_and, __and(old, value)) (__atomicOr, atomic_or, __or(old, value)) (__atomicXor, atomic_xor, __xor(old, value)) (__atomicExchange, atomic_exchange, value)
[__serial] [__operation("OPERATION")] T NAME<T : __BuiltinArithmeticType>(__ref T destination, T value) {
    T old = destination;
    destination = RESULT;
    return old;
}

[__serial] [__operation("atomic_compare_exchange")] T __atomicCompareExchange<T : __BuiltinArithmeticType>(__ref T destination, T expected, T value) {
    T old = destination;
    if (__bits(old) == __bits(expected))
        destination = value;
    return old;
}

[__operation("atomic_load")] T __atomicLoad<T>(__ref T destination) { return destination; }

[__operation("atomic_store")] void __atomicStore<T>(__ref T destination, T value) { destination = value; }

// A type that Atomic can store.
typealias IAtomicable = __BuiltinArithmeticType;

// A type whose Atomic can add and subtract.
typealias IArithmeticAtomicable = __BuiltinArithmeticType;

// A type whose Atomic has the bitwise operations.
typealias IBitAtomicable = __BuiltinIntegerType;

// How an atomic operation is ordered with other accesses. On a CPU, every one is SeqCst.
enum MemoryOrder { Relaxed, Acquire, Release, AcquireRelease, SeqCst }

[__operation("order")] void __fence() {}

// Prevents the reordering of other accesses across an atomic operation that is not relaxed.
[ForceInline] void __order(MemoryOrder order) {
    if (order != MemoryOrder.Relaxed)
        __fence();
}

T __ordered<T>(T result, MemoryOrder order) {
    __order(order);
    return result;
}

// A number that threads can update concurrently. Its methods return the old value.
[__unpackable("an atomic")] struct Atomic<T : __BuiltinArithmeticType> {
    T __value;
    [__ref] T load(MemoryOrder order = MemoryOrder.Relaxed) { __order(order); return __ordered(__atomicLoad<T>(__value), order); }
    [__ref] void store(T value, MemoryOrder order = MemoryOrder.Relaxed) { __order(order); __atomicStore<T>(__value, value); }
    [__ref] T exchange(T value, MemoryOrder order = MemoryOrder.Relaxed) { __order(order); return __ordered(__atomicExchange<T>(__value, value), order); }
    [__ref] T compareExchange(T expected, T value, MemoryOrder success = MemoryOrder.Relaxed, MemoryOrder failure = MemoryOrder.Relaxed) {
        __order(success);
        return __ordered(__atomicCompareExchange<T>(__value, expected, value), success);
    }
    [__ref] T add(T value, MemoryOrder order = MemoryOrder.Relaxed) { __order(order); return __ordered(__atomicAdd<T>(__value, value), order); }
    [__ref] T sub(T value, MemoryOrder order = MemoryOrder.Relaxed) { __order(order); return __ordered(__atomicSub<T>(__value, value), order); }
    [__ref] T min(T value, MemoryOrder order = MemoryOrder.Relaxed) { __order(order); return __ordered(__atomicMin<T>(__value, value), order); }
    [__ref] T max(T value, MemoryOrder order = MemoryOrder.Relaxed) { __order(order); return __ordered(__atomicMax<T>(__value, value), order); }
}

extension<T : __BuiltinArithmeticType> Atomic<T> {
    [__ref] void reduceAdd(T value, MemoryOrder order = MemoryOrder.Relaxed) { this.add(value, order); }
    [__ref] void reduceSub(T value, MemoryOrder order = MemoryOrder.Relaxed) { this.sub(value, order); }
    [__ref] void reduceMin(T value, MemoryOrder order = MemoryOrder.Relaxed) { this.min(value, order); }
    [__ref] void reduceMax(T value, MemoryOrder order = MemoryOrder.Relaxed) { this.max(value, order); }
}

extension<T : __BuiltinIntegerType> Atomic<T> {
    [__ref] T and(T value, MemoryOrder order = MemoryOrder.Relaxed) { __order(order); return __ordered(__atomicAnd<T>(__value, value), order); }
    [__ref] T or(T value, MemoryOrder order = MemoryOrder.Relaxed) { __order(order); return __ordered(__atomicOr<T>(__value, value), order); }
    [__ref] T xor(T value, MemoryOrder order = MemoryOrder.Relaxed) { __order(order); return __ordered(__atomicXor<T>(__value, value), order); }
    [__ref] T increment(MemoryOrder order = MemoryOrder.Relaxed) { __order(order); return __ordered(__atomicAdd<T>(__value, T(1)), order); }
    [__ref] T decrement(MemoryOrder order = MemoryOrder.Relaxed) { __order(order); return __ordered(__atomicSub<T>(__value, T(1)), order); }
    [__ref] void reduceAnd(T value, MemoryOrder order = MemoryOrder.Relaxed) { this.and(value, order); }
    [__ref] void reduceOr(T value, MemoryOrder order = MemoryOrder.Relaxed) { this.or(value, order); }
    [__ref] void reduceXor(T value, MemoryOrder order = MemoryOrder.Relaxed) { this.xor(value, order); }
    [__ref] void reduceInc(MemoryOrder order = MemoryOrder.Relaxed) { increment(order); }
    [__ref] void reduceDec(MemoryOrder order = MemoryOrder.Relaxed) { decrement(order); }
}

__generic<T : __BuiltinArithmeticType> void operator=(__ref Atomic<T> destination, T value) { destination.store(value); }

#pragma each NAME, METHOD, OP: (operator+=, add, +) (operator-=, sub, -)
__generic<T : __BuiltinArithmeticType> T NAME(__ref Atomic<T> destination, T value) { return destination.METHOD(value) OP value; }

#pragma each NAME, METHOD, OP: (operator&=, and, &) (operator|=, or, |) (operator^=, xor, ^)
__generic<T : __BuiltinIntegerType> T NAME(__ref Atomic<T> destination, T value) { return destination.METHOD(value) OP value; }

#pragma each NAME, METHOD, OP: (operator++, increment, +) (operator--, decrement, -)
__generic<T : __BuiltinIntegerType> __prefix T NAME(__ref Atomic<T> destination) { return destination.METHOD() OP T(1); }

#pragma each NAME, METHOD: (operator++, increment) (operator--, decrement)
__generic<T : __BuiltinIntegerType> __postfix T NAME(__ref Atomic<T> destination) { return destination.METHOD(); }

// Changes a number atomically, and optionally returns its old value.
#pragma each NAME, ATOMIC: (InterlockedAdd, __atomicAdd) (InterlockedMin, __atomicMin) (InterlockedMax, __atomicMax) (InterlockedExchange, __atomicExchange)
void NAME<T : IArithmeticAtomicable>(__ref T destination, T value) { ATOMIC<T>(destination, value); }

#pragma each NAME, ATOMIC: (InterlockedAdd, __atomicAdd) (InterlockedMin, __atomicMin) (InterlockedMax, __atomicMax) (InterlockedExchange, __atomicExchange)
void NAME<T : IArithmeticAtomicable>(__ref T destination, T value, out T old) { old = ATOMIC<T>(destination, value); }

// Changes the bits of an integer atomically, and optionally returns its old value.
#pragma each NAME, ATOMIC: (InterlockedAnd, __atomicAnd) (InterlockedOr, __atomicOr) (InterlockedXor, __atomicXor)
void NAME<T : IBitAtomicable>(__ref T destination, T value) { ATOMIC<T>(destination, value); }

#pragma each NAME, ATOMIC: (InterlockedAnd, __atomicAnd) (InterlockedOr, __atomicOr) (InterlockedXor, __atomicXor)
void NAME<T : IBitAtomicable>(__ref T destination, T value, out T old) { old = ATOMIC<T>(destination, value); }

// Atomically stores a value if the destination equals the expected one, and returns the old value.
#pragma each NAME, T: (InterlockedCompareExchange, int) (InterlockedCompareExchange, uint) (InterlockedCompareExchange, int64_t) (InterlockedCompareExchange, uint64_t) (InterlockedCompareExchangeFloatBitwise, float)
void NAME(__ref T destination, T expected, T value, out T old) { old = __atomicCompareExchange<T>(destination, expected, value); }

// Atomically stores a value if the destination equals the expected one.
#pragma each NAME, T: (InterlockedCompareStore, int) (InterlockedCompareStore, uint) (InterlockedCompareStore, int64_t) (InterlockedCompareStore, uint64_t) (InterlockedCompareStoreFloatBitwise, float)
void NAME(__ref T destination, T expected, T value) { __atomicCompareExchange<T>(destination, expected, value); }

#pragma each TYPE: RWByteAddressBuffer RasterizerOrderedByteAddressBuffer
extension TYPE {
    void InterlockedAdd(uint offset, uint value) { __atomicAdd<uint>(*__at<uint>(offset), value); }
    void InterlockedAdd(uint offset, uint value, out uint old) { old = __atomicAdd<uint>(*__at<uint>(offset), value); }
    void InterlockedMin(uint offset, uint value) { __atomicMin<uint>(*__at<uint>(offset), value); }
    void InterlockedMin(uint offset, uint value, out uint old) { old = __atomicMin<uint>(*__at<uint>(offset), value); }
    void InterlockedMax(uint offset, uint value) { __atomicMax<uint>(*__at<uint>(offset), value); }
    void InterlockedMax(uint offset, uint value, out uint old) { old = __atomicMax<uint>(*__at<uint>(offset), value); }
    void InterlockedAnd(uint offset, uint value) { __atomicAnd<uint>(*__at<uint>(offset), value); }
    void InterlockedAnd(uint offset, uint value, out uint old) { old = __atomicAnd<uint>(*__at<uint>(offset), value); }
    void InterlockedOr(uint offset, uint value) { __atomicOr<uint>(*__at<uint>(offset), value); }
    void InterlockedOr(uint offset, uint value, out uint old) { old = __atomicOr<uint>(*__at<uint>(offset), value); }
    void InterlockedXor(uint offset, uint value) { __atomicXor<uint>(*__at<uint>(offset), value); }
    void InterlockedXor(uint offset, uint value, out uint old) { old = __atomicXor<uint>(*__at<uint>(offset), value); }
    void InterlockedExchange(uint offset, uint value) { __atomicExchange<uint>(*__at<uint>(offset), value); }
    void InterlockedExchange(uint offset, uint value, out uint old) { old = __atomicExchange<uint>(*__at<uint>(offset), value); }
    void InterlockedAddF32(uint offset, float value) { __atomicAdd<float>(*__at<float>(offset), value); }
    void InterlockedAddF32(uint offset, float value, out float old) { old = __atomicAdd<float>(*__at<float>(offset), value); }
    void InterlockedAdd64(uint offset, int64_t value) { __atomicAdd<int64_t>(*__at<int64_t>(offset), value); }
    void InterlockedAdd64(uint offset, int64_t value, out int64_t old) { old = __atomicAdd<int64_t>(*__at<int64_t>(offset), value); }
    uint64_t InterlockedMinU64(uint offset, uint64_t value) { return __atomicMin<uint64_t>(*__at<uint64_t>(offset), value); }
    uint64_t InterlockedMaxU64(uint offset, uint64_t value) { return __atomicMax<uint64_t>(*__at<uint64_t>(offset), value); }
    uint64_t InterlockedAndU64(uint offset, uint64_t value) { return __atomicAnd<uint64_t>(*__at<uint64_t>(offset), value); }
    uint64_t InterlockedOrU64(uint offset, uint64_t value) { return __atomicOr<uint64_t>(*__at<uint64_t>(offset), value); }
    uint64_t InterlockedXorU64(uint offset, uint64_t value) { return __atomicXor<uint64_t>(*__at<uint64_t>(offset), value); }
    uint64_t InterlockedExchangeU64(uint offset, uint64_t value) { return __atomicExchange<uint64_t>(*__at<uint64_t>(offset), value); }
    void InterlockedAnd64(uint offset, uint64_t value) { __atomicAnd<uint64_t>(*__at<uint64_t>(offset), value); }
    void InterlockedAnd64(uint offset, uint64_t value, out uint64_t old) { old = __atomicAnd<uint64_t>(*__at<uint64_t>(offset), value); }
    void InterlockedOr64(uint offset, uint64_t value) { __atomicOr<uint64_t>(*__at<uint64_t>(offset), value); }
    void InterlockedOr64(uint offset, uint64_t value, out uint64_t old) { old = __atomicOr<uint64_t>(*__at<uint64_t>(offset), value); }
    void InterlockedXor64(uint offset, uint64_t value) { __atomicXor<uint64_t>(*__at<uint64_t>(offset), value); }
    void InterlockedXor64(uint offset, uint64_t value, out uint64_t old) { old = __atomicXor<uint64_t>(*__at<uint64_t>(offset), value); }
    void InterlockedExchange64(uint offset, int64_t value) { __atomicExchange<int64_t>(*__at<int64_t>(offset), value); }
    void InterlockedExchange64(uint offset, int64_t value, out int64_t old) { old = __atomicExchange<int64_t>(*__at<int64_t>(offset), value); }
    void InterlockedAddI64(uint offset, int64_t value) { InterlockedAdd64(offset, value); }
    void InterlockedAddI64(uint offset, int64_t value, out int64_t old) { InterlockedAdd64(offset, value, old); }
    void InterlockedAddF16(uint offset, half value, out half old) { old = __atomicAdd<half>(*__at<half>(offset), value); }
    void InterlockedCompareExchangeU64(uint offset, uint64_t expected, uint64_t value, out uint64_t old) {
        old = __atomicCompareExchange<uint64_t>(*__at<uint64_t>(offset), expected, value);
    }
    void InterlockedCompareStore(uint offset, uint expected, uint value) { __atomicCompareExchange<uint>(*__at<uint>(offset), expected, value); }
    void InterlockedCompareExchange(uint offset, uint expected, uint value, out uint old) {
        old = __atomicCompareExchange<uint>(*__at<uint>(offset), expected, value);
    }
}

// A compare-and-exchange loop adds to both halves of a word on any target.
#pragma each TYPE: RWByteAddressBuffer RasterizerOrderedByteAddressBuffer
extension TYPE {
    uint __addHalves(uint offset, float2 addend) {
        for (uint expected = 0u;;) {
            uint2 sum = f32tof16(f16tof32(uint2(expected, expected >> 16)) + addend);
            uint old = __atomicCompareExchange<uint>(*__at<uint>(offset), expected, sum.x | sum.y << 16);
            if (old == expected)
                return old;
            expected = old;
        }
    }
    uint _NvInterlockedAddFp16x2(uint offset, uint halves) { return __addHalves(offset, f16tof32(uint2(halves, halves >> 16))); }
    void InterlockedAddF16Emulated(uint offset, half value, out half old) {
        float2 addend = -0.0; // adding this leaves the other half as it is
        addend[offset / 2 % 2] = value;
        old = half(f16tof32(__addHalves(offset & ~3u, addend) >> offset % 4 * 8));
    }
}

// Adds to a half by changing the word that contains it.
void InterlockedAddF16Emulated(Ptr<half> destination, half value, out half old) {
    uint shift = uint(uint64_t(destination)) % 4 * 8;
    for (uint expected = 0u;;) {
        old = half(f16tof32(expected >> shift));
        uint sum = expected & ~(0xFFFFu << shift) | f32tof16(float(old) + float(value)) << shift;
        uint found = __atomicCompareExchange<uint>(*Ptr<uint>(uint64_t(destination) & ~3ull), expected, sum);
        if (found == expected)
            return;
        expected = found;
    }
}

#pragma each TYPE: RWTexture1D RWTexture2D RWTexture3D RWTexture1DArray RWTexture2DArray
extension TYPE<float> {
    float InterlockedAddF32(__Shape.Index at, float value) { return __atomicAdd<float>(this[at], value); }
    void InterlockedAddF32(__Shape.Index at, float value, out float old) { old = InterlockedAddF32(at, value); }
}

[__intrinsic("barrier")] void __barrier();

// Waits until every thread of the group has reached this call, and makes their writes visible.
#pragma each NAME, OPERATION: (GroupMemoryBarrierWithGroupSync, sync_group) (DeviceMemoryBarrierWithGroupSync, sync_device) (AllMemoryBarrierWithGroupSync, sync_all)
[__operation("OPERATION")] void NAME() { __barrier(); }

// Orders memory accesses, as they always are on a CPU.
#pragma each NAME, OPERATION: (GroupMemoryBarrier, fence_group) (DeviceMemoryBarrier, fence_device) (AllMemoryBarrier, fence_all) (GroupMemoryBarrierWithWaveSync, sync_wave) (AllMemoryBarrierWithWaveSync, sync_wave)
[__operation("OPERATION")] void NAME() {}

// Returns the numthreads of the entry point.
[__op("group_size")] int3 WorkgroupSize();

// Reads a groupshared variable between two barriers, so that every thread gets the same value.
T workgroupUniformLoad<T>(__ref T destination) {
    GroupMemoryBarrierWithGroupSync();
    T value = destination;
    GroupMemoryBarrierWithGroupSync();
    return value;
}
