// The heap behind new, delete, launch and the exported lanewise_alloc. Every module carries it, so
// it is written to be small: first fit over one list of free blocks, kept in address order.
//
// The list's last block is all the address space not used yet, and memory grows as that block is
// cut into. Every other size is a multiple of 64; the last one's is not, so it is never used up,
// and a freed block always has a free block after it.

// The header of a block. The caller's bytes follow it, aligned to 64. In a block that is in use,
// next is the complement of their address, by which __free recognizes a valid pointer.
struct __Block {
    uint32 size;
    __Block * next;
};

// It heads the list, and is no part of the heap. Its next is NULL until the first allocation.
static uniform __Block __free_blocks;

inline uniform __Block * uniform __block_at(uniform __Block * uniform base, uniform uint32 offset) {
    return (uniform __Block * uniform)((uniform uintptr_t)base + offset);
}

// Returns the address of the given number of bytes, aligned to 64, or 0 if memory is exhausted.
uniform uint32 __alloc(uniform uint32 bytes) {
    uniform __Block * uniform before = &__free_blocks;
    if (before->next == NULL) {
        uniform __Block * uniform all = (uniform __Block * uniform)((__heap_base() | 63) - 7);
        before->next = all;
        all->size = -12 - (uniform uintptr_t)all; // its next is NULL, as memory starts as zeros
    }
    uniform uint32 size = (__min(bytes, 0xffffff00u) + 71) & -64;
    uniform __Block * uniform found;
    for (;; before = found) {
        found = before->next;
        if (found == NULL)
            return 0;
        if (found->size >= size)
            break;
    }
    uniform __Block * uniform rest = __block_at(found, size);
    uniform int missing = (uniform int)(((uniform uintptr_t)rest >> 16) + 1 - __memory_size());
    if (missing > 0)
        if (__memory_grow((uniform uint32)missing) < 0)
            return 0;
    uniform __Block * uniform next = found->next;
    if (found->size != size) {
        rest->size = found->size - size;
        rest->next = next;
        next = rest;
    }
    before->next = next;
    found->size = size;
    uniform uint32 pointer = (uniform uintptr_t)(found + 1);
    found->next = (uniform __Block * uniform)~pointer;
    return pointer;
}

// Frees what __alloc returned, merging it with free neighbours. 0 is ignored, and any other
// pointer that is not allocated traps.
void __free(uniform uint32 pointer) {
    if (pointer == 0)
        return;
    uniform __Block * uniform block = (uniform __Block * uniform)(pointer - 8);
    if ((uniform uintptr_t)block->next != ~pointer)
        __trap_invalid_free();
    uniform __Block * uniform before = &__free_blocks;
    while ((uniform uintptr_t)before->next < pointer)
        before = before->next;
    block->next = before->next;
    before->next = block;
    // The freed block takes in the one after it, and then the one before it does.
    for (;; block = before) {
        uniform __Block * uniform after = block->next;
        if (__block_at(block, block->size) == after) {
            block->size += after->size;
            block->next = after->next;
        }
        if (block == before)
            break;
    }
}

varying uint32 __alloc(varying uint32 bytes) {
    varying uint32 pointer = 0;
    foreach_active (lane)
        pointer = __alloc(__extract(bytes, (uniform int)lane));
    return pointer;
}

void __free(varying uint32 pointer) {
    foreach_active (lane)
        __free(__extract(pointer, (uniform int)lane));
}
