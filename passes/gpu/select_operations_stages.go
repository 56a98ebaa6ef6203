package gpu

// This file checks that each entry point does only what its stage can.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// selectStageOperation selects a ray-tracing, geometry or mesh operation. The kind None is a
// default constructor.
func (s *selector) selectStageOperation(kind intrinsic.Kind, t *ir.Inst, args []*ir.Inst) *ir.Inst {
	switch capabilities := s.Target.Capabilities(); {
	case kind == intrinsic.None:
		return s.Poison(t)
	case kind.Is(intrinsic.RayTracing) && !capabilities.RayTracing:
		return s.emitUnsupported(t, "ray tracing is not supported for %s", s.Target.Title())
	case kind.Is(intrinsic.Assembling) && !capabilities.PrimitiveStages:
		return s.emitUnsupported(t, "geometry, tessellation and mesh shaders are not supported for %s", s.Target.Title())
	}
	return s.EmitIntrinsic(kind, t, args...)
}

func checkStages(c *rewrite.Context) {
	// The samplings with an implicit mip level, by whether their entry point has derivatives.
	var withDerivatives, withoutDerivatives []*ir.Inst
	separateStages(c.Module)
	for entry := range c.Module.Funcs() {
		switch stage := ir.StageOf(entry); {
		case isStageSupported(c.Module.Target, stage):
			if samplings, hasDerivatives := checkStage(c, entry, stage); hasDerivatives {
				withDerivatives = append(withDerivatives, samplings...)
			} else {
				withoutDerivatives = append(withoutDerivatives, samplings...)
			}
		case stage != ir.NoStage:
			c.Diagnostics.Errorf(entry.Pos, "%s shaders are not supported for %s, and %q is one; choose other entry points with --entry", stage, c.Module.Target.Title(), entry.Name())
		}
	}
	for _, inst := range rewrite.AllInsts(c.Module) {
		if isIntrinsic(inst, intrinsic.RequestOrder) {
			inst.Delete()
		}
	}
	for _, sampling := range withoutDerivatives {
		if slices.Contains(withDerivatives, sampling) {
			c.Diagnostics.Errorf(analysis.UserPos(sampling), "only some of the entry points that sample here have derivatives to select a mip level; use SampleLevel, or compile one at a time")
		} else if hasImplicitLevel(sampling) { // another entry point may have listed it too
			sampleFirstLevel(sampling)
		}
	}
}

// hasImplicitLevel reports whether inst is a sampling that takes derivatives if it can.
func hasImplicitLevel(inst *ir.Inst) bool {
	return isIntrinsic(inst, intrinsic.Sample, intrinsic.SampleBias, intrinsic.SampleCompare)
}

// separateStages copies the functions that entry points share although they need them compiled differently.
func separateStages(m *ir.Module) {
	differs, owner := map[*ir.Inst]bool{}, map[*ir.Inst]ir.EntryKey{}
	for _, f := range analysis.NewCallGraph(m).BottomUp {
		for inst := range f.Insts() {
			readsWaveInput := !m.Target.Capabilities().SharedWaveInputs && isIntrinsic(inst, intrinsic.LaneIndex, intrinsic.LaneCount, intrinsic.QuadRead) // each stage has its own inputs
			differs[f] = differs[f] || hasImplicitLevel(inst) || readsWaveInput || differs[analysis.Callee(inst)]
		}
	}
	for _, entry := range entryPointsOf(m) {
		kind := ir.EntryKey{Stage: ir.StageOf(entry)}
		if kind.Stage == ir.ComputeStage { // whether it has derivatives depends on its group size
			kind.Name = entry.Name()
		}
		copies := ir.Mapping{}
		for pending := []*ir.Inst{entry}; len(pending) > 0; {
			for call := range rewrite.Pop(&pending).Insts() {
				callee := analysis.Callee(call)
				if !differs[callee] || owner[callee] == kind {
					continue
				}
				if owner[callee].Stage != ir.NoStage && copies[callee] == nil {
					copies[callee] = rewrite.CloneFunc(callee, ir.Mapping{})
				}
				own := copies.Get(callee)
				if call.SetArg(0, own); owner[own].Stage == ir.NoStage {
					differs[own], owner[own], pending = true, kind, append(pending, own)
				}
			}
		}
	}
}

// wrapInInterlock makes all of a fragment shader run for one of a pixel's primitives at a time. Vulkan
// requires exactly one begin and one end instruction, so the shader's body moves into a function.
func wrapInInterlock(entry *ir.Inst) {
	b, body := moveBodyToFunction(entry)
	body.SetName(entry.Name() + " in order")
	b.EmitIntrinsic(intrinsic.BeginOrder, b.Type(ir.Void))
	results := rewrite.ResultsOf(b, b.Call(body, entry.First().Params()...))
	b.EmitIntrinsic(intrinsic.EndOrder, b.Type(ir.Void))
	b.Do(ir.Return, results...)
}

// sampleFirstLevel makes a sampling take level 0, or its bias, as it does on the CPU.
func sampleFirstLevel(sampling *ir.Inst) {
	m, args := sampling.Module(), sampling.Args()
	if !isIntrinsic(sampling, intrinsic.SampleBias) {
		args = slices.Insert(args, len(args)-1, m.Zero(m.Type(ir.F32)))
	}
	args[0] = m.IntrinsicName(intrinsic.SampleLevel)
	if isIntrinsic(sampling, intrinsic.SampleCompare) {
		args[0] = m.IntrinsicName(intrinsic.SampleCompareLevel)
	}
	sampling.SetArgs(args...)
}

