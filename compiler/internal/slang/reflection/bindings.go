package reflection

// This file allocates descriptor sets and bindings by Slang's rules. Explicit bindings reserve their
// indices first, and the rest take the lowest that are free, in the order of the parameters.

import (
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/slang/shader"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/layout"
)

// The kinds of binding, apart from those of slots.
const (
	uniformKind  = "uniform"
	setKind      = "subElementRegisterSpace"
	pushKind     = "pushConstantBuffer"
	constantKind = "specializationConstant"
)

// A register is a kind of slot. HLSL counts four apart, and the other targets have only the first.
type register int

const (
	descriptor register = iota
	constantRegister
	textureRegister
	writableRegister
	samplerRegister
)

const registerLetters = " btus"

var slotKinds = [...]string{"descriptorTableSlot", "constantBuffer", "shaderResource", "unorderedAccess", "samplerState"}

// slots has a number for each register: how many, or the first.
type slots [len(slotKinds)]int

func (s slots) plus(other slots, times int) slots {
	for r := range s {
		s[r] = min(s[r]+other[r]*times, 1<<30)
	}
	return s
}

func (s slots) total() int { return s[0] + s[1] + s[2] + s[3] + s[4] }

// A binding is bytes in a buffer, or else some consecutive indices.
type binding struct {
	Kind   string `json:"kind"`
	Offset *int   `json:"offset,omitempty"`
	Size   int    `json:"size,omitempty"`
	// ElementStride is the bytes between the elements of an array or a vector.
	ElementStride *int `json:"elementStride,omitempty"`
	Space         int  `json:"space,omitempty"`
	Index         *int `json:"index,omitempty"`
	Count         int  `json:"count,omitempty"`
	Used          *int `json:"used,omitempty"`
}

func newIndexBinding(kind string, space, index, count int) *binding {
	if count == 1 {
		count = 0
	}
	return &binding{Kind: kind, Space: space, Index: &index, Count: count}
}

// A start is where the resources of a variable begin: its slots in a set, and the sets of its own.
type start struct {
	space   int
	slots   slots
	ownSets int
}

// assignBindings gives v a binding of each kind that its type needs.
func (v *variable) assignBindings(offset int, at start) {
	u := v.Type.usage
	for r, count := range u.slots {
		if count > 0 {
			v.Bindings = append(v.Bindings, newIndexBinding(slotKinds[r], at.space, at.slots[r], count))
		}
	}
	if u.sets > 0 {
		v.Bindings = append(v.Bindings, newIndexBinding(setKind, 0, at.ownSets, u.sets))
	}
	if u.bytes.Size > 0 {
		v.Bindings = append(v.Bindings, &binding{Kind: uniformKind, Offset: &offset, Size: int(u.bytes.Size), ElementStride: new(v.Type.getElementStride())})
	}
	if len(v.Bindings) == 1 {
		v.Binding, v.Bindings = v.Bindings[0], nil
	}
}

// A scope is the global parameters, or the uniform ones of an entry point.
type scope struct {
	members []*member
	// bytes lays out their ordinary data, which goes into the buffer that container binds.
	bytes                    layout.Layout
	isPushed, isShaderRecord bool
	container                *binding
}

type member struct {
	*variable
	declaration *ir.Inst
	// at is where it starts. Until it is placed, what the program does not choose is -1.
	at start
	// isPushed says that it is push constants, which isShaderRecord puts in the shader binding table.
	isPushed, isShaderRecord bool
	// separateSampler is the second binding of a combined sampler in WGSL, if the first is explicit.
	separateSampler *binding
}

// getExplicitStart reads [[vk::binding(1, 2)]] or register(t1, space2). HLSL heeds only the second.
func (d *describer) getExplicitStart(declaration *ir.Inst) start {
	at := start{-1, slots{-1, -1, -1, -1, -1}, -1}
	if a := shader.FindAttribute(declaration, "vk_binding", "gl_binding"); a != nil && !d.hasRegisters {
		at.space, at.slots[descriptor] = max(a.Int(1), 0), max(a.Int(0), 0)
	} else if a := shader.FindAttribute(declaration, "register"); a != nil {
		at.space = 0
		for _, word := range slices.Backward(strings.Fields(a.Text(0))) {
			if name, number := ir.SplitSemantic(strings.ToLower(word)); name == "space" {
				at.space = number
			} else if r := strings.Index(registerLetters, name); r > 0 && len(name) == 1 {
				at.slots[descriptor], at.slots[r] = number, number
			}
		}
	}
	if set := shader.FindAttribute(declaration, "vk_set"); set != nil && !d.hasRegisters {
		at.space = max(set.Int(0), 0)
	}
	return at
}

func (s *scope) variables() []*variable {
	all := []*variable{}
	for _, m := range s.members {
		all = append(all, m.variable)
	}
	return all
}

