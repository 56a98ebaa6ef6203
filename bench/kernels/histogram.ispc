// Conflicting scatters: a histogram, updated once for each distinct bin of the gang.
// bench: input=f32 output=i32

#define COUNT 600000
#define BINS 64

export void kernel(const uniform float samples[], uniform int counts[]) {
    foreach (bin = 0 ... BINS)
        counts[bin] = 0;
    foreach (i = 0 ... COUNT) {
        float x = samples[i];
        int bin = (int)(x * x * BINS);
        foreach_unique (distinct in bin)
            counts[distinct] += popcnt(lanemask());
    }
}
