package autodiff

// This file sums up what a function does, as far as differentiating its callers depends on that.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// An access is what is done with some memory.
type access uint8

const (
	isRead access = 1 << iota
	isWritten
	// escapes says that the address itself matters, so that a copy would not do.
	escapes
)

// A behaviour is that of a function and all that it calls.
type behaviour struct {
	// outside is what it does to memory that is neither its own nor an argument's.
	outside access
	// params has what it does through each parameter that is a pointer.
	params []access
	// reachesRule says, by direction, that its derivative runs one that the user wrote. Such a
	// derivative matters even if no argument has one.
	reachesRule [2]bool
	// isPrimitive marks a library function that works on a resource, or with other threads.
	isPrimitive bool
	// isUnresolved marks one that is being summed up, or that calls one that is.
	isUnresolved bool
	// callees caches findCallees for an unsettled function.
	callees []*ir.Inst
}

func (b *behaviour) hasEffect() bool {
	return b.outside&isWritten != 0 || slices.ContainsFunc(b.params, func(a access) bool { return a > isRead })
}

func isFuncParam(value *ir.Inst) bool { return value.Op == ir.Param && value.Parent().Prev() == nil }

// isLocal reports whether an address is in one of the function's variables or arguments.
func isLocal(address *ir.Inst) bool {
	root := ir.RootOf(address)
	return root.Op == ir.Var || isFuncParam(root)
}

// isImmutable reports whether an address is in a constant or a shader parameter.
func isImmutable(address *ir.Inst) bool {
	space := ir.SpaceOf(ir.RootOf(address))
	return space == ir.UniformSpace || space == ir.ConstantSpace
}

// isCopyable reports whether t is a pointer that can be replaced by the address of a local copy.
func isCopyable(t *ir.Inst) bool {
	return t.Op == ir.PointerTo && t.Arg(0).Op != ir.OpenArray && t.Arg(1).Op == ir.Void
}

func (d *differentiator) behaviourOf(f *ir.Inst) *behaviour {
	if known := d.summaries[f]; known != nil {
		return known
	}
	// A recursive call, or one at the end of a very long chain, assumes the worst.
	b := &behaviour{outside: isRead | isWritten, params: slices.Repeat([]access{isRead | isWritten}, f.Type().NumArgs()-1)}
	d.summaries[f], b.reachesRule = b, [2]bool{true, true}
	if d.depth < maxDerivativeDepth {
		d.depth, b.isUnresolved = d.depth+1, true
		d.serveRequests(f)
		*b = d.sumUp(f)
		if substitute := d.substitutes[f]; substitute != nil {
			instead := d.behaviourOf(substitute)
			b.reachesRule, b.outside = instead.reachesRule, b.outside|instead.outside
		}
		d.depth--
	}
	for way, rules := range d.rules {
		b.reachesRule[way] = rules[f] != nil || b.reachesRule[way] && (!f.Has(ir.NoDiff) || d.substitutes[f] != nil)
	}
	return b
}

func (d *differentiator) sumUp(f *ir.Inst) behaviour {
	params := f.First().Params()
	b := behaviour{params: make([]access, len(params)), isPrimitive: f.Has(ir.Serial)}
	for inst := range f.Insts() {
		if inst.IsNote() {
			continue
		}
		b.outside |= d.getOutsideAccess(inst)
		if callee := analysis.Callee(inst); callee != nil {
			inner := d.behaviourOf(callee)
			b.isPrimitive = b.isPrimitive || inner.isPrimitive && f.Has(ir.Library)
			b.isUnresolved = b.isUnresolved || inner.isUnresolved
			for way, reaches := range inner.reachesRule {
				b.reachesRule[way] = b.reachesRule[way] || reaches && !inst.Has(ir.NoDiff)
			}
		} else if hasUnknownEffect(inst) {
			b.isPrimitive = f.Has(ir.Library)
		}
		for n, arg := range inst.Args() {
			if isAddress(arg) && isFuncParam(ir.RootOf(arg)) {
				b.params[slices.Index(params, ir.RootOf(arg))] |= d.accessBy(inst, n)
			}
		}
	}
	b.isPrimitive = b.isPrimitive || f.Has(ir.Operation) && b.outside != 0
	for n, how := range b.params {
		if how != 0 && f.Has(ir.Serial) { // an atomic
			b.params[n] |= escapes
		}
	}
	return b
}

func isAddress(value *ir.Inst) bool { return value.Type() != nil && value.Type().Op == ir.PointerTo }

// hasUnknownEffect reports whether inst is an indirect call, or an intrinsic such as a barrier.
func hasUnknownEffect(inst *ir.Inst) bool {
	return inst.Op == ir.Call && analysis.Callee(inst) == nil ||
		inst.Op == ir.Intrinsic && !inst.IntrinsicKind().IsOneOf(intrinsic.Note, intrinsic.MissingReturn, intrinsic.StaticAssert, intrinsic.String, intrinsic.Require)
}

// getOutsideAccess returns what inst does to memory that is neither a local's nor an argument's.
func (d *differentiator) getOutsideAccess(inst *ir.Inst) (how access) {
	if callee := analysis.Callee(inst); callee != nil {
		how = d.behaviourOf(callee).outside
	} else if hasUnknownEffect(inst) {
		how = isRead | isWritten
	}
	for n, arg := range inst.Args() {
		if isAddress(arg) && !isLocal(arg) && !isImmutable(arg) {
			how |= d.accessBy(inst, n) &^ escapes
		}
	}
	return how
}

// accessBy returns what inst does with the pointer that is its operand n.
func (d *differentiator) accessBy(inst *ir.Inst, n int) access {
	switch callee := analysis.Callee(inst); {
	case rewrite.IsPartAddress(inst):
		return 0
	case inst.Op == ir.Load:
		return isRead
	case inst.Op == ir.Store && n == 0:
		return isWritten
	case callee != nil && n > 0 && !d.Failed(): // an error leaves derivatives half made
		return d.behaviourOf(callee).params[n-1]
	}
	return escapes
}

// dropUnusedCalls removes the calls whose results a derivative turned out not to need.
func (d *differentiator) dropUnusedCalls(f *ir.Inst) {
	for _, inst := range slices.Backward(slices.Collect(f.Insts())) {
		callee := analysis.Callee(inst)
		if !inst.IsUsed() && (analysis.IsPure(inst) || callee != nil && d.summaries[callee] != nil && !d.summaries[callee].hasEffect()) {
			inst.Delete()
		}
	}
	optimize.PruneValues(f)
}
