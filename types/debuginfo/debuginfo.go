// Package debuginfo describes types, variables and functions as a debugger should show them. It
// knows no debugging format.
//
// This package is not promised API.
package debuginfo

import (
	"strings"

	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
	"github.com/lanewise/lanewise/types/layout"
)

// A Kind is the shape of a description. Debuggers know C's types, so these are C's.
type Kind uint8

// The kinds.
const (
	Bool Kind = iota
	Signed
	Unsigned
	Float
	Enum
	Const // Elem, read-only
	Alias // Elem, under the name that the program uses for it
	Pointer
	Reference
	Array
	Vector // an array that is one value, such as a gang's copies of a scalar
	Struct
	Function // Elem is the result, and Members are the parameters
)

// A Type is the debug description of a type. Void is described by nil.
type Type struct {
	Kind Kind
	Name string
	Size int64
	// Pos is where a struct or an enum is declared. Two files may each have their own of one name.
	Pos         source.Pos
	Elem        *Type
	Len         int // or types.Unsized
	Members     []Member
	Enumerators []types.Enumerator
	// Opaque marks a struct that is only declared.
	Opaque bool
	// PerLane marks a Vector that has an element for each lane.
	PerLane bool
}

// A Member is a field of a struct, or a parameter.
type Member struct {
	Name   string
	Type   *Type
	Offset int64
	Pos    source.Pos
}

// A Symbol is a variable or a function.
type Symbol struct {
	Name string
	Pos  source.Pos
	Type *Type
	// Owner is the function that a local belongs to, and Locals are a function's, parameters first.
	Owner               *Symbol
	Locals              []*Symbol
	Parameter, External bool
}

// A Program gathers the descriptions for one module.
type Program struct {
	// Types has each description once, in the order that they were made.
	Types   []*Type
	Symbols []*Symbol

	layout *layout.Engine
	lanes  int
	known  map[identity]*Type
	// unfilled are the structs whose members are yet to be described.
	unfilled []*types.Type
}

// An identity tells types apart, as their mangled names cannot across files.
type identity struct {
	types.Type // with no Elem
	elem       *Type
}

// NewProgram returns an empty program, whose types are laid out for gangs of that many lanes.
func NewProgram(lanes int) *Program {
	return &Program{layout: layout.New(lanes), lanes: lanes, known: map[identity]*Type{}}
}

// Add adds a symbol, and returns its index in Symbols.
func (p *Program) Add(s *Symbol) int {
	if s.Owner != nil {
		s.Owner.Locals = append(s.Owner.Locals, s)
	}
	p.Symbols = append(p.Symbols, s)
	return len(p.Symbols) - 1
}

// Describe returns the description of t, the same one each time.
func (p *Program) Describe(t *types.Type) *Type {
	described := p.describe(t)
	// Members come last, since a struct may point to itself or start a long chain of others.
	for ; len(p.unfilled) > 0; p.unfilled = p.unfilled[1:] {
		form := p.unfilled[0]
		d, offsets := p.describe(form), p.layout.Of(form).Offsets
		for n, member := range form.Struct.Members {
			d.Members = append(d.Members, Member{member.Name, p.describe(form.Member(n)), offsets[n], member.Pos})
		}
	}
	return described
}

func (p *Program) describe(t *types.Type) *Type {
	if t.Kind <= types.Void {
		return nil
	}
	key := identity{Type: *t}
	if t.Elem != nil {
		key.Elem, key.elem = nil, p.describe(t.Elem)
	}
	if p.known[key] == nil {
		p.known[key] = p.add(p.build(t, key.elem))
	}
	return p.known[key]
}

func (p *Program) add(d Type) *Type {
	p.Types = append(p.Types, &d)
	return &d
}

func (p *Program) build(t *types.Type, elem *Type) Type {
	d := Type{Size: p.layout.Size(t), Elem: elem, Len: t.Len}
	switch {
	case t.Kind == types.Array:
		d.Kind = Array
	case t.Kind == types.Reference:
		d.Kind = Reference
	case t.Const:
		d.Kind, d.Elem = Const, p.describe(t.AsNonConst())
	case t.Kind == types.Vector && t.IsUniform():
		return p.named(t, Vector, d)
	case t.Kind == types.Vector:
		return p.named(t, Array, d)
	case t.Kind == types.Function:
		d.Kind, d.Elem = Function, p.describe(t.Signature.Result)
		for _, param := range t.Signature.Parameters {
			d.Members = append(d.Members, Member{Name: param.Name, Type: p.describe(param.Type)})
		}
	case t.Kind == types.Struct:
		d.Kind, d.Name, d.Pos, d.Opaque = Struct, nameIf(t.Struct.Name, t), t.Struct.Pos, !t.Struct.Defined
		p.unfilled = append(p.unfilled, t)
	case t.IsSlice():
		return p.slice(t, d)
	case t.IsVarying():
		return p.named(t, Vector, Type{Size: d.Size, Elem: p.describe(t.AsUniform()), Len: p.lanes, PerLane: true})
	case t.IsSOA():
		return p.named(t, Array, Type{Size: d.Size, Elem: p.describe(t.AsUniform()), Len: t.Variability.SOAWidth()})
	case t.Kind == types.Pointer:
		d.Kind = Pointer
	case t.Kind == types.Enum:
		d.Kind, d.Name, d.Pos, d.Enumerators = Enum, t.Enum.Name, t.Enum.Pos, t.Enum.Enumerators
		d.Elem = p.describe(types.Basic(types.Uint32, types.Uniform))
	default:
		d.Kind, d.Name = atomicKind(t.Kind), t.Kind.String()
	}
	return d
}

// named returns an alias of d, since an array cannot have a name of its own.
func (p *Program) named(t *types.Type, kind Kind, d Type) Type {
	d.Kind = kind
	return Type{Kind: Alias, Name: formatType(t), Size: d.Size, Elem: p.add(d)}
}

// slice describes a pointer into soa data as the two things that it holds.
func (p *Program) slice(t *types.Type, d Type) Type {
	address := *t
	address.Slicing = types.NotSliced
	return Type{Kind: Struct, Name: formatType(t), Size: d.Size, Members: []Member{
		{Name: "block", Type: p.describe(&address)},
		{Name: "slot", Type: p.describe(types.Basic(types.Int32, t.Variability)), Offset: p.layout.Of(t).Offsets[1]},
	}}
}

// formatType leaves out a leading "uniform", so that C's types keep C's names.
func formatType(t *types.Type) string {
	if t.IsUniform() {
		return strings.TrimPrefix(t.String(), "uniform ")
	}
	return t.String()
}

// nameIf leaves an anonymous struct without a name.
func nameIf(declared string, t *types.Type) string {
	if declared == "" {
		return ""
	}
	return formatType(t)
}

func atomicKind(kind types.Kind) Kind {
	switch {
	case kind.IsFloat():
		return Float
	case kind.IsSigned():
		return Signed
	case kind.IsUnsigned():
		return Unsigned
	}
	return Bool
}
