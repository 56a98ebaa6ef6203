package wasm

// This file checks scheduling, locals and control flow: it makes random structured functions that
// mix loads, stores and calls, and compares them with the interpreter.

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/interp"
)

const cells = 4

type generator struct {
	*ir.Builder
	random       *rand.Rand
	global, bump *ir.Inst
	// values are the i32s in scope, storage the arrays of cells, and exits the merge blocks.
	values, storage, exits []*ir.Inst
}

func oneOf[T any](g *generator, choices ...T) T { return choices[g.random.IntN(len(choices))] }

func (g *generator) value() *ir.Inst {
	switch g.random.IntN(8) {
	case 0:
		return g.Int32(g.random.IntN(9) - 2)
	case 1, 2, 3:
		return oneOf(g, g.values...)
	}
	return oneOf(g, g.values[max(0, len(g.values)-3):]...)
}

func (g *generator) someValues(count int) (values []*ir.Inst) {
	for range count {
		values = append(values, g.value())
	}
	return values
}

func (g *generator) keep(v *ir.Inst) {
	if v.Parent() != nil {
		v.SetName(oneOf(g, "", "", "a", "b"))
	}
	g.values = append(g.values, v)
}

func (g *generator) cell() *ir.Inst {
	return g.Offset(oneOf(g, g.storage...), g.Int32(4*g.random.IntN(cells)))
}

func (g *generator) condition() *ir.Inst {
	c := g.Compare(oneOf(g, ir.Eq, ir.Ne, ir.SLt, ir.SLe, ir.ULt, ir.ULe), g.value(), oneOf(g, g.value(), g.Int32(0)))
	for g.random.IntN(3) == 0 {
		c = g.Apply(ir.Not, c)
	}
	return c
}

func (g *generator) statement(depth int) {
	word, byteType := g.Type(ir.I32), g.Type(ir.I8)
	switch choice := g.random.IntN(16); {
	case choice < 3:
		g.keep(g.Apply(oneOf(g, ir.Add, ir.Sub, ir.Mul, ir.Xor, ir.SMin), g.value(), g.value()))
	case choice < 5:
		g.keep(g.Load(word, g.cell()))
	case choice < 7:
		g.Store(g.cell(), g.value())
	case choice == 7:
		g.keep(g.Call(g.bump, g.cell(), g.value()))
	case choice == 8:
		g.keep(g.Select(g.condition(), g.value(), g.value()))
	case choice == 9:
		x := g.Apply(ir.Mul, g.Load(byteType, g.cell()), g.Convert(ir.Narrow, byteType, g.value()))
		y := g.Load(byteType, g.cell())
		g.statement(0)
		x = g.Apply(oneOf(g, ir.Add, ir.SShr, ir.UShr, ir.SMax, ir.Or), x, y)
		g.keep(g.Convert(oneOf(g, ir.SExt, ir.ZExt), word, g.Convert(oneOf(g, ir.SExt, ir.ZExt), g.Type(ir.I16), x)))
	case choice == 10:
		lanes := g.LanesType(word, cells)
		array := g.Var(lanes, "")
		g.Store(array, g.Apply(ir.Add, g.Splat(lanes, g.value()), g.Ramp(cells, g.random.IntN(2), 1)))
		g.storage = append(g.storage, array)
	case depth > 0:
		g.construct(depth - 1)
	}
}

// arm fills a block with statements, and ends with end unless it leaves some outer construct.
func (g *generator) arm(block *ir.Inst, depth int, end func()) *ir.Inst {
	values, storage := len(g.values), len(g.storage)
	g.SetBlock(block)
	for range g.random.IntN(3) * g.random.IntN(5) {
		g.statement(depth)
	}
	switch choice := g.random.IntN(12); {
	case choice == 0:
		g.finish()
	case choice < 4:
		g.jump(oneOf(g, g.exits...))
	default:
		end()
	}
	g.values, g.storage = g.values[:values], g.storage[:storage]
	return block
}

func (g *generator) jump(to *ir.Inst) { g.Br(to, g.someValues(len(to.Params()))...) }

func (g *generator) finish() {
	sum := g.Load(g.Type(ir.I32), g.cell())
	for _, v := range g.someValues(4) {
		sum = g.Apply(ir.Add, g.Apply(ir.Mul, sum, g.Int32(31)), v)
	}
	g.Do(ir.Return, sum)
}

