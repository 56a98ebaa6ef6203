// Dynamic dispatch on values from the host and from the shader, and arrays with no elements.

interface IShape { float area(); }
struct Square : IShape { float side; float area() { return side * side; } }
struct Box : IShape { float3 size; int copies; float area() { return float(copies) * dot(size, size.yzx); } }
struct Polygon<let N : int> : IShape {
    float sides[N];
    float area() { float sum = 0.5; for (int i = 0; i < N; i++) sum += sides[i]; return sum; }
}
struct Padded { int before; float nothing[0]; int after; }

//TEST_INPUT: type_conformance Square : IShape = 1
//TEST_INPUT: type_conformance Box : IShape = 2
//TEST_INPUT: set shapes = [new Square{3.0}, new Box{{1.0, 2.0, 3.0}, 2}]
StructuredBuffer<IShape> shapes;
//TEST_INPUT: set gain = 2.0
//TEST_INPUT: set favorite = new Box{{2.0, 3.0, 4.0}, 3}
uniform float gain;
uniform IShape favorite;
//TEST_INPUT: ubuffer(data=[1 2 3 4 5 6 7 8], stride=8):out, name=padded
RWStructuredBuffer<Padded> padded;
//TEST_INPUT: ubuffer(stride=12, count=4):out, name=areas
RWStructuredBuffer<float3> areas;

IShape make(uint n)
{
    Polygon<0> empty;
    Polygon<2> two = { { float(n), 7.0 } };
    if (n == 0) return empty;
    if (n == 1) return two;
    return Square(float(n));
}

[numthreads(4, 1, 1)]
void computeMain(uint3 id: SV_DispatchThreadID)
{
    areas[id.x] = float3(shapes[id.x & 1].area(), make(id.x).area(), gain * favorite.area());
    Padded p = padded[id.x];
    p.after += 10 * p.before;
    padded[id.x] = p;
}
