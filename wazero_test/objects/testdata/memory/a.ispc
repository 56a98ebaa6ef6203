struct Record { int key, padding[400], value; };

export void scatter_odd(uniform Record records[], uniform int indices[], uniform int count) {
    foreach (i = 0 ... count)
        if (i % 2 == 1) {
            records[indices[i]].key = i;
            records[indices[i]].value = i;
        }
}

export void fill(uniform int values[], uniform int count) {
    foreach (i = 0 ... count)
        values[i] = values[i] + i;
}

// values + index is below address 0.
export uniform int sum_shifted(uniform int values[], uniform int index) {
    return values[index + 4000] + reduce_add(values[index + 4001 + programIndex] * (programIndex == 0 ? 1 : 0));
}

extern "C" void c_use_stack(uniform int depth);

export uniform int recurse(uniform int depth) {
    int local[8];
    for (uniform int i = 0; i < 8; i++)
        local[i] = depth;
    uniform int *uniform allocated = (uniform int *uniform)alloca(16);
    *allocated = depth;
    c_use_stack(depth);
    return depth == 0 ? 0 : recurse(depth - 1) + extract(local[depth % 8], 0) + *allocated;
}

export uniform int *uniform allocate(uniform int count) { return uniform new uniform int[count]; }
export void release(uniform int *uniform block) { delete block; }
