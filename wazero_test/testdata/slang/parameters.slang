// Arguments that are copied in and out, defaults, overloads, and variables that outlive a call.
//TEST_INPUT: set results = out ubuffer(stride=8, count=38)
#include "expect.slangh"

void swap(inout int a, inout int b)
{
    int held = a;
    a = b;
    b = held;
}

void divide(int n, int by, out int quotient, out int rest)
{
    quotient = n / by;
    rest = n % by;
}

void twice(inout int2 v) { v *= 2; }

int readAfterWrite(inout int written, int read)
{
    written = 99;
    return read;
}

int scale(int n, int by = 10) { return n *= by; }

int kind(int) { return 1; }
int kind(uint) { return 2; }
int kind(float) { return 3; }
int kind(float3) { return 4; }

void fill(out int squares[5], int first)
{
    for (int i = 0; i < squares.getCount(); i++)
        squares[i] = (first + i) * (first + i);
}

int nextTicket()
{
    static int ticket = 100;
    return ticket++;
}

static int derived = base() + 1;
static int seed = 41;
int base() { return 41; }

static const int primes[] = { 2, 3, 5, 7, 11 };
static const float2 corner = float2(primes[1], 4);

void test(int n)
{
    int a = n, b = -1;
    swap(a, b);
    EXPECT(a == -1 && b == n);
    swap(b, b);
    EXPECT(b == n);
    EXPECT(readAfterWrite(b, b) == n && b == 99);

    int3 v = int3(0, 0, 5);
    divide(n, 7, v.y, v[0]);
    twice(v.zy);
    EXPECT(v == int3(n % 7, n / 7 * 2, 10));

    int cells[4] = { 0, 1, 2, 3 };
    int at = n % 3;
    swap(cells[at++], cells[3]);
    EXPECT(at == n % 3 + 1 && cells[n % 3] == 3 && cells[3] == n % 3);

    EXPECT(scale(n) == 10 * n && scale(n, 2) == 2 * n);
    EXPECT(int4(kind(n), kind(1u), kind(0.5), kind(corner.xxy)) == int4(1, 2, 3, 4));

    int squares[5];
    fill(squares, n);
    EXPECT(squares[n % 5] == (n + n % 5) * (n + n % 5));

    for (int i = 0; i < n; i++)
        nextTicket();
    EXPECT(nextTicket() == 100 + n);
    seed += n;
    EXPECT(derived == 42 && seed == 41 + n);
    EXPECT(primes[n % 5] > n % 5 && length(corner) == 5);
}
