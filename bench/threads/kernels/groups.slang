// Thread groups with shared variables and a barrier.
RWStructuredBuffer<int> output;
groupshared float tile[64];

[shader("compute")] [numthreads(64, 1, 1)]
void kernel(uint id : SV_DispatchThreadID, uint i : SV_GroupIndex) {
    float x = float(id);
    for (int n = 0; n < 8; n++)
        x = cos(x) + n;
    tile[i] = x;
    GroupMemoryBarrierWithGroupSync();
    output[id] = asint(tile[63 - i]);
}
