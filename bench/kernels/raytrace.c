// raytrace.ispc in scalar C.
#include <math.h>

enum { SIZE = 256, SPHERES = 24 };

typedef struct {
    float x, y, z;
} Vector;

typedef struct {
    Vector center;
    float radius;
} Sphere;

static Vector plus(Vector a, Vector b, float s) { return (Vector){a.x + b.x * s, a.y + b.y * s, a.z + b.z * s}; }
static float dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static Vector unit(Vector a) {
    float s = 1 / sqrtf(dot(a, a));
    return (Vector){a.x * s, a.y * s, a.z * s};
}

static int trace(const Sphere *spheres, Vector origin, Vector direction, float *nearest) {
    int found = -1;
    *nearest = 1e30f;
    for (int i = 0; i < SPHERES; i++) {
        Vector toCenter = plus(spheres[i].center, origin, -1);
        float along = dot(toCenter, direction);
        float inside = spheres[i].radius * spheres[i].radius - dot(toCenter, toCenter) + along * along;
        float distance = inside > 0 ? along - sqrtf(inside) : 0;
        if (distance > 0.01f && distance < *nearest) {
            *nearest = distance;
            found = i;
        }
    }
    return found;
}

static float shade(const Sphere *spheres, Vector origin, Vector direction) {
    Vector sun = {0.48f, 0.8f, -0.36f};
    float light = 0, weight = 1, distance;
    for (int bounce = 0; bounce < 3; bounce++, weight *= 0.4f) {
        int hit = trace(spheres, origin, direction, &distance);
        if (hit < 0)
            return light + weight * (0.5f + 0.5f * direction.y);
        origin = plus(origin, direction, distance);
        Vector normal = unit(plus(origin, spheres[hit].center, -1));
        if (dot(normal, sun) > 0 && trace(spheres, origin, sun, &distance) < 0)
            light += weight * dot(normal, sun);
        direction = plus(direction, normal, -2 * dot(direction, normal));
    }
    return light;
}

void kernel(const float *n, float *picture) {
    Sphere spheres[SPHERES];
    for (int i = 0; i < SPHERES; i++, n += 4)
        spheres[i] = (Sphere){{8 * n[0] - 4, 8 * n[1] - 4, 4 * n[2] + 6}, 0.5f + 0.6f * n[3]};
    for (int row = 0; row < SIZE; row++)
        for (int column = 0; column < SIZE; column++)
            *picture++ = shade(spheres, (Vector){0}, unit((Vector){column - SIZE / 2, SIZE / 2 - row, SIZE}));
}
