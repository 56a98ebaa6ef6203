// Every struct that an export mentions has its size, alignment and offsets checked by clang.

enum Color { RED, GREEN = 5, UNKNOWN = -1 };
struct Later;
struct Hidden;
struct Inner { int8 small; double wide; bool flag; };
struct Vectors { int8 first; float<3> f3; uint8<2> b2; double<2> d2; int16<5> s5; bool<3> flags; float16<4> h4; };
struct Mixed {
    bool flag; float16 half; Inner inner[2]; Color color; int64 big; float grid[2][3]; float<3> speed;
    Later * later; Hidden * hidden; const float * const text; uniform int shared; void (* callback)(int);
};
struct Later { Mixed * back; Later * next; int8 last; varying float * lanes; uniform float (* rows)[4]; };
struct Bound { int8 first; varying int8 small; varying double wide; varying bool flag; varying Inner inner; varying float<3> v; };
struct Vec { float x, y; int8 z; };
struct Frame { Vec u, v; bool flag; double d[3]; float<2> pair; };
struct Cloud { int8 first; soa<8> Frame frames[2]; soa<8> Frame * uniform cursor; };
struct Empty {};
struct HoldsEmpty { int8 a; Empty e; int8 b; };
struct __attribute__((aligned(32))) Aligned { int8 a; };
struct Open { int8 count; double values[]; };
struct Referring { int8 a; float &r; };
typedef struct { int16 a; Aligned aligned; struct { float f; int8 c; } anonymous; } Alias;

export void uniforms(uniform Vectors &, uniform Mixed m[], uniform Bound *uniform, uniform Cloud &cloud,
                     uniform HoldsEmpty &, uniform Open &, uniform Alias &, uniform Referring &) {}
export void varyings(varying Vectors * uniform, varying Mixed * uniform, varying Cloud * uniform, varying Alias * uniform,
                     varying float * uniform, const varying Color * uniform) {}
export void blocks(soa<4> Frame &frames) {}

// How each of these is passed is checked against clang too.
struct OneFloat { float x; };
struct OneByte { int8 x; };
struct Wrapped { OneFloat inner[1]; };
struct OnePointer { float * p; };
struct OneVector { float<1> v; };
struct OneAndEmpty { Empty e; int64 x; };
struct Counted { int count; int values[]; };

export uniform bool small(uniform bool a, uniform int8 b, uniform uint16 c, uniform Color d) { return a; }
export uniform double wide(uniform int64 a, uniform float b, uniform double c, uniform uint64 d) { return c; }
export uniform float16 half(uniform float16 x) { return x; }
export uniform OneFloat one_float(uniform OneFloat x) { return x; }
export uniform OneByte one_byte(uniform OneByte x) { return x; }
export uniform Wrapped wrapped(uniform Wrapped x) { return x; }
export uniform OnePointer one_pointer(uniform OnePointer x) { return x; }
export uniform OneVector one_vector(uniform OneVector x) { return x; }
export uniform OneAndEmpty one_and_empty(uniform OneAndEmpty x) { return x; }
export uniform Aligned aligned(uniform Aligned x) { return x; }
export uniform Vec several(uniform float a, uniform Vec x) { return x; }
export uniform Empty empty(uniform Empty x, uniform float y) { return x; }
export uniform int counted(uniform Counted x) { return x.count; }
export varying float * uniform lanes(varying float * uniform x) { return x; }
export void main() {}
