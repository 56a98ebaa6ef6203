// Gathers: a picture is turned and stretched, with bilinear filtering.
// bench: input=f32 output=f32 tolerance=1e-3

#define TEXTURE 256
#define SIZE 900

static inline float texel(const uniform float texture[], int x, int y) {
    return texture[(y & (TEXTURE - 1)) * TEXTURE + (x & (TEXTURE - 1))];
}

static inline float mix(float a, float b, float t) { return a + (b - a) * t; }

export void kernel(const uniform float texture[], uniform float picture[]) {
    foreach (row = 0 ... SIZE, column = 0 ... SIZE) {
        float u = 0.8f * column - 0.45f * row, v = 0.35f * column + 0.7f * row;
        float left = floor(u), top = floor(v);
        int x = (int)left, y = (int)top;
        float upper = mix(texel(texture, x, y), texel(texture, x + 1, y), u - left);
        float lower = mix(texel(texture, x, y + 1), texel(texture, x + 1, y + 1), u - left);
        picture[row * SIZE + column] = mix(upper, lower, v - top);
    }
}
