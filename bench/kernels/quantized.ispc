// Dot products of bytes: a quantized matrix times a batch of vectors.
// bench: input=u8 output=i32

#define ROWS 256
#define COLUMNS 1024
#define BATCH 48

export void kernel(const uniform int8 weights[], uniform int results[]) {
    for (uniform int item = 0; item < BATCH; item++) {
        const uniform int8 *uniform vector = weights + (ROWS + item) * COLUMNS;
        for (uniform int row = 0; row < ROWS; row++) {
            int sum = 0;
            foreach (i = 0 ... COLUMNS)
                sum += (int)weights[row * COLUMNS + i] * (int)vector[i];
            results[item * ROWS + row] = (uniform int)reduce_add(sum);
        }
    }
}
