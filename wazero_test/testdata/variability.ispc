// Structs whose members name their own variability, soa blocks, and promotion to float16.

struct Mixed { uniform int id; varying float weight; };
struct Roomy { uniform int ids[70]; varying float weight; };
struct Point { float x; int8 tags[2]; double y; };

static soa<4> Point origin = { { 1, 2, 3, 4 }, { { 5, 6 }, { 7 } }, { 8, 9, 10, 11 } };

// Only the active lanes' pointers are good, so a uniform member must be read through one of them.
static void uniform_members() {
    uniform Mixed mixed = { 7, programIndex };
    uniform Roomy roomy = { { 1, 2, 3 }, programIndex };
    uniform Mixed * varying small = NULL;
    uniform Roomy * varying large = NULL;
    if (programIndex == programCount - 1) {
        small = &mixed;
        large = &roomy;
        Mixed m = +*small;
        Roomy r = *large;
        assert(m.id == 7 && m.weight == programIndex);
        assert(r.ids[2] == 3 && r.ids[69] == 0 && r.weight == programIndex);
    }
}

static void check_point(soa<4> Point * uniform points) {
    assert(points[3].x == 4 && points[1].tags[0] == 6 && points[0].tags[1] == 7 && points[2].y == 10);
}

static void blocks() {
    check_point(&origin);
    soa<4> Point first = origin, second;
    second = first;
    (&first)[3].x = -1;
    check_point(&second);
}

static void half_outranks_int(uniform int three) {
    float16 half = 0.5f16;
    assert(three * half == 1.5f16 && sizeof(three * half) == 2 * programCount);
    assert(max(-three * half, 0.25f16) == 0.25f16);
}

export void main() {
    uniform_members();
    blocks();
    uniform int sized[0] = { 1, 2, 3 };
    assert(sizeof(sized) == 12 && sized[2] == 3);
    half_outranks_int(3);
    print("done\n");
}
