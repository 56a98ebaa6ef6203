// Layouts that no target can be told, so that their buffers become arrays of words.
#include "expect.slangh"

struct Loose { float first; float list[3]; column_major float2x2 small; }
ConstantBuffer<Loose, Std430DataLayout> close;
struct Inner { uint64_t wide; float tail; }
struct Outer { Inner inner; float inPadding; float3 after; }
StructuredBuffer<Outer, ScalarDataLayout> packed[2];

void test(int n)
{
    EXPECT(close.list[n % 3] == 1 + n % 3 && close.small[n % 2] == float2(4, 6) + n % 2);
    Outer outer = packed[1][n];
    EXPECT(outer.inner.tail == 8 * n + 2 && outer.inPadding == 8 * n + 3 && outer.after.z == 8 * n + 6);
}
