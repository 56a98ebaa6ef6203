// The odd lanes and the even lanes each work among themselves.

[shader("compute")]
[numthreads(8, 1, 1)]
void computeMain(int id : SV_GroupIndex)
{
    uint4 part = WaveMatch(id % 2);
    WaveMask mask = part.x;
    int4 sums = int4(WaveMaskSum(mask, id), WaveMaskPrefixSum(mask, id), WaveMultiPrefixProduct(id, part), WaveMultiMax(int2(id, -id), part).y);
    uint4 lanes = uint4(WaveGetActiveMask(), WaveMaskBallot(mask, id < 4), WaveMaskReadLaneFirst(mask, id), WaveMultiPrefixCountBits(true, part));
    int3 truths = int3(WaveMaskAllEqual(mask, id % 2), WaveMaskAllEqual(mask, id), WaveMaskIsFirstLane(mask));
    if (id == 5)
    {
        printf("%d %d %d %d\n", sums.x, sums.y, sums.z, sums.w); // prints: 16 4 3 -1
        printf("%x %x %d %d\n", lanes.x, lanes.y, lanes.z, lanes.w); // prints: ff a 1 2
        printf("%d %d %d\n", truths.x, truths.y, truths.z); // prints: 1 0 0
    }
}
