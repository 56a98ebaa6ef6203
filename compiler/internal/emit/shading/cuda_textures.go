package shading

// This file implements textures with PTX instructions. A texture that is only read is a texture
// object, which has its own sampler state. A writable one is a surface, whose texels are raw bytes.

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

// A ptxCall builds a device function around one instruction, and the template that calls it.
type ptxCall struct {
	// firstInput is the number of the instruction's outputs, which precede its inputs.
	firstInput                    int
	parameters, inputs, arguments []string
}

var ptxConstraints = map[string]string{"float": "f", "int": "r", "uint": "r", "uint16_t": "h", "uint64_t": "l"}

// addInput adds an operand of a C type, and returns its placeholder in the instruction.
func (c *ptxCall) addInput(cType, template string) string {
	name := "a" + strconv.Itoa(len(c.inputs))
	c.parameters, c.arguments = append(c.parameters, cType+" "+name), append(c.arguments, template)
	c.inputs = append(c.inputs, fmt.Sprintf("%q(%s)", ptxConstraints[cType], name))
	return "%" + strconv.Itoa(c.firstInput+len(c.inputs)-1)
}

// addVector adds a vector operand that starts with a layer, unless that is "". PTX has no vectors of three.
func (c *ptxCall) addVector(layer, cType string, components []string) string {
	var placeholders []string
	if layer != "" {
		placeholders = append(placeholders, c.addInput("int", layer))
	}
	for _, component := range components {
		placeholders = append(placeholders, c.addInput(cType, component))
	}
	if len(placeholders) == 3 {
		placeholders = append(placeholders, placeholders[2])
	}
	return "{" + strings.Join(placeholders, ", ") + "}"
}

// definePTXFunction defines a function that executes an instruction with outputs r0, r1 and so on of
// outputType, and then returns result. It returns the template of a call.
func (p cuda) definePTXFunction(c *ptxCall, instruction, outputType, resultType, result string) codeTemplate {
	opcode, _, _ := strings.Cut(instruction, " ")
	var names, outputs []string
	for n := range c.firstInput {
		names = append(names, "r"+strconv.Itoa(n))
		outputs = append(outputs, fmt.Sprintf(`"=%s"(r%d)`, ptxConstraints[outputType], n))
	}
	accessesMemory := strings.HasPrefix(opcode, "suld") || strings.HasPrefix(opcode, "sust")
	body := fmt.Sprintf("(%s) {\n%s    asm%s(\"%s;\" : %s : %s%s);\n%s}", strings.Join(c.parameters, ", "),
		when(names != nil, "    "+outputType+" "+strings.Join(names, ", ")+";\n"), when(accessesMemory, " volatile"), instruction,
		strings.Join(outputs, ", "), strings.Join(c.inputs, ", "), when(accessesMemory, ` : "memory"`), when(result != "", "    return "+result+";\n"))
	if p.ptxFunctions[body] == "" {
		p.ptxFunctions[body] = p.reserveGlobalName(opcode)
		p.define("static __device__ " + resultType + " " + p.ptxFunctions[body] + body)
	}
	return codeTemplate{asExpression, p.ptxFunctions[body] + "(" + strings.Join(c.arguments, ", ") + ")"}
}

func getPTXGeometry(r ir.ResourceType) string { return when(r.Array, "a") + strings.ToLower(r.Shape) }

func (p cuda) getTextureTemplate(inst, g *ir.Inst, r ir.ResourceType) codeTemplate {
	switch kind := inst.IntrinsicKind(); {
	case r.Multisampled || r.Shape == "Subpass":
		return p.rejectOperation("multisampled textures or subpass inputs")
	case r.Shape == "Buffer":
		return p.getTexelBufferTemplate(inst, r)
	case kind.Is(intrinsic.Comparing | intrinsic.LevelQuery):
		return p.rejectOperation("depth comparisons or queries for the level of detail")
	case kind == intrinsic.TexelAddress:
		return p.rejectOperation("atomic operations on textures")
	case kind.Is(intrinsic.SizeQuery):
		return p.getSizeTemplate(inst, r)
	case r.Writes:
		return p.getSurfaceTemplate(inst, g, r)
	}
	return p.getFetchTemplate(inst, r)
}

