#include "expect.slangh"

//TEST_INPUT: set numbers = ubuffer(data=[1 2 3], stride=4)
RWStructuredBuffer<int> numbers;
//TEST_INPUT: set bytes = ubuffer(data=[1 2 3 4], stride=4)
RWByteAddressBuffer bytes;
//TEST_INPUT: set image = RWTexture2D(format=RG32Float, size=2, content=zero, mipMaps=1)
RWTexture2D<float2> image;
//TEST_INPUT: set layers = Texture2D(size=8, content=one, arrayLength=3)
Texture2DArray layers;
//TEST_INPUT: set smooth = Sampler
SamplerState smooth;
//TEST_INPUT: set nearest = Sampler(filteringMode=point)
SamplerState nearest;

[numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    numbers[id + 3] = 9;
    EXPECT(numbers[id + 2] == 3 && numbers.getCount() == 3);
    bytes.Store(4, 0.5);
    bytes.InterlockedAdd(8, 10);
    EXPECT(bytes.Load<float>(4) == 0.5);
    EXPECT(bytes.Load2(8) == uint2(13, 4));
    EXPECT(numbers[id + 3] == 0 && numbers[id - 1] == 0 && all(bytes.Load2(12) == 0));

    image[uint2(0, 0)] = float2(1, 10);
    image[uint2(1, 0)] = float2(2, 20);
    image[uint2(1, 1)] += float2(4, 40);
    image[uint2(2, 0)] = 99;
    EXPECT(image[uint2(0, 1)] == 0);
    EXPECT(image.Load(uint2(1, 1)) == float2(4, 40));
    EXPECT(image[uint2(0, 2)] == 0);
    let sampled = reinterpret<Texture2D<float2>>(image);
    EXPECT(sampled.SampleLevel(smooth, float2(0.5, 0.25), 0) == float2(1.5, 15));
    EXPECT(sampled.SampleLevel(smooth, float2(-1, 0.75), 0) == float2(2, 20));
    EXPECT(sampled.SampleLevel(nearest, float2(1.6, 0.4), 0) == float2(2, 20));
    EXPECT(sampled.GatherGreen(smooth, 0.5) == float4(0, 40, 20, 10));
    EXPECT(sampled.SampleCmpLevelZero(reinterpret<SamplerComparisonState>(smooth), float2(0.375, 0.25), 1.5) == 0.25);
    EXPECT(sampled.Sample(smooth, float2(0.5, 0.25), int2(0), 0.0) == float2(1.5, 15));
    let comparing = reinterpret<SamplerComparisonState>(smooth);
    EXPECT(sampled.SampleCmpBias(comparing, float2(0.375, 0.25), 1.5, 0.0) == 0.25);
    EXPECT(sampled.SampleCmpGrad(comparing, float2(0.375, 0.25), 1.5, float2(0.01, 0), float2(0, 0.01)) == 0.25);
    EXPECT(sampled.SampleCmpGrad(comparing, float2(0.375, 0.25), 1.5, float2(1, 0), float2(0, 1)) == sampled.SampleCmpLevel(comparing, float2(0.375, 0.25), 1.5, 2.0));

    uint width, height, count, levels;
    layers.GetDimensions(1, width, height, count, levels);
    EXPECT(uint4(width, height, count, levels) == uint4(4, 4, 3, 4));
    EXPECT(layers.Load(int4(1, 1, 2, 2)) == 1);
    EXPECT(layers.Load(int4(2, 1, 2, 2)) == 0);
    EXPECT_NEAR(layers.SampleLevel(smooth, float3(0.3, 0.9, 7), 1.5), 1.0);
    printf("done\n"); // prints: done
}
