// A picture loaded by URL, seen through a lens. Drag in the picture to move
// the lens.

import playground;
import rendering;

[playground::URL("static/jeep.jpg")]
Texture2D<float4> picture;

[playground::SAMPLER]
SamplerState smooth;

[playground::MOUSE_POSITION]
uniform float4 mouse;

[playground::TIME]
uniform float time;

[playground::SLIDER(2.2, 1.0, 6.0)]
uniform float zoom;

// The picture's first row is its top, and the screen's is its bottom.
float3 look(float2 at, float2 size)
{
    float2 uv = (at - 0.5 * size) / max(size.x, size.y);
    return picture.SampleLevel(smooth, float2(0.5 + uv.x, 0.5 - uv.y), 0).rgb;
}

[shader("compute")]
[numthreads(16, 16, 1)]
[playground::CALL::SIZE_OF("outputTexture")]
void draw(uint2 pixel: SV_DispatchThreadID)
{
    drawPixel(pixel, (int2 screen) => {
        float2 size = float2(screen);
        float2 wandering = size * (0.5 + float2(0.25 * cos(time * 0.5), 0.15 * sin(time * 0.8 - 1)));
        float2 centre = mouse.w < 0 ? float2(mouse.x, size.y - mouse.y) : wandering;
        float2 offset = float2(pixel) + 0.5 - centre;
        float rim = length(offset) / (0.27 * size.y);

        float inside = 1 - smoothstep(0.99, 1.0, rim);
        float scale = lerp(1.0, (1 + 0.6 * pow(min(rim, 1.0), 6)) / zoom, inside);
        float shadow = lerp(0.55 + 0.45 * smoothstep(1.0, 1.25, rim), 1.0, inside);
        float shine = inside * 0.5 * pow(min(rim, 1.0), 24);
        return float4(look(centre + offset * scale, size) * shadow + shine, 1);
    });
}
