struct Large { int values[20]; };

task void mark(uniform int cells[], uniform Large large);

task void mark_rows(uniform int cells[]) {
    uniform Large large;
    large.values[19] = 100 * taskIndex;
    launch[2, 3] mark(cells + 6 * taskIndex, large);
    large.values[19] = -1;
}

export void mark_all(uniform int cells[]) { launch[2] mark_rows(cells); }

task void count_lanes(uniform int *uniform count, int step) { *count += reduce_add(step); }

export uniform int launch_masked() {
    uniform int count = 0;
    sync;
    if (programIndex == 0)
        launch[3] count_lanes(&count, 5);
    sync;
    return count;
}
