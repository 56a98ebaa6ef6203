// What the tests of the bindings dispatch.

struct Particle { float3 position; float3 velocity; bool moved; half weight; };
struct Settings { float step; float2x3 basis; StructuredBuffer<int> offsets[2]; };

StructuredBuffer<float> input;
RWStructuredBuffer<float> output;
uniform float gain;
RWStructuredBuffer<Particle> particles;
ParameterBlock<Settings> settings;
AppendStructuredBuffer<uint> evens;
RWByteAddressBuffer bytes;
RWStructuredBuffer<float3, Std430DataLayout> padded;
Texture2D<float4> picture;
RWTexture2D<float> gray;

[shader("compute")]
[numthreads(4, 1, 1)]
void scale(uint3 id : SV_DispatchThreadID, uniform int bias) {
    output[id.x] = input[id.x] * gain + bias;
}

[shader("compute")]
[numthreads(2, 1, 1)]
void advance(uint3 id : SV_DispatchThreadID) {
    particles[id.x].position += particles[id.x].velocity * settings.step;
    particles[id.x].position.z = settings.basis[0][1] + settings.offsets[1][id.x];
    particles[id.x].moved = true;
    particles[id.x].weight *= 2;
}

[shader("compute")]
[numthreads(4, 1, 1)]
void collect(uint3 id : SV_DispatchThreadID) {
    if (id.x % 2 == 0)
        evens.Append(id.x + 10);
    bytes.Store(4 * id.x, id.x + 1);
    padded[id.x] = float3(1, 2, id.x);
}

[shader("compute")]
[numthreads(2, 1, 1)]
void extractGreen(uint3 id : SV_DispatchThreadID) {
    gray[id.xy] = picture[id.xy].g;
}
