package ranges

// This file tracks the variables through branches, joins and loops.

import (
	"maps"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
)

// A cell is a scalar at an offset in a variable or, with the offset inRegister, an SSA value.
type cell struct {
	inst   *ir.Inst
	offset int
}

const inRegister = -1

// A state has the variables at one point, and the SSA values that a jump or a condition defines.
type state map[cell]*interval

// invalidate forgets the contents of a variable, which may be nil.
func (s state) invalidate(variable *ir.Inst) {
	for location := range s {
		if variable != nil && location.inst == variable {
			s[location] = &interval{}
		}
	}
}

func (a *analyzer) join(v, w *interval) *interval {
	if v == w {
		return v
	}
	if v.pointer == w.pointer && v.local == w.local {
		return v.union(w)
	}
	a.recordEscape(v)
	a.recordEscape(w)
	return &interval{}
}

// joinStates merges from into to, which may be nil, and takes ownership of both.
func (a *analyzer) joinStates(to, from state) state {
	if a.steps += len(from); to == nil {
		return from
	}
	for location, value := range to {
		if other := from[location]; other != nil {
			to[location] = a.join(value, other)
		} else {
			delete(to, location)
		}
	}
	return to
}

// assume returns a copy of s for the case that condition has the given outcome.
func (a *analyzer) assume(s state, condition *ir.Inst, outcome bool) state {
	a.steps++
	switch op := condition.Op; {
	case a.steps > maxSteps:
	case op == ir.Splat || op == ir.Not:
		return a.assume(s, condition.Arg(0), outcome == (op == ir.Splat))
	case op == ir.And && outcome || op == ir.Or && !outcome:
		return a.assume(a.assume(s, condition.Arg(0), outcome), condition.Arg(1), outcome)
	case op >= ir.SLt && op <= ir.ULe:
		lesser, greater, gap := condition.Arg(0), condition.Arg(1), Polynomial{}
		if !outcome {
			lesser, greater = greater, lesser
		}
		if outcome == (op == ir.SLt || op == ir.ULt) {
			gap = newConstant(1)
		}
		refined := maps.Clone(s)
		a.refine(refined, lesser, nil, a.getValue(s, greater).high.add(gap, -1))
		a.refine(refined, greater, a.getValue(s, lesser).low.add(gap, 1), nil)
		return refined
	}
	return maps.Clone(s)
}

// refine narrows a value to two bounds, and also the variable that it was computed from.
func (a *analyzer) refine(s state, inst *ir.Inst, low, high Polynomial) {
	for !a.getValue(s, inst).isExact() {
		if location, isLocal := a.findLoadedCell(s, inst); isLocal {
			s[location] = s[location].intersect(low, high)
		}
		switch s[cell{inst, inRegister}] = a.getValue(s, inst).intersect(low, high); inst.Op {
		case ir.Add:
			addend := a.getValue(s, inst.Arg(1))
			low, high = low.add(addend.high, -1), high.add(addend.low, -1)
		case ir.Splat, ir.SExt:
		default:
			return
		}
		inst = inst.Arg(0)
	}
}

// findLoadedCell returns the variable that load has read, if it is tracked.
func (a *analyzer) findLoadedCell(s state, load *ir.Inst) (cell, bool) {
	if load.Op != ir.Load {
		return cell{}, false
	}
	address := a.getValue(s, load.Arg(0))
	location := cell{address.local, int(address.low[""])}
	return location, address.isConstant() && s[location] != nil
}

// widen makes s hold for every iteration of a loop. A counter keeps the bound that it starts from,
// and gets the other one from the loop's condition.
func (a *analyzer) widen(s state, structure *analysis.Structure, loop *analysis.Construct) {
	update := func(location cell, next *ir.Inst, isCounter bool) {
		old := s[location]
		if old == nil {
			return
		}
		widened := &interval{pointer: old.pointer, local: old.local}
		if isCounter {
			step := a.getValue(s, next.Arg(1))
			if (next.Op == ir.Sub) == (step.low.estimate() < 0) {
				widened.low = old.low
			} else {
				widened.high = old.high
			}
			if step.isConstant() && !next.HasLanes() {
				widened.step = step.low[""]
			}
		}
		s[location] = widened
	}
	isSum := func(inst *ir.Inst) bool { return inst.Op == ir.Add || inst.Op == ir.Sub }
	for n, param := range loop.HeaderTerminator.Target().Params() {
		if latch := loop.Latch(); latch != nil {
			update(cell{param, inRegister}, latch.JumpArg(n), isSum(latch.JumpArg(n)))
		}
	}
	for _, block := range structure.BlocksIn(loop) {
		for inst := range block.Children() {
			switch a.steps++; inst.Op {
			case ir.Store:
				next := inst.Arg(1)
				variable, offset := analysis.WithoutConstantOffset(inst.Arg(0))
				update(cell{variable, offset}, next, isSum(next) && next.Arg(0).Op == ir.Load && next.Arg(0).Arg(0) == inst.Arg(0))
			case ir.Call:
				for _, arg := range inst.Args() {
					if arg.Op == ir.Var && arg.Arg(0).Op != ir.Bytes { // a scalar that is passed by reference
						s.invalidate(arg)
					}
				}
			}
		}
	}
}
