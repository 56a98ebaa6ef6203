package lower

// This file lowers what a program says about derivatives, for the differentiate pass. A program
// that asks for none gets nothing of it.

import (
	"github.com/lanewise/lanewise/compiler/internal/slang/check"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/types/slang"
)

var (
	requestKinds = [...]intrinsic.Kind{check.Forward: intrinsic.ForwardDerivative, check.Backward: intrinsic.BackwardDerivative}
	ruleKinds    = [...]intrinsic.Kind{check.Forward: intrinsic.ForwardRule, check.Backward: intrinsic.BackwardRule, check.Substitute: intrinsic.Substitute}
)

func (g *generator) derive(e *check.Derive) *ir.Inst {
	args := append([]*ir.Inst{g.callee(e.Primal)}, g.exprs(e.Arguments...)...)
	result := g.EmitIntrinsic(requestKinds[e.Kind], g.term(e.Type()), args...)
	if result.Type().Op == ir.Void {
		return g.voidValue()
	}
	return result
}

// detach lowers an expression whose calls are not differentiated.
func (g *generator) detach(e *check.Detach) *ir.Inst {
	was := g.isDetached
	g.isDetached = true
	defer func() { g.isDetached = was }()
	return g.expr(e.Operand)
}

func (g *generator) describeCall(call *ir.Inst) *ir.Inst {
	if g.isDetached {
		call.Decorate(ir.NoDiff)
	}
	return call
}

// describeDerivatives says how the function f, whose body is about to be lowered, is differentiated.
func (g *generator) describeDerivatives(f *ir.Inst, d *check.Function) {
	described := g.program.Differentiation(d)
	if described == nil {
		return
	}
	if described.IsConstant {
		f.DecorateWith(ir.NoDiff, ir.NoDiffOnPurpose)
	} else if described.IsOpaque {
		f.Decorate(ir.NoDiff)
	}
	for n, param := range f.First().Params() {
		if described.NoDiff[n] {
			param.Decorate(ir.NoDiff)
		}
	}
	if described.NoDiff[len(d.Parameters)] {
		f.Decorate(ir.NoDiffResult)
	}
	own := make([]*slang.Term, len(d.Generics))
	for n, p := range d.Generics {
		own[n] = p.Term
	}
	for kind, rule := range described.Rules {
		if rule != nil {
			f.Decorate(ir.HasRules)
			g.EmitIntrinsic(ruleKinds[kind], g.Type(ir.Void), g.specialize(g.function(rule), own))
		}
	}
}

// describeFields says which parts of a struct have no derivative.
func (l *lowerer) describeFields(t *ir.Inst, d *check.Struct) {
	noDiff, isPointer := l.program.FieldsWithoutDerivatives(d)
	if isPointer {
		t.Decorate(ir.DifferentiablePointer)
	}
	member := t.First()
	for _, isNoDiff := range noDiff {
		if isNoDiff {
			member.Decorate(ir.NoDiff)
		}
		member = member.Next()
	}
}

// boundLoop passes on the [MaxIters] of the loop that comes next.
func (g *generator) boundLoop(s *check.Loop) {
	if s.MaxIters != nil && g.program.Differentiates {
		g.EmitIntrinsic(intrinsic.MaxIters, g.Type(ir.Void), g.count(s.MaxIters))
	}
}
