// Sampling textures. The operations come first, and take any sampler. Then come the methods that
// programs call: those of textures, which take a sampler, and those of combined samplers.

// A CPU has no neighboring pixels to choose a mip level by, so it takes the first.
#pragma each TYPE: sampledTextures combinedSamplers
extension<T : ITexelElement> TYPE<T> {
    [__operation("sample_level")] T __sampleLevel<S : __ISampler>(S sampler, __Shape.Coordinate at, float level, __Shape.Offset offset) {
        return T.__fromWords(asuint(__sample(__descriptor, sampler.__isNearest(), __Shape.lookUp(at, offset, sampler.__isClamped()), level)));
    }
    [__operation("sample")] T __sampleImplicitLevel<S : __ISampler>(S sampler, __Shape.Coordinate at, __Shape.Offset offset) { return __sampleLevel(sampler, at, 0.0, offset); }
    [__operation("sample_bias")] T __sampleBias<S : __ISampler>(S sampler, __Shape.Coordinate at, float bias, __Shape.Offset offset) { return __sampleLevel(sampler, at, bias, offset); }
    [__operation("sample_grad")] T __sampleGrad<S : __ISampler>(S sampler, __Shape.Coordinate at, __Shape.Step stepX, __Shape.Step stepY, __Shape.Offset offset) {
        return __sampleLevel(sampler, at, __levelOfDetail(__descriptor, __Shape.slope(at, stepX), __Shape.slope(at, stepY)), offset);
    }
    [__operation("sample_compare_level")] float __compareLevel<S : __ISampler>(S sampler, __Shape.Coordinate at, float value, float level, __Shape.Offset offset) {
        uint nearest = min(uint(max(round(level), 0.0)), (*__descriptor).levels - 1u);
        return __Level(__descriptor, nearest).compare(__Shape.lookUp(at, offset, sampler.__isClamped()), sampler.__isNearest(), value);
    }
    [__operation("sample_compare")] float __compare<S : __ISampler>(S sampler, __Shape.Coordinate at, float value, __Shape.Offset offset) { return __compareLevel(sampler, at, value, 0.0, offset); }
    [__operation("gather")] vector<T.Element, 4> __gather<S : __ISampler>(S sampler, __Shape.Coordinate at, int channel, __Shape.Offset offset) {
        return vector<T.Element, 4>.__fromWords(asuint(__Level(__descriptor, 0u).gather(__Shape.lookUp(at, offset, sampler.__isClamped()), channel)));
    }
    vector<T.Element, 4> __gatherFour<S : __ISampler>(S sampler, __Shape.Coordinate at, int channel, __Shape.Offset a, __Shape.Offset b, __Shape.Offset c, __Shape.Offset d) {
        return { __gather(sampler, at, channel, a).w, __gather(sampler, at, channel, b).w, __gather(sampler, at, channel, c).w, __gather(sampler, at, channel, d).w };
    }
    [__operation("gather_compare")] float4 __gatherCompare<S : __ISampler>(S sampler, __Shape.Coordinate at, float value, __Shape.Offset offset) {
        return step(float4(value), __Level(__descriptor, 0u).gather(__Shape.lookUp(at, offset, sampler.__isClamped()), 0));
    }
    float4 __gatherCompareFour<S : __ISampler>(S sampler, __Shape.Coordinate at, float value, __Shape.Offset a, __Shape.Offset b, __Shape.Offset c, __Shape.Offset d) {
        return { __gatherCompare(sampler, at, value, a).w, __gatherCompare(sampler, at, value, b).w, __gatherCompare(sampler, at, value, c).w, __gatherCompare(sampler, at, value, d).w };
    }
    [__operation("level_of_detail")] float __calculateLevel<S>(S sampler, __Shape.Step at) { return __rejectLevelQuery(); }
    [__operation("level_of_detail_unclamped")] float __calculateLevelUnclamped<S>(S sampler, __Shape.Step at) { return __rejectLevelQuery(); }
    [__operation("level_of_detail_unclamped")] float __getImplicitLevel<S>(S sampler, __Shape.Step at) { return 0.0; }
    T __sampleClamped<S : __ISampler>(S sampler, __Shape.Coordinate at, float bias, __Shape.Offset offset, float finest) {
        finest -= __getImplicitLevel(sampler, reinterpret<__Shape.Step, __Shape.Coordinate>(at));
        return __sampleBias(sampler, at, max(bias, finest), offset);
    }
}

