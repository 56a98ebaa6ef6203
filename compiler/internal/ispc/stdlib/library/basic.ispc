// Selection, bits, and the arithmetic that takes an instruction or two.

// Returns a && b, but always evaluates both.
inline V bool and(V bool a, V bool b) { return a & b; }

// Returns a || b, but always evaluates both.
inline V bool or(V bool a, V bool b) { return a | b; }

// Returns condition ? a : b, but always evaluates both.
#pragma each T: numbers
inline V T select(V bool condition, V T a, V T b) { return __select(condition, a, b); }

#pragma each T: numbers
inline varying T select(uniform bool condition, varying T a, varying T b) { return condition ? a : b; }

// Returns the smaller of a and b, or b if either is NaN.
#pragma each T: numbers
inline V T min(V T a, V T b) { return __min(a, b); }

// Returns the larger of a and b, or b if either is NaN.
#pragma each T: numbers
inline V T max(V T a, V T b) { return __max(a, b); }

// Returns the value nearest to x in [low, high].
#pragma each T: numbers
inline V T clamp(V T x, V T low, V T high) { return __min(__max(x, low), high); }

// Returns the magnitude of x.
#pragma each T: floats signed
inline V T abs(V T x) { return __abs(x); }

// Returns the integer nearest to x. Ties go to the even one.
#pragma each T: floats
inline V T round(V T x) { return __round(x); }

// Returns the largest integer that is not above x.
#pragma each T: floats
inline V T floor(V T x) { return __floor(x); }

// Returns the smallest integer that is not below x.
#pragma each T: floats
inline V T ceil(V T x) { return __ceil(x); }

// Returns x without its fraction.
#pragma each T: floats
inline V T trunc(V T x) { return __trunc(x); }

// Returns the square root of x.
#pragma each T: floats
inline V T sqrt(V T x) { return __sqrt(x); }

// Returns 1 / x.
#pragma each T: floats
inline V T rcp(V T x) { return (T)1 / x; }

// Returns 1 / x. WebAssembly has no faster estimate, so this is rcp.
#pragma each T: float double
inline V T rcp_fast(V T x) { return rcp(x); }

// Returns 1 / sqrt(x).
#pragma each T: floats
inline V T rsqrt(V T x) { return (T)1 / __sqrt(x); }

// Returns 1 / sqrt(x). WebAssembly has no faster estimate, so this is rsqrt.
#pragma each T: float double
inline V T rsqrt_fast(V T x) { return rsqrt(x); }

// Reports whether x is not a number.
#pragma each T: floats
inline V bool isnan(V T x) { return !(x == x); }

// Reports whether x is an infinity of either sign.
#pragma each T: floats
inline V bool isinf(V T x) { return __abs(x) == T_HIGHEST; }

// Reports whether x is neither an infinity nor NaN.
#pragma each T: floats
inline V bool isfinite(V T x) { return __abs(x) < T_HIGHEST; }

// Returns the bits of x as an unsigned integer.
#pragma each T: floats
inline V T_UNSIGNED intbits(V T x) { return __intbits(x); }

// Returns the bits of x with all but the sign cleared.
#pragma each T: floats
inline V T_UNSIGNED signbits(V T x) { return __intbits(x) & T_SIGN; }

// Returns the float16 with the given bits.
#pragma each T: uint16 int16
inline V float16 float16bits(V T bits) { return __floatbits((V uint16)bits); }

// Returns the float with the given bits.
#pragma each T: uint32 int32
inline V float floatbits(V T bits) { return __floatbits((V uint32)bits); }

// Returns the double with the given bits.
inline V double doublebits(V uint64 bits) { return __floatbits(bits); }

// Returns an int with all bits set for true, and none for false.
inline V int sign_extend(V bool x) { return __select(x, -1, 0); }

// Returns the number of bits set in x or, for a bool, the number of active lanes where it is true.
#pragma each T: int32 uint32 int64 uint64
inline V int popcnt(V T x) { return (V int)__popcnt(x); }

inline uniform int popcnt(varying bool x) { return __popcnt(packmask(x)); }

// Returns the number of zero bits above the highest set bit of x.
#pragma each T: int32 uint32 int64 uint64
inline V T count_leading_zeros(V T x) { return __clz(x); }

// Returns the number of zero bits below the lowest set bit of x.
#pragma each T: int32 uint32 int64 uint64
inline V T count_trailing_zeros(V T x) { return __ctz(x); }
