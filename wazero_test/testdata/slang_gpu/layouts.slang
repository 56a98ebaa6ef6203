// Where std140, std430 and the order of matrices put each word.
#include "expect.slangh"

struct Pair { float a, b; }

struct Mixed
{
    float first;
    float list[3];
    Pair pair;
    float after;
    float3 direction;
    bool flag;
    row_major float2x2 small;
    column_major float2x3 wide;
    float4x4 square;
    row_major int2x2 whole;
    float2 many[12];
}

ConstantBuffer<Mixed> block;
StructuredBuffer<Mixed> list;
RWStructuredBuffer<Mixed> cleared;
struct Tight { float a; float3 b; float3 c; }
StructuredBuffer<Tight, ScalarDataLayout> tight;
StructuredBuffer<float, Std140DataLayout> sparse;
struct Placed { [[vk::offset(72)]] float late; [[vk::offset(8)]] float2 early; }
ConstantBuffer<Placed> placed;
uniform float loose;
uniform float2 looser[2];

float sum(Mixed m, int n) { return m.many[n].y + m.list[2] + m.wide[1][2] + m.square[1][3]; }

void test(int n)
{
    EXPECT(block.list[n % 3] == 4 + 4 * (n % 3));
    EXPECT(block.pair.b == 17 && block.after == 20 && block.flag);
    EXPECT(block.direction == float3(24, 25, 26));
    EXPECT(block.small == float2x2(28, 29, 32, 33));
    EXPECT(block.wide == float2x3(36, 40, 44, 37, 41, 45));
    EXPECT(block.wide[n % 2] == float3(36, 40, 44) + n % 2);
    EXPECT(mul(block.square, float4(0, 1, 0, 0)) == float4(52, 53, 54, 55));
    EXPECT(mul(float4(0, 1, 0, 0), block.square) == float4(49, 53, 57, 61));
    EXPECT(mul(block.square, block.square)[0][1] == dot(float4(48, 52, 56, 60), float4(52, 53, 54, 55)));
    EXPECT(asfloat(block.whole[1][0]) == 68);
    EXPECT(sum(block, 11) == 117 + 12 + 45 + 61);

    EXPECT(list[0].list[n % 3] == 1 + n % 3 && list[0].after == 6 && list[1].first == 68);
    EXPECT(list[0].wide == float2x3(16, 18, 20, 17, 19, 21));
    EXPECT(sum(list[0], 11) == 67 + 3 + 21 + 37);
    if (n < 10)
    {
        cleared[n] = block;
        EXPECT(sum(cleared[n], 11) == sum(block, 11) && cleared[n].flag);
        cleared[n].wide[1] = float3(1, 2, 3);
        cleared[n].square[n % 4][1] = -1;
        EXPECT(cleared[n].wide == float2x3(36, 40, 44, 1, 2, 3));
        EXPECT(transpose(cleared[n].square)[1][n % 4] == -1);
    }

    EXPECT(tight[n].c == float3(4, 5, 6) + 7 * n);
    EXPECT(sparse[n] == 4 * n);
    EXPECT(placed.late == 18 && placed.early.y == 3);
    EXPECT(loose == 0 && looser[n % 2].y == 5 + 4 * (n % 2));
}