float __rejectLevelQuery() {
    __unsupported("CalculateLevelOfDetail needs a GPU target");
    return 0.0;
}

#pragma each TYPE: sampledTextures
extension<T : ITexelElement> TYPE<T> {
    T Sample(SamplerState sampler, __Shape.Coordinate at, __Shape.Offset offset = {}) { return __sampleImplicitLevel(sampler, at, offset); }
    T Sample(SamplerState sampler, __Shape.Coordinate at, __Shape.Offset offset, float finestLevel) { return __sampleClamped(sampler, at, 0.0, offset, finestLevel); }
    T Sample(SamplerState sampler, __Shape.Coordinate at, __Shape.Offset offset, float finestLevel, out uint status) { return __withStatus(Sample(sampler, at, offset, finestLevel), status); }
    T SampleBias(SamplerState sampler, __Shape.Coordinate at, float bias, __Shape.Offset offset = {}) { return __sampleBias(sampler, at, bias, offset); }
    T SampleBias(SamplerState sampler, __Shape.Coordinate at, float bias, __Shape.Offset offset, float finestLevel) { return __sampleClamped(sampler, at, bias, offset, finestLevel); }
    T SampleLevel(SamplerState sampler, __Shape.Coordinate at, float level, __Shape.Offset offset = {}) { return __sampleLevel(sampler, at, level, offset); }
    T SampleLevel(SamplerState sampler, __Shape.Coordinate at, float level, __Shape.Offset offset, out uint status) { return __withStatus(SampleLevel(sampler, at, level, offset), status); }
    T SampleLevelZero(SamplerState sampler, __Shape.Coordinate at, __Shape.Offset offset = {}) { return __sampleLevel(sampler, at, 0.0, offset); }
    T SampleGrad(SamplerState sampler, __Shape.Coordinate at, __Shape.Step stepX, __Shape.Step stepY, __Shape.Offset offset = {}) { return __sampleGrad(sampler, at, stepX, stepY, offset); }
    float SampleCmp(SamplerComparisonState sampler, __Shape.Coordinate at, float value, __Shape.Offset offset = {}) { return __compare(sampler, at, value, offset); }
    float SampleCmpLevel(SamplerComparisonState sampler, __Shape.Coordinate at, float value, float level, __Shape.Offset offset = {}) { return __compareLevel(sampler, at, value, level, offset); }
    float SampleCmpLevelZero(SamplerComparisonState sampler, __Shape.Coordinate at, float value, __Shape.Offset offset = {}) { return __compareLevel(sampler, at, value, 0.0, offset); }
    float4 GatherCmp(SamplerComparisonState sampler, __Shape.Coordinate at, float value, __Shape.Offset offset = {}) { return __gatherCompare(sampler, at, value, offset); }
    float4 GatherCmp(SamplerComparisonState sampler, __Shape.Coordinate at, float value, __Shape.Offset a, __Shape.Offset b, __Shape.Offset c, __Shape.Offset d) { return __gatherCompareFour(sampler, at, value, a, b, c, d); }
    float4 GatherCmpRed(SamplerComparisonState sampler, __Shape.Coordinate at, float value, __Shape.Offset offset = {}) { return __gatherCompare(sampler, at, value, offset); }
    float4 GatherCmpRed(SamplerComparisonState sampler, __Shape.Coordinate at, float value, __Shape.Offset a, __Shape.Offset b, __Shape.Offset c, __Shape.Offset d) { return __gatherCompareFour(sampler, at, value, a, b, c, d); }
    float CalculateLevelOfDetail<S : __ISampler>(S sampler, __Shape.Step at) { return __calculateLevel(sampler, at); }
    float CalculateLevelOfDetailUnclamped<S : __ISampler>(S sampler, __Shape.Step at) { return __calculateLevelUnclamped(sampler, at); }
}

