// Parameters whose offsets and bindings differ between Metal, CUDA and the other targets.
struct Inner { float weight; Texture2D map; }

struct Block
{
    bool flag;
    float3 direction;
    float after;
    float4 color;
    half3 tint;
    bool2 pair;
    uint64_t wide;
    row_major float3x3 basis;
    uint8_t small;
    StructuredBuffer<float3> points;
    ByteAddressBuffer bytes;
    Texture2D albedo;
    SamplerState nearest;
    ConstantBuffer<Inner> inner;
    Texture2D layers[2];
}

ParameterBlock<Block> block;
RWStructuredBuffer<float4> output : register(u5);
RWTexture2D<float4> image;
Texture2D colors : register(t3);
SamplerState linear;
StructuredBuffer<float3> packed;
float scale;

[shader("compute")]
[numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID)
{
    float4 sum = block.albedo.SampleLevel(block.nearest, block.points[id].xy, 0) + block.layers[id].Load(0) + block.inner.map.Load(0);
    output[id] = sum * scale * block.inner.weight + colors.SampleLevel(linear, packed[id].xy, 0) + block.bytes.Load(4);
    image[id.xx] = block.color;
}
