// warp.ispc in scalar C.
#include <math.h>

enum { TEXTURE = 256, SIZE = 900 };

static float mix(float a, float b, float t) { return a + (b - a) * t; }

static float along(const float *texture, int x, int y, float t) {
    const float *row = texture + (y & (TEXTURE - 1)) * TEXTURE;
    return mix(row[x & (TEXTURE - 1)], row[(x + 1) & (TEXTURE - 1)], t);
}

void kernel(const float *texture, float *picture) {
    for (int row = 0; row < SIZE; row++) {
        for (int column = 0; column < SIZE; column++) {
            float u = 0.8f * column - 0.45f * row, v = 0.35f * column + 0.7f * row;
            float left = floorf(u), top = floorf(v);
            *picture++ = mix(along(texture, left, top, u - left), along(texture, left, top + 1, u - left), v - top);
        }
    }
}
