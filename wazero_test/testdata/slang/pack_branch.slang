// Types that recurse over a pack.
//TEST_INPUT: set results = out ubuffer(stride=8, count=38)
#include "expect.slangh"

interface IDigits
{
    __init();
    int parse(int prefix);
}

struct End : IDigits
{
    __init() {}
    int parse(int prefix) { return prefix; }
}

struct Digits<let Head : int, let each Tail : int> : IDigits
{
    int digit;
    __packBranch(Tail, End, Digits<__first(Tail), __trimFirst(Tail)>) rest = {};
    __init() { digit = Head; }
    int parse(int prefix) { return rest.parse(prefix * 10 + digit); }
}

typealias LastOrBool<each T> = __packBranch(T, bool, __last(T));

void test(int n)
{
    Digits<4, 2, 7> digits = Digits<4, 2, 7>();
    EXPECT(digits.parse(n) == n * 1000 + 427);
    EXPECT(digits.rest.rest.digit == 7 && sizeof(Digits<4, 2, 7>) == 12);
    EXPECT(sizeof(LastOrBool<int, uint16_t>) == 2);
}
