// Places and values where two features meet.
//TEST_INPUT: set results = out ubuffer(stride=8, count=38)
//TEST_INPUT: set counters = ubuffer(stride=8, count=1)
//TEST_INPUT: set turns = ubuffer(data=[1.0 2.0 3.0 4.0], stride=16)
#include "expect.slangh"

struct Counter
{
    Atomic<int> hits;
    int plain;

    [mutating]
    void hit() { hits.add(1); }
}

RWStructuredBuffer<Counter> counters;
StructuredBuffer<column_major float2x2> turns;
groupshared int bins[4];

void countInto(inout int all[4], int n) { InterlockedAdd(all[n % 4], 1); }

void atomics(int n)
{
    if (n % groupSize < 4)
        bins[n % groupSize] = 0;
    GroupMemoryBarrierWithGroupSync();
    counters[0].hit();
    countInto(bins, n % groupSize);
    GroupMemoryBarrierWithGroupSync();
    EXPECT(counters[0].hits.load() >= groupSize);
    EXPECT(bins[0] == 5 && bins[3] == 4);
    EXPECT(turns[0][0] == float2(1, 3));
}

struct Inner
{
    int2 cells[2];
    __subscript(int i)->int2 { ref { return cells[i]; } }
    [mutating]
    int bump() { return ++cells[0].x; }
}

struct Outer
{
    Inner held;
    int writes;
    property Inner inner { get { return held; } set { held = newValue; writes++; } }
}

void accessors(int n)
{
    Outer outer = {};
    outer.inner[n % 2].y = n;
    outer.inner.cells[1].x += 3;
    EXPECT(outer.inner.bump() == 1 && outer.writes == 3);
    EXPECT(outer.held[n % 2].y == n && outer.held[1].x == 3 && outer.held[0].x == 1);
}

void setAll<each T : __BuiltinArithmeticType>(int to, out expand each T places) { expand each places = (each T)(to); }
void nothing() {}
T pass<T>(IFunc<T> f) { return f(); }

interface IParser
{
    int parse(int n) throws int;
}

struct Strict : IParser
{
    int parse(int n) throws int
    {
        if (n > 5)
            throw n;
        return -n;
    }
}

struct Lenient : IParser
{
    int parse(int n) { return 100; }
}

int parseOr(IParser parser, int n)
{
    do
    {
        return try parser.parse(n);
    }
    catch (bad: int)
    {
        return bad * 2;
    }
}

struct PerType<T>
{
    static int uses = sizeof(T);
}

void test(int n)
{
    atomics(n);
    accessors(n);

    int2 whole;
    float real;
    setAll(n, whole.y, real);
    EXPECT(whole.y == n && real == n);
    n > 3 ? nothing() : nothing();
    EXPECT(pass<int>(() => n + 1) == n + 1);

    IParser parser = Strict();
    if (n % 2 == 1)
        parser = Lenient();
    EXPECT(parseOr(parser, n) == (n % 2 == 1 ? 100 : n > 5 ? 2 * n : -n));

    PerType<double>.uses += n;
    EXPECT(PerType<double>.uses == 8 + n && PerType<half>.uses == 2);
    EXPECT(asuint(16777217.0000000000000000001) == 0x4B800001);
    EXPECT(getStringHash("a\0b") != getStringHash("a"));

    switch (n > 7)
    {
    case true:
        EXPECT(n > 7);
        break;
    default:
        EXPECT(n <= 7);
    }
}
