// sharpen16.ispc in scalar C.
#include <stdint.h>

enum { WIDTH = 1280, HEIGHT = 720 };

void kernel(const uint16_t *frames, uint16_t *sharp) {
    for (int frame = 0; frame < 4; frame++) {
        for (int y = 1; y < HEIGHT - 1; y++) {
            for (int x = 1; x < WIDTH - 1; x++) {
                int at = (frame * HEIGHT + y) * WIDTH + x;
                int around = frames[at - 1] + frames[at + 1] + frames[at - WIDTH] + frames[at + WIDTH];
                int value = frames[at] + (((frames[at] - (around >> 2)) * 3) >> 2);
                sharp[at] = value < 0 ? 0 : value > 65535 ? 65535 : value;
            }
        }
    }
}
