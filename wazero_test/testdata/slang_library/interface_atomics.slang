// An atomic operation reaches the caller's own variable through the methods of an interface.
//TEST_INPUT: set tallies = ubuffer(stride=4, count=1)

interface ICounter
{
    void count(inout int total);
    [mutating] void bump();
}

struct Tally : ICounter
{
    int hits;
    void count(inout int total) { InterlockedAdd(total, 1); }
    [mutating] void bump() { InterlockedAdd(hits, 1); }
}

struct Twice : ICounter
{
    void count(inout int total, int step = 2) { InterlockedAdd(total, step); }
    [mutating] void bump() {}
}

RWStructuredBuffer<Tally> tallies;
groupshared int totals[2];

void both<C : ICounter>(inout C counter, inout int total)
{
    counter.count(total);
    counter.bump();
}

[shader("compute")]
[numthreads(10, 1, 1)]
void computeMain(uint id : SV_GroupIndex)
{
    if (id < 2)
        totals[id] = 0;
    GroupMemoryBarrierWithGroupSync();
    both(tallies[0], totals[0]);
    ICounter chosen = Twice();
    if (id < 3)
        chosen = Tally(0);
    chosen.count(totals[1]);
    GroupMemoryBarrierWithGroupSync();
    if (id == 0)
        printf("%d %d %d\n", tallies[0].hits, totals[0], totals[1]); // prints: 10 10 17
}
