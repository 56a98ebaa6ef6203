package wasm

// This file tests whole modules: their text, memory, stack, calls and limits.

import (
	"errors"
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/interp"
	"github.com/lanewise/lanewise/protocol"
)

var update = flag.Bool("update", false, "rewrite the expected WAT")

func parseFile(t *testing.T, name string) *ir.Module {
	return parse(t, string(must(os.ReadFile("testdata/"+name+".lir"))))
}

func TestText(t *testing.T) {
	for _, name := range []string{"patterns", "runtime"} {
		got, path := build(t, parseFile(t, name)).Listing().String(), "testdata/"+name+".wat"
		if *update {
			if err := os.WriteFile(path, []byte(got), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if got != string(must(os.ReadFile(path))) {
			t.Errorf("%s has changed; run with -update and review the difference:\n%s", path, got)
		}
	}
}

func TestPatternsMatchTheInterpreter(t *testing.T) {
	m := parseFile(t, "patterns")
	instance, reference := instantiate(t, build(t, m)), interp.New(m, interp.Options{})
	memory, _ := instance.Memory().Read(0, 256)
	for n := range memory {
		memory[n] = byte(n*n*37) & 0xbf // never a NaN
	}
	copy(reference.Memory(), memory)
	for _, call := range []struct {
		name string
		args []uint64
	}{
		{"saxpy", []uint64{0, 128, ir.FloatBits(ir.F32, 3), 48}},
		{"gather", []uint64{4, 20, 40}},
		{"widen", []uint64{16, 64}},
		{"widen", []uint64{33, 200}},
	} {
		got, expected := must(instance.ExportedFunction(call.name).Call(t.Context(), call.args...)), must(reference.Call(call.name, call.args...))
		if len(expected) > 0 && uint32(got[0]) != uint32(expected[0]) || string(memory) != string(reference.Memory()[:len(memory)]) {
			t.Errorf("%s%v returned %v, want %v, or left other memory", call.name, call.args, got, expected)
		}
	}
}

func TestRuntime(t *testing.T) {
	m := build(t, parseFile(t, "runtime"))
	instance := instantiate(t, m)
	for _, c := range []struct {
		name          string
		arg, expected uint32
	}{
		{"indirect", 92, 5},
		{"letter", 0, 'i'}, {"letter", 1, 0}, {"letter", 25, 0xff}, {"letter", 49, 7}, {"letter", 99999, 0},
		{"recursive", 4000, 4000 * 4001 / 2}, {"recursive", 7000, 7000 * 7001 / 2},
		{"allocate", 6_000_001, 5}, {"allocate", 6_000_001, 5},
		{"grow", 3, 3},
	} {
		if got := must(instance.ExportedFunction(c.name).Call(t.Context(), uint64(c.arg))); uint32(got[0]) != c.expected {
			t.Errorf("%s(%d) = %d, want %d", c.name, c.arg, uint32(got[0]), c.expected)
		}
	}
	for _, c := range []struct {
		name          string
		arg, overflow uint64
	}{{"indirect", 0, 0}, {"recursive", 10_000, 1}, {"allocate", 9 << 20, 1}, {"allocate", 0xfffffff8, 1}} {
		instance := instantiate(t, m)
		_, err := instance.ExportedFunction(c.name).Call(t.Context(), c.arg)
		if overflow := instance.ExportedGlobal(protocol.ExportStackOverflow).Get(); err == nil || overflow != c.overflow {
			t.Errorf("%s(%d) gave error %v and overflow %d, want a trap and %d", c.name, c.arg, err, overflow, c.overflow)
		}
		if page, _ := instance.Memory().Read(0, ir.NullPageSize); strings.Trim(string(page), "\x00") != "" {
			t.Errorf("%s(%d) wrote below the stack", c.name, c.arg)
		}
	}
}

func TestStackIsTheDeepestPath(t *testing.T) {
	m := newMaskedModule()
	var callee *ir.Inst
	for _, name := range []string{"inner", "outer"} {
		b, params := newExport(m, name, m.Type(ir.Void), m.Type(ir.I32))
		arm := func() {
			b.Do(ir.MemSet, b.Var(m.BytesType(1000, 8), ""), m.Ones(m.Type(ir.I8)), m.Int32(1000))
			if callee != nil {
				b.Call(callee, params[0])
			}
		}
		b.If(b.Compare(ir.Eq, params[0], m.Int32(0)), arm, arm)
		b.Do(ir.Return)
		b.Block().Parent().Undecorate(ir.Export)
		callee = b.Block().Parent()
	}
	callee.DecorateWith(ir.Export, "outer")
	built := build(t, m)
	if got := built.memory.stackTop - stackLimit; got != 2*1008 {
		t.Errorf("the stack has %d bytes, want two frames of 1008", got)
	}
	must(instantiate(t, built).ExportedFunction("outer").Call(t.Context(), 1))
}

func TestLongFunctionsReuseLocals(t *testing.T) {
	const terms = 60_000
	m := newMaskedModule()
	b, params := newExport(m, "f", m.Type(ir.I32), m.Type(ir.I32))
	sum, expected := params[0], uint32(1)
	for n := range terms {
		if sum, expected = b.Apply(ir.Add, sum, m.Int32(n)), expected+uint32(n); n > terms/2 {
			sum, expected = b.Apply(ir.Mul, sum, sum), expected*expected
			sum.SetName(strings.Repeat("x", n%200))
		}
	}
	b.Do(ir.Return, sum)
	built := build(t, m)
	if count := len(built.functions[0].locals); count > maxNamedLocals+2 {
		t.Errorf("the function has %d locals", count)
	}
	if got := must(instantiate(t, built).ExportedFunction("f").Call(t.Context(), 1)); uint32(got[0]) != expected {
		t.Errorf("got %d, want %d", uint32(got[0]), expected)
	}
}

func TestSwitchesOfEveryWidth(t *testing.T) {
	values := []int{-128, -3, -2, -1, 0, 1, 2, 4, 50, 90, 127}
	for _, kind := range integerKinds {
		m := newMaskedModule()
		b, params := newExport(m, "f", m.Type(ir.I32), m.Type(ir.I64))
		returning := func(n int) *ir.Inst {
			arm := b.NewBlock("case")
			ir.AtEnd(arm).Do(ir.Return, m.Int32(n))
			return arm
		}
		operands := []*ir.Inst{b.NewBlock("merge"), b.Convert(ir.Narrow, m.Type(kind), params[0]), returning(1000)}
		expected := map[int]int32{}
		for _, value := range values {
			operands, expected[value] = append(operands, m.Int(m.Type(kind), value), returning(value+2000)), int32(value+1000)
		}
		b.Do(ir.Switch, operands...)
		ir.AtEnd(operands[0]).Do(ir.Unreachable)
		f := instantiate(t, build(t, m)).ExportedFunction("f")
		for n := -128; n < 128; n++ {
			if got := int32(must(f.Call(t.Context(), uint64(n)))[0]); got != expected[n]+1000 {
				t.Errorf("%s switch on %d gave %d, want %d", kind, n, got, expected[n]+1000)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	body := func(line string) string {
		return "func @f: (ptr) -> void {\n^entry(%p: ptr):\n" + line + "\nreturn\n}\n"
	}
	for _, c := range []struct {
		text, expected string
		notLowered     bool
	}{
		{"global @a bytes<2000000000, 4>\nglobal @b bytes<2000000000, 4>\n", "the limit is 2048 MiB", false},
		{"func @f: () -> void [export \"memory\"] {\n^entry:\nreturn\n}\n", "already has an export", false},
		{"func @g: () -> void\n" + body("call @g"), `"g" is used but never defined`, false},
		{"func @g: (" + strings.Repeat("i32, ", 1000) + "i32) -> void [import \"env.g\"]\n" + body("%x: bool = eq %p, address<@g>"), "allows 1000", false},
		{body("%x: f32x8 = load %p"), "type f32x8", true},
		{body("%x: f16 = load %p"), "type f16", true},
		{body("%x: i32x4 = load %p\n%y: i32x4 = sdiv %x, %x"), "sdiv %x, %x", true},
		{body("%x: i32x4 = masked_load %p, true:boolx4"), "masked_load", true},
	} {
		_, err := Build(parse(t, c.text), nil)
		if err == nil || !strings.Contains(err.Error(), c.expected) || errors.Is(err, ErrNotLowered) != c.notLowered {
			t.Errorf("got error %v, want one with %q", err, c.expected)
		}
	}
}

func BenchmarkBuild(b *testing.B) {
	m := randomModule(0, 300)
	for b.Loop() {
		must(Build(m, nil)).Binary()
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*m.Size()), "ns/instruction")
}
