package gpu

// The split-parameters pass divides shader parameters into what a GPU can bind. Each resource gets
// a global of its own, however deep in structs, arrays and parameter blocks it was. The ordinary data
// that is left goes into the buffer of the block around it, or else into one for all such globals.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

type parameterSplitter struct {
	*rewrite.Context
	resources *typeSearch
	dataTypes map[*ir.Inst]*ir.Inst
	bindings  map[bindingKey]*ir.Inst
	// defaultBuffers has the buffer for the data parameters of each entry point, and at the zero key for the globals.
	defaultBuffers map[ir.EntryKey]*ir.Inst
	embeddedTypes  map[bindingKey]*ir.Inst
	samplers       [2]*ir.Inst
}

type bindingKey struct {
	parameter *ir.Inst
	path      string
	view      string
	element   int // where each of an array has a global
}

// A parameterPath is a parameter, or a field or an element of one.
type parameterPath struct {
	// declarations are the parameter and then the members that lead to the field.
	declarations []*ir.Inst
	path         string
	t            *ir.Inst
	// view names the type that a byte-address buffer or a dynamic resource is seen as, if any.
	view string
	// data adds the address of its ordinary data.
	data func(b *ir.Builder) *ir.Inst
	// indices has an index for each of the arrays that it is in.
	indices, arrays []*ir.Inst
	// isEmbedded reports that its descriptors are stored with its ordinary data.
	isEmbedded bool
}

func SplitParameters(c *rewrite.Context) {
	s := &parameterSplitter{
		Context: c, resources: newTypeSearch(isResourceType),
		dataTypes: map[*ir.Inst]*ir.Inst{}, bindings: map[bindingKey]*ir.Inst{}, defaultBuffers: map[ir.EntryKey]*ir.Inst{},
		embeddedTypes: map[bindingKey]*ir.Inst{},
	}
	var preserving *ir.Inst
	if c.Module.Options.PreserveParameters {
		preserving = s.addPreservingUses()
	}
	for _, parameter := range globalsOf(c.Module) {
		if ir.SpaceOf(parameter) == ir.UniformSpace {
			p := parameterPath{declarations: []*ir.Inst{parameter}, t: parameter.Arg(0), isEmbedded: c.Module.Target.Capabilities().EmbeddedDescriptors}
			p.data = s.assignDataBuffer(p)
			s.redirect(parameter, p)
			parameter.Delete()
		}
	}
	if preserving != nil {
		keepBindings(preserving)
	}
	optimize.Prune(c)
}

// getDataType returns t without its resources, or nil if nothing is left.
func (s *parameterSplitter) getDataType(t *ir.Inst) *ir.Inst {
	data, known := s.dataTypes[t]
	switch {
	case known || isResourceType(t):
	case !s.resources.in(t):
		data = t
	case t.Op != ir.Struct:
		if element := s.getDataType(t.Arg(0)); element != nil {
			data = s.Module.Compound(t.Op, append([]*ir.Inst{element}, t.Args()[1:]...)...)
		}
	default:
		for member := range t.Children() {
			if field := s.getDataType(member.Arg(1)); field != nil {
				if data == nil {
					data = rewrite.CopyMetadata(s.Module.Declare(ir.Struct, nil, ""), t)
				}
				rewrite.CopyMetadata(data.AddMember(member.Key(), field), member)
			}
		}
	}
	s.dataTypes[t] = data
	return data
}

