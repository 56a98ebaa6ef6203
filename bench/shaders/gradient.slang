// A backward derivative: the gradient of a small recurrent model, through a loop.
// bench: groups=1024,1 tolerance=1e-3

[Differentiable]
float computeLoss(float3 weights, no_diff float target)
{
    float state = 0.5;
    [MaxIters(12)]
    for (int step = 0; step < 12; step++)
        state = 1 / (1 + exp(-(weights.x * state + weights.y))) + weights.z * sin(state);
    return (state - target) * (state - target);
}

[shader("compute")]
[numthreads(64, 1, 1)]
void kernel(uint i : SV_DispatchThreadID, uniform StructuredBuffer<float> numbers, uniform RWStructuredBuffer<float> results)
{
    var weights = diffPair(float3(numbers[i], numbers[65536 + i], 0.5 * numbers[131072 + i]));
    bwd_diff(computeLoss)(weights, numbers[196608 + i], 1.0);
    results[i] = weights.d.x + 2 * weights.d.y + 3 * weights.d.z;
}
