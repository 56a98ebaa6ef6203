// A matrix product: lanes run along a row of the result, two rows at a time.
// bench: input=f32 output=f32 tolerance=1e-5

#define SIZE 328

export void kernel(const uniform float a[], uniform float product[]) {
    const uniform float *uniform b = a + SIZE * SIZE;
    for (uniform int row = 0; row < SIZE; row += 2) {
        foreach (column = 0 ... SIZE) {
            float upper = 0, lower = 0;
            for (uniform int k = 0; k < SIZE; k++) {
                float factor = b[k * SIZE + column];
                upper += a[row * SIZE + k] * factor;
                lower += a[(row + 1) * SIZE + k] * factor;
            }
            product[row * SIZE + column] = upper;
            product[(row + 1) * SIZE + column] = lower;
        }
    }
}
