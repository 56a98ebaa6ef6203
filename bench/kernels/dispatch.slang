// Dynamic dispatch: each thread makes a curve of one of three types, and follows it through an
// interface. Lanewise's columns time this file, and dispatch.ispc is what the real ispc gets.
// bench: groups=1600,1 timed=slang

interface ICurve
{
    float next(float x);
}

struct Logistic : ICurve
{
    float rate;
    float next(float x) { return rate * x * (1 - x); }
}

struct Root : ICurve
{
    float scale, shift;
    float next(float x) { return sqrt(scale * x + shift); }
}

struct Cubic : ICurve
{
    float a, b, c;
    float next(float x) { return ((a * x + b) * x + c) * x + 0.1; }
}

ICurve makeCurve(float kind, float p)
{
    if (kind < 0.4)
        return Logistic(1 + p);
    if (kind < 0.7)
        return Root(0.5 * p, 0.25);
    return Cubic(-0.3 * p, 0.2, 0.5 * p);
}

[shader("compute")]
[numthreads(64, 1, 1)]
void kernel(int i : SV_DispatchThreadID, uniform StructuredBuffer<float> numbers, uniform RWStructuredBuffer<float> sums)
{
    ICurve curve = makeCurve(numbers[i], numbers[200000 + i]);
    float x = 0.3, sum = 0;
    for (int step = 0; step < 40; step++)
    {
        x = curve.next(x);
        sum += x;
    }
    sums[i] = sum;
}
