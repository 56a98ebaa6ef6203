package spirv

// This file writes arithmetic, conversions and the functions of GLSL.std.450.

import (
	"math"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/ir"
)

// operations has a row for each typed operation or Intrinsic that is one instruction: what that is for floats,
// signed integers, unsigned integers and bools. The last column applies to the remaining types. One that
// starts with a dot is in GLSL.std.450.
const operations = `
add FAdd IAdd
sub FSub ISub
mul FMul IMul
div FDiv SDiv UDiv
rem FRem SRem UMod
neg FNegate SNegate
abs .FAbs .SAbs
min_num .FMin .SMin .UMin
max_num .FMax .SMax .UMax
and - BitwiseAnd BitwiseAnd LogicalAnd
or - BitwiseOr BitwiseOr LogicalOr
xor - BitwiseXor BitwiseXor LogicalNotEqual
not - Not Not LogicalNot
shift_left ShiftLeftLogical
shift_right - ShiftRightArithmetic ShiftRightLogical
eq FOrdEqual IEqual IEqual LogicalEqual
ne FUnordNotEqual INotEqual INotEqual LogicalNotEqual
lt FOrdLessThan SLessThan ULessThan
le FOrdLessThanEqual SLessThanEqual ULessThanEqual
gt FOrdGreaterThan SGreaterThan UGreaterThan
ge FOrdGreaterThanEqual SGreaterThanEqual UGreaterThanEqual
popcount BitCount
sqrt .Sqrt
floor .Floor
ceil .Ceil
trunc .Trunc
round .RoundEven
sin .Sin
cos .Cos
tan .Tan
asin .Asin
acos .Acos
atan .Atan
atan2 .Atan2
sinh .Sinh
cosh .Cosh
tanh .Tanh
asinh .Asinh
acosh .Acosh
atanh .Atanh
exp .Exp
exp2 .Exp2
log .Log
log2 .Log2
pow .Pow
fma .Fma
dot Dot
cross .Cross
length .Length
distance .Distance
normalize .Normalize
reflect .Reflect
refract .Refract
faceforward .FaceForward
lerp .FMix
clamp .FClamp .SClamp .UClamp
step .Step
smoothstep .SmoothStep
frac .Fract
rsqrt .InverseSqrt
transpose Transpose
determinant .Determinant
any Any
all All
pack_half .PackHalf2x16
unpack_half .UnpackHalf2x16
interpolate_centroid .InterpolateAtCentroid
interpolate_sample .InterpolateAtSample
interpolate_offset .InterpolateAtOffset
non_uniform CopyObject
ddx DPdx
ddy DPdy
fwidth Fwidth
ddx_fine DPdxFine
ddy_fine DPdyFine
fwidth_fine FwidthFine
ddx_coarse DPdxCoarse
ddy_coarse DPdyCoarse
fwidth_coarse FwidthCoarse
atomic_add AtomicFAddEXT AtomicIAdd
atomic_sub AtomicFAddEXT AtomicISub
atomic_min AtomicFMinEXT AtomicSMin AtomicUMin
atomic_max AtomicFMaxEXT AtomicSMax AtomicUMax
atomic_and - AtomicAnd
atomic_or - AtomicOr
atomic_xor - AtomicXor
atomic_exchange AtomicExchange
atomic_compare_exchange - AtomicCompareExchange
atomic_load AtomicLoad
atomic_store AtomicStore
wave_sum GroupNonUniformFAdd GroupNonUniformIAdd
wave_product GroupNonUniformFMul GroupNonUniformIMul
wave_min GroupNonUniformFMin GroupNonUniformSMin GroupNonUniformUMin
wave_max GroupNonUniformFMax GroupNonUniformSMax GroupNonUniformUMax
wave_and GroupNonUniformBitwiseAnd
wave_or GroupNonUniformBitwiseOr
wave_xor GroupNonUniformBitwiseXor
wave_is_first GroupNonUniformElect
wave_ballot GroupNonUniformBallot
wave_any GroupNonUniformAny
wave_all GroupNonUniformAll
read_lane GroupNonUniformShuffle
read_first GroupNonUniformBroadcastFirst
`

// instructionFor returns the instruction that does an operation to values of type t.
func instructionFor(name string, t *ir.Inst) string {
	_, row, found := strings.Cut(operations, "\n"+name+" ")
	if !found {
		panic("spirv: no instruction for the operation " + name)
	}
	row, _, _ = strings.Cut(row, "\n")
	choices := strings.Fields(row)
	scalar := ir.ScalarOf(t)
	column := slices.Index([]bool{scalar.IsFloat(), scalar.IsInteger(), scalar.IsUnsigned(), true}, true)
	return choices[min(column, len(choices)-1)]
}

