// Deferred statements and thrown errors, by every way out of a block.
//TEST_INPUT: set results = out ubuffer(stride=8, count=38)
#include "expect.slangh"

enum Fault { TooSmall = 1, TooLarge }

// The trail has a digit for each thing that happened, in order.
void note(inout int trail, int digit) { trail = trail * 10 + digit; }

int leave(int how, inout int trail)
{
    defer note(trail, 9);
    for (int i = 0; i < 2; i++)
    {
        defer note(trail, 1);
        if (how == 0)
            continue;
        defer
        {
            defer note(trail, 2);
            note(trail, 3);
        }
        if (how == 1)
            break;
        if (how == 2)
            return trail;
    }
    return -1;
}

int inRange(int n) throws Fault
{
    if (n < 10)
        throw Fault.TooSmall;
    if (n >= 30)
        throw Fault.TooLarge;
    return n - 10;
}

void passOn(int n, inout int trail) throws Fault
{
    defer note(trail, 5);
    note(trail, (try inRange(n)) / 10 + 1);
}

void test(int n)
{
    int trail = 0;
    int trails[4] = { 119, 3219, 3219, 3213219 };
    EXPECT(leave(n % 4, trail) == (n % 4 == 2 ? 0 : -1));
    EXPECT(trail == trails[n % 4]);

    trail = 0;
    do
    {
        defer note(trail, 6);
        try passOn(n, trail);
        note(trail, 7);
    }
    catch (fault: Fault)
    {
        note(trail, int(fault));
    }
    int outcomes[4] = { 561, 1576, 2576, 562 };
    EXPECT(trail == outcomes[n / 10]);
}
