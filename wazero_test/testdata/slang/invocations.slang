// The size of the dispatch, storage blocks, coherent accesses, and atomic addition of halves.
//TEST_INPUT: set results = out ubuffer(stride=8, count=38)
//TEST_INPUT: set settings = ubuffer(data=[7 9], stride=8)
//TEST_INPUT: set halves = ubuffer(stride=4, count=76)
#include "expect.slangh"

struct Settings { int first; int second; }
GLSLShaderStorageBuffer<Settings> settings;
RWByteAddressBuffer halves;
groupshared int2 pairs[groupSize];

int requirePositive(constexpr int value)
{
    if (value <= 0)
        static_assert(false, "value must be positive");
    return value;
}

void test(int n)
{
    EXPECT(WorkgroupCount() == uint3(2, 1, 1));
    EXPECT(settings.first == 7 && settings.second == 9);
    EXPECT(requirePositive(3) == 3);

    let pair = __getAddress(pairs[n % groupSize]);
    storeCoherent<8, MemoryScope.Workgroup>(pair, int2(n, -n));
    EXPECT(loadCoherent<8, MemoryScope.Workgroup>(pair) == int2(n, -n));

    half previous;
    halves.InterlockedAddF16Emulated(n * 8 + 2, 1.5h, previous);
    halves.InterlockedAddF16Emulated(n * 8 + 2, half(n), previous);
    EXPECT(previous == 1.5h && halves.Load<half2>(n * 8) == half2(0, n + 1.5));

    unsigned int2 none = uint2(n, 1);
    EXPECT(none.x + none.y == n + 1);
}
