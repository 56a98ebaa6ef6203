// Scalars, vectors and matrices: operators, conversions and swizzles.
//TEST_INPUT: set results = out ubuffer(stride=8, count=38)
#include "expect.slangh"

void scalars(int n)
{
    EXPECT((n * 7 + 3) / 7 == n && (n * 7 + 3) % 7 == 3);
    EXPECT((-n - 1) / 2 == -((n + 1) / 2));
    EXPECT((-8 * n) >> 2 == -2 * n);
    EXPECT(uint(-1 - n) >> 28 == 15);
    EXPECT(uint(n) - 100 > 100);
    EXPECT(int8_t(n + 128) == n - 128);
    EXPECT(uint8_t(n + 256) == n);
    EXPECT((int64_t(n) << 40) / 1099511627776ll == n);
    EXPECT(int(n + 0.75) == n && int(-n - 0.75) == -n);
    EXPECT(half(n) * 0.5h == n / 2.0);
    EXPECT(double(n) + 1e-12l > double(n));
    EXPECT((n + 0.5) % 1.0 == 0.5);
    EXPECT(bool(n) == (n != 0));
    EXPECT(asuint(float(1 << (n % 8))) == uint(127 + n % 8) << 23);

    int k = n;
    EXPECT(k++ == n && ++k == n + 2 && k-- == n + 2 && --k == n);
    k <<= 4, k |= 5, k ^= 1, k &= ~16;
    EXPECT(k == (n / 2) * 32 + 4);
}

void vectors(int n)
{
    int4 v = int4(n, int2(1, 2), 3);
    EXPECT(v.wzyx == int4(3, 2, 1, n));
    EXPECT(v.xxy * 2 + 1 == int3(2 * n + 1, 2 * n + 1, 3));
    v.zx = v.xz;
    EXPECT(v == int4(2, 1, n, 3));
    v.yw += 10;
    v.wzy.xy.y = 7;
    EXPECT(v.rgba == int4(2, 11, 7, 13));
    v[n % 4] = -1;
    EXPECT(v[n % 4] == -1 && v[(n + 1) % 4] > 0);
    EXPECT(n.xxx == int3(n));
    EXPECT(select(int2(n, 0) > 0, float2(1, 2), float2(3, 4)) == float2(n > 0 ? 1 : 3, 4));
    EXPECT(dot(float3(n, 1, 2), float3(2, 3, 4)) == 2 * n + 11);
    EXPECT(cross(float3(n, 0, 0), float3(0, 1, 0)) == float3(0, 0, n));
}

void matrices(int n)
{
    float2x3 m = float2x3(1, 2, 3, 4, 5, n);
    EXPECT(m[1] == float3(4, 5, n));
    EXPECT(m._m01_m12 == float2(2, n) && m._21 == 4);
    EXPECT(mul(m, float3(1, 0, 2)) == float2(7, 4 + 2 * n));
    EXPECT(mul(float2(1, 1), m) == float3(5, 7, 3 + n));
    EXPECT(transpose(m)[2] == float2(3, n));
    m._m00_m11 = float2(8, 9);
    m[n % 2][2] = 0;
    m *= 2;
    EXPECT(m[0].xy == float2(16, 4) && m[1][1] == 18 && m[n % 2].z == 0);
    EXPECT(determinant(float2x2(n, 1, 2, 3)) == 3 * n - 2);
}

void test(int n)
{
    scalars(n);
    vectors(n);
    matrices(n);
}
