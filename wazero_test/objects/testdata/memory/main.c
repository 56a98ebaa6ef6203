#include "../common.h"
#include "a.h"

static int low_values[32] = {5, 6};
static char canary[40000];

C_LINKAGE_BEGIN
void c_use_stack(int depth) {
    volatile char local[256];
    for (int i = 0; i < 256; i++)
        local[i] = -1;
}
C_LINKAGE_END

int main(void) {
    struct Record *records = (struct Record *)calloc(3, sizeof(struct Record));
    int indices[3] = {0, 2, 1};
    uintptr_t end = (__builtin_wasm_memory_grow(0, 1) + 1) << 16;
    int *last = (int *)end - 3;

    unsigned before = hash_low_memory(canary);
    scatter_odd(records, indices, 3);
    fill(last, 3);
    EXPECT(hash_low_memory(canary), before);
    EXPECT(records[2].key + records[2].value + records[1].value, 2);
    EXPECT(last[1] + last[2], 3);

    EXPECT((uintptr_t)low_values < 16000, 1);
    EXPECT(sum_shifted(low_values, -4000), 11);
    EXPECT(recurse(10), 110);

    int *block = allocate(100);
    EXPECT((uintptr_t)block % 64, 0);
    free(block);
    release((int *)malloc(400));
    EXPECT(allocate(100) == block, 1);
    EXPECT(allocate(0x3fffffff) == NULL, 1);
    puts("done");
}
