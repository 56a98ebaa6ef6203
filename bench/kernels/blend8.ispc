// 8-bit pixels: layers are blended through an alpha plane and brightened with saturation.
// bench: input=u8 output=u8

#define PIXELS (512 * 512)
#define LAYERS 24

static inline uint8 blend(uint8 under, uint8 over, uint8 alpha) {
    uint16 sum = (uint16)over * (uint16)alpha + (uint16)under * (uint16)(255 - alpha);
    return (uint8)(sum >> 8);
}

export void kernel(const uniform uint8 planes[], uniform uint8 picture[]) {
    foreach (i = 0 ... PIXELS)
        picture[i] = planes[i];
    for (uniform int layer = 1; layer <= LAYERS; layer++) {
        const uniform uint8 *uniform color = planes + layer * 4096;
        const uniform uint8 *uniform alpha = color + PIXELS;
        foreach (i = 0 ... PIXELS)
            picture[i] = saturating_add(blend(picture[i], color[i], alpha[i]), (uint8)3);
    }
}
