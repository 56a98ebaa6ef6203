// Missing returns, and variables and outputs that are not assigned.

enum Side { Left, Right }
struct Empty {}
struct Point
{
    float x, y;
    float sum() { return x + y; }
    [mutating] void clear() { x = y = 0; }
}

bool parse(out int value) { value = 1; return true; }
void increment(inout int value) { value++; }
int parseOrThrow(int x) throws Side { if (x < 0) throw Side.Left; else return x; }

float getSign /* WARNING `"getSign" does not return a value on all paths` */ (float x) { if (x > 0) return 1; }
int noDefault /* WARNING "does not return" */ (Side side) { switch (side) { case Side.Left: return 0; case Side.Right: return 1; } }
int breaksOut /* WARNING "does not return" */ (int x) { while (true) { if (x-- < 0) break; return x; } }
int continuesOut /* WARNING "does not return" */ (int x) { do { if (x < 0) continue; return x; } while (false); }
int catches /* WARNING "does not return" */ (int x) { do { return try parseOrThrow(x); } catch { } }

int bothArms(int x) { if (x < 0) return 0; else if (x > 9) return 9; else return x; }
int endlessLoop(int x) { for (;;) if (x++ > 9) return x; }
int constantCondition(int x) { if (1 < 2 || x > 0) return x; }
int constantSelector() { switch (2) { case 1: break; case 2: return 0; } }
int fallsThrough(int x) { switch (x) { case 0: x++; default: return x; } }
int innerBreak(int x) { while (true) { switch (x) { case 0: break; } if (x-- < 0) return x; } }
float discards(float x) { if (x > 0) return x; discard; }

void readsLocals(int n)
{
    float3 sum;
    sum /* WARNING `the variable "sum" is used uninitialized` */ += n;
    int conditional;
    if (n > 0)
        conditional = 1;
    n = conditional /* WARNING `"conditional" is used uninitialized on some paths` */;
    Point point;
    n = int(point /* WARNING `"point" is used` */ .sum());
    int table[2], index, previous;
    table[index /* WARNING `"index" is used` */] = 0;
    for (int i = 0; i < n; i++)
    {
        n -= previous /* WARNING "on some paths" */;
        previous = i;
    }
    int skipped;
    if (n > 0 || parse(skipped))
        n = skipped /* WARNING "on some paths" */;
}

void assignsLocals<T>(int n)
{
    int a, b, c, d, e, f, table[4];
    if (n > 0 && parse(a) && a > 0)
        n = a;
    if (n > 0 || !parse(b))
        return;
    increment(c);
    switch (n) { case 0: d = 1; break; case 1: return; default: d = 2; }
    for (int i = 0; i < table.getCount(); i++)
        table[i] = i;
    int* pointer = &e;
    defer n = f;
    f = b + c + d + e + table[0];
    Point cleared, partial;
    cleared.clear();
    partial.x = cleared.sum();
    n = int(partial.x);
    Empty empty, emptyCopy = empty;
    T generic, genericCopy = generic;
}

void neverAssigns /* WARNING `returns without assigning the out parameter "x"` */ (out int x) {}
void sometimesAssigns /* WARNING `"x" on some paths` */ (int n, out int x) { if (n > 0) x = 1; }
void readsOutput(out int x) { x = x /* WARNING `the out parameter "x" is used uninitialized` */ + 1; }
void returnsEarly(int n, out int x) { if (n > 0) return /* WARNING `out parameter "x"` */; x = 1; }
void assignsOutputs(int n, out int x, out int y, out int z) throws Side
{
    if (n < 0)
        throw Side.Left;
    defer x = 1;
    parse(y);
    unmodified(z);
}

struct Ray
{
    float origin, direction, limit = 1;
    __init(float o) { origin = o; } /* WARNING `without assigning the field "direction"` */
    __init(float o, float d) { origin = o; direction = d; }
    __init(bool b) { this = Ray(1.0, 2.0); }
}

static int neverWritten, writtenElsewhere;
int readsGlobals() { return neverWritten /* WARNING "is read, but never assigned" */ + writtenElsewhere; }
void writesGlobal() { increment(writtenElsewhere); }
