// An outer loop whose inner loop has a trip count of 0 to 3.
export void kernel(const uniform uint32 input[], uniform uint32 output[]) {
    for (uniform uint32 row = 0; row < 1000000; row++) {
        uniform uint32 sum = 0;
        for (uniform uint32 i = 0; i < row % 4; i++)
            sum += input[i];
        output[row % 1024] = sum;
    }
}
