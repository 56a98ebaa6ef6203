// The GLSL module changes the meaning of "*" on matrices and of "==" on vectors.
//TEST_INPUT: set results = out ubuffer(stride=8, count=38)
#version 460
#include "expect.slangh"

void test(int n)
{
    mat2 shear = mat2(1, 0, n, 1), scale = mat2(2, 0, 0, 3);
    EXPECT(shear * vec2(1, 2) == vec2(1 + 2 * n, 2));
    EXPECT(vec2(1, 2) * shear == vec2(1, n + 2));
    shear *= scale;
    EXPECT(shear[1] == vec2(3 * n, 3));
    EXPECT(ivec2(n, 1) != ivec2(n, 2));
    EXPECT(mix(vec2(0, 4), vec2(8, 8), 0.25) == vec2(2, 5));
    EXPECT(mix(vec2(0, 4), vec2(8, 8), lessThan(ivec2(0, 1), ivec2(1, 1))) == vec2(8, 4));
    EXPECT(mod(-1.0, 4.0) == 3 && gl_WorkGroupSize.x == groupSize);
}
