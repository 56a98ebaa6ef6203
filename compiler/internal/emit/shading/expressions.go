package shading

// This file formats values.

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
)

// A level is the precedence of an expression. WGSL does not rank the last kind, or && against ||.
type level uint8

const (
	primary level = iota
	unary
	product
	sum
	comparison
	conjunction
	disjunction
	lowest
)

type expr struct {
	text  string
	level level
	effects
	// isSimple reports that it is short and never changes, and so may be repeated.
	isSimple bool
	// isConstant reports that the target's compiler will compute it.
	isConstant bool
	// isList marks braces, which HLSL takes only as an initializer.
	isList bool
	// isFinished reports that statements have been printed which leave the value in the variable text.
	isFinished bool
	// An operation that can be a compound assignment has its left side, and the rest as in " += 1".
	left, update string
	// An element of a vector has that vector, its own letter, and those of all the elements.
	vector, letter, letters string
	// scalar is what a vector is filled with.
	scalar *expr
	// byteBuffer is the HLSL buffer that text is an offset into.
	byteBuffer string
	// elementField follows the index, where a stage variable is a field of each element of the array text.
	elementField string
	// pointer is what text dereferences, in C++.
	pointer string
}

func named(name string) expr { return expr{text: name, isSimple: true} }

// within returns the text, in parentheses if its precedence is lower than limit.
func (e expr) within(limit level) string {
	if e.level > limit {
		return "(" + e.text + ")"
	}
	return e.text
}

// then returns e with a field, a swizzle or a constant index after it.
func (e expr) then(suffix string) expr {
	if e.pointer != "" && suffix[0] == '.' {
		return expr{text: e.pointer + "->" + suffix[1:]}
	}
	return expr{text: e.within(primary) + suffix, isSimple: e.isSimple, isConstant: e.isConstant}
}

func negate(e expr) expr {
	if e.level == unary && e.text[0] == '!' {
		return expr{text: e.text[1:]}
	}
	return expr{text: "!" + e.within(primary), level: unary}
}

// operand is take for anywhere but an initializer.
func (p *printer) operand(value *ir.Inst) expr {
	e := p.take(value)
	if e.isList {
		return p.bind(e, value.Type(), "")
	}
	return e
}

// takeReusable is operand for a value that is to be used twice, or perhaps not at all.
func (p *printer) takeReusable(value *ir.Inst) expr {
	e := p.operand(value)
	if !e.isSimple && !isOperandOnly(value) {
		e = p.bind(e, value.Type(), "")
		p.values[value] = e
	}
	return e
}

// takeConditional is operand for the right side of && or an arm of ?:.
func (p *printer) takeConditional(value *ir.Inst) expr {
	if p.values[value].mustRun {
		return p.takeReusable(value)
	}
	return p.operand(value)
}

// argument returns e as part of a list, where WGSL would take "a < b, c > d" for a template.
func (p *printer) argument(e expr, isLast bool) string {
	if p.language.hasTemplateLists && !isLast && e.level >= comparison && strings.Contains(e.text, " < ") {
		return e.within(primary)
	}
	return e.text
}

func (p *printer) call(name string, args []expr) expr {
	texts, isConstant := make([]string, len(args)), true
	for n, arg := range args {
		texts[n], isConstant = p.argument(arg, n == len(args)-1), isConstant && arg.isConstant
	}
	if name == "" {
		return expr{text: "{" + strings.Join(texts, ", ") + "}", isList: true}
	}
	return expr{text: name + "(" + strings.Join(texts, ", ") + ")", isConstant: isConstant}
}

func (p *printer) expression(inst *ir.Inst) expr {
	switch t := inst.Type(); inst.Op {
	case ir.Load:
		return p.load(inst.Arg(0))
	case ir.Field, ir.FieldAddress:
		return p.fieldOf(inst)
	case ir.Element, ir.ElementAddress:
		return p.elementOf(inst)
	case ir.Make:
		components := make([]expr, inst.NumArgs())
		for n := range components {
			components[n] = p.take(inst.Arg(n))
		}
		return p.construct(t, components)
	case ir.Fill:
		return p.fill(t, inst.Arg(0))
	case ir.Select:
		if !inst.IsElementwise() {
			return p.formatConditional(inst.Arg(0), inst.Arg(1), inst.Arg(2))
		}
	case ir.Reinterpret:
		return p.apply(inst, p.getBitcastTemplate(inst.Arg(0).Type(), t), inst.Args())
	case ir.Call:
		return p.callFunction(inst)
	}
	return p.undoPromotion(inst, p.namedOperation(inst))
}

