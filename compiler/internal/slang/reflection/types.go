package reflection

// This file describes types, and counts what each takes on a GPU: bytes, descriptors and sets.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/slang/shader"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/types/layout"
)

// Each use of a type is expanded in full, so a short program can have a very large description.
const (
	maxTypes = 20_000
	maxDepth = 64
)

type typeInfo struct {
	Kind       string          `json:"kind"`
	Name       string          `json:"name,omitempty"`
	ScalarType protocol.Scalar `json:"scalarType,omitempty"`

	ElementCount  *int                  `json:"elementCount,omitempty"`
	RowCount      int                   `json:"rowCount,omitempty"`
	ColumnCount   int                   `json:"columnCount,omitempty"`
	MatrixLayout  protocol.MatrixLayout `json:"matrixLayout,omitempty"`
	UniformStride int                   `json:"uniformStride,omitempty"`
	ValueType     string                `json:"valueType,omitempty"`

	BaseShape   string `json:"baseShape,omitempty"`
	Array       bool   `json:"array,omitempty"`
	Multisample bool   `json:"multisample,omitempty"`
	Combined    bool   `json:"combined,omitempty"`
	Access      string `json:"access,omitempty"`
	DataLayout  string `json:"dataLayout,omitempty"`

	Attributes  []shader.Attribute `json:"userAttribs,omitempty"`
	Sizes       []size             `json:"sizes,omitzero"`
	CPU         *cpuLayout         `json:"cpu,omitempty"`
	ElementType *typeInfo          `json:"elementType,omitempty"`
	ResultType  *typeInfo          `json:"resultType,omitempty"`
	Fields      []*variable        `json:"fields,omitzero"`
	// ContainerLayout has the bindings of a block itself, and ElementLayout those of its contents, relative to the block's.
	ContainerLayout *variable `json:"containerVarLayout,omitempty"`
	ElementLayout   *variable `json:"elementVarLayout,omitempty"`

	usage usage
	// own are the slots that a resource takes itself, apart from those of its contents.
	own []slot
}

type slot struct {
	// suffix follows the resource's path, in the path of this slot.
	suffix   string
	register register
}

type size struct {
	Kind      string `json:"kind"`
	Value     int    `json:"value"`
	Alignment int    `json:"alignment,omitempty"`
}

type cpuLayout struct {
	Size      int `json:"size"`
	Alignment int `json:"alignment,omitempty"`
	// Stride is the bytes between the elements of an array or a buffer.
	Stride int        `json:"stride,omitempty"`
	Fields []cpuRange `json:"fields,omitempty"`
}

// A usage is what a type takes on a GPU.
type usage struct {
	bytes layout.Layout
	slots slots
	sets  int
}

// countType counts one more type, and reports whether the description may go on.
func (d *describer) countType() bool {
	d.types++
	if (d.types > maxTypes || d.depth > maxDepth) && d.diags.ErrorCount() == 0 {
		d.diags.Errorf(d.pos, "the reflection would contain more than %d types, or nest them more than %d deep", maxTypes, maxDepth)
	}
	return d.diags.ErrorCount() == 0
}

// describeShape describes a type that is not laid out.
func (d *describer) describeShape(t *ir.Inst) *typeInfo {
	switch t.Op {
	case ir.Vector:
		return &typeInfo{Kind: "vector", ElementCount: new(t.Length()), ElementType: d.describeShape(t.Arg(0))}
	case ir.Matrix:
		return &typeInfo{Kind: "matrix", RowCount: t.Length(), ColumnCount: t.ElementType().Length(), ElementType: d.describeShape(t.Arg(0))}
	case ir.Array, ir.OpenArray:
		return &typeInfo{Kind: "array", ElementCount: new(analysis.PartCount(t)), ElementType: d.describeShape(t.Arg(0))}
	case ir.PointerTo:
		pointee := d.describeShape(t.Arg(0))
		if pointee.Name == "" {
			pointee.Name = string(shader.ScalarOf(t.Arg(0)))
		}
		return &typeInfo{Kind: "pointer", ValueType: pointee.Name}
	case ir.Struct, ir.Tuple:
		if t.Has(ir.Existential) {
			return &typeInfo{Kind: "Interface", Name: t.Name()}
		}
		return &typeInfo{Kind: "struct", Name: t.Name(), Attributes: userAttributes(t)}
	}
	if scalar := shader.ScalarOf(t); scalar != "" {
		return &typeInfo{Kind: "scalar", ScalarType: scalar}
	}
	return &typeInfo{Kind: "None"}
}

