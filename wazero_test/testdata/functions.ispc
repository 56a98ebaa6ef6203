// Recursion, overloads, references, default arguments, function pointers and tasks.

static int gcd(int a, int b) {
    if (b == 0)
        return a;
    return gcd(b, a % b);
}

static bool isOdd(int n);
static bool isEven(int n) { return n == 0 || isOdd(n - 1); }
static bool isOdd(int n) { return n != 0 && isEven(n - 1); }

// Each level's array must survive the levels below it.
static int keep(int depth) {
    int mine[3] = {depth, depth * 2, depth * 3};
    int below = 0;
    if (depth > 0)
        below = keep(depth - 1);
    return below + mine[depth % 3];
}

static uniform int kind(uniform int x) { return 1; }
static uniform int kind(varying int x) { return 2; }
static uniform int kind(uniform float x) { return 3; }
static uniform int kind(varying double x) { return 4; }

static void order(float &low, float &high) {
    if (low > high) {
        float t = low;
        low = high;
        high = t;
    }
}

static int scaled(int x, uniform int by = 10) { return x * by; }

static uniform int nextTicket() {
    static uniform int ticket = 40;
    return ++ticket;
}

typedef int (*Operation)(int);
static int twice(int x) { return 2 * x; }
static int negate(int x) { return -x; }
static int squareIfSmall(int x) {
    if (x > 9)
        return x;
    return x * x;
}

task void fillCell(uniform int cells[], uniform int base) {
    assert(taskCount == 6 && taskCount0 == 3 && taskCount1 == 2);
    cells[taskIndex] = base + 10 * taskIndex1 + taskIndex0;
}

task void fillRow(uniform int cells[]) { launch[3, 2] fillCell(cells + 6 * taskIndex, 100 * taskIndex); }

export void main() {
    uniform Operation table[3] = {twice, negate, squareIfSmall};
    foreach (i = 0 ... 19) {
        assert(gcd(12 * i, 18) == (i % 3 == 0 ? 18 : 6));
        assert(isEven(i) == (i % 2 == 0));
        float low = i, high = 9;
        order(low, high);
        assert(low == min(i, 9) && high == max(i, 9));
        Operation chosen = table[i % 3];
        if (i == 4)
            chosen = NULL;
        if (chosen != NULL)
            assert(chosen(i) == (i % 3 == 0 ? 2 * i : i % 3 == 1 ? -i : i > 9 ? i : i * i));
    }
    assert(extract(keep(5 + programIndex), 0) == 34);
    assert(kind(1) == 1 && kind(programIndex) == 2 && kind(1.0f) == 3 && kind((double)programIndex) == 4);
    assert(scaled(3) == 30 && scaled(3, 2) == 6);
    nextTicket();
    assert(nextTicket() == 42);

    uniform int cells[12];
    launch[2] fillRow(cells);
    sync;
    assert(cells[0] == 0 && cells[5] == 12 && cells[10] == 111);
    print("% %\n", keep(programIndex), table[2](programIndex));
}
