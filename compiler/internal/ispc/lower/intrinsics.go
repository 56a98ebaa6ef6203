package lower

// This file lists the library's bodiless functions, each of which is one IR instruction.

import (
	"github.com/lanewise/lanewise/compiler/internal/ispc/check"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/types"
)

// An opsByKind is the IR operations that stand for one intrinsic, by the kind of operand.
type opsByKind struct{ signed, unsigned, float ir.Op }

func forAllKinds(op ir.Op) opsByKind { return opsByKind{op, op, op} }

func (f opsByKind) of(kind types.Kind) ir.Op {
	switch {
	case kind.IsFloat():
		return f.float
	case kind.IsSigned():
		return f.signed
	}
	return f.unsigned
}

var intrinsics = map[string]opsByKind{
	"__sqrt":        forAllKinds(ir.Sqrt),
	"__floor":       forAllKinds(ir.Floor),
	"__ceil":        forAllKinds(ir.Ceil),
	"__trunc":       forAllKinds(ir.Trunc),
	"__round":       forAllKinds(ir.Round),
	"__abs":         forAllKinds(ir.Abs),
	"__min":         {ir.SMin, ir.UMin, ir.Min},
	"__max":         {ir.SMax, ir.UMax, ir.Max},
	"__intbits":     forAllKinds(ir.Bitcast),
	"__floatbits":   forAllKinds(ir.Bitcast),
	"__select":      forAllKinds(ir.Select),
	"__popcnt":      forAllKinds(ir.PopCount),
	"__clz":         forAllKinds(ir.Clz),
	"__ctz":         forAllKinds(ir.Ctz),
	"__add_sat":     {signed: ir.SAddSat, unsigned: ir.UAddSat},
	"__sub_sat":     {signed: ir.SSubSat, unsigned: ir.USubSat},
	"__avg_up":      forAllKinds(ir.UAverage),
	"__mask":        forAllKinds(ir.ActiveMask),
	"__any":         forAllKinds(ir.Any),
	"__all":         forAllKinds(ir.All),
	"__movmsk":      forAllKinds(ir.Bitmask),
	"__extract":     forAllKinds(ir.Extract),
	"__insert":      forAllKinds(ir.Insert),
	"__shuffle":     forAllKinds(ir.Shuffle),
	"__memmove":     forAllKinds(ir.MemMove),
	"__memset":      forAllKinds(ir.MemSet),
	"__memory_size": forAllKinds(ir.MemorySize),
	"__memory_grow": forAllKinds(ir.MemoryGrow),
	"__heap_base":   forAllKinds(ir.HeapBase),
}

// trapMessages has the intrinsics that trap. __trap follows a failure that is reported in another way.
var trapMessages = map[string]string{
	"__trap":              "",
	"__trap_invalid_free": "invalid delete: the pointer was already deleted, or never allocated",
}

func (g *generator) intrinsic(ops opsByKind, e *check.Call) value {
	args := make([]*ir.Inst, len(e.Arguments))
	for n, argument := range e.Arguments {
		args[n] = g.scalar(argument)
	}
	switch op := ops.of(e.Type().Kind); {
	case op == ir.Shuffle && len(args) == 2:
		return scalarized(g.Shuffle(args[0], args[0], args[1]))
	case e.Type().Kind == types.Void:
		g.Do(op, args...)
		return value{}
	default:
		return scalarized(g.Emit(op, g.scalarType(e.Type()), args...))
	}
}
