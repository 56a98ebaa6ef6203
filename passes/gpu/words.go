package gpu

// This file loads, stores and atomically changes values of any type in memory that the target sees
// only as 32-bit words. A byte-address buffer is such memory, and so is what flatten-buffers makes.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// maxScalarizedSize is the size in bytes of the largest value that is moved a scalar at a time.
const maxScalarizedSize = 16 << 10

// assemble makes a value from its components. component returns nil for a member that must be split further.
func assemble(b *ir.Builder, l *analysis.Layout, s analysis.Stored, offset int, component func(s analysis.Stored, offset int) *ir.Inst) *ir.Inst {
	if value := component(s, offset); value != nil {
		return value
	}
	return makeFrom(b, s.Type, func(n int) *ir.Inst {
		member, memberOffset := l.Part(s, n)
		return assemble(b, l, member, offset+memberOffset, component)
	})
}

// disassemble splits a value until component accepts each member.
func disassemble(b *ir.Builder, l *analysis.Layout, s analysis.Stored, offset int, value *ir.Inst, component func(s analysis.Stored, offset int, value *ir.Inst) bool) {
	if component(s, offset, value) {
		return
	}
	for n := range analysis.PartCount(s.Type) {
		member, memberOffset := l.Part(s, n)
		disassemble(b, l, member, offset+memberOffset, rewrite.PartOf(b, value, n), component)
	}
}

// toBits returns the bits of a scalar as a u32, or as a u64 if it takes 8 bytes.
func toBits(b *ir.Builder, x *ir.Inst) *ir.Inst {
	t := x.Type()
	switch {
	case t.IsFloat():
		x = b.Emit(ir.Reinterpret, unsignedLike(t), x)
	case !t.IsBool():
		x = convertTo(b, unsignedLike(t), x)
	}
	if x.Type().Width() == 64 {
		return x
	}
	return convertTo(b, b.Type(ir.U32), x)
}

// fromBits undoes toBits. Bits beyond the width of t are dropped.
func fromBits(b *ir.Builder, t, bits *ir.Inst) *ir.Inst {
	if t.IsFloat() {
		return b.Emit(ir.Reinterpret, t, convertTo(b, unsignedLike(t), bits))
	}
	return convertTo(b, t, bits)
}

// A wordAccess reaches a value that starts some bytes into an array of words.
type wordAccess struct {
	*ir.Builder
	layout *analysis.Layout
	start  *ir.Inst
	// word adds the address of the word with an index.
	word func(b *ir.Builder, index *ir.Inst) *ir.Inst
	// hasVectorAccess says that the memory supports load_words and store_words.
	hasVectorAccess bool
}

// isWordVector reports whether one load_words or store_words can move an s.
func (w wordAccess) isWordVector(s analysis.Stored) bool {
	if t := s.Type; !w.hasVectorAccess || t.Op != ir.Vector || t.Arg(0).Width() != 32 || t.Length() < 2 || t.Length() > 4 {
		return false
	}
	_, stride := w.layout.Part(s, 1) // a row of a column-major matrix is not contiguous
	return stride == 4
}

func (w wordAccess) byteAt(offset int) *ir.Inst {
	return compute(w.Builder, ir.Add, w.start, unsigned(w.Builder, offset))
}

// at returns the address of the word that has a byte of the value.
func (w wordAccess) at(offset int) *ir.Inst {
	return w.word(w.Builder, compute(w.Builder, ir.ShiftRight, w.byteAt(offset), unsigned(w.Builder, 2)))
}

// shift returns how many bits into its word a byte of the value is.
func (w wordAccess) shift(offset int) *ir.Inst {
	b := w.Builder
	return compute(b, ir.ShiftLeft, compute(b, ir.And, w.byteAt(offset), unsigned(b, 3)), unsigned(b, 3))
}

// replace does the work of inst, which is a load, a store or an atomic operation on an s. The
// caller sorts the blocks afterwards.
func (w wordAccess) replace(inst *ir.Inst, s analysis.Stored) {
	switch inst.Op {
	case ir.Load:
		inst.Replace(assemble(w.Builder, w.layout, s, 0, w.load))
	case ir.Store:
		disassemble(w.Builder, w.layout, s, 0, inst.Arg(1), w.store)
		inst.Delete()
	default:
		shift := unsigned(w.Builder, 0)
		if s.Type.Width() < 32 {
			shift = w.shift(0)
		}
		atomicInWord(inst, s.Type, w.at(0), shift)
	}
}

func (w wordAccess) load(s analysis.Stored, offset int) *ir.Inst {
	if w.isWordVector(s) {
		words := w.EmitIntrinsic(intrinsic.LoadWords, withScalar(s.Type, w.Type(ir.U32)), w.at(offset))
		if words.Type() == s.Type {
			return words
		}
		return makeFrom(w.Builder, s.Type, func(n int) *ir.Inst { return fromBits(w.Builder, s.Type.Arg(0), rewrite.PartOf(w.Builder, words, n)) })
	}
	if !rewrite.IsScalar(s.Type) {
		return nil
	}
	b := w.Builder
	bits := loadFrom(b, w.at(offset))
	switch size := int(w.layout.OfStored(s).Size); {
	case size == 8:
		u64 := b.Type(ir.U64)
		high := compute(b, ir.ShiftLeft, convertTo(b, u64, loadFrom(b, w.at(offset+4))), unsigned(b, 32))
		bits = compute(b, ir.Or, convertTo(b, u64, bits), high)
	case s.Type.IsBool() && size == 1:
		bits = compute(b, ir.And, compute(b, ir.ShiftRight, bits, w.shift(offset)), unsigned(b, 0xFF))
	case size < 4:
		bits = compute(b, ir.ShiftRight, bits, w.shift(offset))
	}
	return fromBits(b, s.Type, bits)
}

