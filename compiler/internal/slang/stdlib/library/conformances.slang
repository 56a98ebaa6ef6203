// How the built-in types conform to the interfaces.
//
// A scalar conforms directly only to the __Builtin interfaces, which have almost no requirements. The
// rest follows from those, so a program that never mentions IArithmetic never compiles its methods.

extension bool : __BuiltinLogicalType {}

#pragma each T, HIGHEST: (int8_t, 0x7F) (int16_t, 0x7FFF) (int, 0x7FFFFFFF) (int64_t, 0x7FFFFFFFFFFFFFFF)
extension T : __BuiltinIntegerType, __BuiltinSignedArithmeticType {
    static const T maxValue = T(HIGHEST);
    static const T minValue = T(-HIGHEST - 1);
}

#pragma each T, HIGHEST: (uint8_t, 0xFF) (uint16_t, 0xFFFF) (uint, 0xFFFFFFFF) (uint64_t, 0xFFFFFFFFFFFFFFFF)
extension T : __BuiltinIntegerType {
    static const T maxValue = T(HIGHEST);
    static const T minValue = T(0);
}

#pragma each T, HIGHEST: (half, 65504.0h) (float, 0x1.FFFFFEp127f) (double, 0x1.FFFFFFFFFFFFFp1023l)
extension T : __BuiltinFloatingPointType {
    static const T maxValue = HIGHEST;
    static const T minValue = -HIGHEST;
}

extension<T : __BuiltinFloatingPointType> T {
    static T getPi() { return T(3.14159265358979323846l); }
}

extension<T : __BuiltinType> T : IDefaultInitializable {}

extension<T : __BuiltinType, let N : int> vector<T, N> : IDefaultInitializable {}

extension<T : __BuiltinType, let N : int, let M : int> matrix<T, N, M> : IDefaultInitializable {}

extension<T : __BuiltinType> T : IComparable {
    bool equals(T other) { return __eq(this, other); }
    bool lessThan(T other) { return __lt(this, other); }
    bool lessThanOrEquals(T other) { return __le(this, other); }
}

// Vectors and matrices are ordered by their first elements.
extension<T : __BuiltinType, let N : int> vector<T, N> : IComparable {
    bool equals(This other) { return all(__eq(this, other)); }
    bool lessThan(This other) { return __lt(this[0], other[0]); }
    bool lessThanOrEquals(This other) { return __le(this[0], other[0]); }
    override This __min(This other) { return select(__lt(other, this), other, this); }
    override This __max(This other) { return select(__lt(this, other), other, this); }
}

extension<T : __BuiltinType, let N : int, let M : int> matrix<T, N, M> : IComparable {
    bool equals(This other) { return all(__eq(this, other)); }
    bool lessThan(This other) { return __lt(this[0][0], other[0][0]); }
    bool lessThanOrEquals(This other) { return __le(this[0][0], other[0][0]); }
    override This __min(This other) { return select(__lt(other, this), other, this); }
    override This __max(This other) { return select(__lt(this, other), other, this); }
}

extension<T : __BuiltinArithmeticType> T : IArithmetic {
    T add(T other) { return this + other; }
    T sub(T other) { return this - other; }
    T mul(T other) { return this * other; }
    T div(T other) { return this / other; }
    T mod(T other) { return this % other; }
    T neg() { return -this; }
}

extension<T : __BuiltinArithmeticType, let N : int> vector<T, N> : IArithmetic {
    This add(This other) { return this + other; }
    This sub(This other) { return this - other; }
    This mul(This other) { return this * other; }
    This div(This other) { return this / other; }
    This mod(This other) { return this % other; }
    This neg() { return -this; }
}

extension<T : __BuiltinArithmeticType, let N : int, let M : int> matrix<T, N, M> : IArithmetic {
    This add(This other) { return this + other; }
    This sub(This other) { return this - other; }
    This mul(This other) { return this * other; }
    This div(This other) { return this / other; }
    This mod(This other) { return this % other; }
    This neg() { return -this; }
}

extension<T : __BuiltinLogicalType> T : ILogical {
    T shl(int count) { return T(uint64_t(this) << count); }
    T shr(int count) { return __lt(this, T(0)) ? T(int64_t(this) >> count) : T(uint64_t(this) >> count); }
    T bitAnd(T other) { return __and(this, other); }
    T bitOr(T other) { return __or(this, other); }
    T bitXor(T other) { return __xor(this, other); }
    T bitNot() { return __not(this); }
    T and(T other) { return T(bool(this) && bool(other)); }
    T or(T other) { return T(bool(this) || bool(other)); }
    T not() { return T(!bool(this)); }
}

