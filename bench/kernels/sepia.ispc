// Pixels as structs of bytes, tinted through a matrix in floats.
// bench: input=u8 output=u8 tolerance=0.02 outliers=0.001

struct Pixel {
    uint8 red, green, blue, alpha;
};

static inline uint8 weigh(Pixel p, uniform float red, uniform float green, uniform float blue) {
    return (uint8)(int)min(red * p.red + green * p.green + blue * p.blue, 255.0f);
}

export void kernel(const uniform Pixel photo[], uniform Pixel tinted[]) {
    foreach (i = 0 ... 2000000) {
        Pixel p = photo[i];
        Pixel result = {weigh(p, 0.39f, 0.77f, 0.19f), weigh(p, 0.35f, 0.69f, 0.17f), weigh(p, 0.27f, 0.53f, 0.13f), p.alpha};
        tinted[i] = result;
    }
}
