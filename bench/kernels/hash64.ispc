// 64-bit multiplies: a counter-based generator of 32 x 32 -> 64 products, and a 64-bit finalizer.
// bench: input=i32 output=i32

#define COUNT 200000

static inline uint64 finalize(uint64 h) {
    h = (h ^ (h >> 30)) * 0xbf58476d1ce4e5b9ull;
    h = (h ^ (h >> 27)) * 0x94d049bb133111ebull;
    return h ^ (h >> 31);
}

export void kernel(const uniform uint32 keys[], uniform uint32 hashes[]) {
    foreach (i = 0 ... COUNT) {
        uint32 left = i, right = keys[i];
        uniform uint32 key = 12345;
        for (uniform int step = 0; step < 10; step++) {
            uint64 product = (uint64)left * 0xd256d193ull;
            left = (uint32)(product >> 32) ^ key ^ right;
            right = (uint32)product;
            key += 0x9e3779b9u;
        }
        uint64 h = finalize(((uint64)left << 32) | right);
        hashes[i] = (uint32)(h >> 32) + (uint32)h;
    }
}
