// histogram.ispc in scalar C.

void kernel(const float *samples, int *counts) {
    for (int bin = 0; bin < 64; bin++)
        counts[bin] = 0;
    for (int i = 0; i < 600000; i++)
        counts[(int)(samples[i] * samples[i] * 64)]++;
}
