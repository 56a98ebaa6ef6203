// One launch of uneven rows.
task void row(uniform int output[]) {
    foreach (x = 0 ... 1024) {
        float cx = x / 400.0f - 2, cy = taskIndex / 400.0f - 1.28f, re = 0, im = 0;
        int count = 0;
        for (; count < 200 && re * re + im * im < 4; count++) {
            float next = re * re - im * im + cx;
            im = 2 * re * im + cy;
            re = next;
        }
        output[taskIndex * 1024 + x] = count;
    }
}

export void kernel(uniform int output[]) { launch[1024] row(output); }
