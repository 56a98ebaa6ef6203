package optimize

// This file has the conditions and functions that simplify.rules calls.

import (
	"math"
	"math/bits"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
)

var ruleConditions = map[string]func(s *simplifier, a ruleArgs) bool{
	"fastMath":  func(s *simplifier, _ ruleArgs) bool { return s.FastMath },
	"resizable": func(s *simplifier, a ruleArgs) bool { return s.mode != splitMode || !a[0].HasLanes() },

	"bool":    func(_ *simplifier, a ruleArgs) bool { return a[0].Type().IsBool() },
	"integer": func(_ *simplifier, a ruleArgs) bool { return a[0].Type().IsInteger() },
	"float":   func(_ *simplifier, a ruleArgs) bool { return a[0].Type().IsFloat() },
	"pointer": func(_ *simplifier, a ruleArgs) bool { return a[0].Type().Element().Op == ir.Ptr },
	"i32":     func(_ *simplifier, a ruleArgs) bool { return a[0].Type().Op == ir.I32 },
	"int32": func(_ *simplifier, a ruleArgs) bool {
		return rewrite.ScalarIn(a[0].Type()).Op.IsOneOf(ir.I32, ir.U32)
	},
	"lanes":    func(_ *simplifier, a ruleArgs) bool { return a[0].HasLanes() },
	"sameType": func(_ *simplifier, a ruleArgs) bool { return a[0].Type() == a[1].Type() },
	"wider":    func(_ *simplifier, a ruleArgs) bool { return a[0].Type().Width() > a[1].Type().Width() },

	"constant":        func(_ *simplifier, a ruleArgs) bool { return a[0].Op == ir.Const },
	"uniform":         func(_ *simplifier, a ruleArgs) bool { return rewrite.IsUniform(a[0]) },
	"usedOnce":        func(_ *simplifier, a ruleArgs) bool { return a[0].OnlyUser() != nil },
	"nonNegative":     func(_ *simplifier, a ruleArgs) bool { return isNonNegative(a[0]) },
	"powerOfTwo":      func(_ *simplifier, a ruleArgs) bool { return isPowerOfTwo(a[0]) },
	"exactReciprocal": func(_ *simplifier, a ruleArgs) bool { return hasExactReciprocal(a[0]) },
	"zeroShift":       func(_ *simplifier, a ruleArgs) bool { return reduceCount(a[0], a[1]) == 0 },
	"shiftsFit": func(_ *simplifier, a ruleArgs) bool {
		return reduceCount(a[0], a[1])+reduceCount(a[0], a[2]) < a[0].Type().Width()
	},
	"cheapToNarrow": func(_ *simplifier, a ruleArgs) bool {
		return a[0].Type().Width() == 64 && (isCheapToNarrow(a[0]) || isCheapToNarrow(a[1]))
	},
}

// A function at the root of a result may return nil, and the rule then does not apply.
var ruleFunctions = map[string]func(b *ir.Builder, a ruleArgs) *ir.Inst{
	"log2":             func(b *ir.Builder, a ruleArgs) *ir.Inst { return b.Int32(rewrite.Log2(a[0])) },
	"lowBits":          func(b *ir.Builder, a ruleArgs) *ir.Inst { return b.Const(a[0].Type(), 1<<a[1].Type().Width()-1) },
	"divideByConstant": func(b *ir.Builder, a ruleArgs) *ir.Inst { return divideByConstant(b, a[0]) },
	"flipSign":         func(b *ir.Builder, a ruleArgs) *ir.Inst { return flipSign(b, a[0], a[1]) },
	"scalarCount": func(b *ir.Builder, a ruleArgs) *ir.Inst {
		return b.Resize(ir.ZExt, b.Type(ir.I32), rewrite.ScalarOf(a[0]))
	},
	"addCounts": func(b *ir.Builder, a ruleArgs) *ir.Inst {
		return b.Int32(reduceCount(a[0], a[1]) + reduceCount(a[0], a[2]))
	},
}

func isPowerOfTwo(c *ir.Inst) bool { return c.IsSplatConst() && bits.OnesCount64(c.Bits) == 1 }

// reduceCount returns a constant shift count modulo the width of the shifted value.
func reduceCount(shifted, count *ir.Inst) int {
	return int(count.Bits % uint64(shifted.Type().Width()))
}

func hasExactReciprocal(c *ir.Inst) bool {
	kind := c.Type().Element().Op
	value := ir.FloatValue(kind, c.Bits)
	fraction, _ := math.Frexp(value)
	return math.Abs(fraction) == 0.5 && ir.FloatValue(kind, ir.FloatBits(kind, 1/value))*value == 1
}

func isCheapToNarrow(x *ir.Inst) bool {
	return x.Op == ir.Const || x.Op == ir.Splat || x.Op == ir.SExt || x.Op == ir.ZExt
}
