// Each export has many tasks fight over something, and returns what they made of it.

// Holds a task back until every thread has one, so that what follows really overlaps.
static uniform int arrived;
static void meet(uniform int threads) {
    atomic_add_global(&arrived, 1);
    while (atomic_compare_exchange_global(&arrived, threads, threads) < threads) {}
}

static uniform int seen[256];
task void checkIn() {
    meet(threadCount);
    seen[threadIndex] += threadCount;
}

// Returns how many threads ran a task.
export uniform int threadsAtWork() {
    arrived = 0;
    for (uniform int i = 0; i < num_cores(); i++)
        launch checkIn();
    sync;
    uniform int count = 0;
    for (uniform int i = 0; i < num_cores(); i++)
        count += seen[i] == num_cores();
    return count;
}

static uniform int sum, bits, greatest, lock, guarded;
static uniform int64 wide;
static uniform float halves;
task void hammer() {
    for (uniform int i = 0; i < 2000; i++) {
        atomic_add_global(&sum, 3);
        atomic_subtract_global(&wide, (uniform int64)1 << 33);
        atomic_add_global(&halves, 0.5f);
        atomic_xor_global(&bits, 1 << (i % 3));
        atomic_max_global(&greatest, (int)taskIndex * 2000 + i - programIndex);
        while (atomic_swap_global(&lock, 1) != 0) {}
        guarded++;
        atomic_swap_global(&lock, 0);
    }
}

export uniform bool atomics() {
    launch[64] hammer();
    sync;
    return sum == 384000 && wide == -((uniform int64)128000 << 33) && halves == 64000 && bits == 0 && greatest == 127999 && guarded == 128000;
}

// Task n owns every eighth counter from n, so each vector that it stores overlaps the others'.
static uniform int table[64];
static varying int perLane;
task void stripe(uniform int counters[], uniform int count) {
    for (uniform int round = 0; round < 20000; round++) {
        foreach (i = 0 ... count)
            if (i % 8 == taskIndex)
                counters[i] += 1;
        if (programIndex == taskIndex) {
            table[programIndex] += 1;
            perLane += 1;
        }
        memory_barrier();
    }
}

export uniform bool maskedStores() {
    uniform int counters[21] = {0};
    launch[7] stripe(counters, 21);
    for (uniform int round = 0; round < 20000; round++) {
        foreach (i = 0 ... 21)
            if (i % 8 == 7)
                counters[i] += 1;
        memory_barrier();
    }
    sync;
    uniform bool right = all(programIndex >= 7 || perLane == 20000 && table[programIndex] == 20000);
    for (uniform int i = 0; i < 21; i++)
        right = right && counters[i] == 20000;
    return right;
}

static uniform int spoiled;
task void churn() {
    for (uniform int round = 0; round < 300; round++) {
        uniform int count = 1 + (round * 977 + taskIndex * 31) % 30000;
        uniform int * uniform block = uniform new uniform int[count];
        uniform int local[40];
        foreach (i = 0 ... count) block[i] = taskIndex;
        foreach (i = 0 ... 40) local[i] = taskIndex;
        memory_barrier();
        foreach (i = 0 ... count)
            if (block[i] != taskIndex || local[i % 40] != taskIndex)
                atomic_add_global(&spoiled, 1);
        delete[] block;
    }
}

export uniform bool heapAndStacks() {
    launch[16] churn();
    sync;
    return spoiled == 0;
}

task void fibonacci(uniform int n, uniform int * uniform result) {
    uniform int a = n, b = 0;
    if (n >= 2) {
        launch fibonacci(n - 1, &a);
        launch fibonacci(n - 2, &b);
        sync;
    }
    *result = a + b;
}

export uniform int nested() {
    uniform int result;
    launch fibonacci(20, &result);
    sync;
    return result;
}

struct Large { int words[100]; };
static uniform int grid[5 * 3 * 2];
task void place(uniform Large large, int lanes, bool isOdd) {
    uniform int at = (taskIndex2 * taskCount1 + taskIndex1) * taskCount0 + taskIndex0;
    if (at == taskIndex && taskCount == 30)
        atomic_add_global(&grid[at], large.words[at] + (uniform int)reduce_add(isOdd ? 0 : lanes));
}

// It has no sync: returning is one.
static void launchGrid(uniform int count) {
    uniform Large large;
    for (uniform int round = 1; round <= 100; round++) {
        for (uniform int i = 0; i < 100; i++)
            large.words[i] = round * i;
        launch[count, 3, 2] place(large, 1, programIndex % 2 == 1);
    }
}

export uniform bool copiedArguments() {
    launchGrid(5);
    launchGrid(0);
    launchGrid(-1);
    if (programIndex == 0)
        launchGrid(5);
    uniform bool right = true;
    for (uniform int i = 0; i < 30; i++)
        right = right && grid[i] == 2 * 5050 * i + 100 * ((programCount + 1) / 2 + 1);
    return right;
}

task void speak() {
    for (uniform int line = 0; line < 200; line++)
        print("task % says % and %\n", taskIndex, line, line + taskIndex);
}

export void chorus() {
    print("first\n");
    launch[16] speak();
    sync;
    print("last\n");
}

static noinline uniform int descend(uniform int * uniform above) {
    uniform int words[1000];
    words[*above % 1000] = *above + 1;
    return descend(&words[*above % 1000]) + *above;
}

task void failElsewhere(uniform int how, uniform int zero) {
    meet(threadCount);
    uniform int start = 0;
    if (threadIndex == 1 && how == 0)
        sum = 1 / zero;
    if (threadIndex == 1 && how == 1)
        assert(zero == 1);
    if (threadIndex == 1 && how == 2)
        sum = descend(&start);
}

// Has the second thread divide by zero, fail an assert or overflow its stack.
export void fail(uniform int how, uniform int zero) {
    arrived = 0;
    for (uniform int i = 0; i < num_cores(); i++)
        launch failElsewhere(how, zero);
}
