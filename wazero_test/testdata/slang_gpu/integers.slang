// Integers of 8, 16 and 64 bits, which WGSL and HLSL compute in words, and pointers that stand for numbers.
#include "expect.slangh"

struct Record { uint8_t tag; int16_t small; int64_t big; uint16_t3 triple; int count; float weight; }
StructuredBuffer<uint64_t> wide;
StructuredBuffer<uint16_t> shorts;
RWStructuredBuffer<Record> clearedRecords;
RWStructuredBuffer<int8_t> clearedBytes;
struct Block { uint16_t low, high; uint64_t list[2]; int64_t2 pair; }
ConstantBuffer<Block, Std140DataLayout> block;

static const uint64_t primes[2] = { 4294967311ull, 0xFFFFFFFFFFFFFFC5ull };

uint64_t bitsOf(int low, int high) { return uint64_t(asuint(float(high))) << 32 | asuint(float(low)); }

void arithmetic(int n, int zero)
{
    uint64_t a = 0xFEDCBA9876543210ull + zero, b = 0x00000001FFFFFFFFull + zero;
    int64_t minus = int64_t(a), plus = int64_t(b);
    EXPECT(a + b == 0xFEDCBA9A7654320Full && b - a == 0x0123456989ABCDEFull && -plus == -8589934591ll);
    EXPECT(a * b == 0xEDCBA98789ABCDF0ull && a * a == 0xDEEC6CD7A44A4100ull);
    EXPECT(a / b == 0x7F6E5D4Cull && a % b == 0xF5C28F5Cull && a / 10 == 1836475854449306472ull && uint64_t(100 + zero) / 7 == 14);
    EXPECT(minus / plus == -9544371 && minus % plus == -6614249635ll && minus / -plus == 9544371);
    EXPECT(a > b && b <= a && a >= a && minus < plus && !(a < a) && b < b + 1 && a != a + (1ull << 32));
    EXPECT(min(a, b) == b && max(minus, plus) == plus && abs(minus) == 81985529216486896ll);
    EXPECT(a << 4 == 0xEDCBA98765432100ull && a >> 36 == 0xFEDCBA9 && minus >> 36 == -1193047 && a << zero == a);
    uint64_t doubled = b;
    for (int i = 0; i < n + 20; i++)
        doubled += doubled;
    EXPECT(b << (n + 20) == doubled && (1ull << (n + 20)) >> (n + 19) == 2 && (-(1ll << (n + 20))) >> n == -(1 << 20));
    EXPECT((a & b) == 0x76543210 && (a ^ ~b) == 0x0123456676543210ull && countbits(a) == 32 && firstbithigh(b) == 32);
    EXPECT(int64_t(-n - 1) >> 32 == -1 && uint64_t(uint(-n - 1)) >> 32 == 0 && int16_t(a >> 48) == -292 && bool(a << 32));
    EXPECT(float(b) == 8589934592.0 && float(a >> 40 << 40) == 16702650.0 * 1099511627776.0);
    EXPECT(float((1ull << 40) + (1 << 16) + 1 + zero) == 1099511758848.0 && float(int64_t(-3 + zero)) == -3);
    EXPECT(uint64_t(1099511758848.0 + zero) == (1ull << 40) + (1 << 17) && int64_t(-5.5 + zero) == -5);
    EXPECT(uint64_t3(a, b, 1) * 2 + 1 == uint64_t3(0xFDB97530ECA86421ull, 0x3FFFFFFFFull, 3));
    EXPECT(primes[n % 2] % 1000 == (n % 2 == 0 ? 311 : 557));
    switch (b)
    {
    case 0xFFFFFFFFull: EXPECT(false); break;
    case 0x1FFFFFFFFull: break;
    default: EXPECT(false);
    }
}

void pointers(int n)
{
    float x = n;
    int* nowhere = nullptr;
    EXPECT(*(uint*)&x == asuint(x) && nowhere == nullptr && uint64_t(Ptr<int>(40) + n) == 40 + 4 * n);
}

void buffers(int n)
{
    EXPECT(wide[n] == bitsOf(2 * n, 2 * n + 1) && shorts[2 * n + 1] == asuint(float(n)) >> 16);
    EXPECT(shorts.getCount() == 2048 && wide.getCount() == 512);
    EXPECT(block.list[n % 2] == bitsOf(4 + n % 2 * 4, 5 + n % 2 * 4) && block.pair.y == bitsOf(14, 15) && block.high == 0);

    clearedBytes[n] = int8_t(-n);
    EXPECT(clearedBytes[n] == -n);
    clearedRecords[n] = { 200, int16_t(-n), -5000000000ll, uint16_t3(1, 2, 65535), 7, 0.5 };
    clearedRecords[n].triple[n % 2] += 65535;
    InterlockedMin(clearedRecords[n].count, -n);
    InterlockedAdd(clearedRecords[n].weight, n);
    Record r = clearedRecords[n];
    EXPECT(r.tag == 200 && r.small == -n && r.big == -5000000000ll && r.count == -n && r.weight == n + 0.5);
    EXPECT(r.triple == uint16_t3(n % 2, 2 - n % 2, 65535));
}

void test(int n)
{
    arithmetic(n, int(wide[0] & 1));
    pointers(n);
    buffers(n);
}
