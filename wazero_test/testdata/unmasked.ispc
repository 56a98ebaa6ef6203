// The mask as a value, and the locals of an unmasked block.

static uniform int count_active() {
    bool mask = __mask;
    unmasked { int on = mask ? 1 : 0; uniform int total = reduce_add(on); }
    assert(on == 1);
    return total;
}

static uniform int jump_past(uniform int n) {
    switch (n) {
    case 0:
        unmasked { uniform int kept = 1; }
        return kept;
    default:
        kept = 2;
        return kept;
    }
}

export void main() {
    if (programIndex % 2 == 0) {
        assert(count_active() == (programCount + 1) / 2);
        unmasked {
            int last = 0;
            if (programIndex == programCount - 1)
                last = 1;
            assert(reduce_add(last) == 1);
        }
        assert(extract(last, programCount - 1) == 1);
    }
    foreach (i = 0 ... 2 * programCount + 1) {
        unmasked { int twice = 2 * i; int other = 1; }
        unmasked { float other = 0.5; }
        assert(twice == i + i && other == 0.5);
        int twice = 7;
        assert(twice == 7);
    }
    assert(jump_past(0) == 1 && jump_past(5) == 2);
    print("done\n");
}
