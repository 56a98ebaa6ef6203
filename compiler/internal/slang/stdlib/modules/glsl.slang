// GLSL's names and operators, for Slang files that are shared with GLSL. "#version" imports this too.
public module glsl;

#define VECTORS(PREFIX, T) typealias PREFIX##2 = vector<T, 2>; typealias PREFIX##3 = vector<T, 3>; typealias PREFIX##4 = vector<T, 4>;
VECTORS(vec, float)
VECTORS(dvec, double)
VECTORS(f16vec, half)
VECTORS(ivec, int)
VECTORS(uvec, uint)
VECTORS(i64vec, int64_t)
VECTORS(u64vec, uint64_t)
VECTORS(bvec, bool)

// A column in GLSL is a row here, so the operands of each product are swapped.
#define MATRICES(N) typealias mat##N = matrix<float, N, N>; typealias mat##N##x2 = matrix<float, N, 2>; \
    typealias mat##N##x3 = matrix<float, N, 3>; typealias mat##N##x4 = matrix<float, N, 4>;
MATRICES(2)
MATRICES(3)
MATRICES(4)

#define FLOAT T : __BuiltinFloatingPointType
matrix<T, R, C> operator*<FLOAT, let R : int, let K : int, let C : int>(matrix<T, K, C> a, matrix<T, R, K> b) { return mul(b, a); }
vector<T, R> operator*<FLOAT, let R : int, let C : int>(vector<T, C> v, matrix<T, R, C> m) { return mul(m, v); }
vector<T, C> operator*<FLOAT, let R : int, let C : int>(matrix<T, R, C> m, vector<T, R> v) { return mul(v, m); }

#define VECTOR_PAIR T : __BuiltinType, let N : int>(vector<T, N> a, vector<T, N> b)
vector<bool, N> equal<VECTOR_PAIR { return __eq(a, b); }
vector<bool, N> notEqual<VECTOR_PAIR { return !__eq(a, b); }
vector<bool, N> lessThan<VECTOR_PAIR { return __lt(a, b); }
vector<bool, N> lessThanEqual<VECTOR_PAIR { return __le(a, b); }
vector<bool, N> greaterThan<VECTOR_PAIR { return __lt(b, a); }
vector<bool, N> greaterThanEqual<VECTOR_PAIR { return __le(b, a); }
bool operator==<VECTOR_PAIR { return all(__eq(a, b)); }
bool operator!=<VECTOR_PAIR { return !all(__eq(a, b)); }

#define UNARY(NAME, FUNCTION) T NAME<FLOAT>(T x) { return FUNCTION(x); } vector<T, N> NAME<FLOAT, let N : int>(vector<T, N> x) { return FUNCTION(x); }
UNARY(inversesqrt, rsqrt)
UNARY(dFdx, ddx)
UNARY(dFdy, ddy)

T mix<FLOAT>(T a, T b, T weight) { return lerp(a, b, weight); }
vector<T, N> mix<FLOAT, let N : int>(vector<T, N> a, vector<T, N> b, vector<T, N> weight) { return lerp(a, b, weight); }
vector<T, N> mix<T : __BuiltinType, let N : int>(vector<T, N> a, vector<T, N> b, vector<bool, N> isB) { return select(isB, b, a); }
T mod<FLOAT>(T x, T y) { return x - y * floor(x / y); }
vector<T, N> mod<FLOAT, let N : int>(vector<T, N> x, vector<T, N> y) { return x - y * floor(x / y); }
T atan<FLOAT>(T y, T x) { return atan2(y, x); }

property gl_WorkGroupSize : uint3 { get { return uint3(WorkgroupSize()); } }
