package gpu

// This file serves the targets whose printf has no %s: each string goes into the format. Where it
// is chosen at run time, there is a call for each string that it may be.

import (
	"slices"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// maxPrintChoices is how many calls one may become.
const maxPrintChoices = 256

// The operands of a print that come before its values.
const formatOperand, firstValueOperand = 2, 3

// inlineStringArguments rewrites the prints whose formats are literals.
func inlineStringArguments(c *rewrite.Context) {
	var prints []*ir.Inst
	var candidates []string
	for _, inst := range rewrite.AllInsts(c.Module) {
		if isIntrinsic(inst, intrinsic.Print) && isIntrinsic(inst.Arg(formatOperand), intrinsic.String) {
			prints = append(prints, inst)
		} else if isIntrinsic(inst, intrinsic.String) && !slices.Contains(candidates, inst.Arg(1).Text()) &&
			slices.ContainsFunc(inst.Users(), func(user *ir.Inst) bool { return !isIntrinsic(user, intrinsic.Print) }) {
			candidates = append(candidates, inst.Arg(1).Text())
		}
	}
	for _, call := range prints {
		format, values := call.Arg(formatOperand).Arg(1).Text(), call.Args()[firstValueOperand:]
		if _, _, _, found := findStringSpecifier(format); !found {
			continue
		}
		s, pos := &stringInliner{digits: call.Arg(1), candidates: candidates}, analysis.UserPos(call)
		ir.Expand(call, func(b *ir.Builder) *ir.Inst { s.print(b, format, values); return nil })
		if s.calls > maxPrintChoices {
			c.Diagnostics.Errorf(pos, "the printf of %s has no %%s, and here there are too many strings to choose from", c.Module.Target.Title())
		}
	}
	sortAllBlocks(c.Module)
}

// findStringSpecifier finds the first %s of a format: which value it takes, and where it starts and ends.
func findStringSpecifier(format string) (value, start, end int, found bool) {
	for unescaped := strings.ReplaceAll(format, "%%", "  "); ; value++ {
		percent := strings.IndexByte(unescaped[end:], '%')
		start = end + max(percent, 0)
		letter := strings.IndexAny(unescaped[start:], "aAcdeEfFgGiosuxX")
		if percent < 0 || letter < 0 {
			return 0, 0, 0, false
		}
		if end = start + letter + 1; unescaped[end-1] == 's' {
			return value, start, end, true
		}
	}
}

type stringInliner struct {
	digits     *ir.Inst
	candidates []string
	calls      int
}

func (s *stringInliner) print(b *ir.Builder, format string, values []*ir.Inst) {
	n, start, end, found := findStringSpecifier(format)
	if !found || n >= len(values) || values[n].Type().Op != ir.U32 {
		literal := b.EmitIntrinsic(intrinsic.String, b.Type(ir.U32), b.StringConst(format))
		b.EmitIntrinsic(intrinsic.Print, b.Type(ir.Void), append([]*ir.Inst{s.digits, literal}, values...)...)
		s.calls++
		return
	}
	printAs := func(text string) {
		s.print(b, format[:start]+strings.ReplaceAll(text, "%", "%%")+format[end:], slices.Concat(values[:n], values[n+1:]))
	}
	if isIntrinsic(values[n], intrinsic.String) {
		printAs(values[n].Arg(1).Text())
		return
	}
	for _, text := range s.candidates {
		if s.calls <= maxPrintChoices {
			b.If(compareBy(b, ir.Eq, values[n], b.Const(values[n].Type(), uint64(ir.StringHash(text)))), func() { printAs(text) }, nil)
		}
	}
}
