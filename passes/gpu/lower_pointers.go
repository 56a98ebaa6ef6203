package gpu

// The lower-pointers pass gives Vulkan the pointers that it has: addresses in the device's memory,
// which the host supplies. Each becomes a u64, and a load or a store through one becomes those of
// its scalars and vectors. What is left of the type pointer is the address of a variable or of a
// buffer's element, which later passes trace back to that. WGSL and HLSL can keep such a u64 too,
// but not follow it.

import (
	"cmp"
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

func variablePointerError(target ir.Target) string {
	if target.Capabilities().DevicePointers {
		return "in " + target.Title() + ", a pointer that is stored, compared or converted must lead to device memory, not to a variable or into a bound buffer"
	}
	return target.Title() + " has no pointers that can be stored, compared or computed"
}

type pointerLowering struct {
	*rewrite.Context
	layout *analysis.Layout
	u64    *ir.Inst
	// pointees has the pointee of each field or element address, with the layout that its type omits.
	pointees map[*ir.Inst]analysis.Stored
}

func LowerPointers(c *rewrite.Context) {
	m := c.Module
	if !usesDeviceMemory(m) {
		return
	}
	p := &pointerLowering{c, analysis.NewLayout(m), m.Type(ir.U64), map[*ir.Inst]analysis.Stored{}}
	for _, f := range slices.Backward(analysis.NewCallGraph(m).BottomUp) {
		if f.IsUsed() || f.Has(ir.Entry) {
			inlineDeviceCalls(c, f)
		}
	}
	if c.Failed() {
		return
	}
	optimize.Prune(c)
	var addresses []*ir.Inst
	for _, inst := range rewrite.AllInsts(m) {
		if isDeviceAddress(inst) {
			addresses = append(addresses, inst)
		} else if isPointer(inst) {
			p.checkVariableAddress(inst)
		}
	}
	for _, inst := range rewrite.AllInsts(m) {
		p.lowerAccess(inst)
	}
	for _, address := range addresses {
		p.lowerArithmetic(address)
	}
	p.retype(addresses)
}

// usesDeviceMemory reports whether a pointer comes from the host, from another shader or from a number.
func usesDeviceMemory(m *ir.Module) bool {
	pointers := newTypeSearch(func(t *ir.Inst) bool { return t.Op == ir.PointerTo })
	for t := range m.Root.Children() {
		if t.Has(ir.Resource) {
			pointers.cache[t] = false // its own pointer does not count
		}
	}
	for symbol := range m.Root.Children() {
		if r, _ := ir.ResourceOf(symbol); pointers.in(r.Element) || ir.SpaceOf(symbol) == ir.UniformSpace && pointers.in(symbol.Arg(0)) {
			return true
		}
		if symbol.Has(ir.Entry) && slices.ContainsFunc(symbol.First().Params(), func(param *ir.Inst) bool {
			return pointers.in(analysis.GetValueType(param)) || analysis.IsUniformParameter(symbol, param) && isPointer(param)
		}) {
			return true
		}
	}
	return slices.ContainsFunc(rewrite.AllInsts(m), func(inst *ir.Inst) bool {
		if getPayloadRole(inst.IntrinsicKind()) != ir.NoRole {
			return pointers.in(inst.Arg(inst.NumArgs() - 1).Type().Arg(0))
		}
		return isPointer(inst) && (inst.Op == ir.Reinterpret || inst.Op == ir.Convert && !isPointer(inst.Arg(0)))
	})
}

// isDeviceAddress reports whether a value is a pointer that is not derived from a variable or a resource.
func isDeviceAddress(value *ir.Inst) bool {
	if !isPointer(value) {
		return false
	}
	root := ir.RootOf(value)
	for root.Op == ir.PointerAdd {
		root = ir.RootOf(root.Arg(0))
	}
	switch root.Op {
	case ir.Var, ir.Global, ir.Intrinsic:
		return false
	case ir.Param:
		f := root.Func()
		return root.Parent() != f.First() || f.Has(ir.Entry) && analysis.IsUniformParameter(f, root)
	}
	return true
}

// inlineDeviceCalls inlines each call that takes a device address or returns any pointer, so that
// a pointer parameter is never one.
func inlineDeviceCalls(c *rewrite.Context, f *ir.Inst) {
	for again := true; again; {
		again = false
		analysis.SortBlocks(f)
		optimize.SimplifyControl(f)
		optimize.PromoteVars(f, rewrite.AllVars(f))
		for _, call := range slices.Backward(slices.Collect(f.Insts())) {
			if call.Op == ir.Call && (isPointer(call) || slices.ContainsFunc(call.Args(), isDeviceAddress)) {
				again = c.InlineOrReport(call, "pass pointers") || again
			}
		}
	}
}

// checkVariableAddress reports the address of a variable that is used as if it were a device's.
func (p *pointerLowering) checkVariableAddress(address *ir.Inst) {
	for use := range address.Uses() {
		switch user := use.User(); {
		case user.Op == ir.Call, user.Op == ir.Intrinsic:
		case use.Index() == 0 && (user.Op == ir.Load || user.Op == ir.Store || user.Op == ir.PointerAdd || rewrite.IsPartAddress(user)):
		default:
			p.Diagnostics.Errorf(analysis.UserPos(user), "%s", variablePointerError(p.Module.Target))
		}
	}
}

// pointee returns what a device address leads to.
func (p *pointerLowering) pointee(address *ir.Inst) analysis.Stored {
	s, known := p.pointees[address]
	switch {
	case known:
		return s
	case address.Op == ir.FieldAddress:
		s, _ = p.layout.Part(p.pointee(address.Arg(0)), int(address.Arg(1).Bits))
	case address.Op == ir.ElementAddress:
		s, _ = p.layout.Element(p.pointee(address.Arg(0)))
	default:
		if s = p.layout.Pointee(address.Type()); s.Rule == analysis.Natural {
			s.Rule = cmp.Or(p.Module.Target.Capabilities().BufferLayout, s.Rule)
		}
	}
	p.pointees[address] = s
	return s
}

// lowerAccess rewrites a load, a store or an atomic operation, if it is at a device address.
func (p *pointerLowering) lowerAccess(inst *ir.Inst) {
	if isDeviceAddress(inst) {
		p.pointee(inst) // while the chain that leads to it is intact
	}
	switch b := ir.Before(inst); {
	case isInlineCode(inst):
		p.lowerInlineOperands(inst)
	case inst.Op == ir.Intrinsic && inst.NumArgs() > 1 && isDeviceAddress(inst.Arg(1)):
		inst.SetArg(1, p.at(b, inst.Arg(1).Type().Arg(0), inst.Arg(1), 0))
	case inst.Op != ir.Load && inst.Op != ir.Store || !isDeviceAddress(inst.Arg(0)):
	case p.layout.OfStored(p.pointee(inst.Arg(0))).Size > maxScalarizedSize:
		p.Diagnostics.Errorf(analysis.UserPos(inst), "at most %d bytes can move through a pointer at once", maxScalarizedSize)
	case inst.Op == ir.Load:
		value := p.load(b, inst.Arg(0))
		if isPointer(inst) { // it stays an address until arithmetic is done with it
			inst.SetArgs(value.Arg(0))
			value.Delete()
		} else {
			inst.Replace(value)
		}
	default:
		p.store(b, inst.Arg(0), inst.Arg(1))
		inst.Delete()
	}
}

func (p *pointerLowering) at(b *ir.Builder, t, address *ir.Inst, offset int) *ir.Inst {
	if offset != 0 {
		address = b.Emit(ir.Add, p.u64, address, b.Int(p.u64, offset))
	}
	return b.EmitIntrinsic(intrinsic.PointerAt, b.PointerType(t), address)
}

// getTransferType returns the type that s is in memory, or nil if it must be transferred member by member.
func (p *pointerLowering) getTransferType(s analysis.Stored) *ir.Inst {
	switch t := s.Type; {
	case t.Op == ir.Bool && p.layout.OfStored(s).Size == 1:
		return p.Module.Type(ir.U8)
	case t.Op == ir.Bool:
		return p.Module.Type(ir.U32)
	case t.Width() > 0, t.Op == ir.PointerTo:
		return t
	case p.Module.Target.Capabilities().NativeLayout != "" && s.Rule != p.Module.Target.Capabilities().NativeLayout: // its vectors need more alignment
	case t.Op == ir.Vector && s.RowStride == 0 && !t.Arg(0).IsBool() && 2 <= t.Length() && t.Length() <= 4:
		return t
	}
	return nil
}

func (p *pointerLowering) load(b *ir.Builder, address *ir.Inst) *ir.Inst {
	return assemble(b, p.layout, p.pointee(address), 0, func(s analysis.Stored, offset int) *ir.Inst {
		if t := p.getTransferType(s); t != nil {
			return convertTo(b, rewrite.ScalarIn(s.Type), b.Load(t, p.at(b, t, address, offset)))
		}
		return nil
	})
}

func (p *pointerLowering) store(b *ir.Builder, address, value *ir.Inst) {
	disassemble(b, p.layout, p.pointee(address), 0, value, func(s analysis.Stored, offset int, component *ir.Inst) bool {
		t := p.getTransferType(s)
		if t != nil {
			component = convertTo(b, rewrite.ScalarIn(t), component)
			b.Store(p.at(b, t, address, offset), component)
		}
		return t != nil
	})
}

// checkExplicitOffset rejects a field address whose offset is not the one that [[vk::offset]] requests.
func (p *pointerLowering) checkExplicitOffset(address, record *ir.Inst, offset int) {
	if record.Op != ir.Struct {
		return
	}
	member := slices.Collect(record.Children())[address.Arg(1).Bits]
	if requested, ok := member.Decoration[int](ir.MemberOffset); ok && requested != offset {
		p.Diagnostics.Errorf(analysis.UserPos(address), "the offset %d of %q is not supported through this pointer; name a layout in its type, such as ScalarDataLayout", requested, member.Key())
	}
}

// lowerArithmetic turns the address of a field, an element or a neighbor into an addition.
func (p *pointerLowering) lowerArithmetic(address *ir.Inst) {
	if !rewrite.IsPartAddress(address) && address.Op != ir.PointerAdd {
		return
	}
	b, aggregate := ir.Before(address), p.pointee(address.Arg(0))
	var offset *ir.Inst
	if address.Op == ir.FieldAddress {
		_, bytes := p.layout.Part(aggregate, int(address.Arg(1).Bits))
		offset = b.Int(p.u64, bytes)
		p.checkExplicitOffset(address, aggregate.Type, bytes)
	} else {
		stride := p.layout.Stride(aggregate)
		if address.Op == ir.ElementAddress {
			_, stride = p.layout.Element(aggregate)
		}
		offset = compute(b, ir.Mul, convertTo(b, p.u64, address.Arg(1)), b.Int(p.u64, stride))
	}
	sum := b.Emit(ir.Add, p.u64, address.Arg(0), offset)
	p.pointees[sum] = p.pointee(address)
	address.Replace(sum)
}

// lowerStoredType returns a type with a u64 in place of each pointer that it contains.
func (p *pointerLowering) lowerStoredType(t *ir.Inst) *ir.Inst {
	switch t.Op {
	case ir.PointerTo:
		return p.u64
	case ir.Array, ir.OpenArray, ir.Tuple:
		return p.Module.Compound(t.Op, rewrite.MapSlice(t.Args(), p.lowerStoredType)...)
	}
	return t
}

// lowerValueType is lowerStoredType, except that a pointer stays a pointer.
func (p *pointerLowering) lowerValueType(t *ir.Inst) *ir.Inst {
	if t.Op == ir.PointerTo {
		return p.Module.Compound(ir.PointerTo, p.lowerStoredType(t.Arg(0)), t.Arg(1))
	}
	return p.lowerStoredType(t)
}

func (p *pointerLowering) retype(addresses []*ir.Inst) {
	m := p.Module
	for _, address := range addresses {
		if address.Parent() != nil {
			address.SetType(p.u64)
		}
	}
	for _, inst := range rewrite.AllInsts(m) {
		if inst.Op == ir.Var {
			inst.SetArg(0, p.lowerStoredType(inst.Arg(0)))
		}
		if isPointer(inst) && (inst.Op == ir.Load || inst.Op == ir.Field || inst.Op == ir.Element) {
			inst.SetType(p.u64)
		}
		inst.SetType(p.lowerValueType(inst.Type()))
		for n, arg := range inst.Args() {
			if arg.Op == ir.Const && isPointer(arg) {
				inst.SetArg(n, m.Const(p.u64, arg.Bits))
			} else if isUnset(arg) && p.lowerStoredType(arg.Type()) != arg.Type() {
				inst.SetArg(n, m.ZeroValue(p.lowerStoredType(arg.Type())))
			}
		}
	}
	for symbol := range m.Root.Children() {
		switch symbol.Op {
		case ir.Global:
			setGlobalType(symbol, p.lowerStoredType(symbol.Arg(0)))
		case ir.Func:
			symbol.SetType(m.FuncType(p.lowerStoredType(symbol.Type().ResultType()), rewrite.MapSlice(symbol.First().Params(), (*ir.Inst).Type)...))
		case ir.Struct:
			for member := range symbol.Children() {
				if symbol.Has(ir.Resource) {
					member.SetArg(1, p.lowerValueType(member.Arg(1)))
				} else {
					member.SetArg(1, p.lowerStoredType(member.Arg(1)))
				}
			}
		}
	}
}
