// What is kept from frame to frame, with a picture by URL, random numbers and an indirect dispatch.
import playground;
import rendering;

[playground::URL("static/jeep.jpg")] Texture2D<float4> photo;
[playground::SAMPLER] SamplerState smooth;
[playground::RAND(64)] RWStructuredBuffer<float3> noise;
[playground::BLACK_SCREEN(0.5, 0.5)] RWTexture2D<float> glow;
[playground::ZEROS(2)] RWStructuredBuffer<uint3> groups;
[playground::FRAME_ID] uniform int frame;
[playground::COLOR_PICK(0.2, 0.4, 0.6)] uniform float3 tint;
[playground::TIME] uniform float time;

[shader("compute")] [numthreads(1, 1, 1)] [playground::CALL(1, 1, 1)] [playground::CALL::ONCE]
void begin() { groups[1] += uint3(3, 2, 1); }

[shader("compute")] [numthreads(8, 8, 1)] [playground::CALL_INDIRECT("groups", 12)]
void warm(uint2 at: SV_DispatchThreadID)
{
    glow[at] = glow[at] + 0.05 * float(frame + groups[1].z);
}

[shader("compute")] [numthreads(8, 8, 1)] [playground::CALL::SIZE_OF("outputTexture")]
void show(uint2 at: SV_DispatchThreadID)
{
    drawPixel(at, (int2 size) => {
        float3 seen = photo.SampleLevel(smooth, float2(at) / float2(size), 0.0).rgb;
        return float4(0.4 * seen + 0.2 * noise[at.x % 64] + 0.2 * tint * time + glow[at / 2], 1);
    });
}
