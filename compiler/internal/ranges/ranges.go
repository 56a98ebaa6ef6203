// Package ranges estimates which bytes an exported ISPC function accesses through each pointer
// argument, in terms of its integer arguments. It is an abstract interpretation over symbolic
// intervals, in one forward pass over the front end's IR, and it follows calls.
//
// The results size the arrays in the playground's Call tab. They are estimates: the analysis
// ignores overflow, and compares bounds by their values for typical arguments.
package ranges

import (
	"fmt"
	"maps"
	"strconv"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// An Access is a read or a write through an argument. Pointers and symbols are named by location:
// "n" is a parameter, and "mesh@4" is the value 4 bytes into what mesh points to.
type Access struct {
	Pointer string `json:"pointer"`
	IsWrite bool   `json:"isWrite"`
	// Last is the highest byte offset at which the access starts, or nil if that is unknown.
	Last       Polynomial  `json:"last"`
	Size       int         `json:"size"`
	Dimensions []Dimension `json:"dimensions"`
}

// A Dimension is an index that stays below Count, and moves the address by Stride bytes.
type Dimension struct {
	Count  Polynomial `json:"count"`
	Stride Polynomial `json:"stride"`
}

// These limits keep the time for each export constant, and the recursion shallow.
const maxSteps, maxCallDepth = 300_000, 12

type analyzer struct {
	accesses []Access
	recorded map[string]bool
	steps    int
	// values has the latest result of each instruction.
	values map[*ir.Inst]*interval
	// active has the functions on the call stack.
	active map[*ir.Inst]bool
}

// FindAccesses returns the distinct accesses of an export, or none if it is too large to analyze.
func FindAccesses(export *ir.Inst) []Access {
	a := &analyzer{recorded: map[string]bool{}, values: map[*ir.Inst]*interval{}, active: map[*ir.Inst]bool{}}
	entry := state{}
	for _, param := range export.First().Params() {
		entry[cell{param, inRegister}] = newSymbol(param, param.Name())
	}
	if a.runFunction(export, entry); a.steps > maxSteps {
		return nil
	}
	return a.accesses
}

// newSymbol returns the interval of a value that the caller supplies.
func newSymbol(value *ir.Inst, name string) *interval {
	switch t := value.Type(); {
	case t.Element().Op == ir.Ptr:
		return &interval{pointer: name, low: Polynomial{}, high: Polynomial{}}
	case t.IsInteger() && name != "":
		return newExact(Polynomial{name: 1})
	}
	return &interval{}
}

// runFunction returns the state at the function's returns, with its result in the function's own cell.
func (a *analyzer) runFunction(f *ir.Inst, entry state) state {
	a.active[f] = true
	defer delete(a.active, f)
	structure, incoming := analysis.GetStructure(f), map[*ir.Inst]state{f.First(): entry}
	a.steps += len(structure.Blocks)
	for _, block := range structure.Blocks {
		s := incoming[block]
		if s == nil || a.steps > maxSteps {
			continue
		}
		// Blocks are in source order, so only a back edge leads to one that has run already.
		jump := func(target *ir.Inst, s state) { incoming[target] = a.joinStates(incoming[target], s) }
		for inst := range block.Children() {
			switch a.steps++; inst.Op {
			case ir.If:
				jump(inst.Arg(2), a.assume(s, inst.Arg(1), true))
				jump(inst.Arg(3), a.assume(s, inst.Arg(1), false))
			case ir.Br, ir.Loop:
				for n, param := range inst.Target().Params() {
					s[cell{param, inRegister}] = a.getValue(s, inst.JumpArg(n))
				}
				if inst.Op == ir.Loop {
					a.widen(s, structure, structure.Opens(block))
				}
				jump(inst.Target(), s)
			case ir.Switch, ir.Region, ir.Unmasked:
				for _, arm := range inst.Args()[1:] {
					if arm.Op == ir.Block {
						jump(arm, maps.Clone(s))
					}
				}
			case ir.Return:
				if inst.NumArgs() == 1 {
					s[cell{f, inRegister}] = a.getValue(s, inst.Arg(0))
				}
				jump(f, s)
			default:
				a.values[inst] = a.evaluate(s, inst)
			}
		}
	}
	return incoming[f]
}

func (a *analyzer) getValue(s state, inst *ir.Inst) *interval {
	if v := s[cell{inst, inRegister}]; v != nil {
		return v
	}
	if v := a.values[inst]; v != nil {
		return v
	}
	if inst.Op != ir.Const || !inst.Type().IsInteger() {
		return &interval{}
	}
	getLane := func(n int) float64 { return float64(ir.SignExtend(inst.Lane(n), inst.Type().Width())) }
	low, high := getLane(0), getLane(0)
	for n := range inst.Type().LaneCount() {
		low, high = min(low, getLane(n)), max(high, getLane(n))
	}
	return &interval{low: newConstant(low), high: newConstant(high)}
}

// evaluate returns the result of an instruction, and applies its effects to s.
func (a *analyzer) evaluate(s state, inst *ir.Inst) *interval {
	operand := func(n int) *interval { return a.getValue(s, inst.Arg(n)) }
	switch op := inst.Op; {
	case op == ir.Var:
		return &interval{local: inst, low: Polynomial{}, high: Polynomial{}}
	case rewrite.IsAccess(inst):
		return a.evaluateAccess(s, inst)
	case op == ir.MemMove || op == ir.MemSet:
		lastByte := operand(2).add(newExact(newConstant(-1)))
		a.record(operand(0).add(lastByte), true, 1)
		a.record(operand(1).add(lastByte), false, 1)
		s.invalidate(operand(0).local)
	case op == ir.Call:
		return a.evaluateCall(s, inst)
	case inst.Type().IsFloat():
	case op == ir.ZExt && inst.Arg(0).Type().Width() <= 16 && !operand(0).isExact():
		return operand(0).intersect(Polynomial{}, newConstant(float64(int(1)<<inst.Arg(0).Type().Width()-1)))
	case op == ir.Splat || op == ir.Extract || op == ir.Bitcast || op >= ir.SExt && op <= ir.Narrow:
		return operand(0)
	case op == ir.Neg:
		return operand(0).multiply(newExact(newConstant(-1)))
	case op == ir.Select:
		return a.join(a.evaluateArm(s, inst, true), a.evaluateArm(s, inst, false))
	case inst.NumArgs() == 2:
		return evaluateArithmetic(op, operand(0), operand(1))
	}
	return &interval{}
}

// evaluateArm returns one operand of a select, given that it is the chosen one.
func (a *analyzer) evaluateArm(s state, selection *ir.Inst, outcome bool) *interval {
	arm := selection.Arg(2)
	if outcome {
		arm = selection.Arg(1)
	}
	refined := a.assume(s, selection.Arg(0), outcome)
	if location, isLocal := a.findLoadedCell(s, arm); isLocal {
		return refined[location]
	}
	return a.getValue(refined, arm)
}

func (a *analyzer) evaluateAccess(s state, inst *ir.Inst) *interval {
	address, size := a.getValue(s, inst.Arg(0)), rewrite.AccessType(inst).ByteSize()
	if inst.Arg(0).HasLanes() {
		size = rewrite.AccessType(inst).Element().ByteSize()
	}
	a.record(address, inst.Op.WritesMemory(), size)
	location := cell{address.local, int(address.low[""])}
	switch isFixed := address.isConstant(); {
	case rewrite.AccessType(inst).IsFloat():
	case inst.Op.WritesMemory() && isFixed && address.local != nil:
		s[location] = a.getValue(s, inst.Arg(1))
	case inst.Op.WritesMemory():
		a.recordEscape(a.getValue(s, inst.Arg(1)))
		s.invalidate(address.local)
	case isFixed && address.pointer != "":
		return newSymbol(inst, address.pointer+"@"+strconv.Itoa(location.offset))
	case isFixed && s[location] != nil:
		return s[location]
	}
	return &interval{}
}

func (a *analyzer) evaluateCall(s state, call *ir.Inst) *interval {
	callee, isRelevant := call.Arg(0), call.Type().IsInteger()
	canEnter := callee.Op == ir.Func && callee.First() != nil && !a.active[callee] && len(a.active) < maxCallDepth
	entry := maps.Clone(s)
	a.steps += len(s)
	for n, arg := range call.Args()[1:] {
		value := a.getValue(s, arg)
		isRelevant = isRelevant || value.pointer != "" || value.local != nil
		if canEnter {
			entry[cell{callee.First().Params()[n], inRegister}] = value
		} else {
			a.recordEscape(value)
			s.invalidate(value.local)
		}
	}
	if !canEnter || !isRelevant {
		return &interval{}
	}
	exit := a.runFunction(callee, entry)
	for location := range s {
		if exit[location] != nil {
			s[location] = exit[location]
		}
	}
	return a.getValue(exit, callee)
}

func (a *analyzer) record(address *interval, isWrite bool, size int) {
	if address.pointer == "" {
		return
	}
	access := Access{address.pointer, isWrite, address.high, size, address.dimensions}
	if key := fmt.Sprint(access, access.Last == nil); !a.recorded[key] {
		a.recorded[key], a.accesses = true, append(a.accesses, access)
	}
}

// recordEscape records that anything may be read through a pointer that is no longer tracked.
func (a *analyzer) recordEscape(v *interval) { a.record(&interval{pointer: v.pointer}, false, 1) }
