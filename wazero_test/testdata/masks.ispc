// What the mask does to uniform code, to idle lanes' values and to calls.

static uniform int calls = 0;

static noinline int counted(int x) {
    calls++;
    return x;
}

static unmasked uniform int lanesOn() { return popcnt(lanemask()); }

static void setUnlessOdd(int &x) {
    if (programIndex & 1)
        return;
    x = 5;
}

static void nothingAfterReturn(int n, uniform int &reached) {
    if (n >= 0)
        return;
    reached++;
}

export void main() {
    uniform int taken = 0;
    if (programIndex == 0)
        taken += 1;
    else
        taken += 10;
    assert(taken == (programCount == 1 ? 1 : 11));

    if (programIndex < 0)
        counted(1);
    if (programIndex < 2)
        counted(2);
    assert(calls == 1);

    uniform int reached = 0;
    nothingAfterReturn(programIndex, reached);
    assert(reached == 0);

    int x = 100 + programIndex;
    if (programIndex == 0) {
        x = 7;
        assert(extract(x, programCount - 1) == (programCount == 1 ? 7 : 99 + programCount));
        assert(lanemask() == 1 && lanesOn() == programCount);
        unmasked { x += 1000; }
        x++;
    }
    assert(x == (programIndex == 0 ? 1008 : 1100 + programIndex));

    int y = 0;
    setUnlessOdd(y);
    assert(y == ((programIndex & 1) ? 0 : 5));

    uniform int trips = 0;
    for (int i = 0; i < programIndex; i++) {
        trips++;
        assert(popcnt(lanemask()) == programCount - trips);
    }
    assert(trips == programCount - 1);

    // Each trip reads what the lane before it wrote on the last one, when this lane was idle.
    int relay = 1;
    for (uniform int lane = 1; lane < programCount; lane++) {
        if (programIndex == lane)
            relay = 2 * extract(relay, lane - 1);
    }
    assert(relay == 1 << programIndex);

    bool flag = false;
    if (programIndex % 3 == 1) {
        flag = true;
        print("% % %\n", x, flag, 0.5f * programIndex);
    }
    assert(flag == (programIndex % 3 == 1));
}
