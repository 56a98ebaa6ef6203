// Modifiers, attributes and semantics that are unknown, misplaced or malformed.
[unroll /* WARNING "no effect on a module declaration" */] module annotation_sites;
[Tagg /* WARNING "unknown attribute [Tagg]" */] namespace shapes {}
static using /* WARNING "no effect on a namespace or using" */ shapes;
[numthread /* WARNING `did you mean "numthreads"` */(1, 1, 1)] void misspelled() {}

[loop /* WARNING "no effect on a struct" */] struct Light {
    layout(binding /* WARNING "[vk::binding] has no effect on a field" */ = 1) Texture2D map;
    SamplerState filter /* WARNING "register has no effect on a field" */ : register(s0);
    inline float power /* WARNING `"inline" has no effect on a field` */;
    [mutating /* WARNING "no effect on a property" */] property float area { [branch /* WARNING "no effect on a function" */] get { return 1; } }
    __subscript(uniform int i, inline int j /* WARNING "no effect on a parameter" */) -> int { get { return i; } }
}
[Flags /* WARNING "no effect on an interface" */] interface IShape {
    precise associatedtype Size /* WARNING "no effect on a type alias" */;
}
[Specialize /* WARNING "no effect on an enum" */] enum Suit { [loop /* WARNING "no effect on an enum case" */] Hearts }
[Flags /* WARNING "no effect on an extension" */] extension Light {}
typealias Color = centroid /* WARNING `"centroid" has no effect on a type` */ float4;
typealias Callback = functype(inout /* WARNING `"inout" has no effect on a type` */ int) -> void;
static struct Pair { int first; } pair;

void statements(int count) {
    [unroll /* WARNING "no effect on an if statement" */] if (count > 0) {}
    [branch /* WARNING "no effect on a loop" */] while (count > 0) count--;
    [loop /* WARNING "no effect on a switch" */] switch (count) {}
    [unroll /* WARNING "no effect on this statement" */] { count++; }
    [unroll /* WARNING "no effect on this statement" */] outer: for (;;) break outer;
    [UNROLL /* WARNING "unknown attribute" */] do {} while (false);
    [MaxIters /* ERROR "needs a number" */] for (;;) break;
    [unroll /* WARNING "no effect on a local variable" */] int total = 0;
    no_diff float detached /* WARNING `"no_diff" has no effect on a local variable` */ = 1;
    uint thread /* WARNING "the semantic SV_GroupIndex has no effect on a local" */ : SV_GroupIndex;
    int narrow /* WARNING "a bit width has no effect" */ : 3;
    let twice = ([loop /* WARNING "no effect on a parameter" */] int x) => 2 * x;
    do {} catch (out int code /* WARNING `"out" has no effect` */) {}
}

layout(binding = Missing /* ERROR "not declared" */) Texture2D undeclared;
layout(binding = 1.5 /* ERROR "non-negative integer constant" */) Texture2D fractional;
layout(binding /* ERROR "needs an integer" */) Texture2D unnumbered;
layout(binding = 1, binding /* WARNING "is repeated" */ = 2) Texture2D twice;
layout(location /* WARNING "no effect on a global shader parameter" */ = 1) Texture2D located;
layout(binding /* WARNING "no effect on a static variable" */ = 1) static int counter;
Texture2D legacy : register /* WARNING `"c0" is ignored` */(c0);
Texture2D called : binding /* WARNING "unknown semantic binding(...)" */(0);
row_major column_major float2x2 both /* WARNING `"column_major" conflicts with "row_major"` */;
globallycoherent float* address /* WARNING "no effect on the pointer" */;
uint3 notAnInput /* WARNING "the semantic SV_GroupID has no effect on a global shader parameter" */ : SV_GroupID;
uniform float4x4 transform : WORLDVIEW;
struct Vertex { float4 color : COLOR : TEXCOORD /* WARNING "replaces the semantic COLOR" */; }
struct Table<let L : int> { matrix<float, 2, 2, L> cells /* ERROR "cannot depend on a generic parameter" */; }
tbuffer /* WARNING "laid out as a cbuffer" */ Texels { float texel; }

float exposure /* WARNING "initializer of \"exposure\" is ignored" */ = 2.0;
uniform float gain /* WARNING "is ignored" */ = 2.0;
cbuffer Frame { float time /* WARNING "members of a cbuffer" */ = 1; float step : packoffset /* ERROR "takes a row" */(x1); }
static float scale = 2.0;
[SpecializationConstant] int samples = 4;
[shader("compute")] void main(uniform int count = 3 /* WARNING "default value" */) {}

struct Recursive { int words /* ERROR "size of Recursive depends on itself" */[sizeof(Recursive)]; }
struct Words<T> { int words[alignof(T)]; }
struct Indirect { Words<Indirect> inner /* ERROR "depends on itself" */; }
struct Linked { int words[sizeof(Linked*)]; static const int size = sizeof(Linked); }
