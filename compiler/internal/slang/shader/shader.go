// Package shader reads what the host must know out of a specialized per-thread module: which types
// are resources, their attributes and the IDs of conformances. Reflection and the run plan both
// rest on it, so both match the code.
package shader

import (
	"slices"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/protocol"
)

// A Module is one in which every type is concrete and interfaces have become structs.
type Module struct {
	*ir.Module
	Layout    *analysis.Layout
	tables    map[*ir.Inst][]*ir.Inst
	resources map[*ir.Inst]bool
}

// New returns the host's view of m.
func New(m *ir.Module) *Module {
	return &Module{m, analysis.NewLayout(m), analysis.Conformances(m), map[*ir.Inst]bool{}}
}

// EntryPoints returns the entry points of every stage, in source order.
func (m *Module) EntryPoints() []*ir.Inst {
	return slices.DeleteFunc(slices.Collect(m.Funcs()), func(f *ir.Inst) bool { return !f.Has(ir.Entry) })
}

// UsedBy returns the functions, globals and parameters that some entry points can reach.
func UsedBy(entries []*ir.Inst) map[*ir.Inst]bool {
	used := map[*ir.Inst]bool{}
	for pending := slices.Clone(entries); len(pending) > 0; pending = pending[1:] {
		operands := pending[0].Args()
		for inst := range pending[0].Insts() {
			operands = append(operands, inst.Args()...)
		}
		for _, operand := range operands {
			if !used[operand] && (operand.Op == ir.Func || operand.Op == ir.Global || operand.Op == ir.Param) {
				used[operand] = true
				pending = append(pending, operand)
			}
		}
	}
	return used
}

// A Conformance is a type that a value of some interface can contain.
type Conformance struct {
	Type *ir.Inst
	ID   int
}

// Conformances returns those of the struct that an interface has become.
func (m *Module) Conformances(existential *ir.Inst) []Conformance {
	var all []Conformance
	for _, table := range m.tables[existential] {
		if id, ok := table.Decoration[int](ir.Conformance); ok {
			all = append(all, Conformance{table.FindMember(ir.ThisKey).Arg(1), id})
		}
	}
	return all
}

// Field returns the field of a struct that has a name, and its offset.
func (m *Module) Field(s analysis.Stored, name string) (field analysis.Stored, offset int, ok bool) {
	n := slices.IndexFunc(slices.Collect(s.Type.Children()), func(member *ir.Inst) bool { return member.Key() == name })
	if n < 0 {
		return field, 0, false
	}
	field, offset = m.Layout.Part(s, n)
	return field, offset, true
}

// Size returns the bytes that s takes.
func (m *Module) Size(s analysis.Stored) int { return int(m.Layout.OfStored(s).Size) }

var scalars = map[ir.Op]protocol.Scalar{
	ir.Bool: protocol.Bool,
	ir.I8:   protocol.Int8, ir.I16: protocol.Int16, ir.I32: protocol.Int32, ir.I64: protocol.Int64,
	ir.U8: protocol.Uint8, ir.U16: protocol.Uint16, ir.U32: protocol.Uint32, ir.U64: protocol.Uint64,
	ir.F16: protocol.Float16, ir.F32: protocol.Float32, ir.F64: protocol.Float64,
}

// ScalarOf returns what a scalar, vector, matrix or atomic is made of, and for other types "".
func ScalarOf(t *ir.Inst) protocol.Scalar {
	if t = WithoutAtomic(t); t.Op == ir.Vector || t.Op == ir.Matrix {
		t = t.Arg(0)
	}
	return scalars[t.Op]
}

// WithoutAtomic returns T for Atomic<T>, which to the host is a T, and otherwise t.
func WithoutAtomic(t *ir.Inst) *ir.Inst {
	if t.Has(ir.Unpackable) && strings.HasPrefix(t.Name(), "Atomic<") {
		return t.First().Arg(1)
	}
	return t
}

// An Attribute is one that the compiler does not act on. Each argument is an ir.Number, a string or a bool.
type Attribute struct {
	Name      string `json:"name"`
	Arguments []any  `json:"arguments"`
}

// Attributes returns those of a declaration, with "_" in place of "::" in their names.
func Attributes(declaration *ir.Inst) []Attribute {
	var all []Attribute
	for _, d := range declaration.Decorations() {
		if attribute, ok := d.Value.(ir.Attribute); ok {
			all = append(all, Attribute(attribute))
		}
	}
	return all
}

// FindAttribute returns the attribute of a declaration that has one of the names, or nil.
func FindAttribute(declaration *ir.Inst, names ...string) *Attribute {
	for _, attribute := range Attributes(declaration) {
		if slices.Contains(names, attribute.Name) {
			return &attribute
		}
	}
	return nil
}

// Number returns argument n, or 0 if that is not a number.
func (a Attribute) Number(n int) float64 {
	return argument[ir.Number](a, n).Value
}

// Int returns argument n as an integer of at most 32 bits.
func (a Attribute) Int(n int) int { return int(max(min(a.Number(n), 1<<31-1), -1<<31)) }

// Text returns argument n, or "" if that is not a string.
func (a Attribute) Text(n int) string { return argument[string](a, n) }

func argument[T any](a Attribute, n int) (value T) {
	if n < len(a.Arguments) {
		value, _ = a.Arguments[n].(T)
	}
	return value
}