extension<T : __BuiltinIntegerType, let N : int> vector<T, N> : ILogical {
    This shl(int count) { return this << count; }
    This shr(int count) { return this >> count; }
    This bitAnd(This other) { return this & other; }
    This bitOr(This other) { return this | other; }
    This bitXor(This other) { return this ^ other; }
    This bitNot() { return ~this; }
    This and(This other) { return This(vector<bool, N>(this) & vector<bool, N>(other)); }
    This or(This other) { return This(vector<bool, N>(this) | vector<bool, N>(other)); }
    This not() { return This(!vector<bool, N>(this)); }
}

extension<T : __EnumType> T : ILogical {
    __init(int value) { this = __convertTo<T>(value); }
    bool equals(T other) { return __enumEq(this, other); }
    bool lessThan(T other) { return __enumLt(this, other); }
    bool lessThanOrEquals(T other) { return !__enumLt(other, this); }
    T shl(int count) { return __convertTo<T>(__convertTo<int64_t>(this) << count); }
    T shr(int count) { return __convertTo<T>(__convertTo<int64_t>(this) >> count); }
    T bitAnd(T other) { return __and(this, other); }
    T bitOr(T other) { return __or(this, other); }
    T bitXor(T other) { return __xor(this, other); }
    T bitNot() { return __not(this); }
    T and(T other) { return __convertTo<T>(__convertTo<bool>(this) && __convertTo<bool>(other)); }
    T or(T other) { return __convertTo<T>(__convertTo<bool>(this) || __convertTo<bool>(other)); }
    T not() { return __convertTo<T>(!__convertTo<bool>(this)); }
}

#pragma each NAME, OP: (__enumEq, eq) (__enumLt, lt)
[__math("OP")] bool NAME<T : __EnumType>(T a, T b);

#pragma each NAME: __convertTo __slang_noop_cast __intCast __realCast
[__math("convert")] To NAME<To, From>(From value);

extension<T : __BuiltinIntegerType> T : IInteger {
    int toInt() { return int(this); }
    int64_t toInt64() { return int64_t(this); }
    uint toUInt() { return uint(this); }
    uint64_t toUInt64() { return uint64_t(this); }
}

extension<T : __BuiltinFloatingPointType> T : IFloat {
    float toFloat() { return float(this); }
    T scale<S : __BuiltinFloatingPointType>(S factor) { return this * T(factor); }
}

extension<T : __BuiltinFloatingPointType, let N : int> vector<T, N> : IFloat {
    float toFloat() { return float(this[0]); }
    This scale<S : __BuiltinFloatingPointType>(S factor) { return this * T(factor); }
}

extension<T : __BuiltinFloatingPointType, let N : int, let M : int> matrix<T, N, M> : IFloat {
    float toFloat() { return float(this[0][0]); }
    This scale<S : __BuiltinFloatingPointType>(S factor) { return this * T(factor); }
}

#pragma each TYPE: Array vector
extension<T, let N : int> TYPE<T, N> : IRWArray<T> {
    int getCount() {
        static_assert(N >= 0, "an unbounded array has no count");
        return N;
    }
}

extension<T, let N : int, let M : int> matrix<T, N, M> : IRWArray<vector<T, M>> {
    int getCount() { return N; }
}

// Tuples are ordered lexicographically.
extension<each T : IComparable> Tuple<expand each T> : IComparable {
    int __compare(This other) {
        int order = 0;
        expand __refineOrder(order, each this, each other);
        return order;
    }
    bool equals(This other) { return __compare(other) == 0; }
    bool lessThan(This other) { return __compare(other) < 0; }
    bool lessThanOrEquals(This other) { return __compare(other) <= 0; }
}

void __refineOrder<T : IComparable>(inout int order, T a, T b) {
    if (order == 0 && !a.equals(b))
        order = a.lessThan(b) ? -1 : 1;
}

#pragma each NAME, OP: (__eq, eq) (__lt, lt) (__le, le)
[__math("OP")] V<bool> NAME<T : __BuiltinType>(V<T> a, V<T> b);

#pragma each NAME, OP: (__and, and) (__or, or) (__xor, xor)
[__math("OP")] T NAME<T>(T a, T b);

[__math("not")] T __not<T>(T a);
