// Pointers of every variability, aliasing, address patterns and the heap.

struct Node {
    int value;
    Node *next;
};

static uniform int numbers[64];
static uniform int *uniform middle = &numbers[32];

static noinline int writeThenRead(uniform int *uniform a, uniform int *uniform b) {
    a[programIndex] = 1;
    b[programIndex] = 2;
    return a[programIndex];
}

static void patterns() {
    foreach (i = 0 ... 64)
        numbers[i] = i;
    foreach (i = 0 ... 13) {
        assert(numbers[2 * i + 1] == 2 * i + 1 && numbers[3 * i] == 3 * i && numbers[4 * i + 3] == 4 * i + 3);
        assert(numbers[63 - i] == 63 - i && middle[-i] == 32 - i && numbers[i / 2] == i / 2);
        uniform int *p = middle + i;
        p -= 2 * i;
        assert(*p++ == 32 - i && p - middle == 1 - i && (p < middle) == (i > 1));
        assert(numbers[(uint8)(i + 250) & 63] == ((i + 250) & 63) && middle[(int64)i - 3] == 29 + i);
    }
    foreach (i = 0 ... 13) {
        if (i != 5)
            numbers[3 * i + 1] = -1;
    }
    for (uniform int i = 0; i < 64; i++)
        assert(numbers[i] == (i % 3 == 1 && i < 39 && i != 16 ? -1 : i));
    assert(writeThenRead(numbers, numbers) == 2 && writeThenRead(numbers, middle) == 1);
}

static void toVarying() {
    int a = 1, b = 2;
    varying int *either = (programIndex & 1) ? &a : &b;
    *either += 10;
    assert(a == ((programIndex & 1) ? 11 : 1) && b == ((programIndex & 1) ? 2 : 12));

    int counted = programIndex * 3;
    uniform int *uniform lanes = (uniform int *uniform) & counted;
    lanes[0] = 50;
    assert(counted == (programIndex == 0 ? 50 : programIndex * 3));

    uniform uint32 word = 0x04030201;
    uniform uint8 *uniform bytes = (uniform uint8 * uniform) & word;
    assert(bytes[programIndex % 4] == programIndex % 4 + 1);
}

static void heap() {
    uniform Node *uniform nodes = uniform new uniform Node[10];
    for (uniform int i = 0; i < 10; i++) {
        nodes[i].value = i;
        nodes[i].next = i == 0 ? NULL : &nodes[i - 1];
    }
    int start = programIndex % 10, sum = 0;
    for (uniform Node *node = &nodes[start]; node != NULL; node = node->next)
        sum += node->value;
    assert(sum == start * (start + 1) / 2);
    delete[] nodes;

    if (programIndex != 2) {
        uniform int *own = new uniform int[programIndex + 1];
        for (int i = 0; i <= programIndex; i++)
            own[i] = programIndex;
        assert(own[0] + own[programIndex] == 2 * programIndex);
        delete[] own;
    }

    uniform int8 *uniform large = uniform new uniform int8[300000];
    memset(large, 7, 300000);
    large[1] = 9;
    memmove(large + 299990, large, 4);
    assert(large[299991] == 9 && large[299999] == 7);
    delete[] large;
    print("%\n", sum);
}

// As in ispc, a float offset is truncated.
static void floatOffsets() {
    uniform int a[20];
    uniform int * uniform p = a + 2.7f;
    p += 1.5d;
    assert(p - a == 3 && (p - 2.7f) - a == 1 && (a + (programIndex + 0.5f)) - a == programIndex);
}

export void main() {
    floatOffsets();
    patterns();
    toVarying();
    heap();
}
