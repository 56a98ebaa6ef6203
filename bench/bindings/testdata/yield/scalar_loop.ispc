// A loop of a few scalar instructions, with no memory access.
export void kernel(const uniform uint32 input[], uniform uint32 output[]) {
    uniform uint32 sum = 0, count = 4000000 + input[0] % 2;
    for (uniform uint32 i = 0; i < count; i++)
        sum += i ^ (i >> 3);
    output[0] = sum;
}
