// fft.ispc in scalar C.

#include <math.h>

enum { SIZE = 1024, SIGNALS = 100 };

void kernel(const float *signals, float *spectra) {
    float cosines[SIZE / 2], sines[SIZE / 2], buffers[2][2 * SIZE];
    for (int k = 0; k < SIZE / 2; k++) {
        cosines[k] = cosf(-6.2831853f * k / SIZE);
        sines[k] = sinf(-6.2831853f * k / SIZE);
    }
    for (int signal = 0; signal < SIGNALS; signal++) {
        const float *from = signals + signal * 2 * SIZE;
        for (int span = 1, stage = 0; span < SIZE; span *= 2, stage++) {
            float *to = span == SIZE / 2 ? spectra + signal * 2 * SIZE : buffers[stage & 1];
            int step = SIZE / 2 / span;
            for (int j = 0; j < SIZE / 2; j++) {
                int k = j & (span - 1), target = 2 * (j - k) + k;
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
