// The types and functions that the CUDA output may use. Each section starts with a line that names
// what it defines, and is included only if the output or an included section mentions such a name.
// A section marked "each" is repeated for each name, substituted for NAME; in NAME:VALUE, so is VALUE.

//: uint int8_t uint8_t int16_t uint16_t int64_t uint64_t
using uint = unsigned int;
using int8_t = signed char;
using uint8_t = unsigned char;
using int16_t = short;
using uint16_t = unsigned short;
using int64_t = long long;
using uint64_t = unsigned long long;

//: half half_from_bits
// Arithmetic on a half is done in float, and then rounded.
struct half {
    uint16_t bits;
    half() = default;
    __device__ constexpr half(uint16_t bits, decltype(nullptr)) : bits(bits) {}
    __device__ explicit half(float x) { asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(x)); }
    __device__ operator float() const { float x; asm("cvt.f32.f16 %0, %1;" : "=f"(x) : "h"(bits)); return x; }
};
__device__ constexpr half half_from_bits(uint16_t bits) { return half(bits, nullptr); }

//: Vector Components vector_alignment
// A Vector has the size and the alignment of CUDA's own vector type.
template <typename T, int N> constexpr int vector_alignment = N == 3 ? sizeof(T) : N * sizeof(T) < 16 ? N * sizeof(T) : 16;
template <int N> constexpr int vector_alignment<half, N> = 4;
template <typename T, int N> struct Components;
template <typename T> struct Components<T, 2> {
    T x, y;
    Components() = default;
    __device__ constexpr Components(T x) : x(x), y(x) {}
    __device__ constexpr Components(T x, T y) : x(x), y(y) {}
};
template <typename T> struct Components<T, 3> {
    T x, y, z;
    Components() = default;
    __device__ constexpr Components(T x) : x(x), y(x), z(x) {}
    __device__ constexpr Components(T x, T y, T z) : x(x), y(y), z(z) {}
};
template <typename T> struct Components<T, 4> {
    T x, y, z, w;
    Components() = default;
    __device__ constexpr Components(T x) : x(x), y(x), z(x), w(x) {}
    __device__ constexpr Components(T x, T y, T z, T w) : x(x), y(y), z(z), w(w) {}
};
template <typename T, int N> struct alignas(vector_alignment<T, N>) Vector : Components<T, N> {
    using Components<T, N>::Components;
    Vector() = default;
    template <typename U> __device__ explicit Vector(Vector<U, N> a) { for (int i = 0; i < N; i++) (*this)[i] = T(a[i]); }
    __device__ T& operator[](int i) { return reinterpret_cast<T*>(this)[i]; }
    __device__ T operator[](int i) const { return reinterpret_cast<const T*>(this)[i]; }
#define UNARY(op) \
    friend __device__ Vector operator op(Vector a) { for (int i = 0; i < N; i++) a[i] = T(op a[i]); return a; }
#define BINARY(op) \
    friend __device__ Vector operator op(Vector a, Vector b) { for (int i = 0; i < N; i++) a[i] = T(a[i] op b[i]); return a; } \
    friend __device__ void operator op##=(Vector& a, Vector b) { a = a op b; }
#define COMPARISON(op) \
    friend __device__ Vector<bool, N> operator op(Vector a, Vector b) { Vector<bool, N> r; for (int i = 0; i < N; i++) r[i] = a[i] op b[i]; return r; }
    UNARY(-) UNARY(~) UNARY(!)
    BINARY(+) BINARY(-) BINARY(*) BINARY(/) BINARY(%) BINARY(&) BINARY(|) BINARY(^) BINARY(<<) BINARY(>>)
    COMPARISON(==) COMPARISON(!=) COMPARISON(<) COMPARISON(<=) COMPARISON(>) COMPARISON(>=)
#undef UNARY
#undef BINARY
#undef COMPARISON
};

//: Array
template <typename T, int N> struct Array {
    T elements[N];
    __device__ T& operator[](int i) { return elements[i]; }
    __device__ const T& operator[](int i) const { return elements[i]; }
};

//: Matrix
template <typename T, int R, int C> struct Matrix {
    Vector<T, C> rows[R];
    Matrix() = default;
    template <typename... Rest> __device__ constexpr Matrix(Vector<T, C> first, Vector<T, C> second, Rest... rest) : rows{first, second, rest...} {}
    __device__ Vector<T, C>& operator[](int i) { return rows[i]; }
    __device__ const Vector<T, C>& operator[](int i) const { return rows[i]; }
};

//: Buffer
// The count of a byte-address buffer is in bytes.
template <typename T> struct Buffer {
    T* data;
    uint64_t count;
    __device__ T& operator[](uint i) const { return data[i]; }
};

