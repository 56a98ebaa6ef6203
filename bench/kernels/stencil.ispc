// Heat spreading over a plate: a nine-point stencil, with unaligned loads and a ragged row end.
// bench: input=f32 output=f32 tolerance=1e-5

#define SIZE 384

static void diffuse(const uniform float from[], uniform float to[], uniform int size) {
    for (uniform int y = 1; y < size - 1; y++) {
        foreach (x = 1 ... size - 1) {
            int at = y * size + x;
            float sides = from[at - 1] + from[at + 1] + from[at - size] + from[at + size];
            float corners = from[at - size - 1] + from[at - size + 1] + from[at + size - 1] + from[at + size + 1];
            to[at] = 0.4f * from[at] + 0.1f * sides + 0.05f * corners;
        }
    }
}

export void kernel(const uniform float start[], uniform float plates[]) {
    uniform float *uniform other = plates + SIZE * SIZE;
    diffuse(start, plates, SIZE);
    for (uniform int step = 0; step < 30; step++) {
        diffuse(plates, other, SIZE);
        diffuse(other, plates, SIZE);
    }
}
