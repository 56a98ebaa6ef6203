// What dispatch.slang does with an interface, by a tag and a switch.
// bench: input=f32 output=f32 tolerance=1e-4

enum Kind { Logistic, Root, Cubic };

struct Curve {
    Kind kind;
    float a, b, c;
};

static inline float next(Curve curve, float x) {
    switch (curve.kind) {
    case Logistic:
        return curve.a * x * (1 - x);
    case Root:
        return sqrt(curve.a * x + curve.b);
    default:
        return ((curve.a * x + curve.b) * x + curve.c) * x + 0.1f;
    }
}

export void kernel(const uniform float numbers[], uniform float sums[]) {
    foreach (i = 0 ... 102400) {
        float p = numbers[200000 + i];
        Curve curve = {Cubic, -0.3f * p, 0.2f, 0.5f * p};
        if (numbers[i] < 0.4f) {
            curve.kind = Logistic;
            curve.a = 1 + p;
        } else if (numbers[i] < 0.7f) {
            curve.kind = Root;
            curve.a = 0.5f * p;
            curve.b = 0.25f;
        }
        float x = 0.3f, sum = 0;
        for (uniform int step = 0; step < 40; step++) {
            x = next(curve, x);
            sum += x;
        }
        sums[i] = sum;
    }
}
