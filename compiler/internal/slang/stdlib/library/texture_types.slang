// The types of textures and samplers. A texture's one field points to a __TextureDescriptor, and
// its __Shape says what its coordinates are. textures.slang and sampling.slang have the methods.

interface __ISampler {
    bool __isNearest();
    bool __isClamped();
}

// How a texture is sampled. With both fields zero it filters linearly and repeats the texture.
[__resource("SamplerState")] struct SamplerState : IOpaqueDescriptor, __ISampler {
    bool __nearest;
    bool __clamps;
    bool __isNearest() { return __nearest; }
    bool __isClamped() { return __clamps; }
}

// A sampler for SampleCmp, which returns the fraction of texels that are greater than or equal to a value.
[__resource("SamplerComparisonState")] struct SamplerComparisonState : IOpaqueDescriptor, __ISampler {
    bool __nearest;
    bool __clamps;
    bool __isNearest() { return __nearest; }
    bool __isClamped() { return __clamps; }
}

// A texture that can be read and sampled.
#pragma each NAME, SHAPE: (Texture1D, __1D) (Texture2D, __2D) (Texture3D, __3D) (TextureCube, __Cube) (Texture1DArray, __1DArray) (Texture2DArray, __2DArray) (TextureCubeArray, __CubeArray)
[__resource("NAME")] struct NAME<T : ITexelElement = float4> : IOpaqueDescriptor {
    Ptr<__TextureDescriptor> __descriptor;
    typealias __Shape = SHAPE;
}

// Another name for Texture2D.
typealias texture2D = Texture2D;

// The name of SamplerState in Direct3D 9.
typealias sampler = SamplerState;

// A texture of depths, which SampleCmp compares with a value.
#pragma each NAME, SHAPE: (DepthTexture1D, __1D) (DepthTexture2D, __2D) (DepthTextureCube, __Cube) (DepthTexture1DArray, __1DArray) (DepthTexture2DArray, __2DArray) (DepthTextureCubeArray, __CubeArray)
[__resource("NAME")] struct NAME<T : ITexelElement = float> : IOpaqueDescriptor {
    Ptr<__TextureDescriptor> __descriptor;
    typealias __Shape = SHAPE;
}

// A texture together with its sampler. On a CPU it is sampled linearly, and repeats.
#pragma each NAME, SHAPE, TEXEL: (Sampler1D, __1D, float4) (Sampler2D, __2D, float4) (Sampler3D, __3D, float4) (SamplerCube, __Cube, float4) (Sampler1DArray, __1DArray, float4) (Sampler2DArray, __2DArray, float4) (SamplerCubeArray, __CubeArray, float4) (Sampler1DShadow, __1D, float) (Sampler2DShadow, __2D, float) (SamplerCubeShadow, __Cube, float) (Sampler1DArrayShadow, __1DArray, float) (Sampler2DArrayShadow, __2DArray, float) (SamplerCubeArrayShadow, __CubeArray, float)
[__resource("NAME")] struct NAME<T : ITexelElement = TEXEL> : IOpaqueDescriptor, __ISampler {
    Ptr<__TextureDescriptor> __descriptor;
    typealias __Shape = SHAPE;
    bool __isNearest() { return false; }
    bool __isClamped() { return false; }
}

// A texture that can be written. It can be read too, unless its name starts with W.
#pragma each NAME, SHAPE: (RWTexture1D, __1D) (RWTexture2D, __2D) (RWTexture3D, __3D) (RWTexture1DArray, __1DArray) (RWTexture2DArray, __2DArray) (WTexture1D, __1D) (WTexture2D, __2D) (WTexture3D, __3D) (WTexture1DArray, __1DArray) (WTexture2DArray, __2DArray) (RasterizerOrderedTexture1D, __1D) (RasterizerOrderedTexture2D, __2D) (RasterizerOrderedTexture3D, __3D) (RasterizerOrderedTexture1DArray, __1DArray) (RasterizerOrderedTexture2DArray, __2DArray)
[__resource("NAME")] struct NAME<T : ITexelElement = float4> : IOpaqueDescriptor {
    Ptr<__TextureDescriptor> __descriptor;
    typealias __Shape = SHAPE;
    [__operation("texel_store")] void Store(SHAPE.Index at, T value) { __Level(__descriptor, 0u).write(SHAPE.texel(at), value.__toWords()); }
}

// A texture with several samples in each texel. Only a GPU has these.
#pragma each NAME, SHAPE, TEXEL: (Texture2DMS, __2D, float4) (Texture2DMSArray, __2DArray, float4) (Sampler2DMS, __2D, float4) (Sampler2DMSArray, __2DArray, float4) (DepthTexture2DMS, __2D, float) (DepthTexture2DMSArray, __2DArray, float)
[__resource("NAME")] struct NAME<T : ITexelElement = TEXEL, let sampleCount : int = 0> : IOpaqueDescriptor {
    Ptr<__TextureDescriptor> __descriptor;
    [__operation("texel_load")] T Load(SHAPE.Index at, int sample) { return __multisampled<T>(); }
    T Load(SHAPE.Location atAndSample) { return Load(SHAPE.index(atAndSample), int(SHAPE.level(atAndSample))); }
    T Load(SHAPE.Index at, int sample, int2 offset) { return Load(SHAPE.applyOffset(at, offset), sample); }
    T Load(SHAPE.Index at, int sample, int2 offset, out uint status) { return __withStatus(Load(at, sample, offset), status); }
    __subscript(SHAPE.Index at, int sample = 0) -> T { get { return Load(at, sample); } }
    [__operation("texture_size")] SHAPE.Size __size(uint level) { return __multisampled<SHAPE.Size>(); }
    [__operation("texture_samples")] uint __samples() { return __multisampled<uint>(); }
}

