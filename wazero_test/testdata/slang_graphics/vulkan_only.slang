// What Vulkan has and some other targets lack: subpass inputs, texel buffers, arrays of descriptors,
// atomics on images, and more system values.

[[vk::input_attachment_index(0)]] SubpassInput earlier;
[[vk::input_attachment_index(1)]] SubpassInputMS<uint2> earlierSamples;
Buffer<float4> palette;
RWBuffer<uint> tallies;
RWTexture2D<uint> heads;
[format("rg16f")] RWTexture2DArray<float2> motion;
Texture1D ramp;
Sampler1DArray ramps;
Texture2D eight[8];
SamplerState filter;
[[vk::binding(0, 1)]] Sampler2D any[];
[[vk::binding(0, 2)]] StructuredBuffer<float4> tables[];

struct Point {
    float4 position : SV_Position;
    float size : SV_PointSize;
    float2 planes : SV_ClipDistance0;
    uint layer : SV_RenderTargetArrayIndex;
    int choice : CHOICE;
}

[shader("vertex")]
Point spread(uint index : SV_VulkanVertexID, uint view : SV_ViewID, uint draw : SV_DrawIndex) {
    printf("vertex %u of %s: %f\n", index, "spread", palette[index].x);
    return { palette[index], 4, palette.Load(0).xy, view, int(draw) };
}

[shader("fragment")] [earlydepthstencil]
float4 collect(Point point, float2 within : SV_PointCoord, uint which : SV_SampleIndex) : SV_Target {
    uint previous, count;
    InterlockedExchange(heads[uint2(point.position.xy)], which, previous);
    InterlockedAdd(tallies[previous], 1);
    tallies.GetDimensions(count);
    if (!IsHelperLane())
        motion[uint3(previous, count, point.layer)] += within;
    float level = eight[2].CalculateLevelOfDetail(filter, within);
    float4 color = any[NonUniformResourceIndex(point.choice)].Sample(within) + eight[which].Sample(filter, within, int2(0), 2.0);
    color += tables[NonUniformResourceIndex(point.choice + 1)][which] + ramp.Sample(filter, level) + ramps.Sample(within);
    return color + earlier.SubpassLoad() + earlierSamples.SubpassLoad(which).x;
}
