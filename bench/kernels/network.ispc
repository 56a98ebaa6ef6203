// A sorting network: each lane sorts 16 numbers of its own with a bitonic merge.
// bench: input=f32 output=f32

#define LISTS 40008
#define LENGTH 16

export void kernel(const uniform float numbers[], uniform float sorted[]) {
    foreach (list = 0 ... LISTS) {
        float v[LENGTH];
        for (uniform int n = 0; n < LENGTH; n++)
            v[n] = numbers[n * LISTS + list];
        for (uniform int size = 2; size <= LENGTH; size *= 2) {
            for (uniform int distance = size / 2; distance > 0; distance /= 2) {
                for (uniform int n = 0; n < LENGTH; n++) {
                    uniform int partner = n ^ distance;
                    if (partner > n) {
                        float low = min(v[n], v[partner]), high = max(v[n], v[partner]);
                        uniform bool ascends = (n & size) == 0;
                        v[n] = ascends ? low : high;
                        v[partner] = ascends ? high : low;
                    }
                }
            }
        }
        for (uniform int n = 0; n < LENGTH; n++)
            sorted[n * LISTS + list] = v[n];
    }
}
