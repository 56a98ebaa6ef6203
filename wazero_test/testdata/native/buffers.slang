// Where the rules of Metal and CUDA put each word. Word n of each buffer starts as the float n.
#include "expect.slangh"

struct Mixed
{
    float first;
    float3 direction;
    float after;
    float list[2];
    column_major float2x3 wide;
    row_major float2x3 tall;
}

struct Counters { uint4 lanes; int16_t narrow[2]; float sum; }

ConstantBuffer<Mixed> constants;
StructuredBuffer<Mixed> packed;
StructuredBuffer<Mixed, Std140DataLayout> named;
StructuredBuffer<float> lists[2];
RWStructuredBuffer<uint4> clearedVectors;
RWStructuredBuffer<Counters> clearedCounters;

void testMetalLayouts()
{
    EXPECT(constants.direction == float3(4, 5, 6) && constants.after == 8 && constants.list[1] == 10);
    EXPECT(constants.wide[1] == float3(13, 15, 17) && constants.tall[1] == float3(24, 25, 26));
    Mixed element = packed[1];
    EXPECT(element.first == 19 && element.direction == float3(20, 21, 22) && element.after == 23);
    EXPECT(element.wide[1] == float3(27, 29, 31) && element.tall[1] == float3(35, 36, 37));
}

void testCUDALayouts()
{
    EXPECT(constants.direction == float3(1, 2, 3) && constants.after == 4 && constants.list[1] == 6);
    EXPECT(constants.wide[1] == float3(9, 11, 13) && constants.tall[1] == float3(17, 18, 19));
    Mixed element = packed[1];
    EXPECT(element.first == 20 && element.wide[1] == float3(29, 31, 33) && element.tall[1] == float3(37, 38, 39));
}

void test(int n)
{
    __target_switch
    {
    case metal:
        testMetalLayouts();
    case cuda:
        testCUDALayouts();
    }
    EXPECT(named[0].direction.x == 4 && named[0].after == 7 && named[0].list[1] == 12);
    EXPECT(lists[n % 2][n] == n);

    InterlockedAdd(clearedVectors[n / 19][n % 2], 1u);
    InterlockedAdd(clearedCounters[n / 19].narrow[1], int16_t(-1));
    InterlockedAdd(clearedCounters[n / 19].sum, 0.5);
    AllMemoryBarrierWithGroupSync();
    uint4 counts = clearedVectors[n / 19];
    EXPECT(counts.x + counts.y == 19 && counts.z == 0);
    EXPECT(clearedCounters[n / 19].narrow[0] == 0 && clearedCounters[n / 19].narrow[1] == -19 && clearedCounters[n / 19].sum == 9.5);
}
