package shading

// This file has the code specific to CUDA. The output includes no header, and passes parameters as
// slangc's does: the global ones in SLANG_globalParams, and an entry point's as those of its kernel.

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/source"
)

const (
	maxCUDAConstantBytes  = 64 << 10
	maxCUDASharedBytes    = 48 << 10
	maxCUDAParameterBytes = 32764
)

type cuda struct {
	cpp
	// ptxFunctions has the name of each function that wraps an instruction, by the rest of its text.
	ptxFunctions map[string]string
}

func newCUDADialect(p *printer) dialect {
	for _, section := range getCUDAPrelude() {
		p.extraLibraryNames = append(p.extraLibraryNames, section.names...)
	}
	return cuda{newCPP(p), map[string]string{}}
}

// addPrelude adds the prelude. The namespace hides CUDA's own vector types, which have no operators.
func (p cuda) addPrelude() {
	p.require("namespace lanewise {")
	p.require("")
	for _, section := range selectPrelude(getCUDAPrelude(), slices.Concat(p.types, p.lines)) {
		p.directives = slices.AppendSeq(p.directives, strings.SplitSeq(section, "\n"))
	}
	p.lines = append(p.lines, line{}, line{text: "} // namespace lanewise"})
}

func (p cuda) typeName(t *ir.Inst) string {
	name := p.formatValueType(t, "Array")
	if (t.Op == ir.Vector || t.Op == ir.Matrix) && !p.defined[t] {
		p.defined[t] = true
		definition := fmt.Sprintf("Vector<%s, %d>", p.formatType(t.Arg(0)), t.Length())
		if t.Op == ir.Matrix {
			definition = fmt.Sprintf("Matrix<%s, %d, %d>", p.formatType(t.Arg(0)), t.Length(), t.Arg(2).Bits)
		}
		p.types = slices.Insert(p.types, 0, line{text: "using " + name + " = " + definition + ";"})
	}
	return name
}

func (p cuda) declaration(t *ir.Inst, name string) string {
	if t.Op == ir.PointerTo {
		return p.formatType(t.Arg(0)) + "& " + name
	}
	return p.formatType(t) + " " + name
}

func (p cuda) number(t *ir.Inst, digits string) string {
	if t.Op == ir.F16 && p.at == nil { // an initializer, where a conversion would not be constant
		x, _ := strconv.ParseFloat(digits, 64) // scalarConstant has formatted it
		return fmt.Sprintf("half_from_bits(%#x)", ir.FloatBits(ir.F16, x))
	}
	return p.formatNumber(t, digits, "ll")
}

func (cuda) isPromoted(t *ir.Inst) bool { return isNarrowInteger(t) || t.Op == ir.F16 }

func (p cuda) getSize(g *ir.Inst) int { return int(p.layout.Of(g.Arg(0), analysis.CUDA).Size) }

func (p cuda) global(g *ir.Inst) {
	name, t := p.names[g], g.Arg(0)
	switch space := ir.SpaceOf(g); {
	case isEmbedded(g):
	case space == ir.ConstantSpace:
		p.linef("static __device__ const %s = %s;", p.declaration(t, name), p.initializer(g))
	case space == ir.SpecializationSpace:
		p.linef(`extern "C" { __constant__ %s = %s; }`, p.declaration(t, name), p.initializer(g))
	case space == ir.GroupSpace:
		p.linef("static __shared__ %s;", p.declaration(t, name))
	case space == ir.PrivateSpace || g.Has(ir.OfEntry):
		p.captureGlobal(g, name, when(g.Has(ir.ReadOnly), "const ")+p.formatType(t)+"& "+name)
	case space == ir.BlockSpace:
		p.checkLimit("the size of the global parameters in bytes", p.getSize(g), maxCUDAConstantBytes)
		p.values[g] = named("SLANG_globalParams")
		p.linef(`extern "C" { __constant__ %s; }`, p.declaration(t, "SLANG_globalParams"))
	default:
		p.diags.Errorf(g.Pos, "in CUDA, %q cannot have a binding of its own", g.Name())
	}
}

