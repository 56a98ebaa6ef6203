// Threads of a compute shader that stand in for neighboring pixels.

Texture2D source;
SamplerState filter;
[format("rgba8")] WTexture2D<float4> edges;

[shader("compute")] [numthreads(8, 8, 1)]
void inQuads(uint2 at : SV_DispatchThreadID) {
    edges.Store(at, fwidth(source.Sample(filter, at / 256.0)));
}
