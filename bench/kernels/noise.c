// noise.ispc in scalar C.
#include <math.h>

enum { SIZE = 320 };

static float slope(int x, int y, float dx, float dy) {
    unsigned h = x * 0x27d4eb2du + y * 0x165667b1u;
    h = (h ^ (h >> 15)) * 0x2c1b3c6du;
    h ^= h >> 13;
    float a = h & 4 ? dx : dy, b = h & 4 ? dy : dx;
    return (h & 1 ? a : -a) + (h & 2 ? 0.5f * b : -0.5f * b);
}

static float blend(float a, float b, float t) { return a + (b - a) * (t * t * t * (t * (6 * t - 15) + 10)); }

static float noise(float u, float v) {
    int x = floorf(u), y = floorf(v);
    float dx = u - x, dy = v - y;
    float upper = blend(slope(x, y, dx, dy), slope(x + 1, y, dx - 1, dy), dx);
    float lower = blend(slope(x, y + 1, dx, dy - 1), slope(x + 1, y + 1, dx - 1, dy - 1), dx);
    return blend(upper, lower, dy);
}

void kernel(const float *unused, float *picture) {
    for (int row = 0; row < SIZE; row++) {
        for (int column = 0; column < SIZE; column++) {
            float sum = 0, scale = 1;
            for (int octave = 0; octave < 5; octave++, scale *= 2)
                sum += noise(column * 0.02f * scale, row * 0.02f * scale) / scale;
            picture[row * SIZE + column] = sum;
        }
    }
}
