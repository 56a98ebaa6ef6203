// Exponentials, logarithms, powers, and the functions made from them.

// An exponent x is reduced to r = x - k * ln(2), for the integral k that makes |r| smallest.
#pragma each T: float double
inline V T __doublings(V T x) { return __round(x * (T)1.4426950408889634d); }

// Returns x - k * ln(2). The first piece of ln(2) is short enough that k times it is exact.
#pragma each T, HIGH, LOW: (float, 0x1.62e4p-1f, 0x1.7f7d1cp-20f) (double, 0x1.62e42ffp-1d, -0x1.718432a1b0e26p-35d)
inline V T __minus_ln2_times(V T x, V T k) { return x - k * HIGH - k * LOW; }

#pragma each T: float double
inline V T __reduced_expm1(V T r) { return r + r * r * __exp_polynomial(r); }

// Returns e^x.
#pragma each T, LOWEST, HIGHEST: (float, -104.0f, 89.0f) (double, -746.0d, 710.0d)
inline V T exp(V T x) {
    // Lanes that vanish compute e^0 meanwhile, since processors are slow to underflow.
    V bool vanishes = x < LOWEST;
    V T bounded = __select(vanishes, (V T)0, __min(HIGHEST, x));
    V T k = __doublings(bounded);
    return __select(vanishes, (V T)0, __scale(1 + __reduced_expm1(__minus_ln2_times(bounded, k)), k));
}

// Returns e^(high + low), keeping the bits that the sum itself would round away.
#pragma each T, LIMIT: (float, 110.0f) (double, 800.0d)
inline V T __exp_of_sum(V T high, V T low) {
    V T bounded = __max(-LIMIT, __min(LIMIT, high));
    V T rest = __select(bounded == high, low, (V T)0);
    V T k = __doublings(bounded + rest);
    return __scale(1 + __reduced_expm1(__minus_ln2_times(bounded, k) + rest), k);
}

// Returns e^x - 1, accurately even where x is near 0.
#pragma each T, HIGHEST: (float, 89.0f) (double, 710.0d)
V T expm1(V T x) {
    V T bounded = __max((T)-40, __min(HIGHEST, x));
    V T k = __doublings(bounded);
    V T reduced = __reduced_expm1(__minus_ln2_times(bounded, k));
    // 2^k may overflow where the result does not, so the sum is done at half size.
    V T half = __power_of_two(k - 1);
    return __with_sign(__select(k == 0, reduced, 2 * (half * reduced + (half - (T)0.5f))), x);
}

// Returns log(__significand(x) * 2^exponent). With f = significand - 1 and s = f / (2 + f),
// log(1 + f) is 2 * atanh(s), whose first term 2s is more accurate when written f - s * f.
#pragma each T: float double
inline V T __ordinary_log(V T x, V T exponent) {
    V T f = __significand(x) - 1;
    V T s = f / (2 + f);
    V T z = s * s;
    return exponent * (T)0.6931471805599453d + (f - s * (f - z * __log_polynomial(z)));
}

// Returns y where x is positive and finite, and elsewhere what C gives for any logarithm of x.
#pragma each T: float double
inline V T __log_or_special(V T x, V T y) {
    return __select((x > 0) & (x < T_HIGHEST), y, __select(x == 0, (V T)T_LOWEST, __select(x < 0, (V T)T_NAN, x)));
}

#pragma each T: float double
noinline V T __general_log(V T x) {
    V T normal = __normalized(x);
    V T y = __ordinary_log(normal, __exponent(normal) + __denormal_exponent(x));
    return __log_or_special(x, y);
}

// Returns the natural logarithm of x.
#pragma each T: float double
inline V T log(V T x) {
    V T y = __ordinary_log(x, __exponent(x));
    if (__anywhere(!__is_ordinary(x)))
        y = __general_log(x);
    return y;
}

// Returns log(1 + x), accurately even where x is near 0.
#pragma each T: float double
V T log1p(V T x) {
    V T sum = 1 + x;
    V T lost = x - (sum - 1);
    return __with_sign(log(sum) + __select(__is_ordinary(sum), lost / sum, (V T)0), x);
}

// Returns (__significand(x) * 2^exponent)^y. An error in y * log(x) is magnified by that product's
// size, so the product needs more precision than the result. For a float, a double has enough.
inline V float __ordinary_pow(V float x, V float exponent, V float y) {
    V double f = __significand(x) - 1;
    V double s = f / (2 + f);
    V double power = y * (exponent + s * __log2_polynomial(s * s));
    V double bounded = __max(-160.0d, __min(160.0d, power));
    V double k = __round(bounded);
    return __scale(1 + __reduced_expm1((V float)(bounded - k) * 0.6931472f), (V float)k);
}

// For a double, the logarithm is carried as a short head, whose products are exact, and a rest.
V double __ordinary_pow(V double x, V double exponent, V double y) {
    V double f = __significand(x) - 1;
    V double s = f / (2 + f);
    V double z = s * s;
    V double s_head = __high_half(s);
    V double s_rest = (f - 2 * s_head - s_head * __high_half(f) - s_head * (f - __high_half(f))) / (2 + f);
    V double z_head = __high_half(s_head * s_head);
    V double cube = z_head * s_head;
    V double cube_rest = (s_head * s_head - z_head) * s_head + 3 * s * s_head * s_rest;
    V double third = __high_half(cube * (2.0d / 3));
    V double series = (2 * cube - 3 * third + 2 * cube_rest) * (1.0d / 3) + s * z * z * __long_log_polynomial(z);
    V double integral = exponent * 0x1.62e42ffp-1d;
    V double head = __high_half(integral + 2 * s_head + third + series);
    V double rest = (integral - head + 2 * s_head + third + series) + (2 * s_rest - exponent * 0x1.718432a1b0e26p-35d);
    return __exp_of_sum(__high_half(y) * head, (y - __high_half(y)) * head + y * rest);
}

