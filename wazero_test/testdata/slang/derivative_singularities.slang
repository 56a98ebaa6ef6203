// A zero adjoint or tangent stays zero where the slope is infinite or NaN.
//TEST_INPUT: set results = out ubuffer(stride=8, count=38)
#include "expect.slangh"
#include "slopes.slangh"

[Differentiable]
float clampedLog(float x, int n) { return x + max(log(x), -10.0); }

[Differentiable]
float guardedReciprocal(float x, int n)
{
    float reciprocal = 1 / x;
    if (x == 0)
        return x;
    return reciprocal * reciprocal;
}

[Differentiable]
float unusedElements(float x, int n)
{
    float2x2 logs = log(float2x2(x, x + 1, x, x));
    return (logs * logs + logs)[0][1] + asin(float2(x + 1, x)).y;
}

[Differentiable]
float singularInFirst(float x, float y) { return acos(x + 1) + atan2(x, x) + 3 * y; }

// The inner tangent is zero at 0, but its own derivative is not.
[Differentiable]
float bell(float x) { return exp(x * x); }

[Differentiable]
float bellSlope(float x, int n) { return fwd_diff(bell)(diffPair(x, 1.0)).d; }

void test(int thread)
{
    float zero = results[thread].y;
    EXPECT_SLOPE(clampedLog, zero, 0, 1.0);
    EXPECT_SLOPE(guardedReciprocal, zero, 0, 1.0);
    EXPECT_SLOPE(unusedElements, zero, 0, 2.0);
    EXPECT_SLOPE(bellSlope, zero, 0, 2.0);
    EXPECT(fwd_diff(singularInFirst)(diffPair(zero, zero), diffPair(2.0, 1.0)).d == 3);
}
