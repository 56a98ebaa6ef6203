// matrix.ispc in scalar C.

enum { SIZE = 328 };

void kernel(const float *a, float *product) {
    const float *b = a + SIZE * SIZE;
    for (int row = 0; row < SIZE; row += 2) {
        for (int column = 0; column < SIZE; column++) {
            float upper = 0, lower = 0;
            for (int k = 0; k < SIZE; k++) {
                upper += a[row * SIZE + k] * b[k * SIZE + column];
                lower += a[(row + 1) * SIZE + k] * b[k * SIZE + column];
            }
            product[row * SIZE + column] = upper;
            product[(row + 1) * SIZE + column] = lower;
        }
    }
}
