package ir

import (
	"math"
	"strings"
	"testing"
)

func TestInterning(t *testing.T) {
	m := NewModule(4)
	i8, i32 := m.Type(I8), m.Type(I32)
	if m.Int(i8, -1) != m.Int(i8, 255) || m.Ramp(4, 3, 0) != m.Int(m.Varying(i32), 3) {
		t.Error("equal constants are not identical")
	}
	if m.TupleType(i32, i8, i32) == m.TupleType(i32, i32, i8) || m.Zero(i32) == m.Zero(m.Type(F32)) {
		t.Error("different instructions are identical")
	}
}

func TestReplacingAnOperandInternsItsUserAgain(t *testing.T) {
	m := mustParse(t, `module lanes 1
		global @table i64, "", 0, address<@f>, 4, address<@g>
		func @f: () -> void
		func @g: () -> void`)
	table := m.Root.First()
	table.Next().Replace(m.Root.Last())
	if expected := m.FuncAddress(m.Root.Last()); table.Arg(3) != expected || table.Arg(5) != expected {
		t.Errorf("got %s", table)
	}
}

const counter = `module lanes 1

func @count: (i32) -> i32 {
^entry(%n: i32):
  loop ^loop, 0, 5 merge ^break
^loop(%0: i32, %idle: i32):
  %1: bool = slt %0, %n
  if %1, ^then, ^else merge ^endif
^then:
  br ^endif
^else:
  br ^break
^endif:
  %2: i32 = add %0, 1
  br ^loop, %2, 6
^break:
  return %0
}
`

func TestRemoveParamsDropsArguments(t *testing.T) {
	m := mustParse(t, counter)
	m.Root.First().First().Next().RemoveParams(func(p *Inst) bool { return !p.IsUsed() })
	if expected := strings.NewReplacer(", 5", "", ", 6", "", ", %idle: i32", "").Replace(counter); m.String() != expected {
		t.Errorf("got\n%s", m)
	}
}

func TestCloneSharesNothingLocal(t *testing.T) {
	m := mustParse(t, counter)
	original := m.Root.First()
	m.Root.Append(Mapping{}.Clone(original))
	original.Delete()
	if m.String() != counter {
		t.Errorf("got\n%s", m)
	}
	for inst := range m.Root.First().Insts() {
		for _, user := range inst.Users() {
			if user.Func() != m.Root.First() {
				t.Errorf("%s has a user outside its function", inst)
			}
		}
	}
}

func TestEvaluate(t *testing.T) {
	bits := func(x float32) uint64 { return uint64(math.Float32bits(x)) }
	const nan = 0x7fc00000
	for _, c := range []struct {
		op, to, from   Op
		a, b, expected uint64
	}{
		{Add, I8, I8, 200, 100, 44},
		{SDiv, I8, I8, 0xf9, 2, 0xfd},
		{SRem, I8, I8, 0xf9, 2, 0xff},
		{SAddSat, I8, I8, 100, 100, 127},
		{SSubSat, I16, I16, 0x8000, 1, 0x8000},
		{USubSat, I8, I8, 1, 2, 0},
		{UAverage, I8, I8, 255, 254, 255},
		{SMulHigh, I32, I32, 0xffffffff, 2, 0xffffffff},
		{UMulHigh, I32, I32, 0xffffffff, 2, 1},
		{SShr, I16, I16, 0x8000, 17, 0xc000},
		{Clz, I32, I32, 0, 0, 32},
		{Ctz, I64, I64, 0, 0, 64},
		{Not, Bool, Bool, 1, 0, 0},
		{SLt, I32, I8, 0x80, 0, 0xffffffff},
		{ULt, Bool, I8, 0x80, 0, 0},
		{Ne, Bool, F32, nan, nan, 1},
		{Le, Bool, F32, nan, nan, 0},
		{Min, F32, F32, nan, bits(1), bits(1)},
		{Max, F32, F32, bits(1), nan, nan},
		{Round, F32, F32, bits(2.5), 0, bits(2)},
		{SExt, I16, Bool, 1, 0, 0xffff},
		{FToS, I32, F32, bits(-3e9), 0, 0x80000000},
		{FToU, I32, F32, bits(5e9), 0, 0xffffffff},
		{FToS, I64, F32, nan, 0, 0},
		{UToF, F32, I64, 1<<60 + 1<<36 + 1, 0, bits(1<<60 + 1<<37)},
		{FConvert, F16, F32, bits(65520), 0, 0x7c00},
		{FConvert, F16, F32, bits(0x1p-25), 0, 0},
	} {
		if got, ok := Evaluate(c.op, c.to, c.from, c.a, c.b, 0); !ok || got != c.expected {
			t.Errorf("%s %s of %#x and %#x is %#x, want %#x", c.from, c.op, c.a, c.b, got, c.expected)
		}
	}
	if _, ok := Evaluate(URem, I32, I32, 1, 0, 0); ok {
		t.Error("a remainder by zero does not trap")
	}
}

func TestEveryHalfSurvivesFloat64(t *testing.T) {
	for bits := range uint64(1 << 16) {
		if x := FloatValue(F16, bits); !math.IsNaN(x) && FloatBits(F16, x) != bits {
			t.Fatalf("%#x came back as %#x", bits, FloatBits(F16, x))
		}
	}
}
