package simd

// The mask pass makes the execution mask explicit. After it, every branch is on one bool.
//
// The mask lives in a variable, and every function that is not exported takes it as one more
// parameter. A branch on lanes becomes its arms one after another, each under its own mask. A jump
// that only some lanes take records them as having arrived at its target, and goes on with the
// next lanes that are waiting. Code never runs with an empty mask.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

func Mask(c *rewrite.Context) {
	m := c.Module
	inactiveLaneReaders := findInactiveLaneReaders(m)
	independent := map[*ir.Inst]bool{}
	for _, f := range analysis.NewCallGraph(m).BottomUp {
		for inst := range f.Insts() {
			if inst.NeedsLowering() || inst.Op == ir.Intrinsic {
				name, _ := inst.GetOperation()
				c.Diagnostics.Errorf(inst.Pos, "%q has no body to mask: run link-library first", name)
				return
			}
		}
		if m.Lanes == 1 {
			maskSingleLane(f)
		} else {
			maskFunc(f, inactiveLaneReaders, independent)
		}
		analysis.SortBlocks(f)
	}
	m.Masked = true
}

// maskSingleLane handles a gang of one, whose lane is active whenever code runs.
func maskSingleLane(f *ir.Inst) {
	m := f.Module()
	for inst := range f.Insts() {
		switch {
		case inst.Op == ir.ActiveMask:
			inst.Replace(m.Ones(m.MaskType()))
		case inst.Op == ir.Unmasked:
			inst.Op = ir.Region
		case isVaryingBranch(inst):
			inst.SetArg(1, ir.Before(inst).Extract(inst.Condition(), m.Int32(0)))
		}
	}
}

func isVaryingBranch(inst *ir.Inst) bool {
	return rewrite.IsBranch(inst) && inst.Condition().HasLanes()
}

type masker struct {
	*blendAnalysis
	b *ir.Builder
	// current is the variable that contains the execution mask.
	current *ir.Inst
	// arrived has, for each divergent construct that lanes can escape from, the variable that
	// contains the lanes waiting at its merge block.
	arrived map[*analysis.Construct]*ir.Inst
	vars    []*ir.Inst
}

func maskFunc(f *ir.Inst, inactiveLaneReaders, independent map[*ir.Inst]bool) {
	d := rewrite.NewDivergence(optimize.PruneBlocks(f), isVaryingBranch)
	if d.Divergent[d.Body] {
		mergeReturns(f)
		d = rewrite.NewDivergence(analysis.SortBlocks(f), isVaryingBranch)
	}
	demoted := demoteAcrossMerges(d)
	k := &masker{
		blendAnalysis: newBlendAnalysis(d, inactiveLaneReaders),
		b:             ir.Before(f.First().BodyStart()),
		arrived:       map[*analysis.Construct]*ir.Inst{},
		vars:          demoted,
	}
	k.markIndependentLoops(f, independent)
	initial := k.b.Ones(k.b.MaskType())
	if ir.TakesMask(f) {
		initial = f.First().AddParam(initial.Type(), "mask")
		f.SetType(k.b.FuncType(f.Type().ResultType(), append(f.Type().ParamTypes(), initial.Type())...))
	}
	k.current = k.newMaskVar("mask")
	k.rewriteInstructions()
	k.b.SetBefore(k.current.Next())
	k.b.Store(k.current, initial)
	k.rewriteArm(d.Body.Arms[0], nil)
	analysis.SortBlocks(f)
	optimize.PromoteVars(f, k.vars)
}

func (k *masker) newMaskVar(name string) *ir.Inst {
	v := k.b.Var(k.b.MaskType(), name)
	k.vars = append(k.vars, v)
	return v
}

func (k *masker) active() *ir.Inst { return k.b.LoadVar(k.current) }

// rewriteInstructions gives the mask to each instruction that was under it implicitly.
func (k *masker) rewriteInstructions() {
	b := k.b
	for _, block := range k.Blocks {
		for inst := range block.Children() {
			b.SetBefore(inst)
			switch {
			case inst.Op == ir.ActiveMask:
				inst.Replace(k.active())
			case inst.Op == ir.Call && (inst.Arg(0).Op != ir.Func || analysis.Callee(inst) != nil):
				inst.AppendArgs(k.active())
			case inst.Op == ir.Store && inst.Arg(1).HasLanes() && k.mustBlend(inst):
				address, value := inst.Arg(0), inst.Arg(1)
				if ir.MayRewrite(analysis.Root(address)) {
					inst.SetArg(1, b.Select(k.active(), value, b.Load(value.Type(), address)))
				} else {
					inst.Replace(b.Do(ir.MaskedStore, address, value, k.active()))
				}
			case inst.Op.IsDivision() && inst.HasLanes() && !analysis.CanSpeculate(inst):
				inst.SetArg(1, b.Select(k.active(), inst.Arg(1), b.Int(inst.Type(), 1)))
			}
		}
	}
}

