// A ray tracer: each lane follows its own ray from mirror to mirror.
// The other two tabs are headers, which this file includes.

#include "scene.isph"

#define BOUNCES 4

static inline Vector trace(uniform Ball balls[], Vector from, Vector way) {
    Vector light = vector(0, 0, 0);
    Vector share = vector(1, 1, 1); // how much of the next surface reaches the eye

    for (uniform int bounce = 0; bounce < BOUNCES; bounce++) {
        Hit hit = nearest(balls, from, way);
        float toFloor = way.y < 0 ? -from.y / way.y : FAR;

        if (hit.distance < min(toFloor, FAR)) {
            from = from + way * hit.distance;
            Vector normal = normalize(from - hit.center);
            way = way - normal * (2 * dot(way, normal));
            light = light + share * hit.tint * (0.07f + 0.07f * normal.y);
            share = share * hit.tint;
        } else if (toFloor < FAR) {
            from = from + way * toFloor;
            way.y = -way.y;
            float clear = 1 / (1 + 0.006f * toFloor * toFloor);
            light = light + share * tiles(balls, from) * (0.7f * clear);
            share = share * (1 - 0.8f * clear);
        } else {
            break; // This lane's ray reached the sky. The others go on.
        }
    }
    return light + share * sky(way);
}

export void image(uniform int width, uniform int height, uniform float time,
                  uniform uint32 pixels[]) {
    uniform Ball balls[BALLS];
    arrange(balls, time);

    foreach (row = 0 ... height, column = 0 ... width) {
        float x = (column - 0.5f * width) / height;
        float y = (0.5f * height - row) / height;
        Vector way = normalize(vector(x, y - 0.2f, 1.35f));
        pixels[row * width + column] = toPixel(trace(balls, vector(0, 1.7f, -6), way));
    }
}
