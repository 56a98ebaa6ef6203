// mandelbrot.ispc in Slang.
// bench: groups=8,384

static const int WIDTH = 512;
static const int HEIGHT = 384;

int escapeTime(float2 c)
{
    float2 z = 0;
    int steps = 0;
    while (steps < 160 && dot(z, z) <= 4)
    {
        z = float2(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
        steps++;
    }
    return steps;
}

[shader("compute")]
[numthreads(64, 1, 1)]
void kernel(int2 at : SV_DispatchThreadID, uniform StructuredBuffer<float> unused, uniform RWStructuredBuffer<int> steps)
{
    steps[at.y * WIDTH + at.x] = escapeTime(float2(-2.1, -1.125) + at * float2(3.0 / WIDTH, 2.25 / HEIGHT));
}
