// scale.slang
StructuredBuffer<float> input;
RWStructuredBuffer<float> output;

[shader("compute")]
[numthreads(64, 1, 1)]
void scale(uint3 id : SV_DispatchThreadID, uniform float gain) {
    output[id.x] = gain * input[id.x];
}
