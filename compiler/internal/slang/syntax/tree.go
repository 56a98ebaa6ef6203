// This file defines the syntax tree: a program as it was written, with no names resolved.
//
// Types are expressions: float4 is a Name, Foo<int>.Bar a Member of a Specialize, T[3] an Index
// and T* a PointerType. Only the checker can tell a type from a value.

package syntax

import (
	"slices"
	"strings"

	"github.com/lanewise/lanewise/source"
)

// A File is the declarations of one source file and of all that it #includes.
type File struct {
	Decls []Decl
	// Version is the year that #language gives, or 0.
	Version int
}

// A Node is a declaration, a statement or an expression.
type Node interface {
	Pos() source.Pos
}

// At gives a node its position: that of its name or operator if it has one, or else of its first token.
type At struct{ Position source.Pos }

func (n *At) Pos() source.Pos { return n.Position }

// Declarations

// A Decl is a declaration. One that names several things, such as "int a, b[2];" or
// "struct S {} s;", is split into one Decl for each.
type Decl interface {
	Node
	Head() *Header
}

// A Header is what all declarations have in common.
type Header struct {
	At
	Name       string
	Modifiers  Modifiers
	Attributes []*Attribute
	Generic    *Generic // nil with neither generic parameters nor a where clause
	Semantic   string   // as written after a colon, such as "SV_DispatchThreadID"
	Register   []string // the words in ": register(t0, space1)"
	PackOffset string   // "c1y" for ": packoffset(c1.y)"
}

func (h *Header) Head() *Header { return h }

// Attribute returns the attribute with that name, or nil.
func (h *Header) Attribute(name string) *Attribute {
	if i := slices.IndexFunc(h.Attributes, func(a *Attribute) bool { return a.Name == name }); i >= 0 {
		return h.Attributes[i]
	}
	return nil
}

// An Attribute is one item of [...] or [[...]]. In its name "::" has become "_", as in "vk_binding".
type Attribute struct {
	At
	Name      string
	Arguments []Expr
}

// String returns the attribute's name as a message shows it, such as "[vk::binding]".
func (a *Attribute) String() string {
	if name, ok := strings.CutPrefix(a.Name, "vk_"); ok {
		return "[vk::" + name + "]"
	}
	return "[" + a.Name + "]"
}

// A Generic is the parameters in "<...>" or "__generic<...>", and what is required of them.
type Generic struct {
	Params []*GenericParam // empty if there is only a where clause
	// Constraints contains those written as "<T : I>" and then those of the where clauses.
	Constraints []*Constraint
}

// A GenericParam is "T", "each T", "let N : int" or "int N".
type GenericParam struct {
	At
	Name    string
	IsValue bool
	IsPack  bool
	Type    Expr // of a value; may be nil
	Default Expr // may be nil
}

// A ConstraintKind says what a Constraint requires.
type ConstraintKind uint8

// The kinds of constraint.
const (
	Conforms    ConstraintKind = iota // Subject : Bound. A list "T : A, B" gives two; "A & B" is a Binary.
	Equals                            // Subject == Bound
	Converts                          // Bound(Subject)
	NonEmpty                          // nonempty(Subject)
	CountEquals                       // countof(Subject) == Bound
)

// A Constraint is a requirement on generic arguments. Its position is its subject's.
type Constraint struct {
	At
	Kind     ConstraintKind
	Subject  Expr // a Name for "<each T : I>" too
	Bound    Expr
	Optional bool // where optional T : I
	Implicit bool // where Bound(Subject) implicit
}

// A VarDecl is a variable, a field or a parameter. "let x" has IsLet, and "var x" has not.
type VarDecl struct {
	Header
	Type     Expr // nil if it is to be inferred; includes the declarator's * and [n]
	Value    Expr // the initializer or default; may be nil
	IsLet    bool
	BitWidth Expr // of a bit field; may be nil
}

// A FuncKind tells functions from the things that are declared like them.
type FuncKind uint8

