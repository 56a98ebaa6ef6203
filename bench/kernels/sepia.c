// sepia.ispc in scalar C.
#include <stdint.h>

typedef struct {
    uint8_t red, green, blue, alpha;
} Pixel;

static uint8_t weigh(Pixel p, float red, float green, float blue) {
    float sum = red * p.red + green * p.green + blue * p.blue;
    return (int)(sum < 255 ? sum : 255);
}

void kernel(const Pixel *photo, Pixel *tinted) {
    for (int i = 0; i < 2000000; i++) {
        Pixel p = photo[i];
        tinted[i] = (Pixel){weigh(p, 0.39f, 0.77f, 0.19f), weigh(p, 0.35f, 0.69f, 0.17f), weigh(p, 0.27f, 0.53f, 0.13f), p.alpha};
    }
}