// checkStage returns the samplings that would choose a level by derivatives, and whether they can.
func checkStage(c *rewrite.Context, entry *ir.Inst, stage ir.Stage) (samplings []*ir.Inst, hasDerivatives bool) {
	var derivative, ordered *ir.Inst
	requireStage := func(inst *ir.Inst, required ir.Stage, feature string) {
		if stage != required && (required != ir.ComputeStage || !ir.GroupStages.Contains(stage)) {
			c.Diagnostics.Errorf(analysis.UserPos(inst), "%s needs a %s shader, and %s is a %s shader", feature, required, entry.Name(), stage)
		}
	}
	for _, inst := range analysis.ReachedFrom(entry) {
		for _, arg := range inst.Args() {
			if ir.SpaceOf(arg) == ir.GroupSpace {
				requireStage(inst, ir.ComputeStage, "groupshared memory")
			} else if stage == ir.FragmentStage && inst.Op == ir.Intrinsic && arg.Type() != nil {
				if r, _ := ir.ResourceOf(arg.Type()); r.Ordered {
					ordered = inst
				}
			}
		}
		if inst.Op != ir.Intrinsic {
			continue
		}
		switch kind := inst.IntrinsicKind(); {
		case kind.Is(intrinsic.RayTracing | intrinsic.Assembling):
			checkStageOperation(c, entry, inst)
		case kind == intrinsic.RequestOrder:
			requireStage(inst, ir.FragmentStage, "beginInvocationInterlock")
			ordered = inst
		case kind == intrinsic.Discard:
			requireStage(inst, ir.FragmentStage, "discard")
		case kind.Is(intrinsic.Interpolation) && !c.Module.Target.Capabilities().InterpolationFunctions:
			c.Diagnostics.Errorf(analysis.UserPos(inst), "%s has no way to interpolate an input again", c.Module.Target.Title())
		case kind.Is(intrinsic.Interpolation):
			requireStage(inst, ir.FragmentStage, "interpolating an input")
		case kind == intrinsic.SubpassLoad:
			requireStage(inst, ir.FragmentStage, "a subpass input")
		case kind == intrinsic.IsHelperLane:
			requireStage(inst, ir.FragmentStage, "IsHelperLane")
		case kind.Is(intrinsic.Sync) && kind != intrinsic.SyncWave, kind.IsOneOf(intrinsic.FenceGroup, intrinsic.WaveIndex, intrinsic.WaveCount):
			requireStage(inst, ir.ComputeStage, "an operation on the thread group")
		case kind.Is(intrinsic.ScreenDerivative | intrinsic.LevelQuery):
			derivative = inst
		case kind.Is(intrinsic.Fence) && !c.Module.Target.Capabilities().GraphicsFences:
			requireStage(inst, ir.ComputeStage, "in "+c.Module.Target.Title()+", a memory barrier")
		case kind.Is(intrinsic.Wave) && !c.Module.Target.Capabilities().VertexWaves && stage == ir.VertexStage:
			c.Diagnostics.Errorf(analysis.UserPos(inst), "%s has no wave operations in vertex shaders, and %s is one", c.Module.Target.Title(), entry.Name())
		case hasImplicitLevel(inst):
			samplings = append(samplings, inst)
		}
	}
	if stage == ir.ComputeStage {
		return samplings, chooseDerivativeGroup(c, entry, derivative, samplings)
	}
	switch {
	case ordered == nil:
	case c.Module.Target.Capabilities().OrderedAccess:
		wrapInInterlock(entry)
	default:
		c.Diagnostics.Errorf(analysis.UserPos(ordered), "%s", describeUnsupported(c.Module.Target, "rasterizer-ordered resources", "5.1"))
	}
	if derivative != nil {
		requireStage(derivative, ir.FragmentStage, "a derivative across pixels")
	}
	return samplings, stage == ir.FragmentStage
}

// chooseDerivativeGroup reports whether a compute shader has derivatives. They are required if
// derivative is not nil, and are enabled for samplings if the group size allows.
func chooseDerivativeGroup(c *rewrite.Context, entry, derivative *ir.Inst, samplings []*ir.Inst) bool {
	size := analysis.GroupSize(entry)
	hasQuads := size[0]%2 == 0 && size[1]%2 == 0
	switch {
	case !c.Module.Target.Capabilities().ComputeDerivatives && derivative != nil:
		c.Diagnostics.Errorf(analysis.UserPos(derivative), "%s has no derivatives in compute shaders", c.Module.Target.Title())
	case !c.Module.Target.Capabilities().ComputeDerivatives, derivative == nil && len(samplings) == 0:
		entry.Undecorate(ir.DerivativeGroup)
	case entry.Has(ir.DerivativeGroup): // the checker has seen that it fits
	case hasQuads:
		entry.DecorateWith(ir.DerivativeGroup, "quads")
	case derivative != nil:
		c.Diagnostics.Errorf(analysis.UserPos(derivative), "a derivative in a compute shader needs threads in groups of 2 by 2, but the numthreads of %s is %d, %d, %d: "+
			"make the first two multiples of 2, or mark it [DerivativeGroupLinear] and make the total a multiple of 4", entry.Name(), size[0], size[1], size[2])
	}
	if len(samplings) > 0 && !entry.Has(ir.DerivativeGroup) {
		c.Diagnostics.Warnf(analysis.UserPos(samplings[0]), "the threads of %s have no derivatives to select a mip level, so this samples level 0; use SampleLevel", entry.Name())
	}
	return entry.Has(ir.DerivativeGroup)
}