func (p cuda) formatDescriptorType(t *ir.Inst) string {
	g := p.descriptors[t]
	if g == nil {
		return ""
	}
	switch r, _ := ir.ResourceOf(ir.DescriptorOf(g)); {
	case r.Shape == "Buffer":
		return "Buffer<" + p.formatType(r.Element) + ">"
	case ir.SpaceOf(g) == ir.ResourceSpace:
		return "uint64_t"
	case ir.SpaceOf(g) == ir.BlockSpace:
		return "const " + p.formatType(ir.DescriptorOf(g)) + "*"
	case isByteBuffer(g):
		return "Buffer<uint>"
	}
	return "Buffer<" + when(g.Has(ir.ReadOnly), "const ") + p.formatType(getBufferElement(g)) + ">"
}

func (p cuda) overrideElement(inst *ir.Inst) (expr, bool) {
	g := inst.Arg(0)
	if !isEmbedded(g) {
		return expr{}, false
	}
	resource := p.formatEmbeddedResource(inst)
	if element := getBufferElement(g); isByteBuffer(g) && element.Op != ir.U32 {
		resource = expr{text: "(" + p.formatType(element) + "*)" + resource.text + ".data", level: unary}
	}
	return resource, true
}

func (p cuda) entryPoint(f *ir.Inst, stage ir.Stage, variables []*ir.Inst) {
	name := p.getEntryName(f)
	var locals []string
	for _, g := range variables {
		p.values[g] = named(p.reserveName(g.Name()))
		locals = append(locals, p.declaration(g.Arg(0), p.values[g].text)+" = "+getCUDABuiltIn(getBuiltIn(g, stage))+";")
	}
	var params []line
	sharedBytes := 0
	for _, g := range p.listGlobals() {
		if ir.SpaceOf(g) == ir.BlockSpace && ir.BelongsToEntry(g, f) {
			p.checkLimit("the size of a kernel's parameters in bytes", p.getSize(g), maxCUDAParameterBytes)
			var arguments []string
			for member := range g.Arg(0).Children() {
				arguments = append(arguments, p.reserveName(member.Key()))
				params = append(params, line{text: p.declaration(member.Arg(1), arguments[len(params)]), pos: member.Pos})
			}
			locals = append(locals, "const "+p.declaration(g.Arg(0), p.names[g])+" = {"+strings.Join(arguments, ", ")+"};")
		}
	}
	for _, g := range listUsedGlobals(f) {
		if ir.SpaceOf(g) == ir.PrivateSpace {
			locals = append(locals, p.declaration(g.Arg(0), p.names[g])+";")
		} else if ir.SpaceOf(g) == ir.GroupSpace {
			sharedBytes += p.getSize(g)
		}
	}
	size := analysis.GroupSize(f)
	p.checkLimit("the size of the groupshared variables in bytes", sharedBytes, maxCUDASharedBytes)
	p.checkLimit("the number of threads in a group", min(size[0]*size[1], 1025)*size[2], 1024)
	p.linef("// Launch blocks of %d x %d x %d threads.", size[0], size[1], size[2])
	p.parameterList(fmt.Sprintf(`extern "C" __global__ void __launch_bounds__(%d) %s(`, size[0]*size[1]*size[2], name), params, ") {")
	for _, local := range locals {
		p.line("    " + local)
	}
}

// listUsedGlobals returns the globals that f and its callees refer to.
func listUsedGlobals(f *ir.Inst) (globals []*ir.Inst) {
	seen := f.Module().NewMarks()
	for _, inst := range analysis.ReachedFrom(f) {
		for _, operand := range inst.Args() {
			if operand.Op == ir.Global && seen.Add(operand) {
				globals = append(globals, operand)
			}
		}
	}
	return globals
}

