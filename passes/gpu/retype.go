package gpu

// This file gives a global another type, and converts at each load and store. It serves the passes
// that need memory to differ from the values in it: orient-matrices, lay-out-buffers and type-atomics.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// maxCopiedElements is the length of the longest array that is converted without a loop.
const maxCopiedElements = 8

// A storage says how values of some type are kept in memory.
type storage struct {
	value, stored *ir.Inst
	// wrapper, if set, is a struct around stored.
	wrapper *ir.Inst
	// members has one for each field, or one for all the elements.
	members []*storage
	// alignment, if set, is more than WGSL would give to stored.
	alignment int
	// isDirect says that an ordinary load or store moves the value.
	isDirect, isTransposed bool
	// isBits says that a word stores the value's bits, and isAtomic that only atomic operations reach it.
	isBits, isAtomic bool
}

func directStorage(t *ir.Inst) *storage { return &storage{value: t, stored: t, isDirect: true} }

func (s *storage) outer() *ir.Inst {
	if s.wrapper != nil {
		return s.wrapper
	}
	return s.stored
}

func (s *storage) isUnchanged() bool { return s.outer() == s.value && s.alignment == 0 }

// wrapped returns s in a struct of its own, which also takes over its alignment.
func (s storage) wrapped(reason string) *storage {
	m := s.value.Module()
	name := reason + "<" + rewrite.FormatType(s.outer()) + ">"
	for t := range m.Root.Children() {
		if t.Has(ir.Wrapper) && t.Name() == name && t.First().Arg(1) == s.stored {
			s.wrapper = t
		}
	}
	if s.wrapper == nil {
		s.wrapper = m.Declare(ir.Struct, nil, name)
		s.wrapper.DecorateWith(ir.Wrapper, reason)
		s.align(s.wrapper.AddMember("value", s.stored))
	}
	s.alignment = 0
	return &s
}

func (s *storage) align(member *ir.Inst) {
	if s.alignment > 0 {
		member.DecorateWith(ir.Aligned, s.alignment)
	}
}

// aggregateStorage returns the storage of a type whose fields or elements are kept as given. A struct
// that changes gets a suffix to its name.
func aggregateStorage(t *ir.Inst, members []*storage, suffix string) *storage {
	m, s := t.Module(), &storage{value: t, stored: t, members: members}
	switch {
	case !slices.ContainsFunc(members, func(member *storage) bool { return !member.isUnchanged() }):
		s.isDirect = !slices.ContainsFunc(members, func(member *storage) bool { return !member.isDirect })
	case t.Op == ir.Struct:
		s.stored = rewrite.CopyMetadata(m.Declare(ir.Struct, nil, ""), t)
		s.stored.SetName(s.stored.Name() + suffix)
		for n, member := range slices.Collect(t.Children()) {
			members[n].align(rewrite.CopyMetadata(s.stored.AddMember(member.Key(), members[n].outer()), member))
		}
	default:
		if members[0].alignment > 0 {
			members[0] = members[0].wrapped("Padded")
		}
		if s.stored = m.Compound(ir.OpenArray, members[0].outer()); t.Op != ir.OpenArray {
			s.stored = m.Compound(ir.Array, members[0].outer(), t.Arg(1))
		}
	}
	return s
}

// memberTypes returns the types of the fields of t, or of all its elements at once.
func memberTypes(t *ir.Inst) []*ir.Inst {
	if hasElements(t) {
		return []*ir.Inst{t.ElementType()}
	}
	return t.FieldTypes()
}

// A storedLValue is an object in memory whose type has changed.
type storedLValue struct {
	*storage
	address *ir.Inst
	// row, if set, picks one row of a transposed matrix, which has no address of its own.
	row *ir.Inst
}

func (s *storage) at(b *ir.Builder, address *ir.Inst) storedLValue {
	if s.wrapper != nil {
		address = addressIn(b, address, b.Int32(0))
	}
	return storedLValue{storage: s, address: address}
}

func (p storedLValue) valueType() *ir.Inst {
	if p.row != nil {
		return p.value.ElementType()
	}
	return p.value
}