// rewriteArm rewrites the control flow of an arm. resume is where the gang goes on when the
// lanes that are running have all stopped to wait.
func (k *masker) rewriteArm(blocks []*ir.Inst, resume *ir.Inst) {
	for _, block := range blocks {
		last := block.Last()
		if c := k.Opens(block); c != nil {
			k.rewriteConstruct(c, resume)
		} else if target := k.Leaves(last); k.Divergent[target] {
			k.b.SetBefore(last)
			k.arrive(target, k.active())
			last.SetArgs(resume)
		}
	}
}

// arrive records that lanes have reached the end of c.
func (k *masker) arrive(c *analysis.Construct, lanes *ir.Inst) {
	if v := k.arrived[c]; v != nil {
		k.b.Store(v, k.b.Apply(ir.Or, k.b.LoadVar(v), lanes))
	}
}

func (k *masker) rewriteConstruct(c *analysis.Construct, resume *ir.Inst) {
	b, headerTerminator, merge := k.b, c.HeaderTerminator, c.HeaderTerminator.Merge()
	if !k.Divergent[c] && headerTerminator.Op != ir.Unmasked {
		for _, arm := range c.Arms {
			k.rewriteArm(arm, resume)
		}
		return
	}
	b.SetBefore(headerTerminator)
	pos, entered := headerTerminator.Pos, k.active()
	if k.Escaped[c] {
		k.arrived[c] = k.newMaskVar("arrived")
		b.Store(k.arrived[c], b.Zero(b.MaskType()))
	}
	if headerTerminator.Op == ir.Unmasked {
		headerTerminator.Op = ir.Region
		b.Store(k.current, b.Ones(b.MaskType()))
	}
	switch {
	case !k.Divergent[c]:
		k.rewriteArm(c.Arms[0], nil)
		b.SetBefore(merge.BodyStart())
		b.Store(k.current, entered)
		return
	case isVaryingBranch(headerTerminator):
		k.serializeArms(c, entered)
	default:
		rejoin := b.NewBlock(merge.Name())
		headerTerminator.SetArg(0, rejoin)
		for _, arm := range c.Arms {
			k.rewriteArm(arm, rejoin)
		}
		b.SetBlock(rejoin)
	}
	b.Pos = pos
	if k.Escaped[c] {
		lanes := b.LoadVar(k.arrived[c])
		b.Store(k.current, lanes)
		b.BrUnless(b.Any(lanes), resume)
	} else {
		b.Store(k.current, entered)
	}
	b.Br(merge)
}

// serializeArms replaces a branch on lanes by its arms in turn, each skipped if no lane takes it.
func (k *masker) serializeArms(c *analysis.Construct, entered *ir.Inst) {
	b, headerTerminator := k.b, c.HeaderTerminator
	armMasks := buildArmConditions(b, headerTerminator)
	pos, coherent := headerTerminator.Pos, headerTerminator.Has(ir.Coherent)
	b.SetBlock(headerTerminator.Parent())
	headerTerminator.Delete()
	for _, arm := range c.Arms {
		b.Pos = pos
		first := arm[0]
		lanes := b.Apply(ir.And, entered, armMasks[first])
		if target := k.Leaves(first.First()); target != nil {
			k.arrive(target, lanes) // an arm that only jumps needs no code of its own
			continue
		}
		skip, next := b.NewBlock("none"), b.NewBlock("next")
		if branch := b.Do(ir.If, next, b.Any(lanes), first, skip); coherent {
			branch.Decorate(ir.Coherent)
		}
		b.Arm(skip, next, nil)
		b.SetBefore(first.First())
		b.Store(k.current, lanes)
		k.rewriteArm(arm, next)
		b.SetBlock(next)
	}
}

// buildArmConditions returns, for the first block of each arm of a branch, the lanes that selectVector it.
func buildArmConditions(b *ir.Builder, branch *ir.Inst) map[*ir.Inst]*ir.Inst {
	condition := branch.Condition()
	if branch.Op == ir.If {
		arms := branch.Successors()
		return map[*ir.Inst]*ir.Inst{arms[0]: condition, arms[1]: b.Apply(ir.Not, condition)}
	}
	armMasks := map[*ir.Inst]*ir.Inst{}
	add := func(arm, lanes *ir.Inst) {
		if others := armMasks[arm]; others != nil {
			lanes = b.Apply(ir.Or, others, lanes)
		}
		armMasks[arm] = lanes
	}
	otherwise, cases := branch.Cases()
	matched := b.Zero(b.MaskType())
	for _, each := range cases {
		equal := b.Compare(ir.Eq, condition, b.Vary(each.Value))
		matched = b.Apply(ir.Or, matched, equal)
		add(each.Arm, equal)
	}
	add(otherwise, b.Apply(ir.Not, matched))
	return armMasks
}
