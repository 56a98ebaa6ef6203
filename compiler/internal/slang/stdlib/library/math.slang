// Elementary functions. Each works on scalars, and element by element on vectors and matrices.

// Returns the square root.
[__math("sqrt")] V<T> sqrt<T : __BuiltinFloatingPointType>(V<T> x);

// Returns the nearest integer that is no greater.
[__math("floor")] V<T> floor<T : __BuiltinFloatingPointType>(V<T> x);

// Returns the nearest integer that is no less.
[__math("ceil")] V<T> ceil<T : __BuiltinFloatingPointType>(V<T> x);

// Returns the nearest integer toward zero.
[__math("trunc")] V<T> trunc<T : __BuiltinFloatingPointType>(V<T> x);

// Returns the nearest integer; a tie goes to the even one.
[__math("round")] V<T> round<T : __BuiltinFloatingPointType>(V<T> x);

// Returns the sine of an angle in radians.
[__math("sin")] V<T> sin<T : __BuiltinFloatingPointType>(V<T> x);

// Returns the cosine of an angle in radians.
[__math("cos")] V<T> cos<T : __BuiltinFloatingPointType>(V<T> x);

// Returns the tangent of an angle in radians.
[__math("tan")] V<T> tan<T : __BuiltinFloatingPointType>(V<T> x);

// Returns the angle whose sine is x.
[__math("asin")] V<T> asin<T : __BuiltinFloatingPointType>(V<T> x);

// Returns the angle whose cosine is x.
[__math("acos")] V<T> acos<T : __BuiltinFloatingPointType>(V<T> x);

// Returns the angle whose tangent is x.
[__math("atan")] V<T> atan<T : __BuiltinFloatingPointType>(V<T> x);

// Returns the hyperbolic sine.
[__math("sinh")] V<T> sinh<T : __BuiltinFloatingPointType>(V<T> x);

// Returns the hyperbolic cosine.
[__math("cosh")] V<T> cosh<T : __BuiltinFloatingPointType>(V<T> x);

// Returns the hyperbolic tangent.
[__math("tanh")] V<T> tanh<T : __BuiltinFloatingPointType>(V<T> x);

// Returns the inverse hyperbolic sine.
[__math("asinh")] V<T> asinh<T : __BuiltinFloatingPointType>(V<T> x);

// Returns the inverse hyperbolic cosine.
[__math("acosh")] V<T> acosh<T : __BuiltinFloatingPointType>(V<T> x);

// Returns the inverse hyperbolic tangent.
[__math("atanh")] V<T> atanh<T : __BuiltinFloatingPointType>(V<T> x);

// Returns e to the power x.
[__math("exp")] V<T> exp<T : __BuiltinFloatingPointType>(V<T> x);

// Returns 2 to the power x.
[__math("exp2")] V<T> exp2<T : __BuiltinFloatingPointType>(V<T> x);

// Returns the natural logarithm.
[__math("log")] V<T> log<T : __BuiltinFloatingPointType>(V<T> x);

// Returns the logarithm to base 2.
[__math("log2")] V<T> log2<T : __BuiltinFloatingPointType>(V<T> x);

// Returns the logarithm to base 10.
[__math("log10")] V<T> log10<T : __BuiltinFloatingPointType>(V<T> x);

// Returns the angle of the point (x, y), from -pi to pi.
[__math("atan2")] V<T> atan2<T : __BuiltinFloatingPointType>(V<T> y, V<T> x);

// Returns x to the power y.
[__math("pow")] V<T> pow<T : __BuiltinFloatingPointType>(V<T> x, V<T> y);

// Returns the remainder of x / y, which has the sign of x.
[__math("rem")] V<T> fmod<T : __BuiltinFloatingPointType>(V<T> x, V<T> y);

// Returns the absolute value.
[__math("abs")] V<T> abs<T : __BuiltinArithmeticType>(V<T> x);

