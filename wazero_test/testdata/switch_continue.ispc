// A continue inside a switch goes on to the next turn of the loop around it, of any kind.

// Turns 0 and 3 add nothing, 1 and 4 add 101, and 2 and 5 add 110.
#define TURN(n) \
    switch ((n) % 3) { \
    case 0: continue; \
    case 1: total += 1; break; \
    default: if ((n) < 0) continue; total += 10; \
    } \
    total += 100;

#define LOOPS(V) \
    static void loops(V int first) { \
        V int total = 0, n; \
        for (n = first; n < first + 6; n++) { TURN(n) } \
        assert(total == 422); \
        while (n++ < first + 12) { TURN(n) } \
        assert(total == 844); \
        do { TURN(n) } while (++n < first + 19); \
        assert(total == 1266); \
    }
LOOPS(uniform) LOOPS(varying)

export void main() {
    loops(1);
    loops(programIndex);
    int total = 0;
    for (uniform int n = 0; n < 6; n++) { TURN(n + programIndex) }
    assert(total == 422);
    total = 0;
    foreach (n = 0 ... 6) { TURN(n) }
    assert(reduce_add(total) == 422);
    print("done\n");
}
