// As in ispc, the variables of a declaration come into scope at its semicolon.

enum { Four = 4 };
static const uniform int base = 5;
uniform int global = 7;
struct Node { Node * uniform next; };

static float twice(float x) { return 2 * x; }

static uniform int shadow_parameter(uniform int size) {
    uniform int size = size * 2 + 1;
    return size;
}

template <int N> uniform int shadow_template_parameter() {
    uniform int N = N + 1;
    return N;
}

// With no outer declaration, which ispc rejects, C's rule applies.
static const uniform int first = 1, second = first + 1;
static uniform Node ring = {&ring};

export void main() {
    assert(shadow_parameter(20) == 41 && shadow_template_parameter<2>() == 3);
    uniform int n = 2;
    uniform int8 small = 0;
    {
        float twice = twice(programIndex);
        uniform int abs = abs(-3), Four = Four + 1, global = global + 1;
        assert(twice == 2 * programIndex && abs == 3 && Four == 5 && global == 8);
        static uniform int base = base + 1;
        uniform int64 small = sizeof(small);
        uniform int n[2] = {n, n + 1};
        assert(base == 6 && small == 1 && n[1] == 3);
    }
    {
#pragma ignore warning
        uniform int n = n + 10, later = n + 100;
        assert(n == 12 && later == 102);
    }
    uniform int sum = 0;
    for (uniform int n = n + 2; n < 6; n++)
        sum += n;
    assert(sum == 9);
    {
        uniform int &n = n;
        n = 7;
    }
    assert(n == 7 && global == 7);
    {
        unmasked { uniform int kept = 3; }
        uniform int kept = kept + 1;
        assert(kept == 4);
    }

    uniform int a = 1, b = a + 1;
    uniform float min = 1, max = max(min, 4.0f), range = max - min;
    uniform Node node = {&node};
    assert(b == 2 && range == 3 && node.next == &node && second == 2 && ring.next == &ring);
}
