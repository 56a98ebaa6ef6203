// Queries of a fragment shader about its pixel and the neighboring ones.

// Reports whether the program is being compiled for a GPU. The branch that is not taken there is dropped.
[__operation("on_gpu")] bool __onGPU() { return false; }

// Returns the screen-space derivative of a value, in a fragment shader.
#pragma each NAME: ddx ddy fwidth ddx_coarse ddy_coarse fwidth_coarse ddx_fine ddy_fine fwidth_fine
[__operation("NAME")] V<T> NAME<T : __BuiltinFloatingPointType>(V<T> x) {
    __unsupported("derivatives across pixels, such as ddx and fwidth, need a fragment shader, or a compute shader on a GPU");
    return x;
}

// Interpolates an input of a fragment shader at the centroid of the covered area.
#pragma each NAME: EvaluateAttributeAtCentroid EvaluateAttributeCentroid
[__operation("interpolate_centroid")] V<T> NAME<T : __BuiltinArithmeticType>(V<T> input) { return __interpolated(input); }

// Interpolates an input of a fragment shader at one of the pixel's samples.
V<T> EvaluateAttributeAtSample<T : __BuiltinArithmeticType>(V<T> input, uint sample) { return __atSample(input, int(sample)); }

// Interpolates an input of a fragment shader at an offset from the center, in sixteenths of a pixel, from -8 to 7.
V<T> EvaluateAttributeSnapped<T : __BuiltinArithmeticType>(V<T> input, int2 offset) { return __atOffset(input, float2(offset) / 16.0); }

// Returns the value that a pervertex or nointerpolation input has at a vertex of the primitive, from 0 to 2.
[__operation("interpolate_vertex")] T GetAttributeAtVertex<T>(T attribute, uint vertexIndex) { return __interpolated(attribute); }

#pragma each NAME, OPERATION, POSITION: (__atSample, interpolate_sample, int) (__atOffset, interpolate_offset, float2)
[__operation("OPERATION")] T NAME<T>(T input, POSITION at) { return __interpolated(input); }

T __interpolated<T>(T input) {
    __unsupported("interpolating an input needs a fragment shader");
    return input;
}

// Discards the pixel if any element is negative, in a fragment shader.
void clip<T : __BuiltinFloatingPointType>(V<T> x) {
    if (any(x < T(0)))
        discard;
}

// Reports whether this thread runs only so that its neighbors can take derivatives.
[__operation("is_helper_lane")] bool IsHelperLane() { return false; }