// A texture with several samples in each texel, which can be read and written. Only Vulkan has these.
#pragma each NAME, SHAPE: (RWTexture2DMS, __2D) (RWTexture2DMSArray, __2DArray)
[__resource("NAME")] struct NAME<T : ITexelElement = float4, let sampleCount : int = 0> : IOpaqueDescriptor {
    Ptr<__TextureDescriptor> __descriptor;
    [__operation("texel_load")] T Load(SHAPE.Index at, int sample) { return __multisampled<T>(); }
    [__operation("texel_store")] void __store(SHAPE.Index at, T value, int sample) { __multisampled<T>(); }
    __subscript(SHAPE.Index at, int sample = 0) -> T {
        get { return Load(at, sample); }
        [nonmutating] set { __store(at, newValue, sample); }
    }
    [__operation("texture_size")] SHAPE.Size __size(uint level) { return __multisampled<SHAPE.Size>(); }
    [__operation("texture_samples")] uint __samples() { return __multisampled<uint>(); }
}

T __multisampled<T>() {
    __unsupported("a multisampled texture needs a GPU target");
    return __zero<T>();
}

// What an earlier subpass of a Vulkan render pass drew at this pixel.
[__resource("SubpassInput")] struct SubpassInput<T : ITexelElement = float4> : IOpaqueDescriptor {
    Ptr<__TextureDescriptor> __descriptor;
    T SubpassLoad() { return __subpassLoad<This, T>(this, 0); }
}

// A SubpassInput with several samples in each pixel.
[__resource("SubpassInputMS")] struct SubpassInputMS<T : ITexelElement = float4> : IOpaqueDescriptor {
    Ptr<__TextureDescriptor> __descriptor;
    T SubpassLoad(int sample) { return __subpassLoad<This, T>(this, sample); }
}

[__operation("subpass_load")] T __subpassLoad<I, T>(I input, int sample) {
    __unsupported("a subpass input needs a fragment shader");
    return __zero<T>();
}

// The coordinates of a shape: a Coordinate to sample at, the Index of a texel, and a Location, which is
// an index and then a mip level. A layer is the last component of a coordinate, an index or a size.
#pragma each NAME, COORDINATE, INDEX, LOCATION, OFFSET, STEP, AXES, POINT, TEXEL, DISPLACEMENT, START, LEVEL, SIZE: (__1D, float, uint, int2, int, float, 1, float3(at, 0.0, 0.0), uint3(at, 0u, 0u), offset, at.x, at.y, size.x) (__2D, float2, uint2, int3, int2, float2, 2, float3(at, 0.0), uint3(at, 0u), offset, at.xy, at.z, size.xy) (__3D, float3, uint3, int4, int3, float3, 3, at, at, offset, at.xyz, at.w, size) (__1DArray, float2, uint2, int3, int, float, 1, float3(at.x, 0.0, round(at.y)), uint3(at.x, 0u, at.y), int2(offset, 0), at.xy, at.z, size.xz) (__2DArray, float3, uint3, int4, int2, float2, 2, float3(at.xy, round(at.z)), at, int3(offset, 0), at.xyz, at.w, size)
struct NAME {
    typealias Coordinate = COORDINATE;
    typealias Index = INDEX;
    typealias Location = LOCATION;
    typealias Offset = OFFSET;
    typealias Step = STEP;
    typealias Size = INDEX;
    static __Lookup lookUp(COORDINATE at, OFFSET offset, bool clamps) { return __Lookup(POINT, __padded(offset), AXES, clamps); }
    static float3 slope(COORDINATE at, STEP step) { return __padded(step); }
    static uint3 texel(INDEX at) { return TEXEL; }
    static INDEX applyOffset(INDEX at, OFFSET offset) { return at + INDEX(DISPLACEMENT); }
    static INDEX index(LOCATION at) { return INDEX(START); }
    static uint level(LOCATION at) { return uint(LEVEL); }
    static INDEX getExtent(uint3 size) { return SIZE; }
}

#pragma each NAME, COORDINATE, CUBE, SIZE, EXTENT: (__Cube, float3, 0.0, uint2, size.xy) (__CubeArray, float4, at.w, uint3, uint3(size.xy, size.z / 6u))
struct NAME {
    typealias Coordinate = COORDINATE;
    typealias Offset = int;
    typealias Step = float3;
    typealias Size = SIZE;
    static __Lookup lookUp(COORDINATE at, int offset, bool clamps) { return __lookUpCube(at.xyz, CUBE); }
    static float3 slope(COORDINATE at, float3 step) { return float3(__lookUpCube(at.xyz + step, 0.0).point.xy - __lookUpCube(at.xyz, 0.0).point.xy, 0.0); }
    static SIZE getExtent(uint3 size) { return EXTENT; }
}

vector<T, 3> __padded<T : __BuiltinArithmeticType>(T x) { return vector<T, 3>(x, T(0), T(0)); }
vector<T, 3> __padded<T : __BuiltinArithmeticType>(vector<T, 2> x) { return vector<T, 3>(x, T(0)); }
vector<T, 3> __padded<T : __BuiltinArithmeticType>(vector<T, 3> x) { return x; }

// Would report whether an access to a sparse texture found all its texels, which is not supported.
bool CheckAccessFullyMapped(uint status) {
    __unsupported("sparse textures are not supported");
    return true;
}

// A status means something only to CheckAccessFullyMapped.
T __withStatus<T>(T value, out uint status) {
    status = 0u;
    return value;
}
