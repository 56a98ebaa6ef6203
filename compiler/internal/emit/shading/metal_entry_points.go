package shading

// This file prints the entry points of Metal, which declare every resource and stage variable.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
)

// The highest indices in Metal's argument tables.
const maxMetalBuffer, maxMetalTexture, maxMetalSampler = 30, 127, 15

// metalInterface collects the declarations of an entry point's signature.
type metalInterface struct {
	params, inputs, outputs []line
	// inputName is that of the stage_in parameter.
	inputName  string
	fieldNames [2]namer
	userNames  map[string]bool
}

func (p metal) entryPoint(f *ir.Inst, stage ir.Stage, variables []*ir.Inst) {
	signature, name := &metalInterface{userNames: map[string]bool{}}, p.getEntryName(f)
	for n := range signature.fieldNames {
		signature.fieldNames[n] = namer{uses: map[string]int{}, keywords: p.keywords, typeStems: p.typeStems}
	}
	for _, g := range variables {
		p.pos = g.Pos
		p.declareStageVariable(signature, g, stage)
	}
	p.pos = f.Pos
	locals := p.declareCaptures(signature, f)
	if signature.inputs != nil {
		input := line{text: p.defineInterfaceStruct(name, "Input", signature.inputs) + " " + signature.inputName + " [[stage_in]]", pos: f.Pos}
		signature.params = slices.Insert(signature.params, 0, input)
	}
	result := "void"
	if signature.outputs != nil {
		result = p.defineInterfaceStruct(name, "Output", signature.outputs)
		locals = append(locals, result+" "+p.result+" = {};")
	}
	p.pos = f.Pos
	p.printStageAttributes(f, stage)
	p.parameterList(result+" "+name+"(", signature.params, ") {")
	for _, local := range locals {
		p.line("    " + local)
	}
}

func (p metal) printStageAttributes(f *ir.Inst, stage ir.Stage) {
	if stage != ir.ComputeStage {
		p.line("[[" + stage.String() + "]]" + when(f.Has(ir.EarlyDepth), " [[early_fragment_tests]]"))
		return
	}
	size := analysis.GroupSize(f)
	p.checkLimit("the number of threads in a group", min(size[0]*size[1], 1025)*size[2], 1024)
	p.linef("// Dispatch threadgroups of %d x %d x %d threads.", size[0], size[1], size[2])
	p.linef("[[kernel]] [[max_total_threads_per_threadgroup(%d)]]", size[0]*size[1]*size[2])
}

func (p metal) defineInterfaceStruct(entry, suffix string, fields []line) (name string) {
	name = p.reserveGlobalName(strings.ToUpper(entry[:1]) + entry[1:] + suffix)
	p.types = slices.Concat(p.types, []line{{}, {text: "struct " + name + " {"}}, fields, []line{{text: "};"}})
	return name
}

// declareCaptures adds the parameters for the resources that f uses, and returns the declarations of its other globals.
func (p metal) declareCaptures(signature *metalInterface, f *ir.Inst) (locals []string) {
	bindings := map[string]*ir.Inst{}
	for _, c := range p.listCaptures(f) {
		switch g := c.global; {
		case g == nil:
			signature.params = append(signature.params, line{text: c.parameter + " [[" + c.name + "]]", pos: f.Pos})
		case g.Has(ir.BoundAt):
			p.pos = g.Pos
			binding := p.formatBinding(g)
			if other := bindings[binding]; other != nil {
				p.diags.Errorf(g.Pos, "in Metal, %q cannot share %s with %q", g.Name(), binding, other.Name())
			}
			bindings[binding] = g
			signature.params = append(signature.params, line{text: c.parameter + " [[" + binding + when(isOrdered(g), ", raster_order_group(0)") + "]]", pos: g.Pos})
		default:
			locals = append(locals, when(ir.SpaceOf(g) == ir.GroupSpace, "threadgroup ")+p.declaration(g.Arg(0), c.name)+";")
		}
	}
	return locals
}

func isOrdered(g *ir.Inst) bool {
	r, _ := ir.ResourceOf(ir.DescriptorOf(g))
	return r.Ordered || strings.HasPrefix(getStringDecoration(g, ir.Resource), "RasterizerOrdered")
}

