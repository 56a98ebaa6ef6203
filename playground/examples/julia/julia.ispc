// A Julia set, drawn by a gang of SIMD lanes: one pixel each.
// Change anything. It recompiles as you type.

#define STEPS 90

static inline uint32 rgb(float r, float g, float b) {
    int red = sqrt(clamp(r, 0.0f, 1.0f)) * 255;
    int green = sqrt(clamp(g, 0.0f, 1.0f)) * 255;
    int blue = sqrt(clamp(b, 0.0f, 1.0f)) * 255;
    return 0xFF000000 | blue << 16 | green << 8 | red;
}

static inline uint32 julia(float x, float y, uniform float cx, uniform float cy) {
    float slope = 1; // how fast nearby points drift apart, squared
    float size = x * x + y * y;
    int steps = 0;

    // Lanes leave this loop one by one. The gang goes on until all have.
    while (size < 256 && steps < STEPS) {
        slope = min(slope * 4 * size, 1e30f);
        float nextX = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = nextX;
        size = x * x + y * y;
        steps++;
    }
    if (size < 256)
        return rgb(1.0f, 1.0f, 0.7f);

    float logSize = log(size);
    float depth = (steps + 3.5f - 1.4427f * log(logSize)) / STEPS;
    float gap = sqrt(size / slope) * logSize; // distance to the set
    float halo = 0.012f / (gap + 0.012f);
    float heat = depth * depth * 7;
    return rgb(0.002f + heat * 1.5f * halo,
               0.003f + (0.16f + heat * heat * 0.14f) * halo * halo,
               0.012f + halo * max(0.62f - heat * 0.8f, heat * 0.09f));
}

// The playground calls this once a frame.
export void image(uniform int width, uniform int height, uniform float time,
                  uniform uint32 pixels[]) {
    // Uniform values are computed once for the whole gang.
    uniform float turn = 2.615f - 0.04f * cos(time * 0.3f);
    uniform float cx = 0.52f * cos(turn) - 0.265f * cos(2 * turn);
    uniform float cy = 0.52f * sin(turn) - 0.265f * sin(2 * turn);
    uniform float scale = 1.65f / height;

    foreach (row = 0 ... height, column = 0 ... width) {
        float x = (column - width / 2) * scale;
        float y = (height / 2 - row) * scale;
        pixels[row * width + column] = julia(x, y, cx, cy);
    }
}
