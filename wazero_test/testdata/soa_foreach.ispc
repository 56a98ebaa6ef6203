// soa data under a foreach index. An aligned start gives vector accesses, and any other gives gathers.

struct Item { float x; double d; int8 b; int16 h; };
soa<4> Item narrow[12];
soa<16> Item wide[3];

#define CHECK_RANGE(items, start, end) \
    for (uniform int k = 0; k < 48; k++) { \
        items[k].x = k; items[k].d = 2 * k; items[k].b = k; items[k].h = 3 * k; \
    } \
    foreach (i = start ... end) { \
        items[i].x += items[i].b; \
        if (i % 3 == 0) { items[i].d += items[i].x; items[i].h += 1; items[i].b = 0; } \
    } \
    for (uniform int k = 0; k < 48; k++) { \
        uniform bool inside = k >= start && k < end, third = inside && k % 3 == 0; \
        assert(items[k].x == (inside ? 2 * k : k) && items[k].d == (third ? 4 * k : 2 * k)); \
        assert(items[k].h == 3 * k + (third ? 1 : 0) && items[k].b == (third ? 0 : k)); \
    }

static noinline void checkRanges(uniform int count) {
    CHECK_RANGE(narrow, 0, count)
    CHECK_RANGE(wide, 0, count)
    CHECK_RANGE(wide, 4, count)
    CHECK_RANGE(narrow, 3, count)
}

export void main() {
    checkRanges(48);
    checkRanges(37);
    checkRanges(5);
    print("done\n");
}