func (p metal) formatBinding(g *ir.Inst) string {
	_, index := ir.BindingOf(g)
	table, maximum, count := "buffer", maxMetalBuffer, 1
	if g.Has(ir.Descriptors) {
		count = g.Arg(0).Length()
	}
	switch r, _ := ir.ResourceOf(ir.DescriptorOf(g)); {
	case r.Shape == "Subpass":
		return fmt.Sprintf("color(%d)", getIntDecoration(g, ir.InputAttachment))
	case r.Class == ir.Sampler:
		table, maximum = "sampler", maxMetalSampler
	case r.Class == ir.Texture:
		table, maximum = "texture", maxMetalTexture
	}
	p.checkLimit("the index of a "+table+" outside a ParameterBlock", index+count-1, maximum)
	return fmt.Sprintf("%s(%d)", table, index)
}

func (p metal) declareStageVariable(signature *metalInterface, g *ir.Inst, stage ir.Stage) {
	t, attribute := g.Arg(0), p.formatStageAttribute(signature, g, stage)
	if ir.ScalarOf(t).Width() == 64 {
		p.reportUnsupported("stage inputs or outputs of type " + p.formatType(t))
	}
	declare := func(name string) string {
		if t.Op == ir.Array { // the clip distances, which must be a built-in array
			return fmt.Sprintf("%s [[%s]] [%d]", p.declaration(t.Arg(0), name), attribute, t.Length())
		}
		return p.declaration(t, name) + " [[" + attribute + "]]"
	}
	addField := func(fields *[]line, names *namer, variable *string, requested string) {
		if *variable == "" {
			*variable = p.reserveName(requested)
		}
		name := names.reserveName(g.Name())
		p.values[g], *fields = named(*variable+"."+name), append(*fields, line{declare(name) + ";", 1, g.Pos})
	}
	switch {
	case ir.SpaceOf(g) == ir.OutputSpace:
		addField(&signature.outputs, &signature.fieldNames[1], &p.result, "outputs")
	case g.Has(ir.AtLocation):
		addField(&signature.inputs, &signature.fieldNames[0], &signature.inputName, "inputs")
	default:
		p.values[g] = named(p.reserveName(g.Name()))
		signature.params = append(signature.params, line{text: declare(p.values[g].text), pos: g.Pos})
	}
}

func (p metal) formatStageAttribute(signature *metalInterface, g *ir.Inst, stage ir.Stage) string {
	location, isOutput, mode := getIntDecoration(g, ir.AtLocation), ir.SpaceOf(g) == ir.OutputSpace, ir.InterpolationOf(g)
	switch {
	case !g.Has(ir.AtLocation):
		return getMetalBuiltInName(getBuiltIn(g, stage)) + when(mode&ir.NoPerspective != 0, ", center_no_perspective")
	case stage == ir.VertexStage && !isOutput:
		p.checkLimit("the location of a vertex attribute", location, 30)
		return fmt.Sprintf("attribute(%d)", location)
	case stage == ir.FragmentStage && isOutput:
		p.checkLimit("the index of a color output", location, 7)
		return fmt.Sprintf("color(%d)", location) + when(g.Has(ir.BlendIndex), fmt.Sprintf(", index(%d)", getIntDecoration(g, ir.BlendIndex)))
	}
	// The stages are linked by these names, which are slangc's.
	name, index := ir.SplitSemantic(getStringDecoration(g, ir.Semantic))
	if name += when(index > 0, fmt.Sprint("_", index)); name == "" || signature.userNames[name] {
		name = fmt.Sprint("locn", location)
	}
	signature.userNames[name] = true
	switch name = "user(" + name + ")"; {
	case isOutput || mode == 0:
		return name
	case mode&ir.Flat != 0:
		return name + ", flat"
	}
	sampling := cmp.Or(when(mode&ir.PerSample != 0, "sample"), when(mode&ir.Centroid != 0, "centroid"), "center")
	return name + ", " + sampling + when(mode&ir.NoPerspective != 0, "_no") + "_perspective"
}
