package runplan

// This file puts the values of //TEST_INPUT: lines into the parameters that they name.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/slang/shader"
	"github.com/lanewise/lanewise/compiler/internal/slang/testinput"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/types/layout"
)

const (
	wordSize    = 4
	addressSize = 8
)

// bind follows the file's nth binding.
func (p *planner) bind(n int, binding testinput.Binding) {
	if p.pos = binding.Value.Pos; binding.Path != nil {
		p.pos = binding.Path[0].Pos
		n = slices.IndexFunc(p.parameters, func(candidate parameter) bool { return candidate.path == binding.Path[0].Name })
	}
	switch {
	case n < 0:
		p.errorf("the program has no uniform parameter called %q", binding.Path[0].Name)
		return
	case n >= len(p.parameters):
		p.errorf("this value has no name, and there is no parameter left for it")
		return
	}
	s := p.parameters[n].slot
	for _, step := range binding.Path[min(1, len(binding.Path)):] {
		var ok bool
		p.pos = step.Pos
		if s, ok = p.step(s, step.Name, step.Index); !ok {
			return
		}
	}
	p.assign(s, binding.Value)
}

// step returns the field of s with a name or, if that is empty, its part with an index.
func (p *planner) step(s slot, name string, index int) (slot, bool) {
	if shader.ClassOf(s.Type) == shader.Block {
		s = p.getContents(s)
	}
	isAggregate := shader.ClassOf(s.Type) == shader.NotResource && !s.Type.Has(ir.Existential)
	if name == "" && isAggregate && index < analysis.PartCount(s.Type) {
		return p.getComponent(s, index), true
	}
	if field, offset, ok := p.Field(s.Stored, name); ok && isAggregate {
		return s.moved(field, offset, "."+name), true
	}
	if name == "" {
		p.errorf("%s has no field or element number %d", s.path, index)
	} else {
		p.errorf("%s has no field called %q", s.path, name)
	}
	return s, false
}

var valueNames = map[testinput.Kind]string{
	testinput.Number: "a number", testinput.List: "a list", testinput.Buffer: "a ubuffer",
	testinput.Uniform: "uniform data", testinput.Texture: "a texture", testinput.Sampler: "a sampler",
}

func (p *planner) assign(s slot, v *testinput.Value) {
	p.pos, s.Type = v.Pos, shader.WithoutAtomic(s.Type)
	class := shader.ClassOf(s.Type)
	hasElements := class == shader.Buffer || s.Type.Op == ir.PointerTo
	hasWords := v.Kind == testinput.Buffer || v.Kind == testinput.Uniform
	switch {
	case hasWords && hasElements, v.Kind == testinput.Buffer && class == shader.Block:
		p.bindBuffer(s, v)
	case v.Kind == testinput.Buffer && s.Type.Op == ir.U64: // it gets the buffer's address
		s.Type = s.Type.Module().PointerType(s.Type.Module().Type(ir.U32))
		p.bindBuffer(s, v)
	case v.Kind == testinput.List && hasElements:
		p.bindElements(s, v)
	case v.Kind == testinput.Texture && class == shader.Texture:
		texels := p.bindTexture(s, v.Texture)
		p.dump(v, texels, regionSize(p.plan.Regions[texels]), "")
	case class == shader.Block && shader.ClassOf(p.Contents(s.Stored).Type) != shader.Block,
		class == shader.Handle && v.Kind != testinput.Uniform:
		p.assign(p.getContents(s), v)
	case v.Out:
		p.errorf("only a buffer or a texture can be marked out, and %s is neither", s.path)
	case v.Kind == testinput.Sampler && class == shader.Sampler:
		if v.Nearest {
			p.storeInt(p.field(s, shader.NearestField), 1)
		}
	case v.Kind == testinput.Uniform && (class == shader.NotResource || class == shader.Handle):
		p.storeWords(s.at, v.Words, wordSize, p.Size(s.Stored))
	case s.Type.Has(ir.Existential):
		p.bindExistential(s, v)
	case v.Kind == testinput.Number && shader.ScalarOf(s.Type) != "":
		p.storeNumber(s, v.Word)
	case v.Kind == testinput.List && class == shader.NotResource:
		p.bindComponents(s, v)
	default:
		p.errorf("%s cannot be set to %s", s.path, valueNames[v.Kind])
	}
}

// storeNumber converts a number to the type of a scalar, or of every element of a vector or matrix.
func (p *planner) storeNumber(s slot, word testinput.Word) {
	switch t := s.Type; {
	case t.Op == ir.Vector || t.Op == ir.Matrix:
		for n := range t.Length() {
			p.storeNumber(p.getComponent(s, n), word)
		}
	case t.IsFloat():
		p.storeBits(s.at, t.ByteSize(), ir.FloatBits(t.Op, word.Float))
	case t.IsBool() && word.Float != 0:
		p.storeInt(s, 1)
	default:
		p.storeBits(s.at, p.Size(s.Stored), uint64(word.Integer))
	}
}

func (p *planner) bindComponents(s slot, list *testinput.Value) {
	skipped := 0
	for n, element := range list.Elements {
		for element.Kind != testinput.List && p.isEmptyField(s, n+skipped) { // it needs no "{}"
			skipped++
		}
		p.pos, n = element.Pos, n+skipped
		aggregate := s
		if s.Type.Op == ir.Matrix && element.Kind == testinput.Number { // all the rows in one list
			columns, ok := s.Type.ElementType().Length(), false
			if aggregate, ok = p.step(s, "", n/columns); !ok {
				return
			}
			n %= columns
		}
		part, ok := p.step(aggregate, element.Field, n)
		if !ok {
			return
		}
		p.assign(part, element)
	}
}

