// Forms of declaration that projects written for ispc use.

typedef float (*Scale)(float x, const uniform float by = 3);
static float scale(float x, const uniform float by = 5) { return x * by; }

extern "C" {
uniform int add_one(uniform int x) { return x + 1; }
}

static int classify(int x) {
    int result = 0;
    switch (x) {
    case 0: {
        int step = 1;
        result += step;
    case 1:
        step = 10;
        result += step;
        break;
    }
    {
    default:
        result = -1;
    }
    }
    return result;
}

export void main() {
    fastmath();
    uniform Scale pointer = scale;
    assert(pointer(2) == 6 && pointer(2, 4) == 8 && scale(2) == 10);
    assert(add_one(1) == 2);
    assert(classify(programIndex) == (programIndex == 0 ? 11 : programIndex == 1 ? 10 : -1));

    // These are the numbers that ispc 1.17 generates.
    uniform RNGState state;
    seed_rng(&state, 0x12345678);
    assert(random(&state) == 269014037u && frandom(&state) == 4267085 / 8388608.0);
}
