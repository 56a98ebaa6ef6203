#include "../common.h"
#include "k.h"

static char canary[40000];
static struct Particle particles[20];
static float velocities[20][3];
static struct Wide counter;

int main(void) {
    struct Settings settings = {2, {{0}, {1, 2, 3}}};
    settings.transform[2][1] = 100;
    float texels[2] = {0, 1000};
    struct LanewiseTexture heights = {texels, 2, 1, 1, 1, 1, 1, 4};
    for (int i = 0; i < 20; i++) {
        struct Particle p = {{0, 0, 0}, (uint32_t)i % 2, (double)i, &particles[3], (uint8_t)i};
        particles[i] = p;
        velocities[i][2] = i;
    }
    struct main_0_Parameters parameters = {{particles, 20}, {velocities, 20}, &settings, {&counter, 1}, &heights, 0.5};
    main_0(&parameters, 2, 1, 1);
    for (int i = 0; i < 20; i++) {
        EXPECT(particles[i].position[2], i % 2 ? i + 3 : 0);
        EXPECT(particles[i].mass, (i ^ 1) + 1103);
    }

    struct count_Parameters counts = {{0}, {0}, 0, {(struct Wide *)calloc(1, sizeof(struct Wide)), 1}};
    unsigned before = hash_low_memory(canary);
    count(&counts, 3, 1, 1);
    EXPECT(hash_low_memory(canary), before);
    struct Wide *wide = counts.counters.data;
    EXPECT(wide->total + wide->padding[500] + wide->padding[400], 21);

    finish((struct finish_Parameters *)&counts, 1, 1, 1);
}
