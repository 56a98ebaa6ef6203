package autodiff

// This file puts a copy of a function in the form that is easiest to differentiate.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// maxSubstitutes is how many functions may stand in for one another.
const maxSubstitutes = 8

func (d *differentiator) prepare(f *ir.Inst, requested derivative) {
	// A backward derivative runs each callee a second time, which is only right while nothing changes
	// the memory that it reads. Otherwise the callee is inlined, and what it computed is kept.
	mayRerun := requested.direction == forwards || requested.isRequested || d.behaviourOf(requested.of).outside&isWritten == 0
	for changed := true; changed && !d.Failed(); {
		changed = false
		for _, call := range slices.Backward(slices.Collect(f.Insts())) {
			if analysis.Callee(call) == nil || call.Has(ir.NoDiff) {
				continue
			}
			for range maxSubstitutes {
				call.SetArg(0, d.substitutes.Get(call.Arg(0)))
			}
			if d.mustInline(call, requested.direction, mayRerun) && d.grow(call.Arg(0).Size(), call) {
				changed = true
				d.inlineKeepingNoDiff(call)
			}
		}
	}
	analysis.SortBlocks(f)
	for _, inst := range slices.Collect(f.Insts()) {
		if callee := analysis.Callee(inst); callee != nil && requested.direction == backwards && !requested.isRequested && !inst.Has(ir.NoDiff) {
			d.checkRerun(inst, callee)
		}
		if inst.IsNote() && !inst.NoteKind().IsStatement() {
			inst.Delete() // it would keep its variable in memory
		}
	}
	if tidyThread(f); requested.direction == backwards {
		unrollShortLoops(f)
	}
	for _, v := range rewrite.AllVars(f) {
		readAggregate(v)
	}
	tidyThread(f)
}

func (d *differentiator) mustInline(call *ir.Inst, way direction, mayRerun bool) bool {
	callee := call.Arg(0)
	does := d.behaviourOf(callee)
	if d.isRecursive(callee) || does.isPrimitive || d.rules[way][callee] != nil || d.isBackward[callee] {
		return false
	}
	// A constant argument may be what says how long the callee's loops are.
	isCount := func(arg *ir.Inst) bool { return arg.Op == ir.Const && !arg.Type().IsFloat() }
	if way == backwards && callee.Has(ir.Inline) && !callee.Has(ir.NoDiff) && slices.ContainsFunc(call.Args()[1:], isCount) {
		return true
	}
	// The address that a ref accessor returns has a shadow only if its origin can be seen.
	return call.Type().Op == ir.PointerTo && slices.ContainsFunc(call.Args()[1:], d.pointsToDerivative) ||
		!mayRerun && does.outside != 0 && !callee.Has(ir.NoDiff)
}

func (d *differentiator) pointsToDerivative(value *ir.Inst) bool {
	return value.Type().Op == ir.PointerTo && isLocal(value) && d.carries(value.Type().Arg(0))
}

// inlineKeepingNoDiff inlines a call, and stops derivatives where the callee's signature did.
func (d *differentiator) inlineKeepingNoDiff(call *ir.Inst) {
	callee, b := call.Arg(0), ir.Before(call)
	mapping := ir.Mapping{}
	var copyBack []func()
	for n, param := range callee.First().Params() {
		arg, how := call.Arg(n+1), d.behaviourOf(callee).params[n]
		switch mapping[param] = arg; {
		case !param.Has(ir.NoDiff):
		case d.carries(arg.Type()):
			mapping[param] = withoutDerivative(b, arg)
		case d.pointsToDerivative(arg) && how&escapes == 0:
			copied := b.Local(arg.Type().Arg(0), param.Name())
			b.Store(copied, withoutDerivative(b, b.Load(copied.Arg(0), arg)))
			if mapping[param] = copied; how&isWritten != 0 {
				copyBack = append(copyBack, func() { b.Store(arg, withoutDerivative(b, b.LoadVar(copied))) })
			}
		}
	}
	results := rewrite.InsertBody(call, mapping.Clone(callee), resultValues(call.Type()))
	b.SetBefore(call)
	for _, step := range copyBack {
		step()
	}
	switch {
	case len(results) == 0:
		call.Replace(b.ZeroValue(call.Type()))
	case callee.Has(ir.NoDiffResult) && d.carries(call.Type()):
		call.Replace(withoutDerivative(b, results[0]))
	default:
		call.Replace(results[0])
	}
}

// resultValues lists what a function with a result of type t returns. A tuple is still one value here.
func resultValues(t *ir.Inst) []*ir.Inst { return slices.DeleteFunc([]*ir.Inst{t}, rewrite.IsVoid) }

func withoutDerivative(b *ir.Builder, value *ir.Inst) *ir.Inst {
	copied := b.Emit(ir.Reinterpret, value.Type(), value)
	copied.Decorate(ir.NoDiff)
	return copied
}

// readAggregate lets a variable be promoted though it is read in parts, if it is only written whole.
func readAggregate(v *ir.Inst) {
	var loads []*ir.Inst
	for addresses := []*ir.Inst{v}; len(addresses) > 0; {
		address := rewrite.Pop(&addresses)
		for use := range address.Uses() {
			switch user := use.User(); {
			case rewrite.IsPartAddress(user) && user.Arg(1).Op == ir.Const:
				addresses = append(addresses, user)
			case user.Op == ir.Load:
				loads = append(loads, user)
			case user.Op != ir.Store || use.Index() != 0 || address != v:
				return
			}
		}
	}
	for _, load := range loads {
		load.Replace(readPart(ir.Before(load), load.Arg(0)))
	}
}

func readPart(b *ir.Builder, address *ir.Inst) *ir.Inst {
	if address.Op == ir.Var {
		return b.LoadVar(address)
	}
	op := ir.Element
	if address.Op == ir.FieldAddress {
		op = ir.Field
	}
	return b.Emit(op, address.Type().Arg(0), readPart(b, address.Arg(0)), address.Arg(1))
}

// tidyThread promotes the variables of f, and removes the blocks and parameters that have no purpose.
func tidyThread(f *ir.Inst) {
	optimize.PruneValues(f)
	optimize.PromoteVars(f, rewrite.AllVars(f))
	optimize.SimplifyControl(f)
	reached := f.Module().NewMarks()
	for block := range f.Children() {
		reached.Add(block)
	}
	for changed := true; changed; {
		changed = false
		for block := range f.Children() {
			changed = optimize.FoldParams(block, reached) || changed
		}
	}
	optimize.PruneValues(f)
}
