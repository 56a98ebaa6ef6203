// Doubles: the pull of every body on every other.
// bench: input=f64 output=f64 tolerance=1e-9

#define BODIES 1300

export void kernel(const uniform double bodies[], uniform double forces[]) {
    const uniform double *uniform x = bodies;
    const uniform double *uniform y = bodies + BODIES;
    const uniform double *uniform z = bodies + 2 * BODIES;
    const uniform double *uniform mass = bodies + 3 * BODIES;
    const uniform double softening = 0.0078125;
    foreach (i = 0 ... BODIES) {
        double fx = 0, fy = 0, fz = 0;
        for (uniform int j = 0; j < BODIES; j++) {
            double dx = x[j] - x[i], dy = y[j] - y[i], dz = z[j] - z[i];
            double squared = dx * dx + dy * dy + dz * dz + softening;
            double pull = mass[j] / (squared * sqrt(squared));
            fx += dx * pull;
            fy += dy * pull;
            fz += dz * pull;
        }
        forces[i] = fx;
        forces[BODIES + i] = fy;
        forces[2 * BODIES + i] = fz;
    }
}
