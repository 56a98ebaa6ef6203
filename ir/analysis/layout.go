package analysis

// This file places per-thread types in memory.

import (
	"math"
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/types/layout"
)

// The rules that data can be laid out by.
const (
	Natural = "natural" // everything aligned to its scalars
	// Packed is Natural with no padding at the end of a struct or array. Payloads are laid out so.
	Packed = "packed"
	// Scalar is Packed, under the name that programs know it by.
	Scalar = "scalar"
	// C is Natural with a bool of one byte.
	C      = "c"
	Std140 = "std140"
	Std430 = "std430"
	// D3D is that of Direct3D's constant buffers, which are rows of 16 bytes. A vector does not
	// straddle two rows, and each struct and each element of an array starts one.
	D3D = "d3d"
	// CUDA is C with the alignments of CUDA's vector types: only those of 2 and 4 elements are aligned, up to 16 bytes.
	CUDA = "cuda"
	// Metal is C with each vector aligned to its size, and a vector of 3 as large as one of 4.
	Metal = "metal"
)

const (
	storedPointerSize = 8
	storedBoolSize    = 4
	// ExistentialHeader is the bytes that an interface value's two tags take.
	ExistentialHeader = 16
	rowSize           = 16
)

// A Stored is a type together with all that decides how it lies in memory.
type Stored struct {
	Type        *ir.Inst
	Rule        string
	ColumnMajor bool
	// RowStride is the bytes between the elements of a row of a column-major matrix, or 0.
	RowStride int
}

// A Layout places the specialized types of one module. An interface must have its size already.
type Layout struct {
	module *ir.Module
	known  map[Stored]layout.Layout
}

// NewLayout returns the layout of m's types.
func NewLayout(m *ir.Module) *Layout { return &Layout{m, map[Stored]layout.Layout{}} }

// Stored returns t under a rule, with the module's own order for matrices.
func (l *Layout) Stored(t *ir.Inst, rule string) Stored {
	return Stored{Type: t, Rule: rule, ColumnMajor: l.module.ColumnMajor}
}

// Pointee returns what a value of the PointerTo type points at.
func (l *Layout) Pointee(pointerType *ir.Inst) Stored {
	rule, ok := pointerType.Arg(1).Decoration[string](ir.LayoutRule)
	if !ok {
		rule = Natural
	}
	if rule == Natural && GetBufferLayout(l.module, l.module.Target) == protocol.CLayout {
		rule = C
	}
	return l.Stored(pointerType.Arg(0), rule).As(pointerType.Arg(1))
}

// As returns s with the order for matrices that a member, parameter or global asks for, if any.
func (s Stored) As(declaration *ir.Inst) Stored {
	if order, ok := declaration.Decoration[string](ir.MatrixLayout); ok {
		s.ColumnMajor = order == "column"
	}
	return s
}

func (s Stored) with(t *ir.Inst) Stored {
	return Stored{Type: t, Rule: s.Rule, ColumnMajor: s.ColumnMajor}
}

// Of returns the size, alignment and field offsets of t under a rule.
func (l *Layout) Of(t *ir.Inst, rule string) layout.Layout { return l.OfStored(l.Stored(t, rule)) }

// Size returns the natural size of t.
func (l *Layout) Size(t *ir.Inst) int { return int(l.Of(t, Natural).Size) }

// PackedSize returns the bytes that t takes in a payload.
func (l *Layout) PackedSize(t *ir.Inst) int { return int(l.Of(t, Packed).Size) }

// OfStored is Of for a Stored.
func (l *Layout) OfStored(s Stored) layout.Layout {
	placed, ok := l.known[s]
	if !ok {
		l.known[s] = layout.Layout{Align: 1} // a struct that holds itself is refused elsewhere
		placed = l.compute(s)
		l.known[s] = placed
	}
	return placed
}

func (l *Layout) compute(s Stored) layout.Layout {
	scalar := func(size int) layout.Layout { return layout.Layout{Size: int64(size), Align: int64(size)} }
	switch t := s.Type; t.Op {
	case ir.Bool:
		if s.Rule == C || s.Rule == CUDA || s.Rule == Metal {
			return scalar(1)
		}
		return scalar(storedBoolSize)
	case ir.PointerTo:
		return scalar(storedPointerSize)
	case ir.AnyValue:
		return layout.Layout{Size: t.Arg(0).Signed(), Align: 4}
	case ir.Interface:
		return layout.Layout{Size: int64(ExistentialHeader + PayloadSize(t)), Align: 4}
	case ir.Vector:
		placed := layout.Repeat(l.OfStored(s.with(t.Arg(0))), t.Length())
		if (s.Rule == Std140 || s.Rule == Std430) && t.Length() > 1 {
			placed.Align *= int64(min(4, t.Length()+t.Length()%2))
		} else if (s.Rule == CUDA || s.Rule == Metal) && t.Length() > 1 && t.Length() <= 4 {
			return alignNativeVector(s, placed)
		}
		return placed
	case ir.Matrix:
		return l.OfStored(s.AsArray())
	case ir.Array, ir.OpenArray:
		if t.Op == ir.Array && t.Length() <= 0 {
			return layout.Layout{Align: 1}
		}
		element := s.with(t.Arg(0))
		placed := layout.Repeat(l.padded(element), PartCount(t))
		if s.isPacked() && placed.Size > 0 {
			placed.Size -= l.padded(element).Size - l.OfStored(element).Size
		}
		return placed
	case ir.Struct, ir.Tuple:
		var fields []layout.Layout
		for _, field := range s.fields() {
			fields = append(fields, l.OfStored(field))
		}
		return Record(s.Rule, fields, slices.Collect(t.Children()))
	}
	if s.Type.Width() == 0 {
		return layout.Layout{Align: 1}
	}
	return scalar(s.Type.ByteSize())
}

