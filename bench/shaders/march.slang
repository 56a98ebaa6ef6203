// A divergent loop: a ray marcher over a repeated distance field.
// bench: groups=32,25 tolerance=1e-2 outliers=0.01

float getDistance(float3 p)
{
    float3 cell = float3(p.x - 2 * floor(p.x * 0.5) - 1, p.y, p.z - 2 * floor(p.z * 0.5) - 1);
    float box = length(max(abs(cell) - float3(0.3, 0.6, 0.3), 0)) - 0.05;
    return min(min(length(cell) - 0.5, box), p.y + 1);
}

[shader("compute")]
[numthreads(8, 8, 1)]
void kernel(int2 at : SV_DispatchThreadID, uniform StructuredBuffer<float> numbers, uniform RWStructuredBuffer<float> results)
{
    float3 direction = normalize(float3((at.x - 128) / 200.0, (60 - at.y) / 200.0, 1));
    float travelled = 0;
    for (int step = 0; step < 64; step++)
    {
        float distance = getDistance(float3(0.1, 1.5, 0) + direction * travelled);
        if (distance < 0.001 || travelled > 30)
            break;
        travelled += distance;
    }
    results[at.y * 256 + at.x] = travelled;
}
