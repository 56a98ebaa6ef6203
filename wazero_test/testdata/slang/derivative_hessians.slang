// Forward mode over backward mode gives a product with the Hessian.
//TEST_INPUT: set results = out ubuffer(stride=8, count=38)
#include "expect.slangh"

[Differentiable]
float getSquare(float x) { return x * x; }

// The adjoint of the inner square is zero at x = 1, but the derivative of that adjoint is not.
[Differentiable]
float getWell(float x, int n) { return getSquare(getSquare(x) - 1); }

[Differentiable]
float getPower(float x, int n)
{
    float product = 1;
    [MaxIters(8)]
    for (int i = 0; i < n; i++)
        product *= x;
    return product;
}

#define DEFINE_SLOPE(name, f) \
    [ForwardDifferentiable] \
    float name(float x, int n) \
    { \
        var pair = diffPair(x); \
        bwd_diff(f)(pair, n, 1); \
        return pair.d; \
    }

DEFINE_SLOPE(getWellSlope, getWell)
DEFINE_SLOPE(getPowerSlope, getPower)

void test(int thread)
{
    float x = thread % 4;
    EXPECT(fwd_diff(getWellSlope)(diffPair(x, 1.0), 0).d == 12 * x * x - 4);
    int n = 2 + thread % 5;
    let result = fwd_diff(getPowerSlope)(diffPair(2.0, 1.0), n);
    EXPECT(result.p == n << (n - 1));
    EXPECT(result.d == n * (n - 1) << (n - 2));
}
