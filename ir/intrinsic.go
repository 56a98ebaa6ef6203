package ir

// This file builds and inspects Intrinsic instructions.

import "github.com/lanewise/lanewise/ir/intrinsic"

// IntrinsicName returns the first operand of an Intrinsic: a String that also has kind in its Bits.
func (m *Module) IntrinsicName(kind intrinsic.Kind) *Inst {
	return m.Intern(String, nil, uint64(kind), kind.String())
}

// EmitIntrinsic adds an Intrinsic with a result of type t.
func (b *Builder) EmitIntrinsic(kind intrinsic.Kind, t *Inst, args ...*Inst) *Inst {
	return b.Emit(Intrinsic, t, append([]*Inst{b.IntrinsicName(kind)}, args...)...)
}

// IntrinsicKind returns what an Intrinsic does, and intrinsic.None for any other instruction.
func (i *Inst) IntrinsicKind() intrinsic.Kind {
	if i.Op != Intrinsic {
		return intrinsic.None
	}
	return intrinsic.Kind(i.Arg(0).Bits)
}

// GetOperation returns the name and the operands of an operation, or of what an Intrinsic names.
func (i *Inst) GetOperation() (name string, operands []*Inst) {
	if i.Op == Intrinsic {
		return i.Arg(0).Text(), i.Args()[1:]
	}
	return i.Op.String(), i.Args()
}
