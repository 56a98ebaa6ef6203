package gpu

// The lower-printing pass makes WGSL, which cannot print, append records to a buffer for the host
// to format; protocol.ShaderPrints describes them. On any target, a string that is not being
// printed is left as its hash.

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/rewrite"
	"github.com/lanewise/lanewise/protocol"
)

// printBinding is the last that WebGPU is sure to allow, and so out of the way of the program's own.
const printBinding = 999

type printLowerer struct {
	*rewrite.Context
	buffer   *ir.Inst
	table    protocol.ShaderPrints
	printers []*ir.Inst // one for each of the table's records
}

func LowerPrinting(c *rewrite.Context) {
	m := c.Module
	if m.Target.Capabilities().Printf {
		inlineStringArguments(c)
	}
	l := &printLowerer{Context: c, table: protocol.ShaderPrints{Strings: map[string]string{}}}
	for _, inst := range rewrite.AllInsts(m) {
		switch {
		case isIntrinsic(inst, intrinsic.String):
			hash := ir.StringHash(inst.Arg(1).Text())
			l.table.Strings[strconv.FormatUint(uint64(hash), 10)] = inst.Arg(1).Text()
			for use := range inst.Uses() {
				if !m.Target.Capabilities().Printf || !isIntrinsic(use.User(), intrinsic.Print) || use.Index() != formatOperand {
					use.User().SetArg(use.Index(), m.Const(inst.Type(), uint64(hash)))
				}
			}
		case !isIntrinsic(inst, intrinsic.Print):
		case !m.Target.Capabilities().Printf:
			l.lower(inst)
		case !isIntrinsic(inst.Arg(formatOperand), intrinsic.String):
			c.Diagnostics.Errorf(analysis.UserPos(inst), "in %s, the format to print must be a string literal", m.Target.Title())
		}
	}
	if l.buffer != nil {
		text, _ := json.Marshal(l.table) // cannot fail for this type
		l.buffer.DecorateWith(ir.Prints, string(text))
	}
}

func (l *printLowerer) lower(inst *ir.Inst) {
	b, args := ir.Before(inst), []*ir.Inst{inst.Arg(formatOperand)}
	record := protocol.PrintRecord{ExponentDigits: int(inst.Arg(1).Bits), Arguments: []protocol.Scalar{}, Lengths: []int{}}
	for _, arg := range inst.Args()[firstValueOperand:] {
		length := max(1, analysis.PartCount(arg.Type()))
		for n := range length {
			value := arg
			if !rewrite.IsScalar(arg.Type()) {
				value = rewrite.PartOf(b, arg, n)
			}
			scalar, words := l.encodeArgument(b, value)
			record.Arguments, args = append(record.Arguments, scalar), append(args, words...)
		}
		record.Lengths = append(record.Lengths, length)
	}
	n := slices.IndexFunc(l.table.Records, func(r protocol.PrintRecord) bool {
		return r.ExponentDigits == record.ExponentDigits && slices.Equal(r.Arguments, record.Arguments) && slices.Equal(r.Lengths, record.Lengths)
	})
	if n < 0 {
		n, l.table.Records = len(l.printers), append(l.table.Records, record)
		l.printers = append(l.printers, l.makePrinter(n+1, rewrite.MapSlice(args, (*ir.Inst).Type)))
	}
	l.Remark(inst.Pos, "this appends a record of kind %d to the buffer %s", n+1, l.buffer.Name())
	inst.Replace(b.Call(l.printers[n], args...))
}

// encodeArgument returns the type and the words of a scalar in a record.
func (l *printLowerer) encodeArgument(b *ir.Builder, x *ir.Inst) (protocol.Scalar, []*ir.Inst) {
	as := func(op ir.Op, x *ir.Inst) *ir.Inst { return convertTo(b, b.Type(op), x) }
	switch t := x.Type(); {
	case t.Op == ir.F64: // a constant would be narrowed before check-target saw it
		l.Diagnostics.Errorf(analysis.UserPos(as(ir.F32, x)), "WGSL does not support the type double")
	case t.IsFloat():
		return protocol.Float32, []*ir.Inst{as(ir.F32, x)}
	case isWideInteger(t):
		scalar := protocol.Scalar(strings.TrimSuffix(rewrite.FormatType(t), "_t"))
		return scalar, []*ir.Inst{as(ir.U32, x), as(ir.U32, compute(b, ir.ShiftRight, as(ir.U64, x), unsigned(b, 32)))}
	case t.IsInteger():
		return protocol.Int32, []*ir.Inst{as(ir.I32, x)}
	}
	return protocol.Uint32, []*ir.Inst{as(ir.U32, x)}
}

func (l *printLowerer) makePrinter(kind int, params []*ir.Inst) *ir.Inst {
	m, u32 := l.Module, l.Module.Type(ir.U32)
	if l.buffer == nil {
		l.buffer = newSpaceGlobal(m, "printed", m.Compound(ir.OpenArray, u32), ir.StorageSpace)
		bind(l.buffer, ir.Binding{Index: printBinding})
	}
	f := m.NewFunc("print", m.FuncType(m.Type(ir.Void), params...))
	b := ir.AtEnd(f.NewBody())
	words := append([]*ir.Inst{b.Int(u32, kind)}, b.Block().Params()...)
	words[1].SetName("format_hash")
	used := b.EmitIntrinsic(intrinsic.AtomicAdd, u32, addressIn(b, l.buffer, b.Int32(0)), b.Int(u32, len(words)))
	used.SetName("used")
	b.If(compareBy(b, ir.Lt, compute(b, ir.Add, used, b.Int(u32, len(words))), b.EmitIntrinsic(intrinsic.Count, u32, l.buffer)), func() {
		for n, word := range words {
			if word.Type() != u32 {
				word = b.Emit(ir.Reinterpret, u32, word)
			}
			b.Store(addressIn(b, l.buffer, compute(b, ir.Add, used, b.Int(u32, n+1))), word)
		}
	}, nil)
	b.Do(ir.Return)
	analysis.SortBlocks(f)
	return f
}
