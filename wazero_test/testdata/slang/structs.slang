// Structs and enums: constructors, methods, accessors, operators, inheritance and bit-fields.
//TEST_INPUT: set results = out ubuffer(stride=8, count=38)
#include "expect.slangh"

struct Account
{
    int cents = 50;
    int history[3];

    __init(int dollars)
    {
        cents += dollars * 100;
        history = { 1, 2, 3 };
    }

    [mutating]
    void deposit(int amount) { cents += amount; }

    property int dollars
    {
        get { return cents / 100; }
        set { cents = newValue * 100; }
    }

    property int2 ends
    {
        get { return int2(history[0], history[2]); }
        set(int2 both) { history[0] = both.x; history[2] = both.y; }
    }

    __subscript(int back)->int
    {
        get { return history[2 - back]; }
        set { history[2 - back] = newValue; }
    }

    static int rate() { return 3; }
    static const int limit = 9;
}

struct Point
{
    float x, y;
}

Point operator+(Point a, Point b) { return Point(a.x + b.x, a.y + b.y); }
Point operator-(Point a) { return { -a.x, -a.y }; }

extension Point
{
    float sum() { return x + y; }
}

struct Labelled : Point
{
    int label;
    float total() { return sum() + label; }
}

struct Packed
{
    uint low : 3;
    int middle : 5;
    uint high : 20;
}

enum Suit : uint8_t { Clubs = 1, Hearts, Spades = 200 }

[Flags]
enum Access { Read, Write, Run }

namespace Geometry
{
    struct Segment { Point ends[2]; }
    float width(Segment s) { return s.ends[1].x - s.ends[0].x; }
}

void test(int n)
{
    var account = Account(n);
    account.deposit(60);
    EXPECT(account.dollars == n + 1);
    account.dollars += Account.rate();
    EXPECT(account.cents == (n + 4) * 100);
    EXPECT(account.dollars++ == n + 4 && account.cents == (n + 5) * 100);
    account.ends.y = Account::limit;
    EXPECT(account.history[0] == 1 && account[0] == 9);
    account[n % 3] = -n;
    EXPECT(account.history[2 - n % 3] == -n);

    Account copy = account;
    copy.deposit(1);
    EXPECT(copy.cents == account.cents + 1);

    Point p = { n, 2 };
    EXPECT((p + -Point(1, 1)).sum() == n);
    Geometry.Segment segment = { { p, Point(50, 0) } };
    EXPECT(Geometry::width(segment) == 50 - n);

    Labelled labelled;
    labelled.x = n, labelled.y = 1, labelled.label = 5;
    EXPECT(labelled.total() == n + 6);

    Packed packed = {};
    packed.high = 0xFFFFF;
    packed.low = n;
    packed.middle = -n % 16;
    EXPECT(packed.low == n % 8 && packed.middle == -n % 16 && packed.high == 0xFFFFF);

    Suit suit = n % 2 == 0 ? Suit.Hearts : Suit.Spades;
    switch (suit)
    {
    case Suit.Hearts:
        EXPECT(int(suit) == 2);
        break;
    default:
        EXPECT(int(suit) == 200);
    }
    EXPECT(int(Access.Read | Access.Run) == 5);
}
