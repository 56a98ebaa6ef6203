// particles.ispc in scalar C.

typedef struct {
    float x, y, z, vx, vy, vz;
} Particle;

static void advance(const Particle *from, Particle *to, float dt) {
    for (int i = 0; i < 20000; i++) {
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

void kernel(const Particle *start, Particle *particles) {
    for (int step = 0; step <= 60; step++)
        advance(step ? particles : start, particles, 0.01f);
}
