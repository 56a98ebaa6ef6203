// Resources and addresses that are held in structs, passed, returned, and chosen at run time.
#include "expect.slangh"

struct Empty {}

struct Table
{
    Empty nothing;
    float scale;
    StructuredBuffer<float2> pairs;
    float at(int n) { return pairs[n].y * scale; }
    [mutating] void twice() { scale *= 2; }
}

struct Scene
{
    float4 tint;
    Table tables[2];
    ConstantBuffer<float4> inner;
}

ParameterBlock<Scene> scene;
RWStructuredBuffer<int> clearedA, clearedB;
RWByteAddressBuffer bytes;
static const RWStructuredBuffer<int> alias = clearedB;

RWStructuredBuffer<int> either(bool isFirst)
{
    if (isFirst)
        return clearedA;
    return clearedB;
}

void add(RWStructuredBuffer<int> to, int at, int amount) { to[at] += amount; }
void addToAlias(int at) { add(alias, at, 100); }
void bump(__ref int place) { place++; }
void bumpBoth(__ref int x, __ref int y) { x++; y += x; }
Table pick(int n) { return scene.tables[n]; }
float tintOf(ParameterBlock<Scene> s) { return s.tint.w; }

void test(int n)
{
    EXPECT(tintOf(scene) == 3 && scene.inner.z == 2);
    EXPECT(scene.tables[n % 2].at(n) == (2 * n + 1) * (4 + 4 * (n % 2)));
    Table copy = scene.tables[1];
    for (int i = 0; i < n % 3; i++)
        copy.twice();
    EXPECT(copy.at(1) == 3 * (8 << n % 3));

    Table chosen = n < 10 ? pick(n % 2) : copy;
    EXPECT(chosen.at(0) == (n < 10 ? 4 + 4 * (n % 2) : 8 << n % 3));

    add(either(n % 2 == 0), n, 1);
    if (n < 10)
        add(n < 20 ? clearedA : clearedB, n, 100);
    else
        addToAlias(n);
    EXPECT(clearedA[n] == int(n % 2 == 0) + 100 * int(n < 10));
    EXPECT(clearedA[n] + clearedB[n] == 101);

    RWStructuredBuffer<int> from = clearedA, to = clearedB;
    from[100 + n] = 1;
    for (int i = 0; i < n % 4; i++)
    {
        to[100 + n] = from[100 + n] * 3;
        let spare = from;
        from = to;
        to = spare;
    }
    EXPECT(from[100 + n] == int4(1, 3, 9, 27)[n % 4]);

    RWStructuredBuffer<int> both[2];
    for (int i = 0; i < 2; i++)
        both[i] = either(i == 0);
    both[n % 2][200 + n] = 7;
    bump(clearedA[200 + n]);
    EXPECT(clearedA[200 + n] == (n % 2 == 0 ? 8 : 1));

    int local[3] = { 1, 2, 3 }, same = 5;
    bump(local[n % 3]);
    bumpBoth(same, same);
    EXPECT(local[n % 3] == n % 3 + 2 && same == 12);

    EXPECT(bytes.Load<float3>(12 * n) == float3(0, 1, 2) + 3 * n);
    bytes.Store<uint16_t>(1000 + 2 * n, uint16_t(n));
    EXPECT(bytes.Load<uint16_t>(1000 + 2 * n) == n);
}