func (p storedLValue) selectMember(b *ir.Builder, index *ir.Inst) storedLValue {
	switch {
	case p.row != nil:
		return directStorage(p.value.Arg(0)).at(b, addressIn(b, addressIn(b, p.address, index), p.row))
	case p.isTransposed:
		p.row = index
		return p
	case p.members == nil:
		address := addressIn(b, p.address, index)
		return directStorage(address.Type().Arg(0)).at(b, address)
	case p.value.Op == ir.Struct:
		key := slices.Collect(p.value.Children())[index.Bits].Key()
		return p.members[index.Bits].at(b, addressIn(b, p.address, memberIndex(p.stored, key)))
	}
	return p.members[0].at(b, addressIn(b, p.address, index))
}

func (p storedLValue) isFullMatrix() bool {
	return p.isTransposed && p.row == nil && isNativeMatrix(p.value)
}

func (p storedLValue) load(b *ir.Builder) *ir.Inst {
	switch t := p.valueType(); {
	case p.isDirect:
		return loadFrom(b, p.address)
	case p.isAtomic:
		return fromBits(b, t, b.EmitIntrinsic(intrinsic.AtomicLoad, p.stored, p.address))
	case p.isBits:
		return fromBits(b, t, loadFrom(b, p.address))
	case rewrite.IsScalar(t):
		return convertTo(b, t, loadFrom(b, p.address))
	case p.isFullMatrix():
		return b.EmitIntrinsic(intrinsic.Transpose, t, loadFrom(b, p.address))
	case isLongArray(t):
		copied := b.Local(t, "")
		countTo(b, t.Arg(1), func(index *ir.Inst) { b.Store(addressIn(b, copied, index), p.selectMember(b, index).load(b)) })
		return b.LoadVar(copied)
	default:
		return makeFrom(b, t, func(n int) *ir.Inst { return p.selectMember(b, b.Int32(n)).load(b) })
	}
}

func (p storedLValue) store(b *ir.Builder, value *ir.Inst) {
	if p.isBits && p.stored != p.value {
		value = toBits(b, value)
	}
	switch t := p.valueType(); {
	case p.isDirect:
		b.Store(p.address, value)
	case p.isAtomic:
		b.EmitIntrinsic(intrinsic.AtomicStore, b.Type(ir.Void), p.address, value)
	case rewrite.IsScalar(t):
		b.Store(p.address, convertTo(b, p.stored, value))
	case p.isFullMatrix():
		b.Store(p.address, b.EmitIntrinsic(intrinsic.Transpose, p.stored, value))
	case isLongArray(t):
		copied := b.Local(t, "")
		b.Store(copied, value)
		countTo(b, t.Arg(1), func(index *ir.Inst) { p.selectMember(b, index).store(b, loadFrom(b, addressIn(b, copied, index))) })
	default:
		for n := range analysis.PartCount(t) {
			p.selectMember(b, b.Int32(n)).store(b, rewrite.PartOf(b, value, n))
		}
	}
}

// retype changes the representation of a global to s. The caller sorts the blocks afterwards.
func retype(global *ir.Inst, s *storage) {
	if s.isDirect && s.wrapper == nil {
		return
	}
	users := global.Users()
	setGlobalType(global, s.outer())
	for _, user := range users {
		retypeUse(user, global, s.at(ir.Before(user), global))
	}
}

func retypeUse(user, old *ir.Inst, p storedLValue) {
	switch b := ir.Before(user); {
	case rewrite.IsPartAddress(user):
		member := p.selectMember(b, user.Arg(1))
		for _, next := range user.Users() {
			retypeUse(next, user, member)
		}
		user.Delete()
	case user.Op == ir.Intrinsic:
		replaceOperand(user, old, p.address)
	case p.isDirect:
		user.SetArg(0, p.address)
	case rewrite.FindContainedType(p.value, isLongArray) != nil:
		ir.Expand(user, func(b *ir.Builder) *ir.Inst { return p.access(b, user) })
	default:
		user.Replace(p.access(b, user))
	}
}

// access does at p what a load or a store does, and returns its value.
func (p storedLValue) access(b *ir.Builder, inst *ir.Inst) *ir.Inst {
	if inst.Op == ir.Load {
		return p.load(b)
	}
	p.store(b, inst.Arg(1))
	return b.Poison(inst.Type())
}
