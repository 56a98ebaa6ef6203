// Half conversion: floats are rounded to 16 bits and read back.
// bench: input=f32 output=f32 tolerance=2e-3

#define COUNT 4096
#define ROWS 400

export void kernel(const uniform float numbers[], uniform float rounded[]) {
    uniform int16 halves[COUNT];
    for (uniform int row = 0; row < ROWS; row++) {
        foreach (i = 0 ... COUNT)
            halves[i] = float_to_half(100 * numbers[row * COUNT + i] - 50);
        foreach (i = 0 ... COUNT)
            rounded[row * COUNT + i] = half_to_float(halves[i]);
    }
}
