// A Stockham FFT of radix 2, whose stores have a stride that changes with each stage.
// bench: input=f32 output=f32 tolerance=1e-3

#define SIZE 1024
#define SIGNALS 100

export void kernel(const uniform float signals[], uniform float spectra[]) {
    uniform float cosines[SIZE / 2], sines[SIZE / 2], buffers[2][2 * SIZE];
    foreach (k = 0 ... SIZE / 2) {
        cosines[k] = cos(-6.2831853f * k / SIZE);
        sines[k] = sin(-6.2831853f * k / SIZE);
    }
    for (uniform int signal = 0; signal < SIGNALS; signal++) {
        const uniform float *uniform from = signals + signal * 2 * SIZE;
        for (uniform int span = 1, stage = 0; span < SIZE; span *= 2, stage++) {
            uniform float *uniform to = span == SIZE / 2 ? spectra + signal * 2 * SIZE : buffers[stage & 1];
            uniform int step = SIZE / 2 / span;
            foreach (j = 0 ... SIZE / 2) {
                int k = j & (span - 1);
                int target = 2 * (j - k) + k;
                float c = cosines[k * step], s = sines[k * step];
                float re = from[j + SIZE / 2], im = from[SIZE + j + SIZE / 2];
                float turnedRe = re * c - im * s, turnedIm = re * s + im * c;
                re = from[j];
                im = from[SIZE + j];
                to[target] = re + turnedRe;
                to[SIZE + target] = im + turnedIm;
                to[target + span] = re - turnedRe;
                to[SIZE + target + span] = im - turnedIm;
            }
            from = to;
        }
    }
}
