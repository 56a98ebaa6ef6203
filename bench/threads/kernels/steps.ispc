// Many short launches, each of which needs the last, with stores that only some lanes make.
static uniform float grids[2][256 * 256];

task void step(const uniform float from[], uniform float to[]) {
    uniform int start = (taskIndex + 1) * 256;
    foreach (i = start + 1 ... start + 255) {
        float mean = (from[i - 1] + from[i + 1] + from[i - 256] + from[i + 256]) / 4;
        float next = sin(mean + 1);
        if (i % 29 != 0)
            to[i] = next;
    }
}

export void kernel(uniform int output[]) {
    foreach (i = 0 ... 256 * 256)
        grids[0][i] = i % 7;
    for (uniform int n = 0; n < 200; n++) {
        launch[254] step(grids[n % 2], grids[1 - n % 2]);
        sync;
    }
    foreach (i = 0 ... 256 * 256)
        output[i] = intbits(grids[0][i]);
}
