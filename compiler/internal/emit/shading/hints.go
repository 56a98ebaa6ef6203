package shading

// This file prints control flow hints and the precise qualifier. WGSL has neither.

import (
	"strings"

	"github.com/lanewise/lanewise/ir"
)

var glslHints = map[string]string{"unroll": "unroll", "loop": "dont_unroll", "flatten": "flatten", "branch": "dont_flatten"}

// formatHint returns the attribute that precedes the statement of an If, a Switch or a Loop, or "".
func (p *printer) formatHint(headerTerminator *ir.Inst) string {
	hint := getStringDecoration(headerTerminator, ir.BranchHint)
	switch {
	case headerTerminator.Op != ir.Loop:
	case headerTerminator.Has(ir.Unroll):
		hint = "unroll"
	case headerTerminator.Has(ir.NoUnroll):
		hint = "loop"
	default:
		hint = getStringDecoration(headerTerminator, ir.LoopHint)
	}
	if hint == "" {
		return ""
	}
	return p.formatHintAttribute(hint)
}

func (wgsl) formatHintAttribute(string) string { return "" }

func (hlsl) formatHintAttribute(hint string) string { return "[" + hint + "] " }

func (p glsl) formatHintAttribute(hint string) string {
	if glslHints[hint] == "" {
		return ""
	}
	p.requireExtension("GL_EXT_control_flow_attributes")
	return "[[" + glslHints[hint] + "]] "
}

// needsPrecise reports whether inst is floating-point arithmetic that must be in a precise variable's initializer.
func (p *printer) needsPrecise(inst *ir.Inst) bool {
	isComputation := inst.IsElementwise() || isArithmetic(inst.IntrinsicKind())
	return inst.Has(ir.Precise) && p.target.Capabilities().Precise && p.cpp == nil && isComputation && ir.ScalarOf(inst.Type()).IsFloat()
}

// formatNormalization returns the HLSL modifier for the texels of a writable texture's format, or "".
func (p hlsl) formatNormalization(texture *ir.Inst) string {
	format, _ := ir.FindFormat(getStringDecoration(texture, ir.Format))
	for _, modifier := range [...]string{"unorm", "snorm"} {
		if strings.HasSuffix(format.WGSL, modifier) {
			p.defineGlslangMacro(modifier)
			return modifier + " "
		}
	}
	return ""
}
