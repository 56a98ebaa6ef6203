// Atomics: each group counts its samples in a groupshared histogram.
// bench: groups=256,1 output=i32

groupshared uint counts[64];

[shader("compute")]
[numthreads(64, 1, 1)]
void kernel(uint i : SV_DispatchThreadID, uint local : SV_GroupIndex, uniform StructuredBuffer<float> numbers, uniform RWStructuredBuffer<uint> results)
{
    counts[local] = 0;
    GroupMemoryBarrierWithGroupSync();
    for (uint row = 0; row < 48; row++)
        InterlockedAdd(counts[uint(numbers[row * 16384 + i] * 64) & 63], 1);
    GroupMemoryBarrierWithGroupSync();
    results[i] = counts[local];
}
