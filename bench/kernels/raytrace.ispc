// Ray tracing: spheres with shadows and reflections, in small structs passed by value.
// bench: input=f32 output=f32 tolerance=1e-2 outliers=0.005

#define SIZE 256
#define SPHERES 24

struct Vector {
    float x, y, z;
};

struct Sphere {
    Vector center;
    float radius;
};

static inline Vector vector(float x, float y, float z) {
    Vector v = {x, y, z};
    return v;
}

static inline Vector operator+(Vector a, Vector b) { return vector(a.x + b.x, a.y + b.y, a.z + b.z); }
static inline Vector operator-(Vector a, Vector b) { return vector(a.x - b.x, a.y - b.y, a.z - b.z); }
static inline Vector operator*(Vector a, float s) { return vector(a.x * s, a.y * s, a.z * s); }
static inline float dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline Vector unit(Vector a) { return a * (1 / sqrt(dot(a, a))); }

// Returns the nearest sphere along the ray, or -1.
static int trace(const uniform Sphere spheres[], Vector origin, Vector direction, float &nearest) {
    int found = -1;
    nearest = 1e30f;
    for (uniform int i = 0; i < SPHERES; i++) {
        Vector center = spheres[i].center;
        Vector toCenter = center - origin;
        float along = dot(toCenter, direction);
        float inside = spheres[i].radius * spheres[i].radius - dot(toCenter, toCenter) + along * along;
        if (inside > 0) {
            float distance = along - sqrt(inside);
            if (distance > 0.01f && distance < nearest) {
                nearest = distance;
                found = i;
            }
        }
    }
    return found;
}

static float shade(const uniform Sphere spheres[], Vector origin, Vector direction) {
    Vector sun = vector(0.48f, 0.8f, -0.36f);
    float light = 0, weight = 1;
    for (uniform int bounce = 0; bounce < 3; bounce++) {
        float distance;
        int hit = trace(spheres, origin, direction, distance);
        if (hit < 0)
            return light + weight * (0.5f + 0.5f * direction.y);
        origin = origin + direction * distance;
        Vector center = spheres[hit].center;
        Vector normal = unit(origin - center);
        if (dot(normal, sun) > 0 && trace(spheres, origin, sun, distance) < 0)
            light += weight * dot(normal, sun);
        direction = direction - normal * (2 * dot(direction, normal));
        weight *= 0.4f;
    }
    return light;
}

export void kernel(const uniform float numbers[], uniform float picture[]) {
    uniform Sphere spheres[SPHERES];
    for (uniform int i = 0; i < SPHERES; i++) {
        spheres[i].center.x = 8 * numbers[4 * i] - 4;
        spheres[i].center.y = 8 * numbers[4 * i + 1] - 4;
        spheres[i].center.z = 4 * numbers[4 * i + 2] + 6;
        spheres[i].radius = 0.5f + 0.6f * numbers[4 * i + 3];
    }
    foreach_tiled (row = 0 ... SIZE, column = 0 ... SIZE) {
        Vector direction = unit(vector(column - SIZE / 2, SIZE / 2 - row, SIZE));
        picture[row * SIZE + column] = shade(spheres, vector(0, 0, 0), direction);
    }
}
