// Structs, arrays and short vectors, in every mix of uniform and varying.

enum Color { RED, GREEN = 5, BLUE };

struct Mixed {
    int8 small;
    double big;
    bool flag;
    int16 pair[2];
    Color color;
};

struct Tagged {
    uniform int tag;
    float value;
};

struct Point {
    float x, y;
};

struct Path {
    Point points[3];
    int length;
};

static Point operator+(Point a, Point b) {
    Point sum = {a.x + b.x, a.y + b.y};
    return sum;
}

static noinline Mixed make(int n) {
    Mixed m = {n, n * 0.5, n > 3, {n + 1, n + 2}, RED};
    if (n % 2 == 0)
        return m;
    m.color = BLUE;
    return m;
}

static noinline float total(Path path) {
    Point sum = {0, 0};
    for (int i = 0; i < path.length; i++)
        sum = sum + path.points[i];
    path.length = -1;
    return sum.x + sum.y;
}

static const uniform Point corners[] = {{1, 2}, {3, 4}, {5, 6}};

static void structs() {
    uniform Mixed all[13];
    foreach (i = 0 ... 13)
        all[12 - i] = make(i);
    foreach (i = 0 ... 13) {
        Mixed m = all[i];
        int n = 12 - i;
        assert(m.small == n && m.big == n * 0.5 && m.flag == (n > 3));
        assert(m.pair[i & 1] == n + 1 + (i & 1) && (int)m.color == (n % 2 == 0 ? 0 : 6));

        Path path;
        for (uniform int k = 0; k < 3; k++)
            path.points[k] = corners[(i + k) % 3];
        path.length = i % 3 + 1;
        assert(total(path) == (i % 3 == 0 ? 3 : i % 3 == 1 ? 18 : 21) && path.length > 0);

        Point a = corners[0], b = corners[2];
        Point picked = i > 6 ? a : b;
        if (i == 2)
            picked = a + b;
        assert(picked.y == (i > 6 ? 2 : i == 2 ? 8 : 6));
    }
    assert(sizeof(uniform Mixed) == 32 && sizeof(corners) == 24);

    Tagged t = {1, 0};
    if (programIndex == 0) {
        t.tag = 2;
        t.value = 3;
    }
    assert(t.tag == 2 && reduce_add(t.value) == 3);
}

static void arrays() {
    int own[4][3];
    for (uniform int i = 0; i < 12; i++)
        own[i / 3][i % 3] = i;
    own[programIndex % 4][programIndex % 3] += 100;
    int sum = 0;
    for (uniform int i = 0; i < 12; i++)
        sum += own[(i + programIndex) % 4][i / 4];
    assert(sum == 166);

    int sorted[6];
    for (uniform int i = 0; i < 6; i++) {
        int key = (i * 5 + programIndex * 7) % 6, at = i;
        for (; at > 0 && sorted[at - 1] > key; at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = key;
    }
    for (uniform int i = 0; i < 6; i++)
        assert(sorted[i] == i);
}

static void vectors() {
    uniform float<3> u = {1, 2, 3};
    float<3> v = u * (float)programIndex + 1;
    if (programIndex & 1)
        v = -v;
    v.z += 0.5f;
    float sign = (programIndex & 1) ? -1 : 1;
    assert(v.x == sign * (programIndex + 1) && v[2] == sign * (3 * programIndex + 1) + 0.5f);
    int<3> whole = (int<3>)u;
    whole = (whole << 2) | 1;
    assert(whole[programIndex % 3] == 4 * (programIndex % 3) + 5);
    uniform float<2> swapped = u.zx;
    assert(swapped.x == 3 && swapped.y == 1 && sizeof(u) == 16);
    print("% %\n", v.y, whole.b);
}

static void structOfArrays() {
    soa<4> Point points[6];
    foreach (i = 0 ... 23) {
        points[i].x = i;
        points[i].y = -i;
    }
    uniform Point one = points[13];
    points[2] = one;
    assert(points[2].y == -13 && points[22 - programIndex].x == 22 - programIndex);
}

export void main() {
    structs();
    arrays();
    vectors();
    structOfArrays();
}
