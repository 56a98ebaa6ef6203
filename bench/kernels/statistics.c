// statistics.ispc in scalar C.
#include <math.h>

enum { WINDOW = 501, WINDOWS = 20000 };

void kernel(const float *signal, float *results) {
    for (int w = 0; w < WINDOWS; w++) {
        float sum = 0, squares = 0, least = 1, greatest = 0;
        int peaks = 0;
        for (int i = 0; i < WINDOW; i++) {
            float x = signal[7 * w + i];
            sum += x;
            squares += x * x;
            least = x < least ? x : least;
            greatest = x > greatest ? x : greatest;
            peaks += x > 0.9f;
        }
        float mean = sum / WINDOW;
        *results++ = mean;
        *results++ = sqrtf(squares / WINDOW - mean * mean);
        *results++ = greatest - least;
        *results++ = peaks;
    }
}
