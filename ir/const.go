package ir

// This file makes constants and reads them back. A lane's bits are kept zero-extended.

import (
	"encoding/binary"
	"slices"
)

// Const returns the constant of type t that has these bits in every lane.
func (m *Module) Const(t *Inst, bits uint64) *Inst {
	return m.Intern(Const, t, Truncate(bits, t.Width()), "")
}

// Int returns the integer constant of type t that is n in every lane.
func (m *Module) Int(t *Inst, n int) *Inst { return m.Const(t, uint64(n)) }

// Int32 returns the scalar i32 constant n.
func (m *Module) Int32(n int) *Inst { return m.Int(m.Type(I32), n) }

// Float returns the constant of float type t that is nearest to x in every lane.
func (m *Module) Float(t *Inst, x float64) *Inst { return m.Const(t, FloatBits(t.Element().Op, x)) }

// Zero returns the constant of type t with no bit set.
func (m *Module) Zero(t *Inst) *Inst { return m.Const(t, 0) }

// Ones returns the constant of type t with every bit set: true, or -1.
func (m *Module) Ones(t *Inst) *Inst { return m.Int(t, -1) }

// ConstLanes returns the constant of type t whose lane n has the bits lane(n).
func (m *Module) ConstLanes(t *Inst, lane func(n int) uint64) *Inst {
	lanes := make([]uint64, t.LaneCount())
	for n := range lanes {
		lanes[n] = Truncate(lane(n), t.Width())
	}
	if slices.Min(lanes) == slices.Max(lanes) {
		return m.Const(t, lanes[0])
	}
	text := make([]byte, 0, 8*len(lanes))
	for _, bits := range lanes {
		text = binary.LittleEndian.AppendUint64(text, bits)
	}
	return m.Intern(Const, t, 0, string(text))
}

// Ramp returns the count i32 lanes start, start+step, start+2*step and so on.
func (m *Module) Ramp(count, start, step int) *Inst {
	return m.ConstLanes(m.LanesType(m.Type(I32), count), func(n int) uint64 { return uint64(start + n*step) })
}

// Poison returns the undefined value of type t.
func (m *Module) Poison(t *Inst) *Inst { return m.Intern(Poison, t, 0, "") }

// StringConst returns a string of bytes, for a global's first contents.
func (m *Module) StringConst(text string) *Inst { return m.Intern(String, nil, 0, text) }

// FuncAddress returns a pointer through which f can be called.
func (m *Module) FuncAddress(f *Inst) *Inst { return m.Intern(FuncAddress, m.Type(Ptr), 0, "", f) }

// Lane returns the bits of lane n of a Const or Poison.
func (i *Inst) Lane(n int) uint64 {
	if i.Text() == "" {
		return i.Bits
	}
	return binary.LittleEndian.Uint64([]byte(i.Text()[8*n : 8*n+8]))
}

// IsSplatConst reports whether i is a constant with the same bits, i.Bits, in every lane.
func (i *Inst) IsSplatConst() bool { return i.Op == Const && i.Text() == "" }

// Signed returns the value of a splat constant as a signed integer.
func (i *Inst) Signed() int64 { return SignExtend(i.Bits, i.Type().Width()) }

// IsInt reports whether i is a constant whose every lane has the bits of n.
func (i *Inst) IsInt(n int) bool {
	return i.IsSplatConst() && i.Bits == Truncate(uint64(n), i.Type().Width())
}

// IsZero reports whether i is a constant with no bit set.
func (i *Inst) IsZero() bool { return i.IsInt(0) }

// IsOnes reports whether i is a constant with every bit set.
func (i *Inst) IsOnes() bool { return i.IsInt(-1) }

// Truncate keeps the low width bits.
func Truncate(bits uint64, width int) uint64 { return bits << (64 - width) >> (64 - width) }

// SignExtend reads the low width bits as a signed integer.
func SignExtend(bits uint64, width int) int64 { return int64(bits) << (64 - width) >> (64 - width) }
