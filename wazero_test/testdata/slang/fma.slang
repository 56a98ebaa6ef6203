// fma in each shape, and its derivative. fma_test.go checks its rounding.
//TEST_INPUT: set results = out ubuffer(stride=8, count=38)
#include "expect.slangh"
#include "slopes.slangh"

[Differentiable]
float polynomial(float x, int n) { return fma(x, x * n, x); }

void test(int thread)
{
    float x = thread;
    EXPECT(fma(x, 2.0, 1.0) == 2 * x + 1 && fma(2.0, 3.0, 1.0) == 7);
    EXPECT(fma(float3(x, 1, 2), float3(3), float3(x)) == float3(4 * x, x + 3, x + 6));
    EXPECT(fma(float2x2(x, 1, 2, 3), float2x2(2), float2x2(1))[0] == float2(2 * x + 1, 3));
    EXPECT(fma(thread, 3, -1) == 3 * thread - 1);
    EXPECT_SLOPE(polynomial, x, 3, 6 * x + 1);
}
