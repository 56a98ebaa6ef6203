package simd

// The interleave pass is unroll-and-jam for the loop of a foreach, or over a thread group. It runs
// two or four consecutive gangs as one wider gang, which gives the processor independent chains of
// work to overlap, and fills whole vectors with 8-bit and 16-bit lanes. programCount does not change.
// The original loop stays, for the gangs that remain and for when a run-time alias check fails.
//
// This file finds the loops that can be interleaved. interleave_cost.go chooses the factor,
// interleave_dependences.go checks memory, and interleave_emit.go writes the new loop.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// A gangLoop is a counted loop each of whose iterations runs one gang.
type gangLoop struct {
	rewrite.CountedLoop
	*rewrite.Divergence
	construct *analysis.Construct
	blocks    []*ir.Inst
	kinds     ir.Table[valueKind]
	factor    int
	// isSafe is a bool, computed before the loop, that says whether the gangs' accesses can be reordered.
	isSafe *ir.Inst
}

// A valueKind says how a value in a gangLoop relates to its counterparts in the following gangs.
type valueKind uint8

const (
	// sharedValue is equal in all the gangs.
	sharedValue valueKind = iota
	// perGangValue depends on the loop's counter, or on a variable of the gang's own.
	perGangValue
	// carriedValue depends on the previous gang's, as a running sum does.
	carriedValue
)

func Interleave(c *rewrite.Context) {
	budget := maxInterleavedTotal
	for f := range c.Module.Funcs() {
		loops := findGangLoops(c, f, &budget)
		for _, l := range loops {
			c.Remark(l.Entry.Pos, "interleaved %d gangs%s", l.factor, l.describeCheck())
			l.emit(c)
		}
		if len(loops) > 0 {
			analysis.SortBlocks(f)
			optimize.Simplify(c, f)
		}
	}
}

func (l *gangLoop) describeCheck() string {
	if l.isSafe.IsOnes() {
		return ""
	}
	return ", if a run-time check finds that their accesses do not overlap"
}

// findGangLoops returns the innermost loops of f that can be interleaved and gain from it.
func findGangLoops(c *rewrite.Context, f *ir.Inst, budget *int) (loops []*gangLoop) {
	s := analysis.GetStructure(f)
	var divergence *rewrite.Divergence
	hasGangLoop := map[*analysis.Construct]bool{}
	for _, construct := range slices.Backward(s.Constructs) {
		if counted, ok := matchGangLoop(construct); ok && !hasGangLoop[construct] {
			if divergence == nil {
				divergence = rewrite.NewDivergence(s, func(branch *ir.Inst) bool { return isMaskTest(branch.Condition()) })
			}
			hasGangLoop[construct] = true
			l := &gangLoop{CountedLoop: counted, Divergence: divergence, construct: construct, blocks: s.BlocksIn(construct)}
			if reason := l.plan(c, budget); reason != "" {
				c.Remark(l.Entry.Pos, "gangs are not interleaved: %s", reason)
			} else {
				loops = append(loops, l)
			}
		}
		hasGangLoop[construct.Parent] = hasGangLoop[construct.Parent] || hasGangLoop[construct]
	}
	return loops
}

// matchGangLoop accepts a loop that steps by the gang size or, as foreach_tiled does, by half of it.
func matchGangLoop(construct *analysis.Construct) (rewrite.CountedLoop, bool) {
	entry := construct.HeaderTerminator
	if !construct.IsLoop() || entry.Has(ir.NoUnroll) && !entry.Has(ir.Unordered) {
		return rewrite.CountedLoop{}, false
	}
	loop, ok := rewrite.MatchCountedLoop(entry.Target())
	lanes := entry.Module().Lanes
	return loop, ok && !loop.IsInclusive() && (loop.Step.IsInt(lanes) || loop.Step.IsInt(lanes/2)) && !loop.Step.IsInt(1)
}

// plan sets the factor and the run-time check, or returns why the loop is not interleaved.
func (l *gangLoop) plan(c *rewrite.Context, budget *int) (reason string) {
	size := rewrite.CountInstructions(l.blocks)
	if size > min(maxInterleavedSize, *budget) {
		return "the loop is too large"
	}
	optimize.HoistLoop(l.Structure, l.construct)
	header := l.blocks[0]
	if l.isInside(l.Limit) || header.BodyStart() != l.Test || l.Test.Next() != header.Last() || l.Test.OnlyUser() == nil {
		return "the loop's limit is not invariant"
	}
	l.classifyValues()
	for _, block := range l.blocks[1:] {
		for inst := range block.Children() {
			if reason := l.findUnsupported(inst); reason != "" {
				return reason
			}
		}
	}
	if l.factor, reason = l.chooseFactor(); reason != "" {
		return reason
	}
	if l.isSafe = l.buildAliasCheck(c); l.isSafe.IsZero() {
		return "one gang may access memory that another writes"
	}
	*budget -= size
	return ""
}

