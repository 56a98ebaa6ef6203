StructuredBuffer<float> x;
RWStructuredBuffer<float> y;

[shader("compute")]
[numthreads(64, 1, 1)]
void saxpy(uint3 id : SV_DispatchThreadID, uniform float a) {
    y[id.x] += a * x[id.x];
}
