// This file tests sizes, alignments and offsets under ISPC's rule.

package layout

import (
	"fmt"
	"testing"

	"github.com/lanewise/lanewise/types"
)

func TestISPC(t *testing.T) {
	of := func(kind types.Kind) *types.Type { return types.Basic(kind, types.Unbound) }
	record := func(align int, members ...*types.Type) *types.Type {
		decl := &types.StructDecl{Name: "S", Defined: true, Align: align}
		for _, member := range members {
			decl.Members = append(decl.Members, types.Member{Type: member})
		}
		return types.StructOf(decl, types.Uniform)
	}
	pair := record(0, of(types.Int8), of(types.Float))
	withVector := record(0, of(types.Int8), types.VectorOf(of(types.Float), 3))
	for _, test := range []struct {
		typ      *types.Type
		expected string // size, alignment and offsets
	}{
		{of(types.Bool).AsVarying(), "{8 8 []}"},
		{types.PointerTo(pair, types.Varying), "{32 32 []}"},
		{types.PointerTo(pair.AsSOA(4), types.Uniform), "{8 4 [0 4]}"},
		{types.VectorOf(of(types.Float), 2).AsUniform(), "{16 16 []}"},
		{types.VectorOf(of(types.Int8), 17).AsUniform(), "{32 32 []}"},
		{types.VectorOf(of(types.Float), 3).AsVarying(), "{96 32 []}"},
		{pair, "{8 4 [0 4]}"},
		{pair.AsVarying(), "{64 32 [0 32]}"},
		{pair.AsSOA(8), "{40 4 [0 8]}"},
		{withVector, "{32 16 [0 16]}"},
		{withVector.AsSOA(4), "{52 4 [0 4]}"},
		{record(0, of(types.Double).AsUniform(), of(types.Int16)).AsVarying(), "{32 16 [0 16]}"},
		{record(64, of(types.Int32), types.ArrayOf(of(types.Double), types.Unsized)), "{64 64 [0 8]}"},
		{record(0), "{1 1 []}"},
		{types.ArrayOf(types.ArrayOf(types.ArrayOf(pair, 1<<30), 1<<30), 1<<30), fmt.Sprintf("{%d 4 []}", int64(Huge))},
	} {
		if got := fmt.Sprint(New(8).Of(test.typ)); got != test.expected {
			t.Errorf("%v: got %s, expected %s", test.typ, got, test.expected)
		}
	}
}
