// Reductions: the mean, deviation, range and count of peaks of each window on a signal.
// bench: input=f32 output=f32 tolerance=1e-4

#define WINDOW 501
#define WINDOWS 20000

export void kernel(const uniform float signal[], uniform float results[]) {
    for (uniform int w = 0; w < WINDOWS; w++) {
        const uniform float *uniform window = signal + 7 * w;
        float sum = 0, squares = 0, least = 1, greatest = 0;
        int peaks = 0;
        foreach (i = 0 ... WINDOW) {
            float x = window[i];
            sum += x;
            squares += x * x;
            least = min(least, x);
            greatest = max(greatest, x);
            if (x > 0.9f)
                peaks++;
        }
        uniform float mean = reduce_add(sum) / WINDOW;
        results[4 * w] = mean;
        results[4 * w + 1] = sqrt(reduce_add(squares) / WINDOW - mean * mean);
        results[4 * w + 2] = reduce_max(greatest) - reduce_min(least);
        results[4 * w + 3] = (uniform int)reduce_add(peaks);
    }
}