func (p cuda) overrideOperation(op ir.Op, t *ir.Inst) (codeTemplate, bool) {
	if op == ir.Mul && p.at.Has(ir.Precise) && ir.ScalarOf(t).IsFloat() && ir.ScalarOf(t).Op != ir.F16 {
		return codeTemplate{asCall, "multiply_uncontracted"}, true
	}
	if function := p.language.operations[op]; t.Op == ir.F16 && function.form == asCall { // the overload for floats
		return codeTemplate{asExpression, function.text + "(" + strings.Join([]string{"float($1)", "float($2)", "float($3)"}[:p.at.NumArgs()], ", ") + ")"}, true
	}
	if op.CountsBits() && t.Op == ir.I32 {
		return codeTemplate{asExpression, "int(" + p.language.operations[op].text + "($1))"}, true
	}
	return p.overrideShift(op, t)
}

func (cuda) getBitcastTemplate(_, _ *ir.Inst) codeTemplate {
	return codeTemplate{asExpression, "bit_cast<$T>($1)"}
}

func (cuda) formatHintAttribute(hint string) string {
	return cmp.Or(when(hint == "unroll", `_Pragma("unroll") `), when(hint == "loop", `_Pragma("unroll 1") `))
}

func (p cuda) adaptIntrinsicTemplate(inst *ir.Inst, entry codeTemplate) codeTemplate {
	kind := inst.IntrinsicKind()
	if g, r, ok := findTexture(inst); ok {
		return p.getTextureTemplate(inst, g, r)
	}
	switch {
	case inst.Has(ir.Precise) && kind.IsOneOf(intrinsic.Dot, intrinsic.Cross, intrinsic.Mul, intrinsic.Lerp, intrinsic.Length, intrinsic.Distance,
		intrinsic.Normalize, intrinsic.Reflect, intrinsic.Refract, intrinsic.Smoothstep, intrinsic.Determinant):
		p.diags.WarnWithIDf(source.UnsupportedPreciseMath, p.userPos(), "CUDA may fuse the products in this precise %s, unless it is compiled with --fmad=false", kind)
	case kind == intrinsic.Print:
		return p.printVariadicCall("printf", inst, "double", "ll")
	case kind == intrinsic.PointerAt:
		return codeTemplate{asCompoundExpression, "*(" + p.formatType(inst.Type().Arg(0)) + "*)#1"}
	case kind == intrinsic.Count && isByteBuffer(ir.RootOf(inst.Arg(1))):
		return codeTemplate{asExpression, "uint(#1.count / 4)"}
	case kind == intrinsic.Rsqrt && inst.Type().Op == ir.F16:
		return codeTemplate{asExpression, "half(rsqrt(float($1)))"}
	case kind.Is(intrinsic.Atomic):
		return p.getAtomicTemplate(kind, inst.Arg(1).Type().Arg(0), entry)
	}
	return entry
}

// cudaAtomicUpdates has the combining function with which a compare-and-swap loop emulates each operation.
var cudaAtomicUpdates = [intrinsic.KindCount]string{
	intrinsic.AtomicAdd: "sum", intrinsic.AtomicSub: "difference", intrinsic.AtomicMin: "min", intrinsic.AtomicMax: "max",
	intrinsic.AtomicAnd: "and", intrinsic.AtomicOr: "or", intrinsic.AtomicXor: "xor", intrinsic.AtomicExchange: "second",
}

func (p cuda) getAtomicTemplate(kind intrinsic.Kind, t *ir.Inst, entry codeTemplate) codeTemplate {
	isAddition, isOrdering := kind.IsOneOf(intrinsic.AtomicAdd, intrinsic.AtomicSub), kind.IsOneOf(intrinsic.AtomicMin, intrinsic.AtomicMax)
	if kind == intrinsic.AtomicSub && (t.IsFloat() || t.Width() == 64) {
		entry.text = "atomicAdd(&#1, -#2)"
	}
	switch {
	case t.Width() < 16:
		return p.rejectOperation("atomic operations on " + p.formatType(t))
	case cudaAtomicUpdates[kind] == "":
	case t.Width() == 16 || t.IsFloat() && !isAddition:
		return codeTemplate{asExpression, "atomic_update(&#1, $2, combine_" + cudaAtomicUpdates[kind] + "())"}
	case t.Op == ir.I64 && !isOrdering:
		entry.text = "int64_t(" + strings.Replace(entry.text, "&#1", "(uint64_t*)&#1", 1) + ")"
	}
	return entry
}
