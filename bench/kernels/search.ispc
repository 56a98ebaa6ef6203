// Gathers that depend on one another: a binary search in each lane.
// bench: input=f32 output=i32

#define ENTRIES 3000
#define QUERIES 150000

static int lowerBound(const uniform float sorted[], uniform int count, float key) {
    int low = 0, high = count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (sorted[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

export void kernel(const uniform float numbers[], uniform int places[]) {
    uniform float sorted[ENTRIES];
    uniform float total = 0;
    for (uniform int i = 0; i < ENTRIES; i++) {
        total += numbers[i];
        sorted[i] = total;
    }
    foreach (i = 0 ... QUERIES)
        places[i] = lowerBound(sorted, ENTRIES, numbers[i] * total);
}
