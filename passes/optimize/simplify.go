package optimize

// The simplify, tidy and fold passes rewrite one instruction at a time into something cheaper. Most
// rewrites are lines of simplify.rules. Those in Go return the value that replaces an instruction,
// or nil. What a rewrite builds is simplified as it is built.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

func Simplify(c *rewrite.Context, f *ir.Inst) { (&simplifier{Context: c, mode: gangMode}).run(f) }

func Tidy(c *rewrite.Context, f *ir.Inst) { (&simplifier{Context: c, mode: splitMode}).run(f) }

// A RewriteFunc returns the value that replaces inst, or nil. b inserts before inst.
type RewriteFunc func(b *ir.Builder, inst *ir.Inst) *ir.Inst

// SweepTyped simplifies each instruction of a GPU's function, and reports whether any changed.
// fallback gets the instructions that no rule matches.
func SweepTyped(f *ir.Inst, fallback RewriteFunc) (changed bool) {
	s := &simplifier{mode: gpuMode, fallback: fallback}
	return s.sweep(f) || s.changed
}

// SimplifyTyped returns the value that SweepTyped would replace inst with, or nil.
func SimplifyTyped(inst *ir.Inst, fallback RewriteFunc) *ir.Inst {
	return (&simplifier{mode: gpuMode, fallback: fallback}).simplify(inst)
}

type simplifier struct {
	*rewrite.Context // nil in gpuMode
	mode             mode
	fallback         RewriteFunc // for gpuMode
	changed          bool        // whether a value has been replaced or a store deleted
	depth            int
	// builders has one for each depth of rules, to save making one for each instruction.
	builders [maxRuleDepth]*ir.Builder
}

const (
	// MaxSimplifyIterations bounds the work on one function. A round only exposes more where a block
	// parameter or a branch has folded, so few functions need more than three.
	MaxSimplifyIterations = 8
	// maxRuleDepth bounds rules that set off further rules.
	maxRuleDepth = 16
)

func (s *simplifier) run(f *ir.Inst) {
	for range MaxSimplifyIterations {
		again := s.sweep(f)
		PruneValues(f)
		if !SimplifyControl(f) && !again {
			return
		}
	}
}

// sweep simplifies each instruction in source order, in which its operands have had their turn. Only
// a loop's back edge breaks that order, so only loop headers start the worklist. It reports whether
// a branch has folded behind the sweep.
func (s *simplifier) sweep(f *ir.Inst) (again bool) {
	reached := f.Module().NewMarks()
	reached.Add(f.First())
	var worklist []*ir.Inst
	for block := range f.Children() {
		if !reached.Has(block) {
			continue
		}
		s.changed = FoldParams(block, reached) || s.changed
		for inst := block.BodyStart(); inst != nil; {
			next := inst.Next()
			s.visit(inst, nil)
			inst = next
		}
		for _, next := range block.Last().Successors() {
			reached.Add(next)
		}
		if block.Last().Op == ir.Loop {
			worklist = append(worklist, block.Last())
		}
	}
	for len(worklist) > 0 {
		switch inst := rewrite.Pop(&worklist); {
		case inst.Parent() == nil || !reached.Has(inst.Parent()):
		case inst.Op == ir.Br || inst.Op == ir.Loop:
			s.changed = foldParams(inst.Target(), reached, &worklist) || s.changed
		default:
			wasBranch := rewrite.IsBranch(inst)
			s.visit(inst, &worklist)
			again = again || wasBranch && !rewrite.IsBranch(inst)
		}
	}
	return again
}

// visit simplifies one instruction. worklist, which may be nil, gets the users of one that is replaced.
func (s *simplifier) visit(inst *ir.Inst, worklist *[]*ir.Inst) {
	if inst.Op.IsTerminator() {
		if FoldBranch(inst); s.mode != gpuMode {
			invertNegatedBranch(inst)
		}
	} else if s.isNoOp(inst) {
		inst.Delete()
		s.changed = true
	} else if value := s.simplify(inst); value != nil {
		enqueueUsers(inst, worklist)
		inst.Replace(value)
		s.changed = true
	}
}

func enqueueUsers(value *ir.Inst, worklist *[]*ir.Inst) {
	if worklist != nil {
		*worklist = append(*worklist, value.Users()...)
	}
}

// FoldParams replaces each parameter of block that can only ever get one value. The jumps that
// count are those from reached blocks, and a loop's back edge.
func FoldParams(block *ir.Inst, reached ir.Marks) (changed bool) {
	return foldParams(block, reached, nil)
}

func foldParams(block *ir.Inst, reached ir.Marks, worklist *[]*ir.Inst) (changed bool) {
	if block.First().Op != ir.Param || block.Prev() == nil {
		return false
	}
	jumps := block.Jumps()
	isHeader := block.Prev().Last().Op == ir.Loop
	for n, param := range block.Params() {
		var only *ir.Inst
		for _, jump := range jumps {
			arg := jump.JumpArg(n)
			if arg == param || arg == only || !isHeader && !reached.Has(jump.Parent()) {
				continue
			}
			if only != nil {
				only = param
				break
			}
			only = arg
		}
		if only != nil && only != param && param.IsUsed() {
			enqueueUsers(param, worklist)
			param.ReplaceUses(only)
			changed = true
		}
	}
	return changed
}

