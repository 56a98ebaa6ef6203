package autodiff

// This file finds the active values of a function: those whose derivative may be other than zero.
// An address is active if what it points to may be. Nothing else gets a shadow, which saves work,
// and keeps a zero from meeting an infinity.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

type activity struct {
	*differentiator
	f         *ir.Inst
	requested derivative
	// shadows has those of the function's parameters, and resultShadow that of its result, if any.
	shadows      ir.Mapping
	resultShadow *ir.Inst

	active map[*ir.Inst]bool
	// derived contains the calls that are differentiated.
	derived map[*ir.Inst]bool
	pending []*ir.Inst
	// blocked lists the instructions that are passed a derivative and cannot pass it on.
	blocked []*ir.Inst
	// isOutput reports that some active value leaves the function.
	isOutput bool
}

// newActivity adds the parameters for its shadows to f, and finds what is active in it.
func (d *differentiator) newActivity(f *ir.Inst, requested derivative) *activity {
	a := &activity{differentiator: d, f: f, requested: requested, shadows: ir.Mapping{}, active: map[*ir.Inst]bool{}, derived: map[*ir.Inst]bool{}}
	params := f.First().Params()
	types := f.Type().ParamTypes()[len(params):]
	for n, param := range params {
		if requested.has(n) {
			a.shadows[param], types = f.First().AddParam(types[0], shadowName(param)), types[1:]
			a.mark(param)
		}
	}
	if requested.hasResult() {
		a.resultShadow = f.First().AddParam(types[0], "d_result")
	}
	for inst := range f.Insts() {
		switch callee := analysis.Callee(inst); {
		case inst.Has(ir.NoDiff):
		case requestIn(inst) >= 0:
			a.reject(inst, "this derivative is defined in terms of itself")
		case callee != nil && d.behaviourOf(callee).reachesRule[requested.direction]:
			a.deriveCall(inst)
		}
	}
	a.spread()
	for _, inst := range a.blocked {
		a.reportBlocked(inst)
	}
	return a
}

func shadowName(value *ir.Inst) string {
	if value.Name() == "" {
		return ""
	}
	return "d_" + value.Name()
}

func (a *activity) reject(inst *ir.Inst, format string, args ...any) {
	if !a.Failed() {
		a.Diagnostics.Errorf(analysis.UserPos(inst), format, args...)
	}
}

// containsDerivative reports whether the type of a value, or of what an address points to, has one.
func (a *activity) containsDerivative(value *ir.Inst) bool {
	t := value.Type()
	if t.Op == ir.PointerTo && (value.Op == ir.Var || rewrite.IsPartAddress(value) || isFuncParam(value)) {
		t = t.Arg(0)
	}
	switch value.Op {
	case ir.Field:
		return a.fieldCarries(value.Arg(0).Type(), int(value.Arg(1).Bits))
	case ir.FieldAddress:
		return a.fieldCarries(value.Arg(0).Type().Arg(0), int(value.Arg(1).Bits))
	}
	return a.carries(t)
}

func (a *activity) mark(value *ir.Inst) {
	if !a.active[value] && !value.Has(ir.NoDiff) && a.containsDerivative(value) {
		a.active[value] = true
		a.pending = append(a.pending, value)
	}
}

// markMemory notes that a derivative is written at an address, and reports whether it can be kept there.
func (a *activity) markMemory(address *ir.Inst) bool {
	for ; rewrite.IsPartAddress(address); address = address.Arg(0) {
		if !a.containsDerivative(address) {
			return false
		}
	}
	if address.Op != ir.Var && a.shadows[address] == nil {
		return false
	}
	a.isOutput = a.isOutput || address.Op != ir.Var
	a.mark(address)
	return true
}

func (a *activity) spread() {
	for len(a.pending) > 0 {
		value := rewrite.Pop(&a.pending)
		for use := range value.Uses() {
			if user := use.User(); !user.Has(ir.NoDiff) {
				a.visit(value, user, use.Index())
			}
		}
	}
}

// visit follows an active value into the user whose operand n it is.
func (a *activity) visit(value, user *ir.Inst, n int) {
	switch op := user.Op; {
	case op == ir.Call && analysis.Callee(user) != nil:
		a.visitArgument(user, n-1)
	case op == ir.Load || rewrite.IsPartAddress(user):
		a.mark(user)
	case op == ir.Store && n == 0:
	case value.Type().Op == ir.PointerTo:
		a.reject(user, "differentiating through a pointer to a variable is not supported; use an inout parameter")
	case op == ir.Store:
		if !a.markMemory(user.Arg(0)) {
			a.blocked = append(a.blocked, user)
		}
	case op == ir.Br || op == ir.Loop:
		params := user.Target().Params()
		a.mark(params[n-user.NumArgs()+len(params)])
	case op == ir.Return:
		a.isOutput = a.isOutput || a.requested.hasResult()
	case op == ir.Intrinsic || op == ir.Call:
		a.blocked = append(a.blocked, user)
	case usesSlopes(user) && slopeOf(op, n) == "":
	case op == ir.Make && rewrite.IsRecord(user.Type()) && !a.fieldCarries(user.Type(), n):
	case op == ir.Reinterpret && user.Type().Op != ir.AnyValue && value.Type().Op != ir.AnyValue:
	default:
		a.mark(user)
	}
}