// describe describes a type as the CPU module stores it, and as a GPU does under a rule.
func (d *describer) describe(cpu analysis.Stored, rule string) *typeInfo {
	cpu.Type = shader.WithoutAtomic(cpu.Type)
	gpu, t, natural := cpu, d.describeShape(cpu.Type), d.Layout.OfStored(cpu)
	gpu.Rule = rule
	t.usage.bytes, t.CPU = d.Layout.OfStored(gpu), &cpuLayout{Size: int(natural.Size), Alignment: int(natural.Align)}
	d.depth++
	switch class := shader.ClassOf(cpu.Type); {
	case !d.countType():
	case class != shader.NotResource:
		d.describeResource(t, cpu, class)
		if r, _ := ir.ResourceOf(cpu.Type); class != shader.Handle {
			d.adaptSlots(t, r)
		}
	case t.Kind == "matrix":
		t.MatrixLayout = matrixLayout(cpu.ColumnMajor)
	case t.Kind == "array":
		d.describeArray(t, cpu, rule)
	case t.Kind == "struct":
		d.describeStruct(t, cpu, rule)
	}
	d.depth--
	t.Sizes = t.usage.sizes()
	return t
}

func (u usage) sizes() []size {
	sizes := []size{}
	for r, count := range u.slots {
		sizes = append(sizes, size{Kind: slotKinds[r], Value: count})
	}
	return slices.DeleteFunc(append(sizes, size{Kind: setKind, Value: u.sets}, size{uniformKind, int(u.bytes.Size), int(u.bytes.Align)}), func(s size) bool { return s.Value == 0 })
}

// record lays out ordinary data side by side. What holds only resources has size 0, under any rule.
func record(rule string, members []layout.Layout, declarations []*ir.Inst) layout.Layout {
	placed := analysis.Record(rule, members, declarations)
	if placed.Size == 0 {
		placed.Align = 1
	}
	return placed
}

func stride(rule string, element layout.Layout) int {
	alone := record(rule, []layout.Layout{element}, nil)
	return int(layout.RoundUp(alone.Size, alone.Align))
}

// register returns the kind of slot that the target has for one of HLSL's.
func (d *describer) register(r register) register {
	if d.hasRegisters || d.isShifted(r) {
		return r
	}
	return descriptor
}

func (d *describer) addSlot(t *typeInfo, suffix string, r register) {
	t.own = append(t.own, slot{suffix, d.register(r)})
	t.usage.slots[d.register(r)]++
}

// slotsInArray returns how many slots an array of resources takes. In Vulkan it is one, however long.
func (d *describer) slotsInArray(length int) int {
	if !d.hasDescriptorArrays {
		return max(length, 1)
	}
	return 1
}

func (d *describer) describeArray(t *typeInfo, cpu analysis.Stored, rule string) {
	element, cpuStride := d.Layout.Element(cpu)
	t.ElementType, t.CPU.Stride = d.describe(element, rule), cpuStride
	each, length := t.ElementType.usage, *t.ElementCount
	t.UniformStride = stride(rule, each.bytes)
	padded := layout.Layout{Size: int64(t.UniformStride), Align: record(rule, []layout.Layout{each.bytes}, nil).Align}
	t.usage = usage{layout.Repeat(padded, length), slots{}.plus(each.slots, d.slotsInArray(length)), each.sets * max(length, 1)}
	switch isOpen := cpu.Type.Op == ir.OpenArray; {
	case isOpen && d.target.Capabilities().EmbeddedDescriptors:
		t.usage.bytes = layout.Layout{Size: int64(d.target.GetDescriptorSize(ir.ResourceType{Class: ir.StructuredBuffer})), Align: descriptorAlignment}
	case isOpen && d.separatesOpenArrays:
		t.usage.slots, t.usage.sets = slots{}, each.slots.total()
	case !isOpen && length == 0:
		t.usage = usage{bytes: layout.Layout{Align: 1}}
	case length > 0 && (rule == analysis.D3D || rule == analysis.Scalar):
		t.usage.bytes.Size -= padded.Size - each.bytes.Size
	}
}

func (d *describer) describeStruct(t *typeInfo, cpu analysis.Stored, rule string) {
	var members []layout.Layout
	declaration := cpu.Type.First()
	for n := range analysis.PartCount(cpu.Type) {
		part, offset := d.Layout.Part(cpu, n)
		field := &variable{Name: "_" + strconv.Itoa(n), Type: d.describe(part, rule)}
		if declaration != nil {
			field, declaration = newVariable(declaration.Key(), declaration, field.Type), declaration.Next()
		}
		field.CPU = &cpuRange{Offset: offset, Size: field.Type.CPU.Size}
		t.Fields, members = append(t.Fields, field), append(members, field.Type.usage.bytes)
	}
	t.usage = usage{bytes: record(rule, members, slices.Collect(cpu.Type.Children()))}
	for n, field := range t.Fields {
		field.assignBindings(int(t.usage.bytes.Offsets[n]), start{slots: t.usage.slots, ownSets: t.usage.sets})
		t.usage.slots = t.usage.slots.plus(field.Type.usage.slots, 1)
		t.usage.sets += field.Type.usage.sets
	}
}

var accesses = []struct{ prefix, access string }{
	{"RW", "readWrite"}, {"W", "write"}, {"RasterizerOrdered", "rasterOrdered"}, {"Append", "append"}, {"Consume", "consume"},
}