// getTexelBufferTemplate accesses a Buffer or an RWBuffer, which is an array of its element type.
func (p cuda) getTexelBufferTemplate(inst *ir.Inst, r ir.ResourceType) codeTemplate {
	scalar, count := r.Channels()
	convert := func(t *ir.Inst, operand string, isVector bool) (components []string) {
		for _, axis := range "xyzw"[:count] {
			components = append(components, p.formatType(t)+"("+operand+when(isVector, "."+string(axis))+")")
		}
		return components
	}
	switch inst.IntrinsicKind() {
	case intrinsic.TexelLoad:
		return codeTemplate{asExpression, formatTexel("$T", convert(r.Sampled(), "#1[$2]", count > 1))}
	case intrinsic.TexelStore:
		return codeTemplate{asStatements, "#1[$2] = " + p.formatType(r.Element) + "(" + strings.Join(convert(scalar, "#3", true), ", ") + ");"}
	case intrinsic.TexelAddress:
		return codeTemplate{asExpression, "#1[$2]"}
	}
	return codeTemplate{asExpression, "uint(#1.count)"}
}

// formatTexel constructs four channels from the first few.
func formatTexel(vectorType string, channels []string) string {
	return vectorType + "(" + strings.Join(slices.Concat(channels, []string{"0", "0", "0", "1"}[len(channels):]), ", ") + ")"
}

func (p cuda) getSizeTemplate(inst *ir.Inst, r ir.ResourceType) codeTemplate {
	query := func(property string, hasLevel bool) string {
		call := &ptxCall{firstInput: 1}
		operands := "%0, [" + call.addInput("uint64_t", "$1") + "]"
		if hasLevel {
			operands += ", " + call.addInput("int", "$2")
		}
		opcode := cmp.Or(when(r.Writes, "suq."), "txq.") + when(hasLevel, "level.") + property + ".b32 "
		return p.definePTXFunction(call, opcode+operands, "uint", "uint", "r0").text
	}
	switch isLevelCount := inst.IntrinsicKind() == intrinsic.TextureLevels; {
	case isLevelCount && r.Writes:
		return codeTemplate{asExpression, "1u"}
	case isLevelCount:
		return p.rejectOperation("query for the number of a texture's mip levels")
	case r.Array && usesComponent(inst, inst.Type().Length()-1):
		return p.rejectOperation("query for the number of a texture's layers")
	}
	var sizes []string
	for _, property := range []string{"width", "height", "depth"}[:len(getAxisSwizzle(r))-1-len(when(r.Shape == "Cube", "z"))] {
		sizes = append(sizes, query(property, !r.Writes && !inst.Arg(2).IsZero()))
	}
	if r.Array {
		sizes = append(sizes, "0u")
	}
	return codeTemplate{asExpression, "$T(" + strings.Join(sizes, ", ") + ")"}
}

// usesComponent reports whether anything may read one component of a vector.
func usesComponent(vector *ir.Inst, index int) bool {
	return slices.ContainsFunc(vector.Users(), func(user *ir.Inst) bool {
		return user.Op != ir.Element || user.Arg(1).Op != ir.Const || user.Arg(1).Bits == uint64(index)
	})
}

// getFetchTemplate loads, samples or gathers the texels of a texture object.
func (p cuda) getFetchTemplate(inst *ir.Inst, r ir.ResourceType) codeTemplate {
	kind, call := inst.IntrinsicKind(), &ptxCall{firstInput: 4}
	opcode, coordinateType, operands := "tex.level.", "f32", "{%0, %1, %2, %3}, ["+call.addInput("uint64_t", "$1")+", "
	if kind == intrinsic.TexelLoad {
		axes, layer := splitCoordinate("#2", r)
		coordinateType, operands = "s32", operands+call.addVector(layer, "int", axes)+"], "+call.addInput("int", "$3")
	} else {
		axes, layer := splitCoordinate("#3", r)
		operands += call.addVector(when(r.Array, "max(__float2int_rn("+layer+"), 0)"), "float", axes) + "]"
		unlayered := r
		unlayered.Array = false
		addAxes := func(cType, operand string) {
			components, _ := splitCoordinate(operand, unlayered)
			operands += ", " + call.addVector("", cType, components)
		}
		switch kind {
		case intrinsic.Gather:
			opcode = "tld4." + "rgba"[inst.Arg(4).Bits&3:][:1] + "."
		case intrinsic.SampleGrad:
			opcode = "tex.grad."
			addAxes("float", "#4")
			addAxes("float", "#5")
		default: // a compute shader's other samplings have become SampleLevel
			operands += ", " + call.addInput("float", "$4")
		}
		if p.formatOffset(inst) != "" {
			addAxes("int", "#"+strconv.Itoa(inst.NumArgs()-1))
		}
	}
	channelType := strings.Replace(r.Sampled().Op.String(), "i", "s", 1)
	instruction := opcode + getPTXGeometry(r) + ".v4." + channelType + "." + coordinateType + " " + operands
	texel := p.formatType(inst.Type())
	return p.definePTXFunction(call, instruction, p.formatType(r.Sampled()), texel, texel+"(r0, r1, r2, r3)")
}

