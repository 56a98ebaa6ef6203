// This file defines the typed tree, which is all that lowering sees of a function's body.
//
// Conversions, operators, overloads, default arguments and constructors are all explicit.
// Types that a "where" clause makes equal are used for one another with no conversion. A term may
// mention an Opened witness, which is that of whatever its variable holds just then: so work out a
// node's terms after its operands. However long the source's chains are, the tree is shallow enough
// to walk by recursion.

package check

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

// Expressions

// An Expr computes a value. Operands are evaluated in the order of their fields.
type Expr interface {
	Pos() source.Pos
	Type() *slang.Type
	isExpr()
}

// typed is what all expressions and lvalues have.
type typed struct {
	pos source.Pos
	typ *slang.Type
}

func (n *typed) Pos() source.Pos   { return n.pos }
func (n *typed) Type() *slang.Type { return n.typ }

type value struct{ typed }

func (*value) isExpr() {}

type (
	// Const is a scalar, enum or null pointer that is known by the time generics are specialized.
	Const struct {
		value
		Value *slang.Term
	}

	// Text is a string literal.
	Text struct {
		value
		Value string
	}

	// Zero is the value of any type, void included, whose bits are all zero.
	Zero struct{ value }

	// Make builds a struct, tuple, pack, vector or array from all its elements, or a matrix from its rows.
	Make struct {
		value
		Elements []Expr
	}

	// Fill is a vector or matrix with one scalar throughout, or an array with one element.
	Fill struct {
		value
		Element Expr
	}

	// Concat joins tuples or packs. With one operand it only changes which of the two that is.
	Concat struct {
		value
		Parts []Expr
	}

	// Math is one of the IR's typed operations. Its operands have one shape, and an enum counts as
	// its underlying type. ir.Convert also changes one pointer type to another.
	Math struct {
		value
		Op       ir.Op
		Operands []Expr
	}

	// Reinterpret has the bytes of its operand.
	Reinterpret struct {
		value
		Operand Expr
	}

	// PointerAdd steps a pointer by an int count of pointees.
	PointerAdd struct {
		value
		Pointer, Count Expr
	}

	// Conditional evaluates only one of Then and Else, which may be void. It also stands for && and ||.
	Conditional struct {
		value
		Condition, Then, Else Expr
	}

	// Load reads an lvalue.
	Load struct {
		value
		LValue LValue
	}

	// AddressOf is a pointer to an lvalue that has an address. It is only a Temporary's if that is
	// all there is, and then points to a copy.
	AddressOf struct {
		value
		LValue LValue
	}

	// Assign evaluates LValue, then Value, and stores. The result is Value or, for x++, Previous.
	Assign struct {
		value
		LValue LValue
		// Previous is nil for a plain "=". Otherwise it is a local that is declared here and given
		// the lvalue's value before Value, which uses it, is evaluated.
		Previous       *Variable
		Value          Expr
		YieldsPrevious bool
	}

	// Sequence runs statements, which do not jump, and then gives Result. What they declare lasts as
	// long as the enclosing block.
	Sequence struct {
		value
		Before []Stmt
		Result Expr
	}

	// Call calls a function. If that throws, control goes to Handler or, with none, the caller throws.
	Call struct {
		value
		Callee    *Callee
		Arguments []Argument
		Handler   *Catch
	}

	// MakeExistential makes a value of an interface type.
	MakeExistential struct {
		value
		Operand Expr
		Witness *slang.Term
	}

	// Expand is the pack of the values of Body, which may be void, for each Index below Count.
	Expand struct {
		value
		Count *slang.Term
		Index *GenericParameter // an int
		Body  Expr
	}
)

// An Argument has a Value if its parameter's mode is In, and otherwise an LValue.
type Argument struct {
	Value  Expr
	LValue LValue
}

// LValues

// An LValue can be read and perhaps written. Evaluating it evaluates the expressions in it, once.
// Writing part of an lvalue that has no address reads the whole, changes it and writes it back.
type LValue interface {
	Pos() source.Pos
	Type() *slang.Type
	isLValue()
}

type lvalue struct{ typed }

func (*lvalue) isLValue() {}

