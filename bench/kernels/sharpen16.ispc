// 16-bit pixels: an unsharp mask, worked out in 32 bits and clamped.
// bench: input=u16 output=u16

#define WIDTH 1280
#define HEIGHT 720

export void kernel(const uniform uint16 frames[], uniform uint16 sharp[]) {
    for (uniform int frame = 0; frame < 4; frame++) {
        for (uniform int y = 1; y < HEIGHT - 1; y++) {
            uniform int start = (frame * HEIGHT + y) * WIDTH;
            foreach (x = 1 ... WIDTH - 1) {
                int at = start + x;
                int center = frames[at];
                int around = (int)frames[at - 1] + (int)frames[at + 1] + (int)frames[at - WIDTH] + (int)frames[at + WIDTH];
                int detail = center - (around >> 2);
                sharp[at] = (uint16)clamp(center + ((detail * 3) >> 2), 0, 65535);
            }
        }
    }
}
