// Northern lights. The code describes one pixel, and the compiler runs many
// side by side.
// The attributes put the controls under the picture.

import playground;
import rendering;

[playground::TIME]
uniform float time;

[playground::COLOR_PICK(0.15, 1.0, 0.5)]
uniform float3 low;

[playground::COLOR_PICK(0.6, 0.2, 1.0)]
uniform float3 high;

[playground::SLIDER(1.0, 0.0, 2.5)]
uniform float storm;

float hash(int n)
{
    uint bits = uint(n) * 0x9E3779B1u;
    bits = (bits ^ (bits >> 15)) * 0x85EBCA77u;
    return float(int((bits ^ (bits >> 13)) >> 8)) / 16777216;
}

// The number of octaves is a generic parameter: each use gets its own copy
// of the loop.
float noise<let OCTAVES : int>(float x)
{
    float sum = 0;
    float weight = 0.5;
    [ForceUnroll]
    for (int i = 0; i < OCTAVES; i++)
    {
        int cell = int(floor(x));
        sum += weight * lerp(hash(cell), hash(cell + 1), smoothstep(0, 1, frac(x)));
        x = x * 2.1 + 17;
        weight *= 0.5;
    }
    return sum;
}

float3 curtain(float2 at, float seed)
{
    float x = at.x + 0.2 * at.y + seed * 9;
    float hem = 0.05 + 0.1 * seed + 0.12 * storm * sin(x * 2.6 + time * 0.3) + 0.2 * noise<2>(x * 2 - time * 0.15);
    float above = at.y - hem;
    float rays = noise<3>(x * 26 + 4 * storm * sin(x * 5 + time * 0.5));
    float glow = smoothstep(-0.03, 0.02, above) * exp(-abs(above) * (13 - 11 * rays));
    return lerp(low * low, high * high, saturate(above * 4)) * glow * (0.25 + rays) * noise<1>(x * 1.7 + time * 0.1) * 2.2;
}

float3 scenery(float2 at)
{
    float3 light = lerp(float3(0.01, 0.035, 0.06), float3(0.001, 0.002, 0.015), saturate(at.y * 1.6));
    int2 cell = int2(floor(at * 320));
    light += saturate(hash(cell.x + 4099 * cell.y) * 300 - 299) * 0.5;
    for (int layer = 0; layer < 3; layer++)
        light += curtain(at, layer);

    float ridge = 0.26 * noise<5>(at.x * 3.2 + 5) - 0.04;
    float3 rock = float3(0.001, 0.003, 0.006) + low * 0.012 * saturate(at.y * 7);
    return lerp(rock, light, smoothstep(0, 0.004, at.y - ridge));
}

[shader("compute")]
[numthreads(16, 16, 1)]
[playground::CALL::SIZE_OF("outputTexture")]
void draw(uint2 pixel: SV_DispatchThreadID)
{
    drawPixel(pixel, (int2 size) => {
        float2 at = float2(pixel) / size.y - float2(0, 0.26);
        bool lake = at.y < 0;
        if (lake)
            at = float2(at.x + 0.03 * at.y * sin(9 / (0.08 - at.y) + time * 2), -1.7 * at.y);
        return float4(sqrt(saturate(scenery(at) * (lake ? 0.45 : 1.0))), 1);
    });
}
