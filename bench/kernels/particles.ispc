// An array of structs: particles fall and bounce, so each field is loaded and stored with a stride.
// bench: input=f32 output=f32 tolerance=1e-4 outliers=0.001

#define COUNT 20000

struct Particle {
    float x, y, z;
    float vx, vy, vz;
};

static void advance(const uniform Particle from[], uniform Particle to[], uniform float dt) {
    foreach (i = 0 ... COUNT) {
        Particle p = from[i];
        p.vy -= 9.8f * dt;
        p.x += p.vx * dt;
        p.y += p.vy * dt;
        p.z += p.vz * dt;
        if (p.y < 0) {
            p.y = -p.y;
            p.vy *= -0.8f;
        }
        to[i] = p;
    }
}

export void kernel(const uniform Particle start[], uniform Particle particles[]) {
    advance(start, particles, 0.01f);
    for (uniform int step = 0; step < 60; step++)
        advance(particles, particles, 0.01f);
}