func (g *generator) blockWithParams(count int) *ir.Inst {
	block := g.NewBlock("")
	for range count {
		block.AddParam(g.Type(ir.I32), "")
	}
	return block
}

func (g *generator) construct(depth int) {
	merge := g.blockWithParams(g.random.IntN(3))
	g.exits = append(g.exits, merge)
	var arms []*ir.Inst
	newArm := func() *ir.Inst {
		arms = append(arms, g.NewBlock(""))
		return arms[len(arms)-1]
	}
	switch g.random.IntN(6) {
	case 0:
		g.Do(ir.Region, merge, newArm())
	case 1:
		operands := []*ir.Inst{merge, g.value(), newArm()}
		for n, step := range g.random.Perm(8)[:g.random.IntN(8)] {
			if n%3 == 0 {
				newArm()
			}
			operands = append(operands, g.Int32(step-2+step/6*1000), oneOf(g, arms...))
		}
		arms = g.Do(ir.Switch, operands...).Successors()
	case 2, 3:
		g.loop(merge, depth)
	default:
		g.Do(ir.If, merge, g.condition(), newArm(), newArm())
	}
	for _, arm := range arms {
		g.arm(arm, depth, func() { g.jump(merge) })
	}
	g.exits = g.exits[:len(g.exits)-1]
	g.SetBlock(merge)
	for _, param := range merge.Params() {
		g.keep(param)
	}
}

func (g *generator) loop(merge *ir.Inst, depth int) {
	const carried = 3
	values := len(g.values)
	header, leave, stay, body := g.blockWithParams(1+carried), g.NewBlock(""), g.NewBlock(""), g.NewBlock("")
	g.Do(ir.Loop, append([]*ir.Inst{merge, header, g.Int32(3)}, g.someValues(carried)...)...)
	left := header.Params()[0]
	for _, param := range header.Params() {
		g.keep(param)
	}
	g.SetBlock(header)
	g.Do(ir.If, body, g.Compare(ir.Eq, left, g.Int32(0)), leave, stay)
	g.Arm(leave, nil, func() { g.jump(merge) })
	g.Arm(stay, body, nil)
	g.arm(body, depth, func() {
		g.Br(header, append([]*ir.Inst{g.Apply(ir.Sub, left, g.Int32(1))}, g.someValues(carried)...)...)
	})
	g.values = g.values[:values]
}

func randomModule(seed uint64, functions int) *ir.Module {
	m := newMaskedModule()
	word := m.Type(ir.I32)
	g := &generator{random: rand.New(rand.NewPCG(seed, 0)), global: m.NewGlobal("cells", m.BytesType(4*cells, 4))}
	g.bump = m.NewFunc("bump", m.FuncType(word, m.Type(ir.Ptr), word))
	b := ir.AtEnd(g.bump.NewBody())
	params := b.Block().Params()
	old := b.Load(word, params[0])
	b.Store(params[0], b.Apply(ir.Add, old, params[1]))
	b.Do(ir.Return, old)
	for n := range functions {
		g.Builder, g.values = newExport(m, strconv.Itoa(n), word, word, word)
		g.storage = []*ir.Inst{g.global}
		for range 16 {
			g.statement(3)
		}
		g.finish()
	}
	return m
}

func TestRandomFunctionsMatchTheInterpreter(t *testing.T) {
	const functions = 300
	for seed := range uint64(3) {
		m := randomModule(seed, functions)
		instance, reference := instantiate(t, build(t, m)), interp.New(m, interp.Options{})
		for n := range functions {
			name := strconv.Itoa(n)
			for _, args := range [][]uint64{{0, 1}, {3, 2}, {1004, 0xffffffff}, {7, 7}} {
				got := must(instance.ExportedFunction(name).Call(t.Context(), args...))
				got[0] = ir.Truncate(got[0], 32)
				if expected := must(reference.Call(name, args...)); !slices.Equal(got, expected) {
					t.Fatalf("seed %d, arguments %v: got %v, want %v\n%s", seed, args, got, expected, slices.Collect(m.Funcs())[n+1])
				}
			}
		}
	}
}
