// This file tests the laws of the type system on random types, and spelling and promotion by example.

package types

import (
	"flag"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	// The same cases run every time, unless the command line says otherwise.
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "2000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

var (
	point  = &StructDecl{Name: "Point", Defined: true, Members: []Member{{Name: "x", Type: Basic(Float, Unbound)}}}
	mixed  = &StructDecl{Name: "Mixed", Defined: true, Members: []Member{{Name: "p", Type: StructOf(point, Unbound)}, {Name: "id", Type: Basic(Int32, Uniform)}}}
	color  = &EnumDecl{Name: "Color"}
	shadow = &StructDecl{Name: "Point", Serial: 1}
)

func pick[T any](t *rapid.T, choices ...T) T { return rapid.SampledFrom(choices).Draw(t, "choice") }

func draw(t *rapid.T, depth int) *Type {
	v := pick(t, Uniform, Varying, Unbound, SOA(4))
	var drawn *Type
	switch kind := Kind(rapid.IntRange(int(Void), int(Function)).Draw(t, "kind")); {
	case kind <= Double:
		drawn = Basic(kind, v)
	case kind == Enum:
		drawn = EnumOf(color, v)
	case kind == Vector:
		drawn = VectorOf(Basic(pick(t, Bool, Int32, Float), v), pick(t, 1, 11))
	case kind == Struct || depth == 0:
		drawn = StructOf(pick(t, point, mixed, shadow), v)
	case kind == Pointer:
		drawn = pick(t, PointerTo, FrozenSliceTo)(draw(t, depth-1), v)
	case kind == Array:
		drawn = ArrayOf(draw(t, depth-1), pick(t, Unsized, 1, 11))
	case kind == Reference:
		drawn = ReferenceTo(draw(t, depth-1).Referent())
	default:
		signature := &Signature{Result: draw(t, depth-1), Task: pick(t, false, true), Unmasked: pick(t, false, true)}
		for range pick(t, 0, 1, 2) {
			signature.Parameters = append(signature.Parameters, Parameter{Type: draw(t, depth-1)})
		}
		drawn = FunctionOf(signature)
	}
	return pick(t, drawn, drawn.AsConst())
}

var conversions = []func(*Type) *Type{
	(*Type).AsUniform, (*Type).AsVarying, (*Type).AsUnbound, (*Type).AsConst, (*Type).AsNonConst, (*Type).AsUnsigned,
	func(t *Type) *Type { return t.AsSOA(8) },
	func(t *Type) *Type { return t.Resolve(Varying) },
}

func TestConversionsAreIdempotent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		original, convert := draw(t, 3), pick(t, conversions...)
		before := original.Mangle()
		if once := convert(original); !Equal(once, convert(once)) || original.Mangle() != before {
			t.Fatalf("%v became %v, then %v", original, once, convert(once))
		}
	})
}

func TestUnequalTypesMangleDifferently(t *testing.T) {
	seen := map[string]*Type{}
	rapid.Check(t, func(t *rapid.T) {
		a := draw(t, 3)
		for _, b := range []*Type{draw(t, 3), pick(t, conversions...)(a), seen[a.Mangle()]} {
			if b != nil && Equal(a, b) != strings.HasPrefix(a.Mangle(), b.Mangle()) {
				t.Fatalf("%v is %s, and %v is %s", a, a.Mangle(), b, b.Mangle())
			}
		}
		seen[a.Mangle()] = a
	})
}

func TestPromotionIsSymmetric(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a := draw(t, 2)
		b := pick(t, draw(t, 2), pick(t, conversions...)(a))
		if pick(t, false, true) {
			a, b = PointerTo(a, Uniform), PointerTo(b, Varying)
		}
		ab, errAB := MoreGeneral(a, b, "test")
		ba, errBA := MoreGeneral(b, a, "test")
		if (errAB == nil) != (errBA == nil) || errAB == nil && !Equal(ab, ba) {
			t.Fatalf("%v and %v give %v one way, and %v the other", a, b, ab, ba)
		}
	})
}

func TestPromotion(t *testing.T) {
	float := Basic(Float, Uniform)
	for _, test := range []struct {
		a, b     *Type
		expected string
	}{
		{float, Basic(Int64, Uniform), "uniform int64"},
		{float.AsConst(), Basic(Uint32, Varying), "varying float"},
		{Basic(Float16, Uniform), Basic(Int32, Uniform), "uniform float16"},
		{EnumOf(color, Varying), Basic(Int8, Uniform), "varying int8"},
		{VectorOf(Basic(Int32, Uniform), 3), float.AsVarying(), "varying float<3>"},
		{PointerTo(float.AsConst(), Uniform), PointerTo(Basic(Void, Uniform), Varying), "const void * varying"},
		{VectorOf(float, 2), VectorOf(float, 3), `"+" cannot convert "uniform float<2>" and "uniform float<3>" to a common type`},
	} {
		general, err := MoreGeneral(test.a, test.b, `"+"`)
		if err != nil && err.Error() != test.expected || err == nil && general.String() != test.expected {
			t.Errorf("%v and %v: got %v, %v; expected %s", test.a, test.b, general, err, test.expected)
		}
	}
}

func TestFormatting(t *testing.T) {
	integer := Basic(Int32, Uniform)
	function := FunctionOf(&Signature{Result: integer, Parameters: []Parameter{{Name: "p", Type: ReferenceTo(StructOf(point, Varying))}}})
	for expected, typ := range map[string]*Type{
		"const uniform uint x[2][]":                   ArrayOf(ArrayOf(integer, Unsized), 2).AsUnsigned().AsConst(),
		"uniform int * const varying x[2]":            ArrayOf(PointerTo(integer, Varying).AsConst(), 2),
		"uniform int (* uniform x)[2]":                PointerTo(ArrayOf(integer, 2), Uniform),
		"uniform int (* varying x)(varying Point &p)": PointerTo(function, Varying),
		"soa<8> Point x":                              StructOf(point, SOA(8)),
	} {
		if got := typ.Declare("x"); got != expected {
			t.Errorf("got %q, expected %q", got, expected)
		}
	}
}

func TestMembersFollowTheirInstance(t *testing.T) {
	instance := StructOf(mixed, Varying).AsConst()
	if got := instance.Member(0).Member(0).String() + ", " + instance.Member(1).String(); got != "const varying float, const uniform int" {
		t.Errorf("got %s", got)
	}
	if member, found := ArrayOf(instance, 2).ExplainNoSOA(); !found || member.Name != "id" {
		t.Errorf("the obstacle to soa is %q, expected id", member.Name)
	}
	if _, found := StructOf(point, Uniform).ExplainNoSOA(); found {
		t.Error("Point should be able to become soa")
	}
}