//: bit_cast
template <typename To, typename From> __device__ To bit_cast(From x) { To y; memcpy(&y, &x, sizeof(y)); return y; }

//: each abs min max sqrt rsqrt floor ceil trunc rint sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp exp2 log log2 log10 pow fma fmod
using ::NAME;
//: popcount
static __device__ uint popcount(uint x) { return __popc(x); }
//: clz
static __device__ uint clz(uint x) { return __clz(x); }
//: ctz
static __device__ uint ctz(uint x) { return __clz(__brev(x)); }
//: multiply_uncontracted
static __device__ float multiply_uncontracted(float a, float b) { return __fmul_rn(a, b); }
static __device__ double multiply_uncontracted(double a, double b) { return __dmul_rn(a, b); }
//: each abs min max sqrt rsqrt floor ceil trunc rint sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp exp2 log log2 log10 pow fma fmod popcount clz ctz multiply_uncontracted
template <typename T, int N, typename... Rest> __device__ Vector<T, N> NAME(Vector<T, N> x, Rest... rest) { for (int i = 0; i < N; i++) x[i] = T(NAME(+x[i], +rest[i]...)); return x; }

//: select
template <typename T, int N> __device__ Vector<T, N> select(Vector<bool, N> condition, Vector<T, N> a, Vector<T, N> b) {
    for (int i = 0; i < N; i++) a[i] = condition[i] ? a[i] : b[i];
    return a;
}
template <typename T> __device__ T select(bool condition, T a, T b) { return condition ? a : b; }

//: splat ScalarOf
template <typename T> struct ScalarOf { using type = T; };
template <typename T, int N> struct ScalarOf<Vector<T, N>> { using type = T; };
template <typename V> __device__ V splat(int x) { return V(typename ScalarOf<V>::type(x)); }
//: any
template <int N> __device__ bool any(Vector<bool, N> x) { for (int i = 1; i < N; i++) x.x |= x[i]; return x.x; }
//: all
template <int N> __device__ bool all(Vector<bool, N> x) { for (int i = 1; i < N; i++) x.x &= x[i]; return x.x; }
//: clamp
template <typename V> __device__ V clamp(V x, V low, V high) { return V(min(V(max(x, low)), high)); }
//: saturate
template <typename V> __device__ V saturate(V x) { return clamp(x, splat<V>(0), splat<V>(1)); }
//: frac
template <typename V> __device__ V frac(V x) { return V(x - floor(x)); }
//: lerp
template <typename V> __device__ V lerp(V a, V b, V t) { return V(a + (b - a) * t); }
//: step
template <typename V> __device__ V step(V edge, V x) { return V(x >= edge); }
//: smoothstep
template <typename V> __device__ V smoothstep(V low, V high, V x) {
    V t = saturate(V((x - low) / (high - low)));
    return V(t * t * (splat<V>(3) - splat<V>(2) * t));
}
//: dot
template <typename T, int N> __device__ T dot(Vector<T, N> a, Vector<T, N> b) {
    T sum = T(a.x * b.x);
    for (int i = 1; i < N; i++) sum = T(sum + a[i] * b[i]);
    return sum;
}
//: cross
template <typename V> __device__ V cross(V a, V b) { return V(a.y, a.z, a.x) * V(b.z, b.x, b.y) - V(a.z, a.x, a.y) * V(b.y, b.z, b.x); }
//: length
template <typename T, int N> __device__ T length(Vector<T, N> x) { return T(sqrt(+dot(x, x))); }
//: distance
template <typename T, int N> __device__ T distance(Vector<T, N> a, Vector<T, N> b) { return length(a - b); }
//: normalize
template <typename T, int N> __device__ Vector<T, N> normalize(Vector<T, N> x) { return x * T(1 / length(x)); }
//: reflect
template <typename T, int N> __device__ Vector<T, N> reflect(Vector<T, N> ray, Vector<T, N> normal) { return ray - normal * T(2 * dot(normal, ray)); }
//: refract
template <typename T, int N> __device__ Vector<T, N> refract(Vector<T, N> ray, Vector<T, N> normal, T ratio) {
    auto cosine = +dot(normal, ray), k = 1 - ratio * ratio * (1 - cosine * cosine);
    return k < 0 ? Vector<T, N>(T(0)) : ray * ratio - normal * T(ratio * cosine + sqrt(k));
}
//: faceforward
template <typename V> __device__ V faceforward(V normal, V ray, V reference) { return dot(reference, ray) < 0 ? normal : -normal; }
//: mul
template <typename T, int R, int C> __device__ Vector<T, C> mul(Vector<T, R> a, Matrix<T, R, C> b) {
    Vector<T, C> sum = b[0] * a.x;
    for (int i = 1; i < R; i++) sum += b[i] * a[i];
    return sum;
}
template <typename T, int R, int C> __device__ Vector<T, R> mul(Matrix<T, R, C> a, Vector<T, C> b) {
    Vector<T, R> product;
    for (int i = 0; i < R; i++) product[i] = dot(a[i], b);
    return product;
}
template <typename T, int R, int K, int C> __device__ Matrix<T, R, C> mul(Matrix<T, R, K> a, Matrix<T, K, C> b) {
    Matrix<T, R, C> product;
    for (int i = 0; i < R; i++) product[i] = mul(a[i], b);
    return product;
}
//: transpose
template <typename T, int R, int C> __device__ Matrix<T, C, R> transpose(Matrix<T, R, C> x) {
    Matrix<T, C, R> result;
    for (int i = 0; i < R * C; i++) result[i % C][i / C] = x[i / C][i % C];
    return result;
}
//: determinant
template <typename T> __device__ T determinant(Matrix<T, 2, 2> x) { return T(x[0].x * x[1].y - x[0].y * x[1].x); }
template <typename T, int N> __device__ T determinant(Matrix<T, N, N> x) {
    T sum = T(0);
    for (int column = 0; column < N; column++) {
        Matrix<T, N - 1, N - 1> rest;
        for (int i = 1; i < N; i++)
            for (int j = 0; j < N - 1; j++) rest[i - 1][j] = x[i][j + (j >= column)];
        sum = T(sum + (column % 2 ? -1 : 1) * x[0][column] * determinant(rest));
    }
    return sum;
}

