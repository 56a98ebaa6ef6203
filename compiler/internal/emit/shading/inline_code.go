package shading

// This file expands the templates of __intrinsic_asm, and adds preludes.

import (
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

// A placeholder is "$" with a form and an operand index, such as $0, $T1 or $*2, and the text before it.
type placeholder struct {
	before string
	// form is "" for the operand itself, "T", "S", "N" or "*"; or "TR" or "$", which have no index.
	form  string
	index int
}

// parseTemplate returns the placeholders of template, and the text after the last.
func (p *printer) parseTemplate(template string, operandCount int) (placeholders []placeholder, rest string) {
	for {
		before, after, found := strings.Cut(template, "$")
		if !found {
			return placeholders, before
		}
		next := placeholder{before: before}
		for _, form := range [...]string{"TR", "$", "T", "S", "N", "*"} {
			if next.form == "" && strings.HasPrefix(after, form) {
				next.form, after = form, after[len(form):]
			}
		}
		if template = after; next.form != "TR" && next.form != "$" {
			template = strings.TrimLeft(after, "0123456789")
			index, err := strconv.Atoi(after[:len(after)-len(template)])
			if next.index = index; err != nil || index > operandCount || index == operandCount && next.form != "*" {
				p.diags.Errorf(p.userPos(), "the placeholder at %q in this __intrinsic_asm is unsupported or names no parameter; the forms are $0, $T0, $S0, $N0, $*0, $[0] and $TR", "$"+next.form+after)
				return nil, ""
			}
		}
		placeholders = append(placeholders, next)
	}
}

func (p *printer) inlineCode(inst *ir.Inst) expr {
	operands, text := inst.Args()[1:inst.NumArgs()-1], inst.Arg(inst.NumArgs()-1).Text()
	switch kind := inst.IntrinsicKind(); {
	case kind == intrinsic.SPIRVAssembly:
		return expr{text: p.reportUnsupported("SPIR-V assembly")}
	case kind == intrinsic.InlineText:
		return expr{text: p.expandTemplate(text, inst.Type(), operands), level: lowest}
	case len(operands) > 0:
		p.define(p.expandTemplate(text, inst.Type(), operands))
	case strings.HasPrefix(text, "#extension ") || strings.HasPrefix(text, "enable "):
		p.require(text)
	default:
		p.define(text)
	}
	return expr{}
}

func (p *printer) expandTemplate(template string, resultType *ir.Inst, operands []*ir.Inst) string {
	placeholders, rest := p.parseTemplate(template, len(operands))
	values := p.takeTemplateOperands(placeholders, operands)
	var text strings.Builder
	for _, each := range placeholders {
		switch text.WriteString(each.before); each.form {
		case "$":
			text.WriteString("$")
		case "TR":
			text.WriteString(p.formatType(resultType))
		case "*":
			text.WriteString(strings.Join(values[each.index:], ", "))
		case "":
			text.WriteString(values[each.index])
		default:
			text.WriteString(p.formatTypeProperty(each.form, operands[each.index].Type()))
		}
	}
	return text.String() + rest
}

// takeTemplateOperands returns the text of each operand that is used. One that is used several times,
// or not at all, is computed beforehand.
func (p *printer) takeTemplateOperands(placeholders []placeholder, operands []*ir.Inst) []string {
	values := make([]string, len(operands))
	for index, operand := range operands {
		useCount := 0
		for _, each := range placeholders {
			if each.form == "" && each.index == index || each.form == "*" && each.index <= index {
				useCount++
			}
		}
		if useCount == 1 || useCount == 0 && !operand.Op.IsInterned() && !p.values[operand].mustRun {
			values[index] = p.operand(operand).within(primary)
		} else if useCount > 1 || !operand.Op.IsInterned() {
			values[index] = p.takeReusable(operand).within(primary)
		}
	}
	return values
}

// formatTypeProperty returns the name of t for the form "T", of its scalars for "S", or its length for "N".
func (p *printer) formatTypeProperty(form string, t *ir.Inst) string {
	if t.Op == ir.PointerTo {
		t = t.Arg(0)
	}
	switch r, isResource := ir.ResourceOf(t); {
	case isResource && r.Element == nil:
		return p.reportUnsupported("element type for " + t.Name())
	case isResource: // as in slangc, a texture stands for its texels
		t = r.Element
	}
	switch {
	case form == "S":
		return p.formatType(ir.ScalarOf(t))
	case form == "T":
		return p.formatType(t)
	case t.Op == ir.Vector:
		return strconv.Itoa(t.Length())
	}
	return "1"
}