// The kinds of FuncDecl.
const (
	Function    FuncKind = iota // an operator's name is "operator+", "operator()" and so on
	Constructor                 // named "__init"
	Accessor                    // named "get", "set" or "ref"; Params contains the v of "set(v)"
)

// A FuncDecl is a function, a method, a constructor or an accessor.
type FuncDecl struct {
	Header
	Kind   FuncKind
	Params []*VarDecl
	Result Expr   // nil for a constructor, an accessor, and "func f()" with no arrow
	Throws Expr   // may be nil
	Body   *Block // nil if it ends with a semicolon
}

// SubscriptName is the name of every subscript, whether written "__subscript" or "operator[]".
const SubscriptName = "__subscript"

// A PropertyDecl is a property or, under SubscriptName, a subscript.
type PropertyDecl struct {
	Header
	Params    []*VarDecl
	Type      Expr
	Accessors []*FuncDecl // empty means a bodiless get
}

// An AggregateKind is the keyword that starts an AggregateDecl.
type AggregateKind uint8

// The kinds of AggregateDecl.
const (
	Struct AggregateKind = iota
	Class
	Interface
	Extension // has no name; its position is its Target's
	Enum      // its cases are EnumCases among its members
	CBuffer   // cbuffer or tbuffer
)

// An AggregateDecl is a declaration with bases and members. The parser gives a struct with no name
// one that starts with "$"; an enum with no name keeps the name "".
type AggregateDecl struct {
	Header
	Kind    AggregateKind
	Target  Expr // what an extension extends
	Bases   []Expr
	Members []Decl
	HasBody bool
	Alias   Expr // the Bar of "export struct Foo : IFoo = Bar;"
	Scoped  bool // enum class
	// IsBufferContents marks the struct that the checker makes from the members of a cbuffer.
	IsBufferContents bool
}

// An EnumCase is a name in an enum. Value may be nil.
type EnumCase struct {
	Header
	Value Expr
}

// A TypeAlias is a typealias or a typedef.
type TypeAlias struct {
	Header
	Type Expr
}

// An AssociatedType is "associatedtype Name : Bounds". Its where clauses are in Generic.
type AssociatedType struct {
	Header
	Bounds  []Expr
	Default Expr // may be nil
}

// A TypeParam is a global generic parameter, "type_param Name : Bounds".
type TypeParam struct {
	Header
	Bounds []Expr
}

// A ConstraintDecl is "__constraint T : I;" or "__constraint A == B;" among an interface's members.
type ConstraintDecl struct {
	Header
	Constraint *Constraint
}

// A Namespace is "namespace Name { Decls }". "namespace A.B" is one inside another.
type Namespace struct {
	Header
	Decls []Decl
}

// A Using is "using Target;" or "using namespace Target;".
type Using struct {
	Header
	Target Expr
}

// A ModuleKind is the keyword that starts a ModuleDecl.
type ModuleKind uint8

// The kinds of ModuleDecl.
const (
	Module       ModuleKind = iota // module m;
	Import                         // import m; or __import m;
	Include                        // __include m;
	Implementing                   // implementing m;
)

// A ModuleDecl names a module or a file. Its name is "a.b_c", or if Quoted the text of a string.
type ModuleDecl struct {
	Header
	Kind   ModuleKind
	Quoted bool
}

// Statements

// A Stmt is a statement.
type Stmt interface {
	Node
	stmt()
}

