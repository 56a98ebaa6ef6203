// Products of cooperative vectors and matrices in memory. Every offset and stride is in bytes. The
// component types and the layout are constants once these functions are inlined, so only the code for
// those remains.

// The order of a matrix's components in memory. The two optimal layouts are row-major with no padding.
enum CoopVecMatrixLayout { RowMajor, ColumnMajor, InferencingOptimal, TrainingOptimal }

// The encoding of the components of a matrix, a bias or an input vector.
enum CoopVecComponentType {
    FloatE4M3, FloatE5M2, Float16, Float32, Float64,
    SignedInt8, SignedInt16, SignedInt32, SignedInt64, SignedInt8Packed,
    UnsignedInt8, UnsignedInt16, UnsignedInt32, UnsignedInt64, UnsignedInt8Packed
}

extension CoopVecComponentType {
    [ForceInline] bool __isPacked() { return this == This.SignedInt8Packed || this == This.UnsignedInt8Packed; }
    [ForceInline] bool __isFloat() { return this <= This.Float64; }
    [ForceInline] bool __isUnsigned() { return this >= This.UnsignedInt8; }
    [ForceInline] uint __getSize() {
        if (__isFloat())
            return this == This.FloatE4M3 ? 1u : 1u << (int(this) - int(This.FloatE5M2));
        return __isPacked() ? 1u : 1u << (int(this) - int(__isUnsigned() ? This.UnsignedInt8 : This.SignedInt8));
    }

    // Returns the value of a component of up to 32 bits, which is in the low bits of word.
    [ForceInline] T __decode<T : __BuiltinArithmeticType>(uint word) {
        if (this == This.Float32)
            return T(asfloat(word));
        if (this == This.Float16)
            return T(f16tof32(word));
        if (this == This.FloatE5M2)
            return T(f16tof32(word << 8));
        if (this == This.FloatE4M3) // a half's exponent has a bias that is greater by 8
            return T((word & 0x7Fu) == 0x7Fu ? asfloat(word << 24 | 0xC00000u) : 256.0 * f16tof32((word & 0x80u) << 8 | (word & 0x7Fu) << 7));
        uint padding = 32u - 8u * __getSize();
        return __isUnsigned() ? T(word << padding >> padding) : T(int(word << padding) >> padding);
    }

    [ForceInline] T __load<T : __BuiltinArithmeticType, Memory : __IMatrixMemory>(Memory memory, uint offset) {
        static_assert(!__isPacked(), "the component type of a matrix or a bias cannot be a packed type"); // inlining drops the 64-bit code
        if (__getSize() < 4u)
            return __decode<T>(memory.__loadWord(offset & ~3u) >> offset % 4u * 8u);
        if (__getSize() == 4u)
            return __decode<T>(memory.__loadWord(offset));
        uint2 words = uint2(memory.__loadWord(offset), memory.__loadWord(offset + 4u));
        if (__isFloat())
            return T(reinterpret<double>(words));
        return __isUnsigned() ? T(reinterpret<uint64_t>(words)) : T(reinterpret<int64_t>(words));
    }

    // Returns the nearest value that a component of this type can have, saturating the 8-bit and 16-bit integers and the 8-bit floats.
    [ForceInline] T __quantize<T : __BuiltinArithmeticType, U : __BuiltinArithmeticType>(U value) {
        if (this == This.FloatE4M3)
            return T(__roundToFloat8(float(value), 3, -6, 448.0));
        if (this == This.FloatE5M2)
            return T(__roundToFloat8(float(value), 2, -14, 57344.0));
        if (this == This.Float16 && sizeof(U) > 2)
            return T(f16tof32(f32tof16(float(value))));
        if (__isFloat() || __getSize() >= 4u)
            return T(value);
        float count = float(1u << 8u * __getSize()), lowest = __isUnsigned() ? 0.0 : -count / 2.0;
        return T(clamp(round(float(value)), lowest, lowest + count - 1.0));
    }
}