// Follows C's rules for negative bases, zeros, infinities and NaN.
#pragma each T: float double
V T __general_pow(V T x, V T y) {
    V T base = __abs(x);
    V T normal = __normalized(base);
    V T ordinary = __ordinary_pow(normal, __exponent(normal) + __denormal_exponent(base), y);
    V T extreme = __select((base > 1) == (y > 0), (V T)T_HIGHEST, (V T)0);
    V T magnitude = __select(__is_finite_nonzero(x) & isfinite(y), ordinary, __select(base == 1, base, extreme));
    V bool integral = y == __floor(y);
    V bool odd = integral & (y * (T)0.5f > __floor(y * (T)0.5f));
    V bool undefined = isnan(x) | isnan(y) | ((x < 0) & (x > T_LOWEST) & !integral);
    V T result = __select(undefined, (V T)T_NAN, __select(odd, __times_sign(magnitude, x), magnitude));
    return __select((x == 1) | (y == 0), (V T)1, result);
}

// Returns x to the power y. A negative x needs an integral y.
#pragma each T: float double
inline V T pow(V T x, V T y) {
    if (__anywhere(!(__is_ordinary(x) & isfinite(y))))
        return __general_pow(x, y);
    return __ordinary_pow(x, __exponent(x), y);
}

// Returns the cube root of x, which may be negative.
#pragma each T: float double
V T cbrt(V T x) {
    V T normal = __normalized(__abs(x));
    V T exponent = __exponent(normal) + __denormal_exponent(__abs(x));
    V T third = __round(exponent * (T)0.3333333333333333d);
    V T w = __significand(normal) * __power_of_two(exponent - 3 * third);
    // From a guess good to 7 bits, Halley's step triples them and each of Newton's doubles them.
    V T guess = __cbrt_polynomial(w);
    V T cube = guess * guess * guess;
    V T close = guess * (cube + 2 * w) / (2 * cube + w);
    V T root = __cbrt_step(T_WIDTH > 32 ? __cbrt_step(close, w) : close, w);
    return __select(__is_finite_nonzero(x), __times_sign(root * __power_of_two(third), x), x);
}

#pragma each T: float double
inline V T __cbrt_step(V T root, V T w) { return root - (root - w / (root * root)) * (T)0.3333333333333333d; }

// Returns e^|x| / 2, which stays finite a little longer than e^|x|.
#pragma each T, HIGHEST: (float, 90.0f) (double, 711.0d)
inline V T __half_exp(V T x) {
    V T bounded = __min(HIGHEST, __abs(x));
    V T k = __doublings(bounded);
    return __scale(1 + __reduced_expm1(__minus_ln2_times(bounded, k)), k - 1);
}

// Returns the hyperbolic sine of x.
#pragma each T: float double
V T sinh(V T x) {
    V T half = __half_exp(x);
    V T z = x * x;
    return __with_sign(__select(z < 1, x + x * z * __sinh_polynomial(z), half - (T)0.25f / half), x);
}

// Returns the hyperbolic cosine of x.
#pragma each T: float double
V T cosh(V T x) {
    V T half = __half_exp(x);
    return half + (T)0.25f / half;
}

// Returns the hyperbolic tangent of x.
#pragma each T: float double
V T tanh(V T x) {
    V T doubled = __min((T)40, 2 * __abs(x));
    V T k = __doublings(doubled);
    V T factor = __power_of_two(k);
    V T grown = factor * __reduced_expm1(__minus_ln2_times(doubled, k)) + (factor - 1);
    return __times_sign(grown / (grown + 2), x);
}

// Returns erf(x), for |x| up to 1.
#pragma each T: float double
inline V T __small_erf(V T x) { return x + x * __erf_polynomial(x * x); }

// Returns erfc(|x|), for |x| from 1/2 up. It falls as e^(-x^2) / |x|; the polynomial is what is left.
#pragma each T, LIMIT: (float, 10.1f) (double, 27.3d)
V T __large_erfc(V T x) {
    V T a = __min(LIMIT, __abs(x));
    V T high = __high_half(a);
    return __exp_of_sum(-high * high, (high - a) * (high + a)) * (__erfc_polynomial((a - 3) / (a + 3)) / (a + 3));
}

// Returns the error function of x.
#pragma each T: float double
V T erf(V T x) {
    // Past 6 the result is 1 in any precision, and going on would only underflow.
    V T large = 1 - __large_erfc(__min((T)6, __abs(x)));
    return __with_sign(__select(__abs(x) < 1, __small_erf(x), large), x);
}

// Returns 1 - erf(x), accurately even where that is tiny.
#pragma each T: float double
V T erfc(V T x) {
    V T tail = __large_erfc(x);
    return __select(__abs(x) < (T)0.5f, 1 - __small_erf(x), __select(x < 0, 2 - tail, tail));
}
