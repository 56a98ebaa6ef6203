// Atomic operations on plain memory, and barriers that WGSL cannot see every thread come to.
#include "expect.slangh"

struct Bin { float weight; uint2 counts; Atomic<int> lowest; }

RWStructuredBuffer<Bin> clearedBins;
RWStructuredBuffer<float> clearedSums;
groupshared uint rounds;
groupshared int total;
groupshared int owner;

struct Work
{
    int thread, amount;
    void run()
    {
        for (uint i = 0; i < rounds; i++)
        {
            InterlockedAdd(total, amount + thread - thread);
            GroupMemoryBarrierWithGroupSync();
        }
    }
}

void test(int n)
{
    int group = n / 19, old;
    if (n % 19 == 0)
    {
        rounds = 3;
        total = 0;
        owner = -1;
    }
    GroupMemoryBarrierWithGroupSync();
    Work work = { n, 2 };
    work.run();
    EXPECT(total == 3 * 2 * 19);

    InterlockedCompareExchange(owner, -1, n, old);
    InterlockedAdd(clearedBins[group].counts.y, 1u);
    clearedBins[group].lowest.min(-n);
    InterlockedAdd(clearedSums[group], 0.5);
    AllMemoryBarrierWithGroupSync();
    EXPECT(old == (owner == n ? -1 : owner));
    Bin bin = clearedBins[group];
    EXPECT(bin.counts == uint2(0, 19));
    EXPECT(clearedBins[group].lowest.load() == -18 - 19 * group && clearedSums[group] == 9.5);
}
