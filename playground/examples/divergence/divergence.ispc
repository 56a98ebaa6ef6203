// A gang stays in a loop until its slowest lane is done.
// The top half is a Mandelbrot set. Its mirror image below glows
// where lanes sat idle, waiting for a neighbor.
// Try 4 lanes, then 16: wider gangs wait more. One lane never waits.

#define STEPS 64

static inline uint32 rgb(float r, float g, float b) {
    int red = min(r, 1.0f) * 255, green = min(g, 1.0f) * 255, blue = min(b, 1.0f) * 255;
    return 0xFF000000 | blue << 16 | green << 8 | red;
}

static inline int escapeTime(float cx, float cy) {
    float x = 0, y = 0;
    int steps = 0;
    for (; steps < STEPS && x * x + y * y < 4; steps++) {
        float nextX = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = nextX;
    }
    return steps;
}

export void image(uniform int width, uniform int height, uniform float time,
                  uniform uint32 pixels[]) {
    uniform float zoom = exp(0.8f * cos(time * 0.3f) - 0.8f);
    uniform float scale = 2.3f * zoom / height;
    uniform float centerX = -1.3f + 0.6f * zoom;

    for (uniform int row = 0; row < height; row++) {
        foreach (column = 0 ... width) {
            int steps = escapeTime(centerX + (column - width / 2) * scale,
                                   (row - height / 2) * scale);
            uniform int slowest = reduce_max(steps);

            uint32 color;
            if (row < height / 2) {
                float t = steps == STEPS ? 0 : sqrt((float)steps / STEPS);
                color = rgb(t * t * t, 1.1f * t * t + 0.03f, 1.2f * t + 0.08f);
            } else {
                float idle = (float)(slowest - steps) / slowest;
                color = rgb(2 * idle + 0.06f, idle * idle + 0.03f, 0.2f * idle + 0.08f);
            }
            pixels[row * width + column] = color;
        }
    }
}
