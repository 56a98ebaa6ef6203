// What a careless printer would get wrong: names, precedence, the order of effects, and constants.
#include "expect.slangh"

struct texture { int filter, float3x3_, input; }
struct vec3 { float mix; bool mat2; }
static int calls;
static const int primes[4] = { 2, 3, 5, 7 };
static const texture origin = { 1, 2, 3 };
static float large[40];

int next() { return ++calls; }
int select(int loop, int __odd__name, int gl_Position) { return loop - (__odd__name - gl_Position); }
int step(inout int ref) { return ref++; }
bool both(bool a, bool b) { return a && b; }
int[3] rotated(int list[3]) { return { list[1], list[2], list[0] }; }

int search(int n)
{
    int steps = 0;
outer:
    for (int i = 0; i < 5; i++)
    {
        for (int j = 0; j < 5; j++)
        {
            switch ((i + j + n) % 7)
            {
            case 0: continue;
            case 1: steps += 100;
            case 2: break;
            case 6: break outer;
            default: steps += 10;
            }
            steps++;
        }
    }
    return steps;
}

void test(int n)
{
    texture fn = origin;
    vec3 target = { 1.5, n > 3 };
    fn.input += n;
    EXPECT(select(fn.input, fn.filter, 2) == n + 4 && lerp(target.mix, 2.5, 0.5) == 2);
    EXPECT(both(n < 50, n > -1) && (n & 1 ^ 1 | 2) == 3 - n % 2 && - -n == n && n - -1 == n + 1);

    int before = calls, sum = next() * 10 + next();
    EXPECT(before == 0 && sum == 12);
    int x = n, y = x + step(x) + x;
    EXPECT(y == 3 * n + 1);
    int a = 1, b = 2;
    for (int i = 0; i < n; i++)
    {
        int spare = a;
        a = b;
        b = spare;
    }
    EXPECT(a == 1 + n % 2 && b == 2 - n % 2);
    EXPECT(search(0) == 293 && search(6) == 0 && search(n) == search(n % 7));

    int list[3] = { n, 1, 2 };
    EXPECT(rotated(list)[2] == n && primes[n % 4] == int4(2, 3, 5, 7)[n % 4] && large[n] == 0);
    EXPECT(-7 % (n + 2) == -(7 % (n + 2)) && -2147483648 + n < 0 && 3.4028235e38 > n);
    float zero = 0, infinite = 1 / zero;
    EXPECT(infinite > 1e38 && (n << 32) == 0 && clamp(float(n), 2.0, 2.0) == 2);
    EXPECT(isnan(float2(asfloat(0x7FC00000 + n), infinite)) == bool2(true, false));
    if (n < 0)
        EXPECT(n / 0 == primes[n - n + 9] + int(sqrt(-1.0) + exp(1000.0) + smoothstep(1.0, 1.0, float(n))));

    int8_t small = int8_t(n * 10);
    uint16_t medium = uint16_t(-n);
    EXPECT(int(small) == (n * 10 + 128) % 256 - 128 && int(medium >> 4) == (65536 - n) % 65536 / 16);
    EXPECT(countbits(int8_t(-1 - n % 2)) == 8 - n % 2 && firstbithigh(uint16_t(n + 64)) == 6);
    int2x3 whole = int2x3(1, 2, 3, 4, 5, n) * 2;
    float1 single = float1(n) + 1;
    EXPECT(mul(whole, int3(1, 0, 1)) == int2(8, 8 + 2 * n) && single.x == n + 1);
    EXPECT(or(int3(n, 1, 2) < 0, bool3(true, true, n >= 0)));
}
