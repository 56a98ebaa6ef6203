// This file defines the typed tree, which is all that lowering sees of a function's body.
//
// Everything that the source leaves implicit is explicit here. Types are never unbound. Reference
// types appear only in signatures and struct declarations, where they stand for uniform pointers.
// The type of a value is never const, soa, a reference or a function. However long the source's
// operator chains are, the tree is shallow enough to walk by recursion.

package check

import (
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
)

// Expressions

// An Expr computes a value. Operands are evaluated in the order of their fields.
type Expr interface {
	Pos() source.Pos
	Type() *types.Type
	isExpr()
}

// typed is what all expressions and lvalues have.
type typed struct {
	pos source.Pos
	typ *types.Type
}

func (n *typed) Pos() source.Pos   { return n.pos }
func (n *typed) Type() *types.Type { return n.typ }

type value struct{ typed }

func (*value) isExpr() {}

type (
	// Const is a known atomic, enum or plain pointer.
	Const struct {
		value
		// Bits has one entry, or one for each lane when the lanes differ. Each is in the form
		// that package constant describes.
		Bits []uint64
	}

	// Zero is a struct, array, vector or slice pointer whose bits are all zero.
	Zero struct{ value }

	// Aggregate builds a struct, array or vector from all its members or elements. An array alone
	// may have fewer, and the rest of it is zero.
	Aggregate struct {
		value
		Elements []Expr
	}

	// PerLane builds a varying atomic or enum from one uniform value for each lane.
	PerLane struct {
		value
		Lanes []Expr
	}

	// StaticAddress is a pointer known before the program runs: to a Function, or else to Offset
	// bytes into a global Variable. A varying one is the same in every lane.
	StaticAddress struct {
		value
		Function *Function
		Variable *Variable
		Offset   int64
	}

	// Load reads an lvalue. Its type is the lvalue's, made varying if the address is, and with soa
	// replaced by the address's variability. If the address is varying, a member of a struct that is
	// declared uniform is read through the address of any one active lane.
	Load struct {
		value
		LValue LValue
	}

	// AddressOf is a pointer to an lvalue or, where an array decays, to its first element. If its
	// type is a slice and the lvalue is not sliced, the slot is 0. It is varying if the address is.
	AddressOf struct {
		value
		LValue LValue
	}

	// Assign stores Value, whose type is the one that a Load of the lvalue would have. The lvalue is
	// evaluated once, before Value. The result is Value or, for x++ and x--, the previous value. If the
	// address is varying, a member of a struct that is declared uniform is stored through every lane's.
	Assign struct {
		value
		LValue LValue
		Value  Expr
		// Previous is nil for a simple "=". Otherwise the lvalue is loaded into it, after the lvalue is
		// evaluated and before Value, which uses it.
		Previous       *Bound
		YieldsPrevious bool
	}

	// Bound stands for a value that an enclosing Assign or Let has already computed. Every use of
	// the value is the same *Bound.
	Bound struct{ value }

	// Let computes Values in order, binding each to the matching one of Names, and then Body.
	Let struct {
		value
		Names  []*Bound
		Values []Expr
		Body   Expr
	}

	// Sequence evaluates Effects for what they do, and then Result. A cast to void has no Result.
	Sequence struct {
		value
		Effects []Expr
		Result  Expr
	}

	// Convert changes the kind of a scalar, or of each element of a vector, and never the
	// variability. Enums and plain pointers convert as uint32 does. Anything converts to bool by
	// comparing with zero. A plain pointer becomes a slice at slot 0. A slice becomes only another
	// slice, unchanged, or the uint64 address<<32|slot, by which slices are compared.
	Convert struct {
		value
		Operand Expr
	}

	// Broadcast gives every lane a copy of a uniform value of any type. A struct's members that
	// name their own variability stay as they are.
	Broadcast struct {
		value
		Operand Expr
	}

	// Extract is member or element Index of a struct or vector value.
	Extract struct {
		value
		Operand Expr
		Index   int
	}

	// Unary applies Negate or Complement to a scalar, or to each element of a vector.
	Unary struct {
		value
		Op      Op
		Operand Expr
	}

	// Binary applies an operator to two scalars, or element by element to two vectors. The operands
	// have the same type, but for the count of a scalar shift, which stays uniform if it is. Bools
	// meet only And, Or, Xor, Equal and NotEqual, and pointers (plain ones) only comparisons.
	Binary struct {
		value
		Op          Op
		Left, Right Expr
	}

	// PointerAdd moves a pointer by Count elements. Count is an int32 and may be uniform when the
	// pointer is varying, or the reverse; the result is varying if either is. See types.Slicing.
	PointerAdd struct {
		value
		Pointer, Count Expr
	}

	// PointerDifference counts, as an int32, the elements (for slices, the slots) from Right up to
	// Left. They have the same variability.
	PointerDifference struct {
		value
		Left, Right Expr
	}

	// Logical is && (Op is And) or || (Or) on scalar bools. Right, which has the result's type, is
	// evaluated only in the lanes that need it. Left may be uniform when Right is varying.
	Logical struct {
		value
		Op          Op
		Left, Right Expr
	}

	// Conditional is "?:". With a scalar Condition, each arm is evaluated only in the lanes that
	// choose it. With a vector of bools, both are evaluated and chosen from element by element.
	// The arms have the result's type, which may be void, and is varying if Condition is.
	Conditional struct {
		value
		Condition, Then, Else Expr
	}

	// Call calls Function or, if that is nil, through Pointer. There is an argument for each
	// parameter. A reference, passed or returned, is a uniform pointer.
	Call struct {
		value
		Function  *Function
		Pointer   Expr
		Arguments []Expr
	}

	// Launch runs a Call of a task once for each point of a grid. Counts are uniform int32, in the
	// order of taskCount0, taskCount1 and taskCount2.
	Launch struct {
		value
		Counts [3]Expr
		Call   *Call
	}

	// Sync waits for the tasks that the function has launched.
	Sync struct{ value }

	// Alloca takes Size bytes, a uniform uint32, from the stack until the function returns.
	Alloca struct {
		value
		Size Expr
	}
)

