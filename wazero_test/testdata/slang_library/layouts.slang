// Named data layouts, and the order of matrices in them. Each word of a buffer holds its own number.
//TEST_INPUT: set scalar = ubuffer(data=[0 1 2 3 4 5 6 7])
//TEST_INPUT: set padded = ubuffer(data=[0 1 2 3 4 5 6 7])
//TEST_INPUT: set aliased = ubuffer(data=[0 1 2 3])
//TEST_INPUT: set fields = ubuffer(data=[0 1 2 3 4 5 6 7])
//TEST_INPUT: set listed = new StructuredBuffer<int2x2>{ [1, 2, 3, 4] }
//TEST_INPUT: set spaced = ubuffer(data=[0 1 2 3 4 5 6 7])
//TEST_INPUT: set flags = ubuffer(data=[0x50100])

struct Wide { uint64_t big; int small; }
struct Outer { Wide wide; int after; }
struct Flags { bool a; bool b; int16_t c; }
struct Spaced { int a; int2 b; }
typedef column_major int2x2 Columns;
struct Fields { Columns each[2]; }

StructuredBuffer<Outer, ScalarDataLayout> scalar;
StructuredBuffer<column_major int2x2, Std140DataLayout> padded;
StructuredBuffer<Columns> aliased;
StructuredBuffer<Fields> fields;
StructuredBuffer<column_major int2x2> listed;
RWStructuredBuffer<Spaced, Std430DataLayout> spaced;
RWStructuredBuffer<Flags, CDataLayout> flags;

int first(__constref Spaced s) { return s.b.x; }

[shader("compute")]
[numthreads(1, 1, 1)]
void computeMain()
{
    printf("%d %d\n", scalar[1].after, sizeof(Flags, CDataLayout)); // prints: 7 4
    printf("%d %d %d\n", padded[0][0][1], aliased[0][0][1], fields[0].each[1][0][1]); // prints: 4 2 6
    printf("%d %d\n", listed[0][0][1], first(spaced[0])); // prints: 2 2
    flags[0].a = flags[0].b;
    printf("%d %d %d\n", int(flags[0].a), int(flags[0].b), flags[0].c); // prints: 1 1 5
}