// assignDataBuffer finds a buffer for what a parameter has outside any block.
func (s *parameterSplitter) assignDataBuffer(p parameterPath) func(b *ir.Builder) *ir.Inst {
	m, parameter, t := s.Module, p.declarations[0], s.getStoredType(p)
	binding, isInDefaultBuffer := parameter.BindingAt(ir.DefaultBufferPath)
	if t == nil {
		return nil
	}
	if _, hasOwn := parameter.BindingAt(""); hasOwn || !isInDefaultBuffer {
		return func(b *ir.Builder) *ir.Inst { return s.emitBindingAddress(b, p, "", t, ir.BlockSpace) }
	}
	entry, isOfEntry := parameter.Decoration[ir.EntryKey](ir.OfEntry)
	if s.defaultBuffers[entry] == nil {
		name, typeName := "globals", "Globals"
		if function := entry.Name; isOfEntry {
			name, typeName = function+"_uniforms", strings.ToUpper(function[:1])+function[1:]+"Uniforms"
		}
		s.defaultBuffers[entry] = newSpaceGlobal(m, name, m.Declare(ir.Struct, nil, typeName), ir.BlockSpace)
		s.defaultBuffers[entry].Pos = parameter.Pos
		if bind(s.defaultBuffers[entry], binding); p.isEmbedded { // the host passes it, even if nothing reads it
			s.defaultBuffers[entry].Decorate(ir.Kept)
			inherit(s.defaultBuffers[entry], parameter, ir.OfEntry)
		}
	}
	buffer := s.defaultBuffers[entry]
	index, name := analysis.PartCount(buffer.Arg(0)), parameter.Name()
	if buffer.Arg(0).FindMember(name) != nil { // they are from different modules or namespaces
		name += "_" + strconv.Itoa(index)
	}
	member := buffer.Arg(0).AddMember(name, t)
	member.Pos = parameter.Pos
	inherit(member, parameter, ir.MatrixLayout, ir.MemberOffset)
	s.Remark(parameter.Pos, "%s goes into the buffer %s", parameter.Name(), buffer.Name())
	return func(b *ir.Builder) *ir.Inst { return addressIn(b, buffer, b.Int32(index)) }
}

// bind gives a global its binding and, if it is a buffer, the usual layout for its kind.
func bind(global *ir.Inst, at ir.Binding) {
	if at.IsShaderRecord {
		global.SetRole(ir.ShaderRecordRole)
	}
	if at.Push {
		global.DecorateWith(ir.Space, ir.PushSpace)
	} else {
		global.DecorateWith(ir.BoundAt, at)
	}
	if m, space := global.Module(), ir.SpaceOf(global); isBufferGlobal(global) {
		if global.DecorateWith(ir.LayoutRule, analysis.GetDefaultRule(m, m.Target, space)); space != ir.StorageSpace {
			global.Decorate(ir.ReadOnly)
		}
	}
}

// redirect rewrites the uses of old, which is the value of p or its address.
func (s *parameterSplitter) redirect(old *ir.Inst, p parameterPath) {
	for _, user := range old.Users() {
		b := ir.Before(user)
		switch {
		case user.Parent() == nil || !slices.Contains(user.Args(), old):
		case !s.resources.in(p.t) && old.Type().Op == ir.PointerTo && old.Type().Arg(0) == p.t:
			replaceOperand(user, old, p.data(b))
		case !s.resources.in(p.t):
			replaceOperand(user, old, loadFrom(b, p.data(b)))
		case rewrite.IsPartAddress(user) || user.Op == ir.Field || user.Op == ir.Element:
			s.redirect(user, s.stepEmbedded(p, user.Arg(1)))
			user.Delete()
		case user.Op == ir.Load:
			s.redirect(user, p)
			user.Delete()
		case isInlineCode(user):
			s.redirectInlineOperand(user, old, p)
		case user.Op == ir.Intrinsic:
			s.redirectOperation(user, old, p)
		default:
			s.Diagnostics.Errorf(analysis.UserPos(user), "%s cannot keep %s in a variable, and the resource that is used here cannot be determined statically", s.Module.Target.Title(), rewrite.FormatType(rewrite.FindContainedType(p.t, isResourceType)))
			replaceOperand(user, old, b.Poison(old.Type()))
		}
	}
}

