struct Settings { bool enabled; StructuredBuffer<float> offsets[2]; };
ParameterBlock<Settings> settings;
Texture2D<float> source;
RWStructuredBuffer<float> result;

[shader("compute")]
[numthreads(1, 1, 1)]
void fetch() {
    if (settings.enabled)
        result[0] = source[uint2(1, 0)] + settings.offsets[1][0];
}
