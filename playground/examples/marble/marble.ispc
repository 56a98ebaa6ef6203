// Marbled ink: noise that decides where to look up more noise.
// No lane ever waits for another, so this is SIMD at its best.
// Set the lanes to 1 and compare the frame time.

#include "noise.isph"

static inline uint32 channel(float light) {
    return (int)(sqrt(clamp(light, 0.0f, 1.0f)) * 255);
}

export void image(uniform int width, uniform int height, uniform float time,
                  uniform uint32 pixels[]) {
    uniform float scale = 2.2f / height;

    foreach (row = 0 ... height, column = 0 ... width) {
        float x = column * scale, y = row * scale;
        float swirlX = clouds(x + 0.08f * time, y, 3);
        float swirlY = clouds(x + 4.7f, y - 0.06f * time, 3);
        float ink = clouds(x + 4 * swirlX, y + 4 * swirlY + 0.1f * time, 4);

        // Gold runs along the contours of the ink.
        float contour = ink * 5 - floor(ink * 5) - 0.5f;
        float gold = swirlY * 0.006f / (contour * contour + 0.003f);
        float tone = ink * ink * ink * 3;

        pixels[row * width + column] = 0xFF000000
            | channel(0.02f + tone * 0.8f + gold * 0.1f) << 16
            | channel(tone * swirlX * 1.3f + gold * 0.5f) << 8
            | channel(tone * tone * 0.25f + gold);
    }
}
