// Bit casts and bit operations, and packing small numbers into words.

// Returns a T with the bytes of a value. If the sizes differ, the rest is dropped or zero.
[__op("reinterpret")] T reinterpret<T, U>(U value);

// Returns a T with the bytes of a value of the same size.
[__op("reinterpret")] T bit_cast<T, U>(U value);

[__op("reinterpret")] uint64_t __bits<T>(T value);

// Returns the value of another type that has the same bits.
#pragma each NAME, TO: (asfloat, float) (asint, int) (asuint, uint)
#pragma each FROM: float int uint
[__op("reinterpret")] V<TO> NAME(V<FROM> x);

// Returns the value of another 16-bit type that has the same bits.
#pragma each NAME, TO: (asfloat16, half) (asint16, int16_t) (asuint16, uint16_t)
#pragma each FROM: half int16_t uint16_t
[__op("reinterpret")] V<TO> NAME(V<FROM> x);

void asuint(double x, out uint low, out uint high) {
    low = reinterpret<uint2, double>(x).x;
    high = reinterpret<uint2, double>(x).y;
}

[__op("reinterpret")] V<double> __asdouble(V<uint64_t> bits);

// Returns the double whose bits are those of two words.
V<double> asdouble(V<uint> low, V<uint> high) { return __asdouble(V<uint64_t>(low) | (V<uint64_t>(high) << 32)); }

// Returns the bits of the nearest half.
[__operation("to_half_bits")] V<uint> f32tof16(V<float> x) { return V<uint>(asuint16(V<half>(x))); }

// Returns the nearest half.
V<half> f32tof16_(V<float> x) { return V<half>(x); }

// Returns the value of the half in the low 16 bits.
[__operation("from_half_bits")] V<float> f16tof32(V<uint> bits) { return V<float>(asfloat16(V<uint16_t>(bits))); }
V<float> f16tof32(V<half> x) { return V<float>(x); }

#pragma each NAME, OP: (__popcount, popcount) (__clz, clz) (__ctz, ctz)
[__math("OP")] T NAME<T>(T x);

// Returns how many bits are set.
V<uint> countbits<T : __BuiltinIntegerType>(V<T> x) { return V<uint>(__popcount(x)); }

// Returns the index of the lowest set bit, or 0xFFFFFFFF if there is none.
V<uint> firstbitlow<T : __BuiltinIntegerType>(V<T> x) { return select(x == T(0), V<uint>(0xFFFFFFFFu), V<uint>(__ctz(x))); }

// Returns the index of the highest set bit, or clear bit if x is negative, or 0xFFFFFFFF if there is none.
V<uint> firstbithigh<T : __BuiltinIntegerType>(V<T> x) { return uint(sizeof(T)) * 8u - 1u - V<uint>(__clz(select(x < T(0), ~x, x))); }

// Reverses the order of the bits.
V<T> reversebits<T : __BuiltinIntegerType>(V<T> x) {
    // Swap the halves, then the halves of each half, and so on.
    T low = ~T(0);
    [ForceUnroll] for (int level = 5; level >= 0; level--) {
        int width = 1 << level;
        if (width < int(sizeof(T)) * 8) {
            low = low ^ (low << width);
            x = ((x >> width) & low) | ((x & low) << width);
        }
    }
    return x;
}

// Returns count bits of x, from an offset up. A signed result is extended with the highest of them.
V<T> bitfieldExtract<T : __BuiltinIntegerType>(V<T> x, uint offset, uint count) {
    uint unusedBits = uint(sizeof(T)) * 8u - count;
    return count == 0u ? V<T>(T(0)) : (x << (unusedBits - offset)) >> unusedBits;
}

// Returns x with count bits, from an offset up, replaced by the lowest of another value's.
V<T> bitfieldInsert<T : __BuiltinIntegerType>(V<T> x, V<T> bits, uint offset, uint count) {
    T mask = count == 0u ? T(0) : ~(~T(1) << (count - 1u)) << offset;
    return (x & ~mask) | ((bits << offset) & mask);
}

// Splits a word into four bytes, lowest first.
#pragma each NAME, WORDS, T: (unpack_u8u32, uint4, uint) (unpack_u8u16, uint4, uint16_t) (unpack_s8s32, int4, int) (unpack_s8s16, int4, int16_t) (unpackUint4x8ToUint32, uint4, uint) (unpackUint4x8ToUint16, uint4, uint16_t) (unpackInt4x8ToInt32, int4, int) (unpackInt4x8ToInt16, int4, int16_t)
vector<T, 4> NAME(uint word) { return vector<T, 4>(WORDS(uint4(word << 24, word << 16, word << 8, word)) >> 24); }

// Packs the low bytes of four integers into a word, the first one lowest.
#pragma each NAME: pack_u8 pack_s8 packUint4x8 packInt4x8
uint NAME<T : __BuiltinIntegerType>(vector<T, 4> x) {
    uint4 bytes = uint4(x) & 0xFFu;
    return bytes.x | (bytes.y << 8) | (bytes.z << 16) | (bytes.w << 24);
}