// apply does an operation, whose result is a t, to operands of which the first is of type from.
func (e *emitter) apply(name string, t, from *ir.Inst, operands ...operand) *id {
	op := instructionFor(name, from)
	if op[0] == '.' {
		return e.extended(op[1:], t, operands...)
	}
	return e.emit(op, t, operands...)
}

func (e *emitter) extended(name string, t *ir.Inst, operands ...operand) *id {
	set := e.declareOnce(imports, "glsl", "ExtInstImport", nil, text("GLSL.std.450"))
	return e.emit("ExtInst", t, append([]operand{set, "GLSL." + name}, operands...)...)
}

func (e *emitter) emitTyped(op ir.Op, t *ir.Inst, args []*ir.Inst) *id {
	from, x := args[0].Type(), e.value(args[0])
	switch op {
	case ir.Convert:
		return e.convert(t, from, x)
	case ir.Log10:
		return e.emit("FMul", t, e.apply(ir.Log2.String(), t, t, x), e.splat(t, math.Ln2/math.Ln10))
	case ir.Clz:
		return e.emit("ISub", t, e.splat(t, 31), e.extended("FindUMsb", t, x))
	case ir.Ctz:
		return e.extended("UMin", t, e.extended("FindILsb", t, x), e.splat(t, 32))
	case ir.ShiftLeft, ir.ShiftRight: // the count is taken modulo the width
		counts, isKnown := ir.ConstantInts(args[1])
		if width := ir.ScalarOf(t).Width(); !isKnown || slices.Min(counts) < 0 || slices.Max(counts) >= width {
			count := args[1].Type()
			return e.apply(op.String(), t, t, x, e.emit("BitwiseAnd", count, e.value(args[1]), e.splat(count, float64(width-1))))
		}
	}
	return e.apply(op.String(), t, from, e.each(args, e.value)...)
}

// withScalar returns the type that has t's shape and another scalar.
func withScalar(t *ir.Inst, op ir.Op) *ir.Inst {
	m := t.Module()
	if t.Op == ir.Vector {
		return m.Compound(ir.Vector, m.Type(op), t.Arg(1))
	}
	return m.Type(op)
}

// emitSelect writes a select, which needs a condition for each component.
func (e *emitter) emitSelect(t *ir.Inst, args []*ir.Inst) *id {
	operands := e.each(args, e.value)
	if t.Op == ir.Vector && args[0].Type().Op != ir.Vector {
		operands[0] = e.emit("CompositeConstruct", withScalar(t, ir.Bool), slices.Repeat(operands[:1], t.Length())...)
	}
	return e.emit("Select", t, operands...)
}

func (e *emitter) cast(to, from *ir.Inst, x *id) *id {
	if to == from {
		return x
	}
	return e.emit("Bitcast", to, x)
}

func (e *emitter) convert(to, from *ir.Inst, x *id) *id {
	a, b := ir.ScalarOf(from), ir.ScalarOf(to)
	sign := func(t *ir.Inst) string {
		if t.IsUnsigned() {
			return "U"
		}
		return "S"
	}
	switch {
	case a == b:
		return x
	case a.IsBool():
		return e.emit("Select", to, x, e.splat(to, 1), e.splat(to, 0))
	case b.IsBool():
		return e.apply("ne", to, from, x, e.splat(from, 0))
	case a.IsFloat() && b.IsFloat():
		return e.emit("FConvert", to, x)
	case a.IsFloat():
		return e.emit("ConvertFTo"+sign(b), to, x)
	case b.IsFloat():
		return e.emit("Convert"+sign(a)+"ToF", to, x)
	case a.Width() == b.Width():
		return e.cast(to, from, x)
	case a.IsUnsigned() && !b.IsUnsigned(): // OpUConvert must give an unsigned type
		unsigned := withScalar(to, b.Op-ir.I8+ir.U8)
		return e.cast(to, unsigned, e.emit("UConvert", unsigned, x))
	}
	return e.emit(sign(a)+"Convert", to, x)
}

// multiply writes a product with a matrix. The IR's rows are SPIR-V's columns, so the operands are swapped.
func (e *emitter) multiply(t, a, b *ir.Inst) *id {
	kind := func(x *ir.Inst) string {
		if x.Type().Op == ir.Matrix {
			return "Matrix"
		}
		return "Vector"
	}
	return e.emit(kind(b)+"Times"+kind(a), t, e.value(b), e.value(a))
}
