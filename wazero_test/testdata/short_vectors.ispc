// Each of the library's templates for short vectors gives what its function gives each element.
#include "short_vec.isph"

#define SAME(CALL, ELEMENT) \
    for (uniform int i = 0; i < N; i++) \
        assert(CALL[i] == ELEMENT);
#define UNARY(f) SAME(f(a), f(a[i]))
#define BINARY(f) SAME(f(a, b), f(a[i], b[i]))

#define CHECKS(V) \
    template <typename T, uint N> void numbers(V T<N> a, V T<N> b) { \
        UNARY(abs) BINARY(min) BINARY(max) \
        SAME(clamp(a + a, a, b), clamp((V T)(a[i] + a[i]), a[i], b[i])) \
        SAME(select(a < b, a, b), min(a[i], b[i])) \
        SAME(select(a[0] > b[0], a, b), (a[0] > b[0] ? a[i] : b[i])) \
    } \
    template <typename T, uint N> void floats(V T<N> a, V T<N> b) { \
        numbers(a, b); \
        UNARY(round) UNARY(floor) UNARY(ceil) UNARY(trunc) UNARY(rcp) UNARY(rcp_fast) UNARY(sqrt) \
        UNARY(rsqrt) UNARY(rsqrt_fast) UNARY(cbrt) UNARY(sin) UNARY(cos) UNARY(tan) UNARY(asin) \
        UNARY(acos) UNARY(atan) UNARY(sinh) UNARY(cosh) UNARY(tanh) UNARY(exp) UNARY(expm1) UNARY(log) \
        UNARY(log1p) UNARY(erf) UNARY(erfc) BINARY(fmod) BINARY(atan2) BINARY(pow) \
        a[0] = sqrt(-a[0]); \
        a[1] /= 0; \
        UNARY(isnan) UNARY(isinf) UNARY(isfinite) \
        assert(isnan(a)[0] && isinf(a)[1] && !isfinite(a)[1]); \
    }
CHECKS(uniform) CHECKS(varying)

export void main() {
    float<3> a = { 0.125 + programIndex / 32., 0.75, 0.5 }, b = { 0.25, 0.3, 2 };
    floats(a, b);
    uniform double<2> c = { 0.1d, 0.9d }, d = { 0.7d, 0.2d };
    floats(c, d);
    int16<5> e = { -3, programIndex, 7, 0, 100 }, f = { 2, 2, 9, -1, 150 };
    numbers(e, f);
    uniform int64<2> g = { -5, 1ll << 40 }, h = { 4, 3 };
    numbers(g, h);
    assert(max(e, f)[4] == 150 && abs(g)[0] == 5 && sqrt(b * b)[2] == 2);
    print("done\n");
}
