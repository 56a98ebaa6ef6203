package shading

// This file formats the printf of GLSL and HLSL.

import (
	"strings"

	"github.com/lanewise/lanewise/ir"
)

// printCall returns the template of a printf call that it has printed. String arguments are already in the format.
func (p *printer) printCall(function string, inst *ir.Inst) codeTemplate {
	args := []expr{{text: quote(inst.Arg(2).Arg(1).Text())}}
	for _, arg := range inst.Args()[3:] {
		args = append(args, p.operand(arg))
	}
	p.line(p.call(function, args).text + ";")
	return codeTemplate{form: printed}
}

// quote makes a literal of text, with only the escapes that every compiler of GLSL and HLSL reads.
func quote(text string) string {
	return `"` + strings.Map(func(r rune) rune {
		if r < ' ' || r > '~' {
			return '?'
		}
		return r
	}, strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\t", `\t`).Replace(text)) + `"`
}
