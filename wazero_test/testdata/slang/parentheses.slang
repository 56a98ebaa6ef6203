// A name in parentheses starts a cast if it is a type, wherever that is declared, and only then.
//TEST_INPUT: set results = out ubuffer(stride=8, count=38)
#include "expect.slangh"

#define SQUARE(x) ((x) * (x))

static const int N = 3;
struct Holder<N> {}
struct Box {}
struct Crate { int Box; }
struct Flag<let on : bool> { static const bool isOn = on; }
namespace units { typedef int Count; }

float trace(float2x2 matrix) { return matrix[0][0] + matrix[1][1]; }

void test(int n)
{
    float half = n, half_x = n, x = n + 0.75;
    EXPECT(SQUARE(half) == n * n && SQUARE(half_x) == n * n);
    EXPECT((N) - 1 == 2);
    Crate crate = { n };
    EXPECT((crate.Box) - 1 == n - 1);

    EXPECT((Later)-x * 2 == -2 * n);
    EXPECT(2 * (units.Count)-x + 1 == 1 - 2 * n);
    EXPECT((float)(Later)(x) - 1 == n - 1);
    EXPECT((abs)(float2(-x, 0)).x == x);
    let inner = (int Later) => (Later) - 1;
    EXPECT((half) + inner(5) == n + 4);

    EXPECT(trace(matrix<float, 2, 2>(n, 0, 0, 1)) == n + 1);
    Flag<N == 3> flag;
    EXPECT(flag.isOn);
}

typedef int Later;
