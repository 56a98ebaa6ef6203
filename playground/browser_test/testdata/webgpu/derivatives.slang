// Both modes of differentiation, through a loop, a branch, a struct and the math library.

struct Spring : IDifferentiable { float2 place; float stiffness; }

[Differentiable]
float energy(Spring spring, float x)
{
    float sum = 0.0;
    [MaxIters(4)]
    for (int i = 1; i <= 4; i++) {
        float stretch = length(spring.place) - x * float(i);
        sum += stretch > 0.0 ? spring.stiffness * stretch * stretch : exp(stretch);
    }
    return sum;
}

//TEST_INPUT: ubuffer(stride=16, count=8):out, name=slopes
RWStructuredBuffer<float4> slopes;

[numthreads(8, 1, 1)]
void computeMain(uint3 id: SV_DispatchThreadID)
{
    Spring spring = { float2(0.6, 0.8), 1.5 };
    float x = 0.15 * float(id.x + 1);
    var pair = diffPair(spring);
    var at = diffPair(x);
    bwd_diff(energy)(pair, at, 1.0);
    slopes[id.x] = float4(pair.d.place.x, pair.d.stiffness, at.d, fwd_diff(energy)(diffPair(spring), diffPair(x, 1.0)).d);
}
