// Resources that a pixel's primitives use in their order, and samples that are written.

RasterizerOrderedTexture2D<float4> blended;
RasterizerOrderedStructuredBuffer<uint> counts;
RasterizerOrderedByteAddressBuffer bytes;
RWTexture2DMSArray<float4> samples;

[shader("fragment")]
float4 blend(float4 position : SV_Position, float4 color : COLOR, out float depth : SV_Depth) : SV_Target {
    uint2 at = uint2(position.xy);
    depth = position.z;
    if (color.a == 0)
        return 0;
    blended[at] = lerp(blended[at], color, color.a);
    bytes.InterlockedMaxU64(8 * at.x, counts[at.y]++);
    samples[uint3(at, 0), 1] += samples.Load(uint3(at, 1), 2);
    return color;
}
