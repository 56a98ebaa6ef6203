// Integer arithmetic, with a divergent branch inside a divergent loop.
// bench: output=i32

#define COUNT 60000

export void kernel(const uniform float unused[], uniform int lengths[]) {
    foreach (i = 0 ... COUNT) {
        int n = i + 1, length = 0;
        while (n != 1) {
            if ((n & 1) == 0)
                n >>= 1;
            else
                n = 3 * n + 1;
            length++;
        }
        lengths[i] = length;
    }
}
