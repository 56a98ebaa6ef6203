// Comparisons of zero with some bits of a number, which processors do with one instruction.

noinline uniform int signs(uniform int x, uniform int64 wide) {
    uniform int found = 0;
    if ((x & 6) > 0) found += 1;
    if (0 >= (x & 6)) found += 2;
    if ((x & -2) >= 0) found += 4;
    if ((wide & 6) > 0) found += 8;
    if ((uniform uint8)(x + 1) > 0) found += 16;
    return found + 32 * max(0, x & -4);
}

export void main() {
    assert(signs(4, 2) == 1 + 4 + 8 + 16 + 128);
    assert(signs(-1, 1) == 1);
    assert(signs(1, -1) == 2 + 4 + 8 + 16);
    print("%\n", signs(7, 7));
}
