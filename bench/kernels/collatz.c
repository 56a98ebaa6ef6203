// collatz.ispc in scalar C.

void kernel(const float *unused, int *lengths) {
    for (int i = 0; i < 60000; i++) {
        int length = 0;
        for (int n = i + 1; n != 1; length++)
            n = n & 1 ? 3 * n + 1 : n >> 1;
        lengths[i] = length;
    }
}
