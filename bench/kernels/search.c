// search.ispc in scalar C.

enum { ENTRIES = 3000, QUERIES = 150000 };

static int lowerBound(const float *sorted, float key) {
    int low = 0, high = ENTRIES;
    while (low < high) {
        int middle = (low + high) / 2;
        if (sorted[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void kernel(const float *numbers, int *places) {
    float sorted[ENTRIES], total = 0;
    for (int i = 0; i < ENTRIES; i++)
        sorted[i] = total += numbers[i];
    for (int i = 0; i < QUERIES; i++)
        places[i] = lowerBound(sorted, numbers[i] * total);
}
