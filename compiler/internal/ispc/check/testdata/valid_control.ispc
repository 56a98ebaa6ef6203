// Every kind of statement and function.

struct Pair { float a, b; };
Pair operator+(Pair x, const Pair &y) { Pair sum = { x.a + y.a, x.b + y.b }; return sum; }
Pair &operator*=(Pair &x, float by) { x.a *= by; return x; }
Pair operator++(Pair &x, int) { x.a++; return x; }

template <typename T, int N> T power(T x);
template <> int power<int, 0>(int x) { return 1; }
template uniform float power<uniform float, 2>(uniform float);
int cube(int x) { return power<int, 3>(x); }
template <typename U, int M> U power(U base) {
    U result = 1;
#pragma unroll
    for (uniform int i = 0; i < M; i++)
        result *= base;
    return result;
}

extern "C" void report(uniform int code);
__declspec(safe, cost2) unmasked static inline void nothing() { return (void)0; }
task void fill(uniform float out[]) { out[taskIndex] = taskCount1; }

export uniform int run(uniform float out[], uniform int n) {
    launch[n, 2] fill(out);
    sync;
    foreach_tiled (y = 0 ... n, x = 0...n) {
        Pair p = { x, y };
        (p *= 2)++;
        cif (x > y) continue;
        else if (n) out[x] = (p + p).a;
        foreach_unique (row in y) report(row);
        foreach_active (lane) unmasked { n = lane; }
    }
    for (uniform int i = 0; i < n; ++i) {
        switch (programIndex + i) {
            int scratch;
        case 0:
        case 1:
            continue;
        default:
            scratch = 1;
            break;
        }
    }
again:
    cdo { if (--n > 4) goto again; } while (n > 0);
    if (out[programIndex] > 0)
        return 1;
    return 0;
}
