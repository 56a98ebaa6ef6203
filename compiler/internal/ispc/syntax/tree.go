// This file defines the syntax tree: a program as it was written, with no names resolved.

package syntax

import (
	"github.com/lanewise/lanewise/compiler/internal/preprocess"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
)

// A File is the declarations of one translation unit.
type File struct {
	Declarations []*Declaration
	// ExportedTypes are those that "export { ... }" adds to the header.
	ExportedTypes []*TypeName
}

// A Node is an expression or a statement.
type Node interface {
	Pos() source.Pos
}

// at gives a node its position: that of its operator if it has one, or else of its first token.
type at struct{ pos source.Pos }

func (n *at) Pos() source.Pos { return n.pos }

// Declarations

// A Declaration declares variables, types or functions, or defines one function.
type Declaration struct {
	at
	Template    *Template // nil unless it starts with "template"
	Specifiers  *Specifiers
	Declarators []*Declarator
	Body        *Block // of a function definition
}

// A Template is "template <Parameters>". With no parameters it starts a specialization.
type Template struct {
	Parameters []TemplateParameter
	// Instantiation marks "template" with no angle brackets.
	Instantiation bool
}

// A TemplateParameter stands for a type or, if Type is set, for a value.
type TemplateParameter struct {
	Name string
	Pos  source.Pos
	Type *Specifiers
}

// Qualifiers is a set of the keywords that may surround a type.
type Qualifiers uint16

// The qualifiers, in the order of qualifierWords.
const (
	Const Qualifiers = 1 << iota
	Uniform
	Varying
	Signed
	Unsigned
	Static
	Extern
	Typedef
	Export
	Task
	Inline
	NoInline
	Unmasked
	ExternC
)

var qualifierWords = [...]string{
	"const", "uniform", "varying", "signed", "unsigned", "static", "extern", "typedef",
	"export", "task", "inline", "noinline", "unmasked", `extern "C"`,
}

// Has reports whether q contains any of others.
func (q Qualifiers) Has(others Qualifiers) bool { return q&others != 0 }

// String returns the first keyword in q.
func (q Qualifiers) String() string {
	for i, word := range qualifierWords {
		if q.Has(1 << i) {
			return word
		}
	}
	return ""
}

// Specifiers are what comes before the declarators: one base type, and its qualifiers.
type Specifiers struct {
	Pos        source.Pos
	Qualifiers Qualifiers
	Attributes []Attribute
	SOAWidth   Expr // nil without soa<N>

	// The base type is one of these four.
	Basic  types.Kind
	Named  *Name
	Struct *Struct
	Enum   *Enum

	VectorLength Expr // the N of float<N>, or nil
}

// An Attribute is one item of __attribute__((...)) or __declspec(...).
type Attribute struct {
	Name      string
	Pos       source.Pos
	Arguments []Expr
	Declspec  bool
}

// A Struct mentions a struct or, with HasBody, defines it.
type Struct struct {
	Name       string
	Pos        source.Pos
	HasBody    bool
	Members    []*Declaration
	Attributes []Attribute
}

// An Enum mentions an enum or, with HasBody, defines it.
type Enum struct {
	Name        string
	Pos         source.Pos
	HasBody     bool
	Enumerators []Enumerator
}

// An Enumerator is a name in an enum. Value may be nil.
type Enumerator struct {
	Name  string
	Pos   source.Pos
	Value Expr
}

// A Declarator names something and builds its type on the base type.
type Declarator struct {
	Name string // empty in a cast, or for an unnamed parameter
	Pos  source.Pos
	// Derivations apply to the base type in order: *a[3] is a pointer, then an array.
	Derivations       []Derivation
	TemplateArguments []TemplateArgument // of a specialization or instantiation
	Initializer       Expr               // or a parameter's default; may be nil
}

// IsFunction reports whether d declares a function with its parameter list written out.
func (d *Declarator) IsFunction() bool {
	return len(d.Derivations) > 0 && d.Derivations[len(d.Derivations)-1].Kind == types.Function
}

// Parameters returns the parameter list of a declarator for which IsFunction holds.
func (d *Declarator) Parameters() []*TypeName { return d.Derivations[len(d.Derivations)-1].Parameters }

// A Derivation makes a pointer, a reference, an array or a function out of a type.
type Derivation struct {
	Kind       types.Kind
	Pos        source.Pos
	Qualifiers Qualifiers  // of a pointer
	Length     Expr        // of an array; nil if it is unsized
	Parameters []*TypeName // of a function
}

// A TypeName is a single type, as in a cast or a parameter.
type TypeName struct {
	Specifiers *Specifiers
	Declarator *Declarator
}

// A TemplateArgument is a Type or a Value.
type TemplateArgument struct {
	Type  *TypeName
	Value Expr
}

