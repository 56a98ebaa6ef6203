// How a texture's texels are stored, found and filtered. texture_types.slang has the types that programs use.

// What a texture's __descriptor points to, which the host fills in. The texels are packed with no
// gaps: the largest mip level first, and within a level by layer or slice, then row, then column.
// Each level is half the width, height and depth of the last, rounded down, and at least 1.
struct __TextureDescriptor {
    Ptr<uint8_t> texels;
    uint width;
    uint height;   // 1 in a 1D texture
    uint depth;    // 1 except in a 3D texture
    uint layers;   // 1 except in an array; a cube has six, in the order +x -x +y -y +z -z
    uint levels;
    uint channels; // from 1 to 4
    uint bytes;    // of a channel: 1 for unorm (always four channels), 2 for half, 4 for float, int or uint
}

// A type that a texture can store: a number, or a vector of them.
interface ITexelElement {
    associatedtype Element : __BuiltinArithmeticType;
    static const int elementCount;
    __init(Element value);
    static This __fromWords(uint4 words);
    uint4 __toWords();
}

bool __isFloat<T : __BuiltinArithmeticType>() { return T(0.5) != T(0); }
T __fromWord<T : __BuiltinArithmeticType>(uint word) { return __isFloat<T>() ? T(asfloat(word)) : T(word); }
uint __toWord<T : __BuiltinArithmeticType>(T value) { return __isFloat<T>() ? asuint(float(value)) : uint(value); }

extension<T : __BuiltinArithmeticType> T : ITexelElement {
    typealias Element = T;
    static const int elementCount = 1;
    static T __fromWords(uint4 words) { return __fromWord<T>(words.x); }
    uint4 __toWords() { return uint4(__toWord<T>(this), 0u, 0u, 0u); }
}

extension<T : __BuiltinArithmeticType, let N : int> vector<T, N> : ITexelElement {
    typealias Element = T;
    static const int elementCount = N;
    static This __fromWords(uint4 words) {
        This value = __zero<This>();
        [ForceUnroll] for (int i = 0; i < N; i++)
            value[i] = __fromWord<T>(words[i]);
        return value;
    }
    uint4 __toWords() {
        uint4 words = uint4(0u);
        [ForceUnroll] for (int i = 0; i < N; i++)
            words[i] = __toWord<T>(this[i]);
        return words;
    }
}

// One mip level of a texture. Its third axis is the slices of a 3D texture or the layers of an array.
struct __Level {
    Ptr<uint8_t> texels;
    uint3 size;
    uint channels;
    uint bytes;

    __init(Ptr<__TextureDescriptor> descriptor, uint level) {
        __TextureDescriptor d = *descriptor;
        uint3 extent = uint3(d.width, d.height, d.depth);
        uint skipped = 0u;
        for (uint i = 0u; i < level && i < d.levels; i++) {
            skipped += extent.x * extent.y * extent.z * d.layers;
            extent = max(extent >> 1, uint3(1u));
        }
        texels = d.texels + skipped * d.channels * d.bytes;
        size = level < d.levels ? uint3(extent.x, extent.y, extent.z * d.layers) : uint3(0u);
        channels = d.channels;
        bytes = d.bytes;
    }

    // Returns the address of a channel of a texel, or null if there is no such texel.
    Ptr<C> address<C>(uint3 at, uint channelsPerTexel, uint channel) {
        bool isInside = (at.x < size.x) & (at.y < size.y) & (at.z < size.z);
        uint index = ((at.z * size.y + at.y) * size.x + at.x) * channelsPerTexel + channel;
        return __addressIf<Ptr<C>>(isInside, Ptr<C>(texels) + index, nullptr);
    }

    // Returns the address of a texel, or null unless it is stored as a T is.
    Ptr<T> getTexelAddress<T>(uint3 at) { return address<T>(bytes >= 4u && channels * bytes == uint(sizeof(T)) ? at : size, 1u, 0u); }

    // Returns the channels of a texel, each as the bits of a float or of an integer.
    uint4 read(uint3 at, uint defaultAlpha) {
        if (bytes == 1u)
            return asuint(unpackUnorm4x8ToFloat(*address<uint>(at, 1u, 0u)));
        if (bytes == 4u && channels == 4u)
            return *address<uint4>(at, 1u, 0u);
        uint4 words = uint4(0u, 0u, 0u, defaultAlpha);
        for (uint c = 0u; c < channels; c++) {
            uint word = bytes == 4u ? *address<uint>(at, channels, c) : asuint(float(*address<half>(at, channels, c)));
            words = select(uint4(0u, 1u, 2u, 3u) == c, uint4(word), words);
        }
        return words;
    }

    void write(uint3 at, uint4 words) {
        if (bytes == 1u) {
            *address<uint>(at, 1u, 0u) = packUnorm4x8(asfloat(words));
            return;
        }
        for (uint c = 0u; c < channels; c++) {
            uint word = c == 0u ? words.x : c == 1u ? words.y : c == 2u ? words.z : words.w;
            if (bytes == 4u)
                *address<uint>(at, channels, c) = word;
            else
                *address<half>(at, channels, c) = half(asfloat(word));
        }
    }

