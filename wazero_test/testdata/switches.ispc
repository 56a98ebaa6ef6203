// Switches with fall-through, in and around loops, and branches that guard what would trap.

#include "both.isph"

#define FALL_THROUGH(V) \
    static V int fallThrough(V int n) { \
        V int x = 0; \
        switch (n % 9) { \
        case 0: x += 1; \
        case 1: x += 10; break; \
        case 5: \
        case 2: x += 100; \
        default: x += 1000; \
        case 7: x += 10000; break; \
        case 8: return -1; \
        } \
        return x; \
    }
BOTH(FALL_THROUGH)

#define IN_LOOP(V) \
    static V int inLoop(V int n) { \
        V int x = 0; \
        for (V int i = 0; i < 6; i++) { \
            switch ((n + i) & 3) { \
            case 0: continue; \
            case 1: if (n > 20) break; x += 7; \
            case 2: x *= 2; break; \
            default: if (x > 25) return x + 500; \
            } \
            x++; \
        } \
        return x; \
    }
BOTH(IN_LOOP)

#define UNIFORM_SWITCH(V) \
    static V int uniformSwitch(V int n) { \
        V int x = 0; \
        for (uniform int k = 0; k < 4; k++) { \
            switch (k) { \
            case 0: if (n & 1) break; x += 1; \
            case 1: if (n & 2) break; x += 10; break; \
            case 2: switch (n >> 3) { case 1: x += 100; break; case 3: x += 300; } \
            default: x += 1000; \
            } \
        } \
        return x; \
    }
BOTH(UNIFORM_SWITCH)

#define CHAIN(V) \
    static V int chain(V int n) { \
        if (n < 3) return 1; \
        else if (n < 9) n *= 2; \
        else if (n < 15) { if (n == 11) return 2; } \
        else if (n < 30) n = -n; \
        else return 3; \
        return n; \
    }
BOTH(CHAIN)

#define GUARDED(V) \
    static V int guardedDivision(V int n) { \
        V int d = n % 4; \
        V int x = d != 0 ? 100 / d : -1; \
        if (d != 1 && 50 % (d - 1) == 0) x += 1000; \
        if (d == 2 || 9 / (d - 2) > 0) x += 10000; \
        return x; \
    }
BOTH(GUARDED)

static const uniform int squares[5] = {0, 1, 4, 9, 16};

#define WILD(V) \
    static V int guardedLoad(V int n) { \
        V int index = n < 5 ? n : n * 9999991; \
        return n < 5 ? squares[index] : -1; \
    }
BOTH(WILD)

static uniform int countDown(uniform int n) {
    uniform int steps = 0;
again:
    if (n <= 0)
        goto done;
    n -= 3;
    steps++;
    goto again;
done:
    return steps;
}

export void main() {
    CHECK(fallThrough)
    CHECK(inLoop)
    CHECK(uniformSwitch)
    CHECK(chain)
    CHECK(guardedDivision)
    CHECK(guardedLoad)
    assert(fallThrough(2) == 11100 && fallThrough(4) == 11000 && countDown(10) == 4);
}
