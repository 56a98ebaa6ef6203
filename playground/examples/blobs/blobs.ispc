// Ray marching: step along a ray by the distance to the nearest surface,
// until that distance is nothing.

typedef float<3> Vector;

#define DROPS 5

static inline float dot(Vector a, Vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

// Like min, but rounds the corner, so that drops melt into each other.
static inline float melt(float a, float b) {
    float overlap = max(0.7f - abs(a - b), 0.0f);
    return min(a, b) - overlap * overlap * 0.357f;
}

static inline float distance(uniform Vector drops[], Vector at) {
    float nearest = 100;
    for (uniform int i = 0; i < DROPS; i++) {
        Vector offset = at - drops[i];
        nearest = melt(nearest, sqrt(dot(offset, offset)) - 0.42f);
    }
    return nearest;
}

static inline Vector shine(uniform Vector drops[], Vector at, Vector way) {
    uniform Vector dx = {0.01f, 0, 0}, dy = {0, 0.01f, 0}, dz = {0, 0, 0.01f};
    Vector normal = {distance(drops, at + dx), distance(drops, at + dy), distance(drops, at + dz)};
    normal = normal - distance(drops, at);
    normal = normal / sqrt(dot(normal, normal));

    float facing = -dot(way, normal);
    Vector bounced = way + normal * (2 * facing);
    float film = 4 * facing + 1.5f * bounced.y; // a thin film splits the light into colors
    Vector tint = {cos(film), cos(film + 1.2f), cos(film + 2.4f)};
    float lamp = 0.02f / (1.01f - (0.8f * bounced.y - 0.48f * bounced.x - 0.36f * bounced.z));
    tint = tint * 0.45f + 0.55f;
    return tint * tint * (0.55f + 0.45f * bounced.y) + lamp;
}

static inline Vector march(uniform Vector drops[], Vector way) {
    Vector at = {0, 0, -4};
    at = at + way * 2.4f;
    float closest = 100;
    for (uniform int step = 0; step < 32; step++) {
        float gap = distance(drops, at);
        closest = min(closest, gap);
        if (gap < 0.004f || at.z > 1.5f)
            break;
        at = at + way * gap;
    }
    if (closest < 0.01f)
        return shine(drops, at, way);
    Vector night = {0.012f, 0.008f, 0.04f};
    return night * (1 + 4 * way.y * way.y - 1.5f * way.y);
}

export void image(uniform int width, uniform int height, uniform float time,
                  uniform uint32 pixels[]) {
    uniform Vector drops[DROPS];
    for (uniform int i = 0; i < DROPS; i++) {
        drops[i].x = 1.3f * sin(time * (0.4f + 0.07f * i) + 1.3f * i);
        drops[i].y = 0.65f * cos(time * (0.7f - 0.05f * i) + 2.4f * i);
        drops[i].z = 0.5f * sin(time * 0.5f + 4.0f * i);
    }

    foreach (row = 0 ... height, column = 0 ... width) {
        Vector way = {column - 0.5f * width, 0.5f * height - row, 1.45f * height};
        Vector light = march(drops, way / sqrt(dot(way, way)));
        int red = sqrt(min(light.x, 1.0f)) * 255;
        int green = sqrt(min(light.y, 1.0f)) * 255;
        int blue = sqrt(min(light.z, 1.0f)) * 255;
        pixels[row * width + column] = 0xFF000000 | blue << 16 | green << 8 | red;
    }
}
