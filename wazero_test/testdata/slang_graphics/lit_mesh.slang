// A textured, lit mesh: matrices in a block, push constants, a shadow map and two color targets.

struct Camera { float4x4 viewProjection; float4x4 lightProjection; float3 eye; }
struct Material {
    float4 tint;
    Texture2D albedo;
    Texture2D<float2> bumps;
    SamplerState filter;
}
struct Placement { float4x4 model; [[vk::offset(80)]] float cutoff; }

ConstantBuffer<Camera> camera;
ParameterBlock<Material> material;
[[vk::binding(3)]] DepthTexture2D shadows;
[[vk::binding(4)]] SamplerComparisonState shadowFilter;
[[vk::push_constant]] ConstantBuffer<Placement> placement;
[[vk::constant_id(2)]] const int shadowTaps = 3;
[SpecializationConstant] const bool isLit = true;

struct Vertex {
    float3 position : POSITION;
    float3 normal : NORMAL;
    [[vk::location(5)]] float2 uv : TEXCOORD0;
}

struct Interpolated {
    float4 position : SV_Position;
    centroid float3 normal : NORMAL;
    float2 uv : TEXCOORD0;
    noperspective float4 inLight : TEXCOORD1;
    nointerpolation uint instance : INSTANCE;
}

struct Targets {
    float4 normal : SV_Target1;
    float4 color : SV_Target0;
}

[shader("vertex")]
Interpolated place(Vertex vertex, uint instance : SV_InstanceID) {
    float4 world = mul(placement.model, float4(vertex.position, 1));
    return {
        mul(camera.viewProjection, world), mul((float3x3)placement.model, vertex.normal), vertex.uv,
        mul(camera.lightProjection, world), instance
    };
}

float lightAt(float3 place) {
    float sum = 0;
    for (int i = 0; i < shadowTaps; i++)
        sum += shadows.SampleCmpLevelZero(shadowFilter, place.xy + 0.001 * i, place.z);
    return sum / shadowTaps;
}

[shader("fragment")]
Targets shade(Interpolated pixel, bool isFront : SV_IsFrontFace) {
    float4 color = material.albedo.Sample(material.filter, pixel.uv) * material.tint;
    float2 bump = material.bumps.SampleBias(material.filter, pixel.uv, -0.5);
    clip(color.a - placement.cutoff);
    float3 normal = normalize(isFront ? pixel.normal : -pixel.normal) + float3(bump, 0);
    if (isLit)
        color.rgb *= saturate(dot(normal, normalize(camera.eye))) * lightAt(pixel.inLight.xyz / pixel.inLight.w);
    return { float4(normal, pixel.instance), color };
}