func (p *printer) callFunction(inst *ir.Inst) expr {
	args := make([]expr, inst.NumArgs()-1)
	for n, arg := range inst.Args()[1:] {
		if args[n] = p.operand(arg); arg.Type().Op == ir.PointerTo && p.language.hasPointerParameters {
			args[n].text = strings.TrimPrefix("&"+args[n].text, "&*")
		}
	}
	for _, c := range p.listFunctionCaptures(inst.Arg(0)) {
		args = append(args, named(c.name))
	}
	return expr{text: p.call(p.names[inst.Arg(0)], args).text}
}

func (p *printer) load(address *ir.Inst) expr {
	e := p.take(address)
	switch {
	case e.byteBuffer != "":
		return expr{text: e.byteBuffer + ".Load(" + e.text + ")"}
	case p.isSignedBuiltIn(address):
		return named("uint(" + e.text + ")")
	}
	e.isSimple = e.isSimple && p.findVariables(address) == nil
	return e
}

// isSignedBuiltIn reports whether an address is that of a system value that GLSL has as an int.
func (p *printer) isSignedBuiltIn(address *ir.Inst) bool {
	g := ir.RootOf(address)
	name := p.values[g].text
	isUnsigned := strings.Contains(name, "Invocation") && name != "gl_InvocationID" || strings.Contains(name, "WorkGroup") || ir.RoleOf(g) == ir.IndicesRole
	return p.language.hasSignedBuiltIns && isStageVariable(g) && !g.Has(ir.AtLocation) && address.Type().Arg(0).Op == ir.U32 && !isUnsigned
}

func getAggregateType(inst *ir.Inst) *ir.Inst {
	if t := inst.Arg(0).Type(); t.Op == ir.PointerTo {
		return t.Arg(0)
	}
	return inst.Arg(0).Type()
}

func (p *printer) fieldOf(inst *ir.Inst) expr {
	t, aggregate := getAggregateType(inst), p.operand(inst.Arg(0))
	if getStringDecoration(t, ir.Wrapper) == ir.AtomicWrapper {
		return aggregate
	}
	return aggregate.then("." + p.names[slices.Collect(t.Children())[inst.Arg(1).Bits]])
}

func (p *printer) elementOf(inst *ir.Inst) expr {
	if p.cpp != nil {
		if e, ok := p.cpp.overrideElement(inst); ok {
			return e
		}
	}
	base, index := inst.Arg(0), inst.Arg(1)
	aggregate := p.operand(base)
	if getAggregateType(inst).Op == ir.Vector && index.Op == ir.Const {
		letter := "xyzw"[index.Bits : index.Bits+1]
		e := aggregate.then("." + letter)
		e.vector, e.letter, e.letters = aggregate.within(primary), letter, "xyzw"[:getAggregateType(inst).Length()]
		return e
	}
	at, g := p.takeConditional(index), ir.RootOf(base)
	if p.language.hasByteAddressBuffers && isByteBuffer(g) && inst.Type().Arg(0).Op == ir.U32 {
		return expr{text: at.within(product) + " * 4", level: product, byteBuffer: aggregate.text}
	}
	if at.isConstant && index.Op != ir.Const {
		at = p.bind(at, index.Type(), "") // it may be out of bounds
	}
	if at.text == "uint(gl_InvocationID)" { // a hull shader must index its outputs by exactly that variable
		at.text = "gl_InvocationID"
	}
	e := aggregate.then("[" + at.text + "]" + aggregate.elementField)
	e.isSimple, e.isConstant = e.isSimple && index.Op == ir.Const, e.isConstant && at.isConstant
	if base.Has(ir.Descriptors) && ir.SpaceOf(base) != ir.ResourceSpace {
		e.text += p.language.blockContents + when(ir.SpaceOf(base) == ir.StorageSpace && inst.Type().Arg(0).Op != ir.OpenArray, p.language.singleElement)
	}
	return e
}

func isByteBuffer(g *ir.Inst) bool {
	return strings.HasSuffix(getStringDecoration(g, ir.Resource), "ByteAddressBuffer")
}

func (p *printer) construct(t *ir.Inst, components []expr) expr {
	switch {
	case t.Op == ir.Vector && p.language.lacksSwizzles:
	case t.Op == ir.Vector:
		if components = joinSwizzles(components); len(components) == 1 {
			return components[0]
		}
	case p.language.hasWGSLLimits:
		p.checkLimit("the number of values in a list", len(components), maxWGSLLength)
	case t.Op != ir.Matrix && p.cpp != nil:
		return p.constructWithBraces(t, components)
	case t.Op != ir.Matrix && p.language.hasInitializerLists:
		return p.call("", components)
	}
	return p.call(p.formatType(t), components)
}

