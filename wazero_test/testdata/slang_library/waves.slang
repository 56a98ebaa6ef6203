#include "expect.slangh"

//TEST_INPUT: set counts = RWTexture2D(format=R32Float, size=2, content=zero, mipMaps=1)
RWTexture2D<uint> counts;
groupshared Atomic<int> visits;
groupshared uint highest;

[numthreads(40, 1, 1)]
void main(uint id : SV_GroupIndex) {
    if (id == 0) {
        visits.store(0);
        highest = 0;
    }
    GroupMemoryBarrierWithGroupSync();
    uint lane = WaveGetLaneIndex(), lanes = id < 32 ? 32 : 8;
    EXPECT(lane == id % 32 && WaveGetWaveIndex() == id / 32 && WaveGetNumWaves() == 2);
    EXPECT(WaveActiveSum(uint2(1, lane)) == uint2(lanes, lanes * (lanes - 1) / 2));
    EXPECT(WaveReadLaneAt(id * 1.5, lane ^ 1) == (id ^ 1) * 1.5 && QuadReadAcrossY(id) == (id ^ 2));
    EXPECT(WaveMatch(lane / 4).x == 15u << (lane & ~3u));
    if (lane % 2 == 1) {
        EXPECT(WaveIsFirstLane() == (lane == 1) && WaveReadLaneFirst(lane) == 1);
        EXPECT(WavePrefixSum(10) == lane / 2 * 10 && WaveActiveMax(lane) == lanes - 1);
        EXPECT(WaveActiveBallot(lane < 6).x == 0x2A && WaveActiveAllEqual(id & 1) && !WaveActiveAllEqual(id));
    }
    visits += 2;
    visits--;
    InterlockedAdd(counts[uint2(1, id % 2)], 1);
    InterlockedMax(highest, id * 7 % 40);
    GroupMemoryBarrierWithGroupSync();
    if (id == 39)
        printf("%d %u %u\n", visits.load(), highest, counts[uint2(1, 1)]); // prints: 40 39 20
}
