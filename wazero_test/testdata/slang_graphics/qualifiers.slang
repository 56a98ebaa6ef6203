// Qualifiers that change how inputs, outputs and resources are declared.

volatile RWStructuredBuffer<uint> flags;
RWTexture2D<unorm float4> image;

in float2 uv : TEXCOORD0;
out float4 target : SV_Target;

[shader("fragment")]
void shade(pervertex float4 color : COLOR, pervertex int id : ID, centroid sample float depth : DEPTH)
{
    precise float4 weighted = color * uv.x + depth;
    [branch] if (flags[0] == id)
        image[uint2(uv)] = weighted;
    target = weighted;
}
