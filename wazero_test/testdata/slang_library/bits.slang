#include "expect.slangh"

struct Ragged { double wide; uint8_t narrow; }
struct Outer { Ragged inner; int last; }

[numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    uint one = id + 1; // not a constant, so that the functions run
    EXPECT(asuint(float2(1, -2) * one) == uint2(0x3F800000, 0xC0000000));
    EXPECT(asdouble(0u, 0x40080000u * one) == 3.0);
    EXPECT(f32tof16(1.5 * one) == 0x3E00 && f16tof32(0xC000 * one) == -2);
    EXPECT(countbits(0xF0F1u * one) == 9 && countbits(int8_t(-one)) == 8);
    EXPECT(firstbitlow(uint2(0, 40) * one) == uint2(0xFFFFFFFF, 3));
    EXPECT(firstbithigh(int4(0, 40, -1, -40) * int(one)) == uint4(0xFFFFFFFF, 5, 0xFFFFFFFF, 5));
    EXPECT(reversebits(0x12345678u * one) == 0x1E6A2C48 && reversebits(uint8_t(one)) == 128);
    EXPECT(bitfieldExtract(0xABCDu * one, 4, 8) == 0xBC && bitfieldExtract(int(0xF0 * one), 4, 4) == -1);
    EXPECT(bitfieldInsert(0xFFFFu * one, 0x120u, 4, 8) == 0xF20F);
    EXPECT(packUnorm4x8(float4(-1, 0.5, 1, 2) * one) == 0xFFFF8000);
    EXPECT(unpackSnorm4x8ToFloat(0x007F8180 * one) == float4(-1, -1, 1, 0));
    EXPECT(unpackHalf2x16ToFloat(packHalf2x16(float2(0.25, -8) * one)) == float2(0.25, -8));
    EXPECT(pack_clamp_s8(int4(-300, -1, 5, 300) * int(one)) == 0x7F05FF80);
    EXPECT(dot4add_i8packed(0x0102FF04 * one, 0x01010101, 10) == 16);
    EXPECT(getStringHash("ab") == 97 * 65599 + 98);
    EXPECT(sizeof(Ragged) == 9 && sizeof(Outer) == 16 && sizeof(Ragged[2]) == 25 && sizeof(nullptr) == 8);
    EXPECT(5u << 32 == 0 && one << 32 == 0 && -int(one) >> 40 == -1);
    printf("done\n"); // prints: done
}
