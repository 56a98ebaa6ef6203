// foreach and its kin, over ranges that are empty, short and ragged.

static void checkRange(uniform int from, uniform int to) {
    uniform int marks[80];
    for (uniform int i = 0; i < 80; i++)
        marks[i] = 0;
    foreach (i = from ... to) {
        if (i % 5 == 2)
            continue;
        marks[i + 20] += i;
    }
    for (uniform int i = -20; i < 60; i++)
        assert(marks[i + 20] == (from <= i && i < to && i % 5 != 2 ? i : 0));
}

export void main() {
    for (uniform int to = -4; to < 36; to += 3)
        checkRange(-3, to);

    uniform int grid[3][5][7];
    foreach (z = 0 ... 3, y = 0 ... 5, x = 0 ... 7)
        grid[z][y][x] = 100 * z + 10 * y + x;
    foreach_tiled (z = 1 ... 3, y = 0 ... 5, x = 2 ... 7)
        grid[z][y][x] += 1000;
    foreach_tiled (y = 1 ... 4, x = 0 ... 7)
        grid[0][y][x] *= -1;
    uniform int total = 0;
    for (uniform int i = 0; i < 105; i++)
        total += grid[i / 35][i / 7 % 5][i % 7];
    assert(total == 61949);

    int sum = 0, last = -1;
    foreach (i = 0 ... 21) {
        for (int j = i; j > 0; j /= 2)
            sum += j;
        last = i;
    }
    assert(reduce_add(sum) == 378 && reduce_max(last) == 20);
    print("% %\n", sum, last);

    uniform int histogram[4] = {0, 0, 0, 0};
    foreach (i = 0 ... 30) {
        if (i % 7 != 0) {
            foreach_unique (bin in i * i % 4)
                histogram[bin] += popcnt(lanemask());
        }
    }
    assert(histogram[0] == 12 && histogram[1] == 13 && histogram[2] == 0);

    uniform int visited = 0;
    if (programIndex != 1) {
        foreach_active (lane) {
            if (lane == 2)
                continue;
            assert(programIndex == lane);
            visited |= 1 << lane;
        }
    }
    assert(visited == (((1 << programCount) - 1) & ~6));
}
