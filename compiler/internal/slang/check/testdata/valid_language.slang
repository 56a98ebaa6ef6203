// A little of everything, with no errors.

namespace shapes
{
    interface IShape<T : __BuiltinFloatingPointType>
    {
        associatedtype Key : IComparable;
        static const int corners;
        property T scale { get; set; }
        __subscript(int i) -> T { get; }
        __init(T size);
        Key key();
        T area() { return scale * scale; }
    }

    struct Base { int id = 3; uint flags : 4; }

    struct Square : Base, IShape<float>
    {
        typealias Key = int;
        static const int corners = 4;
        float scale;
        __init(float size) { scale = size; }
        __subscript(int i) -> float { get { return scale * i; } }
        int key() { return id + flags; }
    }
}

using shapes;

enum Failure : uint { Empty, Full = Empty + 2 }

cbuffer Settings { float3x3 turn; int* counts; }
RWStructuredBuffer<float> output;

extension<S : IShape<float>> S
{
    [mutating] void grow(float by = 2) { scale *= by; }
}

Square operator+(Square a, Square b) { return Square(a.scale + b[1]); }

int total<each T>(expand each T values) where T == int
{
    int sum = 0;
    expand sum += each values;
    return sum + countof(T);
}

vector<T, N> fill<T, let N : int = 2>(T x) where T : __BuiltinArithmeticType { return x; }

int take(int n) throws Failure
{
    defer output[0] = 1;
    if (n == 0)
        throw Failure.Empty;
    return n;
}

float measure(IShape<float> shape, functype(float) -> float f)
{
    shape.Key key = shape.key();
    if (let square = shape as Square)
        return f(square.area());
    return key < key ? 0 : 1;
}

[numthreads(Square.corners, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    Square squares[] = { { 1.0 }, Square(2) + Square(3) };
    squares[0].grow();
    var pair = makeTuple(id.xy, turn._m00_m11);
    Optional<int> maybe = none;
    outer: for (int i = 0; i < total(1, 2); i++)
    {
        switch (Failure(i))
        {
        case Failure.Full: break outer;
        default: continue;
        }
    }
    do { maybe = try take(*counts); } catch (e : Failure) { maybe = int(e); }
    output[pair._0.x] = measure(squares[1], (float x) => x + fill(pair._1.y).x) + sizeof(Base);
}