// scope describes some parameters, whose ordinary data is pushed if it may be and the target can.
func (d *describer) scope(parameters []analysis.Parameter, mayBePushed bool) *scope {
	s, rule := &scope{isPushed: mayBePushed && d.hasPushConstants}, d.blockLayout
	if s.isPushed {
		rule = d.pushLayout
	}
	var uniformLayouts []layout.Layout
	var declarations []*ir.Inst
	for _, p := range parameters {
		d.pos, d.ignoresShifts = p.Inst.Pos, shader.FindAttribute(p.Inst, "vk_binding", "gl_binding", "vk_push_constant", "push_constant") != nil
		m := &member{variable: newVariable(p.Inst.Name(), p.Inst, d.describe(p.Stored, rule)), declaration: p.Inst, at: d.getExplicitStart(p.Inst)}
		m.CPU = &cpuRange{Offset: p.Offset, Size: m.Type.CPU.Size}
		m.isShaderRecord = d.hasPushConstants && shader.FindAttribute(p.Inst, shaderRecordAttributes...) != nil
		if m.isShaderRecord || shader.FindAttribute(p.Inst, "vk_push_constant", "push_constant") != nil && !d.embedsDescriptors {
			d.push(m, p.Stored)
		}
		if d.adaptExplicitStart(m); p.Inst.Has(ir.ConstantID) {
			m.Type.usage = usage{bytes: layout.Layout{Align: 1}}
		}
		s.members, uniformLayouts = append(s.members, m), append(uniformLayouts, m.Type.usage.bytes)
		declarations = append(declarations, p.Inst)
	}
	d.ignoresShifts = false
	s.bytes = record(rule, uniformLayouts, declarations)
	return s
}

// push makes a parameter push constants or, on a target with none, a constant buffer of its own.
func (d *describer) push(m *member, stored analysis.Stored) {
	t, isBlock := m.Type, shader.ClassOf(stored.Type) == shader.Block
	switch {
	case d.hasPushConstants:
		m.isPushed = true
		if isBlock {
			d.describeBlock(t, stored, d.pushLayout)
		} else {
			*t = *d.describe(stored, d.pushLayout)
		}
		if m.Binding = newShaderRecordBinding(); !m.isShaderRecord {
			m.Binding = newIndexBinding(pushKind, 0, d.pushConstants.allocate(1), 1)
		}
		t.Sizes = []size{{Kind: m.Binding.Kind, Value: 1}}
		if isBlock && len(t.own) > 0 {
			t.usage.slots[descriptor]--
		}
		t.own = nil
	case !isBlock:
		d.addSlot(t, "", constantRegister)
	}
	t.usage.bytes = layout.Layout{Align: 1}
}

// ranges are the indices in use, in order of their starts.
type ranges []struct{ start, end int }

// reserve marks count indices as used, and reports whether they were free.
func (r *ranges) reserve(start, count int) bool {
	at, wasFree := len(*r), true
	for n, used := range slices.Backward(*r) {
		if used.start > start {
			at = n
		}
		wasFree = wasFree && (used.end <= start || used.start >= start+count)
	}
	*r = slices.Insert(*r, at, struct{ start, end int }{start, start + count})
	return wasFree
}

// allocate reserves the first count consecutive indices that are free.
func (r *ranges) allocate(count int) int { return r.allocateFrom(0, count) }

// allocateFrom is allocate for the indices from start on.
func (r *ranges) allocateFrom(start, count int) int {
	for _, used := range *r {
		if used.start < start+count {
			start = max(start, used.end)
		}
	}
	if count > 0 {
		r.reserve(start, count)
	}
	return start
}

type binder struct {
	sets, pushConstants ranges
	used                map[int]*[len(slotKinds)]ranges
}

func (b *binder) getUsedSlots(set int, r register) *ranges {
	if b.used[set] == nil {
		b.used[set] = new([len(slotKinds)]ranges)
	}
	return &b.used[set][r]
}

// bind places the parameters of all scopes. The first scope is the global one.
func (d *describer) bind(scopes []*scope) {
	defaultSet := d.reserveExplicit(scopes)
	for _, s := range scopes {
		switch {
		case s.bytes.Size > 0 && s.isShaderRecord:
			s.container = newShaderRecordBinding()
		case s.bytes.Size > 0 && s.isPushed:
			s.container = newIndexBinding(pushKind, 0, len(d.pushConstants), 1)
		case s.bytes.Size > 0:
			s.container = d.bindGlobals(s, defaultSet)
		}
		for n, m := range s.members {
			u := m.Type.usage
			if m.at.space < 0 {
				m.at.space = defaultSet
			}
			for r, count := range u.slots {
				if m.at.slots[r] < 0 {
					m.at.slots[r] = d.getUsedSlots(m.at.space, register(r)).allocate(count)
				}
			}
			if d.applyShifts(m); m.at.ownSets < 0 {
				m.at.ownSets = d.sets.allocate(u.sets)
			}
			if m.Binding != nil && u.slots.total()+u.sets > 0 {
				m.Binding, m.Bindings = nil, []*binding{m.Binding}
			}
			if m.assignBindings(int(s.bytes.Offsets[n]), m.at); m.separateSampler != nil {
				m.Binding, m.Bindings = nil, []*binding{m.Binding, m.separateSampler}
			}
		}
	}
}

