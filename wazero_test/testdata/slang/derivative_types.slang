// Derivatives of structs, arrays, tuples and optional values, and through generics and interfaces.
//TEST_INPUT: set results = out ubuffer(stride=8, count=38)
#include "expect.slangh"
#include "slopes.slangh"

// Its Differential is made up, and has only position and speed.
struct Particle : IDifferentiable
{
    float2 position;
    int bounces;
    no_diff float mass;
    float speed[2];

    [mutating] [Differentiable]
    void move(float time, out float energy)
    {
        position += float2(speed[0], speed[1]) * time;
        bounces++;
        energy = mass * speed[0] * speed[0];
    }
}

struct Change : IDifferentiable { float amount; }

struct Named : IDifferentiable
{
    typealias Differential = Change;
    [DerivativeMember(Change.amount)] float value;
}

[Differentiable]
float cube(Named n) { return n.value * n.value * n.value; }

struct Both<T : IDifferentiable> : IDifferentiable { T first, second; }

[Differentiable]
Both<T> swapped<T : IDifferentiable>(Both<T> both) { return { both.second, both.first }; }

[Differentiable]
T square<T : IFloat>(T x) { return x * x; }

[Differentiable]
Tuple<float, Optional<float>> split(float x, int n) { return makeTuple(square(x), n % 2 == 0 ? Optional<float>(3 * x) : none); }

[Differentiable]
float joined(float x, int n)
{
    let parts = split(x, n);
    return parts._0 + (parts._1.hasValue ? parts._1.value : 0);
}

interface IShape : IDifferentiable
{
    [Differentiable] float area();
}

struct Square : IShape
{
    float side;
    [Differentiable] float area() { return side * side; }
}

struct Stack : IShape
{
    int layers;
    float2 size;
    [Differentiable] float area() { return layers * size.x * size.y; }
}

// The derivative goes into an interface value, and comes out of it twice.
[Differentiable]
float areas(float x, int n)
{
    IShape shape = Square(x);
    if (n % 2 == 1)
        shape = Stack(n, float2(x, 3));
    return shape.area() + 2 * shape.area();
}

void test(int thread)
{
    Particle particle = { float2(1, 2), 0, 3, { thread, 5 } };
    Particle.Differential push = { float2(0), { 1, 0 } };
    var moved = diffPair(particle, push);
    DifferentialPair<float> energy;
    fwd_diff(Particle.move)(moved, diffPair(2.0, 1.0), energy);
    EXPECT(moved.d.position == float2(thread + 2, 5));
    EXPECT(moved.p.bounces == 1 && energy.d == 6 * thread);

    var before = diffPair(particle, Particle.Differential(float2(1, 10), { 0, 0 }));
    var time = diffPair(2.0);
    bwd_diff(Particle.move)(before, time, 1);
    EXPECT(time.d == thread + 50 && before.d.speed[0] == 2 + 6 * thread && before.d.speed[1] == 20 && before.p.bounces == 0);
    EXPECT(Particle.dadd(push, Particle.dadd(push, Particle.dzero())).speed[0] == 2);

    var named = diffPair(Named(thread));
    bwd_diff(cube)(named, 1);
    EXPECT(named.d.amount == 3 * thread * thread);

    var both = diffPair(Both<Named>(Named(1), Named(2)));
    bwd_diff(swapped)(both, { Change(thread), Change(7) });
    EXPECT(both.d.first.amount == 7 && both.d.second.amount == thread);

    EXPECT(fwd_diff(square)(diffPair(float2(thread, 3), float2(1, 2))).d == float2(2 * thread, 12));
    EXPECT_SLOPE(joined, 2.0, thread, thread % 2 == 0 ? 7.0 : 4.0);
    EXPECT_SLOPE(areas, 2.0, thread, thread % 2 == 0 ? 12.0 : 9.0 * thread);
}
