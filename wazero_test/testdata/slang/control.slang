// Branches, loops and switches that threads leave at different times.
//TEST_INPUT: set results = out ubuffer(stride=8, count=38)
#include "expect.slangh"

int triangle(int n)
{
    int sum = 0;
    for (int i = 1;; i++)
    {
        if (i > n)
            return sum;
        sum += i;
    }
}

int oddsBelow(int n)
{
    int count = 0, i = 0;
    do
    {
        if (i % 2 == 0)
            continue;
        count++;
    } while (++i < n);
    return count;
}

int firstPairWithProduct(int product)
{
    int found = -1;
search:
    for (int a = 2; a < 8; a++)
        for (int b = a; b < 20; b++)
        {
            if (a * b > product)
                break;
            if (a * b == product)
            {
                found = a;
                break search;
            }
        }
    return found;
}

int fall(int n)
{
    int marks = 0;
    switch (n % 6)
    {
    case 0:
        marks += 1;
    case 1:
        int carried = 10;
        marks += carried;
        break;
    default:
        marks += 100;
    case 3:
    case 4:
        carried = 1000;
        if (n > 20)
            break;
        marks += carried;
    }
    return marks;
}

int bucket(int n)
{
    if (n < 3) return 0;
    else if (n < 6) return 1;
    else if (n < 9) return 2;
    else if (n < 12) return 3;
    else if (n < 15) return 4;
    else if (n < 18) return 5;
    else if (n < 21) return 6;
    else if (n < 24) return 7;
    else if (n < 27) return 8;
    else if (n < 30) return 9;
    else return n / 3;
}

bool bump(inout int count, bool result)
{
    count++;
    return result;
}

void test(int n)
{
    EXPECT(triangle(n) == n * (n + 1) / 2);
    EXPECT(oddsBelow(n) == n / 2);
    EXPECT(firstPairWithProduct(n) == (n >= 4 && n % 2 == 0 ? 2 : n >= 9 && n % 3 == 0 ? 3 : n == 25 || n == 35 ? 5 : -1));
    int last = n > 20 ? 0 : 1000;
    int marks[6] = { 11, 10, 100 + last, last, last, 100 + last };
    EXPECT(fall(n) == marks[n % 6]);
    EXPECT(bucket(n) == n / 3);

    int calls = 0;
    EXPECT((bump(calls, n < 10) || bump(calls, n < 20) && bump(calls, true)) == (n < 20));
    EXPECT(calls == (n < 10 ? 1 : n < 20 ? 3 : 2));

    int unrolled = 0;
    [ForceUnroll]
    for (int i = 0; i < 4; i++)
    {
        switch ((n + i) % 4)
        {
        case 0:
            continue;
        case 1:
            break;
        default:
            unrolled += 10;
        }
        unrolled++;
    }
    EXPECT(unrolled == 23);
}