func (w wordAccess) store(s analysis.Stored, offset int, value *ir.Inst) bool {
	if w.isWordVector(s) {
		words := makeFrom(w.Builder, withScalar(s.Type, w.Type(ir.U32)), func(n int) *ir.Inst { return toBits(w.Builder, rewrite.PartOf(w.Builder, value, n)) })
		w.EmitIntrinsic(intrinsic.StoreWords, w.Type(ir.Void), w.at(offset), words)
		return true
	}
	if !rewrite.IsScalar(s.Type) {
		return false
	}
	b, u32 := w.Builder, w.Type(ir.U32)
	switch bits, size := toBits(b, value), int(w.layout.OfStored(s).Size); size {
	case 8:
		b.Store(w.at(offset), convertTo(b, u32, bits))
		b.Store(w.at(offset+4), convertTo(b, u32, compute(b, ir.ShiftRight, bits, unsigned(b, 32))))
	case 4:
		b.Store(w.at(offset), bits)
	default: // other threads may be writing the rest of the word
		address, shift := w.at(offset), w.shift(offset)
		b.EmitIntrinsic(intrinsic.AtomicAnd, u32, address, otherBits(b, 8*size, shift))
		b.EmitIntrinsic(intrinsic.AtomicOr, u32, address, compute(b, ir.ShiftLeft, bits, shift))
	}
	return true
}

// otherBits returns the mask for all of a word but width bits that are shift bits into it.
func otherBits(b *ir.Builder, width int, shift *ir.Inst) *ir.Inst {
	return compute(b, ir.Not, compute(b, ir.ShiftLeft, unsigned(b, 1<<width-1), shift))
}

func isAtomicOperation(inst *ir.Inst) bool {
	return inst.IntrinsicKind().Is(intrinsic.Atomic)
}

// computeAtomicResult returns the value that an atomic operation stores, given the old one.
func computeAtomicResult(b *ir.Builder, inst, old *ir.Inst) *ir.Inst {
	value := inst.Arg(inst.NumArgs() - 1)
	switch kind := inst.IntrinsicKind(); kind {
	case intrinsic.AtomicLoad:
		return old
	case intrinsic.AtomicStore, intrinsic.AtomicExchange:
		return value
	case intrinsic.AtomicCompareExchange:
		return b.Select(compareBy(b, ir.Eq, toBits(b, old), toBits(b, inst.Arg(2))), value, old)
	default:
		return compute(b, atomicOps[kind], old, value)
	}
}

var atomicOps = [...]ir.Op{
	intrinsic.AtomicAdd: ir.Add, intrinsic.AtomicSub: ir.Sub, intrinsic.AtomicMin: ir.MinNum, intrinsic.AtomicMax: ir.MaxNum,
	intrinsic.AtomicAnd: ir.And, intrinsic.AtomicOr: ir.Or, intrinsic.AtomicXor: ir.Xor,
}

// atomicInWord replaces an atomic operation on a t that lies shift bits into the word at an address.
// Unless the same operation on the word will do, it tries until no other thread has got in between.
func atomicInWord(inst, t, address, shift *ir.Inst) {
	kind, u32 := inst.IntrinsicKind(), inst.Module().Type(ir.U32)
	ir.Expand(inst, func(b *ir.Builder) (old *ir.Inst) {
		b.Simplify = foldValue
		dependsOnType := kind.IsOneOf(intrinsic.AtomicMin, intrinsic.AtomicMax) || t.IsFloat() && kind.IsOneOf(intrinsic.AtomicAdd, intrinsic.AtomicSub)
		if t == u32 || t.Width() == 32 && !dependsOnType {
			operands := rewrite.MapSlice(inst.Args()[1:], func(x *ir.Inst) *ir.Inst {
				if isPointer(x) {
					return address
				}
				return toBits(b, x)
			})
			if kind == intrinsic.AtomicStore {
				return b.EmitIntrinsic(kind, inst.Type(), operands...)
			}
			return fromBits(b, t, b.EmitIntrinsic(kind, u32, operands...))
		}
		b.Loop(func(done *ir.Inst) {
			seen := b.EmitIntrinsic(intrinsic.AtomicLoad, u32, address)
			old = fromBits(b, t, compute(b, ir.ShiftRight, seen, shift))
			required := compute(b, ir.ShiftLeft, toBits(b, computeAtomicResult(b, inst, old)), shift)
			if t.Width() < 32 {
				required = compute(b, ir.Or, required, compute(b, ir.And, seen, otherBits(b, t.Width(), shift)))
			}
			found := b.EmitIntrinsic(intrinsic.AtomicCompareExchange, u32, address, seen, required)
			b.If(compareBy(b, ir.Eq, found, seen), func() { b.Br(done) }, nil)
		})
		return old
	})
}