// Returns the lesser of two values.
[__math("min_num")] V<T> min<T : __BuiltinArithmeticType>(V<T> a, V<T> b);
[OverloadRank(-1)] T min<T : IComparable>(T a, T b) { return a.__min(b); }

// Returns the lesser of two floating-point values. If one is NaN, it returns the other.
V<T> fmin<T : __BuiltinFloatingPointType>(V<T> a, V<T> b) { return select(b != b, a, min(a, b)); }

// Returns the greater of two values.
[__math("max_num")] V<T> max<T : __BuiltinArithmeticType>(V<T> a, V<T> b);
[OverloadRank(-1)] T max<T : IComparable>(T a, T b) { return a.__max(b); }

// Returns the greater of two floating-point values. If one is NaN, it returns the other.
V<T> fmax<T : __BuiltinFloatingPointType>(V<T> a, V<T> b) { return select(b != b, a, max(a, b)); }

// Returns the least of three values.
V<T> min3<T : __BuiltinArithmeticType>(V<T> a, V<T> b, V<T> c) { return min(min(a, b), c); }

// Returns the greatest of three values.
V<T> max3<T : __BuiltinArithmeticType>(V<T> a, V<T> b, V<T> c) { return max(max(a, b), c); }

// Returns the middle one of three values.
V<T> median3<T : __BuiltinArithmeticType>(V<T> a, V<T> b, V<T> c) { return max(min(a, b), min(max(a, b), c)); }

// Clamps x to the range from low to high.
[__operation("clamp")] [PrimalSubstitute(__clampWithEdges)] V<T> clamp<T : __BuiltinArithmeticType>(V<T> x, V<T> low, V<T> high) { return min(max(x, low), high); }

// Clamps x to the range from 0 to 1.
[__operation("saturate")] [PrimalSubstitute(__saturateWithEdges)] V<T> saturate<T : __BuiltinFloatingPointType>(V<T> x) { return min(max(x, V<T>(T(0))), V<T>(T(1))); }

// Returns -1, 0 or 1, as x is negative, zero or positive.
V<int> sign<T : __BuiltinArithmeticType>(V<T> x) { return V<int>(x > T(0)) - V<int>(x < T(0)); }

// Returns x - floor(x).
#pragma each NAME: frac fract
[__operation("frac")] V<T> NAME<T : __BuiltinFloatingPointType>(V<T> x) { return x - floor(x); }

// Returns the nearest integer; a tie goes to the even one.
[__math("round")] V<T> rint<T : __BuiltinFloatingPointType>(V<T> x);

// Returns x / y.
V<T> divide<T : __BuiltinFloatingPointType>(V<T> x, V<T> y) { return x / y; }

// Returns 1 / x.
V<T> rcp<T : __BuiltinFloatingPointType>(V<T> x) { return T(1) / x; }

// Returns 1 / sqrt(x).
[__operation("rsqrt")] V<T> rsqrt<T : __BuiltinFloatingPointType>(V<T> x) { return T(1) / sqrt(x); }

// Returns 10 to the power x.
V<T> exp10<T : __BuiltinFloatingPointType>(V<T> x) { return pow(V<T>(T(10)), x); }

// Returns a * b + c.
V<T> mad<T : __BuiltinArithmeticType>(V<T> a, V<T> b, V<T> c) { return a * b + c; }

// Returns a * b + c, rounded once.
[__math("fma")] V<T> fma<T : __BuiltinArithmeticType>(V<T> a, V<T> b, V<T> c);

// Interpolates linearly from a to b as t goes from 0 to 1.
[__operation("lerp")] V<T> lerp<T : __BuiltinFloatingPointType>(V<T> a, V<T> b, V<T> t) { return a + (b - a) * t; }

// Returns 1 where x has reached the edge, and 0 below it.
[__operation("step")] V<T> step<T : __BuiltinFloatingPointType>(V<T> edge, V<T> x) { return V<T>(x >= edge); }

