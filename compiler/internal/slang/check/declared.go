// This file defines the declarations that lowering sees. tree.go has what is in their bodies.
//
// Nothing is nested: a declaration lists every generic parameter in scope, outermost first, and
// each reference to it has one argument for each. The Decl of a slang.Term is a *Struct, *Enum,
// *Interface, *Conformance or *GenericParameter, or for an Opened witness a *Variable.
// The library is checked lazily, so call Program.Complete on a declaration before reading the
// fields that say so.

package check

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

// A Declaration is what all declarations have.
type Declaration struct {
	// Name is qualified by the types and namespaces around it. Overloads share one.
	Name       string
	Pos        source.Pos
	Generics   []*GenericParameter
	Attributes []Attribute

	entity *entity // nil for what the checker makes up
}

// FormatType returns the declaration's name, with its generic arguments but not their witnesses.
func (d *Declaration) FormatType(args []*slang.Term) string {
	var shown []*slang.Term
	for i, arg := range args {
		if !d.Generics[i].Term.IsWitness() {
			shown = append(shown, arg)
		}
	}
	if len(shown) == 0 {
		return d.Name
	}
	return d.Name + "<" + slang.Join(shown) + ">"
}

// Attribute returns the attribute of that name, or nil.
func (d *Declaration) Attribute(name string) *Attribute {
	for i := range d.Attributes {
		if d.Attributes[i].Name == name {
			return &d.Attributes[i]
		}
	}
	return nil
}

// An Attribute is written in brackets before a declaration or statement.
type Attribute struct {
	Name string // with "_" in place of "::"
	Pos  source.Pos
	// Each argument is a constant *slang.Term or a string: a literal, or a name that is no constant.
	Arguments []any
	// Sizes has an entry for each argument of numthreads, which is nil unless it is specialized.
	Sizes []*SpecializedSize
	// Custom marks one that the program or a module declares, which only reflection cares about.
	Custom bool
}

// A GenericParameter stands for a type, a constant, a witness or a pack of one of those.
type GenericParameter struct {
	Name string
	Pos  source.Pos
	// Term is the slang.Parameter, whose Type tells the three apart.
	Term   *slang.Term
	IsPack bool

	// isErased marks one that is used as the layout of a matrix or a qualifier of a pointer. Those are
	// no part of a type, so it is 0 unless it is written.
	isErased bool
	index    int // in the Generics of whatever has it, or -1
}

// FormatType returns the parameter's name.
func (p *GenericParameter) FormatType([]*slang.Term) string { return p.Name }

// A Struct is a struct, or the captures of a lambda.
type Struct struct {
	Declaration
	// Fields need Complete. A base struct is the first.
	Fields []*Variable
}

// An Enum is represented as its Underlying scalar type.
type Enum struct {
	Declaration
	Underlying *slang.Type
}

// Representation returns Underlying.
func (e *Enum) Representation() *slang.Type { return e.Underlying }

// An Interface is a set of requirements. A conjunction such as "IA & IB" is one with two bases.
type Interface struct {
	Declaration
	// This and Self are the conforming type and its witness, in Requirements. They are not Generics.
	This, Self *GenericParameter
	// Requirements need Complete.
	Requirements []*Requirement
}

// A Requirement is a method, an accessor, an associated type, a witness (of a base interface, or for
// an associated type) or a static constant.
type Requirement struct {
	Key string // unique in its interface
	// Function has the signature of a method or accessor. Its Generics are the interface's, This,
	// Self and then its own. If it has a Body, that is the default.
	Function *Function
	// Term, for the others, is the Lookup of Key in Self. Its Type tells them apart.
	Term *slang.Term
}

// A Conformance says how a type meets the requirements of an interface.
type Conformance struct {
	Declaration
	Type, Interface *slang.Type
	// Entries need Complete. There is one for each requirement, in order.
	Entries []Entry

	conforming
}

// An Entry meets a Requirement, with a Function whose signature is exactly the one required, or with
// a Term. If the requirement is a generic method, the Callee lacks the method's own generic
// arguments, which come last: a call supplies them.
type Entry struct {
	Key      string
	Function *Callee
	Term     *slang.Term
}

