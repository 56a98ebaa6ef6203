// Cooperative vectors, and their element-wise arithmetic. Each thread computes its own, so they need
// no extension on any target. Every offset is in bytes.

// A vector of any length, for evaluating a neural network in each thread.
struct CoopVec<T : __BuiltinArithmeticType, let N : int> : IRWArray<T>, IArithmetic {
    T __elements[N];
    __init() { __elements = __zero<T[N]>(); }
    __init(T value) { __elements = makeArrayFromElement<T, N>(value); }
    [OverloadRank(-1)] __init(int value) { __elements = makeArrayFromElement<T, N>(T(value)); }
    __init<U : __BuiltinArithmeticType>(CoopVec<U, N> other) {
        __elements = __zero<T[N]>();
        for (int i = 0; i < N; i++)
            __elements[i] = T(other.__elements[i]);
    }
    __init<A : __BuiltinArithmeticType, B : __BuiltinArithmeticType, each U : __BuiltinArithmeticType>(A first, B second, expand each U rest) {
        static_assert(countof(U) + 2 == N, "the number of arguments of a CoopVec constructor must be 1 or the vector's length");
        T elements[N] = __zero<T[N]>();
        int count = 0;
        __appendElement(elements, count, T(first));
        __appendElement(elements, count, T(second));
        expand __appendElement(elements, count, T(each rest));
        __elements = elements;
    }
    static This replicate(T value) { return This(value); }
    [mutating] void fill(T value) { this = This(value); }
    [mutating] void copyFrom<U : __BuiltinArithmeticType>(CoopVec<U, N> other) { this = This(other); }

    int getCount() { return N; }
    __subscript(int index) -> T {
        get { return __elements[index]; }
        set { __elements[index] = newValue; }
    }

    // The order is lexicographic.
    bool equals(This other) {
        for (int i = 0; i < N; i++) {
            if (this[i] != other[i])
                return false;
        }
        return true;
    }
    bool lessThan(This other) {
        for (int i = 0; i < N; i++) {
            if (this[i] < other[i] || this[i] > other[i])
                return this[i] < other[i];
        }
        return false;
    }
    bool lessThanOrEquals(This other) { return !other.lessThan(this); }
    override This __min(This other) { return min(this, other); }
    override This __max(This other) { return max(this, other); }

    This add(This other) { return __addElements(this, other); }
    This sub(This other) { return __subtractElements(this, other); }
    This mul(This other) { return __multiplyElements(this, other); }
    This div(This other) { return __divideElements(this, other); }
    This mod(This other) { return __modElements(this, other); }
    This neg() { return __negateElements(this); }
}

void __appendElement<T, let N : int>(inout T elements[N], inout int count, T value) { elements[count++] = value; }

extension<T : __BuiltinFloatingPointType, let N : int> CoopVec<T, N> : IDifferentiable {
    typealias Differential = CoopVec<T, N>;
    static This dzero() { return This(); }
    static This dadd(This a, This b) { return a.add(b); }
    static This __toShadow(This differential) { return differential; }
    static This __fromShadow(This shadow) { return shadow; }
}

#pragma each NAME: sin cos atan tanh exp exp2 log log2
CoopVec<T, N> NAME<T : __BuiltinFloatingPointType, let N : int>(CoopVec<T, N> x) {
    for (int i = 0; i < N; i++)
        x[i] = NAME(x[i]);
    return x;
}

CoopVec<T, N> __negateElements<T : __BuiltinArithmeticType, let N : int>(CoopVec<T, N> x) {
    for (int i = 0; i < N; i++)
        x[i] = -x[i];
    return x;
}

#pragma each NAME, RESULT: (__addElements, x + y) (__subtractElements, x - y) (__multiplyElements, x * y) (__divideElements, x / y) (__modElements, x % y) (min, min(x, y)) (max, max(x, y)) (step, T(y >= x))
CoopVec<T, N> NAME<T : __BuiltinArithmeticType, let N : int>(CoopVec<T, N> a, CoopVec<T, N> b) {
    for (int i = 0; i < N; i++) {
        T x = a[i], y = b[i];
        a[i] = RESULT;
    }
    return a;
}

#pragma each NAME: clamp fma
CoopVec<T, N> NAME<T : __BuiltinArithmeticType, let N : int>(CoopVec<T, N> a, CoopVec<T, N> b, CoopVec<T, N> c) {
    for (int i = 0; i < N; i++)
        a[i] = NAME(a[i], b[i], c[i]);
    return a;
}

__generic<T : __BuiltinArithmeticType, let N : int> CoopVec<T, N> operator*(CoopVec<T, N> a, T factor) { return a.mul(CoopVec<T, N>(factor)); }

__generic<T : __BuiltinArithmeticType, let N : int> CoopVec<T, N> operator*(T factor, CoopVec<T, N> a) { return a * factor; }

// Reads a cooperative vector at an offset in bytes.
#pragma each BUFFER: ByteAddressBuffer RWByteAddressBuffer
CoopVec<T, N> coopVecLoad<let N : int, T : __BuiltinArithmeticType>(BUFFER buffer, int offset = 0) {
    CoopVec<T, N> result = {};
    for (int i = 0; i < N; i++)
        result[i] = buffer.Load<T>(offset + i * sizeof(T));
    return result;
}

