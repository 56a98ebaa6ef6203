// transcendental.ispc in scalar C.
#include <math.h>

enum { COUNT = 200000 };

void kernel(const float *points, float *heights) {
    for (int i = 0; i < COUNT; i++) {
        float x = 4 * points[i] - 2, y = 4 * points[COUNT + i] - 2;
        float radius = sqrtf(x * x + y * y) + 0.01f;
        heights[i] = sinf(6 * radius) * cosf(3 * atan2f(y, x)) * expf(-radius) + logf(1 + radius) * powf(radius, 0.7f);
    }
}
