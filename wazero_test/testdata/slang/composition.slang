// Interface values whose concrete types are known compose without a payload.
//TEST_INPUT: set results = out ubuffer(stride=8, count=38)
#include "expect.slangh"

typealias Function = IFunc<int, int>;

int callTwice(Function f, int x) { return f(f(x)); }
int callShifted(Function f, int x) { return callTwice((int y) => f(y) + 1, x); }
Function compose(Function f, Function g) { return (int x) => f(g(x)); }
Function composeTwice(Function f) { return compose(f, f); }
float callAsFloat(IFunc<float, int> f, int x) { return f(x) / 2; }

int callNested(Function f, int x)
{
    let shifted = (int y) => f(y) + 1;
    let doubled = (int y) => 2 * shifted(y) + callTwice((int z) => f(z) - y, y);
    return doubled(x) + int(callAsFloat(shifted, 0) * 2);
}

interface IShape { int getArea(); }
struct Square : IShape { int side; int getArea() { return side * side; } }
struct Strip : IShape { int length; int getArea() { return length; } }
struct Doubled<T : IShape> : IShape { T inner; int getArea() { return 2 * inner.getArea(); } }

int measure(IShape shape) { return shape.getArea(); }
Doubled<T> makeDoubled<T : IShape>(T shape) { return { shape }; }
int measureDoubled(IShape shape) { return measure(makeDoubled(shape)); }

IShape chooseShape(int n)
{
    if (n % 2 == 0)
        return Square(n);
    return Strip(n);
}

void test(int n)
{
    EXPECT(callShifted((int x) => 2 * x, n) == 4 * n + 3);
    EXPECT(composeTwice(compose((int x) => x + n, (int x) => 3 * x))(1) == 9 + 4 * n);
    EXPECT(callNested((int x) => 3 * x, n) == 11 * n + 3);
    EXPECT(measureDoubled(makeDoubled(Square(n))) == 4 * n * n);

    // The concrete type is known only at run time.
    IShape shape = chooseShape(n);
    int area = n % 2 == 0 ? n * n : n;
    EXPECT(measureDoubled(shape) == 2 * area);
    let addArea = (int x) => x + shape.getArea();
    shape = Strip(100);
    EXPECT(addArea(1) == area + 1);
    EXPECT(callTwice(addArea, 0) == 2 * area);
}
