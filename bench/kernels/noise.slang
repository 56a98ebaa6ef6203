// noise.ispc in Slang.
// bench: groups=5,320

static const int SIZE = 320;

uint hash(int2 cell)
{
    uint h = uint(cell.x) * 0x27d4eb2du + uint(cell.y) * 0x165667b1u;
    h = (h ^ (h >> 15)) * 0x2c1b3c6du;
    return h ^ (h >> 13);
}

float slope(int2 cell, float2 within, int2 corner)
{
    uint h = hash(cell + corner);
    float2 d = within - corner;
    float2 along = (h & 4) != 0 ? d : d.yx;
    return ((h & 1) != 0 ? along.x : -along.x) + ((h & 2) != 0 ? 0.5 * along.y : -0.5 * along.y);
}

float noise(float2 at)
{
    int2 cell = int2(floor(at));
    float2 d = at - cell;
    float2 eased = d * d * d * (d * (6 * d - 15) + 10);
    float upper = lerp(slope(cell, d, int2(0, 0)), slope(cell, d, int2(1, 0)), eased.x);
    float lower = lerp(slope(cell, d, int2(0, 1)), slope(cell, d, int2(1, 1)), eased.x);
    return lerp(upper, lower, eased.y);
}

[shader("compute")]
[numthreads(64, 1, 1)]
void kernel(int2 at : SV_DispatchThreadID, uniform StructuredBuffer<float> unused, uniform RWStructuredBuffer<float> picture)
{
    float sum = 0;
    float scale = 1;
    for (int octave = 0; octave < 5; octave++)
    {
        sum += noise(at * 0.02 * scale) / scale;
        scale *= 2;
    }
    picture[at.y * SIZE + at.x] = sum;
}