type (
	// A Block is "{ Stmts }". An empty statement is an empty Block.
	Block struct {
		At
		Stmts []Stmt
		End   source.Pos
	}
	// A DeclStmt declares local variables, types or functions. "a * b;" is read as one.
	DeclStmt struct {
		At
		Decls []Decl
	}
	// An ExprStmt is "X;".
	ExprStmt struct {
		At
		X Expr
	}
	// An If is a whole chain of "if ... else if ... else", so that a long one is not a deep one.
	If struct {
		At
		Attributes []*Attribute // of the first arm
		Arms       []*IfArm
		Else       Stmt // may be nil
	}
	// An IfArm is "if (Condition) Then" or, with a Binding, "if (let Binding = Condition) Then".
	IfArm struct {
		At
		Binding   *Name
		Condition Expr
		Then      Stmt
	}
	// A Loop is a for, a while or, with TestLast, a do-while. Init, Condition and Step may be nil.
	Loop struct {
		At
		Attributes []*Attribute
		Init       Stmt
		Condition  Expr
		Step       Expr
		Body       Stmt
		TestLast   bool
	}
	// A CompileTimeFor is "$for (Variable in Range(Start, End)) Body". Start may be nil.
	CompileTimeFor struct {
		At
		Variable   *Name
		Start, End Expr
		Body       Stmt
	}
	// A Switch has its Cases among the statements of its body.
	Switch struct {
		At
		Attributes []*Attribute
		Value      Expr
		Body       *Block
	}
	// A TargetSwitch is a "__target_switch". Its cases do not fall through.
	TargetSwitch struct {
		At
		// IsByStage marks a __stage_switch, whose labels are stages.
		IsByStage bool
		Cases     []*TargetCase
	}
	// A TargetCase has the statements for the targets in Labels, where an empty name is "default".
	TargetCase struct {
		At
		Labels []*Name
		Stmts  []Stmt
	}
	// A Case is "case Value:" or, with no Value, "default:".
	Case struct {
		At
		Value Expr
	}
	// A Labeled is "Label: Body".
	Labeled struct {
		At
		Label string
		Body  Stmt
	}
	// A Break is "break;" or "break Label;".
	Break struct {
		At
		Label string
	}
	// A Continue is "continue;".
	Continue struct{ At }
	// A Discard is "discard;".
	Discard struct{ At }
	// A Return is "return Value;". Value may be nil.
	Return struct {
		At
		Value Expr
	}
	// A Defer is "defer Body".
	Defer struct {
		At
		Body Stmt
	}
	// A Throw is "throw Value;".
	Throw struct {
		At
		Value Expr
	}
	// A DoCatch is "do Body" and its handlers.
	DoCatch struct {
		At
		Body    Stmt
		Catches []*Catch
	}
	// A Catch is "catch (Param) Body". With no Param it catches everything.
	Catch struct {
		At
		Param *VarDecl
		Body  Stmt
	}
)

// Expressions

// An Expr is an expression or a type.
type Expr interface {
	Node
	expr()
}

