// Other ways to reach textures, atomics and the size of the group.
//TEST_INPUT: set picture = Texture2D(size=4, content=one)
//TEST_INPUT: set combined = TextureSampler2D(size=8, content=one)
//TEST_INPUT: set comparing = Sampler
//TEST_INPUT: set bytes = ubuffer(data=[5 0])
//TEST_INPUT: set counts = ubuffer(data=[1])

Texture2D<float> picture;
Sampler2D combined;
SamplerComparisonState comparing;
RWByteAddressBuffer bytes;
RWStructuredBuffer<Atomic<int>> counts;

[shader("compute")]
[numthreads(2, 3, 1)]
void computeMain(uint id : SV_GroupIndex)
{
    counts[0].reduceAdd(2);
    bytes.InterlockedMaxU64(0, uint64_t(id) << 32);
    GroupMemoryBarrierWithGroupSync();
    if (id != 0)
        return;
    printf("%d %d\n", WorkgroupSize().x, WorkgroupSize().y); // prints: 2 3
    printf("%d %d %d\n", counts[0].load(), bytes.Load(0), bytes.Load(4)); // prints: 13 0 5
    printf("%d %d\n", int(picture.mips[1][uint2(1, 1)]), int(picture.mips[1][uint2(2, 2)])); // prints: 1 0
    printf("%d %d %d\n", int(cospi(1e6 + 1)), int(fdim(5.0, 3.0) + fabs(-1.0) + round(powr(2.0, 3.0))), int(fmedian3(9.0, 1.0, 4.0))); // prints: -1 11 4
    int kept = 0;
    storeAligned<4>(&kept, 6);
    printf("%d\n", loadAligned<4>(&kept)); // prints: 6
    printf("%d %d\n", int(picture.GatherCmp(comparing, float2(0.5), 0.5).x), int(picture.GatherCmp(comparing, float2(0.5), 2.0).w)); // prints: 1 0
    uint width, height;
    combined.GetDimensions(width, height);
    printf("%d %d\n", width, int(combined.Sample(float2(1.5, 0.5)).y)); // prints: 8 1
}