// Goes smoothly from 0 to 1 as x goes from low to high.
[__operation("smoothstep")] V<T> smoothstep<T : __BuiltinFloatingPointType>(V<T> low, V<T> high, V<T> x) {
    V<T> t = saturate((x - low) / (high - low));
    return t * t * (T(3) - T(2) * t);
}

// Returns 1 for an even integer, and -1 for an odd one.
V<T> __paritySign<T : __BuiltinFloatingPointType>(V<T> k) { return T(1) - T(2) * (k - T(2) * floor(k * T(0.5))); }

// Returns the sine of x half turns. The integral part is removed first, which is exact.
V<T> sinpi<T : __BuiltinFloatingPointType>(V<T> x) {
    V<T> side = no_diff copysign(V<T>(T(1)), x);
    V<T> k = round(x * side);
    V<T> parity = __paritySign(k);
    return side * sin((parity * side * x - parity * k) * T(3.141592653589793l));
}

// Returns the cosine of x half turns.
V<T> cospi<T : __BuiltinFloatingPointType>(V<T> x) {
    V<T> size = select(x < T(0), -x, x);
    V<T> k = floor(size);
    V<T> parity = __paritySign(k);
    return sin((parity * T(0.5) - parity * (size - k)) * T(3.141592653589793l));
}

// Returns the tangent of x half turns.
V<T> tanpi<T : __BuiltinFloatingPointType>(V<T> x) { return sinpi(x) / cospi(x); }

// Another name for abs.
V<T> fabs<T : __BuiltinFloatingPointType>(V<T> x) { return abs(x); }

// Returns how much greater a is than b, or zero.
V<T> fdim<T : __BuiltinFloatingPointType>(V<T> a, V<T> b) { return select(a <= b, V<T>(T(0)), a - b); }

// Another name for pow.
V<T> powr<T : __BuiltinFloatingPointType>(V<T> x, V<T> y) { return pow(x, y); }

// Returns the least, the greatest or the middle one of three numbers.
#pragma each NAME, BASE: (fmin3, min3) (fmax3, max3) (fmedian3, median3)
V<T> NAME<T : __BuiltinFloatingPointType>(V<T> a, V<T> b, V<T> c) { return BASE(a, b, c); }

// Converts degrees to radians.
V<T> radians<T : __BuiltinFloatingPointType>(V<T> x) { return x * T(0.017453292519943295l); }

// Converts radians to degrees.
V<T> degrees<T : __BuiltinFloatingPointType>(V<T> x) { return x * T(57.29577951308232l); }

// Computes the sine and the cosine of an angle in radians.
void sincos<T : __BuiltinFloatingPointType>(V<T> x, out V<T> sine, out V<T> cosine) {
    sine = sin(x);
    cosine = cos(x);
}

// Returns the fraction of x and stores its integral part, both with the sign of x.
V<T> modf<T : __BuiltinFloatingPointType>(V<T> x, out V<T> integral) {
    integral = trunc(x);
    return select(isinf(x), V<T>(T(0)), x - integral);
}

// Returns x times 2 to the power of the exponent.
V<T> ldexp<T : __BuiltinFloatingPointType>(V<T> x, V<T> exponent) { return x * exp2(exponent); }
V<T> ldexp<T : __BuiltinFloatingPointType, E : __BuiltinIntegerType>(V<T> x, V<E> exponent) {
    // The power may be out of range where the result is not, so it is applied a third at a time.
    T limit = T(sizeof(T) == 2 ? 42 : sizeof(T) == 4 ? 300 : 2200);
    V<T> integral = clamp(V<T>(exponent), V<T>(-limit), V<T>(limit));
    V<T> third = trunc(integral / T(3));
    V<T> rest = integral - T(2) * third;
    return x * exp2(third) * exp2(third) * exp2(rest);
}

