// Slang's fma, which rounds once. WebAssembly has no such instruction.

// Returns the exact difference between x + y and its rounded value.
#pragma each T: float double
inline V T __sum_error(V T x, V T y) {
    V T sum = x + y;
    V T rounded_y = sum - x;
    return (x - (sum - rounded_y)) + (y - rounded_y);
}

// Returns x + y rounded to odd: an inexact result has its last bit set. Rounding that to at least two
// bits fewer gives the same as rounding the exact sum.
#pragma each T: float double
inline V T __add_to_odd(V T x, V T y) {
    V T sum = x + y;
    V T error = __sum_error(x, y);
    V T_UNSIGNED truncated = __intbits(sum) - ((__intbits(sum) ^ __intbits(error)) >> (8 * sizeof(T) - 1));
    return __select(__abs(error) > 0, __floatbits(truncated | 1), sum);
}

// The product is exact in the wider type.
#pragma each T, WIDE: (float16, float) (float, double)
inline V T __fma(V T a, V T b, V T c) { return (V T)__add_to_odd((V WIDE)a * (V WIDE)b, (V WIDE)c); }

// Returns x rounded to 26 bits, so that the remainder has at most 26 too.
inline V double __round_to_26_bits(V double x) { return __floatbits((__intbits(x) + (1ull << 26)) & ~((1ull << 27) - 1)); }

// Returns the exact difference between x * y and its rounded value, if neither overflows or underflows.
inline V double __product_error(V double x, V double y) {
    V double x_high = __round_to_26_bits(x), x_low = x - x_high;
    V double y_high = __round_to_26_bits(y), y_low = y - y_high;
    return x_high * y_high - x * y + x_high * y_low + x_low * y_high + x_low * y_low;
}

inline V double __signed_significand(V double x) { return __times_sign(__significand(__normalized(__abs(x))), x); }

inline V double __full_exponent(V double x) { return __exponent(__normalized(__abs(x))) + __denormal_exponent(__abs(x)); }

// The operands are scaled so that the product is near 1, where every step but the last is exact or
// rounds to odd.
V double __fma(V double a, V double b, V double c) {
    V double exponent = __full_exponent(a) + __full_exponent(b);
    V double shift = __full_exponent(c) - exponent;
    V double x = __signed_significand(a), y = __signed_significand(b);
    // Far below the product, only the addend's sign matters. Far above it, the addend is the result.
    V double addend = __signed_significand(c) * __power_of_two(clamp(shift, -200.0d, 64.0d));
    V double high = x * y + addend;
    V double low = __add_to_odd(__sum_error(x * y, addend), __product_error(x, y));
    V double sum = high + low;
    // A denormal result has fewer bits. Adding the least normal number rounds it at the right one.
    V double bias = __with_sign(__power_of_two(clamp(-1022 - exponent, -300.0d, 300.0d)), sum);
    V double denormal = bias + sum + __add_to_odd(__sum_error(bias, sum), __sum_error(high, low)) - bias;
    V double result = ldexp(__select(__abs(sum) < __abs(bias), __with_sign(denormal, sum), sum), (V int)exponent);
    V double with_ordinary_factors = __select(c == 0, a * b, __select(isfinite(c) & (shift < 64), result, c));
    return __select(__is_finite_nonzero(a) & __is_finite_nonzero(b), with_ordinary_factors, a * b + c);
}