[ForceInline] void __accumulateComponent<T : __BuiltinArithmeticType, Memory : __IRWMatrixMemory>(constexpr CoopVecComponentType type, Memory memory, uint offset, T a, T b) {
    if (type == CoopVecComponentType.Float16) // the product is not rounded to T
        memory.__addAtomically(offset, half(float(a) * float(b)));
    else if (type == CoopVecComponentType.Float32)
        memory.__addAtomically(offset, float(a) * float(b));
    else if (type == CoopVecComponentType.SignedInt32)
        memory.__addAtomically(offset, int(a * b));
    else
        memory.__addAtomically(offset, uint(a * b));
    static_assert(type == CoopVecComponentType.Float16 | type == CoopVecComponentType.Float32 | type == CoopVecComponentType.SignedInt32 | type == CoopVecComponentType.UnsignedInt32,
        "the component type of an accumulated matrix must be Float16, Float32, SignedInt32 or UnsignedInt32");
}

// The conditions of assertions contain no calls, which the CPU's pipeline would inline only after it evaluates them.
[ForceInline] void __checkUnpacked(constexpr CoopVecComponentType type) {
    static_assert(type != CoopVecComponentType.SignedInt8Packed & type != CoopVecComponentType.UnsignedInt8Packed,
        "a packed component type is allowed only for the input of a function whose name ends in Packed");
}

float __roundToFloat8(float x, int mantissaBits, int minExponent, float maxValue) {
    int exponent = max(int(asuint(x) >> 23 & 0xFFu) - 127, minExponent);
    float spacing = asfloat(uint(exponent - mantissaBits + 127) << 23);
    return isnan(x) ? x : clamp(round(x / spacing) * spacing, -maxValue, maxValue);
}

// A buffer or a pointer whose bytes hold a matrix or a bias, whatever its element type.
interface __IMatrixMemory {
    uint __loadWord(uint offset);
}

interface __IRWMatrixMemory {
    void __addAtomically<T : __BuiltinArithmeticType>(uint offset, T value);
}

#pragma each BUFFER: ByteAddressBuffer RWByteAddressBuffer
extension BUFFER : __IMatrixMemory {
    uint __loadWord(uint offset) { return Load(offset); }
}

#pragma each BUFFER: StructuredBuffer RWStructuredBuffer
extension<E, L : IBufferDataLayout> BUFFER<E, L> : __IMatrixMemory {
    uint __loadWord(uint offset) {
        if (sizeof(E) >= 4)
            return __Parts<uint, E>(this[offset / __elementSize()]).values[offset % __elementSize() / 4u];
        var parts = __Parts<E, uint>(0u);
        for (int i = 0; i < parts.values.getCount(); i++)
            parts.values[i] = this[offset / sizeof(E) + i];
        return parts.join();
    }
}

extension RWByteAddressBuffer : __IRWMatrixMemory {
    void __addAtomically<T : __BuiltinArithmeticType>(uint offset, T value) {
        half old;
        if (T is half && __onGPU()) // few GPUs have 16-bit atomics
            InterlockedAddF16Emulated(offset, half(value), old);
        else
            __atomicAdd<T>(*__at<T>(offset), value);
    }
}

extension<E : __BuiltinArithmeticType, L : IBufferDataLayout> RWStructuredBuffer<E, L> : __IRWMatrixMemory {
    void __addAtomically<T : __BuiltinArithmeticType>(uint offset, T value) { __addToPart(this[offset / __elementSize()], offset % __elementSize(), value); }
}

struct __MatrixPointer : __IMatrixMemory, __IRWMatrixMemory {
    uint64_t address;
    uint __loadWord(uint offset) { return *Ptr<uint>(address + offset); }
    void __addAtomically<T : __BuiltinArithmeticType>(uint offset, T value) { __atomicAdd<T>(*Ptr<T>(address + offset), value); }
}

// Adds atomically to the T at an offset in destination.
[ForceInline] void __addToPart<E : __BuiltinArithmeticType, T : __BuiltinArithmeticType>(__ref E destination, uint offset, T value) {
    static_assert(sizeof(T) <= sizeof(E), "an accumulated component cannot be larger than an element of its buffer");
    if (E is T) {
        __atomicAdd<E>(destination, E(value));
        return;
    }
    for (E expected = E(0);;) {
        var parts = __Parts<T, E>(expected);
        parts.values[offset / sizeof(T)] += value;
        E old = __atomicCompareExchange<E>(destination, expected, parts.join());
        if (sizeof(E) > 4 ? __bits(old) == __bits(expected) : reinterpret<uint>(old) == reinterpret<uint>(expected))
            return;
        expected = old;
    }
}

