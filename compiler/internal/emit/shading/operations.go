package shading

// This file formats operators, named operations and intrinsics.

import (
	"slices"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

func isArithmetic(kind intrinsic.Kind) bool {
	return kind.Is(intrinsic.Math) || kind.IsOneOf(intrinsic.PackHalf, intrinsic.UnpackHalf)
}

// listBuiltInNames returns the identifiers in the tables, which the program's own names must not hide.
func (l *language) listBuiltInNames() (words []string) {
	for _, table := range [...][]codeTemplate{l.operations[:], l.intrinsics[:]} {
		for _, entry := range table {
			words = slices.AppendSeq(words, splitIdentifiers(entry.text))
		}
	}
	return slices.DeleteFunc(append(words, strings.Fields(l.libraryNames)...), func(word string) bool { return len(word) == 1 })
}

// binaryOperators are the same in every language.
var binaryOperators = [ir.OpCount]struct {
	symbol string
	level  level
}{
	ir.Add:        {"+", sum},
	ir.Sub:        {"-", sum},
	ir.Mul:        {"*", product},
	ir.Div:        {"/", product},
	ir.Rem:        {"%", product},
	ir.And:        {"&", lowest},
	ir.Or:         {"|", lowest},
	ir.Xor:        {"^", lowest},
	ir.ShiftLeft:  {"<<", lowest},
	ir.ShiftRight: {">>", lowest},
	ir.Eq:         {"==", comparison},
	ir.Ne:         {"!=", comparison},
	ir.Lt:         {"<", comparison},
	ir.Le:         {"<=", comparison},
	ir.Gt:         {">", comparison},
	ir.Ge:         {">=", comparison},
}

func (p *printer) namedOperation(inst *ir.Inst) expr {
	_, operands := inst.GetOperation()
	if inst.Op == ir.Intrinsic {
		kind := inst.IntrinsicKind()
		if kind.Is(intrinsic.Inline) {
			return p.inlineCode(inst)
		}
		if kind == intrinsic.String {
			return p.constant(operands[0])
		} else if kind == intrinsic.DescriptorAt {
			return p.operand(operands[0])
		} else if kind.Is(intrinsic.RayTracing | intrinsic.Assembling) {
			return p.stageOperation(inst)
		}
		return p.apply(inst, p.adaptIntrinsicTemplate(inst, p.language.intrinsics[kind]), operands)
	}
	op, t := inst.Op, operands[0].Type()
	p.hideConstants(inst, operands)
	if override, ok := p.overrideOperation(op, t); ok {
		return p.apply(inst, override, operands)
	}
	switch operator := binaryOperators[op]; {
	case op == ir.Convert && t == inst.Type(): // both were narrower
		return p.operand(operands[0])
	case op == ir.Convert:
		return p.cast(inst.Type(), p.operand(operands[0]))
	case op == ir.Not && ir.ScalarOf(t).IsBool():
		return negate(p.operand(operands[0]))
	case op == ir.Not:
		return expr{text: "~" + p.operand(operands[0]).within(primary), level: unary}
	case op == ir.Neg:
		return expr{text: "-" + p.operand(operands[0]).within(primary), level: unary}
	case operator.symbol == "" || op == ir.Rem && ir.ScalarOf(t).IsFloat():
		return p.apply(inst, p.language.operations[op], operands)
	default:
		return p.binary(operator.symbol, operator.level, operands[0], operands[1])
	}
}

func (p *printer) binary(symbol string, at level, a, b *ir.Inst) expr {
	if a.Type().Op == ir.Bool && at == lowest {
		if at = conjunction; symbol == "|" {
			at = disjunction
		}
		side := func(e expr) string {
			if e.level == at {
				return e.text
			}
			return e.within(comparison)
		}
		return expr{text: side(p.operand(a)) + " " + symbol + symbol + " " + side(p.takeConditional(b)), level: at}
	}
	x, y := p.operand(a), p.operand(b)
	if at <= sum && y.scalar != nil {
		y = *y.scalar
	} else if at <= sum && x.scalar != nil {
		x = *x.scalar
	}
	left, right := at, at-1
	switch at {
	case comparison:
		left = sum
	case lowest:
		left, right = unary, unary
	}
	e := expr{text: x.within(left) + " " + symbol + " " + y.within(right), level: at}
	if at != comparison {
		e.left, e.update = x.text, " "+symbol+"= "+y.text
	}
	if e.update == " += 1" || e.update == " += 1u" {
		e.update = when(a.Type().Op != ir.Vector && p.values[a].level == primary, "++")
	}
	return e
}

// apply prints inst with the template s.
func (p *printer) apply(inst *ir.Inst, s codeTemplate, operands []*ir.Inst) (e expr) {
	if !inst.Op.IsTyped() {
		p.hideConstants(inst, operands)
	}
	switch name, _ := inst.GetOperation(); s.form {
	case printed:
		return expr{}
	case missing, computed:
		p.diags.Errorf(p.userPos(), "internal error: the %s emitter has no code template for the operation %q", p.target.Title(), name)
		s = codeTemplate{asCall, name}
	case unsupported:
		s = p.rejectOperation("operation like " + strings.ReplaceAll(name, "_", " "))
	case asCompoundExpression:
		e.level = lowest
	}
	template := s.text
	p.enableWaveExtensions(template)
	if s.form == asCall {
		args := make([]expr, len(operands))
		for n, operand := range operands {
			args[n] = p.operand(operand)
		}
		return expr{text: p.call(template, args).text}
	}
	replacements := p.formatOperands(s, operands)
	t := inst.Type()
	if strings.Contains(template, "$T") {
		replacements = append(replacements, "$T", p.formatType(t))
	}
	if strings.Contains(template, "$U") {
		replacements = append(replacements, "$U", strings.Replace("u"+strings.TrimPrefix(p.formatType(t), "u"), "uivec", "uvec", 1))
	}
	if strings.Contains(template, "$V") {
		replacements = append(replacements, "$V", p.formatType(operands[len(operands)-1].Type()))
	}
	if s.form != asStatements && s.form != asLoop {
		e.text = strings.NewReplacer(replacements...).Replace(template)
		return e
	}
	if e.isFinished = true; t.Op != ir.Void {
		e.text = p.reserveLocalName(inst.Name())
		p.line(p.formatVariable(t, e.text) + ";")
	}
	if strings.Contains(template, "$S") {
		replacements = append(replacements, "$S", p.reserveTemporary())
	}
	p.line(strings.NewReplacer(append(replacements, "$R", e.text)...).Replace(template))
	return e
}

// formatOperands returns the replacement for each $1 and #1. An operand that a template has
// twice or not at all is computed beforehand.
func (p *printer) formatOperands(s codeTemplate, operands []*ir.Inst) (replacements []string) {
	template := s.text
	for n, operand := range operands {
		bare, parenthesized := "$"+string(rune('1'+n)), "#"+string(rune('1'+n))
		var e expr
		switch uses := strings.Count(template, bare) + strings.Count(template, parenthesized); {
		case uses == 1 && s.form != asLoop, uses == 0 && !p.values[operand].mustRun:
			e = p.operand(operand)
		default:
			e = p.takeReusable(operand)
		}
		replacements = append(replacements, bare, p.argument(e, strings.Contains(template, bare+")")), parenthesized, e.within(primary))
	}
	return replacements
}

// rejectOperation reports that the language has no such feature, and returns a placeholder.
func (p *printer) rejectOperation(feature string) codeTemplate {
	return codeTemplate{asCall, p.reportUnsupported(feature)}
}

func (p *printer) requireExtension(name string) { p.require("#extension " + name + " : require") }
