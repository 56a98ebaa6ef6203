package generics

// This file rejects the types that specialization has made endless, or too large for later passes,
// which copy, pack and describe a value field by field.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

const (
	// maxFields counts a nested struct's fields each time it occurs, and an array's element once.
	maxFields      = 20_000
	maxRecordDepth = 200
)

type extent struct{ fields, depth int }

func checkRecordLimits(c *rewrite.Context) {
	inProgress := extent{fields: -1}
	known := map[*ir.Inst]extent{}
	var measure func(t *ir.Inst, above int) extent
	measure = func(t *ir.Inst, above int) extent {
		for rewrite.IsArrayType(t) {
			t = t.Arg(0)
		}
		e, ok := known[t]
		if e == inProgress && !c.Failed() { // by way of an associated type, which the front end cannot follow
			c.Diagnostics.Errorf(t.Pos, "%s contains itself, and so has no size; a pointer would break the cycle", rewrite.FormatType(t))
		}
		if ok || !rewrite.IsRecord(t) || above > maxRecordDepth {
			return e
		}
		known[t] = inProgress
		for _, field := range t.FieldTypes() {
			inner := measure(field, above+1)
			e = extent{min(e.fields+1+inner.fields, maxFields+1), max(e.depth, inner.depth+1)}
		}
		known[t] = e
		return e
	}
	check := func(t, user *ir.Inst) {
		if e := measure(t, 0); (e.fields > maxFields || e.depth > maxRecordDepth) && !c.Failed() {
			c.Diagnostics.Errorf(analysis.UserPos(user), "this type is too large: the limits are %d fields, with those of the structs in it, and %d levels", maxFields, maxRecordDepth)
		}
	}
	for symbol := range c.Module.Root.Children() {
		check(symbol, symbol)
	}
	for _, inst := range rewrite.AllInsts(c.Module) { // a tuple has no declaration
		if inst.Op == ir.Var {
			check(inst.Arg(0), inst)
		} else if inst.Type() != nil {
			check(inst.Type(), inst)
		}
	}
}