[ForceInline] void __checkMatrixLayout(constexpr CoopVecMatrixLayout layout) {
    __target_switch {
    case spirv:
    case glsl:
    case hlsl:
        static_assert(layout <= CoopVecMatrixLayout.ColumnMajor, "on this target the driver defines the InferencingOptimal and TrainingOptimal matrix layouts; use RowMajor or ColumnMajor");
        return;
    default:
        return;
    }
}

// Returns the distances between consecutive rows and consecutive columns of a matrix.
[ForceInline] uint2 __getMatrixStrides(constexpr CoopVecMatrixLayout layout, constexpr CoopVecComponentType type, uint columnCount, uint stride) {
    if (layout == CoopVecMatrixLayout.RowMajor)
        return uint2(stride, type.__getSize());
    if (layout == CoopVecMatrixLayout.ColumnMajor)
        return uint2(type.__getSize(), stride);
    return uint2(columnCount, 1u) * type.__getSize();
}

// Multiplies a matrix of M rows and k columns by a vector, whose elements may each pack four bytes.
[ForceInline] CoopVec<T, M> coopVecMatMulPacked<T : __BuiltinArithmeticType, let M : int, let K : int, U : __BuiltinArithmeticType, Memory : __IMatrixMemory>(
    CoopVec<U, K> input, constexpr CoopVecComponentType inputType, constexpr int k, Memory weights, int offset, constexpr CoopVecComponentType weightType,
    constexpr CoopVecMatrixLayout layout, bool isTransposed, uint stride) {
    __checkUnpacked(weightType);
    static_assert(k == K | k <= 4 * K & (inputType == CoopVecComponentType.SignedInt8Packed | inputType == CoopVecComponentType.UnsignedInt8Packed),
        "k must equal the length of the input vector or, for a packed type, be at most 4 times that");
    __checkMatrixLayout(layout);
    uint2 strides = __getMatrixStrides(layout, weightType, isTransposed ? M : k, stride);
    if (isTransposed)
        strides = strides.yx;
    CoopVec<T, M> result = {};
    for (int column = 0; column < k; column++) {
        T factor;
        if (inputType.__isPacked())
            factor = inputType.__decode<T>(reinterpret<uint>(input[column / 4]) >> column % 4 * 8);
        else
            factor = inputType.__quantize<T>(input[column]);
        for (int row = 0; row < M; row++)
            result.__elements[row] += factor * weightType.__load<T>(weights, offset + row * strides.x + column * strides.y);
    }
    return result;
}

// Adds the outer product of two vectors to a matrix of M rows and N columns, atomically for each component.
[ForceInline] void coopVecOuterProductAccumulate<T : __BuiltinArithmeticType, let M : int, let N : int, Memory : __IRWMatrixMemory>(
    CoopVec<T, M> a, CoopVec<T, N> b, Memory memory, int offset, uint stride, constexpr CoopVecMatrixLayout layout, constexpr CoopVecComponentType type) {
    __checkMatrixLayout(layout);
    uint2 strides = __getMatrixStrides(layout, type, N, stride);
    for (int row = 0; row < M; row++) {
        for (int column = 0; column < N; column++)
            __accumulateComponent(type, memory, offset + row * strides.x + column * strides.y, a[row], b[column]);
    }
}

[ForceInline] void coopVecOuterProductAccumulate<T : __BuiltinArithmeticType, let M : int, let N : int, E>(
    CoopVec<T, M> a, CoopVec<T, N> b, Ptr<E> memory, uint stride, constexpr CoopVecMatrixLayout layout, constexpr CoopVecComponentType type) {
    coopVecOuterProductAccumulate(a, b, __MatrixPointer(uint64_t(memory)), 0, stride, layout, type);
}

// Adds a vector to one in memory, atomically for each component.
void coopVecReduceSumAccumulate<T : __BuiltinArithmeticType, let N : int, Memory : __IRWMatrixMemory>(CoopVec<T, N> v, Memory memory, int offset) {
    for (int i = 0; i < N; i++)
        memory.__addAtomically(offset + i * sizeof(T), v[i]);
}

