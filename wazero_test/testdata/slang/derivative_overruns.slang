// Derivatives of loops that run for more iterations than their [MaxIters], which are replayed.
//TEST_INPUT: set results = out ubuffer(stride=8, count=38)
#include "expect.slangh"
#include "slopes.slangh"

[Differentiable]
float power(float x, int n)
{
    float product = 1;
    [MaxIters(4)]
    for (int i = 0; i < n; i++)
        product *= x;
    return product;
}

// x to the power n * (n - 1) / 2, which an early return cuts off at 12.
[Differentiable]
float nestedPower(float x, int n)
{
    float product = 1;
    int count = 0;
    [MaxIters(2)]
    for (int i = 0; i < n; i++)
        [MaxIters(1)]
        for (int j = 0; j < i; j++)
        {
            product *= x;
            if (++count == 12)
                return product;
        }
    return product;
}

// The loop changes its argument, and so does the code after it.
[Differentiable]
void multiplyElements(inout float factors[3], float x, int n)
{
    [MaxIters(2)]
    for (int i = 0; i < n; i++)
        factors[(i + 1) % 3] = factors[i % 3] * x;
    factors[(n + 1) % 3] = 0;
}

[Differentiable]
float arrayPower(float x, int n)
{
    float factors[3] = { 1, 0, 0 };
    multiplyElements(factors, x, n);
    return factors[n % 3];
}

// The loop reads one global, and changes another.
static int iterationCount;
static float scale = 1;

[Differentiable]
float countedPower(float x, int n)
{
    float product = 1;
    [MaxIters(3)]
    for (int i = 0; i < n; i++)
    {
        iterationCount++;
        product *= x * scale;
    }
    return product;
}

void test(int thread)
{
    int n = thread % 14, exponent = min(n * (n - 1) / 2, 12);
    float x = 1.5, expected = n * pow(x, n - 1);
    EXPECT_SLOPE(power, x, n, expected);
    EXPECT_SLOPE(nestedPower, x, n, exponent * pow(x, exponent - 1));
    EXPECT_SLOPE(arrayPower, x, n, expected);
    EXPECT_SLOPE(countedPower, x, n, expected);
    EXPECT(iterationCount == 2 * n);
}
