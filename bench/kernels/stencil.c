// stencil.ispc in scalar C.

enum { SIZE = 384 };

static void diffuse(const float *from, float *to) {
    for (int y = 1; y < SIZE - 1; y++) {
        for (int at = y * SIZE + 1; at < (y + 1) * SIZE - 1; at++) {
            float sides = from[at - 1] + from[at + 1] + from[at - SIZE] + from[at + SIZE];
            float corners = from[at - SIZE - 1] + from[at - SIZE + 1] + from[at + SIZE - 1] + from[at + SIZE + 1];
            to[at] = 0.4f * from[at] + 0.1f * sides + 0.05f * corners;
        }
    }
}

void kernel(const float *start, float *plates) {
    diffuse(start, plates);
    for (int step = 0; step < 30; step++) {
        diffuse(plates, plates + SIZE * SIZE);
        diffuse(plates + SIZE * SIZE, plates);
    }
}
