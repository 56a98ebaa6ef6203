package ir

// This file makes types and has the queries on them.

// Type returns the type that needs no operands, such as Void, Bool, an integer or a float.
func (m *Module) Type(op Op) *Inst {
	if op > Ptr {
		return m.Intern(op, nil, 0, "")
	}
	return m.scalars[op]
}

// IntType returns the integer type of 8, 16, 32 or 64 bits.
func (m *Module) IntType(width int) *Inst {
	op := I8
	for m.Type(op).Width() < width {
		op++
	}
	return m.Type(op)
}

// LanesType returns the type of count elements side by side.
func (m *Module) LanesType(element *Inst, count int) *Inst {
	return m.Intern(Lanes, nil, uint64(count), "", element)
}

// Varying returns the type with one element for each lane of the gang.
func (m *Module) Varying(element *Inst) *Inst { return m.LanesType(element, m.Lanes) }

// MaskType returns the type with a bool for each lane of the gang.
func (m *Module) MaskType() *Inst { return m.Varying(m.Type(Bool)) }

// BytesType returns the type of raw storage.
func (m *Module) BytesType(size, alignment int) *Inst {
	return m.Intern(Bytes, nil, 0, "", m.Int32(size), m.Int32(alignment))
}

// TupleType returns the type of several values taken together.
func (m *Module) TupleType(elements ...*Inst) *Inst { return m.Intern(Tuple, nil, 0, "", elements...) }

// FuncType returns the type of a function.
func (m *Module) FuncType(result *Inst, params ...*Inst) *Inst {
	return m.Intern(FuncType, nil, 0, "", append([]*Inst{result}, params...)...)
}

// ResultType returns what a function type returns.
func (i *Inst) ResultType() *Inst { return i.Arg(0) }

// ParamTypes returns what a function type takes.
func (i *Inst) ParamTypes() []*Inst { return i.Args()[1:] }

// Components returns the values that a result type stands for: none, one, or a tuple's.
func (i *Inst) Components() []*Inst {
	switch i.Op {
	case Void:
		return nil
	case Tuple:
		return i.Args()
	}
	return []*Inst{i}
}

// HasLanes reports whether the value i is of a lanes type.
func (i *Inst) HasLanes() bool { return i.Type() != nil && i.Type().Op == Lanes }

// Element returns the type of one lane; for a scalar type, the type itself.
func (i *Inst) Element() *Inst {
	if i.Op == Lanes {
		return i.Arg(0)
	}
	return i
}

// LaneCount returns how many lanes a type has; for a scalar type, 1.
func (i *Inst) LaneCount() int {
	if i.Op == Lanes {
		return int(i.Bits)
	}
	return 1
}

// WithElement returns the type with i's lanes, if any, and another element.
func (i *Inst) WithElement(element *Inst) *Inst {
	if i.Op == Lanes {
		return i.module.LanesType(element, i.LaneCount())
	}
	return element
}

// IsBool reports whether a type's element is Bool.
func (i *Inst) IsBool() bool { return i.Element().Op == Bool }

// IsInteger reports whether a type's element is an integer.
func (i *Inst) IsInteger() bool { op := i.Element().Op; return I8 <= op && op <= I64 }

// IsFloat reports whether a type's element is a float.
func (i *Inst) IsFloat() bool { op := i.Element().Op; return F16 <= op && op <= F64 }

// Width returns the bits in a type's element, or 0 if it is not a scalar.
func (i *Inst) Width() int { return i.Element().Op.width() }

func (op Op) width() int {
	switch op {
	case Bool:
		return 1
	case I8, U8:
		return 8
	case I16, U16, F16:
		return 16
	case I32, U32, F32, Ptr:
		return 32
	case I64, U64, F64:
		return 64
	}
	return 0
}

// ByteSize returns the storage that a scalar, lanes or bytes type takes.
func (i *Inst) ByteSize() int {
	if i.Op == Bytes {
		return int(i.Arg(0).Bits)
	}
	return (i.Width() + 7) / 8 * i.LaneCount()
}

// Alignment returns the alignment that storage for a scalar, lanes or bytes type gets.
func (i *Inst) Alignment() int {
	if i.Op == Bytes {
		return int(i.Arg(1).Bits)
	}
	return i.ByteSize()
}