func (a *activity) visitArgument(call *ir.Inst, n int) {
	callee := call.Arg(0)
	does := a.behaviourOf(callee)
	opacity, _ := callee.Decoration[string](ir.NoDiff)
	switch param := callee.First().Params()[n]; {
	case a.rules[a.requested.direction][callee] != nil:
	case opacity == ir.NoDiffOnPurpose || param.Has(ir.NoDiff):
	case callee.Has(ir.NoDiff) || does.isPrimitive || a.isBackwardTwice(callee):
		a.blocked = append(a.blocked, call)
	case a.carries(call.Type()) && !callee.Has(ir.NoDiffResult) || len(a.outputsOf(call)) > 0:
		a.deriveCall(call)
	}
}

// outputsOf returns the addresses at which a call may write a derivative.
func (a *activity) outputsOf(call *ir.Inst) (addresses []*ir.Inst) {
	if callee := analysis.Callee(call); callee != nil {
		for n, param := range callee.First().Params() {
			if a.behaviourOf(callee).params[n]&isWritten != 0 && !param.Has(ir.NoDiff) && a.containsDerivative(param) {
				addresses = append(addresses, call.Arg(n+1))
			}
		}
	}
	return addresses
}

// isBackwardTwice reports whether callee is a backward derivative inside another, whose tape would
// have to keep the callee's own for each iteration.
func (a *activity) isBackwardTwice(callee *ir.Inst) bool {
	return a.isBackward[callee] && a.requested.direction == backwards
}

func (a *activity) deriveCall(call *ir.Inst) {
	if a.isBackwardTwice(call.Arg(0)) {
		a.blocked = append(a.blocked, call)
	} else if !a.derived[call] {
		a.derived[call] = true
		a.markOutputs(call)
	}
}

func (a *activity) markOutputs(call *ir.Inst) {
	if !call.Arg(0).Has(ir.NoDiffResult) {
		a.mark(call)
	}
	for _, address := range a.outputsOf(call) {
		a.markMemory(address)
	}
}

// reportBlocked reports a derivative that is lost where the program does not say that it should be.
func (a *activity) reportBlocked(inst *ir.Inst) {
	if inst.Op == ir.Store {
		const message = "this value has a derivative, which cannot be kept where it is stored; write detach(...) around it to drop that"
		switch value := inst.Arg(1); {
		case inst.Pos.InLibrary():
		case ir.RootOf(inst.Arg(0)).Op == ir.Var && (value.Op == ir.Field || value.Op == ir.Load && value.Arg(0).Op == ir.FieldAddress):
			a.Diagnostics.Warnf(analysis.UserPos(inst), message) // slangc accepts a copy of a field in silence
		default:
			a.reject(inst, message)
		}
		return
	}
	// A call is non-fatal if nothing with a derivative comes of its results.
	reachesOutput := func(mark func(from *activity, call *ir.Inst)) bool {
		from := &activity{differentiator: a.differentiator, requested: a.requested, shadows: a.shadows, active: map[*ir.Inst]bool{}, derived: map[*ir.Inst]bool{}}
		mark(from, inst)
		from.spread()
		return from.isOutput
	}
	switch callee := inst.Arg(0); {
	case a.isBackwardTwice(callee):
		a.reject(inst, "bwd_diff cannot differentiate code that calls bwd_diff; use fwd_diff for one of the two derivatives")
	case !reachesOutput((*activity).markOutputs):
	case callee.Has(ir.NoDiffResult) || !reachesOutput((*activity).mark): // slangc accepts this in silence
		a.Diagnostics.Warnf(analysis.UserPos(inst), "the out parameters of %s have zero derivatives, since it is not differentiable; make it [Differentiable], or write no_diff before the call", callee.Name()+callee.Text())
	default:
		a.reject(inst, "%s cannot go through %s, which is not differentiable that way; make it [Differentiable], or write no_diff before the call",
			directionNames[a.requested.direction], callee.Name()+callee.Text())
	}
}

// calleeOf returns the derivative that a derived call needs, and which shadows that takes.
func (a *activity) calleeOf(call *ir.Inst) (*ir.Inst, derivative) {
	callee := call.Arg(0)
	requested := derivative{of: callee, direction: a.requested.direction, shadows: declaredShadows(callee)}
	if a.rules[requested.direction][callee] == nil {
		requested.shadows = shadowsWhere(callee, func(n int, param *ir.Inst) bool {
			return a.active[call.Arg(n+1)] || refersToMemory(param.Type()) || slices.Contains(a.outputsOf(call), call.Arg(n+1))
		}, a.active[call])
	}
	return a.derive(requested, call), requested
}

// overwritten returns the active addresses at which a call writes values that have no derivative.
func (a *activity) overwritten(call *ir.Inst) (addresses []*ir.Inst) {
	if callee := analysis.Callee(call); callee != nil {
		for n, param := range callee.First().Params() {
			if arg := call.Arg(n + 1); a.active[arg] && a.behaviourOf(callee).params[n]&isWritten != 0 && (!a.derived[call] || param.Has(ir.NoDiff)) {
				addresses = append(addresses, arg)
			}
		}
	}
	return addresses
}

// zeroed adds a variable of type t that is zero.
func zeroed(b *ir.Builder, t *ir.Inst, name string) *ir.Inst {
	v := b.Local(t, name)
	setToZero(b, v)
	return v
}

func setToZero(b *ir.Builder, address *ir.Inst) {
	b.Store(address, b.ZeroValue(address.Type().Arg(0)))
}
