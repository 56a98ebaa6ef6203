// What the checker decides: overloads, inference, conversions, initializers and what meets a requirement.
//TEST_INPUT: set results = out ubuffer(stride=8, count=38)
#include "expect.slangh"

int which(int x) { return 1; }
int which(uint x) { return 2; }
int which(float x) { return 3; }
int which(float3 x) { return 4; }
int which<T>(T[2] x) { return 5; }

interface IPlain {}
interface IFancy : IPlain {}
struct Plain : IPlain {}
struct Fancy : IFancy {}
int rank<T>(T x) { return 0; }
int rank<T : IPlain>(T x) { return 1; }
int rank<T : IFancy>(T x) { return 2; }

int lengthOf<T, let N : uint>(T values[N]) { return int(N); }
int lastOf(int values[]) { return values[values.getCount() - 1]; }
Array<int, 2 * N> twice<let N : int>(int values[N])
{
    int result[N + N];
    for (int i = 0; i < 2 * N; i++)
        result[i] = values[i % N];
    return result;
}

float widen<T>(T x) where float(T) { return float(x); }
float widenQuietly<T>(T x) where float(T) implicit { return x; }

int scaled(int x, int by = 2, float3 unused = float3(1, 2, 3)) { return x * by; }

enum Level { Low = -1, High = 2 }
bool precedes<T : IComparable>(T a, T b) { return a < b; }

void overloads(int n)
{
    EXPECT(precedes(Level.Low, Level.High) && !precedes(Level.High, Level.High));
    int pair[] = { n, 7 };
    EXPECT(which(n) == 1 && which(uint(n)) == 2 && which(1.5h) == 3 && which(int3(n)) == 4 && which(pair) == 5);
    EXPECT(which(int8_t(n)) == 1 && which(uint16_t(n)) == 2 && which(true) == 1);
    EXPECT(rank(n) == 0 && rank(Plain()) == 1 && rank(Fancy()) == 2);
    EXPECT(lengthOf(pair) == 2 && lastOf(pair) == 7 && twice(pair)[2] == n);
    EXPECT(widen(n) == n && widenQuietly(1.5h) == 1.5);
    EXPECT(scaled(n) == 2 * n && scaled(n, 3) == 3 * n);
    EXPECT(sqrt(4) == 2.0 && max(n, 0.5) >= 0.5);
    EXPECT(clamp(float2(-1, 2), 0, 1) == float2(0, 1));
}

interface IStore
{
    associatedtype Item;
    static const float weight;
    property int count { get; set; }
    __init(int count);
    Item at(int index);
    int describe() { return -1; }
}

struct Counted { int count; }

// An inherited field is the property, a made-up constructor the initializer, and a generic method "at".
struct Squares : Counted, IStore
{
    typealias Item = int;
    static const float weight = 0.25;
    T at<T : __BuiltinIntegerType>(T index) { return index * index; }
}

int probe<S : IStore>(int n) where S.Item == int
{
    S store = S(n);
    store.count += 1;
    return store.at(store.count) + store.describe() + int(S.weight * 4);
}

interface IMaker
{
    associatedtype Made : IValued;
    Made make();
    int use(Made made);
}
interface IValued { int value(); }
interface INamed { int name(); }
struct One : IValued, INamed { int value() { return 1; } int name() { return 10; } }
struct Many : IValued, INamed { int3 parts; int value() { return parts.z; } int name() { return 20; } }
struct OneMaker : IMaker { typealias Made = One; One make() { return One(); } int use(One made) { return 5; } }
struct ManyMaker : IMaker { typealias Made = Many; Many make() { return { { 2, 3, 4 } }; } int use(Many made) { return made.parts.y; } }

IMaker maker(bool isOne)
{
    if (isOne)
        return OneMaker();
    return ManyMaker();
}

int both(IValued & INamed x) { return x.value() + x.name(); }

void requirements(int n)
{
    EXPECT(probe<Squares>(n) == (n + 1) * (n + 1));

    // What a variable made keeps its type when the variable is assigned.
    bool isOdd = n % 2 == 1;
    IMaker current = maker(isOdd);
    let made = current.make();
    EXPECT(current.use(made) == (isOdd ? 5 : 3));
    let again = () => current.use(current.make());
    current = maker(!isOdd);
    EXPECT(again() == (isOdd ? 5 : 3));
    EXPECT(made.value() == (isOdd ? 1 : 4));

    IValued & INamed either = One();
    if (isOdd)
        either = Many(int3(n));
    EXPECT(both(either) == (isOdd ? n + 20 : 11));
}

struct Inner { int a = 3; int2 b; }
struct Outer { Inner inner; float c = 0.5; int d[40]; }
struct Chained { int first = 2; int second = first * 5; }

void initializers(int n)
{
    Outer unset;
    EXPECT(unset.inner.a == 3 && unset.c == 0.5);
    Outer flat = { n, 1, 2, 4.0, 9 };
    EXPECT(flat.inner.a == n && flat.inner.b.y == 2 && flat.c == 4 && flat.d[0] == 9 && flat.d[39] == 0);
    Inner several[3] = { { n } };
    EXPECT(several[0].a == n && several[2].a == 3);
    int grid[][] = { { 1, 2 }, { 3 }, { 5, n } };
    EXPECT(countof(grid) == 3 && grid[1][1] == 0 && grid[2][1] == n);
    EXPECT(Chained().second == 10);
    EXPECT(float4(float2(1, 2), n, 4).zw == float2(n, 4));
    EXPECT(((float2x2)float3x3(1, 2, 3, 4, 5, 6, 7, 8, 9))[1] == float2(4, 5));
}

struct Tally<T> { static int count = 100; }

int firstSeen(int n)
{
    static int first = n;
    return first;
}

Ref<int> slot<let size : int>(int index)
{
    static int slots[size];
    return slots[index];
}

void statics(int n)
{
    Tally<int>.count += n;
    Tally<float>.count += 1;
    EXPECT(Tally<int>.count == 100 + n && Tally<float>.count == 101);
    EXPECT(firstSeen(n) == n && firstSeen(-1) == n);
    slot<2>(1) = n;
    slot<3>(1) = 7;
    EXPECT(slot<2>(1) == n);
}

int negate(int x) { return -x; }
float apply(functype(int) -> float f, int x) { return f(x); }
R compose<R, F : IFunc<R, int>>(F f, int x) { return f(x + 1); }

struct Scaler
{
    int by;
    int run(int x) { return compose((int y) => compose((int z) => z * by + x, y), x); }
}

void functions(int n)
{
    EXPECT(apply(negate, n) == -n && apply((int x) => x * 2, n) == 2 * n);
    EXPECT(Scaler(3).run(n) == (n + 2) * 3 + n);
}

void test(int n)
{
    overloads(n);
    requirements(n);
    initializers(n);
    statics(n);
    functions(n);
}