func (p *planner) isEmptyField(s slot, n int) bool {
	return s.Type.Op == ir.Struct && n < analysis.PartCount(s.Type) && p.Size(p.getComponent(s, n).Stored) == 0
}

// bindExistential stores the ID of the type that v names, and then v as the payload.
func (p *planner) bindExistential(s slot, v *testinput.Value) {
	if v.New.Text == "" {
		p.errorf("%s has the interface type %s, so its value must name a type: new TYPE{...}", s.path, s.Type.Name())
		return
	}
	conformance, ok := findConformance(p.Conformances(s.Type), v.New.Text)
	if !ok {
		p.diags.Errorf(v.New.Pos, "%s is not linked in as a conformance to %s: if it does conform, add //TEST_INPUT: type_conformance %[1]s : %[2]s",
			v.New.Text, s.Type.Name())
		return
	}
	p.storeBits(p.field(s, "witness").at, wordSize, uint64(conformance.ID))
	payload := p.field(s, "payload")
	payload.Stored = p.Layout.Stored(conformance.Type, analysis.Packed)
	p.assign(payload, v)
}

// findConformance looks for the type named typeName. The IR's names have no namespaces, and may
// format arguments differently, so a unique match of the base name is accepted.
func findConformance(all []shader.Conformance, typeName string) (shader.Conformance, bool) {
	removeSpaces := func(name string) string { return strings.Join(strings.Fields(name), "") }
	getBaseName := func(name string) string {
		name, _, _ = strings.Cut(removeSpaces(name), "<")
		return name[strings.LastIndexAny(name, ".:")+1:]
	}
	for _, simplify := range []func(string) string{removeSpaces, getBaseName} {
		found := slices.DeleteFunc(slices.Clone(all), func(c shader.Conformance) bool { return simplify(c.Type.Name()) != simplify(typeName) })
		if len(found) == 1 {
			return found[0], true
		}
	}
	return shader.Conformance{}, false
}

// bindElements makes a buffer of the values in a list.
func (p *planner) bindElements(s slot, list *testinput.Value) {
	element, stride := p.element(s)
	region := p.addBuffer(s, len(list.Elements), protocol.Region{})
	p.dump(list, region, len(list.Elements)*stride, p.getElementScalar(s))
	for n, value := range list.Elements {
		p.assign(slot{element, protocol.Location{Region: region, Offset: n * stride}, fmt.Sprintf("%s[%d]", s.path, n)}, value)
	}
}

// bindBuffer makes a buffer of words. If they end within an element, the rest of that is zeros.
func (p *planner) bindBuffer(s slot, v *testinput.Value) {
	_, stride := p.element(s)
	numberSize := wordSize
	if v.Stride == 1 || v.Stride == 2 {
		numberSize = v.Stride
	}
	size := 0
	for _, word := range v.Words {
		size += sizeOf(word, numberSize)
	}
	if v.Stride > 0 || v.Count > 1 || size == 0 {
		size = max(size, product(v.Count, cmp.Or(v.Stride, stride)))
	}
	size = layout.RoundUp(size, wordSize)
	region := p.addBuffer(s, (size+stride-1)/stride, protocol.Region{})
	p.dump(v, region, size, p.getElementScalar(s))
	if s.Type.FindMember(shader.CounterField) != nil {
		p.storeBits(protocol.Location{Region: p.regions[p.field(s, shader.CounterField).at]}, wordSize, uint64(v.Counter))
	}
	p.storeWords(protocol.Location{Region: region}, v.Words, numberSize, size)
}

func sizeOf(word testinput.Word, numberSize int) int {
	if word.Buffer != "" {
		return addressSize
	}
	return numberSize
}

// storeWords stores as many words as fit in limit bytes. Their literal syntax decides their encoding.
func (p *planner) storeWords(at protocol.Location, words []testinput.Word, numberSize, limit int) {
	end := at.Offset + limit
	for _, word := range words {
		size := min(sizeOf(word, numberSize), end-at.Offset)
		switch region, isKnown := p.named[word.Buffer]; {
		case size <= 0, isKnown && size < wordSize:
			return
		case isKnown:
			p.plan.Patches = append(p.plan.Patches, protocol.Patch{At: at, Fact: protocol.Address, Of: region})
		case word.Buffer != "":
			p.diags.Errorf(word.Pos, "no earlier //TEST_INPUT: line makes a buffer called %q", word.Buffer)
		case word.IsFloat && numberSize == 2:
			p.storeBits(at, size, ir.FloatBits(ir.F16, word.Float))
		case word.IsFloat:
			p.storeBits(at, size, ir.FloatBits(ir.F32, word.Float))
		default:
			p.storeBits(at, size, uint64(word.Integer))
		}
		at.Offset += size
	}
}

// getElementScalar returns the scalar that a buffer's elements are made of, or "".
func (p *planner) getElementScalar(buffer slot) protocol.Scalar {
	if shader.IsBytes(buffer.Type) {
		return ""
	}
	element, _ := p.element(buffer)
	return shader.ScalarOf(element.Type)
}

func (p *planner) dump(v *testinput.Value, region, size int, scalar protocol.Scalar) {
	if v.Out {
		p.plan.Dumps = append(p.plan.Dumps, protocol.Dump{Region: region, Size: size, Scalar: scalar})
	}
}
