package shading

// This file has what Metal and CUDA share, as dialects of C++.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

const cppKeywords = `alignas alignof and and_eq auto bitand bitor char char8_t char16_t char32_t compl concept consteval constexpr
	constinit co_await co_return co_yield decltype double float half int long main mutable noexcept not not_eq nullptr or or_eq
	private protected register requires short signed static_assert thread_local typeid typeof unsigned void wchar_t xor xor_eq
	uchar ushort uint ulong size_t ptrdiff_t intptr_t uintptr_t assert errno linux unix stdin stdout stderr
	NULL EOF NAN INFINITY HUGE_VAL HUGE_VALF MAXFLOAT CHAR_BIT INT_MAX INT_MIN UINT_MAX SHRT_MAX SHRT_MIN USHRT_MAX LONG_MAX LONG_MIN
	ULONG_MAX RAND_MAX FLT_MAX FLT_MIN FLT_EPSILON DBL_MAX DBL_MIN DBL_EPSILON M_E M_LOG2E M_LOG10E M_LN2 M_LN10 M_PI M_PI_2 M_PI_4
	M_1_PI M_2_PI M_2_SQRTPI M_SQRT2 M_SQRT1_2 `

const cppTypeStems = "bool char uchar short ushort int uint long ulong half float double bfloat"

type cpp struct {
	*printer
	*captures
	// descriptors has, for the type of each embedded descriptor, the global that stands for its resource.
	descriptors map[*ir.Inst]*ir.Inst
}

func newCPP(p *printer) cpp {
	d := cpp{p, &captures{}, map[*ir.Inst]*ir.Inst{}}
	for _, g := range p.listGlobals() {
		if isEmbedded(g) && g.IsUsed() {
			d.descriptors[g.Users()[0].Arg(1).Arg(1).Type().Arg(0)] = g
		}
	}
	return d
}

// A cppDialect has the methods that only the dialects of C++ need.
type cppDialect interface {
	// formatDescriptorType returns the type of a member that is the descriptor of a used resource, or "".
	formatDescriptorType(t *ir.Inst) string
	// overrideElement formats an Element or an ElementAddress, if the usual form does not apply.
	overrideElement(inst *ir.Inst) (expr, bool)
	// listCaptures returns the implicit parameters of a function.
	listCaptures(f *ir.Inst) []capture
	// isPromoted reports whether arithmetic on the type t has a wider result.
	isPromoted(t *ir.Inst) bool
}

// isEmbedded reports whether the descriptors of a global are in the memory of a parameter block.
func isEmbedded(g *ir.Inst) bool { return g.Has(ir.Descriptors) && !g.Has(ir.BoundAt) }

// getCPPScalarName returns the name of a scalar type, and the stem of its vectors' names.
func getCPPScalarName(t *ir.Inst) (name, stem string) {
	switch name, _ = getScalarName(t); {
	case t.Op == ir.F16:
		return "half", "half"
	case t.IsFloat() || t.Width() <= 1 || t.Width() == 32:
		return name, name
	}
	return name, when(t.IsUnsigned(), "u") + cmp.Or(when(t.Width() == 8, "char"), when(t.Width() == 16, "short"), "long")
}

// formatValueType formats any type but a struct, given the name of the language's array template.
func (p cpp) formatValueType(t *ir.Inst, array string) string {
	name, stem := getCPPScalarName(ir.ScalarOf(t))
	switch t.Op {
	case ir.Vector:
		return fmt.Sprint(stem, t.Length())
	case ir.Matrix:
		return fmt.Sprintf("%s%dx%d", stem, t.Length(), t.Arg(2).Bits)
	case ir.Array:
		return fmt.Sprintf("%s<%s, %d>", array, p.formatType(t.Arg(0)), t.Length())
	}
	return name
}

// formatNumber formats a constant, given the suffix of the language's 64-bit integers.
func (p cpp) formatNumber(t *ir.Inst, digits, wideSuffix string) string {
	digits += when(t.IsFloat() && t.Op != ir.F64, "f")
	if t.Width() < 32 {
		return p.formatType(t) + "(" + digits + ")"
	}
	return digits + when(t.IsUnsigned(), "u") + when(!t.IsFloat() && t.Width() == 64, wideSuffix)
}

// formatZero returns the zero value of a vector, a matrix, an array or a struct.
func (p *printer) formatZero(t *ir.Inst) expr {
	switch t.Op {
	case ir.Vector:
		return p.cast(t, p.scalarConstant(t.Arg(0), 0))
	case ir.Matrix:
		return p.call(p.formatType(t), slices.Repeat([]expr{p.formatZero(t.ElementType())}, t.Length()))
	}
	return expr{text: p.formatType(t) + "{}"}
}

// constructWithBraces returns an array or a struct of components.
func (p *printer) constructWithBraces(t *ir.Inst, components []expr) expr {
	return expr{text: p.formatType(t) + p.call("", components).text}
}

