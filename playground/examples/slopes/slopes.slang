// Only the height of these hills is written down. The compiler works out
// its derivatives, which light the slopes, keep the contours one pixel
// wide, and roll the marbles downhill.
// Change height() as you like, and look for "differentiate" in the Passes
// tab.

import playground;
import rendering;

static const int marbleCount = 24;

// Each marble's position, and then its velocity.
[playground::ZEROS(marbleCount)]
RWStructuredBuffer<float4> marbles;

[playground::TIME]
uniform float time;

[playground::FRAME_ID]
uniform float frame;

[playground::SLIDER(0.45, 0.0, 0.7)]
uniform float roughness;

[Differentiable]
float height(float2 at, float t)
{
    float sum = 0.12 * dot(at, at), strength = 0.3;
    for (int i = 0; i < 4; i++)
    {
        sum += strength * sin(2.3 * at.x + 0.2 * t + i) * cos(2.1 * at.y - 0.15 * t);
        at = float2(1.3 * at.x + 1.1 * at.y, 1.3 * at.y - 1.1 * at.x) + sum;
        strength *= roughness;
    }
    return sum;
}

// Backward mode: one call gives the slope along every input.
float2 gradient(float2 at)
{
    var place = diffPair(at);
    var moment = diffPair(time);
    bwd_diff(height)(place, moment, 1.0);
    return place.d;
}

[shader("compute")]
[numthreads(marbleCount, 1, 1)]
[playground::CALL::SIZE_OF("marbles")]
void roll(uint index: SV_DispatchThreadID)
{
    float4 marble = marbles[index];
    // From time to time, each is picked up and dropped somewhere else.
    if (frame == 0 || (uint(frame) + index * 15) % 360 == 0)
        marble = float4(1.7 * sin(frame + index * 2.4), 1.1 * cos(frame + index * 4.1), 0, 0);
    marble.zw = 0.985 * marble.zw - 0.0006 * gradient(marble.xy);
    marble.xy += marble.zw;
    marbles[index] = marble;
}

[shader("compute")]
[numthreads(16, 16, 1)]
[playground::CALL::SIZE_OF("outputTexture")]
void draw(uint2 pixel: SV_DispatchThreadID)
{
    drawPixel(pixel, (int2 screen) => {
        float step = 2.6 / screen.y;
        float2 at = (float2(pixel) - 0.5 * float2(screen)) * step;

        // Forward mode: the height, and how fast it changes as only time does.
        let ground = fwd_diff(height)(diffPair(at, float2(0)), diffPair(time, 1.0));
        float3 colour = lerp(float3(0.1, 0.45, 0.5), float3(0.95, 0.85, 0.6), saturate(ground.p + 0.35));
        colour.r += 1.5 * ground.d; // rising ground is warmer

        float2 slope = gradient(at);
        colour *= 0.35 + 0.75 * saturate(dot(normalize(float3(-slope, 1)), float3(-0.5, 0.5, 0.7)));
        float toContour = abs(frac(ground.p * 12) - 0.5) / (12 * step * length(slope) + 1e-6);
        colour *= lerp(0.7, 1.0, saturate(toContour));

        for (int i = 0; i < marbleCount; i++)
        {
            float2 offset = (at - marbles[i].xy) / 0.04;
            float3 glass = float3(1, 0.25, 0.2) + 0.8 * saturate(0.7 - length(offset - float2(-0.35, 0.35)));
            colour = lerp(colour, glass, saturate((1 - length(offset)) * 0.04 / step));
        }
        return float4(colour, 1);
    });
}
