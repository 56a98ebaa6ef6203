// Generics are checked once, where they are defined, against their constraints alone.

interface IShape
{
    associatedtype Unit : IArithmetic;
    static const int corners;
    float area();
}

struct Missing : IShape /* ERROR "no member matches the requirement float area()" */
{
    typealias Unit = int;
    static const int corners = 0;
}

struct Changing : IShape
{
    typealias Unit = int;
    static const int corners = 0;
    [mutating] float area /* ERROR "does not match the requirement float area()" */ () { return 0; }
}

struct Unitless : IShape /* ERROR `it has no type "Unit"` */
{
    static const int corners = 0;
    float area() { return 0; }
}

struct Wordy : IShape /* ERROR "Unit must conform to IArithmetic, and here it is String" */
{
    typealias Unit = String;
    static const int corners = 0;
    float area() { return 0; }
}

struct Square : IShape
{
    typealias Unit = float;
    static const int corners = 4;
    float area() { return 1; }
}

float unconstrained<T>(T shape) { return shape.area /* ERROR "only the members of the interfaces" */ (); }
T sum<T>(T a, T b) { return a + /* ERROR "cannot be applied to (T, T)" */ b; }
void counted<T : IShape>(T shape) where T.Unit == int {}
void measure<T : IShape>(T shape) {}
void sized<let N : int>() {}
void bounded<T : Square /* ERROR "is not an interface" */ >() {}
void alike<T : IShape>(T a, T b) {}
int first<each T>(expand each T values) { return each /* ERROR `inside "expand"` */ values; }

struct Box<T : IShape> { T shape; }

void uses(IShape a, IShape b, int n)
{
    measure( /* ERROR "int does not conform to IShape" */ 1);
    counted( /* ERROR "T.Unit must be int, and is float" */ Square());
    sized( /* ERROR "cannot infer N" */);
    sized<float>( /* ERROR "N must be a constant of type int" */);
    sized<n /* ERROR "expected a compile-time constant" */ >();
    Box /* ERROR "int does not conform to IShape" */ <int> box;
    a.Unit unit = a.Unit(1);
    let keeps = () => { unit ; };
    alike(a, a);
    alike(a, b /* ERROR `"b" expects IShape.This` */);
}