// Expressions

// An Expr is an expression. Parentheses leave no node.
type Expr = Node

type (
	// Bad stands where a syntax error has been reported.
	Bad struct{ at }

	// Name is an identifier, or an operator's name such as "operator+".
	Name struct {
		at
		Name string
		// Explicit marks name<TemplateArguments>, even with none.
		Explicit          bool
		TemplateArguments []TemplateArgument
	}

	// Literal is a number, true, false or, with the kind Pointer, NULL.
	Literal struct {
		at
		Kind    types.Kind
		Integer uint64
		Float   float64
	}

	// String is a string literal with its escapes decoded.
	String struct {
		at
		Text string
	}

	// List is an initializer in braces.
	List struct {
		at
		Elements []Expr
	}

	// Unary is a prefix operator, or a postfix ++ or --.
	Unary struct {
		at
		Op      string
		Operand Expr
		Postfix bool
	}

	// Binary is an infix operator other than an assignment or a comma.
	Binary struct {
		at
		Op          string
		Left, Right Expr
	}

	// Assign is "=" or a compound assignment such as "+=".
	Assign struct {
		at
		Op          string
		Left, Right Expr
	}

	// Comma is two or more expressions with commas between.
	Comma struct {
		at
		Operands []Expr
	}

	// Conditional is "?:".
	Conditional struct {
		at
		Condition, Then, Else Expr
	}

	// Cast is "(Type) Operand".
	Cast struct {
		at
		Type    *TypeName
		Operand Expr
	}

	// Sizeof has a Type or an Operand.
	Sizeof struct {
		at
		Type    *TypeName
		Operand Expr
	}

	// Index is "Base[Index]".
	Index struct {
		at
		Base, Index Expr
	}

	// Member is "Base.Name" or "Base->Name".
	Member struct {
		at
		Base  Expr
		Name  string
		Arrow bool
	}

	// Call is "Callee(Arguments)". Tokens are those between the parentheses, for assert to quote.
	Call struct {
		at
		Callee    Expr
		Arguments []Expr
		Tokens    []preprocess.Token
	}

	// Launch starts tasks. Counts has up to three entries, the fastest-moving first.
	Launch struct {
		at
		Counts []Expr
		Call   *Call
	}

	// Sync is "sync".
	Sync struct{ at }

	// New allocates one Type, with an Initializer or without, or Count of them.
	New struct {
		at
		Uniform     bool
		Type        *TypeName
		Count       Expr
		Initializer *List
	}

	// Delete is "delete Pointer" or "delete[] Pointer".
	Delete struct {
		at
		Pointer Expr
	}
)

// Statements

// A Stmt is one of the types below, or a *Declaration.
type Stmt = Node

type (
	// Block is statements in braces, or the single statement that another controls.
	Block struct {
		at
		Statements []Stmt
		End        source.Pos
	}

	// ExprStmt is an expression and a semicolon.
	ExprStmt struct {
		at
		Expr Expr
	}

	// If is a whole chain of "if" and "else if". Else may be nil.
	If struct {
		at
		Arms []Arm
		Else *Block
	}

	// Loop is "for", "while" or, with TestLast, "do". Init, Condition and Step may be nil.
	Loop struct {
		at
		Init            Stmt
		Condition, Step Expr
		Body            *Block
		TestLast        bool
		Unroll          int // the pragma's count, -1 for "fully", 1 for nounroll, or 0 for no pragma
	}

	// Foreach is any of the four statements that Keyword names.
	Foreach struct {
		at
		Keyword string
		Ranges  []Range
		Body    *Block
		Unroll  int // as in Loop
	}

	// Switch has its Case labels among the statements of Body.
	Switch struct {
		at
		Value Expr
		Body  *Block
	}

	// Case is "case Value:" or, if Value is nil, "default:". Like a Label, it is a statement of its own.
	Case struct {
		at
		Value Expr
	}

	// Label is "Name:".
	Label struct {
		at
		Name string
	}

	// Goto is "goto Label;".
	Goto struct {
		at
		Label string
	}

	// Break is "break;".
	Break struct{ at }

	// Continue is "continue;".
	Continue struct{ at }

	// Return is "return Value;". Value may be nil.
	Return struct {
		at
		Value Expr
	}

	// UnmaskedBlock is "unmasked { ... }".
	UnmaskedBlock struct {
		at
		Body *Block
	}
)

// An Arm is one "if" or "cif" of a chain.
type Arm struct {
	Pos       source.Pos
	Condition Expr
	Body      *Block
	Coherent  bool
}

// A Range is "Name = Start ... End" in a foreach, "Name in Start" in a foreach_unique, and only
// Name in a foreach_active.
type Range struct {
	Name       string
	Pos        source.Pos
	Start, End Expr
}
