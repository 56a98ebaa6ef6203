// Inputs that are interpolated again, at other places in the pixel.

struct Corner {
    float3 color : COLOR;
    nointerpolation float level : LEVEL;
}

float2 centered(Corner corner) { return EvaluateAttributeAtCentroid(corner.color.zx); }

[shader("fragment")]
float4 paint(Corner corner, uint sample : SV_SampleIndex) : SV_Target {
    float3 color = EvaluateAttributeAtSample(corner.color, sample) + EvaluateAttributeSnapped(corner.color, int2(-8, 4));
    return float4(color.xy, centered(corner)) * EvaluateAttributeAtSample(corner.level, 0);
}
