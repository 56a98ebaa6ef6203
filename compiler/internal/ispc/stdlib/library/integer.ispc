// Integer arithmetic that does not wrap: averages, saturation, and dot products of packed integers.

// Returns (a + b + 1) / 2, without overflow.
#pragma each T: uint8 uint16
inline V T avg_up(V T a, V T b) { return __avg_up(a, b); }

#pragma each T, WIDE: (int8, int16) (int16, int32)
inline V T avg_up(V T a, V T b) { return (V T)(((V WIDE)a + b + (WIDE)1) / (WIDE)2); }

// Returns (a + b) / 2, without overflow.
#pragma each T: uint8 uint16
inline V T avg_down(V T a, V T b) { return __avg_up(a, b) - ((a ^ b) & (T)1); }

#pragma each T, WIDE: (int8, int16) (int16, int32)
inline V T avg_down(V T a, V T b) { return (V T)(((V WIDE)a + b) / (WIDE)2); }

// Returns a + b, or the nearest value that the type can represent.
#pragma each T: int8 uint8 int16 uint16
inline V T saturating_add(V T a, V T b) { return __add_sat(a, b); }

#pragma each T: uint32 uint64
inline V T saturating_add(V T a, V T b) { return a + __min(b, ~a); }

#pragma each T: int32 int64
inline V T saturating_add(V T a, V T b) {
    V T sum = (V T_UNSIGNED)a + (V T_UNSIGNED)b;
    return __select(((sum ^ a) & (sum ^ b)) < 0, __select(a < 0, T_LOWEST, T_HIGHEST), sum);
}

// Returns a - b, or the nearest value that the type can represent.
#pragma each T: int8 uint8 int16 uint16
inline V T saturating_sub(V T a, V T b) { return __sub_sat(a, b); }

#pragma each T: uint32 uint64
inline V T saturating_sub(V T a, V T b) { return a - __min(a, b); }

#pragma each T: int32 int64
inline V T saturating_sub(V T a, V T b) {
    V T difference = (V T_UNSIGNED)a - (V T_UNSIGNED)b;
    return __select(((a ^ b) & (a ^ difference)) < 0, __select(a < 0, T_LOWEST, T_HIGHEST), difference);
}

// Returns a * b, or the nearest value that the type can represent.
#pragma each T, WIDE: (int8, int16) (int16, int32) (int32, int64) (uint8, uint16) (uint16, uint32) (uint32, uint64)
inline V T saturating_mul(V T a, V T b) { return (V T)clamp((V WIDE)a * b, (WIDE)T_LOWEST, (WIDE)T_HIGHEST); }

V uint64 saturating_mul(V uint64 a, V uint64 b) {
    return __select(b > 0xffffffffffffffffull / __max(a, 1ull), 0xffffffffffffffffull, a * b);
}

V int64 saturating_mul(V int64 a, V int64 b) {
    V bool negative = (a ^ b) < 0;
    V uint64 limit = __select(negative, 0x8000000000000000ull, 0x7fffffffffffffffull);
    V uint64 magnitude = __min(saturating_mul((V uint64)__abs(a), (V uint64)__abs(b)), limit);
    return (V int64)__select(negative, 0ull - magnitude, magnitude);
}

// Returns a / b, or the nearest value that the type can represent.
#pragma each T: signed
inline V T saturating_div(V T a, V T b) { return __select((a == T_LOWEST) & (b == (T)-1), (V T)(T_LOWEST + (T)1), a) / b; }

#pragma each T: unsigned
inline V T saturating_div(V T a, V T b) { return a / b; }

// Returns one of the narrow integers in packed, counted from the top.
#pragma each NAME, T, EXTEND: (__int8_at, int8, int32) (__uint8_at, uint8, uint32) (__int16_at, int16, int32) (__uint16_at, uint16, uint32)
inline varying int32 NAME(varying uint32 packed, uniform int i) { return (varying EXTEND)(packed << (T_WIDTH * i)) >> (32 - T_WIDTH); }

// Returns acc plus the dot product of the four bytes in a and in b, signed (i8) or unsigned (u8) as named.
#pragma each NAME, T, A, B: (dot4add_u8i8packed, int32, __uint8_at, __int8_at) (dot4add_u8u8packed, uint32, __uint8_at, __uint8_at) (dot4add_i8i8packed, int32, __int8_at, __int8_at)
inline varying T NAME(varying uint32 a, varying uint32 b, varying T acc) {
    return acc + (A(a, 0) * B(b, 0) + A(a, 1) * B(b, 1) + A(a, 2) * B(b, 2) + A(a, 3) * B(b, 3));
}

// Returns acc plus the dot product of the four bytes in a and in b, saturated.
#pragma each NAME, T, DOT: (dot4add_u8i8packed_sat, int32, dot4add_u8i8packed) (dot4add_u8u8packed_sat, uint32, dot4add_u8u8packed) (dot4add_i8i8packed_sat, int32, dot4add_i8i8packed)
inline varying T NAME(varying uint32 a, varying uint32 b, varying T acc) { return saturating_add(acc, DOT(a, b, 0)); }

// Returns acc plus the dot product of the two halves of a and of b, signed (i16) or unsigned (u16) as named.
#pragma each NAME, T, A, B: (dot2add_u16i16packed, int32, __uint16_at, __int16_at) (dot2add_u16u16packed, uint32, __uint16_at, __uint16_at) (dot2add_i16i16packed, int32, __int16_at, __int16_at)
inline varying T NAME(varying uint32 a, varying uint32 b, varying T acc) {
    return acc + (A(a, 0) * B(b, 0) + A(a, 1) * B(b, 1));
}

// Returns acc plus the dot product of the two halves of a and of b, saturated.
#pragma each NAME, T, A, B: (dot2add_u16i16packed_sat, int32, __uint16_at, __int16_at) (dot2add_u16u16packed_sat, uint32, __uint16_at, __uint16_at) (dot2add_i16i16packed_sat, int32, __int16_at, __int16_at)
inline varying T NAME(varying uint32 a, varying uint32 b, varying T acc) {
    varying int64 sum = (varying int64)acc + (varying T)(A(a, 0) * B(b, 0)) + (varying T)(A(a, 1) * B(b, 1));
    return (varying T)clamp(sum, (int64)T_LOWEST, (int64)T_HIGHEST);
}
