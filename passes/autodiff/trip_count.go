package autodiff

// This file finds how many rounds a loop can have, by running just its counters.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

const (
	// maxCountedIterations is how many rounds are tried before a loop's length is called unknown.
	maxCountedIterations = 1 << 16
	// maxUndecidedIterations is that number while no test's outcome is known, as in "i < 8 && x > 0".
	maxUndecidedIterations = 256
	// maxCounterDepth is how deep an expression of counters may be.
	maxCounterDepth = 6
)

// maxIterations returns how often the header of a loop can run, or 0 if that is not known. Unless it
// is counted, that is only what [MaxIters] promises.
func maxIterations(s *analysis.Structure, loop *analysis.Construct) (iterations int, isCounted bool) {
	budget := maxCountedIterations
	promised, isPromised := loop.HeaderTerminator.Decoration[int](ir.MaxIterations)
	// The last round may only find that the loop is over.
	if promised = min(max(promised, 0), maxTapeLength) + 1; isPromised {
		budget = min(promised, budget)
	}
	// A loop's limits may depend on the counters of those around it.
	var nest []*analysis.Construct
	for c := loop; c != nil; c = rewrite.EnclosingLoop(c.Parent) {
		nest = slices.Insert(nest, 0, c)
		counter := &iterationCounter{Structure: s, known: ir.Mapping{}, budget: budget}
		if iterations := counter.run(nest); iterations > 0 {
			return iterations, true
		}
	}
	if isPromised {
		return promised, false
	}
	return 0, false
}

// unrollShortLoops writes out the loops that request it and are no longer than a vector, such as
// that of a dot product, so that they need no tape.
func unrollShortLoops(f *ir.Inst) {
	const vectorIterations = 5
	optimize.UnrollNests(f, func(s *analysis.Structure, loop *analysis.Construct) (int, bool) {
		if !loop.HeaderTerminator.Has(ir.Unroll) || loop.Latch() == nil {
			return 0, false
		}
		counter := &iterationCounter{Structure: s, known: ir.Mapping{}, budget: vectorIterations}
		iterations := counter.run([]*analysis.Construct{loop})
		return iterations - 1, iterations > 0
	}, func() {
		analysis.SortBlocks(f)
		tidyThread(f)
		for inst := range f.Insts() {
			if optimize.FoldBranch(inst); inst.Op.IsTyped() {
				if value := rewrite.FoldTyped(inst); value != nil {
					inst.Replace(value)
				}
			}
		}
		tidyThread(f)
	})
}

type iterationCounter struct {
	*analysis.Structure
	known  ir.Mapping // the values of loop parameters; nil for one that is no constant
	budget int
}

// run runs loops that are one inside another. It returns the most rounds of the last, or 0.
func (r *iterationCounter) run(nest []*analysis.Construct) (most int) {
	loop := nest[0]
	params := loop.HeaderTerminator.Target().Params()
	defer func() {
		for _, param := range params {
			delete(r.known, param)
		}
	}()
	for iteration, jump := 1, loop.HeaderTerminator; r.budget > 0; iteration, jump = iteration+1, loop.Latch() {
		r.budget--
		values := rewrite.MapSlice(jump.JumpArgs(), func(arg *ir.Inst) *ir.Inst { return r.evaluate(arg, maxCounterDepth) })
		for n, param := range params {
			r.known[param] = values[n]
		}
		exit, isDecided := r.exitTaken(loop)
		if !isDecided && iteration > maxUndecidedIterations {
			return 0
		}
		if len(nest) == 1 {
			most = iteration
		} else if exit == nil || r.Index(exit) > r.Index(nest[1].HeaderTerminator.Parent()) {
			inner := r.run(nest[1:])
			if inner == 0 {
				return 0
			}
			most = max(most, inner)
		}
		if exit != nil || loop.Latch() == nil {
			return max(most, 1)
		}
	}
	return 0
}

// exitTaken returns the block whose test is known to leave the loop in this round, if there is one,
// and reports whether the outcome of any such test is known.
func (r *iterationCounter) exitTaken(loop *analysis.Construct) (exit *ir.Inst, isDecided bool) {
	for _, block := range loop.Arms[0] {
		test := block.Last()
		if test.Op != ir.If {
			continue
		}
		for n, arm := range test.Successors() {
			if left := r.Leaves(arm.Last()); left == nil || left.Depth > loop.Depth {
				continue
			}
			if holds := r.evaluate(test.Condition(), maxCounterDepth); holds != nil {
				if isDecided = true; holds.IsZero() == (n == 1) {
					return block, true
				}
			}
		}
	}
	return nil, isDecided
}

// evaluate returns the constant that a value is in this round, or nil.
func (r *iterationCounter) evaluate(value *ir.Inst, depth int) *ir.Inst {
	switch {
	case value.Op == ir.Const:
		return value
	case depth == 0:
		return nil
	case analysis.Callee(value) != nil: // such as an array's getCount
		if last := value.Arg(0).First().Last(); last.Op == ir.Return && last.NumArgs() == 1 {
			return r.evaluate(last.Arg(0), depth-1)
		}
		return nil
	case value.Op == ir.Param && r.Has(value.Parent()) && r.Ends(value.Parent()) != nil:
		return r.evaluateChoice(value, r.Ends(value.Parent()), depth-1)
	case !value.Op.IsTyped():
		return r.known[value]
	}
	args := value.Args()
	for n := range args {
		if args[n] = r.evaluate(args[n], depth-1); args[n] == nil {
			return nil
		}
	}
	scratch := value.Module().New(value.Op, value.Type(), args...)
	defer scratch.Delete()
	return rewrite.FoldTyped(scratch)
}

// evaluateChoice is evaluate for the result of the construct c, if that is an "&&", an "||" or a "?:".
func (r *iterationCounter) evaluateChoice(param *ir.Inst, c *analysis.Construct, depth int) *ir.Inst {
	if c.HeaderTerminator.Op != ir.If {
		return nil
	}
	holds := r.evaluate(c.HeaderTerminator.Condition(), depth)
	if holds == nil {
		return nil
	}
	if jump := c.Arms[1-holds.Bits][0].Last(); jump.Op == ir.Br && jump.Target() == param.Parent() {
		return r.evaluate(jump.JumpArg(slices.Index(param.Parent().Params(), param)), depth)
	}
	return nil
}