#pragma each TYPE: combinedSamplers
extension<T : ITexelElement> TYPE<T> {
    T Sample(__Shape.Coordinate at, __Shape.Offset offset = {}) { return __sampleImplicitLevel(this, at, offset); }
    T Sample(__Shape.Coordinate at, __Shape.Offset offset, float finestLevel) { return __sampleClamped(this, at, 0.0, offset, finestLevel); }
    T Sample(__Shape.Coordinate at, __Shape.Offset offset, float finestLevel, out uint status) { return __withStatus(Sample(at, offset, finestLevel), status); }
    T SampleBias(__Shape.Coordinate at, float bias, __Shape.Offset offset = {}) { return __sampleBias(this, at, bias, offset); }
    T SampleBias(__Shape.Coordinate at, float bias, __Shape.Offset offset, float finestLevel) { return __sampleClamped(this, at, bias, offset, finestLevel); }
    T SampleLevel(__Shape.Coordinate at, float level, __Shape.Offset offset = {}) { return __sampleLevel(this, at, level, offset); }
    T SampleLevel(__Shape.Coordinate at, float level, __Shape.Offset offset, out uint status) { return __withStatus(SampleLevel(at, level, offset), status); }
    T SampleLevelZero(__Shape.Coordinate at, __Shape.Offset offset = {}) { return __sampleLevel(this, at, 0.0, offset); }
    T SampleGrad(__Shape.Coordinate at, __Shape.Step stepX, __Shape.Step stepY, __Shape.Offset offset = {}) { return __sampleGrad(this, at, stepX, stepY, offset); }
    float SampleCmp(__Shape.Coordinate at, float value, __Shape.Offset offset = {}) { return __compare(this, at, value, offset); }
    float SampleCmpLevel(__Shape.Coordinate at, float value, float level, __Shape.Offset offset = {}) { return __compareLevel(this, at, value, level, offset); }
    float SampleCmpLevelZero(__Shape.Coordinate at, float value, __Shape.Offset offset = {}) { return __compareLevel(this, at, value, 0.0, offset); }
    float4 GatherCmp(__Shape.Coordinate at, float value, __Shape.Offset offset = {}) { return __gatherCompare(this, at, value, offset); }
    float4 GatherCmp(__Shape.Coordinate at, float value, __Shape.Offset a, __Shape.Offset b, __Shape.Offset c, __Shape.Offset d) { return __gatherCompareFour(this, at, value, a, b, c, d); }
    float4 GatherCmpRed(__Shape.Coordinate at, float value, __Shape.Offset offset = {}) { return __gatherCompare(this, at, value, offset); }
    float4 GatherCmpRed(__Shape.Coordinate at, float value, __Shape.Offset a, __Shape.Offset b, __Shape.Offset c, __Shape.Offset d) { return __gatherCompareFour(this, at, value, a, b, c, d); }
    float CalculateLevelOfDetail(__Shape.Step at) { return __calculateLevel(this, at); }
    float CalculateLevelOfDetailUnclamped(__Shape.Step at) { return __calculateLevelUnclamped(this, at); }
}

