// Barriers in a loop: each group sums its values by halving, many times over.
// bench: groups=16,1 tolerance=1e-4

static const uint THREADS = 256;

groupshared float partial[THREADS];

[shader("compute")]
[numthreads(16, 16, 1)]
void kernel(uint group : SV_GroupID, uint local : SV_GroupIndex, uniform StructuredBuffer<float> numbers, uniform RWStructuredBuffer<float> results)
{
    for (uint row = 64 * group; row < 64 * (group + 1); row++)
    {
        partial[local] = numbers[row * THREADS + local];
        GroupMemoryBarrierWithGroupSync();
        for (uint stride = THREADS / 2; stride > 0; stride /= 2)
        {
            if (local < stride)
                partial[local] += partial[local + stride];
            GroupMemoryBarrierWithGroupSync();
        }
        if (local == 0)
            results[row] = partial[0];
    }
}
