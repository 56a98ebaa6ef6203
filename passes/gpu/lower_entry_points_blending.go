package gpu

// This file checks the outputs of a fragment shader that uses dual-source blending.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// resolveBlendSources leaves a BlendIndex on both sources, or on no output if there is no second source.
func (l *entryLowerer) resolveBlendSources() {
	isSecondSource := func(output *ir.Inst) bool {
		index, _ := output.Decoration[int](ir.BlendIndex)
		return index == 1
	}
	at := slices.IndexFunc(l.targets, isSecondSource)
	for _, output := range l.targets {
		if at < 0 {
			output.Undecorate(ir.BlendIndex)
		} else if !isSecondSource(output) {
			output.DecorateWith(ir.BlendIndex, 0)
		}
	}
	if at < 0 || l.Module.Target.Capabilities().VulkanInterface {
		return
	}
	hasOtherLocation := func(output *ir.Inst) bool {
		location, _ := output.Decoration[int](ir.AtLocation)
		return location != 0
	}
	switch second, target := l.targets[at], l.Module.Target; {
	case len(l.targets) != 2 || isSecondSource(l.targets[1-at]):
		l.Diagnostics.Errorf(second.Pos, "in %s, dual-source blending requires exactly two color outputs, one of them with [[vk::index(1)]]", target.Title())
	case target.Capabilities().MixedBlendSources:
	case slices.ContainsFunc(l.targets, hasOtherLocation):
		l.Diagnostics.Errorf(second.Pos, "in %s, both sources of dual-source blending require [[vk::location(0)]]", target.Title())
	case l.targets[0].Arg(0) != l.targets[1].Arg(0):
		l.Diagnostics.Errorf(second.Pos, "in %s, the two sources of dual-source blending must have one type, not %s and %s",
			target.Title(), rewrite.FormatType(l.targets[0].Arg(0)), rewrite.FormatType(l.targets[1].Arg(0)))
	}
}
