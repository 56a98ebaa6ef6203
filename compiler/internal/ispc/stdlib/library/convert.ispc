// Conversions to and from half precision and sRGB. The compiler builds float16 on the three private
// functions at the top, so they must not use that type.

V float __half_to_float(V uint16 half) {
    // The fields are in place but for the exponent's bias. Scaling corrects that, denormals included.
    V uint32 fields = (V uint32)(V int)(V int16)half << 13 & 0x8fffe000u;
    V uint32 finite = __intbits(__floatbits(fields) * 0x1p112f);
    return __floatbits(finite | __select((fields & 0x7c00u << 13) == 0x7c00u << 13, 0x7f800000u, 0u));
}

V uint16 __float_to_half(V float x) {
    V int magnitude = __intbits(x) & 0x7fffffffu;
    V int finite = __min(magnitude, 143 << 23);
    V int exponent = __max(finite & 0x7f800000, 113 << 23);
    // Floats 2^13 times as large are as far apart as the halves, so adding one rounds to nearest even.
    // Its low bits then have the significand, and a constant that corrects the exponent's bias.
    V int rounded = __intbits(__floatbits((V uint32)finite) + __floatbits((V uint32)(exponent + (13 << 23) + 0x3c00)));
    V int quiet = __select(magnitude > 0x7f800000, 0x200, 0);
    return (V uint16)(rounded + (exponent >> 13) | quiet | (__intbits(x) >> 16 & 0x8000));
}

// Rounding twice could turn a near tie into a tie. So the first step rounds towards zero and sets
// the last bit if anything was lost.
V uint16 __double_to_half(V double x) {
    V float nearest = (V float)x;
    V double back = nearest;
    V uint32 truncated = __intbits(nearest) - __select(__abs(back) > __abs(x), 1u, 0u);
    return __float_to_half(__floatbits(truncated | __select(back == x, 0u, 1u)));
}

// Returns the value of the half-precision float with the given bits.
inline V float half_to_float(V uint16 half) { return __half_to_float(half); }

// Returns the bits of the half-precision float nearest to x.
inline V int16 float_to_half(V float x) { return (V int16)__float_to_half(x); }

// Is half_to_float for bits that are neither an infinity nor a NaN.
inline V float half_to_float_fast(V uint16 half) {
    V uint32 bits = half;
    return __floatbits((bits & 0x8000) << 16 | (bits & 0x7fff) << 13) * 0x1p112f;
}

// Is float_to_half for x in the range of normal halves, or zero. Ties round away from zero.
inline V int16 float_to_half_fast(V float x) {
    V int magnitude = __intbits(x) & 0x7fffffffu;
    return (V int16)(__max(magnitude - (112 << 23) + 0x1000, 0) >> 13 | (__intbits(x) >> 16 & 0x8000));
}

// Returns the 8-bit sRGB code of a linear intensity, which is clamped to [0, 1].
V int float_to_srgb8(V float intensity) {
    V float x = clamp(intensity, 0.0f, 1.0f);
    V float encoded = __select(x <= 0.0031308f, 12.92f * x, __srgb_polynomial(__sqrt(__sqrt(x))));
    return (V int)(255.0f * encoded + 0.5f);
}

// Returns the linear intensity of an 8-bit sRGB code, which is clamped to [0, 255].
V float srgb8_to_float(V int code) {
    V float x = (V float)clamp(code, 0, 255) / 255.0f;
    return __select(x <= 0.04045f, x / 12.92f, pow((x + 0.055f) / (1.0f + 0.055f), 2.4f));
}
