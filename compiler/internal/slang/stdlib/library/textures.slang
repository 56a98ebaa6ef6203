// Reading single texels, and querying texture dimensions.

#pragma each TYPE: RWTexture1D RWTexture2D RWTexture3D RWTexture1DArray RWTexture2DArray RasterizerOrderedTexture1D RasterizerOrderedTexture2D RasterizerOrderedTexture3D RasterizerOrderedTexture1DArray RasterizerOrderedTexture2DArray
extension<T : ITexelElement> TYPE<T> {
    [__operation("texel_load")] T Load(__Shape.Index at) { return __readTexel<T>(__descriptor, __Shape.texel(at), 0u); }
    T Load(__Shape.Index at, out uint status) { return __withStatus(Load(at), status); }
    __subscript(__Shape.Index at) -> T {
        get { return Load(at); }
        [nonmutating] set { Store(at, newValue); }
        [__operation("texel_address")] [nonmutating] ref { return *__Level(__descriptor, 0u).getTexelAddress<T>(__Shape.texel(at)); } // for atomics
    }
}

#pragma each TYPE: flatTextures
extension<T : ITexelElement> TYPE<T> {
    [__operation("texel_load")] T __load(__Shape.Index at, uint level) { return __readTexel<T>(__descriptor, __Shape.texel(at), level); }
    T Load(__Shape.Location at) { return __load(__Shape.index(at), __Shape.level(at)); }
    T Load(__Shape.Location at, __Shape.Offset offset) { return __load(__Shape.applyOffset(__Shape.index(at), offset), __Shape.level(at)); }
    T Load(__Shape.Location at, __Shape.Offset offset, out uint status) { return __withStatus(Load(at, offset), status); }
    __subscript(__Shape.Index at) -> T { get { return __load(at, 0u); } }
}

// The two steps of texture.mips[level][at].
#pragma each TYPE, LEVELS: (Texture1D, __Mips1D) (Texture2D, __Mips2D) (Texture3D, __Mips3D) (Texture1DArray, __Mips1DArray) (Texture2DArray, __Mips2DArray)
extension<T : ITexelElement> TYPE<T> {
    property mips : LEVELS<T> { get { return { this }; } }
}

#pragma each NAME, TEXTURE, LEVEL: (__Mips1D, Texture1D, __Mip1D) (__Mips2D, Texture2D, __Mip2D) (__Mips3D, Texture3D, __Mip3D) (__Mips1DArray, Texture1DArray, __Mip1DArray) (__Mips2DArray, Texture2DArray, __Mip2DArray)
struct NAME<T : ITexelElement> {
    TEXTURE<T> __texture;
    __subscript(uint level) -> LEVEL<T> { get { return { __texture, level }; } }
}

#pragma each NAME, TEXTURE, INDEX: (__Mip1D, Texture1D, uint) (__Mip2D, Texture2D, uint2) (__Mip3D, Texture3D, uint3) (__Mip1DArray, Texture1DArray, uint2) (__Mip2DArray, Texture2DArray, uint3)
struct NAME<T : ITexelElement> {
    TEXTURE<T> __texture;
    uint __level;
    __subscript(INDEX at) -> T { get { return __texture.__load(at, __level); } }
}

#pragma each TYPE: lineTextures planeTextures volumeTextures
extension<T : ITexelElement> TYPE<T> {
    [__operation("texture_size")] __Shape.Size __size(uint level) { return __Shape.getExtent(__Level(__descriptor, level).size); }
    [__operation("texture_levels")] uint __levels() { return (*__descriptor).levels; }
}

#pragma each TYPE: lineTextures
extension<T : ITexelElement> TYPE<T> {
    void GetDimensions(out uint width) { width = __size(0u); }
    void GetDimensions(uint level, out uint width, out uint levels) {
        width = __size(level);
        levels = __levels();
    }
}

// The height of a 1D array is its number of layers.
#pragma each TYPE: planeTextures
extension<T : ITexelElement> TYPE<T> {
    void GetDimensions(out uint width, out uint height) { __unpackSize(__size(0u), width, height); }
    void GetDimensions(uint level, out uint width, out uint height, out uint levels) {
        __unpackSize(__size(level), width, height);
        levels = __levels();
    }
}

// The depth of an array is its number of layers, or of cubes.
#pragma each TYPE: volumeTextures
extension<T : ITexelElement> TYPE<T> {
    void GetDimensions(out uint width, out uint height, out uint depth) { __unpackSize(__size(0u), width, height, depth); }
    void GetDimensions(uint level, out uint width, out uint height, out uint depth, out uint levels) {
        __unpackSize(__size(level), width, height, depth);
        levels = __levels();
    }
}

#pragma each TYPE: Texture2DMS Sampler2DMS DepthTexture2DMS RWTexture2DMS
extension<T : ITexelElement, let N : int> TYPE<T, N> {
    void GetDimensions(out uint width, out uint height, out uint samples) {
        __unpackSize(__size(0u), width, height);
        samples = __samples();
    }
}

#pragma each TYPE: Texture2DMSArray Sampler2DMSArray DepthTexture2DMSArray RWTexture2DMSArray
extension<T : ITexelElement, let N : int> TYPE<T, N> {
    void GetDimensions(out uint width, out uint height, out uint layers, out uint samples) {
        __unpackSize(__size(0u), width, height, layers);
        samples = __samples();
    }
}

void __unpackSize(uint2 size, out uint width, out uint height) {
    width = size.x;
    height = size.y;
}

void __unpackSize(uint3 size, out uint width, out uint height, out uint depth) {
    __unpackSize(size.xy, width, height);
    depth = size.z;
}
