// mandelbrot.ispc in scalar C.

enum { WIDTH = 512, HEIGHT = 384 };

static int escapeTime(float cx, float cy) {
    float x = 0, y = 0;
    int steps = 0;
    for (; steps < 160 && x * x + y * y <= 4; steps++) {
        float nextX = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = nextX;
    }
    return steps;
}

void kernel(const float *unused, int *steps) {
    for (int row = 0; row < HEIGHT; row++)
        for (int column = 0; column < WIDTH; column++)
            steps[row * WIDTH + column] = escapeTime(-2.1f + column * (3.0f / WIDTH), -1.125f + row * (2.25f / HEIGHT));
}
