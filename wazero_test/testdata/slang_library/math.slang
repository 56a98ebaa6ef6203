#include "expect.slangh"

T mean<T : IFloat>(T a, T b) { return (a + b) / T(2); }
T larger<T : IArithmetic>(T a, T b) { return max(a, b); }
T mixBits<T : IInteger>(T a, T b) { return ((a << 4) | b) ^ (a >> 1); }

int total<A : IArray<int>>(A numbers) {
    int sum = 0;
    for (int i = 0; i < numbers.getCount(); i++)
        sum += numbers[i];
    return sum;
}

[numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    float one = id + 1; // not a constant, so that the functions run
    EXPECT_NEAR(sin(float2(0, float.getPi() / 6) * one), float2(0, 0.5));
    EXPECT_NEAR(sqrt(9), 3.0);
    EXPECT_NEAR(degrees(atan2(one, -1)), 135.0);
    EXPECT_NEAR(pow(float3(1, 2, 3) * one, 2), float3(1, 4, 9));
    EXPECT_NEAR(exp10(2 * one), 100.0);
    EXPECT(lerp(float2(0, 10), float2(4, 20), 0.25 * one) == float2(1, 12.5));
    EXPECT(smoothstep(1, 3, float3(0, 2, 4) * one) == float3(0, 0.5, 1));
    EXPECT(clamp(int3(-5, 2, 9), 0, 3) == int3(0, 2, 3));
    EXPECT(sign(float3(-2, 0, 3) * one) == int3(-1, 0, 1));
    EXPECT(frac(-1.25 * one) == 0.75 && fmod(-7 * one, 4) == -3);
    EXPECT(saturate(float2x2(-1, 0.5, 2, 1) * one) == float2x2(0, 0.5, 1, 1));
    EXPECT(isnan(0 / (one - 1)) && isinf(-1 / (one - 1)) && isfinite(float.maxValue * one));
    EXPECT(copysign(3.0, -0.0 * one) == -3 && nextafter(one, 2.0) == 1 + 0x1p-23);
    float nan = 0 / (one - 1);
    EXPECT(min(one, nan) == 1 && max(nan, one) == 1 && saturate(nan) == 0 && max(2.0, nan) == 2);
    int exponent;
    float whole;
    EXPECT(frexp(-48 * one, exponent) == -0.75 && exponent == 6 && ldexp(one, 3) == 8);
    EXPECT(modf(-2.5 * one, whole) == -0.5 && whole == -2);
    EXPECT(sinpi(3 * one) == 0 && cospi(2.5 * one) == 0 && ldexp(0x1p-100 * one, 200) == 0x1p100);
    EXPECT(fmin(one, 2.0) == 1 && fmax(one, 2.0) == 2 && fdim(one, 2.0) == 0);
    EXPECT_NEAR(tanpi(1.25 * one), 1.0);

    EXPECT(cross(float3(one, 0, 0), float3(0, 2, 0)) == float3(0, 0, 2));
    EXPECT_NEAR(normalize(float2(3, 4) * one), float2(0.6, 0.8));
    EXPECT(reflect(float2(one, -1), float2(0, 1)) == float2(1, 1));
    EXPECT(refract(float2(0.8, -0.6 * one), float2(0, 1), 1.5) == 0);
    float2x3 m = float2x3(1, 2, 3, 4, 5, 6) * one;
    EXPECT(mul(m, float3(1, 0, -1)) == float2(-2, -2));
    EXPECT(mul(float2(1, 1), m) == float3(5, 7, 9));
    EXPECT(mul(m, transpose(m)) == float2x2(14, 32, 32, 77));
    EXPECT(determinant(mul(m, transpose(m))) == 54);
    EXPECT(determinant(float4x4(1, 0, 2, -1, 3, 0, 0, 5, 2, 1, 4, -3, 1, 0, 5, 0) * one) == 30);

    EXPECT(mean(float2(1, 2), float2(3, 6) * one) == float2(2, 4));
    EXPECT(larger(int2(1, 5), int2(4, 2)) == int2(4, 5));
    EXPECT(mixBits(-4, 3) == 61 && int8_t.minValue == -128);
    int numbers[3] = { 1, 2, 3 };
    EXPECT(total(numbers) + total(int2(10, 20)) == 36);
    EXPECT(makeTuple(1, 2.0) < makeTuple(1, 3.0));
    printf("done\n"); // prints: done
}
