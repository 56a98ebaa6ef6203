// The functions that Slang has and ISPC does not, for the link-library pass.

#pragma each T: float double
inline V T __exp2(V T x) {
    V T bounded = __max((T)-1100, __min((T)1100, x));
    V T k = __round(bounded);
    V T power = 1 + __reduced_expm1((bounded - k) * (T)0.6931471805599453d);
    return ldexp(power, (V int)k);
}

// The exponent is added apart from the rest, so that a power of two gives an integer.
#pragma each T: float double
V T __log2(V T x) {
    V T normal = __normalized(x);
    V T y = __exponent(normal) + __denormal_exponent(x) + __ordinary_log(normal, (V T)0) * (T)1.4426950408889634d;
    return __log_or_special(x, y);
}

// Done in double, so that a power of ten gives an integer.
inline V float __log10(V float x) { return (V float)(log((V double)x) * 0.4342944819032518d); }

inline V double __log10(V double x) { return log(x) / 2.302585092994046d; }

#pragma each T: float double
V T __asinh(V T x) {
    V T a = __abs(x);
    V bool is_huge = a > (T)1e9f;
    V T y = log1p(__select(is_huge, a, a + a * a / (1 + __sqrt(a * a + 1))));
    return __with_sign(__select(is_huge, log(a) + (T)0.6931471805599453d, y), x);
}

#pragma each T: float double
V T __acosh(V T x) {
    V T t = x - 1;
    V T y = __select(x > (T)1e9f, log(x) + (T)0.6931471805599453d, log1p(t + __sqrt(t * t + 2 * t)));
    return __select(x < 1, (V T)T_NAN, y);
}

#pragma each T: float double
V T __atanh(V T x) {
    V T a = __abs(x);
    return __with_sign((T)0.5f * log1p(2 * a / (1 - a)), x);
}

#pragma each NAME: __exp2 __log2 __log10 __asinh __acosh __atanh
inline V float16 NAME(V float16 x) { return (V float16)NAME((V float)x); }

void __print_bytes(const uniform uint8 * uniform bytes, uniform uint32 length) {
    __print_text(bytes, length);
    __print_flush();
}

// Each warning in the table has 8 bytes and then its text, padded to a multiple of 4. Byte 0 says
// that its check has failed, byte 1 that it has been printed, and the second word is the text's length.
noinline unmasked void __print_warnings(uniform uint8 * uniform table, uniform uint32 size) {
    for (uniform uint8 * uniform warning = table; warning != table + size;) {
        uniform uint32 length = *(uniform uint32 * uniform)(warning + 4);
        if (warning[0] != warning[1])
            __write(2, warning + 8, length);
        warning[1] = warning[0];
        warning += 8 + ((length + 3) & ~3u);
    }
}
