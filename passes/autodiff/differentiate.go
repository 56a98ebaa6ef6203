package autodiff

// The differentiate pass writes the functions that fwd_diff and bwd_diff request.
//
// It runs once every type is concrete and every dynamic call is a switch, so it needs to know
// nothing of generics or interfaces. Nor does it know IDifferentiable: here the derivative of a
// value is a shadow of the same type (see ir/derivatives.go), and the front end converts.
//
// This file finds the requests, and makes each derivative once. The steps for one function are in
// prepare.go, activity.go, and then forward.go or backward.go.

import (
	"slices"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

const (
	// maxDerivativeDepth is how long a chain of calls may be differentiated.
	maxDerivativeDepth = 150
	// maxDerivativeSize bounds the instructions that are made in all.
	maxDerivativeSize = 250_000
)

// A direction is a mode of differentiation.
type direction int

const (
	forwards direction = iota
	backwards
)

var directionNames = [...]string{"fwd_diff", "bwd_diff"}

// A derivative says which function is needed.
type derivative struct {
	of *ir.Inst
	direction
	// shadows has hasShadow or noShadow for each parameter, and last for the result.
	shadows string
	// isRequested marks one that the program names, and that only passes a call on.
	isRequested bool
}

const hasShadow, noShadow = 'd', '-'

func (requested derivative) has(n int) bool  { return requested.shadows[n] == hasShadow }
func (requested derivative) hasResult() bool { return requested.has(len(requested.shadows) - 1) }

// shadowsWhere encodes which of the parameters of f, and then its result, have shadows.
func shadowsWhere(f *ir.Inst, param func(n int, p *ir.Inst) bool, result bool) string {
	shadows := []byte(strings.Repeat(string(noShadow), f.Type().NumArgs()))
	for n, p := range f.First().Params() {
		if !p.Has(ir.NoDiff) && param(n, p) {
			shadows[n] = hasShadow
		}
	}
	if result && !f.Has(ir.NoDiffResult) && !rewrite.IsVoid(f.Type().ResultType()) {
		shadows[len(shadows)-1] = hasShadow
	}
	return string(shadows)
}

// declaredShadows returns the shadows that a request or a rule for f has.
func declaredShadows(f *ir.Inst) string {
	return shadowsWhere(f, func(int, *ir.Inst) bool { return true }, true)
}

type differentiator struct {
	*rewrite.Context
	rules             [2]ir.Mapping // by direction
	substitutes       ir.Mapping
	made              map[derivative]*ir.Inst
	isBackward        map[*ir.Inst]bool
	summaries         map[*ir.Inst]*behaviour
	carriesDerivative map[*ir.Inst]bool
	// size counts the instructions that have been made, other than those in replaySize.
	depth, size, replaySize int
}

func Differentiate(c *rewrite.Context) {
	m := c.Module
	if !usesDifferentiation(m) {
		return
	}
	d := &differentiator{
		Context: c, rules: [2]ir.Mapping{{}, {}}, substitutes: ir.Mapping{}, made: map[derivative]*ir.Inst{},
		isBackward: map[*ir.Inst]bool{}, summaries: map[*ir.Inst]*behaviour{}, carriesDerivative: map[*ir.Inst]bool{},
	}
	funcs := slices.Collect(m.Funcs())
	for _, f := range funcs {
		d.takeAnnotations(f)
	}
	for _, f := range funcs {
		d.serveRequests(f)
	}
	if !c.Failed() {
		optimize.PruneSymbols(m)
	}
}

// takeAnnotations notes the rules and the bounds of loops that f names, and removes their instructions.
func (d *differentiator) takeAnnotations(f *ir.Inst) {
	for inst := range f.Insts() {
		if inst.Op != ir.Intrinsic {
			continue
		}
		switch inst.IntrinsicKind() {
		case intrinsic.ForwardRule:
			d.rules[forwards][f] = d.checkRule(inst, derivative{of: f, direction: forwards, shadows: declaredShadows(f)})
		case intrinsic.BackwardRule:
			d.rules[backwards][f] = d.checkRule(inst, derivative{of: f, direction: backwards, shadows: declaredShadows(f)})
		case intrinsic.Substitute:
			d.substitutes[f] = d.checkOperand(inst, f.Type())
		case intrinsic.MaxIters:
			if count := inst.Arg(1); count.Op == ir.Const {
				inst.Parent().Last().DecorateWith(ir.MaxIterations, int(count.Signed()))
			}
		default:
			continue
		}
		inst.Delete()
	}
}

func (d *differentiator) checkRule(inst *ir.Inst, requested derivative) *ir.Inst {
	return d.checkOperand(inst, d.signature(requested))
}

// checkOperand returns the function that an intrinsic names, which must have a body and a type.
func (d *differentiator) checkOperand(inst, t *ir.Inst) *ir.Inst {
	f := inst.Arg(1)
	if f.Op != ir.Func || f.First() == nil || t != nil && f.Type() != t {
		d.Diagnostics.Errorf(inst.Pos, "%s needs a function that has a body, and the right type", inst.IntrinsicKind())
	}
	return f
}

// serveRequests makes each request in f the call of a derivative.
func (d *differentiator) serveRequests(f *ir.Inst) {
	for inst := range f.Insts() {
		way := requestIn(inst)
		if way < 0 {
			continue
		}
		primal := d.checkOperand(inst, nil)
		if d.Failed() {
			return
		}
		requested := derivative{primal, way, declaredShadows(primal), true}
		if made := d.derive(requested, inst); inst.Op == ir.Intrinsic {
			inst.Op = ir.Call
			inst.SetArgs(append([]*ir.Inst{made}, inst.Args()[2:]...)...)
			if made.Type() != rewrite.SignatureOf(inst) {
				d.Diagnostics.Errorf(inst.Pos, "%s has the type %s", made.Name(), made.Type())
			}
		}
	}
}

// requestIn returns the direction of the derivative that inst requests, or -1.
func requestIn(inst *ir.Inst) direction {
	return direction(slices.Index([]intrinsic.Kind{intrinsic.ForwardDerivative, intrinsic.BackwardDerivative}, inst.IntrinsicKind()))
}

func usesDifferentiation(m *ir.Module) bool {
	for kind := range intrinsic.KindCount {
		if kind.Is(intrinsic.Differentiation) && m.IntrinsicName(kind).IsUsed() {
			return true
		}
	}
	return false
}

func (d *differentiator) signature(requested derivative) *ir.Inst {
	m := d.Module
	result, params := requested.of.Type().ResultType(), requested.of.Type().ParamTypes()
	for n, t := range requested.of.Type().ParamTypes() {
		if requested.has(n) {
			if requested.direction == backwards && t.Op != ir.PointerTo && !refersToMemory(t) {
				t = m.PointerType(t)
			}
			params = append(params, t)
		}
	}
	switch {
	case requested.hasResult() && requested.direction == forwards:
		params = append(params, m.PointerType(result))
	case requested.hasResult():
		params = append(params, result)
	}
	if requested.direction == backwards {
		result = m.Type(ir.Void)
	}
	return m.FuncType(result, params...)
}

// derive returns the function that is needed, for the sake of the instruction at.
func (d *differentiator) derive(requested derivative, at *ir.Inst) *ir.Inst {
	if made := d.made[requested]; made != nil {
		return made
	}
	if rule := d.rules[requested.direction][requested.of]; rule != nil {
		return rule
	}
	d.behaviourOf(requested.of) // which serves the requests in it
	f := rewrite.CloneFunc(requested.of, ir.Mapping{})
	f.SetName(directionNames[requested.direction] + "(" + requested.of.Name() + ")")
	for _, kind := range []ir.DecorationKind{ir.HasRules, ir.NoDiffResult, ir.Operation} {
		f.Undecorate(kind)
	}
	f.SetType(d.signature(requested))
	d.made[requested], d.isBackward[f] = f, requested.direction == backwards || d.isBackward[requested.of]
	if !d.grow(0, at) {
		return f
	}
	d.depth++
	d.prepare(f, requested)
	if a := d.newActivity(f, requested); !d.Failed() {
		if requested.direction == forwards {
			differentiateForwards(a)
		} else {
			differentiateBackwards(a)
		}
	}
	if d.depth--; d.grow(f.Size(), at) {
		analysis.SortBlocks(f)
		tidyThread(f)
		d.dropUnusedCalls(f)
	}
	if !requested.isRequested {
		d.Remark(f.Pos, "made %s", f.Name())
	}
	return f
}

// grow counts instructions that are made for the sake of at, and reports whether all is still well.
func (d *differentiator) grow(count int, at *ir.Inst) bool {
	if d.size += count; !d.Failed() && (d.depth >= maxDerivativeDepth || d.size > maxDerivativeSize) {
		d.Diagnostics.Errorf(analysis.UserPos(at), "this is too much to differentiate: the limits are %d nested calls and %d instructions", maxDerivativeDepth, maxDerivativeSize)
	}
	return !d.Failed()
}

// carries reports whether a value of type t has any derivative in it.
func (d *differentiator) carries(t *ir.Inst) bool {
	known, isKnown := d.carriesDerivative[t]
	if isKnown {
		return known
	}
	switch t.Op {
	case ir.F16, ir.F32, ir.F64, ir.AnyValue:
		known = true
	case ir.Vector, ir.Matrix, ir.Array:
		known = d.carries(t.Arg(0))
	case ir.Struct, ir.Tuple:
		for n := range analysis.PartCount(t) {
			known = known || d.fieldCarries(t, n)
		}
	}
	d.carriesDerivative[t] = known
	return known
}

// fieldCarries is carries for field n of a struct or tuple.
func (d *differentiator) fieldCarries(t *ir.Inst, n int) bool {
	if t.Op == ir.Tuple {
		return d.carries(t.Arg(n))
	}
	member := t.First()
	for range n {
		member = member.Next()
	}
	return !t.Has(ir.NoDiff) && !t.Has(ir.Resource) && !member.Has(ir.NoDiff) && d.carries(member.Arg(1))
}