type (
	// VariableLValue is a variable. A parameter that is passed by pointer is what that points to.
	VariableLValue struct {
		lvalue
		Variable *Variable
		// Arguments are for the Generics of a static variable, of which each instance has its own.
		Arguments []*slang.Term
	}

	// Temporary stores a value so that its parts can be read. What is written to it is lost.
	Temporary struct {
		lvalue
		Value Expr
	}

	// Deref is what a pointer points to.
	Deref struct {
		lvalue
		Pointer Expr
	}

	// FieldLValue is a field of a struct, or an element of a tuple or pack.
	FieldLValue struct {
		lvalue
		Base  LValue
		Index *slang.Term // an int: a Constant, unless Base is a tuple or pack
	}

	// ElementLValue is an element of an array or vector, or a row of a matrix.
	ElementLValue struct {
		lvalue
		Base  LValue
		Index Expr // an int or a uint
	}

	// SwizzleLValue is a vector of some elements of a vector or matrix, or a tuple of some of a tuple's.
	SwizzleLValue struct {
		lvalue
		Base LValue
		// Each path is one index or, in a matrix, a row and a column.
		Paths [][]int
	}

	// BitsLValue is a bit-field: Width bits of the unsigned integer Base, from bit Offset up.
	// Its own type is an integer, which is sign-extended if it is signed, or a bool.
	BitsLValue struct {
		lvalue
		Base          LValue
		Offset, Width int
	}

	// AccessorLValue is a property or subscript. If it has Ref, the lvalue is what that returns a
	// pointer to, and it has no other accessor. Otherwise Get reads it and Set, which takes the new
	// value last, writes it; one that is missing is not needed.
	AccessorLValue struct {
		lvalue
		// Receiver is nil for a static one. Each accessor takes it in the mode of its own "this".
		Receiver      LValue
		Indices       []Expr
		Get, Set, Ref *Callee
		// findRef returns the ref accessor, if there is one, of an lvalue that has Get and Set.
		findRef func() *Callee
	}

	// OpenedLValue is the value inside the interface-typed Base. Unless Base is the variable Owner
	// itself, evaluating the lvalue declares Owner as a local and copies Base to it. Witness is
	// Opened from Owner. Reading takes the value out of Base; writing wraps it with Witness.
	OpenedLValue struct {
		lvalue
		Base    LValue
		Owner   *Variable
		Witness *slang.Term
	}

	// ConvertedLValue is Base, with ir.Convert applied on the way out and on the way back in.
	ConvertedLValue struct {
		lvalue
		Base LValue
	}

	// PackLValue is the pack of several lvalues, for a variadic out or inout parameter.
	PackLValue struct {
		lvalue
		Elements []LValue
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
	// Block runs statements in order.
	Block struct {
		statement
		Statements []Stmt
		End        source.Pos // the closing brace, if the block is a function's body
	}

	// Declare brings a local into being. With no Value it starts as any value.
	Declare struct {
		statement
		Variable *Variable
		Value    Expr
	}

	// Evaluate computes a value and drops it.
	Evaluate struct {
		statement
		Value Expr
	}

	// If runs the first arm whose condition is true, or Else, which may be nil.
	If struct {
		statement
		Attributes []Attribute // of the first arm
		Arms       []Arm
		Else       *Block
	}

	// Loop is any of the loops. Condition and Step may be nil. Continue goes to Step, or in a loop
	// that TestsLast to Condition.
	Loop struct {
		statement
		Condition  Expr
		Body       *Block
		Step       Expr
		TestsLast  bool
		Attributes []Attribute
		MaxIters   *slang.Term // the int that [MaxIters] gives, or nil
	}

	// Switch goes to the case that has its integer or enum Value, or else to the default one, if any.
	// Control falls from the end of each case into the next, and a case may use the locals of an
	// earlier one.
	Switch struct {
		statement
		Value      Expr
		Cases      []Case
		Attributes []Attribute
	}

	// Break leaves an enclosing *Loop or *Switch.
	Break struct {
		statement
		Target Stmt
	}

	// Continue ends an iteration of an enclosing loop.
	Continue struct {
		statement
		Target *Loop
	}

	// Return has no Value in a function that returns void.
	Return struct {
		statement
		Value Expr
	}

	// Discard ends the thread of a fragment shader.
	Discard struct{ statement }

	// Diagnostic is reported only if an entry point reaches it. Control does not pass an error.
	Diagnostic struct {
		statement
		Message   string
		IsWarning bool
	}

	// Defer runs Body when control leaves the enclosing Block, by any way. Body does not jump out.
	Defer struct {
		statement
		Body *Block
	}

	// Throw goes to Handler with an error or, with no Handler, makes the function throw it.
	Throw struct {
		statement
		Value   Expr
		Handler *Catch
	}

	// Catch runs Body. A Throw or Call in there whose Handler it is leaves Body and runs Handling.
	Catch struct {
		statement
		Body *Block
		// Error is a local that is declared here and given what was thrown. It is nil if that is dropped.
		Error    *Variable
		Handling *Block
	}
)

// An Arm is one condition of an If, a bool, and what it guards.
type Arm struct {
	Condition Expr
	Body      *Block
}

// A Case is a run of labels in a Switch, and the statements up to the next.
type Case struct {
	Values    []*slang.Term // constants of the type of the switch's value
	IsDefault bool
	Body      *Block
}
