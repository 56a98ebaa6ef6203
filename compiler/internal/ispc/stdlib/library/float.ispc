// Taking floats apart and putting them together. The rest of the math is built on these.
//
// Math functions avoid branches, look-up tables and conversions to integers, all slow in SIMD. They
// also give each variable its value once, since a second assignment must blend under the mask.
// Many depend on the exact order of their additions.

// Returns the magnitude of x with the sign of another number.
#pragma each T: float double
inline V T __with_sign(V T x, V T sign) { return __floatbits(__intbits(__abs(x)) | signbits(sign)); }

// Returns x, negated if another number has its sign bit set.
#pragma each T: float double
inline V T __times_sign(V T x, V T sign) { return __floatbits(__intbits(x) ^ signbits(sign)); }

// Returns x with half of its significand cleared, so that the product of two such is exact.
#pragma each T: float double
inline V T __high_half(V T x) { return __floatbits(__intbits(x) & ~(((T_UNSIGNED)1 << (T_FRACTION / 2 + 1)) - 1)); }

// Returns an integer whose low bits are those of k + offset, for a small integral k. Past 1.5 * 2^FRACTION,
// floats are exactly one apart, so the addition leaves the integer in the fraction field.
#pragma each T, SHIFTER: (float, 0x1.8p23f) (double, 0x1.8p52d)
inline V T_UNSIGNED __low_bits(V T k, uniform int offset) { return __intbits(k + (SHIFTER + offset)); }

// Returns 2^k, for an integral k that gives a normal number.
#pragma each T: float double
inline V T __power_of_two(V T k) { return __floatbits(__low_bits(k, T_BIAS) << T_FRACTION); }

// Returns x * 2^k, for x near 1 and an integral k of up to twice the usual range. With the factor split
// in two, the last multiplication overflows or rounds to a denormal just as it should.
#pragma each T: float double
inline V T __scale(V T x, V T k) {
    V T_UNSIGNED both = __low_bits(k, 2 * T_BIAS);
    V T_UNSIGNED first = both >> 1;
    return x * __floatbits(first << T_FRACTION) * __floatbits((both - first) << T_FRACTION);
}

// A positive normal x is __significand(x) * 2^__exponent(x), with the significand in [sqrt(1/2), sqrt(2)).
#pragma each T, ROOT_HALF: (float, 0x3f3504f3u) (double, 0x3fe6a09e667f3bcdull)
inline V T __significand(V T x) {
    return __floatbits(((__intbits(x) - ROOT_HALF) & (((T_UNSIGNED)1 << T_FRACTION) - 1)) + ROOT_HALF);
}

inline V float __exponent(V float x) { return (V float)((V int)(__intbits(x) - 0x3f3504f3u) >> 23); }

// The field is turned into a double by __low_bits's trick, run backwards.
inline V double __exponent(V double x) {
    V uint64 field = (__intbits(x) + (0x3ff0000000000000ull - 0x3fe6a09e667f3bcdull)) >> 52;
    return __floatbits(field | 0x4330000000000000ull) - (0x1p52d + 1023);
}

// A positive x, denormal or not, is __normalized(x) * 2^__denormal_exponent(x).
#pragma each T: float double
inline V T __normalized(V T x) { return x * __select(x < T_NORMAL, (T)0x1p60f, (T)1); }

#pragma each T: float double
inline V T __denormal_exponent(V T x) { return __select(x < T_NORMAL, (T)-60, (T)0); }

// Reports whether x is positive, normal and finite.
#pragma each T: float double
inline V bool __is_ordinary(V T x) { return (x >= T_NORMAL) & (x < T_HIGHEST); }

#pragma each T: float double
inline V bool __is_finite_nonzero(V T x) { return (__abs(x) > 0) & (__abs(x) < T_HIGHEST); }

// Returns x * 2^n.
#pragma each T: float double
V T ldexp(V T x, V int n) {
    V T a = __normalized(__abs(x));
    V T k = clamp(__exponent(a) + __denormal_exponent(__abs(x)) + (V T)n, (T)(4 - 2 * T_BIAS), (T)(2 * T_BIAS));
    return __select(__is_finite_nonzero(x), __times_sign(__scale(__significand(a), k), x), x);
}

inline V float16 ldexp(V float16 x, V int n) { return (V float16)ldexp((V float)x, n); }

// Splits x into a fraction of magnitude in [1/2, 1), which it returns, and a power of two.
#pragma each T: float double
V T frexp(V T x, V int * uniform exponent) {
    V T a = __normalized(__abs(x));
    V T m = __significand(a);
    V T e = __exponent(a) + __denormal_exponent(__abs(x));
    *exponent = (V int)__select(__is_finite_nonzero(x), __select(m < 1, e, e + 1), (V T)0);
    return __select(__is_finite_nonzero(x), __times_sign(__select(m < 1, m, m * (T)0.5f), x), x);
}

inline V float16 frexp(V float16 x, V int * uniform exponent) { return (V float16)frexp((V float)x, exponent); }

// Returns the exact remainder of x / y with the quotient rounded towards zero, as C does.
#pragma each T, STEP: (float, 0x1p-9f) (double, 0x1p-24d)
V T fmod(V T x, V T y) {
    V bool divisible = isfinite(x) & __is_finite_nonzero(y);
    V T divisor = __select(divisible, __abs(y), (V T)1);
    V T unit = __significand(__normalized(divisor)) * STEP;
    V T rest = __select(divisible, __abs(x), (V T)0);
    // Long division. Each quotient is short enough to multiply either half of the divisor exactly.
    while (__anywhere(rest >= divisor)) {
        V T scaled = __max(unit * __floatbits(__intbits(rest) & __intbits(T_HIGHEST)), divisor);
        V T quotient = __trunc(rest / scaled);
        V T high = __high_half(scaled);
        V T left = (rest - quotient * high) - quotient * (scaled - high);
        rest = left + __select(left < 0, scaled, (V T)0);
    }
    V T otherwise = __select(isfinite(x) & isinf(y), x, (V T)T_NAN);
    return __with_sign(__select(divisible, rest, otherwise), x);
}

// float16 has no arithmetic of its own in WebAssembly, so its math is done in float.

#pragma each NAME: sin cos tan asin acos atan sinh cosh tanh exp expm1 log log1p erf erfc
inline V float16 NAME(V float16 x) { return (V float16)NAME((V float)x); }

#pragma each NAME: atan2 pow fmod
inline V float16 NAME(V float16 a, V float16 b) { return (V float16)NAME((V float)a, (V float)b); }