func (l *gangLoop) isInside(value *ir.Inst) bool {
	return l.Contains(l.construct, value.Parent())
}

// classifyValues fills in kinds. Each repetition can only raise a kind, at an inner loop's back edge.
func (l *gangLoop) classifyValues() {
	for _, param := range l.blocks[0].Params() {
		l.kinds.Set(param, carriedValue)
	}
	l.kinds.Set(l.Param, perGangValue)
	raise := func(value *ir.Inst, kind valueKind) bool {
		if kind <= l.kinds.Get(value) {
			return false
		}
		l.kinds.Set(value, kind)
		return true
	}
	for changed := true; changed; {
		changed = false
		for _, block := range l.blocks[1:] {
			for inst := range block.Children() {
				if inst.Op == ir.Var {
					raise(inst, perGangValue)
				}
				for n := range inst.NumArgs() {
					raise(inst, l.kinds.Get(inst.Arg(n)))
				}
			}
			if jump := block.Last(); (jump.Op == ir.Br || jump.Op == ir.Loop) && jump != l.Latch && l.Contains(l.construct, jump.Target()) {
				for n, param := range jump.Target().Params() {
					changed = raise(param, l.kinds.Get(jump.JumpArg(n))) && l.Index(jump.Target()) <= l.Index(block) || changed
				}
			}
		}
	}
}

// isMaskTest reports whether condition is true if some lane is active. Such a test can be made for
// several gangs together, so that one of them may then run with an empty mask.
func isMaskTest(condition *ir.Inst) bool {
	if condition.Op == ir.And || condition.Op == ir.Or {
		return condition.Arg(0).Op == ir.Any || condition.Arg(1).Op == ir.Any
	}
	return condition.Op == ir.Any
}

// canWidenTest reports whether the gangs can share one branch on condition.
func (l *gangLoop) canWidenTest(condition *ir.Inst) bool {
	if condition.Op == ir.Any || l.kinds.Get(condition) == sharedValue {
		return true
	}
	return isMaskTest(condition) && !slices.ContainsFunc(condition.Args(), func(arg *ir.Inst) bool {
		return arg.Op != ir.Any && l.kinds.Get(arg) != sharedValue
	})
}

// findUnsupported returns why inst keeps the loop from being interleaved, or "".
func (l *gangLoop) findUnsupported(inst *ir.Inst) string {
	op, kind := inst.Op, l.kinds.Get(inst)
	switch {
	case inst == l.Latch || inst == l.blocks[0].Last().Arg(3).First():
		return ""
	case op == ir.Return || op == ir.Br && !l.Contains(l.construct, inst.Target()):
		return "the loop has an early exit"
	case op == ir.Unreachable && (l.Ends(inst.Parent()) == nil || len(inst.Parent().Jumps()) > 0):
		return "the loop may trap"
	case op.WritesMemory() && !rewrite.IsAccess(inst) && !analysis.IsPure(inst):
		return "the loop has a call or another side effect"
	case kind == carriedValue && (!analysis.CanSpeculate(inst) || op == ir.Load || l.Enclosing(inst.Parent()) != l.construct):
		return "each gang depends on the one before it"
	case kind == sharedValue:
		return ""
	case rewrite.IsBranch(inst) && (!l.Entry.Has(ir.LaneIndependent) || !l.canWidenTest(inst.Condition())):
		return "a uniform branch may differ between gangs"
	case l.mayHaveEmptyMask(inst) && !l.isSafeWithEmptyMask(inst):
		return "a uniform operation under a varying condition may trap"
	}
	return ""
}

func (l *gangLoop) mayHaveEmptyMask(inst *ir.Inst) bool {
	around := l.Around(inst.Parent())
	return around != nil && around.Depth > l.construct.Depth
}

func (l *gangLoop) isSafeWithEmptyMask(inst *ir.Inst) bool {
	isPerGangScalar := func(value *ir.Inst) bool { return !value.HasLanes() && l.kinds.Get(value) != sharedValue }
	switch op := inst.Op; {
	case op == ir.Load || op == ir.Store:
		// The gang that is active accesses the same offset in its own copy of the variable.
		return !slices.ContainsFunc(rewrite.Linearize(inst.Arg(0), nil).Terms, func(t rewrite.Term) bool {
			return t.Value.Op != ir.Var && isPerGangScalar(t.Value)
		})
	case op == ir.Call:
		return !slices.ContainsFunc(inst.Args(), isPerGangScalar)
	case op.IsDivision():
		// The mask pass has made the divisor 1 in inactive lanes, unless the optimizer has found it needless.
		return analysis.CanSpeculate(inst) || inst.HasLanes() && inst.Arg(1).Op == ir.Select
	}
	return true
}