// Splits x into a fraction, whose magnitude is from 0.5 up to 1, and a power of 2.
T frexp<T : __BuiltinFloatingPointType>(T x, out int exponent) {
    exponent = 0;
    if (x == T(0) || !isfinite(x))
        return x;
    if (sizeof(T) < 8) { // not every GPU has doubles
        bool isSmall = abs(float(x)) < 0x1p-100;
        uint word = asuint(isSmall ? float(x) * 0x1p32 : float(x));
        exponent = int((word >> 23) & 0xFFu) - (isSmall ? 158 : 126);
        return T(asfloat((word & 0x807FFFFFu) | 0x3F000000u));
    }
    bool isTiny = abs(double(x)) < 0x1p-1000l; // scaled up, so that it is not subnormal
    uint64_t bits = __bits(isTiny ? double(x) * 0x1p64l : double(x));
    exponent = int((bits >> 52) & 0x7FFull) - (isTiny ? 1086 : 1022);
    return T(reinterpret<double, uint64_t>((bits & 0x800FFFFFFFFFFFFFull) | 0x3FE0000000000000ull));
}

vector<T, N> frexp<T : __BuiltinFloatingPointType, let N : int>(vector<T, N> x, out vector<int, N> exponent) {
    [ForceUnroll] for (int i = 0; i < N; i++)
        x[i] = frexp(x[i], exponent[i]);
    return x;
}

matrix<T, N, M> frexp<T : __BuiltinFloatingPointType, let N : int, let M : int>(matrix<T, N, M> x, out matrix<int, N, M> exponent) {
    [ForceUnroll] for (int i = 0; i < N; i++)
        x[i] = frexp(x[i], exponent[i]);
    return x;
}

// Returns the magnitude of x with the sign of y.
[PrimalSubstitute(__copysignWithEdge)] V<T> copysign<T : __BuiltinFloatingPointType>(V<T> x, V<T> y) { return select((y < T(0)) | (T(1) / y < T(0)), -abs(x), abs(x)); }

// Returns the next number after x in the direction of y.
T nextafter<T : __BuiltinFloatingPointType>(T x, T y) {
    if (isnan(x) || isnan(y))
        return x + y;
    if (x == y)
        return y;
    if (x == T(0))
        return copysign(reinterpret<T, uint>(1u), y);
    bool grows = (x < y) == (x > T(0));
    if (sizeof(T) < 8)
        return reinterpret<T, uint>(reinterpret<uint, T>(x) + (grows ? 1u : ~0u));
    return reinterpret<T, uint64_t>(grows ? __bits(x) + 1ull : __bits(x) - 1ull);
}

// Reports whether x is not a number.
V<bool> isnan<T : __BuiltinFloatingPointType>(V<T> x) { return x != x; }

// Reports whether x is infinite.
V<bool> isinf<T : __BuiltinFloatingPointType>(V<T> x) { return abs(x) > T.maxValue; }

// Reports whether x is a number, and not infinite.
V<bool> isfinite<T : __BuiltinFloatingPointType>(V<T> x) { return abs(x) <= T.maxValue; }

// Selects a where the condition is true and b elsewhere. Both are evaluated.
T select<T>(bool condition, T a, T b) { return condition ? a : b; }
[__math("select")] vector<T, N> select<T, let N : int>(vector<bool, N> condition, vector<T, N> a, vector<T, N> b);
[__math("select")] matrix<T, N, M> select<T, let N : int, let M : int>(matrix<bool, N, M> condition, matrix<T, N, M> a, matrix<T, N, M> b);

// Combines conditions element by element. Both are evaluated.
#pragma each NAME: and or
[__math("NAME")] V<bool> NAME(V<bool> a, V<bool> b);

// Converts one scalar type to another.
#pragma each NAME: __realCast __intCast __arithmetic_cast
[__math("convert")] T NAME<T : __BuiltinType, U : __BuiltinType>(U x);
