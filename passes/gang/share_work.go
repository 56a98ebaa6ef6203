package gang

// The share-work pass readies a Slang program for several threads. It hands each dispatch to the
// library's task runner, makes the atomics real, and keeps each printf from interleaving.

import (
	"slices"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

func ShareWork(c *rewrite.Context) {
	if !c.Module.Shared {
		return
	}
	for _, f := range slices.Collect(c.Module.Funcs()) {
		switch operation, _ := f.Decoration[string](ir.Operation); {
		case f.Has(ir.Spread):
			spreadDispatch(c, f)
		case isAtomic(f):
			makeAtomic(c, f, operation)
		case operation == "print":
			for block := range f.Children() {
				if block.Last().Op == ir.Return {
					callLibrary(c, ir.Before(block.Last()), "__print_flush")
				}
			}
		}
	}
}

func isAtomic(f *ir.Inst) bool {
	operation, _ := f.Decoration[string](ir.Operation)
	return strings.HasPrefix(operation, "atomic_")
}

func callLibrary(c *rewrite.Context, b *ir.Builder, name string, args ...*ir.Inst) *ir.Inst {
	return b.Call(c.Library(name, rewrite.MapSlice(args, (*ir.Inst).Type)...), args...)
}

func spreadDispatch(c *rewrite.Context, row *ir.Inst) {
	m := c.Module
	row.Undecorate(ir.Spread)
	row.Undecorate(ir.NoInline)
	task := m.NewFunc(row.Name(), m.FuncType(m.Type(ir.Void), slices.Insert(row.Type().ParamTypes(), 0, m.Type(ir.Ptr))...))
	if m.Relocatable {
		task.Decorate(ir.Callback)
	}
	for _, call := range row.Users() {
		callLibrary(c, ir.Before(call), "__dispatch", m.FuncAddress(task), call.Arg(2), call.Arg(3), call.Arg(4))
		call.Delete()
	}
	b := ir.AtEnd(task.NewBody())
	task.Pos, b.Pos = row.Pos, row.Pos
	b.Region(ir.Unmasked, "remask", func(*ir.Inst) { b.Call(row, task.First().Params()[1:]...) })
	b.Do(ir.Return)
	analysis.SortBlocks(task)
}

// makeAtomic wraps a function that changes the number at its first argument. The wrapper has it
// change a copy, and swaps that in if no other thread has changed the number meanwhile.
func makeAtomic(c *rewrite.Context, serial *ir.Inst, operation string) {
	m := c.Module
	atomic := rewrite.CopyMetadata(m.NewFunc("", serial.Type()), serial)
	serial.ReplaceUses(atomic)
	b := ir.AtEnd(atomic.NewBody())
	b.Pos = serial.Pos
	defer analysis.SortBlocks(atomic)
	params, t := b.Block().Params(), serial.Type().ResultType()
	for inst := range serial.Insts() {
		if inst.Op == ir.Store && t.Op == ir.Void {
			t = rewrite.AccessType(inst)
		}
	}
	address, word := params[0], m.IntType(t.Width())
	if operation == "atomic_add" && t.IsInteger() && t.Width() >= 32 {
		b.Do(ir.Return, callLibrary(c, b, "__add", address, params[len(params)-1]))
		return
	}
	b.Loop(func(*ir.Inst) {
		copied, old := b.Var(t, "copy"), b.Load(word, address)
		b.Store(copied, b.Convert(ir.Bitcast, t, old))
		results := rewrite.ResultsOf(b, b.Call(serial, slices.Concat([]*ir.Inst{copied}, params[1:])...))
		changed := b.Convert(ir.Bitcast, word, b.LoadVar(copied))
		b.If(b.Compare(ir.Eq, callLibrary(c, b, "__swap_if", address, old, changed), old), func() {
			// If nothing changed, the program may be waiting for a thread that has failed.
			b.If(b.Compare(ir.Eq, changed, old), func() { callLibrary(c, b, "__spin", b.Zero(b.Type(ir.I64))) }, nil)
			b.Do(ir.Return, results...)
		}, nil)
	})
	b.Do(ir.Unreachable)
}
