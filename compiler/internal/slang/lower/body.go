package lower

// This file starts a function's body, and keeps track of its variables.

import (
	"maps"

	"github.com/lanewise/lanewise/compiler/internal/slang/check"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

// A generator emits the body of one function.
type generator struct {
	*scope
	*ir.Builder
	declaration *check.Function

	// variables has the address of each local and parameter.
	variables map[*check.Variable]*ir.Inst
	// hoisted contains the variables whose storage is made ahead of their declarations, because
	// control can jump past those.
	hoisted map[*check.Variable]bool
	opened  map[*check.Variable]opening
	// isDetached is set inside "no_diff".
	isDetached bool
	exits
}

func (s *scope) body(f *ir.Inst, d *check.Function) {
	entry := f.NewBody()
	g := &generator{
		scope: s, Builder: ir.AtEnd(entry), declaration: d, variables: map[*check.Variable]*ir.Inst{},
		hoisted: map[*check.Variable]bool{}, opened: map[*check.Variable]opening{}, targets: map[jumpKey]target{},
	}
	g.Pos, s.witnessOf = d.Pos, g.witnessIn
	params := entry.Params()
	for n, p := range d.Parameters {
		params[n].SetName(p.Name)
		describeVariable(params[n], p)
		if (p.Mode == check.Ref || p.Mode == check.ConstRef) && p.Name != "this" {
			params[n].Decorate(ir.ByReference)
		}
	}
	g.describeDerivatives(f, d)
	if d.Body == nil {
		g.emitReturn(g.instruction(d, f.Type().ResultType(), params))
		return
	}
	for n, p := range d.Parameters {
		if g.variables[p] = params[n]; p.Mode == check.In {
			g.Store(g.declareLocal(p), params[n])
		} else {
			g.NoteVariable(p.Name, params[n])
		}
	}
	if g.block(d.Body); !g.Terminated() {
		if d.IsMissingReturn {
			g.EmitIntrinsic(intrinsic.MissingReturn, g.Type(ir.Void), g.StringConst(d.Name))
		}
		g.emitReturn(g.Poison(g.term(d.Result)))
	}
	analysis.SortBlocks(f)
	markPreciseValues(f)
	g.noteAssignments(f)
}

// markPreciseValues decorates the values that are stored in precise variables, since the variables
// themselves may be promoted to SSA values.
func markPreciseValues(f *ir.Inst) {
	for inst := range f.Insts() {
		if inst.Op == ir.Store && ir.RootOf(inst.Arg(0)).Has(ir.Precise) && inst.Arg(1).Parent() != nil {
			inst.Arg(1).Decorate(ir.Precise)
		}
	}
}

func (g *generator) declareLocal(v *check.Variable) *ir.Inst {
	if !g.hoisted[v] {
		defer g.At(v.Pos)()
		g.variables[v] = g.Local(g.term(v.Type), v.Name)
		g.NoteVariable(v.Name, g.variables[v])
		if v.Attribute("__precise") != nil {
			g.variables[v].Decorate(ir.Precise)
		}
	}
	g.forgetWitness(v)
	return g.variables[v]
}

func (g *generator) address(v *check.Variable) *ir.Inst {
	if address := g.variables[v]; address != nil {
		return address
	}
	if v.Storage == check.Local {
		panic("lower: " + v.Name + " is used before it is declared")
	}
	return g.global(v)
}

// An opening is the witness that has been taken from the interface-typed value in a variable. It
// is used again for as long as it is sure to be right, so that the types made from it are the same.
type opening struct {
	witness *ir.Inst
	// isImmutable marks a variable that is never assigned. Others are opened afresh in each statement.
	isImmutable bool
}

func (g *generator) witnessIn(v *check.Variable) *ir.Inst {
	switch {
	case g.opened[v].witness != nil:
	case v.Origin != nil:
		g.lowerLValue(v.Origin)
	default:
		existential := g.Load(g.term(v.Type), g.address(v))
		g.opened[v] = opening{witness: g.Emit(ir.ExistentialWitness, g.witnessType(v.Type), existential)}
	}
	return g.opened[v].witness
}

func (g *generator) forgetWitness(v *check.Variable) {
	g.forgetWitnesses(func(owner *check.Variable, _ opening) bool { return owner == v })
}

func (g *generator) forgetMutableWitnesses() {
	g.forgetWitnesses(func(_ *check.Variable, o opening) bool { return !o.isImmutable })
}

func (g *generator) forgetWitnesses(stale func(*check.Variable, opening) bool) {
	before := len(g.opened)
	if maps.DeleteFunc(g.opened, stale); len(g.opened) < before {
		clear(g.open)
	}
}

// nested emits code that what follows cannot be sure has run.
func (g *generator) nested(emit func()) {
	outer := maps.Clone(g.opened)
	emit()
	g.forgetWitnesses(func(v *check.Variable, o opening) bool { return outer[v] != o })
}