// An Op is the operator of a Unary, Binary or Logical.
type Op uint8

// The operators. Complement is also "!", on a bool.
const (
	Add Op = iota
	Subtract
	Multiply
	Divide
	Remainder
	ShiftLeft
	ShiftRight
	And
	Or
	Xor
	Equal
	NotEqual
	Less
	LessEqual
	Greater
	GreaterEqual
	Negate
	Complement
)

// IsComparison reports whether op compares its operands, giving a bool.
func (op Op) IsComparison() bool { return Equal <= op && op <= GreaterEqual }

// LValues

// An LValue is somewhere in memory. Its Type is that of the object there.
type LValue interface {
	Pos() source.Pos
	Type() *types.Type
	// Varying reports whether each lane has its own address. If the object is varying too, each
	// lane reads and writes its own lane of its own object.
	Varying() bool
	// Sliced reports whether the address has a slot as well. The object is then a soa block, and
	// loads and stores touch only that slot of it.
	Sliced() bool
}

type lvalueBase struct {
	typed
	varying, sliced bool
}

func (p *lvalueBase) Varying() bool { return p.varying }
func (p *lvalueBase) Sliced() bool  { return p.sliced }

type (
	// Named is the lvalue of a variable.
	Named struct {
		lvalueBase
		Variable *Variable
	}

	// Dereference is the lvalue that a pointer points to.
	Dereference struct {
		lvalueBase
		Pointer Expr
	}

	// Member is member Index of a struct. It keeps the slot of a sliced Base.
	Member struct {
		lvalueBase
		Base  LValue
		Index int
	}

	// Element is an element of an array or vector, Index (an int32) whole elements from the start.
	// It keeps the slot of a sliced Base.
	Element struct {
		lvalueBase
		Base  LValue
		Index Expr
	}

	// Temporary is a nameless local that holds Value, for a value that needs an address.
	Temporary struct {
		lvalueBase
		Value Expr
	}
)