void coopVecReduceSumAccumulate<T : __BuiltinArithmeticType, let N : int, E>(CoopVec<T, N> v, Ptr<E> memory) { coopVecReduceSumAccumulate(v, __MatrixPointer(uint64_t(memory)), 0); }

void coopVecReduceSumAccumulate<T : __BuiltinArithmeticType, let N : int, E : __BuiltinArithmeticType, let M : int>(CoopVec<T, N> v, __ref E data[M], int offset) {
    for (int i = 0; i < N; i++) {
        uint position = offset + i * sizeof(T);
        __addToPart(data[position / sizeof(E)], position % sizeof(E), v[i]);
    }
}

[ForceInline] CoopVec<T, M> coopVecMatMulPacked<T : __BuiltinArithmeticType, let M : int, let K : int, U : __BuiltinArithmeticType, E>(
    CoopVec<U, K> input, constexpr CoopVecComponentType inputType, constexpr int k, Ptr<E> weights, constexpr CoopVecComponentType weightType,
    constexpr CoopVecMatrixLayout layout, bool isTransposed, uint stride) {
    return coopVecMatMulPacked<T, M>(input, inputType, k, __MatrixPointer(uint64_t(weights)), 0, weightType, layout, isTransposed, stride);
}

// Multiplies a matrix of M rows and K columns by a vector.
[ForceInline] CoopVec<T, M> coopVecMatMul<T : __BuiltinArithmeticType, let M : int, let K : int, U : __BuiltinArithmeticType, Memory : __IMatrixMemory>(
    CoopVec<U, K> input, constexpr CoopVecComponentType inputType, Memory weights, int offset, constexpr CoopVecComponentType weightType,
    constexpr CoopVecMatrixLayout layout, bool isTransposed, uint stride) {
    __checkUnpacked(inputType);
    return coopVecMatMulPacked<T, M>(input, inputType, K, weights, offset, weightType, layout, isTransposed, stride);
}

[ForceInline] CoopVec<T, M> coopVecMatMul<T : __BuiltinArithmeticType, let M : int, let K : int, U : __BuiltinArithmeticType, E>(
    CoopVec<U, K> input, constexpr CoopVecComponentType inputType, Ptr<E> weights, constexpr CoopVecComponentType weightType,
    constexpr CoopVecMatrixLayout layout, bool isTransposed, uint stride) {
    return coopVecMatMul<T, M>(input, inputType, __MatrixPointer(uint64_t(weights)), 0, weightType, layout, isTransposed, stride);
}

// Adds a bias vector in memory to the result of coopVecMatMulPacked.
[ForceInline] CoopVec<T, M> coopVecMatMulAddPacked<T : __BuiltinArithmeticType, let M : int, let K : int, U : __BuiltinArithmeticType, Memory : __IMatrixMemory, Bias : __IMatrixMemory>(
    CoopVec<U, K> input, constexpr CoopVecComponentType inputType, constexpr int k, Memory weights, int offset, constexpr CoopVecComponentType weightType,
    Bias bias, int biasOffset, constexpr CoopVecComponentType biasType, constexpr CoopVecMatrixLayout layout, bool isTransposed, uint stride) {
    __checkUnpacked(biasType);
    var result = coopVecMatMulPacked<T, M>(input, inputType, k, weights, offset, weightType, layout, isTransposed, stride);
    for (int row = 0; row < M; row++)
        result.__elements[row] += biasType.__load<T>(bias, biasOffset + row * biasType.__getSize());
    return result;
}

[ForceInline] CoopVec<T, M> coopVecMatMulAddPacked<T : __BuiltinArithmeticType, let M : int, let K : int, U : __BuiltinArithmeticType, E, B>(
    CoopVec<U, K> input, constexpr CoopVecComponentType inputType, constexpr int k, Ptr<E> weights, constexpr CoopVecComponentType weightType,
    Ptr<B> bias, constexpr CoopVecComponentType biasType, constexpr CoopVecMatrixLayout layout, bool isTransposed, uint stride) {
    return coopVecMatMulAddPacked<T, M>(input, inputType, k, __MatrixPointer(uint64_t(weights)), 0, weightType, __MatrixPointer(uint64_t(bias)), 0, biasType, layout, isTransposed, stride);
}

