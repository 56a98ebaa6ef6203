// Textures: a rotated image is blurred with bilinear samples.
// bench: groups=32,32 tolerance=1e-2

static const int SIZE = 256;

[shader("compute")]
[numthreads(8, 8, 1)]
void kernel(int2 at : SV_DispatchThreadID, uniform StructuredBuffer<float> numbers, uniform RWStructuredBuffer<float> results,
    uniform Texture2D<float4> image, uniform SamplerState sampler)
{
    float2 uv = float2(0.8 * at.x - 0.45 * at.y, 0.35 * at.x + 0.7 * at.y) / SIZE;
    float4 sum = 0;
    for (int tap = 0; tap < 4; tap++)
        sum += image.SampleLevel(sampler, uv + float2(0.003, 0.001) * tap, 0);
    results[at.y * SIZE + at.x] = dot(sum, float4(0.3, 0.5, 0.1, 0.1));
}
