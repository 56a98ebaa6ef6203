package shading

// This file declares the entry points of HLSL. A stage variable is a parameter or, if it belongs to a
// vertex array, a stream or a patch, a field of a struct that is made for those.

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
)

// An hlslStream has the names of a geometry shader's stream, and of the local that it appends.
type hlslStream struct{ name, vertex string }

// A variableGroup identifies the stage variables that share a struct. The zero value has no struct.
type variableGroup struct {
	role     ir.Role
	isOutput bool
	stream   int
}

func getVariableGroup(g *ir.Inst, stage ir.Stage) variableGroup {
	group := variableGroup{ir.RoleOf(g), ir.SpaceOf(g) == ir.OutputSpace, getIntDecoration(g, ir.Stream)}
	switch {
	case g.Has(ir.Stream):
		group.role = ir.StreamRole
	case group.role == ir.NoRole && group.isOutput && stage == ir.HullStage:
		group.role = ir.OutputPatchRole
	case group.role == ir.NoRole, group.role == ir.IndicesRole, stage == ir.FragmentStage:
		return variableGroup{}
	}
	return group
}

// An hlslSignature collects the declaration of one entry point.
type hlslSignature struct {
	hlsl
	entry      *ir.Inst
	stage      ir.Stage
	params     []line
	resultType string
	locals     []string
	// semantics has those that are declared, with their groups.
	semantics map[string]bool
}

func (p hlsl) entryPoint(f *ir.Inst, stage ir.Stage, variables []*ir.Inst) {
	s := &hlslSignature{hlsl: p, entry: f, stage: stage, resultType: "void", semantics: map[string]bool{}}
	for _, g := range p.listGlobals() {
		if role := ir.RoleOf(g); !isStageVariable(g) && role != ir.NoRole && ir.BelongsToEntry(g, f) {
			direction := cmp.Or(when(role == ir.TaskPayloadRole, "in payload "), when(role == ir.HitAttributesRole, "in "), "inout ")
			s.params = append(s.params, line{text: direction + p.declaration(g.Arg(0), p.names[g]), pos: g.Pos})
		}
	}
	if stage == ir.GeometryStage && !slices.ContainsFunc(variables, func(g *ir.Inst) bool { return ir.RoleOf(g).IsArrayed() }) {
		s.declareGroup(variableGroup{role: ir.VerticesRole}, nil) // it declares the primitive
	}
	var declared []variableGroup
	for _, g := range variables {
		switch group := getVariableGroup(g, stage); {
		case group.role == ir.NoRole:
			s.declareParameter(g)
		case !slices.Contains(declared, group):
			declared = append(declared, group)
			s.declareGroup(group, slices.DeleteFunc(slices.Clone(variables), func(other *ir.Inst) bool { return getVariableGroup(other, stage) != group }))
		}
	}
	for stage == ir.GeometryStage && len(p.streams) < max(getIntDecoration(f, ir.Stream), 1) {
		s.declareGroup(variableGroup{ir.StreamRole, true, len(p.streams)}, nil)
	}
	p.pos = f.Pos
	p.printAttributes(f, stage)
	p.parameterList(s.resultType+" "+p.names[f]+"(", s.params, ") {")
	for _, local := range s.locals {
		p.line("    " + local)
	}
}

func (s *hlslSignature) declareParameter(g *ir.Inst) {
	isOutput := ir.SpaceOf(g) == ir.OutputSpace
	name := s.reserveName(when(isOutput, "out_") + g.Name())
	text := "out indices " + s.declaration(g.Arg(0), name)
	if s.values[g] = named(name); ir.RoleOf(g) != ir.IndicesRole {
		text = when(isOutput, "out ") + s.formatVariable(g, g.Arg(0), name)
	}
	s.params = append(s.params, line{text: text, pos: g.Pos})
}

// formatVariable returns the declaration of g as a t, with its modifiers and its semantic.
func (s *hlslSignature) formatVariable(g, t *ir.Inst, name string) string {
	semantic, location := getStringDecoration(g, ir.Semantic), getIntDecoration(g, ir.AtLocation)
	switch _, index := ir.SplitSemantic(semantic); {
	case !g.Has(ir.AtLocation):
		s.pos = g.Pos
		s.checkLimit("the index of "+getBuiltIn(g, s.stage).HLSL, index, 1)
		semantic = getBuiltIn(g, s.stage).HLSL + when(index > 0, strconv.Itoa(index))
	case ir.SpaceOf(g) == ir.OutputSpace && s.stage == ir.FragmentStage:
		if blendIndex, ok := g.Decoration[int](ir.BlendIndex); ok {
			location = blendIndex
		}
		semantic = "SV_Target" + strconv.Itoa(location)
	case semantic == "":
		semantic = "LOCATION" + strconv.Itoa(location)
	}
	key := fmt.Sprint(ir.SpaceOf(g), getVariableGroup(g, s.stage), semantic)
	if s.semantics[key] {
		s.diags.Errorf(g.Pos, "in HLSL, %q cannot have the semantic %s, which another %s has", g.Name(), semantic, ir.SpaceOf(g))
	}
	s.semantics[key] = true
	words := strings.Replace(ir.InterpolationOf(g).String(), "flat", "nointerpolation", 1)
	return when(words != "", words+" ") + s.declaration(t, name) + " : " + semantic
}