// isNoOp reports whether inst is a write that changes nothing.
func (s *simplifier) isNoOp(inst *ir.Inst) bool {
	switch inst.Op {
	case ir.Store:
		return inst.Arg(1).Op == ir.Poison || s.mode == gpuMode && inst.Arg(0).Op.IsOneOf(ir.Poison, ir.ZeroValue)
	case ir.Scatter, ir.MaskedStore:
		return inst.Arg(2).IsZero()
	}
	return false
}

func (s *simplifier) simplify(inst *ir.Inst) *ir.Inst {
	foldConstant := rewrite.FoldConstant
	switch {
	case s.depth >= maxRuleDepth:
		return nil
	case s.mode == gpuMode:
		foldConstant = rewrite.FoldTyped
	case s.Module.PerThread && inst.NeedsLowering(): // the other modes' rules are for signless types
		return nil
	}
	if value := foldConstant(inst); value != nil {
		return value
	}
	if s.mode != gpuMode && inst.Op.IsCommutative() && inst.Arg(0).Op == ir.Const {
		inst.SetArgs(inst.Arg(1), inst.Arg(0)) // the rules look for constants on the right
	}
	b := s.builders[s.depth]
	if b == nil {
		b = ir.Before(inst)
		b.Simplify, s.builders[s.depth] = s.simplify, b
	}
	b.SetBefore(inst)
	s.depth++
	value := s.applyRules(b, inst)
	s.depth--
	return value
}

func (s *simplifier) applyRules(b *ir.Builder, inst *ir.Inst) *ir.Inst {
	if s.mode == gangMode && inst.HasLanes() && inst.IsLanewise() {
		// What every lane would compute alike is computed once.
		if args := rewrite.ScalarArgs(inst); args != nil {
			return b.Splat(inst.Type(), b.Emit(inst.Op, inst.Type().Element(), args...))
		}
		if inst.Op == ir.Select && inst.Arg(0).HasLanes() {
			bypassBlends(inst.Arg(1), inst.Arg(0), 0)
		}
	}
	if value := s.applyFirstRule(b, inst); value != nil {
		return value
	}
	if s.mode == gpuMode {
		return s.fallback(b, inst)
	}
	if inst.Op.ReadsMemory() || inst.Op.WritesMemory() {
		return simplifyMemory(b, inst)
	}
	return simplifyAcrossLanes(b, inst)
}

// simplifyMemory has the rules for loads, stores and calls.
func simplifyMemory(b *ir.Builder, inst *ir.Inst) *ir.Inst {
	switch inst.Op {
	case ir.Load:
		return foldLoad(inst)
	case ir.Gather, ir.MaskedLoad:
		if inst.Arg(1).IsZero() {
			return b.Poison(inst.Type())
		}
		if inst.Op == ir.MaskedLoad && (inst.Arg(1).IsOnes() || analysis.AccessOf(inst).InBounds()) {
			return b.Load(inst.Type(), inst.Arg(0))
		}
	case ir.MaskedStore:
		address, value, lanes := inst.Arg(0), inst.Arg(1), inst.Arg(2)
		if lanes.IsOnes() {
			return b.Store(address, value)
		}
		if access := analysis.AccessOf(inst); access.InBounds() && ir.MayRewrite(access.Base) {
			return b.Store(address, b.Select(lanes, value, b.Load(value.Type(), address)))
		}
	case ir.Call:
		if target := inst.Arg(0); target.Op == ir.FuncAddress {
			args := inst.Args()[1:]
			if target.Arg(0).Type() == b.FuncType(inst.Type(), rewrite.MapSlice(args, (*ir.Inst).Type)...) {
				return b.Call(target.Arg(0), args...)
			}
		}
	}
	return nil
}

// foldLoad returns what a load from a constant table gives.
func foldLoad(load *ir.Inst) *ir.Inst {
	a, t := analysis.AccessOf(load), load.Type()
	if !a.InBounds() || !a.IsImmutable() || a.Base.NumArgs() != 2 || t.IsBool() {
		return nil
	}
	data, size := a.Base.Arg(1).Text(), t.Element().ByteSize()
	return load.Module().ConstLanes(t, func(lane int) (bits uint64) {
		start := a.Offset + lane*size
		for n := range min(size, len(data)-start) {
			bits |= uint64(data[start+n]) << (8 * n)
		}
		return bits
	})
}

// CleanUp folds what a bigger change to f has exposed.
func CleanUp(c *rewrite.Context, f *ir.Inst) {
	analysis.SortBlocks(f)
	Simplify(c, f)
	if PromoteVars(f, rewrite.AllVars(f)) {
		Simplify(c, f)
	}
}

// Simplifying returns the rules as a builder's hook, so that new code is simple from the start.
func Simplifying(c *rewrite.Context) func(*ir.Inst) *ir.Inst {
	return (&simplifier{Context: c, mode: gangMode}).simplify
}
