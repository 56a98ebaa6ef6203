package gpu

// This file has what specialize-resources does for pointers to ray queries and hit objects.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// allocateUnsetObjects gives a variable to each operation on an object that was never started.
func allocateUnsetObjects(f *ir.Inst) {
	variables := ir.Mapping{}
	for inst := range f.Insts() {
		if !inst.IntrinsicKind().Is(intrinsic.RayTracing) || inst.NumArgs() < 2 {
			continue
		}
		if t := inst.Arg(1).Type(); isUnset(inst.Arg(1)) && analysis.GetRayObjectClass(t) != 0 {
			if variables[t] == nil {
				variables[t] = newRayObject(atStart(f), t)
			}
			inst.SetArg(1, variables[t])
		}
	}
}

// checkObjectLifetime reports a block parameter that may still refer to the previous contents of the
// variable object when a loop starts that again.
func (s *resourceSpecializer) checkObjectLifetime(object *ir.Inst, params []*ir.Inst) {
	if object.Op != ir.Var || analysis.GetRayObjectClass(object.Type()) == 0 {
		return
	}
	for _, start := range object.Users() {
		if start.IntrinsicKind().Is(intrinsic.Constructing) && slices.ContainsFunc(params, func(param *ir.Inst) bool {
			return mayReferTo(param, object) && isLiveAfter(param, start)
		}) {
			s.Diagnostics.Errorf(analysis.UserPos(start), "%s cannot copy a %s, and the one that this made in an earlier iteration is still used afterwards",
				s.Module.Target.Title(), object.Arg(0).Name())
		}
	}
}

// mayReferTo reports whether object reaches a block parameter through jumps.
func mayReferTo(param, object *ir.Inst) bool {
	visited := param.Module().NewMarks()
	for pending := []*ir.Inst{param}; len(pending) > 0; {
		if value := rewrite.Pop(&pending); visited.Add(value) && isBlockParam(value) {
			pending = append(pending, incomingValues(value)...)
		}
	}
	return visited.Has(object)
}

// isLiveAfter reports whether a path leads from inst to a use of param, without redefining param.
func isLiveAfter(param, inst *ir.Inst) bool {
	var isAlias func(value *ir.Inst) bool
	isAlias = func(value *ir.Inst) bool {
		return value == param || value.Op.IsOneOf(ir.Select, ir.Make, ir.Element) && isPointerOrArray(value) && slices.ContainsFunc(value.Args(), isAlias)
	}
	visited := inst.Module().NewMarks()
	visited.Add(param.Parent())
	for pending := []*ir.Inst{inst}; len(pending) > 0; {
		first := rewrite.Pop(&pending)
		for user := first; user != nil; user = user.Next() {
			if slices.ContainsFunc(user.Args(), isAlias) {
				return true
			}
		}
		for _, block := range first.Parent().Last().Successors() {
			if visited.Add(block) {
				pending = append(pending, block.First())
			}
		}
	}
	return false
}

func isPointerOrArray(value *ir.Inst) bool { return ir.ScalarOf(value.Type()).Op == ir.PointerTo }