// Clamps four integers to the range of a byte, and packs them into a word.
#pragma each NAME, LOW, HIGH: (pack_clamp_u8, 0, 255) (pack_clamp_s8, -128, 127) (packUint4x8Clamp, 0, 255) (packInt4x8Clamp, -128, 127)
uint NAME<T : __BuiltinIntegerType>(vector<T, 4> x) { return pack_u8(clamp(int4(x), int4(LOW), int4(HIGH))); }

uint __pack16(uint2 x) { return (x.x & 0xFFFFu) | (x.y << 16); }
uint2 __unpack16(uint word) { return uint2(word & 0xFFFFu, word >> 16); }

// Packs four numbers from 0 to 1 into a byte each.
uint packUnorm4x8<T : __BuiltinFloatingPointType>(vector<T, 4> x) { return pack_u8(int4(saturate(float4(x)) * 255.0 + 0.5)); }

// Packs four numbers from -1 to 1 into a byte each.
uint packSnorm4x8<T : __BuiltinFloatingPointType>(vector<T, 4> x) { return pack_u8(int4(round(clamp(float4(x), float4(-1.0), float4(1.0)) * 127.0))); }

// Packs two numbers from 0 to 1 into 16 bits each.
uint packUnorm2x16<T : __BuiltinFloatingPointType>(vector<T, 2> x) { return __pack16(uint2(saturate(float2(x)) * 65535.0 + 0.5)); }

// Packs two numbers from -1 to 1 into 16 bits each.
uint packSnorm2x16<T : __BuiltinFloatingPointType>(vector<T, 2> x) { return __pack16(uint2(int2(round(clamp(float2(x), float2(-1.0), float2(1.0)) * 32767.0)))); }

// Packs two numbers as halves.
uint packHalf2x16<T : __BuiltinFloatingPointType>(vector<T, 2> x) { return __pack16(f32tof16(float2(x))); }

// Inverts packUnorm4x8.
#pragma each NAME, T: (unpackUnorm4x8ToFloat, float4) (unpackUnorm4x8ToHalf, half4)
T NAME(uint word) { return T(float4(int4(uint4(word, word >> 8, word >> 16, word >> 24) & 0xFFu)) / 255.0); }

// Inverts packSnorm4x8.
#pragma each NAME, T: (unpackSnorm4x8ToFloat, float4) (unpackSnorm4x8ToHalf, half4)
T NAME(uint word) { return T(max(float4(unpack_s8s32(word)) / 127.0, float4(-1.0))); }

// Inverts packUnorm2x16.
#pragma each NAME, T: (unpackUnorm2x16ToFloat, float2) (unpackUnorm2x16ToHalf, half2)
T NAME(uint word) { return T(float2(__unpack16(word)) / 65535.0); }

// Inverts packSnorm2x16.
#pragma each NAME, T: (unpackSnorm2x16ToFloat, float2) (unpackSnorm2x16ToHalf, half2)
T NAME(uint word) { return T(max(float2(int2(uint2(word << 16, word)) >> 16) / 32767.0, float2(-1.0))); }

// Inverts packHalf2x16.
#pragma each NAME, T: (unpackHalf2x16ToFloat, float2) (unpackHalf2x16ToHalf, half2)
T NAME(uint word) { return T(f16tof32(__unpack16(word))); }

// Adds the dot product of two words of four unsigned bytes to a sum.
uint dot4add_u8packed(uint a, uint b, uint sum) { return sum + dot(unpack_u8u32(a), unpack_u8u32(b)); }

// Adds the dot product of two words of four signed bytes to a sum.
int dot4add_i8packed(uint a, uint b, int sum) { return sum + dot(unpack_s8s32(a), unpack_s8s32(b)); }

// Adds the dot product of two pairs of halves to a sum.
float dot2add(half2 a, half2 b, float sum) { return sum + dot(float2(a), float2(b)); }

// Four bytes in a word.
#pragma each NAME: uint8_t4_packed int8_t4_packed
typealias NAME = uint;

#pragma each FROM, TO: (half, int16_t) (float, int) (double, int64_t)
[__op("reinterpret")] TO __floatAsInt(FROM x);

#pragma each NAME: __int_cast __real_cast __arithmetic_cast
[__math("convert")] To NAME<To : __BuiltinArithmeticType, From : __BuiltinArithmeticType>(From value);

// Converts a color to bytes, in the order blue, green, red, alpha.
int4 D3DCOLORtoUBYTE4(float4 color) { return int4(color.bgra * 255.002); }

// Adds to component i of sum the absolute differences between the nonzero bytes of reference and the four bytes of source from byte i.
uint4 msad4(uint reference, uint2 source, uint4 sum) {
    int4 expected = int4(unpack_u8u32(reference));
    [ForceUnroll] for (int i = 0; i < 4; i++) {
        int4 difference = select(expected == 0, int4(0), abs(expected - int4(unpack_u8u32(source.x))));
        sum[i] += difference.x + difference.y + difference.z + difference.w;
        source = uint2(source.x >> 8 | source.y << 24, source.y >> 8);
    }
    return sum;
}
