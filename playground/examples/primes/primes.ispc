// Two levels of parallelism: tasks split the range, and inside
// each task the lanes test neighboring numbers.

#define LIMIT 4000
#define TASKS 4

static bool isPrime(int n) {
    for (uniform int divisor = 2; divisor * divisor <= n; divisor++) {
        if (n % divisor == 0)
            return false; // only the lanes that found a divisor return
    }
    return n >= 2;
}

task void countPrimes(uniform int counts[], uniform int *uniform total) {
    uniform int first = taskIndex * LIMIT / taskCount;
    uniform int last = (taskIndex + 1) * LIMIT / taskCount;

    int found = 0; // each lane keeps its own count
    foreach (n = first ... last) {
        if (isPrime(n))
            found++;
    }
    counts[taskIndex] = reduce_add(found);
    atomic_add_global(total, counts[taskIndex]);
}

export void main() {
    // A packed store writes the active lanes side by side, with no gaps.
    uniform int primes[50];
    uniform int stored = 0;
    foreach (n = 0 ... 50) {
        if (isPrime(n))
            stored += packed_store_active(&primes[stored], n);
    }
    print("Primes below 50:");
    for (uniform int i = 0; i < stored; i++)
        print(" %", primes[i]);
    print("\n\n");

    uniform int counts[TASKS];
    uniform int total = 0;
    launch[TASKS] countPrimes(counts, &total);
    sync;

    for (uniform int i = 0; i < TASKS; i++)
        print("task % found %\n", i, counts[i]);
    print("% primes below %\n", total, LIMIT);
    assert(total == 550);
}
