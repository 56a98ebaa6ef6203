package instrument

// This file turns notes into code that counts, so that a whole image can be measured at the
// speed of WebAssembly. The same code finds which iterations of the marked loops write one pixel.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

// CountersExport returns the address of the counters.
const CountersExport = "lanewise_counters"

// Counters says what a counting build's counters are. They are 64-bit integers, in this order:
//
//   - the address of a 32-bit word to watch, which the host sets;
//   - how often that word was written;
//   - for each loop, the iteration (from 1) that it was in at the last such write, or 0;
//   - for each statement, how often a gang ran it, and the sum of the lanes that were on.
type Counters struct {
	Lanes      int              `json:"lanes"`
	Loops      int              `json:"loops"`
	Statements []protocol.Place `json:"statements"`
}

const (
	counterSize = 8
	watchSlot   = 0
	hitsSlot    = 1
	foundSlot   = 2
)

type counterWriter struct {
	*ir.Builder
	counters *ir.Inst
}

func (w counterWriter) slot(n int) *ir.Inst { return w.Offset(w.counters, w.Int32(n*counterSize)) }

func (w counterWriter) add(slot int, amount *ir.Inst) (sum *ir.Inst) {
	sum = w.Apply(ir.Add, w.Load(amount.Type(), w.slot(slot)), amount)
	w.Store(w.slot(slot), sum)
	return sum
}

func (t *Instrumenter) addCounters() *Counters {
	m, report := t.module, &Counters{Lanes: t.module.Lanes, Loops: t.loops, Statements: []protocol.Place{}}
	notes, slots := t.notes(), map[source.Pos]int{}
	end := foundSlot + t.loops
	for _, note := range notes {
		if note.NoteKind().IsStatement() && slots[note.Pos] == 0 {
			slots[note.Pos], end = end, end+2
			report.Statements = append(report.Statements, note.Pos.Place())
		}
	}
	// After those come each loop's count of iterations, and the iteration that it is in now.
	iterations, current := end, end+t.loops
	stores := t.find(func(i *ir.Inst) bool {
		return i.Op >= ir.Store && i.Op <= ir.MemSet && i.Op.WritesMemory() && !analysis.IsObject(analysis.Root(i.Arg(0)))
	})
	w := counterWriter{counters: m.NewGlobal("counters", m.BytesType((current+t.loops)*counterSize, counterSize))}
	i64 := m.Type(ir.I64)
	for _, note := range notes {
		w.Builder = ir.Before(note)
		switch n := note.NoteNumber(); note.NoteKind() {
		case ir.LoopNote:
			w.Store(w.slot(iterations+n), m.Zero(i64))
		case ir.IterationNote:
			w.Store(w.slot(current+n), w.add(iterations+n, m.Int(i64, 1)))
		case ir.IterationEndNote:
			w.Store(w.slot(current+n), m.Zero(i64))
		default:
			w.add(slots[note.Pos], m.Int(i64, 1))
			w.add(slots[note.Pos]+1, w.Convert(ir.ZExt, i64, w.Apply(ir.PopCount, w.Emit(ir.Bitmask, m.Type(ir.I32), w.ActiveMask()))))
		}
		note.Delete()
	}
	for _, store := range stores {
		w.watch(store, current, t.loops)
	}
	export := m.NewFunc(CountersExport, m.FuncType(m.Type(ir.Ptr)))
	export.DecorateWith(ir.Export, CountersExport)
	ir.AtEnd(export.NewBody()).Do(ir.Return, w.counters)
	t.sortBlocks()
	return report
}

// watch has a store that hits the watched word count that, and note the iterations that the loops are in.
func (w counterWriter) watch(store *ir.Inst, currentSlot, loops int) {
	w.Builder = ir.Before(store)
	touches := w.touchesWatched(store)
	ir.Expand(w.Emit(ir.ActiveMask, w.MaskType()), func(b *ir.Builder) *ir.Inst { // a place to cut the block
		w.Builder = b
		b.If(touches, func() {
			w.add(hitsSlot, b.Int(b.Type(ir.I64), 1))
			b.Do(ir.MemMove, w.slot(foundSlot), w.slot(currentSlot), b.Int32(loops*counterSize))
		}, nil)
		return nil
	})
}

// touchesWatched adds a test of whether a store is about to write any byte of the watched word.
func (w counterWriter) touchesWatched(store *ir.Inst) *ir.Inst {
	i32 := w.Type(ir.I32)
	size := w.Int32(store.Arg(1).Type().ByteSize())
	switch store.Op {
	case ir.Scatter:
		size = w.Int32(store.Arg(1).Type().Element().ByteSize())
	case ir.MemMove, ir.MemSet:
		size = store.Arg(2)
	}
	address := w.Convert(ir.Bitcast, i32, store.Arg(0))
	lastByte := w.Apply(ir.Add, w.Load(i32, w.slot(watchSlot)), w.Int32(3))
	distance := w.Apply(ir.Sub, w.Splat(address.Type(), lastByte), address)
	touches := w.Compare(ir.ULt, distance, w.Splat(address.Type(), w.Apply(ir.Add, size, w.Int32(3))))
	if store.Op == ir.Scatter {
		return w.Any(w.Apply(ir.And, touches, store.Arg(2)))
	}
	return touches
}
