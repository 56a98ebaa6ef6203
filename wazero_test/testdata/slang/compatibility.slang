// Constructs that shipped shaders rely on, and that the User's Guide does not describe.
//TEST_INPUT: set results = out ubuffer(stride=8, count=38)
#include "expect.slangh"

struct Pair<A, B,> { A first; B second; }

struct Meters
{
    float value;
    __implicit_conversion(1) __init(float source) { value = source; }
}
int rank(Meters distance) { return 1; }
int rank(double distance) { return 2; }

interface ISized { int getSize(); }
extension<T, let R : int, let C : int, let L : MatrixLayoutMode> matrix<T, R, C, L> : ISized { int getSize() { return R * C; } }

int getAccess(Ptr<int> source) { return 0; }
int getAccess(ImmutablePtr<int> source) { return *source; }

struct Tag<T> {}
extension<T> Tag<vector<T, 0>> { static const int length = 0; }

void increment(Ref<int> counter) { counter++; }

void addOne(inout int value) { value++; }

struct Cell
{
    int* address;
    property value : int { get { return *address; } set { *address = newValue; } }
}

enum Level : uint8_t { Low, High = 200 }
uint getTagSize<T : __EnumType>(T value) { return sizeof(T.__Tag) + uint(__slang_noop_cast<T.__Tag>(value)); }

void addAtomically<T : IArithmeticAtomicable>(T* destination, T value) { InterlockedAdd(*destination, value); }

void test(int n)
{
    Meters distance = float(n);
    EXPECT(distance.value == n && rank(1.0) == 1);
    EXPECT(float2x3(0).getSize() == 6 && Tag<vector<int, 0>>.length == 0);
    EXPECT(getTagSize(Level.High) == 201);

    int This = n;
    increment(This);
    addAtomically(&This, 2);
    EXPECT(getAccess(&This) == 0 && getAccess(ImmutablePtr<int>(&This)) == n + 3);

    let cell = Cell(&This);
    for (int i = 0; i < 4; i++)
        addOne(cell.value);
    EXPECT(This == n + 7);

    EXPECT(int4(int2(1, 2), This++) == int4(1, 2, n + 7, n + 7) && This == n + 8);
    EXPECT(int4(n, int2(1, 2)) == int4(n, n, 1, 2));
}
