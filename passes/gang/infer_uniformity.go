package gang

// The infer-uniformity pass turns the code of one thread into the code of a gang. It works out
// which values can differ between lanes, as an ISPC programmer says by hand, and gives lanes to
// those alone. A function is copied for each pattern of uniform and varying arguments that it gets.
//
// This file is the analysis; infer_uniformity_emit.go writes the gang's code.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// A callPattern is one way that a function is called.
type callPattern struct {
	f *ir.Inst
	// pattern has 'v' for each varying argument and 'u' for each uniform one.
	pattern string
	// isSingleLane says that only one lane is active, so that everything is uniform.
	isSingleLane bool
}

// A uniformity says what varies in a function, for one callPattern.
type uniformity struct {
	callPattern
	*rewrite.Divergence
	varying      map[*ir.Inst]bool
	resultVaries bool
	made         *ir.Inst
}

type uniformityInferrer struct {
	*rewrite.Context
	recursive map[*ir.Inst]bool
	known     map[callPattern]*uniformity
	pending   []*uniformity
}

func InferUniformity(c *rewrite.Context) {
	expandRuntimeChecks(c.Module)
	m := c.Module
	u := &uniformityInferrer{Context: c, recursive: analysis.NewCallGraph(m).Recursive, known: map[callPattern]*uniformity{}}
	old := slices.Collect(m.Funcs())
	for _, f := range old {
		if f.Has(ir.Export) {
			u.declare(u.infer(callPattern{f: f, pattern: formatPattern(f.First().Params(), func(*ir.Inst) bool { return false })}))
		}
	}
	for n := 0; n < len(u.pending); n++ {
		u.emit(u.pending[n])
	}
	for _, f := range old {
		f.Delete()
	}
	m.PerThread = false
}

func formatPattern(values []*ir.Inst, varies func(*ir.Inst) bool) string {
	return string(rewrite.MapSlice(values, func(value *ir.Inst) byte {
		if varies(value) {
			return 'v'
		}
		return 'u'
	}))
}

// infer assumes that all is uniform, and marks values varying until nothing more follows.
func (u *uniformityInferrer) infer(key callPattern) *uniformity {
	if found := u.known[key]; found != nil {
		return found
	}
	// A recursive call needs a result before there is one, and gets the safe one.
	in := &uniformity{callPattern: key, varying: map[*ir.Inst]bool{}, resultVaries: u.recursive[key.f] && !key.isSingleLane}
	u.known[key] = in
	for n, param := range key.f.First().Params() {
		in.varying[param] = key.pattern[n] == 'v'
	}
	s := analysis.GetStructure(key.f)
	in.Divergence = rewrite.NewDivergence(s, func(*ir.Inst) bool { return false })
	for changed := !key.isSingleLane; changed; {
		changed = false
		for inst := range key.f.Insts() {
			if !in.varying[inst] && u.varies(in, inst) {
				in.varying[inst], changed = true, true
			}
		}
		if changed {
			in.Divergence = rewrite.NewDivergence(s, func(branch *ir.Inst) bool { return in.varying[branch] })
		}
	}
	for _, block := range s.Blocks {
		if last := block.Last(); last.Op == ir.Return && last.NumArgs() > 0 {
			in.resultVaries = in.resultVaries || in.varying[last] || in.Divergent[s.Body]
		}
	}
	return in
}

// variesAt reports whether value can differ between the lanes that run user. Even a uniform value
// can if it comes out of a divergent construct, since lanes may have left that at different times.
func (in *uniformity) variesAt(value, user *ir.Inst) bool {
	if in.varying[value] {
		return true
	}
	if !value.IsOpen() || value.Parent() == user.Parent() {
		return false
	}
	around := in.Around(value.Parent())
	return around != nil && !in.Contains(around, user.Parent())
}

func (in *uniformity) anyVaries(values []*ir.Inst, user *ir.Inst) bool {
	return slices.ContainsFunc(values, func(value *ir.Inst) bool { return in.variesAt(value, user) })
}

// varies reports whether inst has lanes: in its result or, if it has none, in an operand.
func (u *uniformityInferrer) varies(in *uniformity, inst *ir.Inst) bool {
	switch inst.Op {
	case ir.Var:
		return true // each lane has its own, at its own address
	case ir.Param:
		return in.paramVaries(inst)
	case ir.Call:
		return inst.Arg(0).Has(ir.Serial) || u.infer(in.getCallPattern(inst)).resultVaries
	case ir.Intrinsic:
		switch inst.IntrinsicKind() {
		case intrinsic.LaneIndex:
			return true
		case intrinsic.Ballot:
			return false
		case intrinsic.ReadLane:
			return in.variesAt(inst.Arg(1), inst) && in.variesAt(inst.Arg(2), inst)
		}
	}
	return in.anyVaries(inst.Args(), inst)
}

func (in *uniformity) paramVaries(param *ir.Inst) bool {
	block := param.Parent()
	if in.Divergent[in.Ends(block)] {
		return true // lanes come here by different ways
	}
	n := slices.Index(block.Params(), param)
	return slices.ContainsFunc(block.Jumps(), func(jump *ir.Inst) bool { return in.variesAt(jump.JumpArg(n), jump) })
}

func (in *uniformity) getCallPattern(call *ir.Inst) callPattern {
	isSingleLane := in.isSingleLane || call.Arg(0).Has(ir.Serial)
	return callPattern{call.Arg(0), formatPattern(call.Args()[1:], func(arg *ir.Inst) bool { return !isSingleLane && in.variesAt(arg, call) }), isSingleLane}
}
