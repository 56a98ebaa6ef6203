package rewrite

// This file recognises and builds short instruction sequences.

import (
	"math/bits"
	"slices"

	"github.com/lanewise/lanewise/ir"
)

func IsPartAddress(inst *ir.Inst) bool {
	return inst.Op == ir.FieldAddress || inst.Op == ir.ElementAddress
}

func IsAccess(inst *ir.Inst) bool { return ir.Load <= inst.Op && inst.Op <= ir.MaskedStore }

// WithConst reports whether value is op applied to something and a constant.
func WithConst(value *ir.Inst, op ir.Op) bool { return value.Op == op && value.Arg(1).Op == ir.Const }

// Log2 takes a constant that is a power of two.
func Log2(c *ir.Inst) int { return bits.TrailingZeros64(c.Bits) }

// PartOf adds a read of field, element or row n of value.
func PartOf(b *ir.Builder, value *ir.Inst, n int) *ir.Inst {
	op := ir.Element
	if IsRecord(value.Type()) {
		op = ir.Field
	}
	return b.Emit(op, PartType(value.Type(), n), value, b.Int32(n))
}

// ResultsOf adds what takes a call's results apart.
func ResultsOf(b *ir.Builder, call *ir.Inst) []*ir.Inst {
	results := call.Type().Components()
	for n, t := range results {
		if results[n] = call; call.Type().Op == ir.Tuple {
			results[n] = b.Emit(ir.Field, t, call, b.Int32(n))
		}
	}
	return results
}

// BuilderAfter returns a builder for the first place where inst can be used.
func BuilderAfter(inst *ir.Inst) *ir.Builder {
	if inst.Op == ir.Param {
		return ir.Before(inst.Parent().BodyStart())
	}
	return ir.Before(inst.Next())
}

// Zip applies build to the first parts of all operands, then to the second, and so on. An operand
// with fewer parts is a scalar that goes with each.
func Zip(build func(args ...*ir.Inst) *ir.Inst, operands ...[]*ir.Inst) []*ir.Inst {
	parts := make([]*ir.Inst, slices.Max(MapSlice(operands, func(o []*ir.Inst) int { return len(o) })))
	for n := range parts {
		parts[n] = build(MapSlice(operands, func(o []*ir.Inst) *ir.Inst { return o[n%len(o)] })...)
	}
	return parts
}

// CopyMetadata gives made the name, position and decorations of old.
func CopyMetadata(made, old *ir.Inst) *ir.Inst {
	made.SetName(old.Name())
	made.Pos = old.Pos
	for _, d := range old.Decorations() {
		made.DecorateWith(d.Kind, d.Value)
	}
	return made
}

// NewTypedGlobal adds a global of per-thread code, whose address has the type of what is there.
func NewTypedGlobal(m *ir.Module, name string, t *ir.Inst) *ir.Inst {
	global := m.NewGlobal(name, t)
	global.SetType(m.PointerType(t))
	return global
}

// KeepToThread gives each thread its own copy of a global, in a build for threads, and returns it.
func KeepToThread(global *ir.Inst) *ir.Inst {
	if global.Module().Shared {
		global.Decorate(ir.ThreadLocal)
	}
	return global
}

// NameIfUnnamed gives a name to an instruction that has none. Constants are shared, and stay unnamed.
func NameIfUnnamed(value *ir.Inst, name string) {
	if value != nil && value.Name() == "" && value.Parent() != nil {
		value.SetName(name)
	}
}

// MaskOf returns the mask operand of a gather, a scatter or a masked access.
func MaskOf(access *ir.Inst) *ir.Inst { return access.Arg(access.NumArgs() - 1) }