    // Wraps or clamps the index of a texel that is one step out of range.
    uint3 inside(int3 at, bool clamps) {
        int3 last = int3(size) - 1;
        return uint3(select(at < 0, clamps ? int3(0) : last, select(at > last, clamps ? last : int3(0), at)));
    }

    float4 fetch(uint3 at) { return asfloat(read(at, asuint(1.0))); }

    // Returns a point as a number of texels. The coordinate of a layer is already an integer.
    float3 locate(__Lookup lookup) {
        float3 point = lookup.point + float3(lookup.offset) / float3(size);
        point = (lookup.clamps ? saturate(point) : frac(point)) * float3(size);
        if (lookup.axes < 3)
            point.z = clamp(lookup.point.z, 0.0, float(size.z) - 1.0);
        return point;
    }

    // Blends the 2, 4 or 8 texels around a point, or takes the nearest one.
    float4 filter(__Lookup lookup, bool nearest) {
        int axes = nearest ? 0 : lookup.axes;
        float3 point = locate(lookup) - select(int3(0, 1, 2) < axes, float3(0.5), float3(0.0));
        float3 corner = floor(point);
        float3 fraction = select(int3(0, 1, 2) < axes, point - corner, float3(0.0));
        uint3 low = inside(int3(corner), lookup.clamps);
        uint3 high = inside(int3(corner) + 1, lookup.clamps);
        float4 sum = float4(0.0);
        for (int i = 0; i < (1 << axes); i++) {
            bool3 isHigh = (int3(1, 2, 4) & i) != 0;
            float3 weights = select(isHigh, fraction, 1.0 - fraction);
            sum += fetch(select(isHigh, high, low)) * (weights.x * weights.y * weights.z);
        }
        return sum;
    }

    // Returns one channel of the four texels around a point, counterclockwise from the lower left.
    float4 gather(__Lookup lookup, int channel) {
        int3 corner = int3(floor(locate(lookup) - float3(0.5, 0.5, 0.0)));
        float4 gathered = float4(0.0);
        for (int i = 0; i < 4; i++) {
            float4 texel = fetch(inside(corner + int3(int(i == 1 || i == 2), int(i < 2), 0), lookup.clamps));
            gathered = select(int4(0, 1, 2, 3) == i, float4(texel[channel]), gathered);
        }
        return gathered;
    }

    // Blends the results of comparing the four texels around a point with a value.
    float compare(__Lookup lookup, bool nearest, float value) {
        float4 passes = step(float4(value), gather(lookup, 0));
        float2 fraction = frac(locate(lookup).xy - 0.5);
        fraction = nearest ? step(float2(0.5), fraction) : fraction;
        return lerp(lerp(passes.w, passes.z, fraction.x), lerp(passes.x, passes.y, fraction.x), fraction.y);
    }
}

// Where to sample a texture.
struct __Lookup {
    float3 point; // from 0 to 1 on each of the axes; with fewer than three, z is the layer
    int3 offset;  // in texels
    int axes;
    bool clamps;

    __init(float3 point, int3 offset, int axes, bool clamps) {
        this.point = point;
        this.offset = offset;
        this.axes = axes;
        this.clamps = clamps;
    }
}

// Finds the face of a cube that a direction points at, and the coordinate on it.
__Lookup __lookUpCube(float3 direction, float cube) {
    float3 d = direction;
    float3 size = abs(d);
    float3 onFace = d.z < 0.0 ? float3(-d.x, -d.y, 5.0) : float3(d.x, -d.y, 4.0);
    if (size.y > size.z && size.y >= size.x)
        onFace = d.y < 0.0 ? float3(d.x, -d.z, 3.0) : float3(d.x, d.z, 2.0);
    else if (size.x > size.z)
        onFace = d.x < 0.0 ? float3(d.z, -d.y, 1.0) : float3(-d.z, -d.y, 0.0);
    float2 uv = onFace.xy / max3(size.x, size.y, size.z) * 0.5 + 0.5;
    return __Lookup(float3(uv, 6.0 * round(cube) + onFace.z), int3(0), 2, true);
}

// Filters a texture, blending the two mip levels around a fractional one.
float4 __sample(Ptr<__TextureDescriptor> descriptor, bool nearest, __Lookup lookup, float level) {
    uint levels = (*descriptor).levels;
    level = clamp(nearest ? round(level) : level, 0.0, max(float(levels) - 1.0, 0.0));
    float fraction = frac(level);
    float4 sum = float4(0.0);
    for (uint i = 0u; i < (fraction > 0.0 ? 2u : 1u); i++)
        sum += __Level(descriptor, uint(level) + i).filter(lookup, nearest) * (i == 0u ? 1.0 - fraction : fraction);
    return sum;
}

// Returns the mip level at which the longer of two steps covers one texel.
float __levelOfDetail(Ptr<__TextureDescriptor> descriptor, float3 stepX, float3 stepY) {
    float3 size = float3(uint3((*descriptor).width, (*descriptor).height, (*descriptor).depth));
    return log2(max(length(stepX * size), length(stepY * size)));
}

T __readTexel<T : ITexelElement>(Ptr<__TextureDescriptor> descriptor, uint3 at, uint level) {
    return T.__fromWords(__Level(descriptor, level).read(at, __toWord(T.Element(1))));
}
