// Values of interface types, where the threads of one gang hold different types.
//TEST_INPUT: set results = out ubuffer(stride=8, count=38)
#include "expect.slangh"

interface INamed
{
    int code();
}

interface IShape : INamed
{
    associatedtype Corner : INamed;
    float area();
    Corner corner();
    [mutating]
    void scale(float by);
    property float width { get; set; }
    T pick<T>(T first, T second);
}

struct Mark<let N : int> : INamed
{
    int offset;
    int code() { return N + offset; }
}

struct Square : IShape
{
    typealias Corner = Mark<100>;
    float side;
    int code() { return 1; }
    float area() { return side * side; }
    Corner corner() { return { int(side) }; }
    [mutating]
    void scale(float by) { side *= by; }
    property float width { get { return side; } set { side = newValue; } }
    T pick<T>(T first, T second) { return first; }
}

struct Strip : IShape
{
    typealias Corner = Mark<200>;
    double length;
    half thickness;
    bool folded;
    int none[0];
    int code() { return 2; }
    float area() { return float(length) * thickness / (folded ? 2 : 1); }
    Corner corner() { return { 0 }; }
    [mutating]
    void scale(float by) { length *= by * by; }
    property float width { get { return float(length); } set { length = newValue; } }
    T pick<T>(T first, T second) { return second; }
}

struct Scene
{
    IShape shapes[2];
}

IShape make(int n)
{
    if (n % 2 == 0)
        return Square(n);
    Strip strip;
    strip.length = n, strip.thickness = 4, strip.folded = true;
    return strip;
}

float areaOf<S : IShape>(S shape) { return shape.area(); }
int codeOf(INamed named) { return named.code(); }
void triple(inout IShape shape) { shape.scale(3); }

void test(int n)
{
    bool isSquare = n % 2 == 0;
    float area = isSquare ? n * n : 2 * n;
    IShape shape = make(n);
    EXPECT(shape.area() == area && areaOf(shape) == area);
    EXPECT(codeOf(shape) == 1 + n % 2);
    EXPECT(shape.corner().code() == (isSquare ? 100 + n : 200));
    EXPECT(shape.pick(int2(1, 2), int2(3, 4)).y == (isSquare ? 2 : 4));

    triple(shape);
    EXPECT(shape.area() == 9 * area);
    shape.width = 5;
    shape.width += 1;
    EXPECT(shape.area() == (isSquare ? 36 : 12));

    EXPECT((shape is Square) == isSquare);
    if (let strip = shape as Strip)
        EXPECT(strip.folded && !isSquare);
    else
        EXPECT(isSquare);

    Scene scene = { { make(2), make(3) } };
    scene.shapes[n % 2].scale(2);
    EXPECT(scene.shapes[0].area() + scene.shapes[1].area() == (isSquare ? 22 : 28));

    int codes = 0;
    for (int i = 0; i < n % 5; i++)
    {
        codes += shape.code();
        shape = make(n + i + 1);
    }
    EXPECT(codes == n % 5 + (n % 5 + n % 2) / 2);
}
