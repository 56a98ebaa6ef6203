// Loops that lanes leave in every way.

#include "both.isph"

#define BREAK_AND_CONTINUE(V) \
    static V int breakAndContinue(V int n) { \
        V int sum = 0; \
        for (V int i = 0; i < 20; i++) { \
            if ((i + n) % 3 == 0) continue; \
            if (i * 2 > n) { sum += 1000; break; } \
            sum += i; \
        } \
        return sum; \
    }
BOTH(BREAK_AND_CONTINUE)

#define UNIFORM_COUNTER(V) \
    static V int uniformCounter(V int n) { \
        V int last = -1; \
        for (uniform int i = 0; i < 12; i++) { \
            if (i == n) break; \
            if ((n & 1) != 0) { if (i > 4) continue; } \
            last = i; \
        } \
        return last; \
    }
BOTH(UNIFORM_COUNTER)

#define DO_WHILE(V) \
    static V int doWhile(V int n) { \
        V int trips = 0; \
        do { \
            trips++; \
            n -= 3; \
            if (n % 2 == 0) continue; \
            n--; \
        } while (n > 0); \
        return trips * 100 + n; \
    }
BOTH(DO_WHILE)

#define RETURN_FROM_NEST(V) \
    static V int returnFromNest(V int n) { \
        for (V int a = 1; a < 6; a++) { \
            for (uniform int b = 1; b < 6; b++) { \
                if (b > a) break; \
                V int c = 0; \
                while (true) { \
                    if (a * b + c == n) return a * 100 + b * 10 + c; \
                    if (++c == 2) break; \
                } \
            } \
            if (a == n - 30) return -a; \
        } \
        return 0; \
    }
BOTH(RETURN_FROM_NEST)

#define BOTH_ARMS_LEAVE(V) \
    static V int bothArmsLeave(V int n) { \
        V int x = 0; \
        for (;;) { \
            x += n; \
            if (x > 40) { \
                if (x & 1) return x; else break; \
            } else { \
                x++; \
                continue; \
            } \
        } \
        return -x; \
    }
BOTH(BOTH_ARMS_LEAVE)

#define EFFECTS_IN_CONDITIONS(V) \
    static V int effectsInConditions(V int n) { \
        V int a = 0, b = 0; \
        while (a++ < n && (n < 20 || b++ < 5)) \
            n -= a > 3 ? b++ & 1 : 0; \
        return a * 10000 + b * 100 + n; \
    }
BOTH(EFFECTS_IN_CONDITIONS)

#define COHERENT(V) \
    static V int coherent(V int n) { \
        V int x = 0; \
        cfor (V int i = 0; i < n; i += 4) { \
            cif (i == 12) continue; \
            V int j = i; \
            cwhile (j > 0) { j -= 5; x++; } \
            cdo { x += 2; } while (x < n); \
        } \
        return x; \
    }
BOTH(COHERENT)

#define SWAP(V) \
    static V int swapping(V int n) { \
        V int a = 1, b = 2, c = 3; \
        for (V int i = 0; i < n; i++) { V int t = a; a = b; b = c; c = t; } \
        return a * 100 + b * 10 + c; \
    }
BOTH(SWAP)

#define UNIFORM_BREAK(V) \
    static V int uniformBreakUnderMask(V int n) { \
        V int x = 0; \
        for (uniform int i = 0; i < 9; i++) { \
            if (n % 4 == 1) { \
                if (i == 3) break; \
                x += 10; \
            } \
            x++; \
        } \
        return x; \
    }
BOTH(UNIFORM_BREAK)

export void main() {
    CHECK(breakAndContinue)
    CHECK(uniformCounter)
    CHECK(doWhile)
    CHECK(returnFromNest)
    CHECK(bothArmsLeave)
    CHECK(effectsInConditions)
    CHECK(coherent)
    CHECK(swapping)
    CHECK(uniformBreakUnderMask)
    assert(breakAndContinue(7) == 1004 && doWhile(10) == 298 && swapping(4) == 231);
}
