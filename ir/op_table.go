package ir

// This file defines every operation, in one row each. After adding a row, run "go generate ./ir/...",
// which declares the constants in the order of the rows. A comment lists the operands.

//go:generate go run ./internal/opgen op_table.go op_gen.go ir Op OpCount

import (
	"math"
	"math/bits"
)

var opTable = [OpCount]opInfo{
	Invalid: {name: "invalid"},

	// Types.

	Void:     {name: "void", flags: interned},
	Bool:     {name: "bool", flags: interned}, // one bit in a register, and in memory a byte that is 0 or not
	I8:       {name: "i8", flags: interned},
	I16:      {name: "i16", flags: interned},
	I32:      {name: "i32", flags: interned},
	I64:      {name: "i64", flags: interned},
	F16:      {name: "f16", flags: interned},
	F32:      {name: "f32", flags: interned},
	F64:      {name: "f64", flags: interned},
	Ptr:      {name: "ptr", flags: interned},                     // a 32-bit address
	Lanes:    {name: "lanes", arity: 1, flags: interned},         // element; Bits is the count. Consecutive in memory
	Bytes:    {name: "bytes", arity: 2, flags: interned},         // size, alignment: storage with no further structure
	Tuple:    {name: "tuple", flags: interned | variadic},        // elements...
	FuncType: {name: "fn", arity: 1, flags: interned | variadic}, // result, parameters...

	// Per-thread types. I8 to I64 are the signed integers here, a Tuple is also a pack of types,
	// witnesses or constants, and Struct, Interface, Specialize and Lookup stand for types too.

	U8:          {name: "u8", flags: interned},
	U16:         {name: "u16", flags: interned},
	U32:         {name: "u32", flags: interned},
	U64:         {name: "u64", flags: interned},
	Vector:      {name: "vector", arity: 2, flags: interned},     // element, length
	Matrix:      {name: "matrix", arity: 3, flags: interned},     // element, rows, columns; it is indexed by row
	Array:       {name: "array", arity: 2, flags: interned},      // element, length
	OpenArray:   {name: "open_array", arity: 1, flags: interned}, // element: an array of no stated length, which is only ever pointed to
	PointerTo:   {name: "pointer", arity: 2, flags: interned},    // pointee, layout: void, or a Struct with a LayoutRule
	AnyValue:    {name: "any_value", arity: 1, flags: interned},  // size: bytes that hold a value of some type that is not known statically
	WitnessType: {name: "witness", arity: 1, flags: interned},    // interface: the proof that some type conforms to it
	AnyType:     {name: "type", flags: interned},                 // the type of a GenericParam that is a type or a pack

	// Constants.

	Const:       {name: "const", flags: interned},             // Bits, the same in all lanes; or Text, eight bytes a lane
	Poison:      {name: "poison", flags: interned},            // any value at all; emitted as zero
	String:      {name: "string", flags: interned},            // Text
	FuncAddress: {name: "address", arity: 1, flags: interned}, // function

	// Per-thread constant expressions. They may mention GenericParams, and witnesses that are only
	// known at run time; the specialize pass resolves them. Only the last two have a type.

	Specialize:  {name: "specialize", arity: 1, flags: interned | variadic}, // generic, its arguments...; a witness table may leave a method's own to each call
	Lookup:      {name: "lookup", arity: 2, flags: interned},                // witness, String: the member of that name of a witness table
	AnyWitness:  {name: "any_witness", arity: 1, flags: interned},           // interface: some witness, in a type that does not say which
	PackElement: {name: "pack_element", arity: 2, flags: interned},          // pack, index
	PackIndex:   {name: "pack_index", flags: interned},                      // the index that the nearest PackExpand is at
	PackExpand:  {name: "pack_expand", arity: 2, flags: interned},           // count, pattern: the Tuple of the pattern with each PackIndex below count
	ConstExpr:   {name: "const_expr", flags: interned | variadic},           // operands...: applies the Op in Bits, which is typed, or Concat, or one of the next group
	ZeroValue:   {name: "zero", flags: interned},                            // the value of its type whose bits are all zero

	// Operations that only a ConstExpr applies. Slice and Concat produce packs, which have no type.

	SizeOf:     {name: "sizeof", arity: 1, flags: variadic | constOnly},  // type, [layout]
	AlignOf:    {name: "alignof", arity: 1, flags: variadic | constOnly}, // type, [layout]
	CountOf:    {name: "countof", arity: 1, flags: constOnly},            // a pack, a tuple, an array or a vector type
	SameType:   {name: "same_type", arity: 2, flags: constOnly},          // two types
	HasWitness: {name: "has_witness", arity: 1, flags: constOnly},        // witness; a missing one is Poison
	Slice:      {name: "slice", arity: 3, flags: constOnly},              // pack, start, end

	// Containers, and values that have no operation.

	Root:   {name: "root"},
	Func:   {name: "func"},                              // one with no blocks is imported, or yet to be linked
	Global: {name: "global", arity: 1, flags: variadic}, // type, [String, (offset, Global or FuncAddress)...]: the address is added to the word at offset
	Block:  {name: "block"},
	Param:  {name: "param"},

	// Per-thread declarations.

	Generic:      {name: "generic"},          // its children are its GenericParams and then one Func, Global, Struct, Interface or WitnessTable
	GenericParam: {name: "generic_param"},    // a type or pack (AnyType), a witness (WitnessType) or a constant
	Struct:       {name: "struct"},           // its children are Members, one for each field
	Interface:    {name: "interface"},        // as a type, any value that conforms; its Members are its requirements
	WitnessTable: {name: "witness_table"},    // its type is a WitnessType; its Members satisfy the requirements, and one is ThisKey
	Member:       {name: "member", arity: 2}, // String, type or value

	// Arithmetic on integers (which wrap) and floats.

	Add: {name: "add", arity: 2, flags: lanewise | commutative | typed, accepts: Numbers,
		fold:      func(v lane) uint64 { return v.a + v.b },
		foldFloat: func(x, y float64) float64 { return x + y }},
	Sub: {name: "sub", arity: 2, flags: lanewise | typed, accepts: Numbers,
		fold:      func(v lane) uint64 { return v.a - v.b },
		foldFloat: func(x, y float64) float64 { return x - y }},
	Mul: {name: "mul", arity: 2, flags: lanewise | commutative | typed, accepts: Numbers,
		fold:      func(v lane) uint64 { return v.a * v.b },
		foldFloat: func(x, y float64) float64 { return x * y }},
	Neg: {name: "neg", arity: 1, flags: lanewise | typed, accepts: Numbers, fold: foldNeg},
	Abs: {name: "abs", arity: 1, flags: lanewise | typed, accepts: Numbers, lowered: variants{Abs, Invalid, Abs}, fold: foldAbs},

	// Arithmetic on floats. A typed Div also divides integers, and never traps.

	Div: {name: "div", arity: 2, flags: lanewise | typed, accepts: Floats, lowered: variants{SDiv, UDiv, Div},
		foldFloat: func(x, y float64) float64 { return x / y }},
	Min: {name: "min", arity: 2, flags: lanewise, accepts: Floats, // a < b ? a : b
		fold: func(v lane) uint64 { return choose(v.floatA() < v.floatB(), v.a, v.b) }},
	Max: {name: "max", arity: 2, flags: lanewise, accepts: Floats, // a > b ? a : b
		fold: func(v lane) uint64 { return choose(v.floatA() > v.floatB(), v.a, v.b) }},
	Sqrt: {name: "sqrt", arity: 1, flags: lanewise | typed, accepts: Floats,
		foldFloat: func(x, _ float64) float64 { return math.Sqrt(x) }},
	Floor: {name: "floor", arity: 1, flags: lanewise | typed, accepts: Floats,
		foldFloat: func(x, _ float64) float64 { return math.Floor(x) }},
	Ceil: {name: "ceil", arity: 1, flags: lanewise | typed, accepts: Floats,
		foldFloat: func(x, _ float64) float64 { return math.Ceil(x) }},
	Trunc: {name: "trunc", arity: 1, flags: lanewise | typed, accepts: Floats,
		foldFloat: func(x, _ float64) float64 { return math.Trunc(x) }},
	Round: {name: "round", arity: 1, flags: lanewise | typed, accepts: Floats, // ties to even
		foldFloat: func(x, _ float64) float64 { return math.RoundToEven(x) }},

	// Arithmetic on integers. Dividing by zero traps; the least integer over -1 may.

	SDiv: {name: "sdiv", arity: 2, flags: lanewise | division, accepts: Integers,
		fold: func(v lane) uint64 { return uint64(v.signedA() / v.signedB()) }},
	UDiv: {name: "udiv", arity: 2, flags: lanewise | division, accepts: Integers,
		fold: func(v lane) uint64 { return v.a / v.b }},
	SRem: {name: "srem", arity: 2, flags: lanewise | division, accepts: Integers,
		fold: func(v lane) uint64 { return uint64(v.signedA() % v.signedB()) }},
	URem: {name: "urem", arity: 2, flags: lanewise | division, accepts: Integers,
		fold: func(v lane) uint64 { return v.a % v.b }},
	SMin: {name: "smin", arity: 2, flags: lanewise | commutative, accepts: Integers,
		fold: func(v lane) uint64 { return uint64(min(v.signedA(), v.signedB())) }},
	UMin: {name: "umin", arity: 2, flags: lanewise | commutative, accepts: Integers,
		fold: func(v lane) uint64 { return min(v.a, v.b) }},
	SMax: {name: "smax", arity: 2, flags: lanewise | commutative, accepts: Integers,
		fold: func(v lane) uint64 { return uint64(max(v.signedA(), v.signedB())) }},
	UMax: {name: "umax", arity: 2, flags: lanewise | commutative, accepts: Integers,
		fold: func(v lane) uint64 { return max(v.a, v.b) }},
	SMulHigh: {name: "smul_high", arity: 2, flags: lanewise | commutative, accepts: 1 << I32, // the upper half of the product of two i32s
		fold: func(v lane) uint64 { return uint64(v.signedA() * v.signedB() >> 32) }},
	UMulHigh: {name: "umul_high", arity: 2, flags: lanewise | commutative, accepts: 1 << I32,
		fold: func(v lane) uint64 { return v.a * v.b >> 32 }},
	DotPairs: {name: "dot_pairs", arity: 2, flags: lanewise | commutative, accepts: 1 << I32, // the dot product of the signed 16-bit halves of two i32s
		fold: func(v lane) uint64 {
			return uint64(SignExtend(v.a, 16)*SignExtend(v.b, 16) + (v.signedA()>>16)*(v.signedB()>>16))
		}},
	SAddSat: {name: "sadd_sat", arity: 2, flags: lanewise | commutative, accepts: NarrowIntegers,
		fold: func(v lane) uint64 { return v.saturate(v.signedA() + v.signedB()) }},
	UAddSat: {name: "uadd_sat", arity: 2, flags: lanewise | commutative, accepts: NarrowIntegers,
		fold: func(v lane) uint64 { return min(v.a+v.b, 1<<v.width-1) }},
	SSubSat: {name: "ssub_sat", arity: 2, flags: lanewise, accepts: NarrowIntegers,
		fold: func(v lane) uint64 { return v.saturate(v.signedA() - v.signedB()) }},
	USubSat: {name: "usub_sat", arity: 2, flags: lanewise, accepts: NarrowIntegers,
		fold: func(v lane) uint64 { return v.a - min(v.a, v.b) }},
	UAverage: {name: "uaverage", arity: 2, flags: lanewise | commutative, accepts: NarrowIntegers, // (a + b + 1) / 2, with no overflow
		fold: func(v lane) uint64 { return (v.a + v.b + 1) / 2 }},
	PopCount: {name: "popcount", arity: 1, flags: lanewise | typed | bitCount, accepts: WideIntegers,
		fold: func(v lane) uint64 { return uint64(bits.OnesCount64(v.a)) }},
	Clz: {name: "clz", arity: 1, flags: lanewise | typed | bitCount, accepts: WideIntegers,
		fold: func(v lane) uint64 { return uint64(v.width - bits.Len64(v.a)) }},
	Ctz: {name: "ctz", arity: 1, flags: lanewise | typed | bitCount, accepts: WideIntegers,
		fold: func(v lane) uint64 { return uint64(min(bits.TrailingZeros64(v.a), v.width)) }},

	// Shifts, by a count modulo the width. The count has the value's type, or else is one i32.

	Shl: {name: "shl", arity: 2, flags: lanewise | shift, accepts: Integers,
		fold: func(v lane) uint64 { return v.a << v.shiftCount() }},
	SShr: {name: "sshr", arity: 2, flags: lanewise | shift, accepts: Integers,
		fold: func(v lane) uint64 { return uint64(v.signedA() >> v.shiftCount()) }},
	UShr: {name: "ushr", arity: 2, flags: lanewise | shift, accepts: Integers,
		fold: func(v lane) uint64 { return v.a >> v.shiftCount() }},

	// Logic on bools and integers.

	And: {name: "and", arity: 2, flags: lanewise | commutative | typed, accepts: Bools | Integers,
		fold: func(v lane) uint64 { return v.a & v.b }},
	Or: {name: "or", arity: 2, flags: lanewise | commutative | typed, accepts: Bools | Integers,
		fold: func(v lane) uint64 { return v.a | v.b }},
	Xor: {name: "xor", arity: 2, flags: lanewise | commutative | typed, accepts: Bools | Integers,
		fold: func(v lane) uint64 { return v.a ^ v.b }},
	Not: {name: "not", arity: 1, flags: lanewise | typed, accepts: Bools | Integers,
		fold: func(v lane) uint64 { return ^v.a }},

	// Comparisons. They give bools or, after the split pass, integer lanes of all ones or zeros.

	Eq: {name: "eq", arity: 2, flags: lanewise | commutative | typed | comparison, accepts: Bools | Numbers | Pointers,
		fold: func(v lane) uint64 { return toMask(v.isEqual()) }},
	Ne: {name: "ne", arity: 2, flags: lanewise | commutative | typed | comparison, accepts: Bools | Numbers | Pointers, // the only one that is true of a NaN
		fold: func(v lane) uint64 { return toMask(!v.isEqual()) }},
	Lt: {name: "lt", arity: 2, flags: lanewise | typed | comparison, accepts: Floats, lowered: variants{SLt, ULt, Lt},
		fold: func(v lane) uint64 { return toMask(v.floatA() < v.floatB()) }},
	Le: {name: "le", arity: 2, flags: lanewise | typed | comparison, accepts: Floats, lowered: variants{SLe, ULe, Le},
		fold: func(v lane) uint64 { return toMask(v.floatA() <= v.floatB()) }},
	SLt: {name: "slt", arity: 2, flags: lanewise | comparison, accepts: Integers,
		fold: func(v lane) uint64 { return toMask(v.signedA() < v.signedB()) }},
	SLe: {name: "sle", arity: 2, flags: lanewise | comparison, accepts: Integers,
		fold: func(v lane) uint64 { return toMask(v.signedA() <= v.signedB()) }},
	ULt: {name: "ult", arity: 2, flags: lanewise | comparison, accepts: Integers | Pointers,
		fold: func(v lane) uint64 { return toMask(v.a < v.b) }},
	ULe: {name: "ule", arity: 2, flags: lanewise | comparison, accepts: Integers | Pointers,
		fold: func(v lane) uint64 { return toMask(v.a <= v.b) }},

	// Conversions to the instruction's type.

	SExt: {name: "sext", arity: 1, flags: lanewise | conversion, accepts: Bools | Integers, // true becomes -1
		fold: func(v lane) uint64 { return uint64(v.signedA()) }},
	ZExt:   {name: "zext", arity: 1, flags: lanewise | conversion, accepts: Bools | Integers, fold: keepBits}, // true becomes 1
	Narrow: {name: "narrow", arity: 1, flags: lanewise | conversion, accepts: Integers, fold: keepBits},
	SToF: {name: "stof", arity: 1, flags: lanewise | conversion, accepts: Integers,
		fold: func(v lane) uint64 { return convertToFloat(v.to, v.signedA()) }},
	UToF: {name: "utof", arity: 1, flags: lanewise | conversion, accepts: Integers,
		fold: func(v lane) uint64 { return convertToFloat(v.to, v.a) }},
	FToS: {name: "ftos", arity: 1, flags: lanewise | conversion, accepts: Floats, // saturates, and NaN gives 0; the result is i32 or i64
		fold: func(v lane) uint64 { return saturateSigned(v.floatA(), v.to.width()) }},
	FToU: {name: "ftou", arity: 1, flags: lanewise | conversion, accepts: Floats,
		fold: func(v lane) uint64 { return saturateUnsigned(v.floatA(), v.to.width()) }},
	FConvert: {name: "fconvert", arity: 1, flags: lanewise | conversion, accepts: Floats,
		fold: func(v lane) uint64 { return FloatBits(v.to, v.floatA()) }},
	Bitcast: {name: "bitcast", arity: 1, flags: lanewise | conversion, accepts: Numbers | Pointers, fold: keepBits}, // between types of one size, whose lanes may differ

	Select: {name: "select", arity: 3, flags: lanewise | typed, accepts: Bools | Integers, // condition, if true, if false; one bool may choose between lanes values
		fold: func(v lane) uint64 { return choose(v.a != 0, v.b, v.c) }},

	// Operations across lanes. They ignore the mask, and take lane numbers modulo the count.

	Splat:   {name: "splat", arity: 1},   // scalar
	Extract: {name: "extract", arity: 2}, // value, lane
	Insert:  {name: "insert", arity: 3},  // value, lane, scalar
	Shuffle: {name: "shuffle", arity: 3}, // a, b, indices into a followed by b; the result has a lane for each index
	Swizzle: {name: "swizzle", arity: 2}, // i8x16 table, i8x16 indices; an index past 15 gives 0
	Any:     {name: "any", arity: 1},     // mask
	All:     {name: "all", arity: 1},     // mask
	Bitmask: {name: "bitmask", arity: 1}, // mask: an i32 with a bit for each lane

	ActiveMask: {name: "active_mask", flags: reads}, // the implicit mask; gone after the mask pass
	Field:      {name: "field", arity: 2},           // tuple, index

	// Memory.

	Var: {name: "var", arity: 1}, // type: the address of fresh storage, good until its construct's arm ends
	Offset: {name: "offset", arity: 2, flags: lanewise, accepts: Pointers, // pointer, i32 bytes
		fold: func(v lane) uint64 { return v.a + v.b }},
	Load:        {name: "load", arity: 1, flags: reads},                 // address
	Store:       {name: "store", arity: 2, flags: writes},               // address, value; under the implicit mask if the value has lanes
	Gather:      {name: "gather", arity: 2, flags: reads},               // addresses, mask
	Scatter:     {name: "scatter", arity: 3, flags: writes},             // addresses, value, mask; of two lanes with one address the higher wins
	MaskedLoad:  {name: "masked_load", arity: 2, flags: reads},          // address, mask: a Load for which the memory of idle lanes need not exist
	MaskedStore: {name: "masked_store", arity: 3, flags: writes},        // address, value, mask
	MemMove:     {name: "memmove", arity: 3, flags: reads | writes},     // to, from, bytes
	MemSet:      {name: "memset", arity: 3, flags: writes},              // to, i8 value, bytes
	StackAlloc:  {name: "stack_alloc", arity: 1, flags: writes},         // bytes: storage that lasts until the function returns
	MemorySize:  {name: "memory_size", flags: reads},                    // in 64 KiB pages
	MemoryGrow:  {name: "memory_grow", arity: 1, flags: reads | writes}, // pages: the old size, or -1
	HeapBase:    {name: "heap_base"},                                    // the first address past the stack and the globals, as an i32

	Call: {name: "call", arity: 1, flags: reads | writes | variadic}, // function or pointer, arguments...

	// Arithmetic that is only typed. The scalarize pass lowers it to the operations above.

	MinNum:  {name: "min_num", arity: 2, flags: typed | perThread, lowered: variants{SMin, UMin, Min}}, // ignores one NaN operand
	MaxNum:  {name: "max_num", arity: 2, flags: typed | perThread, lowered: variants{SMax, UMax, Max}},
	Gt:      {name: "gt", arity: 2, flags: typed | perThread | comparison | swapped, lowered: variants{SLt, ULt, Lt}},
	Ge:      {name: "ge", arity: 2, flags: typed | perThread | comparison | swapped, lowered: variants{SLe, ULe, Le}},
	Convert: {name: "convert", arity: 1, flags: typed | perThread | conversion}, // as in C; a pointer converts as a u64
	// The count has any integer type. A constant count of the width or more shifts every bit out.
	ShiftLeft:  {name: "shift_left", arity: 2, flags: typed | perThread | shift, lowered: variants{Shl, Shl, Invalid}},
	ShiftRight: {name: "shift_right", arity: 2, flags: typed | perThread | shift, lowered: variants{SShr, UShr, Invalid}},

	// Typed arithmetic that, on floats, the link-library pass replaces by a call.

	Rem:   {name: "rem", arity: 2, flags: typed | library, accepts: Floats, lowered: variants{SRem, URem, Invalid}}, // never traps
	Fma:   {name: "fma", arity: 3, flags: typed | library, accepts: Floats},                                         // a * b + c, rounded once
	Sin:   {name: "sin", arity: 1, flags: typed | library, accepts: Floats},
	Cos:   {name: "cos", arity: 1, flags: typed | library, accepts: Floats},
	Tan:   {name: "tan", arity: 1, flags: typed | library, accepts: Floats},
	Asin:  {name: "asin", arity: 1, flags: typed | library, accepts: Floats},
	Acos:  {name: "acos", arity: 1, flags: typed | library, accepts: Floats},
	Atan:  {name: "atan", arity: 1, flags: typed | library, accepts: Floats},
	Atan2: {name: "atan2", arity: 2, flags: typed | library, accepts: Floats},
	Sinh:  {name: "sinh", arity: 1, flags: typed | library, accepts: Floats},
	Cosh:  {name: "cosh", arity: 1, flags: typed | library, accepts: Floats},
	Tanh:  {name: "tanh", arity: 1, flags: typed | library, accepts: Floats},
	Asinh: {name: "asinh", arity: 1, flags: typed | library, accepts: Floats},
	Acosh: {name: "acosh", arity: 1, flags: typed | library, accepts: Floats},
	Atanh: {name: "atanh", arity: 1, flags: typed | library, accepts: Floats},
	Exp:   {name: "exp", arity: 1, flags: typed | library, accepts: Floats},
	Exp2:  {name: "exp2", arity: 1, flags: typed | library, accepts: Floats},
	Log:   {name: "log", arity: 1, flags: typed | library, accepts: Floats},
	Log2:  {name: "log2", arity: 1, flags: typed | library, accepts: Floats},
	Log10: {name: "log10", arity: 1, flags: typed | library, accepts: Floats},
	Pow:   {name: "pow", arity: 2, flags: typed | library, accepts: Floats},

	// Per-thread operations. Var, Global, Load and Store work on any type here, through PointerTo,
	// Field on structs, and Select on anything.

	Intrinsic:          {name: "intrinsic", arity: 1, flags: reads | writes | variadic}, // IntrinsicName, operands...: see package intrinsic
	Make:               {name: "make", flags: perThread | variadic},                     // fields, elements or rows...
	Fill:               {name: "fill", arity: 1, flags: perThread},                      // scalar or element: a vector, matrix or array that has it throughout
	Concat:             {name: "concat", flags: perThread | variadic},                   // tuples...: one tuple with all their elements
	Element:            {name: "element", arity: 2, flags: perThread},                   // vector, matrix or array, index
	FieldAddress:       {name: "field_address", arity: 2, flags: perThread},             // pointer to a struct or tuple, index
	ElementAddress:     {name: "element_address", arity: 2, flags: perThread},           // pointer to a vector, matrix or array, index
	PointerAdd:         {name: "pointer_add", arity: 2, flags: perThread},               // pointer, i32 count
	Reinterpret:        {name: "reinterpret", arity: 1, flags: perThread},               // value: its bytes in packed layout, cut short or padded with zeros
	MakeExistential:    {name: "make_existential", arity: 2, flags: perThread},          // value, witness
	ExistentialFromID:  {name: "existential_from_id", arity: 2, flags: perThread},       // u32 conformance ID, value to reinterpret
	ExistentialWitness: {name: "existential_witness", arity: 1, flags: perThread},       // existential
	ExistentialValue:   {name: "existential_value", arity: 1, flags: perThread},         // existential; its type is the Lookup of ThisKey in the existential's witness

	Barrier: {name: "barrier", flags: reads | writes}, // waits until every gang of the thread group has come this far

	// Terminators that open a construct. Its arms have no other way in, and leave by a Br to the
	// merge block of any construct around them, or by Return or Unreachable.

	If:       {name: "if", arity: 4},                      // merge, condition, then, else
	Switch:   {name: "switch", arity: 3, flags: variadic}, // merge, value, default, (constant, arm)...; cases may share an arm
	Loop:     {name: "loop", arity: 2, flags: variadic},   // merge, header, arguments...; one Br, outside any inner construct, goes back to the header
	Region:   {name: "region", arity: 2},                  // merge, body: something to break out of
	Unmasked: {name: "unmasked", arity: 2},                // merge, body: a Region with every lane on, left only by its own merge block
	// Each (per-thread) takes merge, body, count. The body runs for each index below count, which is
	// its one parameter and counts as a constant, and ends by passing one value to the merge block.
	// That block's parameter is the tuple of those values.
	Each: {name: "each", arity: 3, flags: perThread},

	// Other terminators.

	Br:          {name: "br", arity: 1, flags: variadic}, // block, arguments...
	Return:      {name: "return", flags: variadic},       // values...
	Unreachable: {name: "unreachable"},                   // traps
}
