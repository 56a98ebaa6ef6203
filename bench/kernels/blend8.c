// blend8.ispc in scalar C.
#include <stdint.h>
#include <string.h>

enum { PIXELS = 512 * 512, LAYERS = 24 };

void kernel(const uint8_t *planes, uint8_t *picture) {
    memcpy(picture, planes, PIXELS);
    for (int layer = 1; layer <= LAYERS; layer++) {
        const uint8_t *color = planes + layer * 4096, *alpha = color + PIXELS;
        for (int i = 0; i < PIXELS; i++) {
            int blended = (color[i] * alpha[i] + picture[i] * (255 - alpha[i])) >> 8;
            picture[i] = blended > 252 ? 255 : blended + 3;
        }
    }
}
