// A short vector loop over data in the L1 cache.
export void kernel(const uniform float input[], uniform float output[]) {
    for (uniform int pass = 0; pass < 4000; pass++)
        foreach (i = 0 ... 2048)
            output[i] += pass * input[i];
}
