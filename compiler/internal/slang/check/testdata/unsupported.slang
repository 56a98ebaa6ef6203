// A program may use the name of an unsupported library type for its own.
struct TensorView { float3 origin; }
TensorView view;

struct Box<T> { T held; }
Box<row_major float2x2> boxed /* WARNING "row_major is not supported in this generic argument" */;

__func_extension /* ERROR "__func_extension is not supported" */ fwd_diff(spread)() -> void { }
template /* ERROR "template is not supported" */ <typename T> T same(T x) { return x; }

// The names of other languages are translated.
void foreign() { vec3 /* ERROR "Slang calls it \"float3\"" */ v; }
