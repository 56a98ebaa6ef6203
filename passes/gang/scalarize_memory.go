package gang

// This file takes per-thread values apart, and moves them to and from memory.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// An lvalue is an object in memory.
type lvalue struct {
	analysis.Stored
	address *ir.Inst
	// inBounds, if not nil, is false where an index into a local variable was out of bounds. The
	// address is then that of another element, so a load must give zero and a store do nothing.
	inBounds *ir.Inst
}

// countComponents stops counting past maxComponents.
func (s *scalarizer) countComponents(t *ir.Inst) int {
	count, known := s.componentCounts[t]
	if known {
		return count
	}
	switch {
	case rewrite.IsScalar(t):
		count = 1
	case rewrite.IsRecord(t):
		for _, field := range t.FieldTypes() {
			count += s.countComponents(field)
		}
	case analysis.PartCount(t) > 0:
		count = t.Length() * s.countComponents(t.ElementType())
	}
	s.componentCounts[t] = min(count, maxComponents+1)
	return s.componentCounts[t]
}

func (s *scalarizer) isLarge(t *ir.Inst) bool {
	return t.Op != ir.Vector && t.Op != ir.Matrix && s.countComponents(t) > maxComponents
}

// loweredTypes returns the types of what carries a value of type t.
func (s *scalarizer) loweredTypes(t *ir.Inst) []*ir.Inst {
	switch {
	case t.Op == ir.PointerTo:
		// Only the low half is an address. The rest is kept for programs that store 64 bits in one.
		return []*ir.Inst{rewrite.SignlessScalarType(t), s.Type(ir.I32)}
	case rewrite.IsScalar(t):
		return []*ir.Inst{rewrite.SignlessScalarType(t)}
	case s.isLarge(t):
		return []*ir.Inst{s.Type(ir.Ptr)}
	case rewrite.IsRecord(t):
		return slices.Concat(rewrite.MapSlice(t.FieldTypes(), s.loweredTypes)...)
	case s.countComponents(t) == 0:
		return nil
	}
	return slices.Repeat(s.loweredTypes(t.ElementType()), t.Length())
}

func (s *scalarizer) storage(t *ir.Inst) *ir.Inst {
	if t.Op == ir.Bytes {
		return t
	}
	placed := s.layout.Of(t, analysis.Natural)
	if placed.Size > rewrite.MaxObjectSize/int64(s.Lanes) {
		s.Diagnostics.Errorf(s.Pos, "%s is too large: the limit for one variable is %d MiB over all %d lanes", rewrite.FormatType(t), rewrite.MaxObjectSize>>20, s.Lanes)
		placed.Size = 0
	}
	return s.BytesType(int(placed.Size), int(placed.Align))
}

func (s *scalarizer) natural(t, address *ir.Inst) lvalue {
	return lvalue{Stored: s.layout.Stored(t, analysis.Natural), address: address}
}

// temporary returns a new variable. It is made as the function starts, since the value that it
// holds may be used after the construct that computes it.
func (s *scalarizer) temporary(t *ir.Inst) lvalue {
	return s.natural(t, ir.Before(s.start).Var(s.storage(t), ""))
}

// getLValue returns the object of type t that an old pointer points at.
func (s *scalarizer) getLValue(pointer, t *ir.Inst) lvalue {
	p, derived := s.pointee[pointer]
	if !derived {
		if p.address = s.valueOf(pointer)[0]; pointer.Type().Op == ir.PointerTo {
			p.Stored = s.layout.Pointee(pointer.Type()).As(pointer)
		}
	}
	p.Type = t
	return p
}

func (s *scalarizer) getComponent(p lvalue, n int) lvalue {
	stored, offset := s.layout.Part(p.Stored, n)
	return lvalue{stored, s.Offset(p.address, s.Int32(offset)), p.inBounds}
}

func (s *scalarizer) element(p lvalue, index *ir.Inst) lvalue {
	stored, stride := s.layout.Element(p.Stored)
	return lvalue{stored, s.Offset(p.address, s.Apply(ir.Mul, index, s.Int32(stride))), p.inBounds}
}

// index returns an old integer as an i32.
func (s *scalarizer) index(old *ir.Inst) *ir.Inst {
	return rewrite.ConvertScalar(s.Builder, s.valueOf(old)[0], old.Type(), s.Type(ir.I32))
}

// checkedElement is element for an index that may be out of bounds.
func (s *scalarizer) checkedElement(p lvalue, index *ir.Inst) lvalue {
	length := analysis.PartCount(p.Type)
	switch {
	case p.Type.Op == ir.OpenArray:
		return s.element(p, index)
	case index.Op == ir.Const && index.Bits < uint64(length):
		return s.getComponent(p, int(index.Bits))
	}
	inBounds := s.Compare(ir.ULt, index, s.Int32(length))
	if analysis.Root(p.address).Op != ir.Var {
		p = s.element(p, index)
		p.address = s.nullUnless(inBounds, p.address)
		return p
	}
	// A choice between its address and null would keep a variable from being promoted or interleaved.
	if p.inBounds != nil {
		inBounds = s.Apply(ir.And, p.inBounds, inBounds)
	}
	p.inBounds = inBounds
	return s.element(p, s.Apply(ir.UMin, index, s.Int32(length-1)))
}

