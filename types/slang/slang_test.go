package slang

import (
	"testing"

	"github.com/lanewise/lanewise/ir"
)

type named string

func (n named) FormatType([]*Term) string { return string(n) }

func replacing(parameter, argument *Term) func(*Term) *Term {
	return func(t *Term) *Term {
		if t == parameter {
			return argument
		}
		return nil
	}
}

func TestEqualLengthsEraseAlike(t *testing.T) {
	u := NewUniverse()
	n, m := u.Parameter(named("N"), u.Int, nil, false), u.Parameter(named("M"), u.Int, nil, false)
	op := func(op ir.Op, x, y *Term) *Term { return u.Operate(op, u.Int, x, y) }
	one, two := u.IntConstant(1), u.IntConstant(2)
	for _, pair := range [][2]*Term{
		{op(ir.Add, n, n), op(ir.Mul, two, n)},
		{op(ir.Sub, op(ir.Add, n, one), one), n},
		{op(ir.Mul, op(ir.Add, n, one), m), op(ir.Add, m, op(ir.Mul, m, n))},
		{u.Operate(ir.Convert, u.Uint, n), n},
	} {
		if u.Erase(pair[0]) != u.Erase(pair[1]) {
			t.Errorf("%s and %s differ", pair[0], pair[1])
		}
	}
	if u.Erase(op(ir.Sub, n, m)) == u.Erase(op(ir.Sub, m, n)) {
		t.Error("N-M and M-N are the same")
	}
}

func TestSubstitutionWorksOutPacks(t *testing.T) {
	u := NewUniverse()
	pack := u.Parameter(named("T"), nil, nil, true)
	each := u.Element(pack, u.Index)
	if got := u.Expand(u.Count(pack), each); got != pack {
		t.Errorf("expand each T is %s", got)
	}
	tuple := u.Make(Tuple, u.Concat(u.Bool, u.Expand(u.Count(pack), u.VectorOf(each, 2))))
	got := u.Substitute(tuple, replacing(pack, u.Make(Pack, u.Int, u.Float)))
	if expected := "Tuple<bool, int2, float2>"; got.String() != expected || got.IsOpen() {
		t.Errorf("got %s, expected %s", got, expected)
	}
}

func TestSubstitutionFindsAssociatedTypes(t *testing.T) {
	u := NewUniverse()
	u.Member = func(*Term, string) *Term { return u.Float }
	iface, subject := u.Named(Interface, named("I"), nil), u.Parameter(named("T"), nil, nil, false)
	witness := u.Parameter(named("T : I"), iface, subject, false)
	array := u.Make(Array, u.Lookup(witness, "Item", nil, nil), u.IntConstant(3))
	got := u.Substitute(array, replacing(witness, u.Declared(Conformance, named("int : I"), nil, iface, u.Int)))
	if array.String() != "T.Item[3]" || got.String() != "float[3]" {
		t.Errorf("%s became %s", array, got)
	}
}
