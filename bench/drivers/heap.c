// Gives a kernel in C the allocator that v8.mjs asks of a module.

void *lanewise_alloc(unsigned long bytes) {
    const unsigned long page = 65536;
    return (void *)(__builtin_wasm_memory_grow(0, (bytes + page - 1) / page) * page);
}