// nullUnless returns address where condition is true. A load through null gives zero, and a store
// through it is dropped.
func (s *scalarizer) nullUnless(condition, address *ir.Inst) *ir.Inst {
	return s.Select(condition, address, s.nullPage)
}

// escapingAddress returns the address of p, the object at the old pointer, for the users that do
// not look at p.inBounds.
func (s *scalarizer) escapingAddress(p lvalue, pointer *ir.Inst) *ir.Inst {
	for use := range pointer.Uses() {
		if user := use.User(); p.inBounds != nil && (use.Index() != 0 || !rewrite.IsAccess(user) && !rewrite.IsPartAddress(user)) {
			return s.nullUnless(p.inBounds, p.address)
		}
	}
	return p.address
}

// loadScalar reads the scalar of type t that is offset bytes into p.
func (s *scalarizer) loadScalar(p lvalue, offset int, t *ir.Inst) *ir.Inst {
	value := s.Load(t, s.Offset(p.address, s.Int32(offset)))
	if p.inBounds != nil {
		return s.Select(p.inBounds, value, s.Zero(t))
	}
	return value
}

func (s *scalarizer) storeScalar(p lvalue, offset int, value *ir.Inst) {
	address := s.Offset(p.address, s.Int32(offset))
	if p.inBounds != nil { // no other thread can see the variable
		value = s.Select(p.inBounds, value, s.Load(value.Type(), address))
	}
	s.Store(address, value)
}

func (s *scalarizer) addressOf(inst *ir.Inst) lvalue {
	base := s.getLValue(inst.Arg(0), inst.Arg(0).Type().Arg(0))
	switch inst.Op {
	case ir.FieldAddress:
		return s.getComponent(base, int(inst.Arg(1).Bits))
	case ir.ElementAddress:
		if inst.Has(ir.InBounds) {
			return s.element(base, s.index(inst.Arg(1)))
		}
		return s.checkedElement(base, s.index(inst.Arg(1)))
	}
	offset := s.Apply(ir.Mul, s.index(inst.Arg(1)), s.Int32(s.layout.Stride(base.Stored)))
	return lvalue{Stored: base.Stored, address: s.Offset(s.valueOf(inst.Arg(0))[0], offset)}
}

// pointer returns what carries an address as a value of the old pointer type t.
func (s *scalarizer) pointer(t, address *ir.Inst) []*ir.Inst {
	return []*ir.Inst{address, s.Int32(0)}[:len(s.loweredTypes(t))]
}

// storedBool returns the integer that the bool at p is kept as.
func (s *scalarizer) storedBool(p lvalue) *ir.Inst {
	return s.IntType(8 * int(s.layout.OfStored(p.Stored).Size))
}

// checkPointerLayout rejects passing the address of matrices whose order its type does not tell.
func (s *scalarizer) checkPointerLayout(pointer, user *ir.Inst) {
	if pointer.Type() == nil || pointer.Type().Op != ir.PointerTo {
		return
	}
	told := s.layout.Pointee(pointer.Type())
	actual := s.getLValue(pointer, told.Type)
	isMatrix := func(t *ir.Inst) bool { return t.Op == ir.Matrix }
	if actual.RowStride != 0 || actual.ColumnMajor != told.ColumnMajor && rewrite.FindContainedType(told.Type, isMatrix) != nil {
		s.Diagnostics.Errorf(analysis.UserPos(user), "taking the address of this %s is not supported, because of the order that its matrix is stored in; copy it, or pass it as inout", rewrite.FormatType(told.Type))
	}
}

// get loads a value.
func (s *scalarizer) get(p lvalue) []*ir.Inst {
	switch t := p.Type; {
	case t.Op == ir.Bool:
		return []*ir.Inst{s.Compare(ir.Ne, s.loadScalar(p, 0, s.storedBool(p)), s.Zero(s.storedBool(p)))}
	case t.Op == ir.PointerTo:
		return []*ir.Inst{s.loadScalar(p, 0, rewrite.SignlessScalarType(t)), s.loadScalar(p, wordSize, s.Type(ir.I32))}
	case rewrite.IsScalar(t):
		return []*ir.Inst{s.loadScalar(p, 0, rewrite.SignlessScalarType(t))}
	case s.isLarge(t):
		copied := s.temporary(t)
		s.copy(copied, p)
		return []*ir.Inst{copied.address}
	case s.countComponents(t) == 0:
		return nil
	}
	var components []*ir.Inst
	for n := range analysis.PartCount(p.Type) {
		components = append(components, s.get(s.getComponent(p, n))...)
	}
	return components
}