func (p parameterPath) step(index *ir.Inst) parameterPath {
	child := p
	if p.t.Op != ir.Struct {
		child.t, child.indices, child.arrays = p.t.Arg(0), append(slices.Clip(p.indices), index), append(slices.Clip(p.arrays), p.t)
		child.data = func(b *ir.Builder) *ir.Inst { return addressIn(b, p.data(b), index) }
		return child
	}
	member := slices.Collect(p.t.Children())[index.Bits]
	child.t, child.path, child.declarations = member.Arg(1), p.path+"."+member.Key(), append(slices.Clip(p.declarations), member)
	child.data = func(b *ir.Builder) *ir.Inst {
		aggregate := p.data(b)
		return addressIn(b, aggregate, memberIndex(aggregate.Type().Arg(0), member.Key()))
	}
	return child
}

func (s *parameterSplitter) redirectOperation(user, old *ir.Inst, p parameterPath) {
	m, b := s.Module, ir.Before(user)
	r, _ := ir.ResourceOf(p.t)
	switch kind := user.IntrinsicKind(); {
	case kind == intrinsic.CastResource:
		s.redirectCast(user, p)
	case kind == intrinsic.Counter:
		user.Replace(s.emitBindingAddress(b, p, ".counter", m.Type(ir.U32), ir.StorageSpace))
	case r.Class == ir.ConstantBlock || r.Class == ir.ParameterBlock:
		s.redirect(user, s.getBlockContents(p, r))
		user.Delete()
	case kind == intrinsic.Count:
		user.SetArg(1, s.emitBindingAddress(b, p, "", m.Compound(ir.OpenArray, r.Element), ir.StorageSpace))
	case kind == intrinsic.Contents && user.Type().Arg(0).Arg(0) != r.Element: // a byte-address buffer, seen as wider integers
		words := s.emitBindingAddress(b, p, "", m.Compound(ir.OpenArray, r.Element), ir.StorageSpace)
		p.view = rewrite.FormatType(ir.ScalarOf(user.Type().Arg(0)))
		view := s.emitBindingAddress(b, p, "", user.Type().Arg(0), ir.StorageSpace)
		ir.RootOf(words).Decorate(ir.Aliased)
		ir.RootOf(view).Decorate(ir.Aliased)
		user.Replace(view)
	case kind == intrinsic.Contents:
		user.Replace(s.emitBindingAddress(b, p, "", m.Compound(ir.OpenArray, r.Element), ir.StorageSpace))
	default:
		address := s.emitBindingAddress(b, p, "", p.t, ir.ResourceSpace)
		recordAccess(ir.RootOf(address), kind)
		if r.Combined && user.NumArgs() > 2 && user.Arg(2) == old && !m.Target.Capabilities().CombinedSamplers {
			user.SetArg(2, loadFrom(b, s.emitBindingAddress(b, p, ".sampler", s.samplerType(kind.Is(intrinsic.Comparing)), ir.ResourceSpace)))
		}
		replaceOperand(user, old, loadFrom(b, address))
	}
}

// recordAccess keeps a texture's decorations true of one more operation on it.
func recordAccess(texture *ir.Inst, kind intrinsic.Kind) {
	if kind == intrinsic.TexelStore || kind == intrinsic.TexelAddress {
		texture.Undecorate(ir.ReadOnly)
	}
	if kind == intrinsic.TexelLoad || kind == intrinsic.TexelAddress {
		texture.Undecorate(ir.WriteOnly)
	}
	if kind.Is(intrinsic.Comparing) {
		texture.Decorate(ir.Depth)
	}
}

func (s *parameterSplitter) samplerType(compares bool) *ir.Inst {
	n, kind := 0, "SamplerState"
	if compares {
		n, kind = 1, "SamplerComparisonState"
	}
	if s.samplers[n] == nil {
		s.samplers[n] = s.Module.Declare(ir.Struct, nil, kind)
		s.samplers[n].DecorateWith(ir.Resource, kind)
	}
	return s.samplers[n]
}

