// Inclusive and exclusive scans, clustered rotation, and the atomic functions of a plain number.
//TEST_INPUT: set results = out ubuffer(stride=8, count=38)
#include "expect.slangh"

groupshared int cells[groupSize];

void test(int n)
{
    int lane = WaveGetLaneIndex();
    uint4 sameParity = WaveMatch(lane % 2);
    EXPECT(WaveMultiPrefixInclusiveSum(3, sameParity) == 3 * (lane / 2 + 1));
    EXPECT(WaveMultiPrefixExclusiveSum(3, sameParity) == 3 * (lane / 2));
    EXPECT(WaveMultiPrefixInclusiveMin(lane, sameParity) == lane % 2);
    EXPECT(WaveMultiPrefixExclusiveMax(lane, sameParity) == (lane < 2 ? int.minValue : lane - 2));
    int rotated = WaveClusteredRotate(lane, 3, 4);
    EXPECT(WaveGetLaneCount() < 4 || n % groupSize >= 16 || rotated == (lane % 4 == 0 ? lane + 3 : lane - 1));

    int index = n % groupSize;
    cells[index] = n;
    EXPECT(__atomic_add(cells[index], 5, MemoryOrder.Relaxed) == n);
    __atomic_reduce_dec(cells[index]);
    EXPECT(__atomic_compare_exchange(cells[index], n + 4, -1) == n + 4 && cells[index] == -1);
    EXPECT(__floatAsInt(2.0) == 0x40000000 && __int_cast<uint>(-1) == 0xFFFFFFFFu);
}
