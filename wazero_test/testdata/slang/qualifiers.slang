// Modifiers, attributes and semantics that decide what a program computes, or that must not.
//TEST_INPUT: set results = out ubuffer(stride=8, count=38)
#include "expect.slangh"

static uint3 localThread : SV_GroupThreadID;
in uint3 group : SV_GroupID;

groupshared int slots[groupSize];

void increment(groupshared int slot) { slot++; }

[noinline] precise float multiplyAdd(precise float a, float b, float c) { return a * b + c; }

void test(int id)
{
    EXPECT(group.x * groupSize + localThread.x == id);

    slots[localThread.x] = id;
    increment(slots[localThread.x]);
    EXPECT(slots[localThread.x] == id + 1);

    // A fused operation would keep the 2^-24 that rounding the product drops.
    float x = 1 + float(min(id + 1, 1)) / 4096;
    precise float residue = multiplyAdd(x, x, -(1 + 1.0 / 2048));
    EXPECT(residue == 0);

    int sum = 0;
    [unroll] for (int i = 0; i < 3; i++)
    {
        [branch] if (i == id)
            sum += 100;
        else [flatten] if (i == 1)
            sum += 10;
    }
    [loop] while (sum > 100)
        sum -= 7;
    [forcecase] switch (id)
    {
    case 0:
    case 2:
        EXPECT(sum == 96);
        break;
    case 1:
        EXPECT(sum == 100);
        break;
    default:
        EXPECT(sum == 10);
    }
}
