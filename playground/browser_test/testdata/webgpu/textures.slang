// Textures of each shape, samplers, and texels that are converted on the way.

//TEST_INPUT: Texture2D(size=8, content=one):name=flat
Texture2D<float4> flat;
//TEST_INPUT: Texture2D(size=4, content=one, arrayLength=3):name=layers
Texture2DArray<float4> layers;
//TEST_INPUT: Texture3D(size=4, content=one):name=volume
Texture3D<float4> volume;
//TEST_INPUT: TextureCube(size=4, content=one):name=sky
TextureCube<float4> sky;
//TEST_INPUT: Texture1D(size=4, content=one):name=row
Texture1D<float4> row;
//TEST_INPUT: Texture2D(size=4, content=one):name=counts
Texture2D<int2> counts;
//TEST_INPUT: Texture2D(size=4, content=one):name=shadow
Texture2D<float> shadow;
//TEST_INPUT: TextureSampler2D(size=4, content=one):name=combined
Sampler2D<float4> combined;
//TEST_INPUT: RWTexture2D(size=4, content=one, mipMaps=1, format=R32Float):out, name=heights
RWTexture2D<float> heights;
//TEST_INPUT: RWTexture2D(size=4, content=one, mipMaps=1, format=RGBA16Float):out, name=colors
WTexture2D<float4> colors;
//TEST_INPUT: Sampler:name=smooth
SamplerState smooth;
//TEST_INPUT: Sampler:name=comparer
SamplerComparisonState comparer;
//TEST_INPUT: ubuffer(stride=16, count=10):out, name=results
RWStructuredBuffer<float4> results;

[numthreads(1, 1, 1)]
void computeMain()
{
    uint width, height, count, levels;
    layers.GetDimensions(1, width, height, count, levels);
    results[0] = float4(width, height, count, levels);
    results[1] = flat.SampleLevel(smooth, float2(0.3, 1.6), 2.5);
    results[2] = layers.Load(int4(1, 1, 2, 1));
    results[3] = volume.SampleLevel(smooth, float3(0.5), 2.0);
    results[4] = sky.SampleLevel(smooth, float3(0, 0, -1), 1.0);
    results[5] = row.Load(int2(3, 0));
    results[6] = float4(counts.Load(int3(1, 2, 0)), shadow.SampleCmpLevelZero(comparer, float2(0.5), 0.5), 0);
    results[7] = combined.SampleLevel(float2(0.5), 0.0);
    heights[uint2(1, 2)] = heights[uint2(0, 0)] + 2.5;
    colors.Store(uint2(3, 1), float4(0.25, -3, 1000, 0));
}
