// Ray tracing through an interface. Each ray asks the surface it hits what
// to do next, so the lanes of one gang hold different dynamic types.

import playground;
import rendering;
import surfaces;

[playground::TIME]
uniform float time;

[playground::COLOR_PICK(0.9, 0.12, 0.2)]
uniform float3 paint;

[playground::SLIDER(4, 1, 8)]
uniform float bounces;

static const int BALLS = 3;
static const float FAR = 1e4;

float3 centreOf(int ball)
{
    float angle = 0.9 + time * 0.3 + ball * 2.0944;
    return float3(1.6 * cos(angle), 1, 1.6 * sin(angle));
}

// Returns the distance to the nearest thing, and sets `ball` to -1 for the
// floor.
float trace(float3 from, float3 along, out int ball)
{
    ball = -1;
    float nearest = along.y < 0 ? -from.y / along.y : FAR;
    for (int i = 0; i < BALLS; i++)
    {
        float3 offset = centreOf(i) - from;
        float middle = dot(offset, along);
        float inside = 1 - dot(offset, offset) + middle * middle;
        float entry = middle - sqrt(max(inside, 0));
        if (inside > 0 && entry > 0.001 && entry < nearest)
        {
            nearest = entry;
            ball = i;
        }
    }
    return nearest;
}

// The type of the result is known only at run time.
ISurface surfaceOf(int ball)
{
    switch (ball)
    {
    case 0:
        return Lacquer(paint);
    case 1:
        return Metal(float3(1, 0.72, 0.3));
    case 2:
        return Pearl(5);
    default:
        return Tiles(0.7);
    }
}

float3 sky(float3 along)
{
    float glare = pow(max(dot(along, SUN), 0), 300) * 12;
    return lerp(float3(1, 0.8, 0.62), float3(0.1, 0.3, 0.75), sqrt(saturate(along.y))) + glare;
}

float3 shade(float3 from, float3 along)
{
    float3 light = 0;
    float3 share = 1;
    for (int bounce = 0; bounce < bounces; bounce++)
    {
        int ball, blocker;
        float far = trace(from, along, ball);
        if (far >= FAR)
            return light + share * sky(along);

        from += along * far;
        float3 normal = ball < 0 ? float3(0, 1, 0) : from - centreOf(ball);
        Response response = surfaceOf(ball).respond(from, saturate(-dot(normal, along)));
        float sun = trace(from, SUN, blocker) < FAR ? 0 : saturate(dot(normal, SUN));
        float haze = 1 - exp(-far * far * 0.0012);
        light += share * lerp(response.diffuse * (sun + float3(0.12, 0.17, 0.27)), sky(along), haze);
        share *= response.mirrored * (1 - haze);
        along = reflect(along, normal);
    }
    return light;
}

[shader("compute")]
[numthreads(16, 16, 1)]
[playground::CALL::SIZE_OF("outputTexture")]
void draw(uint2 pixel: SV_DispatchThreadID)
{
    drawPixel(pixel, (int2 size) => {
        float2 at = (float2(pixel) - 0.5 * float2(size)) / size.y;
        float3 light = shade(float3(0, 3, -7), normalize(float3(at.x, at.y - 0.41, 1.4)));
        return float4(sqrt(saturate(light)), 1);
    });
}