//: each combine_sum:a+b combine_difference:a-b combine_product:a*b combine_min:min(a,b) combine_max:max(a,b) combine_and:a&b combine_or:a|b combine_xor:a^b combine_second:b
struct NAME { template <typename V> __device__ V operator()(V a, V b) const { return V(VALUE); } };

//: Unsigned
template <int Size> struct Unsigned { using type = uint; };
template <> struct Unsigned<2> { using type = uint16_t; };
template <> struct Unsigned<8> { using type = uint64_t; };
//: atomic_load
template <typename T> __device__ T atomic_load(T* address) { return bit_cast<T>(*(volatile typename Unsigned<sizeof(T)>::type*)address); }
//: atomic_store
template <typename T> __device__ void atomic_store(T* address, T value) {
    using Bits = typename Unsigned<sizeof(T)>::type;
    *(volatile Bits*)address = bit_cast<Bits>(value);
}
//: atomic_compare_exchange
template <typename T> __device__ T atomic_compare_exchange(T* address, T expected, T value) {
    using Bits = typename Unsigned<sizeof(T)>::type;
    return bit_cast<T>(atomicCAS((Bits*)address, bit_cast<Bits>(expected), bit_cast<Bits>(value)));
}
//: atomic_update
template <typename T, typename Combine> __device__ T atomic_update(T* address, T value, Combine combine) {
    using Bits = typename Unsigned<sizeof(T)>::type;
    for (Bits old = *(volatile Bits*)address, expected;;) {
        expected = old;
        old = atomicCAS((Bits*)address, expected, bit_cast<Bits>(combine(bit_cast<T>(old), value)));
        if (old == expected) return bit_cast<T>(old);
    }
}

//: get_lane_index
static __device__ uint get_lane_index() { uint lane; asm("mov.u32 %0, %%laneid;" : "=r"(lane)); return lane; }
//: get_first_lane
static __device__ uint get_first_lane(uint mask) { return __ffs(mask) - 1; }
//: shuffle
template <typename V> __device__ V shuffle(V value, uint lane, uint mask = __activemask()) {
    uint words[(sizeof(V) + 3) / 4] = {};
    memcpy(words, &value, sizeof(V));
    for (uint& word : words) word = __shfl_sync(mask, word, lane);
    memcpy(&value, words, sizeof(V));
    return value;
}
//: wave_reduce
template <typename V, typename Combine> __device__ V wave_reduce(V value, Combine combine) {
    uint mask = __activemask();
    if (mask == ~0u) {
        for (uint bit = 1; bit < 32; bit *= 2) value = combine(value, shuffle(value, get_lane_index() ^ bit, mask));
        return value;
    }
    V result = shuffle(value, get_first_lane(mask), mask);
    for (uint rest = mask & (mask - 1); rest != 0; rest &= rest - 1) result = combine(result, shuffle(value, get_first_lane(rest), mask));
    return result;
}
//: wave_scan
template <typename V, typename Combine> __device__ V wave_scan(V value, int identity, Combine combine) {
    uint mask = __activemask();
    V result = splat<V>(identity);
    for (uint rest = mask; rest != 0; rest &= rest - 1) {
        V other = shuffle(value, get_first_lane(rest), mask);
        if (get_first_lane(rest) < get_lane_index()) result = combine(result, other);
    }
    return result;
}
