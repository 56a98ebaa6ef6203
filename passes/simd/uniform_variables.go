package simd

// The uniform-variables pass finds variables that are declared varying but have the same value in
// every lane, such as i in "for (int i = 0; i < 3; i++)". Making them uniform keeps their loops
// and branches from being masked, and their array accesses from becoming gathers.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

func UniformVariables(c *rewrite.Context) {
	inactiveLaneReaders := findInactiveLaneReaders(c.Module)
	for f := range c.Module.Funcs() {
		if uniform := findUniformValues(f, inactiveLaneReaders); uniform != nil {
			makeUniform(c, f, uniform)
		}
	}
}

// maxUniformIterations bounds the search. Each iteration can only rule variables out, and a function
// that has not isFixedPoint by then is left as it is.
const maxUniformIterations = 8

// findUniformValues returns the variables, and the values with lanes, that are uniform. It
// assumes that of every variable, and then removes those that it finds a reason against.
func findUniformValues(f *ir.Inst, inactiveLaneReaders map[*ir.Inst]bool) *ir.Table[bool] {
	s := analysis.GetStructure(f)
	isUniform := &ir.Table[bool]{}
	varies := func(value *ir.Inst) bool { return value.HasLanes() && !value.IsSplatConst() && !isUniform.Get(value) }
	var stores []*ir.Inst
	for _, v := range rewrite.AllVars(f) {
		if v.Arg(0).Op == ir.Lanes && isAccessedAsUnit(v) {
			isUniform.Set(v, true)
		}
	}
	for iteration := range maxUniformIterations {
		for inst := range f.Insts() {
			switch {
			case inst.Op == ir.Store && isUniform.Get(inst.Arg(0)):
				if varies(inst.Arg(1)) {
					isUniform.Set(inst.Arg(0), false)
				} else if iteration == 0 {
					stores = append(stores, inst)
				}
			case !inst.HasLanes():
			case inst.Op == ir.Load:
				isUniform.Set(inst, isUniform.Get(inst.Arg(0)))
			case inst.Op == ir.Splat || inst.IsLanewise():
				isUniform.Set(inst, !slices.ContainsFunc(inst.Args(), varies))
			}
		}
		if len(stores) == 0 {
			return nil
		}
		blends := newBlendAnalysis(rewrite.NewDivergence(s, func(branch *ir.Inst) bool { return varies(branch.Condition()) }), inactiveLaneReaders)
		isFixedPoint := true
		for _, store := range stores {
			if v := store.Arg(0); isUniform.Get(v) && blends.mustBlend(store) {
				isUniform.Set(v, false)
			}
		}
		for inst := range f.Insts() {
			isFixedPoint = isFixedPoint && (inst.Op != ir.Load || !isUniform.Get(inst) || isUniform.Get(inst.Arg(0)))
		}
		if isFixedPoint {
			return isUniform
		}
	}
	return nil
}

// makeUniform computes each uniform value once, and copies it to the lanes where that is needed.
func makeUniform(c *rewrite.Context, f *ir.Inst, isUniform *ir.Table[bool]) {
	for inst := range f.Insts() {
		b := ir.Before(inst)
		switch {
		case inst.Op == ir.Var && isUniform.Get(inst):
			c.Remark(inst.Pos, "%s is the same in every lane, so it is kept as a uniform value", inst.Name())
			inst.SetArg(0, inst.Arg(0).Element())
		case inst.Op == ir.Store && isUniform.Get(inst.Arg(0)):
			inst.SetArg(1, rewrite.ScalarOf(inst.Arg(1)))
		case rewrite.IsBranch(inst) && rewrite.ScalarOf(inst.Condition()) != nil:
			inst.SetArg(1, rewrite.ScalarOf(inst.Condition()))
		case inst.Op != ir.Splat && isUniform.Get(inst):
			inst.Replace(b.Splat(inst.Type(), b.Emit(inst.Op, inst.Type().Element(), rewrite.ScalarArgs(inst)...)))
		}
	}
}
