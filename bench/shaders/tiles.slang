// Barriers and groupshared: a matrix product in tiles.
// bench: groups=16,16 tolerance=1e-4

static const int SIZE = 256;
static const int TILE = 16;

groupshared float left[TILE][TILE];
groupshared float right[TILE][TILE];

[shader("compute")]
[numthreads(TILE, TILE, 1)]
void kernel(int2 at : SV_DispatchThreadID, int2 local : SV_GroupThreadID, uniform StructuredBuffer<float> numbers, uniform RWStructuredBuffer<float> results)
{
    float sum = 0;
    for (int start = 0; start < SIZE; start += TILE)
    {
        left[local.y][local.x] = numbers[at.y * SIZE + start + local.x];
        right[local.y][local.x] = numbers[SIZE * SIZE + (start + local.y) * SIZE + at.x];
        GroupMemoryBarrierWithGroupSync();
        for (int k = 0; k < TILE; k++)
            sum += left[local.y][k] * right[k][local.x];
        GroupMemoryBarrierWithGroupSync();
    }
    results[at.y * SIZE + at.x] = sum;
}
