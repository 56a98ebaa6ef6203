package runplan

// This file follows the [playground] attributes: those that supply a parameter, and those that run
// an entry point.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/slang/shader"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/protocol"
)

// outputTextureName is the texture of the rendering module.
const outputTextureName = "outputTexture"

// playgroundAttributes returns a declaration's, by their names after "playground::".
func playgroundAttributes(declaration *ir.Inst) []shader.Attribute {
	var own []shader.Attribute
	for _, attribute := range shader.Attributes(declaration) {
		if name, ok := strings.CutPrefix(attribute.Name, "playground_"); ok {
			own = append(own, shader.Attribute{Name: name, Arguments: attribute.Arguments})
		}
	}
	return own
}

var inputKinds = map[string]protocol.InputKind{
	"TIME": protocol.TimeInput, "FRAME_ID": protocol.FrameInput, "KEY": protocol.KeyInput,
	"SLIDER": protocol.SliderInput, "COLOR_PICK": protocol.ColorInput, "MOUSE_POSITION": protocol.MouseInput,
}

func (p *planner) applyAttributes(target parameter, isUsed bool) {
	p.pos = target.declaration.Pos
	attributes := playgroundAttributes(target.declaration)
	if target.path == outputTextureName && p.pos.InLibrary() {
		region := p.addTexture(target.slot, rgba8, newSingleLevelShape(1, 1, 1), protocol.Region{ScreenScale: [2]float64{1, 1}})
		if isUsed {
			p.plan.Picture = &region
		}
	}
	if len(attributes) > 1 {
		p.errorf("%s has both %s and %s, and can take its value from only one", target.path, attributes[0].Name, attributes[1].Name)
	}
	if len(attributes) != 1 {
		return
	}
	switch a := attributes[0]; a.Name {
	case "ZEROS", "RAND", "DATA":
		p.applyBufferAttribute(target.slot, a)
	case "BLACK", "BLACK_3D", "BLACK_SCREEN", "URL":
		p.applyTextureAttribute(target, a)
	case "SAMPLER": // one of zeros is linear and repeats
		p.require(shader.ClassOf(target.Type) == shader.Sampler, a, "a SamplerState")
	default:
		if p.require(inputKinds[a.Name] != "", a, "an entry point") {
			p.applyInputAttribute(target.slot, a)
		}
	}
}

func (p *planner) require(condition bool, a shader.Attribute, what string) bool {
	if !condition {
		p.errorf("[playground::%s] needs %s", strings.Replace(a.Name, "CALL_SIZE_OF", "CALL::SIZE_OF", 1), what)
	}
	return condition
}

func (p *planner) applyBufferAttribute(s slot, a shader.Attribute) {
	if !p.require(shader.ClassOf(s.Type) == shader.Buffer, a, "a buffer, such as RWStructuredBuffer<float>") {
		return
	}
	switch {
	case a.Name == "DATA":
		p.require(a.Text(0) != "", a, "a URL")
		p.addBuffer(s, 0, protocol.Region{Source: protocol.FileSource, URL: a.Text(0)})
	case !p.require(a.Int(0) > 0, a, "a count above 0"):
	case a.Name == "ZEROS":
		p.addBuffer(s, a.Int(0), protocol.Region{})
	case p.require(p.getElementScalar(s) == protocol.Float32, a, "a buffer of floats"):
		p.addBuffer(s, a.Int(0), protocol.Region{Source: protocol.RandomSource})
	}
}

func newSingleLevelShape(width, height, depth int) textureShape {
	return textureShape{extent: [3]int{width, height, depth}, layers: 1, levels: 1}
}

