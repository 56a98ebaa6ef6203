// What may hold a resource or an interface value, and what a global constant may depend on.
RWStructuredBuffer<float> samples;
struct View { RWStructuredBuffer<float> data; }
static const View fixedView = { samples };
static View view /* ERROR "make \"view\" static const" */;
void blank() { Texture2D picture = { /* ERROR "no default value" */}; }

struct Pass { ParameterBlock<float4> tint; }
uniform Pass passes /* ERROR "ParameterBlock" */[2];
struct Tree { StructuredBuffer<Tree> branches /* ERROR "buffer of itself" */; }
struct List { List* next; StructuredBuffer<float> values; }

interface ILight { float power(); }
struct Rig { Optional<ILight> lights[2]; }
void dim(inout Rig copied, __constref Rig rig /* ERROR "a value of ILight" */) {}

uniform float gain;
float twice(float x) { return 2 * x; }
float boosted(float x) { return twice(gain) * x; }
static const float Four = twice(2);
static const float Loud /* ERROR "depends on \"gain\"" */ = boosted(1);