#pragma each BUFFER: StructuredBuffer RWStructuredBuffer
CoopVec<T, N> coopVecLoad<let N : int, T : __BuiltinArithmeticType, L : IBufferDataLayout>(BUFFER<T, L> buffer, int offset = 0) {
    CoopVec<T, N> result = {};
    for (int i = 0; i < N; i++)
        result[i] = buffer[offset / buffer.__elementSize() + i];
    return result;
}

CoopVec<T, N> coopVecLoad<let N : int, T : __BuiltinArithmeticType>(Ptr<T> buffer, int offset = 0) {
    CoopVec<T, N> result = {};
    for (int i = 0; i < N; i++)
        result[i] = buffer[offset / int(sizeof(T)) + i];
    return result;
}

// Reads a cooperative vector that other threads may have written. It is coherent in every scope.
CoopVec<T, N> coopVecLoadCoherent<let N : int, T : __BuiltinArithmeticType>(Ptr<T> buffer, int offset = 0, MemoryScope scope = MemoryScope.Device) {
    CoopVec<T, N> result = {};
    for (int i = 0; i < N; i++)
        result[i] = __atomicLoad<T>(buffer[offset / int(sizeof(T)) + i]);
    return result;
}

// Reads a cooperative vector from a groupshared array, at an offset in bytes.
CoopVec<T, N> coopVecLoadGroupshared<let N : int, T : __BuiltinArithmeticType, let M : int>(__constref T data[M], int offset = 0) { return CoopVec<T, N>.loadAny(data, offset); }

extension<T : __BuiltinArithmeticType, let N : int> CoopVec<T, N> {
    static This load(ByteAddressBuffer buffer, int offset = 0) { return coopVecLoad<N, T>(buffer, offset); }
    static This load(RWByteAddressBuffer buffer, int offset = 0) { return coopVecLoad<N, T>(buffer, offset); }
    static This load<L : IBufferDataLayout>(StructuredBuffer<T, L> buffer, int offset = 0) { return coopVecLoad<N, T, L>(buffer, offset); }
    static This load<L : IBufferDataLayout>(RWStructuredBuffer<T, L> buffer, int offset = 0) { return coopVecLoad<N, T, L>(buffer, offset); }
    static This load(Ptr<T> buffer, int offset = 0) { return coopVecLoad<N, T>(buffer, offset); }
    static This load<let M : int>(__constref T data[M], int offset = 0) { return loadAny(data, offset); }
    static This loadCoherent(Ptr<T> buffer, int offset = 0, MemoryScope scope = MemoryScope.Device) { return coopVecLoadCoherent<N, T>(buffer, offset, scope); }
    static This loadAny<U, let M : int>(__constref U data[M], int offset = 0) {
        This result = {};
        for (int i = 0; i < N; i++) {
            uint position = offset + i * sizeof(T);
            if (sizeof(U) >= sizeof(T)) {
                result[i] = __Parts<T, U>(data[position / sizeof(U)]).values[position % sizeof(U) / sizeof(T)];
                continue;
            }
            __Parts<U, T> parts = __Parts<U, T>(T(0));
            for (int j = 0; j < parts.values.getCount(); j++)
                parts.values[j] = data[position / sizeof(U) + j];
            result[i] = parts.join();
        }
        return result;
    }

    void store(RWByteAddressBuffer buffer, int offset = 0) {
        for (int i = 0; i < N; i++)
            buffer.Store<T>(offset + i * sizeof(T), this[i]);
    }
    void store<L : IBufferDataLayout>(RWStructuredBuffer<T, L> buffer, int offset = 0) {
        for (int i = 0; i < N; i++)
            buffer[offset / buffer.__elementSize() + i] = this[i];
    }
    void store(Ptr<T> buffer, int offset = 0) {
        for (int i = 0; i < N; i++)
            buffer[offset / int(sizeof(T)) + i] = this[i];
    }
    void store<let M : int>(__ref T data[M], int offset = 0) { storeAny(data, offset); }
    void storeCoherent(Ptr<T> buffer, int offset = 0, MemoryScope scope = MemoryScope.Device) {
        for (int i = 0; i < N; i++)
            __atomicStore<T>(buffer[offset / int(sizeof(T)) + i], this[i]);
    }
    void storeAny<U, let M : int>(__ref U data[M], int offset = 0) {
        for (int i = 0; i < N; i++) {
            uint position = offset + i * sizeof(T);
            if (sizeof(U) > sizeof(T)) {
                var parts = __Parts<T, U>(data[position / sizeof(U)]);
                parts.values[position % sizeof(U) / sizeof(T)] = this[i];
                data[position / sizeof(U)] = parts.join();
                continue;
            }
            let parts = __Parts<U, T>(this[i]);
            for (int j = 0; j < parts.values.getCount(); j++)
                data[position / sizeof(U) + j] = parts.values[j];
        }
    }
}

// The bytes of a Whole, as an array of Part. The last is padded with zeros.
struct __Parts<Part, Whole> {
    Part values[(sizeof(Whole) + sizeof(Part) - 1) / sizeof(Part)];
    __init(Whole whole) { this = reinterpret<This, Whole>(whole); }
    Whole join() { return reinterpret<Whole, This>(this); }
}