// A surfaceFormat has the conversions between a channel in memory and its value, as templates of $.
type surfaceFormat struct {
	channelCount, width int
	decode, encode      string
}

func findSurfaceFormat(name string) (f surfaceFormat, ok bool) {
	rest := strings.TrimLeft(name, "rgba")
	kind := strings.TrimLeft(rest, "0123456789")
	f.channelCount = len(name) - len(rest)
	f.width, _ = strconv.Atoi(strings.TrimSuffix(rest, kind)) // 0 for the unknown format
	signed, maximum := fmt.Sprintf("int%d_t($)", f.width), 1<<f.width-1
	switch {
	case f.width != 8 && f.width != 16 && f.width != 32:
		return f, false
	case kind == "f" && f.width == 32:
		f.decode, f.encode = "__uint_as_float($)", "__float_as_uint($)"
	case kind == "f":
		f.decode, f.encode = "float(half_from_bits($))", "half($).bits"
	case kind == "ui" || f.width == 32:
		f.decode, f.encode = "$", "$"
	case kind == "i":
		f.decode, f.encode = signed, "$"
	case kind == "_snorm":
		f.decode, f.encode = fmt.Sprintf("max(%s / %d.0f, -1.0f)", signed, maximum/2), fmt.Sprintf("__float2int_rn(clamp($, -1.0f, 1.0f) * %d.0f)", maximum/2)
	default:
		f.decode, f.encode = fmt.Sprintf("$ / %d.0f", maximum), fmt.Sprintf("__float2int_rn(__saturatef($) * %d.0f)", maximum)
	}
	return f, true
}

// getSurfaceTemplate loads or stores a texel, and converts it from or to the declared format.
func (p cuda) getSurfaceTemplate(inst, g *ir.Inst, r ir.ResourceType) codeTemplate {
	name := ir.FormatOf(g, r).Name
	format, ok := findSurfaceFormat(name)
	if !ok {
		return p.rejectOperation("writable textures of the format " + name + `; name another, as in [format("rgba16f")]`)
	}
	call, isLoad := &ptxCall{}, inst.IntrinsicKind() == intrinsic.TexelLoad
	if isLoad {
		call.firstInput = format.channelCount
	}
	axes, layer := splitCoordinate("#2", r)
	axes[0] += " * " + strconv.Itoa(format.channelCount*format.width/8)
	address := "[" + call.addInput("uint64_t", "$1") + ", " + call.addVector(layer, "int", axes) + "]"
	suffix := fmt.Sprintf(".b.%s%s.b%d.zero ", getPTXGeometry(r), when(format.channelCount > 1, fmt.Sprint(".v", format.channelCount)), format.width)
	rawType := cmp.Or(when(format.width == 32, "uint"), "uint16_t")
	var registers, decoded, encoded []string
	for n := range format.channelCount {
		registers = append(registers, "%"+strconv.Itoa(n))
		raw := "r" + strconv.Itoa(n)
		if format.width == 8 { // the upper half of the register is unspecified
			raw = "uint8_t(" + raw + ")"
		}
		decoded = append(decoded, strings.ReplaceAll(format.decode, "$", raw))
		encoded = append(encoded, strings.ReplaceAll(format.encode, "$", "#3."+"xyzw"[n:n+1]))
	}
	if !isLoad {
		return p.definePTXFunction(call, "sust"+suffix+address+", "+call.addVector("", rawType, encoded), "", "void", "")
	}
	texel := p.formatType(inst.Type())
	return p.definePTXFunction(call, "suld"+suffix+"{"+strings.Join(registers, ", ")+"}, "+address, rawType, texel, formatTexel(texel, decoded))
}
