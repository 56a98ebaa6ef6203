// Buffers, pointers, and the memory that a group's threads share.
//TEST_INPUT: set results = out ubuffer(stride=8, count=38)
//TEST_INPUT: set numbers = ubuffer(data=[10 20 30 40], stride=4)
//TEST_INPUT: set records = ubuffer(stride=32, count=38)
//TEST_INPUT: set bytes = ubuffer(stride=8, count=38)
//TEST_INPUT: set settings = cbuffer(data=[3 0.5 1.0 2.0 3.0 4.0])
#include "expect.slangh"

struct Record
{
    int3 position;
    bool seen;
    float2x2 turn;
}

struct Settings
{
    int count;
    float gain;
    column_major float2x2 turn;
}

StructuredBuffer<int> numbers;
RWStructuredBuffer<Record> records;
RWByteAddressBuffer bytes;
ConstantBuffer<Settings> settings;

groupshared int ring[groupSize];
groupshared Atomic<int> total;
groupshared uint bits;

void buffers(int n)
{
    EXPECT(numbers[n] == (n < 4 ? 10 * (n + 1) : 0));
    EXPECT(settings.count * settings.gain == 1.5 && settings.turn[0] == float2(1, 3));

    records[n].position.zx = int2(n, 1);
    records[n].turn[1][n % 2] = 2;
    records[n].seen = n > 4;
    records[n + 1000].seen = true;
    Record record = records[n];
    EXPECT(record.position == int3(1, 0, n));
    EXPECT(record.seen == (n > 4) && record.turn[1][n % 2] == 2 && record.turn[0][0] == 0);

    bytes.Store2(8 * n, uint2(n, asuint(0.25)));
    EXPECT(bytes.Load(8 * n) == n && bytes.Load<float>(8 * n + 4) == 0.25);
}

void group(int n)
{
    int mine = n % groupSize;
    if (mine == 0)
    {
        total.store(0);
        bits = 0;
    }
    ring[mine] = n;
    for (int round = 0; round < 3; round++)
    {
        GroupMemoryBarrierWithGroupSync();
        int next = ring[(mine + 1) % groupSize];
        GroupMemoryBarrierWithGroupSync();
        ring[mine] = next;
    }
    EXPECT(ring[mine] == n - mine + (mine + 3) % groupSize);

    total.add(mine);
    InterlockedOr(bits, 1u << mine);
    GroupMemoryBarrierWithGroupSync();
    EXPECT(total.load() == 171 && bits == 0x7FFFF);
}

void test(int n)
{
    buffers(n);
    group(n);
}
