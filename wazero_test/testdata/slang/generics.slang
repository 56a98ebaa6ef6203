// Generics with type, value and variadic parameters, and the interfaces that constrain them.
//TEST_INPUT: set results = out ubuffer(stride=8, count=38)
#include "expect.slangh"

interface IMeasure
{
    associatedtype Unit : IArithmetic;
    static const int dimensions;
    Unit measure();
    static This unit();
    Unit doubled() { return measure() + measure(); }
}

interface IGrowable : IMeasure
{
    [mutating]
    void grow<let by : int>();
}

struct Rod : IGrowable
{
    typealias Unit = int;
    static const int dimensions = 1;
    int length;
    int measure() { return length; }
    static Rod unit() { return { 1 }; }
    [mutating]
    void grow<let by : int>() { length += by; }
}

struct Tile<T : __BuiltinFloatingPointType> : IGrowable
{
    typealias Unit = T;
    static const int dimensions = 2;
    T side;
    T measure() { return side * side; }
    static Tile<T> unit() { return { T(1) }; }
    [mutating]
    void grow<let by : int>() { side = side * T(by); }
}

M.Unit grown<M : IGrowable>(M m)
{
    m.grow<3>();
    return m.doubled() + M.unit().measure();
}

int dimensionsOf<M>(M m) where M : IMeasure { return M.dimensions; }

struct Stack<T, let capacity : int>
{
    T items[capacity];
    int size;

    [mutating]
    void push(T item) { items[size++] = item; }
    [mutating]
    T pop() { return items[--size]; }

    Stack<T, capacity * 2> widened()
    {
        Stack<T, capacity * 2> wide;
        wide.size = 0;
        for (int i = 0; i < size; i++)
            wide.push(items[i]);
        return wide;
    }
}

extension<let N : int> vector<int, N>
{
    int total()
    {
        int sum = 0;
        for (int i = 0; i < N; i++)
            sum += this[i];
        return sum;
    }
}

void addTo(inout int sum, int term) { sum += term; }

int sumOfDimensions<each M : IMeasure>(expand each M all)
{
    int sum = 0;
    expand addTo(sum, dimensionsOf(each all));
    return sum * 10 + countof(M);
}

int classify<T>(T value)
{
    if (T is int)
        return 1;
    return sizeof(T);
}

int applyTwice<F : IFunc<int, int>>(F f, int x) { return f(f(x)); }

Optional<int> halved(int n)
{
    if (n % 2 != 0)
        return none;
    return n / 2;
}

void test(int n)
{
    Rod rod = { n };
    Tile<float> tile = { n };
    EXPECT(grown(rod) == 2 * (n + 3) + 1 && rod.length == n);
    EXPECT(grown(tile) == 18 * n * n + 1);
    EXPECT(sumOfDimensions(rod, tile, Tile<double>.unit()) == 53 && sumOfDimensions() == 0);

    Stack<Rod, 2> stack;
    stack.size = 0;
    for (int i = 0; i <= n % 2; i++)
        stack.push(Rod(n + i));
    var wide = stack.widened();
    wide.push(Rod(-1));
    EXPECT(wide.pop().length == -1 && wide.pop().length == n + n % 2 && wide.items.getCount() == 4);

    EXPECT(int3(n, 1, 2).total() == n + 3);
    EXPECT(classify(n) == 1 && classify(float3(0)) == 12);
    EXPECT(applyTwice((int x) => x * 2 + n, 1) == 4 + 3 * n);

    var pair = makeTuple(n, 0.5);
    pair._1 += n;
    EXPECT(concat(pair, pair._1_0)._2 == n + 0.5);

    if (let whole = halved(n))
        EXPECT(whole * 2 == n);
    else
        EXPECT(n % 2 == 1 && !halved(n).hasValue);
}
