// quantized.ispc in scalar C.

enum { ROWS = 256, COLUMNS = 1024, BATCH = 48 };

void kernel(const signed char *weights, int *results) {
    for (int item = 0; item < BATCH; item++)
        for (int row = 0; row < ROWS; row++) {
            int sum = 0;
            for (int i = 0; i < COLUMNS; i++)
                sum += weights[row * COLUMNS + i] * weights[(ROWS + item) * COLUMNS + i];
            results[item * ROWS + row] = sum;
        }
}
