package ir

// This file has the builder, and its ways to add one instruction. construct.go adds control flow.

import "github.com/lanewise/lanewise/source"

// A Builder adds instructions at one position in a function.
type Builder struct {
	*Module
	// Pos is the source position that new instructions get.
	Pos source.Pos
	// Simplify, if set, sees each new instruction and may return a value to use instead.
	Simplify func(*Inst) *Inst

	block, before *Inst
	inScope       int // how many variables notes have brought into scope
}

// AtEnd returns a builder that appends to block.
func AtEnd(block *Inst) *Builder { return &Builder{Module: block.module, block: block} }

// Before returns a builder that inserts before inst, with inst's source position.
func Before(inst *Inst) *Builder {
	return &Builder{Module: inst.module, Pos: inst.Pos, block: inst.parent, before: inst}
}

// SetBlock makes b append to block.
func (b *Builder) SetBlock(block *Inst) { b.block, b.before = block, nil }

// SetBefore makes b insert before inst, with inst's source position.
func (b *Builder) SetBefore(inst *Inst) { b.block, b.before, b.Pos = inst.parent, inst, inst.Pos }

// At makes pos, if it is valid, the position of what b adds until the function it returns is called.
func (b *Builder) At(pos source.Pos) (restore func()) {
	old := b.Pos
	if pos.IsValid() {
		b.Pos = pos
	}
	return func() { b.Pos = old }
}

// Block returns the block that b adds to.
func (b *Builder) Block() *Inst { return b.block }

// NewBlock adds an empty block to the function that b is in.
func (b *Builder) NewBlock(name string) *Inst { return b.block.parent.NewBlock(name) }

// Insert moves an existing instruction to where b adds.
func (b *Builder) Insert(inst *Inst) { b.block.insert(inst, b.before) }

// Emit adds an instruction with a result of type t.
func (b *Builder) Emit(op Op, t *Inst, args ...*Inst) *Inst {
	inst := b.New(op, t, args...)
	inst.Pos = b.Pos
	b.Insert(inst)
	if b.Simplify != nil {
		if value := b.Simplify(inst); value != nil && value != inst {
			inst.Delete()
			return value
		}
	}
	return inst
}

// Do adds an instruction with no result.
func (b *Builder) Do(op Op, args ...*Inst) *Inst { return b.Emit(op, b.Type(Void), args...) }

// Apply adds an operation whose result has the type of its first operand.
func (b *Builder) Apply(op Op, args ...*Inst) *Inst { return b.Emit(op, args[0].Type(), args...) }

// Compare adds a comparison that returns bools.
func (b *Builder) Compare(op Op, x, y *Inst) *Inst {
	return b.Emit(op, x.Type().WithElement(b.Type(Bool)), x, y)
}

// Convert adds a conversion of each lane of x to the scalar type element.
func (b *Builder) Convert(op Op, element, x *Inst) *Inst {
	if x.Type().Element() == element {
		return x
	}
	return b.Emit(op, x.Type().WithElement(element), x)
}

// Resize converts the integer x to another width. extend is SExt or ZExt.
func (b *Builder) Resize(extend Op, element, x *Inst) *Inst {
	if element.Width() < x.Type().Width() {
		return b.Convert(Narrow, element, x)
	}
	return b.Convert(extend, element, x)
}

