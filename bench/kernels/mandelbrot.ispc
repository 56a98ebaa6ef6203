// A loop that each lane leaves in its own time.
// bench: output=i32 outliers=0.01

#define WIDTH 512
#define HEIGHT 384

static inline int escapeTime(float cx, float cy) {
    float x = 0, y = 0;
    int steps = 0;
    while (steps < 160 && x * x + y * y <= 4) {
        float nextX = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = nextX;
        steps++;
    }
    return steps;
}

export void kernel(const uniform float unused[], uniform int steps[]) {
    for (uniform int row = 0; row < HEIGHT; row++) {
        foreach (column = 0 ... WIDTH) {
            float cx = -2.1f + column * (3.0f / WIDTH);
            float cy = -1.125f + row * (2.25f / HEIGHT);
            steps[row * WIDTH + column] = escapeTime(cx, cy);
        }
    }
}
