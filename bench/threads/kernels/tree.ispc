// Tasks that launch tasks, two at a time.
task void fill(uniform int output[], uniform int start, uniform int count) {
    if (count > 2048) {
        launch fill(output, start, count / 2);
        launch fill(output, start + count / 2, count / 2);
        return;
    }
    foreach (i = start ... start + count) {
        float x = i;
        for (uniform int n = 0; n < 8; n++)
            x = cos(x) + n;
        output[i] = intbits(x);
    }
}

export void kernel(uniform int output[]) { launch fill(output, 0, 1 << 20); }
