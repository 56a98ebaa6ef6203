// Every way of sampling and measuring, on the kinds of texture that all the targets have.

Texture2D flat;
Texture2DArray<float3> layers;
Texture3D<float> volume;
TextureCube sky;
TextureCubeArray probes;
Texture2D<uint4> labels;
Texture2DMS<float4> samples;
DepthTexture2DArray cascades;
DepthTextureCube pointShadow;
Sampler2D combined;
SamplerCube combinedSky;
Sampler2DShadow combinedShadow;
SamplerState filter;
SamplerComparisonState comparison;

float4 filtered(float3 at) {
    float4 sum = flat.Sample(filter, at.xy) + flat.Sample(filter, at.xy, int2(1, -2)) + flat.SampleBias(filter, at.xy, 1.5);
    sum += flat.SampleLevel(filter, at.xy, 2, int2(-1, 0)) + flat.SampleGrad(filter, at.xy, ddx(at.xy), ddy(at.xy));
    sum.rgb += layers.Sample(filter, at) + volume.SampleLevel(filter, at, 0);
    sum += sky.Sample(filter, at) + sky.SampleGrad(filter, at, ddx_fine(at), ddy_coarse(at)) + probes.SampleLevel(filter, float4(at, 1), 3);
    return sum + combined.Sample(at.xy) + combined.SampleLevel(at.xy, 1) + combinedSky.SampleBias(at, fwidth(at.x));
}

float4 gathered(float3 at) {
    return flat.Gather(filter, at.xy) + flat.GatherBlue(filter, at.xy, int2(1, 1)) + sky.GatherAlpha(filter, at) +
        combined.GatherGreen(at.xy, int2(0, 0), int2(2, 0), int2(0, 2), int2(2, 2)) + cascades.GatherCmp(comparison, at, 0.5);
}

float compared(float3 at) {
    return cascades.SampleCmp(comparison, at, 0.5) + cascades.SampleCmpLevelZero(comparison, at, 0.25, int2(1, 0)) +
        pointShadow.SampleCmp(comparison, at, length(at)) + combinedShadow.SampleCmp(at.xy, at.z);
}

float4 loaded(int2 at) {
    uint width, height, depth, levels, count;
    flat.GetDimensions(1, width, height, levels);
    layers.GetDimensions(width, height, depth);
    samples.GetDimensions(width, height, count);
    float4 sum = flat.Load(int3(at, levels - 1)) + flat[at] + flat.mips[1][at] + combined.Load(int3(at, 0), int2(1, 1));
    for (uint i = 0; i < count; i++)
        sum += samples.Load(at, i);
    return sum + labels.Load(int3(at % int2(width, height), 0)) + volume[uint3(at, depth)];
}

[shader("vertex")]
float4 cover(uint index : SV_VertexID, out float3 direction : DIRECTION) : SV_Position {
    float2 corner = float2((index << 1) & 2, index & 2);
    direction = float3(corner, flat.SampleLevel(filter, corner, 0).r);
    return float4(corner * 2 - 1, 0, 1);
}

[shader("fragment")]
float4 paint(float4 pixel : SV_Position, sample float3 direction : DIRECTION, out float depth : SV_Depth) : SV_Target {
    float4 color = filtered(direction) + gathered(direction) + loaded(int2(pixel.xy));
    depth = compared(direction);
    if (depth > 3)
        discard;
    return color;
}