func (d *describer) describeResource(t *typeInfo, cpu analysis.Stored, class shader.Class) {
	kind := shader.KindOf(cpu.Type)
	for member := range cpu.Type.Children() {
		field, offset, _ := d.Field(cpu, member.Key())
		t.CPU.Fields = append(t.CPU.Fields, cpuRange{member.Key(), offset, d.Size(field)})
	}
	if class == shader.Handle {
		t.Kind = "descriptorHandle"
		return
	}
	t.Kind, t.Name, t.usage = "resource", "", usage{bytes: layout.Layout{Align: 1}}
	for _, a := range accesses {
		if rest, ok := strings.CutPrefix(kind, a.prefix); ok {
			t.Access, kind = a.access, rest
		}
	}
	r, _ := ir.ResourceOf(cpu.Type)
	own := textureRegister
	if r.Writes {
		own = writableRegister
	}
	switch class {
	case shader.Sampler:
		if t.Kind = "samplerState"; kind == "DynamicResource" {
			t.Kind = kind
		}
		d.addSlot(t, "", samplerRegister)
	case shader.AccelerationStructure:
		t.BaseShape = "accelerationStructure"
		d.addSlot(t, "", own)
	case shader.Texture:
		sampler := samplerRegister
		if r.Combined && !d.hasRegisters {
			own, sampler = descriptor, descriptor // it is of no one register class, so no shift applies
		}
		d.addSlot(t, "", own)
		if r.Combined && !d.hasCombinedSamplers {
			d.addSlot(t, ".sampler", sampler)
		}
		scalar, channels := shader.Texel(cpu.Type)
		t.BaseShape, t.Array, t.ResultType = "texture"+r.Shape, r.Array, &typeInfo{Kind: "scalar", ScalarType: scalar}
		if t.Multisample, t.Combined = r.Multisampled, r.Combined; r.Shape == "Subpass" {
			t.BaseShape = "subpassInput"
		}
		if channels > 1 {
			t.ResultType = &typeInfo{Kind: "vector", ElementCount: &channels, ElementType: t.ResultType}
		}
	case shader.Buffer:
		if d.addSlot(t, "", own); r.Counter {
			d.addSlot(t, ".counter", own)
		}
		d.describeBuffer(t, cpu, kind)
	default:
		d.describeBlock(t, cpu, d.blockLayout)
	}
}

// getLayoutRule returns the rule that a buffer's type names, or else the usual one for its kind.
func getLayoutRule(resource *ir.Inst, usual string) string {
	named := resource.FindMember(shader.DataField).Arg(1).Arg(1)
	if rule, ok := named.Decoration[string](ir.LayoutRule); ok && rule != analysis.Natural {
		return rule
	}
	return usual
}

func (d *describer) describeBuffer(t *typeInfo, cpu analysis.Stored, kind string) {
	t.BaseShape = map[string]string{"Buffer": "textureBuffer", "ByteAddressBuffer": "byteAddressBuffer", "StructuredBuffer": "structuredBuffer"}[kind]
	if !shader.IsBytes(cpu.Type) {
		if t.DataLayout = getLayoutRule(cpu.Type, d.bufferLayout); d.ignoresBufferLayouts {
			t.DataLayout = d.bufferLayout
		}
		t.ResultType, t.CPU.Stride = d.describe(d.Contents(cpu), t.DataLayout), d.Layout.Stride(d.Contents(cpu))
		t.UniformStride = stride(t.DataLayout, t.ResultType.usage.bytes)
	}
}

// A block takes one descriptor for its ordinary data, if it has any, and then those of its resources.
// A ParameterBlock keeps them all in a set of its own.
func (d *describer) describeBlock(t *typeInfo, cpu analysis.Stored, usualRule string) {
	if shader.KindOf(cpu.Type) == "ParameterBlock" && !d.ignoresShifts { // its contents have a set of their own
		d.ignoresShifts = true
		defer func() { d.ignoresShifts = false }()
	}
	t.Kind, t.DataLayout = "constantBuffer", getLayoutRule(cpu.Type, usualRule)
	isParameterBlock, wasEmbedding := shader.KindOf(cpu.Type) == "ParameterBlock", d.embedsDescriptors
	d.embedsDescriptors = wasEmbedding || isParameterBlock && d.hasArgumentTables
	typesBefore := d.types
	if t.ElementType = d.describe(d.Contents(cpu), t.DataLayout); !d.decorates && d.diags.ErrorCount() == 0 {
		d.types += d.types - typesBefore // elementVarLayout repeats them
		d.countType()
	}
	d.embedsDescriptors = wasEmbedding
	contents := t.ElementType.usage
	t.usage.slots, t.usage.sets, t.own = contents.slots, contents.sets, nil
	if contents.bytes.Size > 0 {
		d.addSlot(t, "", constantRegister)
	}
	if isParameterBlock {
		if t.Kind = "parameterBlock"; !d.hasArgumentTables {
			t.usage.slots, t.usage.sets = slots{}, min(t.usage.slots.total(), 1)+contents.sets
		}
	}
}
