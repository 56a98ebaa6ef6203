// A value that is passed to a call has a preferred register in wazero. Reloading it after the call
// must not evict the temporary of a select.
static uniform float total;

static noinline void add(uniform float x) { total += x; }

static noinline uniform float select_after_call(uniform float x, uniform bool condition) {
    uniform float argument = x + 1;
    add(argument);
    uniform float other = total * 3;
    return condition ? argument : other;
}

export void main() {
    for (uniform int n = 0; n < 2; n++) {
        total = 0;
        assert(select_after_call(n + 1, n == 0) == (n == 0 ? 2 : 9));
    }
}