func (p *planner) applyTextureAttribute(target parameter, a shader.Attribute) {
	expected := "2D"
	if a.Name == "BLACK_3D" {
		expected = "3D"
	}
	if shape, isArray := shader.Shape(target.Type); !p.require(shape == expected && !isArray, a, "a "+expected+" texture") {
		return
	}
	formatName, _ := target.declaration.Decoration[string](ir.Format)
	f, shape, region := p.getFormat(target.slot, formatName), newSingleLevelShape(1, 1, 1), protocol.Region{}
	switch a.Name {
	case "URL":
		p.require(a.Text(0) != "", a, "a URL")
		p.require(f.scalar != ir.U32, a, "a texture of floats")
		f, region = rgba8, protocol.Region{Source: protocol.ImageSource, URL: a.Text(0)}
	case "BLACK_SCREEN":
		region.ScreenScale = [2]float64{a.Number(0), a.Number(1)}
		p.require(min(a.Number(0), a.Number(1)) > 0, a, "factors above 0")
	case "BLACK":
		shape = newSingleLevelShape(a.Int(0), a.Int(1), 1)
	default:
		shape = newSingleLevelShape(a.Int(0), a.Int(1), a.Int(2))
	}
	p.require(slices.Min(shape.extent[:]) > 0, a, "sizes above 0")
	p.addTexture(target.slot, f, shape, region)
}

func (p *planner) applyInputAttribute(s slot, a shader.Attribute) {
	input := protocol.Input{Name: s.path, Kind: inputKinds[a.Name], Scalar: shader.ScalarOf(s.Type), At: s.at, Default: []float64{0}}
	expected := "a scalar, such as float or int"
	switch input.Kind {
	case protocol.KeyInput:
		input.Key = a.Text(0)
		p.require(input.Key != "", a, `the name of a key, such as "KeyA"`)
	case protocol.SliderInput:
		input.Default, input.Min, input.Max = []float64{a.Number(0)}, a.Number(1), a.Number(2)
		p.require(input.Min <= input.Max, a, "its arguments in the order default, least, greatest")
	case protocol.ColorInput:
		input.Default, expected = []float64{a.Number(0), a.Number(1), a.Number(2)}, "a float3"
	case protocol.MouseInput:
		input.Default, expected = make([]float64, 4), "a float4 or an int4"
	}
	fits := input.Scalar != "" && s.Type.Op != ir.Matrix && max(1, analysis.PartCount(s.Type)) == len(input.Default)
	if p.require(fits, a, expected) && p.require(input.Scalar != protocol.Float16, a, "float in place of half") {
		p.plan.Inputs = append(p.plan.Inputs, input)
	}
}

// dispatch runs an entry point as its attributes say or, if it has none, in so many groups.
func (p *planner) dispatch(entry *ir.Inst, groups [3]int) {
	p.pos = entry.Pos
	d := protocol.Dispatch{
		Export: entry.Name(), Parameters: parameterRegion, Groups: cmp.Or(groups, [3]int{1, 1, 1}), GroupSize: analysis.GroupSize(entry),
	}
	attributes, calls := playgroundAttributes(entry), 0
	for _, a := range attributes {
		if a.Name == "CALL_ONCE" {
			d.Once = true
		} else {
			calls++
			p.applyCallAttribute(&d, a)
		}
	}
	if len(attributes) > 0 && calls != 1 {
		p.errorf("%s needs exactly one of CALL, CALL::SIZE_OF and CALL_INDIRECT", entry.Name())
	}
	p.plan.Dispatches = append(p.plan.Dispatches, d)
}

func (p *planner) applyCallAttribute(d *protocol.Dispatch, a shader.Attribute) {
	if a.Name == "CALL" {
		for axis, size := range d.GroupSize {
			p.require(a.Int(axis) >= 0, a, "counts that are not negative")
			d.Groups[axis] = (a.Int(axis) + size - 1) / size
		}
		return
	}
	region, ok := p.named[a.Text(0)]
	switch {
	case !ok && a.Text(0) == outputTextureName:
		p.errorf("there is no %s: add \"import rendering;\"", outputTextureName)
	case !ok:
		p.errorf("%s is to run over %q, but no buffer or texture of that name is supplied", d.Export, a.Text(0))
	case a.Name == "CALL_SIZE_OF":
		d.Cover = &region
	default:
		offset, size := a.Int(1), regionSize(p.plan.Regions[region])
		p.require(offset >= 0 && offset%wordSize == 0 && offset+3*wordSize <= size, a,
			"three uints at that offset, in a buffer whose size is known before it runs")
		d.Indirect = &protocol.Location{Region: region, Offset: offset}
	}
}