// reserveExplicit returns the default set: the first that no parameter block has reserved.
func (d *describer) reserveExplicit(scopes []*scope) (defaultSet int) {
	needsDefault := false
	var explicit []*member
	for _, s := range scopes {
		if requested := d.getGlobalsBinding(s); requested != nil {
			d.getUsedSlots(requested[1], descriptor).reserve(requested[0], 1)
		} else {
			needsDefault = needsDefault || s.bytes.Size > 0 && !s.isPushed
		}
		for _, m := range s.members {
			switch u := m.Type.usage; {
			case m.at.space < 0:
				needsDefault = needsDefault || u.slots.total() > 0
			case u.slots.total() > 0:
				explicit = append(explicit, m)
			case u.sets > 0:
				m.at.ownSets = m.at.space
				d.sets.reserve(m.at.space, u.sets)
			}
		}
	}
	if needsDefault {
		defaultSet = d.sets.allocate(1)
	}
	if requested := d.getGlobalsBinding(scopes[0]); requested != nil {
		d.sets.reserve(requested[1], 1)
	}
	for _, m := range explicit {
		d.sets.reserve(m.at.space, 1)
		if t := m.Type; d.splitsSampler(t) {
			t.own, t.usage.slots[descriptor] = t.own[:1], 1
		}
		for r, count := range m.Type.usage.slots {
			switch first := m.at.slots[r]; {
			case count == 0 || first < 0 || d.getUsedSlots(m.at.space, register(r)).reserve(first, count):
			case d.hasArgumentTables, !d.target.Capabilities().SharedBindings && shader.FindAttribute(m.declaration, "vk_binding", "gl_binding") == nil && !d.splitsSampler(m.Type):
				m.at.slots[r] = -1 // registers of different classes, such as t0 and s0, are distinct in the source
			default:
				d.overlapping = append(d.overlapping, m)
			}
		}
	}
	for _, m := range explicit {
		if d.splitsSampler(m.Type) {
			d.bindSeparateSampler(m)
		}
	}
	return defaultSet
}

// bindSeparateSampler gives the sampler the binding after its texture's or, if the program has given
// that to another parameter, the first that is free.
func (d *describer) bindSeparateSampler(m *member) {
	used, index := d.getUsedSlots(m.at.space, descriptor), m.at.slots[descriptor]+1
	if index == 0 || !used.reserve(index, 1) {
		index = used.allocate(1)
	}
	m.separateSampler = newIndexBinding(slotKinds[descriptor], m.at.space, index, 1)
}

// bindHandles returns the set that descriptor handles lead into, or nil if there are none. Vulkan
// has samplers at its binding 0, combined samplers at 1, and all else at 2.
func (d *describer) bindHandles() (set *int) {
	for t := range d.Root.Children() {
		handle, _ := ir.ResourceOf(t)
		if handle.Class != ir.Handle || !d.hasDescriptorHeaps {
			continue
		}
		if set == nil {
			if set = new(d.sets.allocateFrom(d.Options.BindlessSpace, 1)); *set != d.Options.BindlessSpace && d.Options.BindlessSpace > 0 && d.decorates {
				d.diags.WarnWithIDf(source.BindlessSpaceInUse, source.Pos{}, "the requested bindless space %d is in use, so descriptor handles index the set %d", d.Options.BindlessSpace, *set)
			}
		}
		r, _ := ir.ResourceOf(handle.Element)
		containsResources := r.Counter || r.Class == ir.ConstantBlock && d.ContainsResource(r.Element)
		if d.decorates && !containsResources {
			t.AddBinding("", ir.Binding{Set: *set, Index: slices.Index([]bool{r.Class == ir.Sampler, r.Combined, true}, true)})
		}
	}
	return set
}

// specializationConstants gives each its ID: the one that it names, or else the lowest that is free.
// It returns those that the CPU's module does not take as parameters.
func (d *describer) specializationConstants(globals *scope) (others []*variable) {
	var used ranges
	var constants []*ir.Inst
	for global := range d.Root.Children() {
		if global.Has(ir.ConstantID) {
			constants = append(constants, global)
			if id, ok := global.Decoration[int](ir.ConstantID); ok && !used.reserve(id, 1) {
				d.diags.Errorf(global.Pos, "another specialization constant has the ID %d", id)
			}
		}
	}
	slices.SortStableFunc(constants, func(a, b *ir.Inst) int { return getParameterIndex(a) - getParameterIndex(b) })
	for _, global := range constants {
		id, ok := global.Decoration[int](ir.ConstantID)
		if !ok {
			id = used.allocate(1)
		}
		d.constantIDs[global] = id
		v := newVariable(global.Name(), global, d.describeShape(global.Arg(0)))
		if n := slices.IndexFunc(globals.members, func(m *member) bool { return m.declaration == global }); n >= 0 {
			v = globals.members[n].variable
		} else {
			others = append(others, v)
		}
		v.Binding = newIndexBinding(constantKind, 0, id, 1)
	}
	return others
}

func getParameterIndex(constant *ir.Inst) int {
	index, _ := constant.Decoration[int](ir.ParameterIndex)
	return index
}
