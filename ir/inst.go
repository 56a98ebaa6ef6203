// Package ir is the intermediate representation that both languages lower to.
//
// There is one kind of node, Inst. Types, constants, functions and blocks are instructions like
// any other, so one mechanism, the use list, tracks every reference. Functions are in SSA form
// with block parameters, and their control flow is structured: see op_table.go for the instructions and
// docs/ir.md for the text form.
//
// This package is not promised API.
package ir

import (
	"iter"
	"unsafe"

	"github.com/lanewise/lanewise/source"
)

// An Inst is an instruction, and also the value that it produces. Compile time goes mostly to
// walking instructions, so it takes two cache lines, and a walk reads only the first.
type Inst struct {
	Op Op
	// open marks an interned instruction that mentions a parameter or some other local value.
	open bool
	// isPermanent marks a type or constant that no pass replaces, and that therefore has no use list.
	isPermanent  bool
	operandCount uint32
	id           uint32 // unique in the module, and never 0; what tables and interning hash
	mark         Marks
	firstOperand *Use
	firstUse     *Use
	typ          *Inst
	// The prev of a first child is the last child.
	next, prev, parent *Inst

	firstChild *Inst
	typeUse    *Use // nil until the instruction has had a type that is not permanent
	module     *Module
	// Bits is the payload of a type or a constant, which never changes, or the ID of a block.
	Bits uint64
	// label is the text of an interned instruction, or the name of any other. Copies share it.
	label   *string
	Pos     source.Pos
	details *details
}

// Name returns the symbol of a function or global, and for any other value a hint from the source.
func (i *Inst) Name() string {
	if i.label == nil || i.Op.IsInterned() {
		return ""
	}
	return *i.label
}

// SetName names an instruction. It has no effect on an interned one, which all its users share.
func (i *Inst) SetName(name string) {
	if !i.Op.IsInterned() {
		i.setLabel(name)
	}
}

// Text returns the string payload of a type or a constant.
func (i *Inst) Text() string {
	if i.label == nil || !i.Op.IsInterned() {
		return ""
	}
	return *i.label
}

func (i *Inst) setLabel(label string) {
	if i.label = nil; label != "" {
		i.label = &i.module.labels.take(1)[0]
		*i.label = label
	}
}

// details are the fields that most instructions leave empty.
type details struct {
	decorations []Decoration
	// flowAnalysis is a function's cached analysis of its control flow.
	flowAnalysis any
}

func (i *Inst) ensureDetails() *details {
	if i.details == nil {
		i.details = &details{}
	}
	return i.details
}

// A Use is one reference from an instruction to a value, as its type or as an operand.
type Use struct {
	value, user *Inst
	prev, next  *Use
}

// User returns the instruction that contains the reference.
func (u *Use) User() *Inst { return u.user }

// Index returns which of the user's operands this is, or -1 if it is the user's type.
func (u *Use) Index() int {
	if u == u.user.typeUse {
		return -1
	}
	return int((uintptr(unsafe.Pointer(u)) - uintptr(unsafe.Pointer(u.user.firstOperand))) / unsafe.Sizeof(*u))
}

func (u *Use) set(value *Inst) {
	if old := u.value; old != nil && !old.isPermanent {
		if u.prev != nil {
			u.prev.next = u.next
		} else {
			old.firstUse = u.next
		}
		if u.next != nil {
			u.next.prev = u.prev
		}
		u.prev, u.next = nil, nil
		if old.Op == Block {
			old.parent.invalidateFlow()
		}
	}
	u.value = value
	if u == u.user.typeUse {
		u.user.typ = value
	}
	if value != nil && !value.isPermanent {
		if u.next = value.firstUse; u.next != nil {
			u.next.prev = u
		}
		value.firstUse = u
		if value.Op == Block {
			value.parent.invalidateFlow()
		}
	}
}

// Module returns the module that i belongs to.
func (i *Inst) Module() *Module { return i.module }

// Type returns the type of i's value. It is nil for types and blocks.
func (i *Inst) Type() *Inst { return i.typ }

