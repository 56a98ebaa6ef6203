struct Pair { int a, b; };
typedef uniform float (*uniform Unary)(uniform float);
typedef void (*uniform Increment)(varying int &);
typedef float (*uniform VaryingUnary)(float);

uniform float halve(uniform float x);
void increment(varying int &x);
float negate(float x);
extern "C" uniform float c_triple(uniform float x);
extern Unary unary_table[2];
extern VaryingUnary negate_pointer;

export uniform float apply(Unary f, uniform float x) { return f(x); }
export Unary get_halve() { return halve; }
export Unary get_triple() { return (Unary)c_triple; }
export uniform bool has_equal_addresses() { return unary_table[0] == halve && negate_pointer == negate; }

export uniform int apply_to_pair(uniform Pair (*uniform f)(uniform Pair)) {
    uniform Pair p = {3, 4};
    p = f(p);
    return 10 * p.a + p.b;
}

export uniform float apply_varying() {
    uniform float (*varying f)(uniform float) = unary_table[0];
    float x = 0;
    foreach_unique (g in f)
        x = negate_pointer(g(8));
    return extract(x, 0);
}

export void *uniform get_increment() { return (void *uniform)increment; }

// Only the first lane calls f.
export uniform int count_increments(void *uniform f) {
    int x = 0;
    if (programIndex == 0)
        ((Increment)f)(x);
    return reduce_add(x);
}
