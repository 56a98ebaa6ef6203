// What WebGPU has only as features, and functions that each stage needs compiled in its own way.

Sampler2D map;
[format("rg16f")] RWTexture2D<float2> motion;

struct Corner {
    float4 position : SV_Position;
    float2 planes : SV_ClipDistance0;
    float farPlane : SV_ClipDistance1;
    uint64_t key : KEY;
}

float4 lookUp(float2 at) { return map.Sample(at); }
float4 blurred(float2 at) { return lookUp(at) + lookUp(at + 0.01); }

[shader("vertex")]
Corner place(float4 position : POSITION) { return { position, blurred(position.xy).xy, position.z, 1ull << 40 }; }

[shader("fragment")]
float4 paint(float4 position : SV_Position, uint64_t key : KEY, uint primitive : SV_PrimitiveID) : SV_Target {
    motion[uint2(key >> 32, primitive)] = position.xy;
    return blurred(position.xy);
}