type (
	// A Bad stands where an error has been reported.
	Bad struct{ At }
	// A Name is an identifier, "this", "This", or an operator's name. Global marks "::Name".
	Name struct {
		At
		Name   string
		Global bool
	}
	// An IntLiteral is an integer or a character. Type is the scalar type that its suffix and
	// size give it, such as "int" or "uint64_t".
	IntLiteral struct {
		At
		Value uint64
		Type  string
	}
	// A FloatLiteral has the Type "half", "float" or "double". Value is not yet rounded to it.
	FloatLiteral struct {
		At
		Value float64
		Type  string
	}
	// A BoolLiteral is "true" or "false".
	BoolLiteral struct {
		At
		Value bool
	}
	// A StringLiteral has its escapes decoded and its neighbors joined to it.
	StringLiteral struct {
		At
		Value string
	}
	// A None is "none".
	None struct{ At }
	// A NullPtr is "nullptr".
	NullPtr struct{ At }
	// A Paren is "(X)".
	Paren struct {
		At
		X Expr
	}
	// A Tuple is "()" or "(a, b)" from version 2026 on. Before that "(a, b)" is a Paren of a Binary ",".
	Tuple struct {
		At
		Elements []Expr
	}
	// An InitList is "{ Elements }".
	InitList struct {
		At
		Elements []Expr
	}
	// A Member is "X.Name", "X::Name" or "X->Name", at the position of Name.
	Member struct {
		At
		X    Expr
		Op   string
		Name string
	}
	// A Specialize is "X<Arguments>", at the position of X.
	Specialize struct {
		At
		X         Expr
		Arguments []Expr
	}
	// A Call is "Callee(Arguments)". sizeof, alignof, countof, fwd_diff, __first and similar built-ins
	// are calls of a Name.
	Call struct {
		At
		Callee    Expr
		Arguments []Expr
	}
	// An Index is "X[Arguments]", or an array type. It has no arguments in "T[]". The declarator
	// "T a[2][3]" gives the type T[3][2]: two arrays of three.
	Index struct {
		At
		X         Expr
		Arguments []Expr
	}
	// A Unary is a prefix operator: + - ! ~ * & ++ --, or "try", "no_diff", "each", "expand" or "new"
	// (whose X is a Call). With Postfix it is X++ or X--.
	Unary struct {
		At
		Op      string
		X       Expr
		Postfix bool
	}
	// A Binary is "X Op Y", the comma, "is" and "as" included. Long chains lean left and may be
	// very deep: walk them with a loop.
	Binary struct {
		At
		Op   string
		X, Y Expr
	}
	// An Assign is "X = Y" or, with an Op such as "+", "X += Y".
	Assign struct {
		At
		Op   string
		X, Y Expr
	}
	// A Conditional is "Condition ? Then : Else".
	Conditional struct {
		At
		Condition, Then, Else Expr
	}
	// An Ambiguous stands for operators among which is something like "(a) - b", until Resolve is called.
	Ambiguous struct {
		At
		Guess Expr
		start *parser
	}
	// A Cast is "(Type)X".
	Cast struct {
		At
		Type, X Expr
	}
	// A Lambda is "(Params) => Body". A body that is an expression has become a Block that returns it.
	Lambda struct {
		At
		Params []*VarDecl
		Body   *Block
		// Names has the identifiers in Body that do not follow a ".", and so may name a captured variable.
		Names []string
	}
	// A PointerType is "Pointee*".
	PointerType struct {
		At
		Pointee Expr
	}
	// A FuncType is "functype(Params) -> Result".
	FuncType struct {
		At
		Params []Expr
		Result Expr
	}
	// A ModifiedType is a type with modifiers where no declaration can take them, as in "Foo<no_diff T>".
	ModifiedType struct {
		At
		Modifiers Modifiers
		Type      Expr
	}
)

func (*Block) stmt()          {}
func (*DeclStmt) stmt()       {}
func (*ExprStmt) stmt()       {}
func (*If) stmt()             {}
func (*Loop) stmt()           {}
func (*CompileTimeFor) stmt() {}
func (*Switch) stmt()         {}
func (*Case) stmt()           {}
func (*Labeled) stmt()        {}
func (*Break) stmt()          {}
func (*Continue) stmt()       {}
func (*TargetSwitch) stmt()   {}
func (*Discard) stmt()        {}
func (*Return) stmt()         {}
func (*Defer) stmt()          {}
func (*Throw) stmt()          {}
func (*DoCatch) stmt()        {}

func (*Bad) expr()           {}
func (*Name) expr()          {}
func (*IntLiteral) expr()    {}
func (*FloatLiteral) expr()  {}
func (*BoolLiteral) expr()   {}
func (*StringLiteral) expr() {}
func (*None) expr()          {}
func (*NullPtr) expr()       {}
func (*Paren) expr()         {}
func (*Tuple) expr()         {}
func (*InitList) expr()      {}
func (*Member) expr()        {}
func (*Specialize) expr()    {}
func (*Call) expr()          {}
func (*Index) expr()         {}
func (*Unary) expr()         {}
func (*Binary) expr()        {}
func (*Assign) expr()        {}
func (*Conditional) expr()   {}
func (*Ambiguous) expr()     {}
func (*Cast) expr()          {}
func (*Lambda) expr()        {}
func (*PointerType) expr()   {}
func (*FuncType) expr()      {}
func (*ModifiedType) expr()  {}
