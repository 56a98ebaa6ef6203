// Depth textures, combined samplers, constants that a GPU's host could replace, and printed vectors.
//TEST_INPUT: set depths = Texture2D(size=4, content=one)
//TEST_INPUT: set shadow = TextureSampler2D(size=4, content=zero)
//TEST_INPUT: set sky = TextureCube(size=8, content=one)
//TEST_INPUT: set comparing = Sampler

DepthTexture2D depths;
Sampler2DShadow shadow;
SamplerCube sky;
SamplerComparisonState comparing;
[SpecializationConstant] const int taps = 3;
static const int twice = 2 * taps;

[shader("compute")]
[numthreads(1, 1, 1)]
void computeMain()
{
    float weights[twice];
    printf("%d %d\n", weights.getCount(), twice); // prints: 6 6
    printf("%.1f %.1f\n", depths.SampleCmpLevelZero(comparing, float2(0.5), 0.5), shadow.SampleCmp(float2(0.5), 0.5)); // prints: 1.0 0.0
    printf("%.0v4f\n", sky.GatherGreen(float3(1, 0, 0)) + sky.SampleLevel(float3(0, 1, 0), 1)); // prints: 2, 2, 2, 2
    int3 size;
    sky.GetDimensions(2, size.x, size.y, size.z);
    printf("(%v3d)\n", size); // prints: (2, 2, 4)
}
