package lower

// This file takes source types apart. The IR sees only their scalar components: the values, uniform or
// varying, that structs, arrays, short vectors and slice pointers are made of.

import (
	"github.com/lanewise/lanewise/compiler/internal/constant"
	"github.com/lanewise/lanewise/compiler/internal/ispc/check"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/types"
)

const (
	// maxScalarizedComponents is how many scalar components a value may have and still be carried outside memory.
	maxScalarizedComponents = 64
	// maxDirectComponents is that number for an argument or a result.
	maxDirectComponents = 4
	// maxObjectSize is the size in bytes of the largest variable.
	maxObjectSize = 1 << 30
)

func isScalar(t *types.Type) bool {
	return t.Kind == types.Reference || t.Kind.IsScalar() && !t.IsSlice()
}

// scalarType returns the IR type of a scalar. One slot of a soa scalar is a scalar.
func (l *Lowerer) scalarType(t *types.Type) *ir.Inst {
	element := l.module.Type(constant.ScalarType(t.Kind))
	if t.IsVarying() && t.Kind != types.Reference {
		return l.module.Varying(element)
	}
	return element
}

// A component is a member or an element.
type component struct {
	typ    *types.Type
	offset int
}

func componentCount(t *types.Type) int {
	switch t.Kind {
	case types.Struct:
		return len(t.Struct.Members)
	case types.Pointer:
		return 2 // a slice: its address and its slot
	}
	return max(t.Len, 0)
}

func (l *Lowerer) component(t *types.Type, n int) component {
	switch {
	case t.Kind == types.Struct:
		return component{t.Member(n), int(l.layout.Of(t).Offsets[n])}
	case t.Kind == types.Pointer && n == 0:
		return component{types.PointerTo(types.Basic(types.Void, types.Uniform), t.Variability), 0}
	case t.Kind == types.Pointer:
		return component{types.Basic(types.Int32, t.Variability), int(l.layout.Of(t).Offsets[1])}
	}
	return component{t.Elem, n * l.sizeOf(t.Elem)}
}

func (l *Lowerer) sizeOf(t *types.Type) int { return int(l.layout.Size(t)) }

// hasAtMostScalars reports whether t has no more than limit scalar components.
func (l *Lowerer) hasAtMostScalars(t *types.Type, limit int) bool {
	return l.countScalars(t, limit) <= limit
}

// countScalars stops counting once it is past limit.
func (l *Lowerer) countScalars(t *types.Type, limit int) int {
	switch {
	case isScalar(t):
		return 1
	case t.Kind == types.Array || t.Kind == types.Vector:
		return min(limit+1, componentCount(t)*l.countScalars(t.Elem, limit))
	}
	count := 0
	for n := 0; n < componentCount(t) && count <= limit; n++ {
		count += l.countScalars(l.component(t, n).typ, limit-count)
	}
	return count
}

// isScalarized reports whether a value of type t is carried as its scalar components.
func (l *Lowerer) isScalarized(t *types.Type) bool {
	return t.Kind == types.Vector || l.hasAtMostScalars(t, maxScalarizedComponents)
}

// scalarTypes returns the IR types of the scalar components of t, in order.
func (l *Lowerer) scalarTypes(t *types.Type) []*ir.Inst {
	if isScalar(t) {
		return []*ir.Inst{l.scalarType(t)}
	}
	var scalars []*ir.Inst
	for n := range componentCount(t) {
		scalars = append(scalars, l.scalarTypes(l.component(t, n).typ)...)
	}
	return scalars
}

func (l *Lowerer) storageType(v *check.Variable) *ir.Inst {
	at := l.layout.Of(v.Type)
	if at.Size > maxObjectSize {
		l.diags.Errorf(v.Pos, "%q takes more than the limit of %d MiB for one variable", v.Name, maxObjectSize>>20)
	}
	if isScalar(v.Type) && !v.Type.IsSOA() && v.Align == 0 {
		return l.scalarType(v.Type)
	}
	return l.module.BytesType(int(min(at.Size, maxObjectSize)), max(int(at.Align), v.Align, 1))
}
