package ir

// This file builds and inspects the per-thread part of the IR.

// WaveSize is the number of lanes in a wave, and so in the gang of a program that uses waves.
const WaveSize = 32

// ThisKey names the member of a witness table that is the conforming type.
const ThisKey = "This"

// Declare adds an empty Struct, Interface, WitnessTable (of type t) or Generic to the module.
func (m *Module) Declare(op Op, t *Inst, name string) *Inst {
	declaration := m.New(op, t)
	declaration.SetName(name)
	m.Root.Append(declaration)
	return declaration
}

// AddGenericParam appends a parameter to the Generic i.
func (i *Inst) AddGenericParam(t *Inst, name string) *Inst {
	param := i.module.New(GenericParam, t)
	param.SetName(name)
	if last := i.Last(); last != nil && last.Op != GenericParam {
		param.MoveBefore(last)
	} else {
		i.Append(param)
	}
	return param
}

// GenericParams returns the parameters of a Generic. What it makes is its Last child.
func (i *Inst) GenericParams() []*Inst {
	var params []*Inst
	for p := i.First(); p.Op == GenericParam; p = p.Next() {
		params = append(params, p)
	}
	return params
}

// AddMember adds a field to a Struct, a requirement to an Interface or an entry to a WitnessTable.
func (i *Inst) AddMember(key string, value *Inst) *Inst {
	member := i.module.New(Member, nil, i.module.StringConst(key), value)
	i.Append(member)
	return member
}

// Key returns the String that a Member or a Lookup goes by.
func (i *Inst) Key() string {
	if i.Op == Lookup {
		return i.Arg(1).Text()
	}
	return i.Arg(0).Text()
}

// FindMember returns the member of i with that key, or nil.
func (i *Inst) FindMember(key string) *Inst {
	for member := range i.Children() {
		if member.Key() == key {
			return member
		}
	}
	return nil
}

// FieldTypes returns the types of the fields of a Struct, or of the elements of a Tuple.
func (i *Inst) FieldTypes() []*Inst {
	if i.Op == Tuple {
		return i.Args()
	}
	var fields []*Inst
	for member := range i.Children() {
		fields = append(fields, member.Arg(1))
	}
	return fields
}

// ElementType returns the result of indexing a Vector, Matrix, Array or OpenArray type.
func (i *Inst) ElementType() *Inst {
	if i.Op == Matrix {
		return i.module.Compound(Vector, i.Arg(0), i.Arg(2))
	}
	return i.Arg(0)
}

// Length returns how many elements or rows a specialized Vector, Matrix or Array type has.
func (i *Inst) Length() int { return int(i.Arg(1).Signed()) }

// StandsForType reports whether i is a type, or may turn out to be one when it is specialized.
func (i *Inst) StandsForType() bool {
	switch i.Op {
	case Struct, Interface, Specialize, Lookup, PackElement, PackExpand:
		return true
	case ConstExpr:
		return i.Type() == nil
	case GenericParam:
		return i.Type().Op == AnyType
	}
	return i.Op.IsType()
}

// IsUnsigned reports whether a type is one of U8 to U64.
func (i *Inst) IsUnsigned() bool { return U8 <= i.Op && i.Op <= U64 }

// Compound returns the interned type or untyped expression with these operands.
func (m *Module) Compound(op Op, args ...*Inst) *Inst { return m.Intern(op, nil, 0, "", args...) }

// PointerType returns the type of pointers to pointee in natural layout.
func (m *Module) PointerType(pointee *Inst) *Inst {
	return m.Compound(PointerTo, pointee, m.Type(Void))
}

// Lookup returns the member of a witness with that key.
func (m *Module) Lookup(witness *Inst, key string) *Inst {
	return m.Compound(Lookup, witness, m.StringConst(key))
}

// ConstExpr returns the expression, of type t, that applies op to constants.
func (m *Module) ConstExpr(op Op, t *Inst, args ...*Inst) *Inst {
	return m.Intern(ConstExpr, t, uint64(op), "", args...)
}

// AppliedOp returns the operation that a ConstExpr applies, and for any other instruction its own.
func (i *Inst) AppliedOp() Op {
	if i.Op == ConstExpr {
		return Op(i.Bits)
	}
	return i.Op
}

// ZeroValue returns the value of any per-thread type whose bits are all zero.
func (m *Module) ZeroValue(t *Inst) *Inst {
	if t.Width() > 0 {
		return m.Zero(t)
	}
	return m.Intern(ZeroValue, t, 0, "")
}

// Local adds a per-thread variable of type t.
func (b *Builder) Local(t *Inst, name string) *Inst {
	v := b.Emit(Var, b.PointerType(t), t)
	v.SetName(name)
	return v
}
