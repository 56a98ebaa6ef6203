package optimize

// This file has the rules for operations across lanes.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
)

func simplifyAcrossLanes(b *ir.Builder, inst *ir.Inst) *ir.Inst {
	switch inst.Op {
	case ir.Splat:
		switch x := inst.Arg(0); x.Op {
		case ir.Const:
			return b.Const(inst.Type(), x.Bits)
		case ir.Poison:
			return b.Poison(inst.Type())
		}
	case ir.Extract:
		return simplifyExtract(b, inst.Arg(0), inst.Arg(1))
	case ir.Insert:
		if x := inst.Arg(0); x.Op == ir.Const && inst.Arg(1).Op == ir.Const && inst.Arg(2).Op == ir.Const {
			return b.ConstLanes(x.Type(), func(n int) uint64 {
				if n == rewrite.LaneNumber(x, inst.Arg(1)) {
					return inst.Arg(2).Bits
				}
				return x.Lane(n)
			})
		}
	case ir.Shuffle:
		return simplifyShuffle(b, inst)
	case ir.Any, ir.All, ir.Bitmask:
		return simplifyMaskTest(b, inst)
	}
	return nil
}

func simplifyExtract(b *ir.Builder, x, lane *ir.Inst) *ir.Inst {
	if same := rewrite.ScalarOf(x); same != nil {
		return same
	}
	if lane.Op != ir.Const {
		return nil
	}
	n := rewrite.LaneNumber(x, lane)
	switch {
	case x.Op == ir.Const:
		return b.Const(x.Type().Element(), x.Lane(n))
	case x.Op == ir.Insert && x.Arg(1).Op == ir.Const:
		if rewrite.LaneNumber(x, x.Arg(1)) == n {
			return x.Arg(2)
		}
		return b.Extract(x.Arg(0), lane)
	case rewrite.IsConstShuffle(x):
		from, at := rewrite.ShuffleSource(x, n)
		return b.Extract(from, b.Int32(at))
	case (rewrite.WithConst(x, ir.Add) || rewrite.WithConst(x, ir.Offset)) && x.Arg(0).Op == ir.Splat:
		return b.Apply(x.Op, x.Arg(0).Arg(0), b.Extract(x.Arg(1), lane))
	}
	return nil
}

func simplifyShuffle(b *ir.Builder, inst *ir.Inst) *ir.Inst {
	x, t := inst.Arg(0), inst.Type()
	if same := rewrite.ScalarOf(x); same != nil && x == inst.Arg(1) {
		return b.Splat(t, same)
	}
	if !rewrite.IsConstShuffle(inst) {
		return nil
	}
	if x.Op == ir.Const && inst.Arg(1).Op == ir.Const {
		return b.ConstLanes(t, func(n int) uint64 {
			from, at := rewrite.ShuffleSource(inst, n)
			return from.Lane(at)
		})
	}
	// Look through one shuffle more for lanes that have come back to where they began.
	for _, throughInner := range []bool{false, true} {
		var identity *ir.Inst
		for n := range t.LaneCount() {
			from, at := rewrite.ShuffleSource(inst, n)
			if throughInner && rewrite.IsConstShuffle(from) {
				from, at = rewrite.ShuffleSource(from, at)
			}
			if at != n || from.Type() != t || n > 0 && from != identity {
				identity = nil
				break
			}
			identity = from
		}
		if identity != nil {
			return identity
		}
	}
	return nil
}

func simplifyMaskTest(b *ir.Builder, inst *ir.Inst) *ir.Inst {
	x := inst.Arg(0)
	count := x.Type().LaneCount()
	switch {
	case x.Op == ir.Const:
		var bits uint64
		for n := range count {
			bits |= x.Lane(n) & 1 << n
		}
		if inst.Op == ir.Bitmask {
			return b.Const(inst.Type(), bits)
		}
		if inst.Op == ir.Any && bits != 0 || bits == 1<<count-1 {
			return b.Ones(inst.Type())
		}
		return b.Zero(inst.Type())
	case inst.Op == ir.Bitmask:
		return nil
	case x.Op == ir.Splat && x.Type().IsBool():
		return x.Arg(0)
	case x.Op == ir.Not && inst.Op == ir.All:
		return b.Apply(ir.Not, b.Any(x.Arg(0)))
	}
	return nil
}