// Adds a bias vector in memory to the result of coopVecMatMul.
[ForceInline] CoopVec<T, M> coopVecMatMulAdd<T : __BuiltinArithmeticType, let M : int, let K : int, U : __BuiltinArithmeticType, Memory : __IMatrixMemory, Bias : __IMatrixMemory>(
    CoopVec<U, K> input, constexpr CoopVecComponentType inputType, Memory weights, int offset, constexpr CoopVecComponentType weightType,
    Bias bias, int biasOffset, constexpr CoopVecComponentType biasType, constexpr CoopVecMatrixLayout layout, bool isTransposed, uint stride) {
    __checkUnpacked(inputType);
    return coopVecMatMulAddPacked<T, M>(input, inputType, K, weights, offset, weightType, bias, biasOffset, biasType, layout, isTransposed, stride);
}

[ForceInline] CoopVec<T, M> coopVecMatMulAdd<T : __BuiltinArithmeticType, let M : int, let K : int, U : __BuiltinArithmeticType, E, B>(
    CoopVec<U, K> input, constexpr CoopVecComponentType inputType, Ptr<E> weights, constexpr CoopVecComponentType weightType,
    Ptr<B> bias, constexpr CoopVecComponentType biasType, constexpr CoopVecMatrixLayout layout, bool isTransposed, uint stride) {
    return coopVecMatMulAdd<T, M>(input, inputType, __MatrixPointer(uint64_t(weights)), 0, weightType, __MatrixPointer(uint64_t(bias)), 0, biasType, layout, isTransposed, stride);
}

extension<T : __BuiltinArithmeticType, let M : int> CoopVec<T, M> {
    [mutating] [ForceInline] void matMulAccumPacked<let K : int, U : __BuiltinArithmeticType, Memory : __IMatrixMemory>(
        CoopVec<U, K> input, constexpr CoopVecComponentType inputType, constexpr int k, Memory weights, int offset, constexpr CoopVecComponentType weightType,
        constexpr CoopVecMatrixLayout layout, bool isTransposed, uint stride) {
        this = add(coopVecMatMulPacked<T, M>(input, inputType, k, weights, offset, weightType, layout, isTransposed, stride));
    }
    [mutating] [ForceInline] void matMulAccum<let K : int, U : __BuiltinArithmeticType, Memory : __IMatrixMemory>(
        CoopVec<U, K> input, constexpr CoopVecComponentType inputType, Memory weights, int offset, constexpr CoopVecComponentType weightType,
        constexpr CoopVecMatrixLayout layout, bool isTransposed, uint stride) {
        this = add(coopVecMatMul<T, M>(input, inputType, weights, offset, weightType, layout, isTransposed, stride));
    }
    [mutating] [ForceInline] void matMulAddAccumPacked<let K : int, U : __BuiltinArithmeticType, Memory : __IMatrixMemory, Bias : __IMatrixMemory>(
        CoopVec<U, K> input, constexpr CoopVecComponentType inputType, constexpr int k, Memory weights, int offset, constexpr CoopVecComponentType weightType,
        Bias bias, int biasOffset, constexpr CoopVecComponentType biasType, constexpr CoopVecMatrixLayout layout, bool isTransposed, uint stride) {
        this = add(coopVecMatMulAddPacked<T, M>(input, inputType, k, weights, offset, weightType, bias, biasOffset, biasType, layout, isTransposed, stride));
    }
    [mutating] [ForceInline] void matMulAddAccum<let K : int, U : __BuiltinArithmeticType, Memory : __IMatrixMemory, Bias : __IMatrixMemory>(
        CoopVec<U, K> input, constexpr CoopVecComponentType inputType, Memory weights, int offset, constexpr CoopVecComponentType weightType,
        Bias bias, int biasOffset, constexpr CoopVecComponentType biasType, constexpr CoopVecMatrixLayout layout, bool isTransposed, uint stride) {
        this = add(coopVecMatMulAdd<T, M>(input, inputType, weights, offset, weightType, bias, biasOffset, biasType, layout, isTransposed, stride));
    }
}
