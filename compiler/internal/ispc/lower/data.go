package lower

// This file lays out the first contents of global variables.

import (
	"bytes"
	"encoding/binary"

	"github.com/lanewise/lanewise/compiler/internal/ispc/check"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/types"
)

type dataWriter struct {
	*Lowerer
	program *check.Program
	data    []byte
	// addresses has an offset and a symbol for each pointer in data.
	addresses []*ir.Inst
}

func (l *Lowerer) initializeGlobal(program *check.Program, global *ir.Inst, v *check.Variable) {
	if l.layout.Size(v.Type) > maxObjectSize {
		return // storageType has rejected it
	}
	w := &dataWriter{Lowerer: l, program: program}
	w.write(0, v.Initial.Type(), v.Initial)
	data := w.data
	if len(w.addresses) == 0 {
		data = bytes.TrimRight(data, "\x00")
	}
	global.AppendArgs(l.module.StringConst(string(data)))
	global.AppendArgs(w.addresses...)
}

// write puts a constant at offset, in an object of type t.
func (w *dataWriter) write(offset int, t *types.Type, e check.Expr) {
	switch e := e.(type) {
	case *check.Aggregate:
		for n, element := range e.Elements {
			component := w.component(t, n)
			w.write(offset+component.offset, component.typ, element)
		}
	case *check.Const:
		w.writeLanes(offset, t, func(lane, _ int) uint64 { return e.Bits[lane%len(e.Bits)] })
	case *check.StaticAddress:
		target := w.staticTarget(w.program, e)
		w.writeLanes(offset, t, func(_, at int) uint64 {
			w.addresses = append(w.addresses, w.module.Int32(at), target)
			return uint64(e.Offset)
		})
	}
}

func (w *dataWriter) writeLanes(offset int, t *types.Type, bits func(lane, at int) uint64) {
	if t.IsSlice() {
		t = w.component(t, 0).typ
	}
	stored := w.scalarType(t)
	size := stored.Element().ByteSize()
	if end := offset + stored.ByteSize(); end > len(w.data) {
		w.data = append(w.data, make([]byte, end-len(w.data))...)
	}
	for lane := range stored.LaneCount() {
		at := offset + lane*size
		copy(w.data[at:at+size], binary.LittleEndian.AppendUint64(nil, bits(lane, at)))
	}
}

// staticTarget returns the function's or the global's address that e starts from.
func (l *Lowerer) staticTarget(program *check.Program, e *check.StaticAddress) *ir.Inst {
	if e.Function != nil {
		return l.module.FuncAddress(l.getFunctionPointer(program, e.Function, e.Pos()))
	}
	return l.global(program, e.Variable, e.Pos())
}