// SetType changes the type of an instruction that is not interned.
func (i *Inst) SetType(t *Inst) {
	if i.typeUse == nil {
		if t == nil || t.isPermanent {
			i.typ = t
			return
		}
		i.typeUse = &i.module.getArena(i.Op).uses.take(1)[0]
		i.typeUse.user = i
	}
	i.typeUse.set(t)
}

func (i *Inst) operands() []Use { return unsafe.Slice(i.firstOperand, i.operandCount) }

// NumArgs returns how many operands i has.
func (i *Inst) NumArgs() int { return int(i.operandCount) }

// Arg returns operand n.
func (i *Inst) Arg(n int) *Inst { return i.operands()[n].value }

// Args returns a copy of the operands.
func (i *Inst) Args() []*Inst {
	args := make([]*Inst, i.operandCount)
	for n, operand := range i.operands() {
		args[n] = operand.value
	}
	return args
}

// SetArg changes operand n of an instruction that is not interned.
func (i *Inst) SetArg(n int, value *Inst) { i.operands()[n].set(value) }

// SetArgs replaces all the operands of an instruction that is not interned.
func (i *Inst) SetArgs(args ...*Inst) {
	operands := i.resetOperands(len(args))
	for n, arg := range args {
		operands[n].set(arg)
	}
}

// resetOperands gives i count operands that refer to nothing.
func (i *Inst) resetOperands(count int) []Use {
	operands := i.operands()
	for n := range operands {
		operands[n].set(nil)
	}
	if count > len(operands) {
		operands = i.module.getArena(i.Op).uses.take(count)
		for n := range operands {
			operands[n].user = i
		}
		i.firstOperand = &operands[0]
	}
	i.operandCount = uint32(count)
	return operands[:count]
}

// AppendArgs adds operands after those that i has.
func (i *Inst) AppendArgs(args ...*Inst) { i.SetArgs(append(i.Args(), args...)...) }

// Uses yields each reference to i. The caller may change or drop the use it is given, but no other.
func (i *Inst) Uses() iter.Seq[*Use] {
	return func(yield func(*Use) bool) {
		for u := i.firstUse; u != nil; {
			next := u.next
			if !yield(u) {
				return
			}
			u = next
		}
	}
}

// Users returns the instructions that refer to i, once for each reference.
func (i *Inst) Users() []*Inst {
	var users []*Inst
	for u := range i.Uses() {
		users = append(users, u.user)
	}
	return users
}

// IsUsed reports whether anything refers to i.
func (i *Inst) IsUsed() bool { return i.firstUse != nil }

// OnlyUser returns the user of i if there is exactly one reference to it, and otherwise nil.
func (i *Inst) OnlyUser() *Inst {
	if i.firstUse == nil || i.firstUse.next != nil {
		return nil
	}
	return i.firstUse.user
}

// ReplaceUses makes every reference to i refer to value instead. An interned user is interned
// again, and is itself replaced if it has become the same as another instruction.
func (i *Inst) ReplaceUses(value *Inst) {
	if value == i {
		return
	}
	if i.isPermanent {
		panic("ir: cannot replace " + i.String() + ", which has no use list")
	}
	for i.firstUse != nil {
		if u := i.firstUse; u.user.Op.IsInterned() {
			i.module.reintern(u, value)
		} else {
			u.set(value)
		}
	}
}

// Replace puts value in i's place, and deletes i. The value inherits i's name if it has none,
// and is Precise if i was.
func (i *Inst) Replace(value *Inst) {
	if i.Has(Precise) && value.parent != nil {
		value.Decorate(Precise)
	}
	if value.label == nil && value.parent != nil && !i.Op.IsInterned() {
		value.label = i.label
	}
	i.ReplaceUses(value)
	i.Delete()
}

// Delete takes i and its children out of the program and drops their references.
func (i *Inst) Delete() {
	i.module.deletedCount++
	i.Detach()
	for child := range i.Children() {
		child.Delete()
	}
	i.SetArgs()
	i.SetType(nil)
}
