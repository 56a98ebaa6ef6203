// nbody.ispc in scalar C.
#include <math.h>

enum { BODIES = 1300 };

void kernel(const double *x, double *forces) {
    const double *y = x + BODIES, *z = y + BODIES, *mass = z + BODIES;
    for (int i = 0; i < BODIES; i++) {
        double fx = 0, fy = 0, fz = 0;
        for (int j = 0; j < BODIES; j++) {
            double dx = x[j] - x[i], dy = y[j] - y[i], dz = z[j] - z[i];
            double squared = dx * dx + dy * dy + dz * dz + 0.0078125;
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
