// The math library: a damped wave in polar coordinates.
// bench: input=f32 output=f32 tolerance=1e-4

#define COUNT 200000

export void kernel(const uniform float points[], uniform float heights[]) {
    foreach (i = 0 ... COUNT) {
        float x = 4 * points[i] - 2, y = 4 * points[COUNT + i] - 2;
        float radius = sqrt(x * x + y * y) + 0.01f;
        float angle = atan2(y, x);
        float wave = sin(6 * radius) * cos(3 * angle) * exp(-radius);
        heights[i] = wave + log(1 + radius) * pow(radius, 0.7f);
    }
}
