package spirv

// This file declares the global variables: buffers, textures, inputs and outputs.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
)

// classOf returns the storage class of a global.
func classOf(global *ir.Inst) string {
	switch ir.SpaceOf(global) {
	case ir.GroupSpace:
		return "Workgroup"
	case ir.BlockSpace:
		return "Uniform"
	case ir.PushSpace:
		return "PushConstant"
	case ir.StorageSpace:
		return "StorageBuffer"
	case ir.ResourceSpace:
		return "UniformConstant"
	case ir.InputSpace:
		return "Input"
	case ir.OutputSpace:
		return "Output"
	case ir.NoSpace, ir.UniformSpace, ir.ConstantSpace, ir.PrivateSpace, ir.SpecializationSpace, ir.PayloadSpace:
	}
	return "Private"
}

func ruleOf(global *ir.Inst) string {
	rule, _ := global.Decoration[string](ir.LayoutRule)
	return rule
}

// global returns the variable for a global, and notes that the current function uses it.
func (e *emitter) global(g *ir.Inst) *id {
	if e.ids[g] == nil {
		use := e.pos
		e.setPosition(g.Pos)
		e.ids[g], e.pos = e.declareGlobal(g), use
		e.globals[e.ids[g]] = g
	}
	if ir.SpaceOf(g) != ir.SpecializationSpace {
		e.use(e.ids[g])
	}
	return e.ids[g]
}

func (e *emitter) use(variable *id) {
	if !slices.Contains(e.uses[e.current], variable) {
		e.uses[e.current] = append(e.uses[e.current], variable)
	}
}

func (e *emitter) declareGlobal(g *ir.Inst) *id {
	class, t := e.getStorageClass(g), ir.DescriptorOf(g)
	var pointee *id
	switch {
	case ir.SpaceOf(g) == ir.SpecializationSpace:
		return e.specializationConstant(g)
	case class == "UniformConstant":
		pointee = e.resourceType(g)
	case class == "Workgroup":
		pointee = e.declareSharedType(g, t, 0)
	case ruleOf(g) != "":
		pointee = e.block(t, ruleOf(g))
	default:
		pointee = e.typeOf(t)
	}
	if g.Has(ir.Descriptors) {
		if pointee = e.arrayOf(g.Arg(0), pointee); g.Arg(0).Op == ir.OpenArray {
			e.require("RuntimeDescriptorArray")
		}
	}
	operands := []operand{"Storage." + class}
	if ir.SpaceOf(g) == ir.ConstantSpace && ir.InitialValue(g) != nil {
		operands = append(operands, e.value(ir.InitialValue(g)))
	}
	pointer := e.pointerTo(class, pointee)
	variable := e.add(declarations, "Variable", pointer, e.named(g.Name()), operands...)
	e.requireStorage(class, t, map[*ir.Inst]bool{})
	if class == "Input" || class == "Output" {
		e.decorateVarying(variable, g, class == "Output")
	} else if g.Has(ir.BoundAt) {
		e.decorateResource(variable, g)
	}
	if g.Has(ir.Volatile) {
		e.decorate(variable, "Volatile")
	}
	if g.Has(ir.PerVertex) {
		e.decorate(variable, "PerVertexKHR")
	}
	return variable
}

func (e *emitter) specializationConstant(g *ir.Inst) *id {
	t, value := e.typeOf(g.Arg(0)), ir.InitialValue(g)
	if value == nil || value.Op != ir.Const {
		value = e.ir.Zero(g.Arg(0))
	}
	result := e.named(g.Name())
	switch {
	case !value.Type().IsBool():
		e.add(declarations, "SpecConstant", t, result, number{value})
	case value.IsZero():
		e.add(declarations, "SpecConstantFalse", t, result)
	default:
		e.add(declarations, "SpecConstantTrue", t, result)
	}
	e.decorateFrom(result, "SpecId", g, ir.ConstantID)
	return result
}

// requireStorage declares the capabilities for storing the narrow scalars of a type in a storage class.
func (e *emitter) requireStorage(class string, t *ir.Inst, seen map[*ir.Inst]bool) {
	switch {
	case seen[t]:
	case t.Op == ir.Struct:
		seen[t] = true
		for _, field := range t.FieldTypes() {
			e.requireStorage(class, field, seen)
		}
	case ir.Vector <= t.Op && t.Op <= ir.OpenArray:
		e.requireStorage(class, t.Arg(0), seen)
	case t.Width() == 8 || t.Width() == 16:
		bits := [...]string{"8", "16"}[t.Width()/16]
		switch class {
		case "StorageBuffer", "PhysicalStorageBuffer", "ShaderRecordBufferKHR":
			e.require("StorageBuffer" + bits + "BitAccess")
		case "Uniform":
			e.require("UniformAndStorageBuffer" + bits + "BitAccess")
		case "PushConstant":
			e.require("StoragePushConstant" + bits)
		case "Input", "Output":
			if e.require("StorageInputOutput16"); bits == "8" {
				e.errorf("SPIR-V cannot pass 8-bit integers between stages")
			}
		}
	}
}

