// network.ispc in scalar C.

enum { LISTS = 40008, LENGTH = 16 };

void kernel(const float *numbers, float *sorted) {
    for (int list = 0; list < LISTS; list++) {
        float v[LENGTH];
        for (int n = 0; n < LENGTH; n++)
            v[n] = numbers[n * LISTS + list];
        for (int size = 2; size <= LENGTH; size *= 2)
            for (int distance = size / 2; distance > 0; distance /= 2)
                for (int n = 0; n < LENGTH; n++) {
                    int partner = n ^ distance;
                    if (partner > n) {
                        float low = v[n] < v[partner] ? v[n] : v[partner], high = v[n] < v[partner] ? v[partner] : v[n];
                        v[n] = n & size ? high : low;
                        v[partner] = n & size ? low : high;
                    }
                }
        for (int n = 0; n < LENGTH; n++)
            sorted[n * LISTS + list] = v[n];
    }
}
