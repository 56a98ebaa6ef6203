// Names, conversions, calls and initializers that are wrong.

struct Point { float x; float y; }
struct Sealed { private int secret; __init(int a, int b) { secret = a + b; } }
enum Color { Red, Green }

uniform int limit;
static const int loop = loop /* ERROR "defined in terms of itself" */ + 1;

void fill(out int x) { x = 1; }
void pair(int a, float b) {}
void pair(float a, int b) {}
void only(Point p) {}

struct Counter
{
    int count;
    void bump() { count = /* ERROR "[mutating]" */ 1; }
    [mutating] void reset() { count = 0; }
    property int twice { get { return 2 * count; } }
    static int peek() { return count /* ERROR "is not static" */; }
}

void names(Point point)
{
    limti /* ERROR `did you mean "limit"` */;
    point.z /* ERROR `Point has no member "z"` */ = 1;
    int x = Point /* ERROR "expected int, found the type Point" */;
    Sealed(1, 2).secret /* ERROR "private to Sealed" */;
}

void conversions(float4 v, Point p)
{
    float3 cut = v /* ERROR "converts only with a cast" */;
    Color c = 1 /* ERROR "converts only with a cast" */;
    int n = p /* ERROR "expected int, found a value of type Point" */;
    v + /* ERROR "cannot be applied to (float4, float2)" */ v.xy;
    v.xx = /* ERROR "names an element twice" */ 1;
    v.xy.z /* ERROR "index 2 is out of range for float2" */;
    v.x & /* ERROR "cannot be applied to (float, int)" */ 1;
}

void calls()
{
    const Counter fixed = {};
    fill(limit /* ERROR "shader parameter" */);
    pair( /* ERROR "ambiguous" */ 1, 2);
    pair( /* ERROR "no overload" */ Point());
    only(1 /* ERROR `"p" expects Point` */);
    fixed.reset( /* ERROR "is [mutating]" */);
    Counter counter;
    counter.twice = /* ERROR `has no "set"` */ 2;
    let change = (int n) => counter.count = /* ERROR "only a copy" */ n;
}

void initializers()
{
    Point p = { 1, 2, 3 /* ERROR "too many values for Point" */ };
    Sealed s = { /* ERROR "it takes 2 arguments" */ 1 };
    float3 v = float3( /* ERROR "cannot construct float3" */ 1, 2);
    var unknown = { /* ERROR "cannot infer the type" */ 1, 2 };
}
