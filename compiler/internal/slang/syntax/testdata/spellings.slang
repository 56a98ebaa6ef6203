// Old and rare spellings, all of which parse.
module spellings;
implementing "whole.slang";
__exported import tools.noise;
__include part;
#pragma warning(disable: 1234)

type_param TShape : IShape;
typedef struct { int x, *y, z[2]; } Packed;
typedef unsigned int Word, Words[4];
cbuffer Frame : register(b0, space1) { row_major float4x4 view : packoffset(c0); };
[[vk::binding(0, 1)]] layout(std430) globallycoherent RWStructuredBuffer<vector<float, 2>> points;
static const struct { uint low : 4, high : 4; } nibbles = { 1, 2, };
namespace a.b::c { using namespace ::d; enum class Mode : uint8_t { Slow = 1, Fast } }
export struct Chosen : IShape = Circle;

interface IShape<T = float, int N = 2, let each Sizes : int> : IA & IB {
    associatedtype Part : IShape where Part.Unit == T;
    property area : T { get; [nonmutating] set(T value); }
    static const int sides;
}

__generic<T : IArithmetic> __extension vector<T, 2> where optional T : IFloat where int(T) implicit {
    __init<U>(first : U, inout no_diff U) {}
    __subscript(int row, int column) -> T { ref { return this.x; } }
    func operator()(x : int) throws Error -> int { throw Error.Bad; }
}

float4 shade(sample float2 uv : TEXCOORD0, functype(int) -> int f) : SV_Target {
    float sample = 1.#INF, line = 0x1p-2;
    outer: [unroll] while (true) { defer sample++; break outer; }
    $for (i in Range(1, 3)) if (let v = find(i)) line += v; else discard;
    do { try f(1); } catch (e : Error) {} catch {}
    __target_switch { case hlsl: __intrinsic_asm "shade"; case spirv: return spirv_asm { OpNop }; }
}
