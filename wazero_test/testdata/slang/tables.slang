// Constant arrays and structs, which become read-only data.
//TEST_INPUT: set results = out ubuffer(stride=8, count=38)
#include "expect.slangh"

#define TEN(n) n, n + 1, n + 2, n + 3, n + 4, n + 5, n + 6, n + 7, n + 8, n + 9
#define FORTY(n) TEN(n), TEN(n + 10), TEN(n + 20), TEN(n + 30)
#define MANY(n) FORTY(n), FORTY(n + 40), FORTY(n + 80), FORTY(n + 120), FORTY(n + 160)

struct Mixed
{
    bool flag;
    int8_t small;
    float3 three;
    int64_t wide;
    column_major float2x3 columns;
}

static const Mixed mixed[] = {
    { true, -3, float3(1, 2, 3), 1ll << 40, float2x3(1, 2, 3, 4, 5, 6) },
    { false, 7, float3(0.5), -2, float2x3(9) },
    {},
};
static const column_major float2x2 turn = { 1, 2, 3, 4 };
static const row_major float2x2 straight = { 1, 2, 3, 4 };
static const int partly[100] = { FORTY(1) };
static int own[1030] = { MANY(0) };

void globals(int n)
{
    Mixed m = mixed[n % 3];
    EXPECT(m.flag == (n % 3 == 0));
    EXPECT(m.small == int3(-3, 7, 0)[n % 3] && m.wide == int64_t3(1ll << 40, -2, 0)[n % 3]);
    EXPECT(m.three.z == float3(3, 0.5, 0)[n % 3] && m.columns[1][0] == float3(4, 9, 0)[n % 3]);
    EXPECT(turn[n % 2].y == 2 + n % 2 * 2 && straight[n % 2].x == 1 + n % 2 * 2);
    EXPECT(partly[n] == n + 1 && partly[n + 40] == 0);
    own[n] += 100;
    EXPECT(own[n] == n + 100 && own[n + 1] == n + 1 && own[n + 200] == 0);
}

void locals(int n)
{
    const int read[2][40] = { { FORTY(0) }, { FORTY(100) } };
    EXPECT(read[n % 2][n] == n % 2 * 100 + n);
    for (int round = 0; round < 2; round++)
    {
        int written[1040] = { MANY(1) };
        written[n] *= 2;
        EXPECT(written[n] == 2 * n + 2 && written[n + 1] == n + 2 && written[n + 1000] == 0);
    }
}

void test(int n)
{
    globals(n);
    locals(n);
}
