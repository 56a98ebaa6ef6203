// Depth comparisons at a mip level that comes from a bias or from gradients, and those that return a status.
// The level is computed first, so the filtering is isotropic.

#pragma each TYPE: sampledTextures combinedSamplers
extension<T : ITexelElement> TYPE<T> {
    float __compareBias<S : __ISampler>(S sampler, __Shape.Coordinate at, float value, float bias, __Shape.Offset offset) {
        bias += __getImplicitLevel(sampler, reinterpret<__Shape.Step, __Shape.Coordinate>(at));
        return __compareLevel(sampler, at, value, bias, offset);
    }
    float __compareGrad<S : __ISampler>(S sampler, __Shape.Coordinate at, float value, __Shape.Step stepX, __Shape.Step stepY, __Shape.Offset offset) {
        float3 size = float3(__padded(__size(0u)));
        return __compareLevel(sampler, at, value, log2(max(length(__Shape.slope(at, stepX) * size), length(__Shape.slope(at, stepY) * size))), offset);
    }
}

#pragma each TYPE: sampledTextures
extension<T : ITexelElement> TYPE<T> {
    float SampleCmpBias(SamplerComparisonState sampler, __Shape.Coordinate at, float value, float bias, __Shape.Offset offset = {}) { return __compareBias(sampler, at, value, bias, offset); }
    float SampleCmpBias(SamplerComparisonState sampler, __Shape.Coordinate at, float value, float bias, __Shape.Offset offset, out uint status) { return __withStatus(SampleCmpBias(sampler, at, value, bias, offset), status); }
    float SampleCmpGrad(SamplerComparisonState sampler, __Shape.Coordinate at, float value, __Shape.Step stepX, __Shape.Step stepY, __Shape.Offset offset = {}) { return __compareGrad(sampler, at, value, stepX, stepY, offset); }
    float SampleCmpGrad(SamplerComparisonState sampler, __Shape.Coordinate at, float value, __Shape.Step stepX, __Shape.Step stepY, __Shape.Offset offset, out uint status) { return __withStatus(SampleCmpGrad(sampler, at, value, stepX, stepY, offset), status); }
    float SampleCmpLevel(SamplerComparisonState sampler, __Shape.Coordinate at, float value, float level, __Shape.Offset offset, out uint status) { return __withStatus(SampleCmpLevel(sampler, at, value, level, offset), status); }
    float SampleCmpLevelZero(SamplerComparisonState sampler, __Shape.Coordinate at, float value, __Shape.Offset offset, out uint status) { return __withStatus(SampleCmpLevelZero(sampler, at, value, offset), status); }
}

#pragma each TYPE: combinedSamplers
extension<T : ITexelElement> TYPE<T> {
    float SampleCmpBias(__Shape.Coordinate at, float value, float bias, __Shape.Offset offset = {}) { return __compareBias(this, at, value, bias, offset); }
    float SampleCmpBias(__Shape.Coordinate at, float value, float bias, __Shape.Offset offset, out uint status) { return __withStatus(SampleCmpBias(at, value, bias, offset), status); }
    float SampleCmpGrad(__Shape.Coordinate at, float value, __Shape.Step stepX, __Shape.Step stepY, __Shape.Offset offset = {}) { return __compareGrad(this, at, value, stepX, stepY, offset); }
    float SampleCmpGrad(__Shape.Coordinate at, float value, __Shape.Step stepX, __Shape.Step stepY, __Shape.Offset offset, out uint status) { return __withStatus(SampleCmpGrad(at, value, stepX, stepY, offset), status); }
    float SampleCmpLevel(__Shape.Coordinate at, float value, float level, __Shape.Offset offset, out uint status) { return __withStatus(SampleCmpLevel(at, value, level, offset), status); }
    float SampleCmpLevelZero(__Shape.Coordinate at, float value, __Shape.Offset offset, out uint status) { return __withStatus(SampleCmpLevelZero(at, value, offset), status); }
}