// declareGroup declares the struct of some variables, and the parameter or the result that has that type.
func (s *hlslSignature) declareGroup(group variableGroup, variables []*ir.Inst) {
	input := ir.TopologyOf(s.entry, ir.InputTopology)
	name, length := s.reserveName(cmp.Or(when(group.role == ir.StreamRole, "vertex"), when(group.isOutput, "out_")+group.role.String())), input.VertexCount()
	fieldNames, fields := namer{uses: map[string]int{}, keywords: s.keywords, typeStems: s.typeStems}, ""
	for _, g := range variables {
		field := fieldNames.reserveName(g.Name())
		fields += "    " + s.formatVariable(g, getElementType(g), field) + ";\n"
		if s.values[g] = named(name + "." + field); ir.RoleOf(g).IsArrayed() {
			s.values[g], length = expr{text: name, isSimple: true, elementField: "." + field}, g.Arg(0).Length()
		}
	}
	t, param := s.defineInterfaceStruct(s.entry.Name()+"_"+group.role.String(), fields), ""
	switch {
	case s.stage == ir.HullStage && group.isOutput:
		s.resultType, s.result, s.locals = t, name, append(s.locals, t+" "+name+";")
		return
	case group.role == ir.StreamRole:
		stream, topology := s.reserveName("stream"), ir.TopologyOf(s.entry, ir.OutputTopology).String()
		s.streams, s.locals = append(s.streams, hlslStream{stream, name}), append(s.locals, t+" "+name+";")
		param = fmt.Sprintf("inout %sStream<%s> %s", strings.ToUpper(topology[:1])+topology[1:], t, stream)
	case s.stage == ir.GeometryStage:
		param = fmt.Sprintf("%s %s %s[%d]", input, t, name, length)
	case s.stage == ir.MeshStage:
		param = fmt.Sprintf("out %s %s %s[%d]", group.role, t, name, length)
	case group.role == ir.PatchConstantRole:
		param = t + " " + name
	default:
		param = fmt.Sprintf("%sPatch<%s, %d> %s", cmp.Or(when(group.role == ir.InputPatchRole, "Input"), "const Output"), t, length, name)
	}
	s.params = append(s.params, line{text: param, pos: s.entry.Pos})
}

// defineInterfaceStruct returns the name of the struct with these fields, which entry points share.
func (p hlsl) defineInterfaceStruct(requested, fields string) string {
	if p.interfaceStructs[fields] == "" {
		p.interfaceStructs[fields] = p.reserveGlobalName(requested)
		p.define("struct " + p.interfaceStructs[fields] + " {\n" + fields + "};")
	}
	return p.interfaceStructs[fields]
}

func (p hlsl) printAttributes(f *ir.Inst, stage ir.Stage) {
	printKeyword := func(attribute string, kind ir.DecorationKind) {
		if keyword, ok := f.Decoration[string](kind); ok {
			p.linef("[%s(%q)]", attribute, cmp.Or(when(attribute == "domain" && keyword == ir.Triangles.String(), "tri"), keyword))
		}
	}
	printNumber := func(attribute string, kind ir.DecorationKind) {
		if value, ok := f.Decoration[any](kind); ok {
			p.linef("[%s(%v)]", attribute, value)
		}
	}
	switch {
	case f.Has(ir.PatchFunction):
	case ir.RayStages.Contains(stage):
		p.linef("[shader(%q)]", stage)
	case stage == ir.GeometryStage:
		printNumber("maxvertexcount", ir.OutputVertices)
		printNumber("instance", ir.Invocations)
	case stage == ir.MeshStage && ir.TopologyOf(f, ir.OutputTopology) == ir.Points:
		p.reportUnsupported("mesh shaders that output points")
	case stage == ir.MeshStage:
		printKeyword("outputtopology", ir.OutputTopology)
	case stage == ir.DomainStage:
		printKeyword("domain", ir.InputTopology)
	case stage == ir.HullStage:
		printKeyword("domain", ir.InputTopology)
		printKeyword("partitioning", ir.Partitioning)
		printKeyword("outputtopology", ir.OutputTopology)
		printNumber("outputcontrolpoints", ir.OutputVertices)
		printNumber("maxtessfactor", ir.MaxTessFactor)
		p.linef("[patchconstantfunc(%q)]", p.names[analysis.FindPatchFunction(f)])
	}
	if size := analysis.GroupSize(f); ir.GroupStages.Contains(stage) {
		p.linef("[numthreads(%d, %d, %d)]", size[0], size[1], size[2])
	}
	printNumber("WaveSize", ir.RequiredWaveSize)
	if f.Has(ir.EarlyDepth) {
		p.line("[earlydepthstencil]")
	}
}
