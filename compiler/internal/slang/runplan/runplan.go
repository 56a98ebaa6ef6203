// Package runplan decides how a Slang program is run. From its [playground] attributes and its
// //TEST_INPUT: lines it makes a protocol.ComputePlan, in which no Slang type is left.
package runplan

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/slang/shader"
	"github.com/lanewise/lanewise/compiler/internal/slang/testinput"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

// parameterRegion is the parameter block, which all the dispatches share.
const parameterRegion = 0

type planner struct {
	*shader.Module
	diags *source.Diagnostics
	plan  protocol.ComputePlan
	// pos is the directive or declaration being worked on.
	pos source.Pos

	parameters []parameter
	// regions has the memory that each resource or pointer has been given, by where it is itself.
	regions map[protocol.Location]int
	// named has the memory of each buffer and texture, by its path.
	named map[string]int
	// textures describes the regions that hold texels.
	textures map[int]protocol.TextureSupply
	// dataSize is the bytes of first contents in the plan so far.
	dataSize int
}

type parameter struct {
	slot
	declaration *ir.Inst
}

// Make returns the plan, or nil if the program has nothing to run. entryNamed says that the user
// has chosen the module's one entry point.
func Make(m *shader.Module, directives *testinput.Directives, entryNamed bool, diags *source.Diagnostics) *protocol.ComputePlan {
	return newPlanner(m, diags).make(directives, entryNamed)
}

func newPlanner(m *shader.Module, diags *source.Diagnostics) *planner {
	return &planner{
		Module: m, diags: diags,
		regions: map[protocol.Location]int{}, named: map[string]int{}, textures: map[int]protocol.TextureSupply{},
	}
}

func (p *planner) make(directives *testinput.Directives, entryNamed bool) *protocol.ComputePlan {
	entries, haveCalls := p.selectEntryPoints()
	if len(entries) == 0 {
		return nil
	}
	used := shader.UsedBy(entries)
	p.layOutParameters(entries)
	isUsed := func(candidate parameter) bool { return used[candidate.declaration] }
	if !haveCalls && !entryNamed && len(directives.Bindings) == 0 && slices.ContainsFunc(p.parameters, isUsed) {
		return nil // an ordinary shader, whose parameters the application binds
	}
	for _, parameter := range p.parameters {
		p.applyAttributes(parameter, isUsed(parameter))
	}
	for n, binding := range directives.Bindings {
		p.bind(n, binding)
	}
	p.supplyCounters(directives.Bindings)
	for _, entry := range entries {
		p.dispatch(entry, directives.Groups)
	}
	for _, parameter := range p.parameters {
		if p.pos = parameter.declaration.Pos; isUsed(parameter) && !p.failed() {
			p.checkBound(parameter.slot, 0)
		}
	}
	return &p.plan
}

func (p *planner) failed() bool { return p.diags.ErrorCount() > 0 }

func (p *planner) errorf(format string, args ...any) { p.diags.Errorf(p.pos, format, args...) }

// selectEntryPoints returns the compute entry points that have a CALL attribute, or else the likeliest one.
func (p *planner) selectEntryPoints() (entries []*ir.Inst, haveCalls bool) {
	kernels := slices.DeleteFunc(p.EntryPoints(), func(f *ir.Inst) bool {
		return ir.StageOf(f) != ir.ComputeStage
	})
	for _, f := range kernels {
		if len(playgroundAttributes(f)) > 0 {
			entries = append(entries, f)
		}
	}
	if len(entries) > 0 || len(kernels) == 0 {
		return entries, true
	}
	usual := slices.IndexFunc(kernels, func(f *ir.Inst) bool { return f.Name() == "computeMain" })
	return []*ir.Inst{kernels[max(usual, 0)]}, false
}

// layOutParameters makes the parameter block. Its globals come first, so it serves every entry point
// as long as only one has parameters of its own.
func (p *planner) layOutParameters(entries []*ir.Inst) {
	block, size := analysis.ParameterBlock(p.Layout, nil)
	globals := len(block)
	for _, entry := range entries {
		p.pos = entry.Pos
		if own, ownSize := analysis.ParameterBlock(p.Layout, entry); len(own) > globals {
			if len(block) > globals {
				p.errorf("only one of the entry points that run can have uniform parameters: make those of %s globals", entry.Name())
			}
			block, size = own, ownSize
		}
	}
	p.addRegion(protocol.Region{Name: "the parameters", ElementSize: size, Extent: [3]int{1, 1, 1}})
	for _, entry := range block {
		at := protocol.Location{Region: parameterRegion, Offset: entry.Offset}
		p.parameters = append(p.parameters, parameter{slot{entry.Stored, at, entry.Inst.Name()}, entry.Inst})
	}
}

// maxBlockNesting ends the walk of a constant buffer that holds one of its own type.
const maxBlockNesting = 32

// checkBound gives zeros to the blocks in s that have nothing, and reports its other resources that do not.
func (p *planner) checkBound(s slot, depth int) (ok bool) {
	_, supplied := p.regions[s.at]
	switch class := shader.ClassOf(s.Type); {
	case !p.ContainsResource(s.Type), class == shader.Sampler:
		return true
	case class == shader.Block && depth < maxBlockNesting:
		return p.checkBound(p.getContents(s), depth+1) && !p.failed()
	case class == shader.NotResource:
		for n := range analysis.PartCount(s.Type) {
			if !p.checkBound(p.getComponent(s, n), depth+1) {
				return false
			}
		}
		return true
	case !supplied && depth > 0: // the program may use only other parts of the parameter
		p.diags.Warnf(p.pos, "nothing supplies %s, so it is empty", s.path)
	case !supplied:
		p.errorf("nothing supplies %s: give it an attribute such as [playground::%s], or a //TEST_INPUT: line",
			s.path, map[shader.Class]string{shader.Buffer: "ZEROS(64)", shader.Texture: "BLACK(64, 64)"}[class])
	}
	return supplied
}
