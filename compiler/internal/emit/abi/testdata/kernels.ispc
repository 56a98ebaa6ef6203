// What the tests of the bindings call.

enum Shape { CIRCLE, SQUARE = 7 };
struct Point { float x, y; };
struct Body { int8 tag; double mass; Point at; float<3> speed; bool alive; Shape shape; int16 grid[2][2]; };
struct Meters { float value; };
struct Nothing {};
struct Node { int value; Node * next; };
struct Span { int count; float * data; };
struct Counter;

export void saxpy(uniform int n, uniform float a, const uniform float x[], uniform float y[]) {
    foreach (i = 0 ... n)
        y[i] += a * x[i];
}

export uniform float sum(const uniform float values[], uniform int n) {
    float total = 0;
    foreach (i = 0 ... n)
        total += values[i];
    return reduce_add(total);
}

export void cheat(const uniform int values[]) { ((uniform int * uniform)values)[0] = 99; }
export uniform int distance(uniform int * uniform from, const uniform int * uniform to) { *from = -1; return to - from; }
export uniform bool is_null(const uniform float * uniform p) { return p == NULL; }
export uniform int8 negate8(uniform int8 x) { return -x; }
export uniform uint32 invert32(uniform uint32 x) { return ~x; }
export uniform uint64 twice64(uniform uint64 x) { return 2 * x; }
export uniform float16 halve(uniform float16 x) { return x * 0.5f16; }
export uniform Shape other(uniform Shape shape) { return shape == CIRCLE ? SQUARE : CIRCLE; }
export uniform Meters double_length(uniform Nothing nothing, uniform Meters m) { m.value *= 2; return m; }
export uniform Point middle(uniform Point a, const uniform Point &b) { uniform Point p = {(a.x + b.x) / 2, (a.y + b.y) / 2}; return p; }
export void divide(uniform int a, const uniform int &b, uniform int &quotient) { quotient = a / b; }
export void reverse(uniform float<3> &v) { v = v.zyx; }
export void number_lanes(varying int * uniform lanes) { *lanes = programIndex; }

export void move(uniform Body bodies[], uniform int n) {
    foreach (i = 0 ... n) {
        bodies[i].at.x += bodies[i].speed.z * bodies[i].mass;
        bodies[i].alive = bodies[i].tag < 0;
        bodies[i].shape = SQUARE;
        bodies[i].grid[1][0] = bodies[i].grid[0][1] + i;
    }
}

export uniform int total(uniform Node * uniform node) {
    uniform int sum = 0;
    for (; node != NULL; node = node->next)
        node->value = sum += node->value;
    return sum;
}

export void fill(uniform Span span) {
    foreach (i = 0 ... span.count)
        span.data[i] = i;
}

export uniform Counter * uniform new_counter() { return (uniform Counter * uniform)uniform new uniform int(40); }
export uniform int count(uniform Counter * uniform counter) { return ++*(uniform int * uniform)counter; }

export void greet(uniform int n) { print("hello %\nno newline", n); }
export void require(uniform bool holds) { assert(holds); }

extern "C" uniform Point outside(uniform int8 small, uniform Point p, uniform bool flag, uniform Meters m, uniform int64 big);
extern "C" uniform float peek(const uniform float * uniform p);

export uniform float call_out(uniform float x) {
    uniform Point p = {1, 2};
    uniform Meters m = {0.5};
    p = outside(-3, p, true, m, 1ll << 40);
    return p.x + p.y + peek(&x);
}

// Names that JavaScript or Go keep for themselves.
struct Module { int type, __proto__, Type; };
export uniform int then(uniform int func, uniform int class, uniform int call, uniform Module bind) {
    return func + class + call + bind.type + bind.__proto__ + bind.Type;
}
export uniform int close() { return 3; }