// alignNativeVector takes a vector's packed layout to that of the type that CUDA or Metal has for it.
func alignNativeVector(s Stored, placed layout.Layout) layout.Layout {
	switch length := int64(s.Type.Length()); {
	case s.Rule == Metal:
		placed.Align *= length + length%2
	case s.Type.Arg(0).Op == ir.F16: // pairs of halves
		placed.Align = 4
	case length != 3:
		placed.Align = min(placed.Size, rowSize)
	}
	placed.Size = layout.RoundUp(placed.Size, placed.Align)
	return placed
}

// Record lays out fields side by side under a rule. Their declarations, if given, may name offsets.
func Record(rule string, fields []layout.Layout, declarations []*ir.Inst) layout.Layout {
	s := Stored{Rule: rule}
	record := layout.Layout{Align: s.leastAlignment(), Offsets: make([]int64, len(fields))}
	for n, field := range fields {
		offset := layout.RoundUp(record.Size, field.Align)
		if rule == D3D && offset%rowSize+field.Size > rowSize {
			offset = layout.RoundUp(offset, rowSize)
		}
		if n < len(declarations) && (rule == Std140 || rule == Std430 || rule == D3D || rule == Scalar) {
			if requested, ok := declarations[n].Decoration[int](ir.MemberOffset); ok {
				offset = int64(max(min(requested, math.MaxInt32), math.MinInt32))
			}
		}
		record.Offsets[n] = offset
		record.Size, record.Align = min(layout.Huge, max(record.Size, offset+field.Size)), max(record.Align, field.Align)
	}
	if !s.isPacked() {
		record.Size = layout.RoundUp(record.Size, record.Align)
	}
	return record
}

func (s Stored) isPacked() bool { return s.Rule == Packed || s.Rule == Scalar || s.Rule == D3D }

func (s Stored) leastAlignment() int64 {
	if s.Rule == Std140 || s.Rule == D3D {
		return rowSize
	}
	return 1
}

// padded lays out s as an element of an array.
func (l *Layout) padded(s Stored) layout.Layout {
	return layout.Record([]layout.Layout{l.OfStored(s)}, s.leastAlignment())
}

// Stride returns the bytes from one s to the next in an array or a buffer.
func (l *Layout) Stride(s Stored) int { return int(l.padded(s).Size) }

// AsArray returns a matrix as the array of its rows or columns that it is stored as.
func (s Stored) AsArray() Stored {
	m, count, length := s.Type.Module(), s.Type.Arg(1), s.Type.Arg(2)
	if s.ColumnMajor {
		count, length = length, count
	}
	return s.with(m.Compound(ir.Array, m.Compound(ir.Vector, s.Type.Arg(0), length), count))
}

func (s Stored) fields() []Stored {
	var fields []Stored
	for _, t := range s.Type.Args() {
		fields = append(fields, s.with(t))
	}
	for member := range s.Type.Children() {
		fields = append(fields, s.with(member.Arg(1)).As(member))
	}
	return fields
}

// PartCount returns how many fields, elements or rows a type has.
func PartCount(t *ir.Inst) int {
	switch t.Op {
	case ir.Struct, ir.Tuple:
		return len(t.FieldTypes())
	case ir.Vector, ir.Matrix, ir.Array:
		return max(t.Length(), 0)
	}
	return 0
}

// Part returns field, element or row n of s, and its offset.
func (l *Layout) Part(s Stored, n int) (Stored, int) {
	if s.Type.Op == ir.Struct || s.Type.Op == ir.Tuple {
		return s.fields()[n], int(l.OfStored(s).Offsets[n])
	}
	element, stride := l.Element(s)
	return element, n * stride
}

// Element returns what indexing s gives, and the bytes from one of those to the next.
func (l *Layout) Element(s Stored) (Stored, int) {
	element := s.with(s.Type.ElementType())
	switch {
	case s.RowStride != 0:
		return element, s.RowStride
	case s.Type.Op == ir.Vector:
		return element, int(l.OfStored(element).Size)
	case s.Type.Op == ir.Matrix && s.ColumnMajor:
		_, element.RowStride = l.Element(s.AsArray())
		return element, int(l.OfStored(s.with(s.Type.Arg(0))).Size)
	}
	return element, l.Stride(element)
}
