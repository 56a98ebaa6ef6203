// Gradient noise in five octaves: integer hashes, conversions and selects.
// bench: output=f32 tolerance=1e-3

#define SIZE 320

static inline uint32 hash(int x, int y) {
    uint32 h = (uint32)x * 0x27d4eb2du + (uint32)y * 0x165667b1u;
    h = (h ^ (h >> 15)) * 0x2c1b3c6du;
    return h ^ (h >> 13);
}

static inline float slope(uint32 h, float dx, float dy) {
    float a = (h & 4) != 0 ? dx : dy, b = (h & 4) != 0 ? dy : dx;
    return ((h & 1) != 0 ? a : -a) + ((h & 2) != 0 ? 0.5f * b : -0.5f * b);
}

static inline float ease(float t) { return t * t * t * (t * (6 * t - 15) + 10); }

static inline float mix(float a, float b, float t) { return a + (b - a) * t; }

static float noise(float u, float v) {
    int x = (int)floor(u), y = (int)floor(v);
    float dx = u - x, dy = v - y;
    float upper = mix(slope(hash(x, y), dx, dy), slope(hash(x + 1, y), dx - 1, dy), ease(dx));
    float lower = mix(slope(hash(x, y + 1), dx, dy - 1), slope(hash(x + 1, y + 1), dx - 1, dy - 1), ease(dx));
    return mix(upper, lower, ease(dy));
}

export void kernel(const uniform float unused[], uniform float picture[]) {
    foreach (row = 0 ... SIZE, column = 0 ... SIZE) {
        float sum = 0;
        uniform float scale = 1;
        for (uniform int octave = 0; octave < 5; octave++) {
            sum += noise(column * 0.02f * scale, row * 0.02f * scale) / scale;
            scale *= 2;
        }
        picture[row * SIZE + column] = sum;
    }
}
