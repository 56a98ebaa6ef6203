// Trigonometric functions and their inverses.
//
// An angle is reduced to within a quarter turn of a multiple of pi, and a polynomial does the rest.
// Angles beyond a limit, which are rare, take a slower reduction that is exact at any size.

// Returns x - k * pi. Pi is split into pieces short enough that k times each is exact.
inline V float __minus_pi_times(V float x, V float k) {
    return x - k * 0x1.92p1f - k * 0x1.fb4p-11f - k * 0x1.444p-23f - k * 0x1.68c234p-38f;
}

inline V double __minus_pi_times(V double x, V double k) {
    return x - k * 0x1.921fb544p1d - k * 0x1.0b4611a6p-33d - k * 0x1.3198a2e037073p-68d;
}

// Reports whether an angle, which is not negative, is too large for __minus_pi_times.
#pragma each T, LIMIT: (float, 12000.0f) (double, 3.0e6d)
inline V bool __is_far(V T angle) { return angle > LIMIT; }

// Returns sin(r + k * pi), for |r| up to pi/2 and an integral k. Rounding must not take it past 1.
#pragma each T: float double
inline V T __sine(V T r, V T k) {
    V T z = r * r;
    V T y = __max((T)-1, __min((T)1, r + r * z * __sin_polynomial(z)));
    return __floatbits(__intbits(y) ^ __low_bits(k, 0) << (T_WIDTH - 1));
}

// The digits of 1/pi in base 2^24, enough for the largest double.
static const uniform int32 __inverse_pi[48] = {
    0x517cc1, 0xb72722, 0x0a94fe, 0x13abe8, 0xfa9a6e, 0xe06db1, 0x4acc9e, 0x21c820, 0xff28b1, 0xd5ef5d,
    0xe2b0db, 0x92371d, 0x2126e9, 0x700324, 0x977504, 0xe8c90e, 0x7f0ef5, 0x8e5894, 0xd39f74, 0x411afa,
    0x975da2, 0x4274ce, 0x38135a, 0x2fbf20, 0x9cc8eb, 0x1cc1a9, 0x9cfa4e, 0x422fc5, 0xdefc94, 0x1d8ffc,
    0x4bffef, 0x02cc07, 0xf79788, 0xc5ad05, 0x368fb6, 0x9b3f67, 0x93e584, 0xdba7a3, 0x1fb34f, 0x2ff516,
    0xba93dd, 0x63f5f2, 0xf8bd9e, 0x839cfb, 0xc52949, 0x7535fd, 0xafd88f, 0xc6ae84
};

// Returns x minus the nearest even number, which is exact.
inline V double __modulo_two(V double x) { return x - 2 * __round(0.5d * x); }

// Returns sin(angle + phase * pi), for a far angle. A float times a digit of 1/pi is exact in a double,
// so whole turns can be dropped from each product with no loss.
noinline V float __far_sine(V float angle, uniform double phase) {
    V double scaled = angle;
    V double half_turns = phase;
    for (uniform int i = 0; i < 8 && __anywhere(scaled > 0x1p-64d); i++) {
        scaled *= 0x1p-24d;
        half_turns = __modulo_two(half_turns + __modulo_two(scaled * __inverse_pi[i]));
    }
    V double k = __round(half_turns);
    return __sine((V float)((half_turns - k) * 3.141592653589793d), (V float)k);
}

// A double goes in two halves, and what each addition rounds away is kept on the side.
noinline V double __far_sine(V double angle, uniform double phase) {
    V double scaled = angle;
    V double half_turns = phase;
    V double lost = 0;
    for (uniform int i = 0; i < 96 && __anywhere(scaled > 0x1p-150d); i++) {
        V double digits = scaled * 0x1p-24d;
        V double half = i % 2 == 0 ? __high_half(digits) : digits - __high_half(digits);
        V double term = __modulo_two(half * __inverse_pi[i / 2]);
        V double sum = half_turns + term;
        lost += (half_turns - (sum - (sum - half_turns))) + (term - (sum - half_turns));
        half_turns = __modulo_two(sum);
        if (i % 2 == 1)
            scaled = digits;
    }
    V double k = __round(half_turns);
    return __sine((half_turns - k + lost) * 3.141592653589793d, k);
}