// Statements

// A Stmt is a statement.
type Stmt interface {
	Pos() source.Pos
	isStmt()
}

type statement struct{ pos source.Pos }

func (s *statement) Pos() source.Pos { return s.pos }
func (*statement) isStmt()           {}

type (
	// Block is a list of statements.
	Block struct {
		statement
		Statements []Stmt
		End        source.Pos // the closing brace, if the block is a function's body
	}

	// Declare brings a local into being, with an Initial value (which may mention it) or with nil.
	Declare struct {
		statement
		Variable *Variable
		Initial  Expr
	}

	// Evaluate evaluates an expression for what it does. The statements print, assert and delete,
	// like the expression new, have become calls of the library's runtime functions.
	Evaluate struct {
		statement
		Expr Expr
	}

	// If is a whole chain of "if" and "else if". Else may be nil.
	If struct {
		statement
		Arms []Arm
		Else *Block
	}

	// Loop is "for", "while" or, with TestLast, "do". A for's first clause precedes it in a Block.
	Loop struct {
		statement
		Condition Expr // a bool, or nil for always
		Step      Expr // may be nil
		Body      *Block
		TestLast  bool
		Unroll    Unroll
	}

	// Foreach is "foreach" or "foreach_tiled". The last dimension is the innermost.
	Foreach struct {
		statement
		Dimensions []Dimension
		Body       *Block
		Tiled      bool
		Unroll     Unroll
	}

	// ForeachActive runs Body for each active lane in turn, with its number in Lane, a uniform int64.
	ForeachActive struct {
		statement
		Lane *Variable
		Body *Block
	}

	// ForeachUnique runs Body for each distinct value of Values, a varying scalar that is not a
	// slice, with that value in the uniform Variable.
	ForeachUnique struct {
		statement
		Variable *Variable
		Values   Expr
		Body     *Block
	}

	// Switch jumps to the case that matches Value, an int32, uint32, int64 or uint64. Each case
	// falls through into the next, and may use variables that an earlier one declares.
	Switch struct {
		statement
		Value Expr
		Cases []Case
	}

	// Unmasked runs Body with a full mask.
	Unmasked struct {
		statement
		Body *Block
		// Outliving are the locals that Body declares and that later statements use.
		Outliving []*Variable
	}

	// Break leaves the innermost Loop or Switch.
	Break struct{ statement }

	// Continue goes on to the next iteration of the innermost loop of any kind.
	Continue struct{ statement }

	// Return leaves the function. Value is nil if the function returns void.
	Return struct {
		statement
		Value Expr
	}

	// Label marks a point among the statements of a Block. It is never under varying control flow
	// if a Goto names it.
	Label struct {
		statement
		Name string
	}

	// Goto jumps to a label of the same function. It is never under varying control flow.
	Goto struct {
		statement
		Label *Label
	}
)

// An Arm is one "if" of a chain. Its Condition is a bool.
type Arm struct {
	Pos       source.Pos
	Condition Expr
	Body      *Block
	Coherent  bool
}

// A Dimension is one range of a Foreach. Start and End are uniform int32; Index is varying.
type Dimension struct {
	Index      *Variable
	Start, End Expr
}

// A Case is a run of labels in a Switch, and the statements up to the next label.
type Case struct {
	Pos     source.Pos
	Values  []uint64 // as in Const.Bits
	Default bool
	Body    *Block
}

// Unroll is a loop's #pragma: how many times to unroll it, 1 for nounroll, or 0 if it has none.
type Unroll int

// UnrollFully is "#pragma unroll" with no count.
const UnrollFully Unroll = -1
