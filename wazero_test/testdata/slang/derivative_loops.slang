// Derivatives through branches and loops, by both modes. Threads leave the loops at different times.
//TEST_INPUT: set results = out ubuffer(stride=8, count=38)
#include "expect.slangh"
#include "slopes.slangh"

[Differentiable]
float power(float x, int n)
{
    float product = 1;
    [MaxIters(5)]
    for (int i = 0; i < n; i++)
        product *= x;
    return product;
}

// The sum of the even powers below the nth, cut short by a return.
[Differentiable]
float evenPowers(float x, int n)
{
    float sum = 0, term = 1 / x;
    for (int i = 0; i < 8; i++)
    {
        term *= x;
        if (i == n)
            return sum;
        if (i % 2 == 1)
            continue;
        sum += term;
    }
    return -1;
}

// The inner loop's length comes from the outer one's counter: x to the sixth.
[Differentiable]
float triangle(float x, int n)
{
    float product = n;
    [ForceUnroll]
    for (int i = 0; i < 4; i++)
        [ForceUnroll]
        for (int j = 0; j < i; j++)
            product *= x;
    return product;
}

// Its length comes from its caller: x squared.
[Differentiable] [ForceInline]
float repeated(float x, int times)
{
    float factors[3] = { x, x, x }, product = 1;
    [ForceUnroll]
    for (int i = 0; i < times && i < factors.getCount(); i++)
        product *= factors[i];
    return product;
}

[Differentiable]
float twice(float x, int n) { return n * repeated(x, 2); }

[Differentiable]
float pieces(float x, int n)
{
    float y = x;
    switch (n % 3)
    {
    case 0:
        y *= x; // and falls through
    case 1:
        y *= 3;
        break;
    default:
        return -y;
    }
    return y + x;
}

// Overwrites elements that it has read.
[Differentiable]
float shuffled(float x, int n)
{
    float cells[3] = { x, 2 * x, 1 };
    for (int i = 0; i < 2; i++)
        cells[(n + i + 1) % 3] *= cells[(n + i) % 3];
    return cells[(n + 2) % 3];
}

// Each call changes what the next computes, so none can be run a second time.
static float gain;

[Differentiable]
float amplify(float x, no_diff inout float rise)
{
    gain += rise;
    rise = 1;
    return gain * x * x;
}

[Differentiable]
float amplified(float x, int n)
{
    gain = n;
    float rise = x - 1;
    return amplify(x, rise) + amplify(2 * x, rise) + rise;
}

void test(int thread)
{
    int n = thread % 6;
    float x = 2, powers[6] = { 0, 1, 4, 12, 32, 80 }, evens[6] = { 0, 0, 0, 4, 4, 36 }, cases[3] = { 13, 4, -1 };
    EXPECT_SLOPE(power, x, n, powers[n]);
    EXPECT_SLOPE(evenPowers, x, n, evens[n]);
    EXPECT_SLOPE(triangle, x, n, 192.0 * n);
    EXPECT_SLOPE(twice, x, n, 4.0 * n);
    EXPECT_SLOPE(pieces, x, n, cases[n % 3]);
    EXPECT_SLOPE(shuffled, x, n, 8.0);
    EXPECT_SLOPE(amplified, x, n, 20.0 * n + 36);
}