// ConvertNumber converts each lane of x to the scalar type element as C would, given which of
// the two are signed. A pointer counts as an unsigned integer.
func (b *Builder) ConvertNumber(x *Inst, signed bool, element *Inst, toSigned bool) *Inst {
	from, i32 := x.Type().Element(), b.Type(I32)
	extend, toFloat, toInteger := ZExt, UToF, FToU
	if signed {
		extend, toFloat = SExt, SToF
	}
	if toSigned {
		toInteger = FToS
	}
	switch {
	case from == element:
		return x
	case element.Op == Bool:
		return b.Compare(Ne, x, b.Zero(x.Type()))
	case from.Op == Ptr:
		return b.ConvertNumber(b.Convert(Bitcast, i32, x), false, element, toSigned)
	case element.Op == Ptr:
		return b.Convert(Bitcast, element, b.ConvertNumber(x, signed, i32, false))
	case from.IsFloat() && element.IsFloat():
		return b.Convert(FConvert, element, x)
	case from.IsFloat() && element.Width() < 32:
		return b.Convert(Narrow, element, b.Convert(FToS, i32, x))
	case from.IsFloat():
		return b.Convert(toInteger, element, x)
	case element.IsFloat() && from.Width() < 32:
		return b.Convert(SToF, element, b.Convert(extend, i32, x))
	case element.IsFloat():
		return b.Convert(toFloat, element, x)
	}
	return b.Resize(extend, element, x)
}

// Select adds a choice between two values.
func (b *Builder) Select(condition, ifTrue, ifFalse *Inst) *Inst {
	return b.Emit(Select, ifTrue.Type(), condition, ifTrue, ifFalse)
}

// Splat returns x with the lanes that the type like has, copying it to each if it is a scalar.
func (b *Builder) Splat(like, x *Inst) *Inst {
	if x.HasLanes() || like.Op != Lanes {
		return x
	}
	t := like.WithElement(x.Type())
	if x.Op == Const {
		return b.Const(t, x.Bits)
	}
	return b.Emit(Splat, t, x)
}

// Vary returns x with a lane for each of the gang's.
func (b *Builder) Vary(x *Inst) *Inst { return b.Splat(b.MaskType(), x) }

// Extract adds a read of one lane of x.
func (b *Builder) Extract(x, lane *Inst) *Inst { return b.Emit(Extract, x.Type().Element(), x, lane) }

// Shuffle adds a rearrangement of the lanes of x followed by those of y.
func (b *Builder) Shuffle(x, y, indices *Inst) *Inst {
	return b.Emit(Shuffle, indices.Type().WithElement(x.Type().Element()), x, y, indices)
}

// Any adds a test for whether some lane of mask is on.
func (b *Builder) Any(mask *Inst) *Inst { return b.Emit(Any, b.Type(Bool), mask) }

// ActiveMask adds a read of the implicit mask.
func (b *Builder) ActiveMask() *Inst { return b.Emit(ActiveMask, b.MaskType()) }

// FirstActive adds the number of the lowest lane of mask that is on.
func (b *Builder) FirstActive(mask *Inst) *Inst {
	return b.Apply(Ctz, b.Emit(Bitmask, b.Type(I32), mask))
}

// Var adds a variable.
func (b *Builder) Var(storage *Inst, name string) *Inst {
	v := b.Emit(Var, b.Type(Ptr), storage)
	v.SetName(name)
	return v
}

// Offset adds bytes to pointer. The result has lanes if either has.
func (b *Builder) Offset(pointer, bytes *Inst) *Inst {
	if bytes.IsZero() {
		return b.Splat(bytes.Type(), pointer)
	}
	return b.Apply(Offset, b.Splat(bytes.Type(), pointer), b.Splat(pointer.Type(), bytes))
}

// Load adds a read of a value of type t.
func (b *Builder) Load(t, address *Inst) *Inst { return b.Emit(Load, t, address) }

// LoadVar adds a read of the whole of a variable.
func (b *Builder) LoadVar(v *Inst) *Inst { return b.Load(v.Arg(0), v) }

// Store adds a write of value.
func (b *Builder) Store(address, value *Inst) *Inst { return b.Do(Store, address, value) }

// Call adds a call of the function f.
func (b *Builder) Call(f *Inst, args ...*Inst) *Inst {
	return b.Emit(Call, f.Type().ResultType(), append([]*Inst{f}, args...)...)
}

// Br ends the block with a jump.
func (b *Builder) Br(target *Inst, args ...*Inst) *Inst {
	return b.Do(Br, append([]*Inst{target}, args...)...)
}
