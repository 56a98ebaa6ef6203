// Optional values, tuples, strings, pointers, and making values of any type.

// A value, or none.
struct Optional<T> {
    T value;
    bool hasValue;
}

// A value that takes no storage unless a constant condition is true.
struct Conditional<T, let condition : bool> {
    T __storage[int(condition)];
    __init() { __storage = __zero<T[int(condition)]>(); }
    [__implicit_conversion] __init(T value) { __storage = makeArrayFromElement<T, int(condition)>(value); }
    Optional<T> get() {
        if (condition)
            return __storage[0];
        return none;
    }
    [mutating] void set(T value) { __storage = makeArrayFromElement<T, int(condition)>(value); }
}

// Makes a tuple of its arguments.
Tuple<expand each T> makeTuple<each T>(expand each T elements) { return Tuple<expand each T>(expand each elements); }

// Joins two tuples.
Tuple<expand each T, expand each U> concat<each T, each U>(Tuple<expand each T> a, Tuple<expand each U> b) { return Tuple<expand each T, expand each U>(expand each a, expand each b); }

// Makes an array whose elements are all the same.
[__op("fill")] Array<T, N> makeArrayFromElement<T, let N : int>(T element);

// Makes a value of the interface T from a conformance's ID and the bytes of a value.
[__op("existential_from_id")] T createDynamicObject<T, U>(uint id, U value);

// Makes a value of the interface T whose bytes are all zero.
T createDynamicObject<T>(uint id) { return createDynamicObject<T, uint>(id, 0u); }

// Marks an out or inout parameter as intentionally unmodified.
void unmodified<T>(inout T value) {}

[__op("zero")] T __zero<T>();

// Stops the compilation with a message if the condition is false in code that can be reached.
[__intrinsic("static_assert")] void static_assert(bool condition, String message);

[__intrinsic("unsupported")] void __unsupported(String message);

// Another name for String.
typealias NativeString = String;

[__intrinsic("string")] Ptr<uint8_t> __bytes(String text);

[__op("string_length")] int __length(String text);

// Returns a 32-bit hash of a string.
[__operation("string_hash")] int getStringHash(String text) {
    uint hash = 0;
    for (int i = 0; i < __length(text); i++)
        hash = hash * 65599u + uint(int8_t(__bytes(text)[i]));
    return int(hash);
}

// What a pointer may be used for.
enum Access { ReadWrite, Read, Immutable }

// The kind of memory that a pointer points to.
enum AddressSpace { Device, GroupShared, Generic, UserPointer }

// A pointer to data that is laid out by the rule L.
typealias LayoutPtr<T, L : IBufferDataLayout = DefaultDataLayout> = Ptr<T, L>;

// A pointer to data that does not change.
typealias ImmutablePtr<T, let space : AddressSpace = AddressSpace.Device, L : IBufferDataLayout = DefaultDataLayout> = Ptr<T, Access.Immutable, L>;

// Reads through a pointer that is known to have an alignment.
T loadAligned<let alignment : int, T>(Ptr<T> pointer) { return *pointer; }

// Writes through a pointer that is known to have an alignment.
void storeAligned<let alignment : int, T>(Ptr<T> pointer, T value) { *pointer = value; }

// A pointer through which data can only be read.
struct ConstBufferPointer<T> {
    Ptr<T> __address;
    __init(Ptr<T> pointer) { __address = pointer; }
    __init(uint64_t address) { __address = Ptr<T>(address); }
    T get() { return *__address; }
    __subscript(int index) -> T { get { return __address[index]; } }
    bool isValid() { return uint64_t(__address) != 0; }
    uint64_t toUInt() { return uint64_t(__address); }
    static This fromUInt(uint64_t address) { return This(address); }
}

// Returns its argument, which on a GPU may then differ from thread to thread.
[__operation("non_uniform")] T NonUniformResourceIndex<T>(T index) { return index; }

// Returns its argument. A descriptor handle may differ from thread to thread even without this.
T nonuniform<T>(T handle) { return handle; }

// The value of L in matrix<T, R, C, L> that stores the matrix by row.
static const int kRowMajorMatrixLayout = 1;

// The value of L in matrix<T, R, C, L> that stores the matrix by column.
static const int kColumnMajorMatrixLayout = 2;

// The type of L in matrix<T, R, C, L>.
enum MatrixLayoutMode { Unknown, RowMajor, ColumnMajor }

// The kinds of declaration that a custom attribute can be put on.
enum _AttributeTargets { Struct = 1, Var = 2, Function = 4, Param = 8 }

// Marks a parameter as intentionally unused.
void unused<T>(T value) {}