// joinSwizzles joins adjacent elements of one vector.
func joinSwizzles(components []expr) (joined []expr) {
	for _, component := range components {
		if last := len(joined) - 1; last >= 0 && component.vector != "" && component.vector == joined[last].vector && !component.mustRun {
			joined[last].text += component.letter
			joined[last].letter += component.letter
		} else {
			joined = append(joined, component)
		}
	}
	for n, component := range joined {
		if component.vector != "" && component.letter == component.letters {
			joined[n].text = component.vector
		}
		joined[n].vector = ""
	}
	return joined
}

func (p *printer) fill(t, element *ir.Inst) expr {
	if t.Op != ir.Vector {
		e := p.take(element)
		if !e.isSimple {
			e = p.bind(e, element.Type(), "")
		}
		return p.construct(t, slices.Repeat([]expr{e}, t.Length()))
	}
	scalar := p.operand(element)
	e := p.cast(t, scalar)
	e.scalar, e.isSimple = &scalar, scalar.isSimple
	return e
}

// cast converts to a type, or fills one.
func (p *printer) cast(t *ir.Inst, x expr) expr {
	if p.language.hasPrefixCasts && t.Width() == 0 || t.Op == ir.Struct {
		return expr{text: "(" + p.formatType(t) + ")" + x.within(primary), level: unary, isConstant: x.isConstant}
	}
	return p.call(p.formatType(t), []expr{x})
}

func (p *printer) formatConditional(condition, then, otherwise *ir.Inst) expr {
	if !p.language.hasConditionalOperator {
		return p.call("select", []expr{p.operand(otherwise), p.operand(then), p.operand(condition)})
	}
	return expr{text: p.operand(condition).within(disjunction) + " ? " + p.takeConditional(then).within(disjunction) + " : " + p.takeConditional(otherwise).within(disjunction), level: lowest}
}

func (p *printer) constant(c *ir.Inst) (e expr) {
	switch t := c.Type(); {
	case c.Op == ir.String:
		e.text = strconv.QuoteToASCII(c.Text())
	case t.Width() > 0:
		return p.scalarConstant(t, c.Bits)
	case p.cpp != nil:
		e = p.formatZero(t)
	case p.language.hasZeroConstructors:
		e.text = p.formatType(t) + "()"
	case t.Op == ir.Vector || t.Op == ir.Matrix || t.Op == ir.Struct && p.language.hasPrefixCasts:
		e = p.cast(t, expr{text: "0"})
	default:
		components := make([]expr, analysis.PartCount(t))
		for n := range components {
			if t.Op == ir.Struct {
				components[n] = p.constant(p.module.ZeroValue(t.FieldTypes()[n]))
			} else {
				components[n] = p.constant(p.module.ZeroValue(t.Arg(0)))
			}
		}
		e = p.construct(t, components)
	}
	e.isSimple, e.isConstant = true, true
	return e
}

func (p *printer) scalarConstant(t *ir.Inst, bits uint64) expr {
	var digits string
	switch {
	case t.Op == ir.Bool:
		return expr{text: strconv.FormatBool(bits != 0), isSimple: true, isConstant: true}
	case t.IsFloat():
		x, size := ir.FloatValue(t.Op, bits), max(t.Width(), 32)
		if x-x != 0 {
			return p.formatNonFinite(t, x)
		}
		if math.Abs(x) > 3e38 { // the shortest digits of the largest float are more than it
			size = 64
		}
		if digits = strconv.FormatFloat(x, 'g', -1, size); !strings.ContainsAny(digits, ".e") {
			digits += ".0"
		}
	case t.IsUnsigned():
		digits = strconv.FormatUint(bits, 10)
	case t.Width() >= 32 && bits == 1<<(t.Width()-1) && !p.language.hasAbstractIntegers: // its digits are too large before the sign
		return expr{text: p.scalarConstant(t, bits+1).text + " - 1", level: sum, isSimple: true, isConstant: true}
	default:
		digits = strconv.FormatInt(ir.SignExtend(bits, t.Width()), 10)
	}
	e := expr{text: p.number(t, digits), isSimple: true, isConstant: true}
	if e.text[0] == '-' {
		e.level = unary
	}
	return e
}

// formatNonFinite formats an infinity or a NaN by its bits. WGSL must not see that those are constant.
func (p *printer) formatNonFinite(t *ir.Inst, x float64) expr {
	if definition := p.language.floatFromBitsDefinition; definition != "" {
		p.define(definition)
	}
	e := named(p.language.floatFromBits + "(0x" + strconv.FormatUint(ir.FloatBits(ir.F32, x), 16) + "u)")
	if t.Op != ir.F32 {
		return p.cast(t, e)
	}
	return e
}