func (e *emitter) decorateResource(variable *id, g *ir.Inst) {
	set, index := ir.BindingOf(g)
	e.decorate(variable, "DescriptorSet", set)
	e.decorate(variable, "Binding", index)
	r, _ := ir.ResourceOf(ir.DescriptorOf(g))
	if r.Shape == "Subpass" && !e.decorateFrom(variable, "InputAttachmentIndex", g, ir.InputAttachment) {
		e.errorf("a subpass input needs [[vk::input_attachment_index(N)]]")
	}
	if classOf(g) != "StorageBuffer" && !r.Writes {
		return
	}
	if g.Has(ir.ReadOnly) {
		e.decorate(variable, "NonWritable")
	} else if g.Has(ir.WriteOnly) {
		e.decorate(variable, "NonReadable")
	}
	if g.Has(ir.Aliased) {
		e.decorate(variable, "Aliased")
	}
	if g.Has(ir.Coherent) {
		e.decorate(variable, "Coherent")
	}
}

// decorateVarying describes an input or an output of the entry point that is being written.
func (e *emitter) decorateVarying(variable *id, g *ir.Inst, isOutput bool) {
	stage, mode := ir.StageOf(e.current), ir.InterpolationOf(g)
	e.decorateRate(variable, g)
	switch {
	case e.decorateFrom(variable, "Location", g, ir.AtLocation):
		e.decorateFrom(variable, "Index", g, ir.BlendIndex)
	case ir.RoleOf(g) == ir.IndicesRole:
		e.decorate(variable, "BuiltIn", "BuiltIn."+indexBuiltIns[ir.TopologyOf(e.current, ir.OutputTopology)])
	default:
		semantic, _ := g.Decoration[string](ir.Semantic)
		value, _ := ir.SystemValueOf(semantic).FindBuiltIn(stage, isOutput)
		name := nameOf("BuiltIn", value.SPIRV)
		if mode&ir.NoPerspective != 0 {
			name, mode = "BaryCoordNoPerspKHR", mode&^ir.NoPerspective
		}
		e.decorate(variable, "BuiltIn", "BuiltIn."+name)
		e.requireBuiltIn(name, stage)
		if scalar := ir.ScalarOf(g.Arg(0)); !isOutput && (scalar.IsUnsigned() || scalar.IsInteger()) {
			mode = ir.Flat
		}
	}
	if isInterpolated := (stage == ir.FragmentStage) != isOutput && stage != ir.HullStage; !isInterpolated {
		return
	}
	for _, modifier := range interpolationDecorations {
		if mode&modifier.mode != 0 {
			e.decorate(variable, modifier.decoration)
		}
	}
}

var interpolationDecorations = [...]struct {
	mode       ir.InterpolationMode
	decoration string
}{{ir.Flat, "Flat"}, {ir.NoPerspective, "NoPerspective"}, {ir.PerSample, "Sample"}, {ir.Centroid, "Centroid"}}

// loadBuiltIn loads a system value that any function may read.
func (e *emitter) loadBuiltIn(name string, t *ir.Inst) *id {
	return e.emit("Load", t, e.getBuiltInVariable(name, t))
}

func (e *emitter) getBuiltInVariable(name string, t *ir.Inst) *id {
	stages := e.stages[e.current]
	isFlat := stages.Contains(ir.FragmentStage) && !t.IsBool() && !ir.ScalarOf(t).IsFloat()
	if isFlat && stages != 1<<ir.FragmentStage {
		e.errorf("in SPIR-V, a fragment shader and another cannot share a function that reads its lane index or lane count; compile one at a time")
	}
	key := name
	if isFlat {
		key += " Flat"
	}
	if e.shared[key] == nil {
		pointer := e.pointerTo("Input", e.typeOf(t))
		e.shared[key] = e.add(declarations, "Variable", pointer, e.newID(name), "Storage.Input")
		if e.decorate(e.shared[key], "BuiltIn", "BuiltIn."+name); isFlat {
			e.decorate(e.shared[key], "Flat")
		}
		if e.isVolatileBuiltIn(name) {
			e.decorate(e.shared[key], "Volatile")
		}
	}
	e.use(e.shared[key])
	return e.shared[key]
}
