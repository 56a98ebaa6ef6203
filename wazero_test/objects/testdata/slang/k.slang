struct Particle {
    float3 position;
    bool isAlive;
    double mass;
    Particle *next;
    uint8_t tag;
};
struct Settings {
    float scale;
    float3 offsets[2];
    float2x3 transform;
};
struct Wide {
    uint padding[600];
    uint total;
};

RWStructuredBuffer<Particle> particles;
StructuredBuffer<float3> velocities;
ConstantBuffer<Settings> settings;
RWStructuredBuffer<Wide> counters;
Texture2D<float> heights;

groupshared float masses[16];

[shader("compute")]
[numthreads(16, 1, 1)]
void main(uint3 id: SV_DispatchThreadID, uint lane: SV_GroupIndex, uniform float step) {
    masses[lane] = float(particles[id.x].mass);
    GroupMemoryBarrierWithGroupSync();
    if (particles[id.x].isAlive)
        particles[id.x].position += velocities[id.x] * step * settings.scale + settings.offsets[1];
    particles[id.x].mass = masses[lane ^ 1] + settings.transform[1][2] + heights[uint2(1, 0)] + particles[0].next.tag;
}

// Every store is out of bounds for all threads but the first.
[shader("compute")]
[numthreads(4, 1, 1)]
void count(uint3 id: SV_DispatchThreadID, uint3 group: SV_GroupID) {
    InterlockedAdd(counters[id.x].total, 5);
    counters[group.x].padding[500] = 7;
    for (uint i = 0; i <= id.x; i++)
        counters[id.x].padding[400 + i] = 9;
}

[shader("compute")]
[numthreads(1, 1, 1)]
void finish() { printf("%s\n", "done"); }
