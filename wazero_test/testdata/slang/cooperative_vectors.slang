// Arithmetic on cooperative vectors, its derivatives, and copies to and from groupshared memory.
//TEST_INPUT: set results = out ubuffer(stride=8, count=38)
#include "expect.slangh"

typealias Vector = CoopVec<float, 5>;
groupshared uint2 pairs[groupSize * 3];

[Differentiable]
float sumActivations(Vector x)
{
    let y = max(x * x * 2.0, Vector(3.0));
    return y[0] + y[4];
}

void test(int n)
{
    let a = Vector(n, 1, 2u, 3.0, -4);
    EXPECT(a.getCount() == 5 && a[0] == n && a[4] == -4);
    EXPECT(a + a - Vector(1.0) == Vector(2 * n - 1, 1, 3, 5, -9));
    EXPECT(-(2.0 * a) / Vector(4.0) == Vector(-0.5 * n, -0.5, -1, -1.5, 2));
    EXPECT(CoopVec<int, 5>(a) % CoopVec<int, 5>(3) == CoopVec<int, 5>(n % 3, 1, 2, 0, -1));
    EXPECT(clamp(a, Vector(0.0), Vector(2.0)) == Vector(min(n, 2), 1, 2, 2, 0));
    EXPECT(step(Vector(2.0), a) == Vector(int(n >= 2), 0, 1, 1, 0));
    EXPECT(fma(a, a, a)[4] == 12 && abs(exp2(a)[3] - 8) < 1e-4);
    var b = a;
    b[3] = 4;
    b[4] = -5;
    EXPECT(a < b && a <= b && a <= a && !(b < a) && a != b);

    var pair = diffPair(a);
    bwd_diff(sumActivations)(pair, 1.0);
    EXPECT(pair.d == Vector(n >= 2 ? 4 * n : 0, 0, 0, 0, -16));

    a.storeAny(pairs, n % groupSize * 24);
    EXPECT(pairs[n % groupSize * 3 + 1] == asuint(float2(2, 3)));
    EXPECT(Vector.loadAny(pairs, n % groupSize * 24) == a);
}
