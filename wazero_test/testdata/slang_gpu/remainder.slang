// A remainder is exact, also where the quotient rounds up to an integer.
#include "expect.slangh"

StructuredBuffer<float> words;

void test(int n)
{
    float one = words[1];
    EXPECT(asuint((0.77 * one) % 0.11) == 0x3DE147AC);
    EXPECT(fmod(float2(-7.5, 1) * one, float2(2, 0.1)) == float2(-1.5, asfloat(0x3DCCCCCB)));
    EXPECT((one * n) % 5 == n % 5 && one % asfloat(0x7F800000 + n / 100) == 1);
}
