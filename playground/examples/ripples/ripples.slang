// Rain on a pool. Textures keep their contents, and the kernels run in
// order each frame.
// Drag in the picture to stir the water. Hold the space bar to calm it.

import playground;
import rendering;

[playground::BLACK_SCREEN(1.0, 1.0)]
RWTexture2D<float> height;

[playground::BLACK_SCREEN(1.0, 1.0)]
RWTexture2D<float> speed;

[playground::MOUSE_POSITION]
uniform float4 mouse;

[playground::KEY("Space")]
uniform int calm;

[playground::FRAME_ID]
uniform int frame;

[playground::COLOR_PICK(0.1, 0.62, 0.75)]
uniform float3 water;

// A read outside a texture gives zero, so the pool's edges need no code.
float2 slopeAt(int2 at)
{
    return float2(height[at + int2(1, 0)] - height[at - int2(1, 0)], height[at + int2(0, 1)] - height[at - int2(0, 1)]);
}

// A dip with a raised rim, which neither adds water nor takes any away.
float splash(float2 offset)
{
    float spread = dot(offset, offset) / 40;
    return spread < 9 ? (spread - 1) * exp(-spread) : 0;
}

[shader("compute")]
[numthreads(16, 16, 1)]
[playground::CALL::SIZE_OF("speed")]
void accelerate(int2 at: SV_DispatchThreadID)
{
    uint2 size;
    speed.GetDimensions(size.x, size.y);
    float around = height[at + int2(1, 0)] + height[at - int2(1, 0)] + height[at + int2(0, 1)] + height[at - int2(0, 1)];
    float pull = 0.45 * (around - 4 * height[at]);
    if (frame % 20 == 0)
        pull += 2 * splash(float2(at) - float2(size) * frac(0.5 + frame / 20 * float2(0.7549, 0.5698)));
    if (mouse.z < 0)
        pull += 0.4 * splash(float2(at) - float2(mouse.x, size.y - mouse.y));
    speed[at] = (speed[at] + pull) * (calm != 0 ? 0.85 : 0.995);
}

[shader("compute")]
[numthreads(16, 16, 1)]
[playground::CALL::SIZE_OF("height")]
void move(int2 at: SV_DispatchThreadID)
{
    height[at] += speed[at];
}

[shader("compute")]
[numthreads(16, 16, 1)]
[playground::CALL::SIZE_OF("outputTexture")]
void draw(int2 at: SV_DispatchThreadID)
{
    drawPixel(uint2(at), (int2 size) => {
        float2 slope = slopeAt(at);
        float2 bottom = (float2(at) + slope * 22) / size.y * 9;
        float2 inTile = abs(frac(bottom) - 0.5);
        float grout = smoothstep(0.44, 0.48, max(inTile.x, inTile.y));
        float shade = frac(dot(floor(bottom), float2(0.618, 0.371))) * 0.18 + 0.62 + 0.3 * at.y / size.y;
        float glint = slope.y - slope.x;
        return float4(lerp(water * shade, water * 0.5 + 0.4, grout * 0.6) + 0.3 * glint + pow(saturate(glint * 1.5), 3), 1);
    });
}