// put stores the value that the first of loweredTypes stand for, and returns the others.
func (s *scalarizer) put(p lvalue, loweredTypes []*ir.Inst) []*ir.Inst {
	switch t := p.Type; {
	case t.Op == ir.Bool:
		s.storeScalar(p, 0, s.Convert(ir.ZExt, s.storedBool(p), loweredTypes[0]))
	case t.Op == ir.PointerTo:
		s.storeScalar(p, 0, loweredTypes[0])
		s.storeScalar(p, wordSize, loweredTypes[1])
		return loweredTypes[2:]
	case rewrite.IsScalar(t):
		s.storeScalar(p, 0, loweredTypes[0])
	case s.isLarge(t):
		s.copy(p, s.natural(t, loweredTypes[0]))
	case s.countComponents(t) == 0:
		return loweredTypes
	default:
		for n := range analysis.PartCount(t) {
			loweredTypes = s.put(s.getComponent(p, n), loweredTypes)
		}
		return loweredTypes
	}
	return loweredTypes[1:]
}

// forEachComponent calls visit for each component of a large type, in a loop if it is an array, with a function
// that finds that component in an lvalue.
func (s *scalarizer) forEachComponent(t *ir.Inst, visit func(in func(lvalue) lvalue)) {
	if rewrite.IsRecord(t) {
		for n := range analysis.PartCount(t) {
			visit(func(p lvalue) lvalue { return s.getComponent(p, n) })
		}
		return
	}
	s.CountedLoop(s.Int32(0), s.Int32(t.Length()), s.Int32(1), func(index *ir.Inst) {
		visit(func(p lvalue) lvalue { return s.element(p, index) })
	})
}

func (s *scalarizer) copy(to, from lvalue) {
	if !s.isLarge(to.Type) {
		s.put(to, s.get(from))
		return
	}
	s.forEachComponent(to.Type, func(in func(lvalue) lvalue) { s.copy(in(to), in(from)) })
}

func (s *scalarizer) clear(p lvalue) {
	if !s.isLarge(p.Type) {
		s.put(p, s.zeros(p.Type))
		return
	}
	s.forEachComponent(p.Type, func(in func(lvalue) lvalue) { s.clear(in(p)) })
}

func (s *scalarizer) zeros(t *ir.Inst) []*ir.Inst {
	if !s.isLarge(t) {
		return rewrite.MapSlice(s.loweredTypes(t), s.Zero)
	}
	p := s.temporary(t)
	s.clear(p)
	return []*ir.Inst{p.address}
}

// extract returns a field or an element of an old value.
func (s *scalarizer) extract(aggregate, which *ir.Inst) []*ir.Inst {
	t, loweredTypes, index := aggregate.Type(), s.valueOf(aggregate), s.index(which)
	if !s.isLarge(t) && index.Op == ir.Const && index.Bits < uint64(analysis.PartCount(t)) {
		n := int(index.Bits)
		start := n * len(s.loweredTypes(rewrite.PartType(t, 0)))
		if rewrite.IsRecord(t) {
			start = len(slices.Concat(rewrite.MapSlice(t.FieldTypes()[:n], s.loweredTypes)...))
		}
		return loweredTypes[start : start+len(s.loweredTypes(rewrite.PartType(t, n)))]
	}
	var p lvalue
	if s.isLarge(t) {
		p = s.natural(t, loweredTypes[0])
	} else {
		p = s.temporary(t)
		s.put(p, loweredTypes)
	}
	if p = s.checkedElement(p, index); s.isLarge(p.Type) && p.inBounds == nil {
		return []*ir.Inst{p.address}
	}
	return s.get(p)
}

// construct returns the value of a Make, Concat or Fill.
func (s *scalarizer) construct(inst *ir.Inst) []*ir.Inst {
	t := inst.Type()
	var loweredTypes []*ir.Inst
	for _, arg := range inst.Args() {
		if inst.Op != ir.Concat {
			loweredTypes = append(loweredTypes, s.valueOf(arg)...)
			continue
		}
		for n := range analysis.PartCount(arg.Type()) {
			loweredTypes = append(loweredTypes, s.extract(arg, s.Int32(n))...)
		}
	}
	if !s.isLarge(t) {
		if inst.Op == ir.Fill && len(loweredTypes) > 0 {
			return slices.Repeat(loweredTypes, len(s.loweredTypes(t))/len(loweredTypes))
		}
		return loweredTypes
	}
	p := s.temporary(t)
	if inst.Op == ir.Fill {
		s.forEachComponent(t, func(in func(lvalue) lvalue) { s.put(in(p), loweredTypes) })
		return []*ir.Inst{p.address}
	}
	for n := range analysis.PartCount(t) {
		loweredTypes = s.put(s.getComponent(p, n), loweredTypes)
	}
	return []*ir.Inst{p.address}
}