// emitBindingAddress adds the address of the descriptor for p. Enclosing arrays become one array of
// descriptors, or else a global for each element.
func (s *parameterSplitter) emitBindingAddress(b *ir.Builder, p parameterPath, suffix string, t *ir.Inst, space ir.AddressSpace) *ir.Inst {
	if p.isEmbedded {
		return s.emitEmbeddedAddress(b, p, suffix, t, space)
	}
	key := bindingKey{p.declarations[0], p.path + suffix, p.view, 0}
	if len(p.arrays) == 0 {
		return s.getBindingGlobal(key, p, t, space)
	}
	b.Simplify = foldValue
	index, count := p.indices[0], analysis.PartCount(p.arrays[0])
	for n, array := range p.arrays[1:] {
		scaled := compute(b, ir.Mul, index, b.Int(index.Type(), analysis.PartCount(array)))
		index, count = compute(b, ir.Add, scaled, convertTo(b, index.Type(), p.indices[n+1])), count*analysis.PartCount(array)
	}
	b.Simplify = nil
	if bindsEachElement(s.Module.Target, p.t, p.arrays...) {
		if key.element = int(min(index.Bits, uint64(max(count-1, 0)))); index.Op != ir.Const || count == 0 {
			s.Diagnostics.Errorf(p.declarations[0].Pos, "%s has no arrays of resources; one can stand for separate bindings only if its length is from 1 to %d", s.Module.Target.Title(), maxChoices)
		}
		return s.getBindingGlobal(key, p, t, space)
	}
	if count == 0 {
		t = b.Compound(ir.OpenArray, t)
	} else {
		t = arrayOf(t, count)
	}
	global := s.getBindingGlobal(key, p, t, space)
	global.Decorate(ir.Descriptors)
	return addressIn(b, global, index)
}

func (s *parameterSplitter) getBindingGlobal(key bindingKey, p parameterPath, t *ir.Inst, space ir.AddressSpace) *ir.Inst {
	if s.bindings[key] != nil {
		return s.bindings[key]
	}
	global := newSpaceGlobal(s.Module, strings.TrimSpace(key.parameter.Name()+key.path+" "+key.view), t, space)
	s.bindings[key] = global
	for _, declaration := range p.declarations {
		global.Pos = declaration.Pos
		inherit(global, declaration, ir.MatrixLayout, ir.Format, ir.InputAttachment, ir.Coherent, ir.Volatile, ir.Heap)
	}
	if len(p.arrays) > 0 && bindsEachElement(s.Module.Target, p.t, p.arrays...) {
		global.SetName(global.Name() + "[" + strconv.Itoa(key.element) + "]")
	}
	at, ok := key.parameter.BindingAt(key.path)
	if at.Index += key.element; !ok && !p.isEmbedded {
		s.Diagnostics.Errorf(key.parameter.Pos, "binding %s is not supported for %s", global.Name(), s.Module.Target.Title())
	}
	if bind(global, at); !at.Push && !p.isEmbedded {
		s.Remark(global.Pos, "%s is binding %d of set %d", global.Name(), at.Index, at.Set)
	}
	if p.view != "" && space == ir.StorageSpace {
		global.Decorate(ir.Aliased)
	}
	if r, ok := ir.ResourceOf(p.t); ok && key.path == p.path {
		decorateBinding(global, p.t, r)
	}
	return global
}

func decorateBinding(global, t *ir.Inst, r ir.ResourceType) {
	if r.Ordered && global.Module().Target.Capabilities().MemoryQualifiers {
		global.Decorate(ir.Coherent)
	}
	if r.Class == ir.Texture && r.Writes { // until a use says otherwise
		global.Decorate(ir.WriteOnly)
		if r.Reads {
			global.Decorate(ir.ReadOnly)
		}
	}
	if !isBufferGlobal(global) {
		return
	}
	if inherit(global, t, ir.Resource); !r.Writes {
		global.Decorate(ir.ReadOnly)
	}
	if r.Layout == nil {
		return
	}
	if inherit(global, r.Layout, ir.MatrixLayout); r.Layout.Has(ir.LayoutRule) {
		if rule, _ := r.Layout.Decoration[string](ir.LayoutRule); rule != analysis.Natural {
			global.DecorateWith(ir.LayoutRule, rule)
		}
	}
}
