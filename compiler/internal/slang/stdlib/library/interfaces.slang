// The interfaces that generic code is written against, and the operators on them.

// Any scalar type.
interface __BuiltinType {}

// An integer or floating-point scalar type.
interface __BuiltinArithmeticType : __BuiltinType, IRangedValue {}

// A signed integer or floating-point scalar type.
interface __BuiltinSignedArithmeticType : __BuiltinArithmeticType {}

// An integer scalar type, or bool.
interface __BuiltinLogicalType : __BuiltinType {}

// An integer scalar type.
interface __BuiltinIntegerType : __BuiltinArithmeticType, __BuiltinLogicalType {}

// A floating-point scalar type.
interface __BuiltinRealType : __BuiltinSignedArithmeticType {}

// A floating-point scalar type: half, float or double.
interface __BuiltinFloatingPointType : __BuiltinRealType {}

// Any enum.
interface __EnumType {
    associatedtype __Tag : __BuiltinLogicalType;
}

// A type with a lowest and a highest value.
interface IRangedValue {
    static const This maxValue;
    static const This minValue;
}

// A type that can be constructed with no arguments.
interface IDefaultInitializable {
    __init();
}

// A type whose values can be compared.
interface IComparable {
    bool equals(This other);
    bool lessThan(This other);
    bool lessThanOrEquals(This other);
    This __min(This other) { return other.lessThan(this) ? other : this; }
    This __max(This other) { return this.lessThan(other) ? other : this; }
}

interface __IFromInt {
    __init(int value);
}

// A type with the operators + - * / and %.
interface IArithmetic : IComparable, __IFromInt {
    This add(This other);
    This sub(This other);
    This mul(This other);
    This div(This other);
    This mod(This other);
    This neg();
}

// A type with the bitwise and logical operators.
interface ILogical : IComparable, __IFromInt {
    This shl(int count);
    This shr(int count);
    This bitAnd(This other);
    This bitOr(This other);
    This bitXor(This other);
    This bitNot();
    This and(This other);
    This or(This other);
    This not();
}

// A type that behaves as an integer.
interface IInteger : IArithmetic, ILogical {
    int toInt();
    int64_t toInt64();
    uint toUInt();
    uint64_t toUInt64();
}

// A type that behaves as a floating-point number, or as a vector or matrix of them.
interface IFloat : IArithmetic, IDifferentiable {
    __init(float value);
    float toFloat();
    This scale<S : __BuiltinFloatingPointType>(S factor);
}

// Something whose elements can be read by index.
interface IArray<T> {
    int getCount();
    __subscript(int index) -> T { get; }
}

// Something whose elements can be read and written by index.
interface IRWArray<T> : IArray<T> {
    __subscript(int index) -> T { get; set; }
}

// Something that can be called, and may change itself when it is.
interface IMutatingFunc<TResult, each TParam> {
    [mutating] TResult operator()(expand each TParam arguments);
}

// Something that can be called, such as a lambda.
interface IFunc<TResult, each TParam> : IMutatingFunc<TResult, expand each TParam> {
    TResult operator()(expand each TParam arguments);
}

#pragma each NAME, METHOD: (operator+, add) (operator-, sub) (operator*, mul) (operator/, div) (operator%, mod)
[OverloadRank(-1)] __generic<T : IArithmetic> T NAME(T a, T b) { return a.METHOD(b); }

#pragma each NAME, METHOD: (operator&, bitAnd) (operator|, bitOr) (operator^, bitXor) (operator&&, and) (operator||, or)
[OverloadRank(-1)] __generic<T : ILogical> T NAME(T a, T b) { return a.METHOD(b); }

#pragma each NAME, METHOD: (operator<<, shl) (operator>>, shr)
[OverloadRank(-1)] __generic<T : ILogical> T NAME(T a, int count) { return a.METHOD(count); }

#pragma each NAME, BOUND, RESULT: (operator+, IArithmetic, a) (operator-, IArithmetic, a.neg()) (operator~, ILogical, a.bitNot()) (operator!, ILogical, a.not())
[OverloadRank(-1)] __generic<T : BOUND> T NAME(T a) { return RESULT; }

#pragma each NAME, RESULT: (operator==, a.equals(b)) (operator!=, !a.equals(b)) (operator<, a.lessThan(b)) (operator>, b.lessThan(a)) (operator<=, a.lessThanOrEquals(b)) (operator>=, b.lessThanOrEquals(a))
[OverloadRank(-1)] __generic<T : IComparable> bool NAME(T a, T b) { return RESULT; }

// What "where To(T)" asks of T, with and without "implicit". The checker makes up the conformances.
#pragma each NAME: __IImplicitlyConvertible __IExplicitlyConvertible
interface NAME<To> {
    To __convert();
}
