// Interfaces inside interfaces.
//
// A value of an interface type is two tags and a payload big enough for any
// type that conforms. A Solid holds an IShape, so IShape must be sized
// before IBody can be.
//
// Try: add `float4 extra;` to Ring, and both sizes grow.
// Try: give Ring a field `IBody owner;`. No size could be big enough, and
// the error shows why.

import playground;
import printing;

interface IShape
{
    float area();
}

struct Square : IShape
{
    float side;
    float area() { return side * side; }
}

struct Ring : IShape
{
    float inner, outer;
    __init(float hole, float rim) { inner = hole; outer = rim; }
    float area() { return 3.14159 * (outer * outer - inner * inner); }
}

interface IBody
{
    float volume();
}

struct Ball : IBody
{
    float radius;
    float volume() { return 4.18879 * radius * radius * radius; }
}

struct Solid : IBody
{
    IShape base;
    float height;
    float volume() { return base.area() * height; }
}

IBody bodyFor(uint thread)
{
    if (thread == 0)
        return Ball(1);
    IShape base = Square(thread);
    if (thread % 2 == 0)
        base = Ring(1, thread);
    return Solid(base, 10);
}

[shader("compute")]
[numthreads(5, 1, 1)]
[playground::CALL(5, 1, 1)]
void measure(uint thread: SV_DispatchThreadID)
{
    if (thread == 0)
    {
        print("Ring    %2d bytes, the largest shape\n", sizeof(Ring));
        print("IShape  %2d bytes: 16 of tags, and room for a Ring\n", sizeof(IShape));
        print("Solid   %2d bytes: an IShape and a float\n", sizeof(Solid));
        print("IBody   %2d bytes: 16 of tags, and room for a Solid\n\n", sizeof(IBody));
    }
    // The five threads run side by side, each with its own types.
    IBody body = bodyFor(thread);
    print("thread %d has a %s of volume %.2f\n", thread, body is Ball ? "Ball " : "Solid", body.volume());
}