// undoPromotion converts the result of an operation back to its own type, if C++ has widened it.
func (p *printer) undoPromotion(inst *ir.Inst, e expr) expr {
	if p.cpp != nil && inst.Op.IsTyped() && inst.Op != ir.Convert && p.cpp.isPromoted(inst.Type()) {
		return p.cast(inst.Type(), e)
	}
	return e
}

func isNarrowInteger(t *ir.Inst) bool { return !t.IsFloat() && (t.Width() == 8 || t.Width() == 16) }

// overrideShift masks a shift count, which C++ requires to be less than the width, and gives a vector's count its type.
func (p cpp) overrideShift(op ir.Op, t *ir.Inst) (codeTemplate, bool) {
	if !op.IsShift() {
		return codeTemplate{}, false
	}
	count := "#2"
	if !isLiteral(p.at.Arg(1)) {
		count = fmt.Sprintf("(#2 & %du)", ir.ScalarOf(t).Width()-1)
	}
	if t.Op == ir.Vector && t.Arg(0).Op != ir.U32 {
		count = "$T(" + strings.Trim(count, "()") + ")"
	}
	return codeTemplate{asCompoundExpression, "#1 " + binaryOperators[op].symbol + " " + count}, count != "#2"
}

// formatEmbeddedResource returns the resource that an element of an embedded global stands for.
func (p cpp) formatEmbeddedResource(inst *ir.Inst) expr {
	descriptor := p.operand(inst.Arg(1))
	switch space := ir.SpaceOf(inst.Arg(0)); {
	case space == ir.BlockSpace:
		return expr{text: "*" + descriptor.text, level: unary, pointer: descriptor.text}
	case space == ir.StorageSpace && inst.Type().Arg(0).Op != ir.OpenArray: // a counter
		return descriptor.then("[0]")
	}
	return descriptor
}

// getBufferElement returns the type of the elements of a storage buffer.
func getBufferElement(g *ir.Inst) *ir.Inst {
	t := ir.DescriptorOf(g)
	if t.Op == ir.OpenArray {
		return t.Arg(0)
	}
	return t
}

// getEntryName returns the name of an entry point. C++ reserves main, which slangc renames in the same way.
func (p cpp) getEntryName(f *ir.Inst) string {
	if p.names[f] == "main_" {
		return p.reserveGlobalName("main_0")
	}
	return p.names[f]
}

func (cpp) enableWaveExtensions(string) {}

// printVariadicCall prints a call of a C printf. Each vector is expanded to its elements, and each
// argument is converted to the type that its conversion reads.
func (p cpp) printVariadicCall(function string, inst *ir.Inst, realType, wideModifier string) codeTemplate {
	args, values := []expr{{}}, inst.Args()[3:]
	var format strings.Builder
	for rest := inst.Arg(2).Arg(1).Text(); rest != ""; {
		literal, conversion, found := strings.Cut(rest, "%")
		format.WriteString(literal)
		end := strings.IndexAny(conversion, "%aAcdeEfFgGiosuxX")
		if !found {
			break
		} else if end < 0 || conversion[end] == '%' || len(values) == 0 {
			format.WriteString("%%")
			rest = strings.TrimPrefix(conversion, "%")
			continue
		}
		flags, _, _ := strings.Cut(strings.TrimRight(conversion[:end], "hlLz"), "v")
		letter, scalar := conversion[end:end+1], ir.ScalarOf(values[0].Type())
		convertedType := "int"
		if strings.Contains("aAeEfFgG", letter) {
			convertedType = realType
		} else if scalar.Width() == 64 {
			convertedType, letter = "int64_t", wideModifier+letter
		}
		components := []expr{p.takeReusable(values[0])}
		if t := values[0].Type(); t.Op == ir.Vector {
			vector := components[0]
			components = nil
			for _, axis := range "xyzw"[:t.Length()] {
				components = append(components, vector.then("."+string(axis)))
			}
		}
		for _, component := range components {
			args = append(args, p.call(convertedType, []expr{component}))
		}
		format.WriteString(strings.Join(slices.Repeat([]string{"%" + flags + letter}, len(components)), ", "))
		rest, values = conversion[end+1:], values[1:]
	}
	for _, unused := range values {
		p.takeReusable(unused)
	}
	args[0].text = quote(format.String())
	p.line(p.call(function, args).text + ";")
	return codeTemplate{form: printed}
}

// splitCoordinate returns the template of each axis of a texture coordinate, and that of its layer or "".
func splitCoordinate(operand string, r ir.ResourceType) (axes []string, layer string) {
	count := len(getAxisSwizzle(r)) - 1
	if r.Shape == "Buffer" || count == 1 && !r.Array {
		return []string{operand}, ""
	}
	for _, axis := range "xyzw" {
		axes = append(axes, operand+"."+string(axis))
	}
	return axes[:count], when(r.Array, axes[count])
}

// isAtomicAddress reports whether an atomic operation uses inst.
func isAtomicAddress(inst *ir.Inst) bool {
	return inst.OnlyUser() != nil && inst.OnlyUser().IntrinsicKind().Is(intrinsic.Atomic)
}
