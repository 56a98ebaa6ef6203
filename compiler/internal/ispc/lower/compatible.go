package lower

// This file checks that what one file declares is what another defines. The structs of two files
// are never the same type, so they are compared by what they hold and where.

import (
	"slices"

	"github.com/lanewise/lanewise/types"
)

func (l *Lowerer) isCompatibleSignature(a, b *types.Signature) bool {
	return l.funcType(a) == l.funcType(b) && l.isCompatibleStorage(a.Result, b.Result) &&
		slices.EqualFunc(a.Parameters, b.Parameters, func(p, q types.Parameter) bool { return l.isCompatibleStorage(p.Type, q.Type) })
}

// isCompatibleStorage reports whether two types lie alike in memory, as do the structs that they point to.
func (l *Lowerer) isCompatibleStorage(declared, defined *types.Type) bool {
	type pair struct{ a, b *types.Type }
	type structs struct {
		a, b        *types.StructDecl
		variability types.Variability
	}
	seen := map[structs]bool{}
	for pending := []pair{{declared, defined}}; len(pending) > 0; pending = pending[1:] {
		a, b := pending[0].a, pending[0].b
		switch key := (structs{a.Struct, b.Struct, a.Variability}); {
		case a.Kind == types.Array && b.Kind == types.Array && (a.Len == b.Len || a.Len == types.Unsized):
			pending = append(pending, pair{a.Elem, b.Elem})
		case !l.hasSameLayout(a, b):
			return false
		case a.Kind == types.Vector, a.Elem != nil && isSameNamedStruct(a.Elem.Base(), b.Elem):
			pending = append(pending, pair{a.Elem, b.Elem})
		case a.Kind == types.Struct && !seen[key]:
			seen[key] = true
			for n := range a.Struct.Members {
				pending = append(pending, pair{a.Member(n), b.Member(n)})
			}
		}
	}
	return true
}

// hasSameLayout compares two types without looking inside them. As in C, signedness may differ.
func (l *Lowerer) hasSameLayout(a, b *types.Type) bool {
	x, y := l.layout.Of(a), l.layout.Of(b)
	switch {
	case x.Size != y.Size || !slices.Equal(x.Offsets, y.Offsets):
		return false
	case isScalar(a) && isScalar(b):
		return l.scalarType(a) == l.scalarType(b)
	}
	return a.Kind == b.Kind && a.Len == b.Len
}

// isSameNamedStruct leaves out the pointers that C programs mix freely: to void, or to a struct
// that one side only declares.
func isSameNamedStruct(a, b *types.Type) bool {
	return b != nil && a.Kind == types.Struct && b.Base().Kind == types.Struct &&
		a.Struct.Defined && b.Base().Struct.Defined && a.Struct.Name == b.Base().Struct.Name
}
