// Floating point: conversions, rounding, special values and the math library.

static bool near(float got, float want) { return abs(got - want) <= 2e-5f * max(1.0f, abs(want)); }

export void main() {
    float zero = programIndex >> 8;
    assert((int)(zero - 2.75f) == -2 && (uint32)(zero + 3e9f) == 3000000000u && (int64)(zero - 1e10f) == -10000000000ll);
    assert((float)((uint32)zero + 4294967295u) == 4294967296.0f && (int8)(zero - 100.5f) == -100);
    assert((double)((int64)zero + 9007199254740991ll) - (double)9007199254740990ll == 1);
    assert((float)((uint64)zero + 0x8000000000000000ull) == 9223372036854775808.0f);
    assert(floor(zero - 0.5f) == -1 && ceil(zero + 0.25f) == 1 && round(zero + 2.5f) == 2 && round(zero + 3.5f) == 4);
    assert(zero + 16777216.0f + 1 == 16777216.0f && (double)zero + 16777216 + 1 == 16777217);
    assert(intbits(zero + 1) == 0x3f800000 && half_to_float(float_to_half(zero + 2049)) >= 2048);

    float infinity = 1 / zero;
    float nan = infinity - infinity;
    assert(isnan(nan) && !(nan < 1) && !(nan >= 1) && !(nan == nan) && infinity > 3e38f);

    foreach (i = 1 ... 23) {
        float x = i * 0.37f;
        assert(near(sin(x) * sin(x) + cos(x) * cos(x), 1) && near(tan(x / 8), sin(x / 8) / cos(x / 8)));
        assert(near(exp(log(x)), x) && near(pow(x, 1.5f), x * sqrt(x)) && near(rsqrt(x) * rcp(x), 1 / (x * sqrt(x))));
        assert(near(atan2(sin(x / 3), cos(x / 3)), x / 3) && near(sin(asin(x / 9)), x / 9));
        double d = x;
        assert(abs(exp(log(d)) - d) < 1e-12f && abs(sqrt(d) * sqrt(d) - d) < 1e-12f);
        if (i % 4 != 0)
            print("% %\n", sin(x) + exp(x), cos(d) / d);
    }
}
