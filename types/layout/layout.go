// Package layout decides where data lies in memory: sizes, alignments and the offsets of members.
// An Engine lays out ISPC's types. Slang's rules, in ir/analysis, are built from Record and Repeat.
//
// This package is not promised API.
package layout

import (
	"math/bits"

	"github.com/lanewise/lanewise/types"
)

// The sizes in bytes on wasm32, where ISPC lays out uniform data as C does.
const pointerSize, boolSize = 4, 1

// paddedVector lays out a uniform short vector. It rounds the length up to a power of two, at least 4, and aligns to the whole.
func paddedVector(element Layout, length int) Layout {
	size := element.Size << bits.Len(uint(max(4, length)-1))
	return Layout{Size: size, Align: size}
}

// Huge is the size given to whatever is at least that large, so that sizes never overflow.
const Huge = 1 << 40

// A Layout describes one type. The elements of an array or a vector lie one element's Size apart.
type Layout struct {
	// Size is a multiple of Align.
	Size, Align int64
	// Offsets has an entry for each member of a struct. For a slice pointer it has two: the
	// address, and the int32 slot.
	Offsets []int64
}

// An Engine lays ISPC's types out for one gang size.
type Engine struct {
	lanes   int
	structs map[structForm]Layout
}

type structForm struct {
	decl        *types.StructDecl
	variability types.Variability
}

// New returns an engine for gangs of that many lanes.
func New(lanes int) *Engine {
	return &Engine{lanes: lanes, structs: map[structForm]Layout{}}
}

// Size returns the size of t in bytes.
func (e *Engine) Size(t *types.Type) int64 { return e.Of(t).Size }

// Of lays out t. What has no size (void, a function, a declared-only struct, an unsized array)
// has size 0.
func (e *Engine) Of(t *types.Type) Layout {
	switch t.Kind {
	case types.Invalid, types.Void, types.Function:
		return Layout{Align: 1}
	case types.Bool:
		return e.scalar(boolSize, t.Variability)
	case types.Reference:
		return e.scalar(pointerSize, types.Uniform)
	case types.Pointer:
		address := e.scalar(pointerSize, t.Variability)
		if t.IsSlice() {
			return Record([]Layout{address, e.scalar(4, t.Variability)}, 1)
		}
		return address
	case types.Vector:
		if t.IsUniform() {
			return paddedVector(e.Of(t.Elem), t.Len)
		}
		return Repeat(e.Of(t.Elem), t.Len)
	case types.Array:
		return Repeat(e.Of(t.Elem), max(0, t.Len))
	case types.Struct:
		return e.structure(t)
	}
	return e.scalar(int64(t.Kind.Bits()/8), t.Variability)
}

// scalar lays out the copies of a scalar side by side. A varying one is aligned as a whole, like
// a machine vector; a soa one is only an array.
func (e *Engine) scalar(size int64, v types.Variability) Layout {
	if v == types.Varying {
		size *= int64(e.lanes)
	}
	return Repeat(Layout{Size: size, Align: size}, max(1, v.SOAWidth()))
}

func (e *Engine) structure(t *types.Type) Layout {
	if !t.Struct.Defined {
		return Layout{Align: 1}
	}
	form := structForm{t.Struct, t.Variability}
	if known, ok := e.structs[form]; ok {
		return known
	}
	members := make([]Layout, len(t.Struct.Members))
	for i := range members {
		members[i] = e.Of(t.Member(i))
	}
	record := Record(members, max(1, int64(t.Struct.Align)))
	record.Size = max(record.Size, record.Align) // as in C++, even an empty struct has a size
	e.structs[form] = record
	return record
}

// Repeat lays out count elements one after another.
func Repeat(element Layout, count int) Layout {
	if element.Size > 0 && int64(count) > Huge/element.Size {
		return Layout{Size: Huge, Align: element.Align}
	}
	return Layout{Size: element.Size * int64(count), Align: element.Align}
}

// Record lays out members in order, each at its own alignment, and the whole at align or more.
func Record(members []Layout, align int64) Layout {
	record := Layout{Align: align, Offsets: make([]int64, len(members))}
	for i, member := range members {
		record.Offsets[i] = RoundUp(record.Size, member.Align)
		record.Size = min(Huge, record.Offsets[i]+member.Size)
		record.Align = max(record.Align, member.Align)
	}
	record.Size = RoundUp(record.Size, record.Align)
	return record
}

// RoundUp returns the first multiple that is not less than n.
func RoundUp[T int | int64](n, multiple T) T { return (n + multiple - 1) / multiple * multiple }
