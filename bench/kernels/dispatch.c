// dispatch.slang in scalar C, with a tag and a switch.
#include <math.h>

typedef struct {
    enum { Logistic, Root, Cubic } kind;
    float a, b, c;
} Curve;

static float next(Curve curve, float x) {
    switch (curve.kind) {
    case Logistic:
        return curve.a * x * (1 - x);
    case Root:
        return sqrtf(curve.a * x + curve.b);
    default:
        return ((curve.a * x + curve.b) * x + curve.c) * x + 0.1f;
    }
}

void kernel(const float *numbers, float *sums) {
    for (int i = 0; i < 102400; i++) {
        float p = numbers[200000 + i], x = 0.3f, sum = 0;
        Curve curve = numbers[i] < 0.4f   ? (Curve){Logistic, 1 + p}
                      : numbers[i] < 0.7f ? (Curve){Root, 0.5f * p, 0.25f}
                                          : (Curve){Cubic, -0.3f * p, 0.2f, 0.5f * p};
        for (int step = 0; step < 40; step++)
            sum += x = next(curve, x);
        sums[i] = sum;
    }
}
