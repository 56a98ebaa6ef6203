// Every kind of type, in use.

typedef struct { float r, g, b; } Color;
typedef struct Node Node;
struct Node { Node *next; int weights[2]; uniform int shared; } __attribute__((aligned(32)));
struct Body { float mass; float<3> at; int16 tags[2]; };
struct Counter { uniform int &total; };
enum Mode { OFF, ON = 4, AUTO };
typedef float (*Curve)(float);

extern uniform int table[];
uniform int table[] = { 1, 2, 3 };
static const uniform count = sizeof(table) / sizeof(table[0]);
uniform int * uniform last = table + count - 1;
soa<4> Color palette[1] = { { { 1, 2, 3, 4 }, { 5 } } };

float twice(float x) { return 2 * x; }
uniform Curve curves[2] = { twice, NULL };

Color shade(const Color &base, float gain = 0.5) {
    Color result = { base.r * gain };
    return result;
}

template <typename T> float firstMass(soa<8> T list[]) { return list[0].mass; }

uniform int &first(uniform int list[]) { return list[0]; }

float records(uniform Node nodes[], int i, uniform Color flat) {
    static uniform int calls = 0;
    uniform Counter counter = { calls };
    Color wide = flat, cleared = { 0 };
    uniform Node *chosen = &nodes[i];
    Node copy = *chosen;
    nodes[i] = copy;
    counter.total++;
    first(table) += 2;
    int grid[][] = { { 1, 2 }, { 3, 4 } }, perLane = { 1, calls, 3, 4 };
    Mode mode = ON;
    mode |= AUTO;
    ++mode;
    return shade(i ? wide : cleared).g + nodes->next->weights[i] + grid[i][perLane] + curves[i](mode);
}

float slices(soa<8> Body bodies[], soa<8> Body &block, int i) {
    soa<2> Color local[1] = { { { 1, 2 } } };
    soa<8> Body *p = bodies + i, *none = NULL;
    Body one = *p;
    bodies[i + 1] = one;
    p->tags[1]++;
    if (p && p != none && p < &block)
        return p - bodies + (int)&bodies[3].mass;
    return p->at.y + local[1].r + firstMass(bodies);
}

float vectors(uniform float<3> a, int<3> b, float16 h) {
    float<3> c = a < b ? a : b + h;
    c.x += (-c).zyx[b.x];
    b <<= 1;
    bool<3> either = !b || c > 0;
    return either.z;
}

void heap(int n) {
    Color *colors = new Color[n];
    uniform Color * uniform one = uniform new Color(1, 2, 3);
    soa<4> Color * uniform blocks = uniform new soa<4> Color[2];
    void * uniform scratch = alloca(16);
    print("% at % and %\n", n, colors, ON);
    assert(scratch != 0);
    delete[] colors;
    delete one;
    delete blocks;
}
