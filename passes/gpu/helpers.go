package gpu

// This file has what the passes for GPUs share.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// A typeSearch finds out whether types contain a matching type, and caches the results.
type typeSearch struct {
	matches func(t *ir.Inst) bool
	cache   map[*ir.Inst]bool
}

func newTypeSearch(matches func(t *ir.Inst) bool) *typeSearch {
	return &typeSearch{matches, map[*ir.Inst]bool{}}
}

// in reports whether t matches, or has a field or an element that does.
func (s *typeSearch) in(t *ir.Inst) bool {
	found, ok := s.cache[t]
	if !ok && t != nil {
		found = s.matches(t) || t.Op == ir.Struct && slices.ContainsFunc(t.FieldTypes(), s.in) || hasElements(t) && s.in(t.Arg(0))
		s.cache[t] = found
	}
	return found
}

// first returns the first type that matches in a t that has one.
func (s *typeSearch) first(t *ir.Inst) *ir.Inst {
	for !s.matches(t) {
		members := memberTypes(t)
		t = members[slices.IndexFunc(members, s.in)]
	}
	return t
}

func hasElements(t *ir.Inst) bool { return ir.Vector <= t.Op && t.Op <= ir.OpenArray }

func isResourceType(t *ir.Inst) bool { return t.Has(ir.Resource) }

// isOpaqueType reports whether a GPU has no variables of type t.
func isOpaqueType(t *ir.Inst) bool { return t.Op == ir.PointerTo || isResourceType(t) }

// isNativeMatrix reports whether every shading language has the matrix type t.
func isNativeMatrix(t *ir.Inst) bool {
	fits := func(length *ir.Inst) bool { return length.Bits >= 2 && length.Bits <= 4 }
	return t.Op == ir.Matrix && t.Arg(0).IsFloat() && fits(t.Arg(1)) && fits(t.Arg(2))
}

// withScalar returns the scalar or vector type that has t's shape.
func withScalar(t, scalar *ir.Inst) *ir.Inst {
	if t.Op == ir.Vector {
		return t.Module().Compound(ir.Vector, scalar, t.Arg(1))
	}
	return scalar
}

func isIntrinsic(inst *ir.Inst, kinds ...intrinsic.Kind) bool {
	return inst.IntrinsicKind().IsOneOf(kinds...)
}

func isUnset(value *ir.Inst) bool { return value.Op == ir.Poison || value.Op == ir.ZeroValue }

func isBufferGlobal(g *ir.Inst) bool {
	space := ir.SpaceOf(g)
	return space == ir.BlockSpace || space == ir.PushSpace || space == ir.StorageSpace
}

func entryPointsOf(m *ir.Module) []*ir.Inst {
	return slices.DeleteFunc(slices.Collect(m.Funcs()), func(f *ir.Inst) bool { return !f.Has(ir.Entry) })
}

func globalsOf(m *ir.Module) []*ir.Inst {
	return slices.DeleteFunc(slices.Collect(m.Root.Children()), func(g *ir.Inst) bool { return g.Op != ir.Global })
}

func sortAllBlocks(m *ir.Module) {
	for f := range m.Funcs() {
		optimize.JoinBlocks(analysis.SortBlocks(f))
	}
}

func newSpaceGlobal(m *ir.Module, name string, t *ir.Inst, space ir.AddressSpace) *ir.Inst {
	global := rewrite.NewTypedGlobal(m, name, t)
	global.DecorateWith(ir.Space, space)
	return global
}

func setGlobalType(global, t *ir.Inst) {
	global.SetArg(0, t)
	global.SetType(t.Module().PointerType(t))
}

// inherit gives to some of the decorations that from has.
func inherit(to, from *ir.Inst, kinds ...ir.DecorationKind) {
	for _, kind := range kinds {
		if value, _ := from.Decoration[any](kind); from.Has(kind) {
			to.DecorateWith(kind, value)
		}
	}
}

// atStart returns a builder that inserts at the start of a function.
func atStart(f *ir.Inst) *ir.Builder {
	b := ir.Before(f.First().BodyStart())
	b.Pos = f.Pos
	return b
}

// addressIn adds the address of a field or an element.
func addressIn(b *ir.Builder, address, index *ir.Inst) *ir.Inst {
	t := address.Type().Arg(0)
	if rewrite.IsRecord(t) {
		return b.Emit(ir.FieldAddress, b.PointerType(rewrite.PartType(t, int(index.Bits))), address, index)
	}
	return b.Emit(ir.ElementAddress, b.PointerType(t.ElementType()), address, index)
}

func loadFrom(b *ir.Builder, address *ir.Inst) *ir.Inst {
	return b.Load(address.Type().Arg(0), address)
}