// A Function is a function, method, accessor or constructor, or computes a variable's first value.
// A constructor is an ordinary function that returns what it makes, and a ref accessor returns a
// pointer.
type Function struct {
	Declaration
	// Parameters start with "this", if there is one. A pack is one parameter.
	Parameters []*Variable
	Result     *slang.Type
	Semantic   string      // of the result
	Throws     *slang.Type // nil if it cannot
	// Body needs Complete. It is nil for a requirement, and for a library function whose attribute
	// names an instruction. If control reaches its end, the result is any value.
	Body *Block
	// IsMissingReturn reports that control may reach the end of Body, although Result is not void.
	IsMissingReturn bool

	dependencies
}

// A Mode is how an argument is passed.
type Mode uint8

// The modes. All but In take an LValue, and pass a pointer.
const (
	In       Mode = iota
	Out           // copied out
	InOut         // copied in and out
	Ref           // the lvalue's own address; one that has none is copied in and out
	ConstRef      // the lvalue's own address; one that has none is copied in
)

// A Storage is where a variable lives.
type Storage uint8

// The storages. All but Local are global; a static local is Private or ReadOnly.
const (
	Local    Storage = iota // or a parameter, or a field
	Uniform                 // set by the host; an entry point's parameter may be marked so too
	ReadOnly                // the same for all threads, and never assigned
	Shared                  // one for each thread group
	Private                 // one for each thread
)

// A Variable is a global, a local, a parameter or a field. Only a static one has Generics.
type Variable struct {
	Declaration
	Type         *slang.Type
	Mode         Mode
	Storage      Storage
	Semantic     string // in upper case
	MatrixLayout string // "row", "column", or empty for the default
	// Initializer, of a global, takes nothing and returns its first value. If it is nil, that is zero.
	Initializer *Function
	// Origin is the lvalue that declares the Owner of an OpenedLValue. The tree lacks that lvalue if
	// only the value's type is used, as in f().staticMethod().
	Origin *OpenedLValue
	// NeedsAddress marks an InOut parameter that is passed as a Ref is, since its function relies on that.
	NeedsAddress bool

	// IsVarying marks a Private global that is an input or, depending on Mode, an output of the entry points that use it.
	IsVarying bool
	// IsStaticInput marks a varying that is only an input in the stages that have its system value.
	IsStaticInput bool

	// FixedAt is where a constant's value was needed to compile the program, if that was not known at once.
	FixedAt source.Pos
	// Lengths has an entry for each dimension of a groupshared array, which is nil unless it is specialized.
	Lengths []*SpecializedSize

	definition       Expr        // the value of a constant
	callerParameters []*Variable // the InOut parameters of other functions that are passed for this one
}

// A Callee is Specialize(Function, Arguments) or, if it has a Witness,
// Specialize(Lookup(Witness, Key), Arguments). Then Function is the requirement's, which gives the
// modes, and Arguments are only the method's own.
type Callee struct {
	Function  *Function
	Witness   *slang.Term
	Key       string
	Arguments []*slang.Term
	// The signature, with the arguments put in.
	Parameters     []*slang.Type
	Result, Throws *slang.Type
}

// An EntryPoint is a function that the host calls.
type EntryPoint struct {
	Name       string
	Stage      ir.Stage
	NumThreads [3]int
	// ThreadCounts has an entry for each of NumThreads, which is nil unless it is specialized.
	ThreadCounts [3]*SpecializedSize
	WaveSize     int     // or 0 if any is acceptable
	Callee       *Callee // it has Arguments if the function is generic
	// Decorations are the attributes of a geometry, tessellation or mesh shader.
	Decorations []ir.Decoration
	// PatchFunction computes the patch constants of a hull shader.
	PatchFunction *Function
}

// A Linked conformance is kept for dynamic dispatch, whether or not the program mentions it.
type Linked struct {
	Witness *slang.Term // a slang.Conformance that is not open
	ID      int         // or -1 if none was chosen
	// Requested marks one that Options.Conformances names.
	Requested bool
}
