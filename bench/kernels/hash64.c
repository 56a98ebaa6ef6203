// hash64.ispc in scalar C.

#include <stdint.h>

void kernel(const uint32_t *keys, uint32_t *hashes) {
    for (uint32_t i = 0; i < 200000; i++) {
        uint32_t left = i, right = keys[i], key = 12345;
        for (int step = 0; step < 10; step++, key += 0x9e3779b9u) {
            uint64_t product = left * 0xd256d193ull;
            left = (uint32_t)(product >> 32) ^ key ^ right;
            right = (uint32_t)product;
        }
        uint64_t h = (uint64_t)left << 32 | right;
        h = (h ^ h >> 30) * 0xbf58476d1ce4e5b9ull;
        h = (h ^ h >> 27) * 0x94d049bb133111ebull;
        h ^= h >> 31;
        hashes[i] = (uint32_t)(h >> 32) + (uint32_t)h;
    }
}