// makeFrom adds a value of type t whose member n is member(n).
func makeFrom(b *ir.Builder, t *ir.Inst, member func(n int) *ir.Inst) *ir.Inst {
	members := make([]*ir.Inst, analysis.PartCount(t))
	for n := range members {
		members[n] = member(n)
	}
	return b.Emit(ir.Make, t, members...)
}

// compute adds a typed operation whose result has the type of its first operand.
func compute(b *ir.Builder, op ir.Op, operands ...*ir.Inst) *ir.Inst {
	return b.Emit(op, operands[0].Type(), operands...)
}

// compareBy adds a comparison of scalars.
func compareBy(b *ir.Builder, op ir.Op, x, y *ir.Inst) *ir.Inst {
	return b.Emit(op, b.Type(ir.Bool), x, y)
}

// convertTo converts a scalar, or each element of a vector, to a scalar type.
func convertTo(b *ir.Builder, scalar, x *ir.Inst) *ir.Inst {
	if rewrite.ScalarIn(x.Type()) == scalar {
		return x
	}
	return b.Emit(ir.Convert, withScalar(x.Type(), scalar), x)
}

// broadcast returns a scalar x in the shape of the scalar or vector type like.
func broadcast(b *ir.Builder, like, x *ir.Inst) *ir.Inst {
	if like.Op != ir.Vector {
		return x
	}
	return b.Emit(ir.Fill, withScalar(like, x.Type()), x)
}

// countTo adds a loop whose index goes up from 0.
func countTo(b *ir.Builder, end *ir.Inst, body func(index *ir.Inst)) {
	b.Simplify = foldValue // which makes the loop's comparison a typed one
	b.CountedLoop(b.Int32(0), b.Int32(int(end.Bits)), b.Int32(1), body).Target().First().SetName("i")
	b.Simplify = nil
}

// describeUnsupported formats the error for a feature that the target lacks. HLSL has it from the Shader Model named.
func describeUnsupported(target ir.Target, what, model string) string {
	if restriction := target.Info().Restriction; restriction != "" {
		return target.Title() + " has " + what + " from Shader Model " + model + ", but " + restriction
	}
	return target.Title() + " has no " + what
}

func arrayOf(element *ir.Inst, length int) *ir.Inst {
	return element.Module().Compound(ir.Array, element, element.Module().Int32(length))
}

// unsignedLike returns the unsigned integer type that is as wide as a number or a pointer.
func unsignedLike(t *ir.Inst) *ir.Inst {
	m := t.Module()
	if t.Op == ir.PointerTo {
		return m.Type(ir.U64)
	}
	return m.Type(m.IntType(t.Width()).Op - ir.I8 + ir.U8)
}

// unsigned returns the u32 n.
func unsigned(b *ir.Builder, n int) *ir.Inst { return b.Int(b.Type(ir.U32), n) }

// reshape converts between scalars and vectors, dropping elements or adding zeros.
func reshape(b *ir.Builder, x, t *ir.Inst) *ir.Inst {
	from := x.Type()
	element := func(n int) *ir.Inst {
		switch {
		case n >= max(analysis.PartCount(from), 1):
			return b.Zero(rewrite.ScalarIn(from))
		case from.Op == ir.Vector:
			return rewrite.PartOf(b, x, n)
		}
		return x
	}
	switch shaped := withScalar(t, rewrite.ScalarIn(from)); {
	case shaped == from:
		return convertTo(b, rewrite.ScalarIn(t), x)
	case t.Op == ir.Vector:
		return convertTo(b, rewrite.ScalarIn(t), makeFrom(b, shaped, element))
	}
	return convertTo(b, t, element(0))
}

// vectorOf returns the vector of so many scalars, or for one, the scalar.
func vectorOf(scalar *ir.Inst, length int) *ir.Inst {
	if length == 1 {
		return scalar
	}
	return scalar.Module().Compound(ir.Vector, scalar, scalar.Module().Int32(length))
}

// wordFor returns the 32-bit integer type with the signedness of t.
func wordFor(t *ir.Inst) *ir.Inst {
	if t.IsInteger() {
		return t.Module().Type(ir.I32)
	}
	return t.Module().Type(ir.U32)
}

func isPointer(value *ir.Inst) bool { return value.Type() != nil && value.Type().Op == ir.PointerTo }

func isWord(t *ir.Inst) bool { return t.Op == ir.I32 || t.Op == ir.U32 }

func replaceOperand(user, old, value *ir.Inst) {
	for n, arg := range user.Args() {
		if arg == old {
			user.SetArg(n, value)
		}
	}
}

// memberIndex returns the number of the field of a struct that has a name.
func memberIndex(t *ir.Inst, key string) *ir.Inst {
	return t.Module().Int32(slices.IndexFunc(slices.Collect(t.Children()), func(member *ir.Inst) bool { return member.Key() == key }))
}