// Returns the sine of an angle in radians.
#pragma each T: float double
inline V T sin(V T x) {
    V T angle = __abs(x);
    V T k = __round(angle * (T)0.3183098861837907d);
    V T y = __sine(__minus_pi_times(angle, k), k);
    if (__anywhere(__is_far(angle)))
        y = __select(__is_far(angle), __far_sine(angle, 0.0d), y);
    return __times_sign(y, x);
}

// Returns the cosine of an angle in radians.
#pragma each T: float double
inline V T cos(V T x) {
    V T angle = __abs(x);
    V T k = __ceil(angle * (T)0.3183098861837907d);
    V T y = __sine(__minus_pi_times(angle, k - (T)0.5f), k);
    if (__anywhere(__is_far(angle)))
        y = __select(__is_far(angle), __far_sine(angle, 0.5d), y);
    return y;
}

// Stores the sine and the cosine of an angle in radians.
#pragma each T: floats
inline void sincos(V T x, V T * uniform sine, V T * uniform cosine) {
    *sine = sin(x);
    *cosine = cos(x);
}

// Returns the tangent of an angle in radians.
#pragma each T: float double
V T tan(V T x) {
    V T angle = __abs(x);
    V T k = (T)0.5f * __round(angle * (T)0.6366197723675814d);
    V T r = __minus_pi_times(angle, k);
    V T z = r * r;
    V T t = r + r * z * __tan_polynomial(z);
    V T y = __select(k == __floor(k), t, -1 / t);
    if (__anywhere(__is_far(angle)))
        y = __select(__is_far(angle), __far_sine(angle, 0.0d) / __far_sine(angle, 0.5d), y);
    return __times_sign(y, x);
}

// Returns asin(a) for a up to 1/2. Beyond that it returns asin(sqrt((1 - a) / 2)), which is acos(a) / 2.
#pragma each T: float double
inline V T __reduced_asin(V T a) {
    V bool small = a <= (T)0.5f;
    V T z = __select(small, a * a, (T)0.5f * (1 - a));
    V T s = __select(small, a, __sqrt(z));
    return s + s * z * __asin_polynomial(z);
}

// Returns the angle in [-pi/2, pi/2] whose sine is x.
#pragma each T: float double
V T asin(V T x) {
    V T y = __reduced_asin(__abs(x));
    return __times_sign(__select(__abs(x) <= (T)0.5f, y, (T)1.5707963267948966d - (y + y)), x);
}

// Returns the angle in [0, pi] whose cosine is x.
#pragma each T: float double
V T acos(V T x) {
    V T y = __times_sign(__reduced_asin(__abs(x)), x);
    V T near_an_end = __select(x < 0, (V T)3.141592653589793d, (V T)0) + (y + y);
    return __select(__abs(x) <= (T)0.5f, (T)1.5707963267948966d - y, near_an_end);
}

// Returns atan(t) for t in [0, 1], or atan(1 / t) if steep.
#pragma each T: float double
inline V T __reduced_atan(V T t, V bool steep) {
    V T z = t * t;
    V T y = t + t * z * __atan_polynomial(z);
    return __select(steep, (T)1.5707963267948966d - y, y);
}

// Returns the angle in [-pi/2, pi/2] whose tangent is x.
#pragma each T: float double
V T atan(V T x) {
    V T a = __abs(x);
    return __times_sign(__reduced_atan(__min(1 / a, a), a > 1), x);
}

// Returns the angle in [-pi, pi] from the positive x axis to the point (x, y).
#pragma each T: float double
V T atan2(V T y, V T x) {
    V T rise = __abs(y);
    V T run = __abs(x);
    // Two zeros or two infinities have no quotient, but they do have an angle.
    V T slope = __select(rise == run, __select(rise == 0, (T)0, (T)1), __min(run, rise) / __max(rise, run));
    V T angle = __reduced_atan(slope, rise > run);
    return __times_sign(__select((V T_SIGNED)__intbits(x) < 0, (T)3.141592653589793d - angle, angle), y);
}