// With four offsets, a gather takes the texel at each offset, which is the last component of a gather with that offset.
#pragma each TYPE: sampledTextures
extension<T : ITexelElement> TYPE<T> {
    vector<T.Element, 4> Gather(SamplerState sampler, __Shape.Coordinate at, __Shape.Offset offset = {}) { return __gather(sampler, at, 0, offset); }
    vector<T.Element, 4> GatherRed(SamplerState sampler, __Shape.Coordinate at, __Shape.Offset offset = {}) { return __gather(sampler, at, 0, offset); }
    vector<T.Element, 4> GatherGreen(SamplerState sampler, __Shape.Coordinate at, __Shape.Offset offset = {}) { return __gather(sampler, at, 1, offset); }
    vector<T.Element, 4> GatherBlue(SamplerState sampler, __Shape.Coordinate at, __Shape.Offset offset = {}) { return __gather(sampler, at, 2, offset); }
    vector<T.Element, 4> GatherAlpha(SamplerState sampler, __Shape.Coordinate at, __Shape.Offset offset = {}) { return __gather(sampler, at, 3, offset); }
    vector<T.Element, 4> Gather(SamplerState sampler, __Shape.Coordinate at, __Shape.Offset a, __Shape.Offset b, __Shape.Offset c, __Shape.Offset d) { return __gatherFour(sampler, at, 0, a, b, c, d); }
    vector<T.Element, 4> GatherRed(SamplerState sampler, __Shape.Coordinate at, __Shape.Offset a, __Shape.Offset b, __Shape.Offset c, __Shape.Offset d) { return __gatherFour(sampler, at, 0, a, b, c, d); }
    vector<T.Element, 4> GatherGreen(SamplerState sampler, __Shape.Coordinate at, __Shape.Offset a, __Shape.Offset b, __Shape.Offset c, __Shape.Offset d) { return __gatherFour(sampler, at, 1, a, b, c, d); }
    vector<T.Element, 4> GatherBlue(SamplerState sampler, __Shape.Coordinate at, __Shape.Offset a, __Shape.Offset b, __Shape.Offset c, __Shape.Offset d) { return __gatherFour(sampler, at, 2, a, b, c, d); }
    vector<T.Element, 4> GatherAlpha(SamplerState sampler, __Shape.Coordinate at, __Shape.Offset a, __Shape.Offset b, __Shape.Offset c, __Shape.Offset d) { return __gatherFour(sampler, at, 3, a, b, c, d); }
}

#pragma each TYPE: combinedSamplers
extension<T : ITexelElement> TYPE<T> {
    vector<T.Element, 4> Gather(__Shape.Coordinate at, __Shape.Offset offset = {}) { return __gather(this, at, 0, offset); }
    vector<T.Element, 4> GatherRed(__Shape.Coordinate at, __Shape.Offset offset = {}) { return __gather(this, at, 0, offset); }
    vector<T.Element, 4> GatherGreen(__Shape.Coordinate at, __Shape.Offset offset = {}) { return __gather(this, at, 1, offset); }
    vector<T.Element, 4> GatherBlue(__Shape.Coordinate at, __Shape.Offset offset = {}) { return __gather(this, at, 2, offset); }
    vector<T.Element, 4> GatherAlpha(__Shape.Coordinate at, __Shape.Offset offset = {}) { return __gather(this, at, 3, offset); }
    vector<T.Element, 4> Gather(__Shape.Coordinate at, __Shape.Offset a, __Shape.Offset b, __Shape.Offset c, __Shape.Offset d) { return __gatherFour(this, at, 0, a, b, c, d); }
    vector<T.Element, 4> GatherRed(__Shape.Coordinate at, __Shape.Offset a, __Shape.Offset b, __Shape.Offset c, __Shape.Offset d) { return __gatherFour(this, at, 0, a, b, c, d); }
    vector<T.Element, 4> GatherGreen(__Shape.Coordinate at, __Shape.Offset a, __Shape.Offset b, __Shape.Offset c, __Shape.Offset d) { return __gatherFour(this, at, 1, a, b, c, d); }
    vector<T.Element, 4> GatherBlue(__Shape.Coordinate at, __Shape.Offset a, __Shape.Offset b, __Shape.Offset c, __Shape.Offset d) { return __gatherFour(this, at, 2, a, b, c, d); }
    vector<T.Element, 4> GatherAlpha(__Shape.Coordinate at, __Shape.Offset a, __Shape.Offset b, __Shape.Offset c, __Shape.Offset d) { return __gatherFour(this, at, 3, a, b, c, d); }
}
