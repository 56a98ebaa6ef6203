package autodiff

// This file handles a loop that runs for more iterations than its [MaxIters]. The tape of such a
// loop is a ring buffer, so it contains the last iterations. Whenever the backward sweep has used
// those up, it refills the tape by replaying the loop (replay.go). If that is impossible, the CPU
// traps, and a GPU, which cannot, makes every derivative that the loop contributes to NaN.

import (
	"fmt"
	"math"
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// tapeIndex returns the element of a loop's tape for the current iteration of either sweep.
func (s *backwardSweep) tapeIndex(b *ir.Builder, at rewinding, isForward bool) *ir.Inst {
	wrap := func(b *ir.Builder, iteration *ir.Inst) *ir.Inst {
		u32 := b.Type(ir.U32)
		return b.Emit(ir.Rem, u32, b.Emit(ir.Convert, u32, iteration), b.Int(u32, s.lengths[at.loop]))
	}
	switch {
	case !s.mayOverrun[at.loop] && isForward:
		return s.counter(at.loop)
	case !s.mayOverrun[at.loop]:
		return at.iteration
	case isForward:
		return wrap(b, s.counter(at.loop))
	}
	// Here the iteration may differ between lanes, and counting is much cheaper than dividing each.
	if s.ringIndices[at.loop] == nil {
		header := at.iteration.Parent()
		headerTerminator := header.Jumps()[0]
		headerTerminator.AppendArgs(wrap(ir.Before(headerTerminator), at.last))
		s.ringIndices[at.loop] = header.AddParam(s.Type(ir.U32), "index")
	}
	return s.ringIndices[at.loop]
}

// refillTape ends an iteration of the innermost loop of the backward sweep. It returns the tape index
// for the next, and whether an overrun is left to invalidateInputs.
func (s *backwardSweep) refillTape(current rewinding) (nextIndex *ir.Inst, isUnrecoverable bool) {
	boolean, u32, index := s.Type(ir.Bool), s.Type(ir.U32), s.tapeIndex(s.Builder, current, false)
	wraps := s.Emit(ir.Eq, boolean, index, s.Zero(u32))
	isExhausted := s.Emit(ir.And, boolean, wraps, s.Emit(ir.Gt, boolean, current.iteration, s.Int32(0)))
	replay := s.planReplay()
	s.If(isExhausted, func() {
		if clear(s.fetched); replay != nil {
			replay.emit()
			return
		}
		s.EmitIntrinsic(intrinsic.Require, s.Type(ir.Void), s.Zero(boolean)).DecorateWith(ir.TrapMessage, fmt.Sprintf(
			"the loop ran for more iterations than its [MaxIters(%d)], and bwd_diff cannot recompute them", s.lengths[current.loop]-1))
		s.Store(s.getOverrunFlag(), s.Ones(boolean))
	}, nil)
	clear(s.fetched)
	return s.Emit(ir.Sub, u32, s.Select(wraps, s.Int(u32, s.lengths[current.loop]), index), s.Int(u32, 1)), replay == nil
}

// getOverrunFlag returns the variable that is true once the tape has lacked an iteration.
func (s *backwardSweep) getOverrunFlag() *ir.Inst {
	if s.overrunFlag == nil {
		s.overrunFlag = zeroed(ir.Before(s.f.First().Last()), s.Type(ir.Bool), "overrun")
	}
	return s.overrunFlag
}

// invalidateInputs makes the adjoint of each input of a loop NaN, if there was an overrun.
func (s *backwardSweep) invalidateInputs(loop *analysis.Construct) {
	inputs := loop.HeaderTerminator.JumpArgs()
	for _, block := range s.BlocksIn(loop) {
		for inst := range block.Children() {
			inputs = append(inputs, inst.Args()...)
		}
	}
	s.invalidateAdjoints(slices.DeleteFunc(inputs, func(value *ir.Inst) bool {
		return !s.active[value] || s.Contains(loop, ir.RootOf(value).Parent())
	}))
}

// invalidateOutputs does the same for the outputs of a call in a loop. A custom derivative may add
// to a buffer, which invalidateInputs does not reach.
func (s *backwardSweep) invalidateOutputs(call *ir.Inst) {
	if slices.ContainsFunc(s.rewinding, func(at rewinding) bool { return at.loop.HeaderTerminator.Has(ir.MaxIterations) }) {
		s.invalidateAdjoints(slices.DeleteFunc(append(s.outputsOf(call), call), func(value *ir.Inst) bool { return !s.active[value] }))
	}
}

func (s *backwardSweep) invalidateAdjoints(values []*ir.Inst) {
	s.If(s.LoadVar(s.getOverrunFlag()), func() {
		seen := map[*ir.Inst]bool{}
		for _, value := range values {
			if root := ir.RootOf(value); !seen[root] {
				seen[root] = true
				adjoint := s.adjoint(root)
				s.Store(adjoint, s.makeNaN(adjoint.Type().Arg(0)))
			}
		}
	}, nil)
}

// makeNaN returns a shadow of type t in which every float is NaN.
func (s *backwardSweep) makeNaN(t *ir.Inst) *ir.Inst {
	switch {
	case !s.carries(t):
		return s.ZeroValue(t)
	case t.IsFloat():
		return s.Float(t, math.NaN())
	case t.Op == ir.AnyValue:
		return s.Emit(ir.Reinterpret, t, s.makeNaN(s.Compound(ir.Array, s.Type(ir.F32), rewrite.AsWords(t).Arg(1))))
	case rewrite.IsRecord(t):
		return s.Emit(ir.Make, t, rewrite.MapSlice(t.FieldTypes(), s.makeNaN)...)
	}
	return s.Emit(ir.Fill, t, s.makeNaN(t.Arg(0)))
}
