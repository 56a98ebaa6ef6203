package gpu

// The check-shader pass rejects what no GPU target supports, so that later passes can assume its absence.

import (
	"slices"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

func CheckShader(c *rewrite.Context) {
	m := c.Module
	for symbol := range m.Root.Children() {
		symbol.Undecorate(ir.Export)
		symbol.Undecorate(ir.TypeRecord)
		if symbol.Op == ir.WitnessTable {
			symbol.Delete()
		}
	}
	optimize.Prune(c)
	for _, inst := range rewrite.AllInsts(m) {
		dropTypeReferences(inst)
	}
	calls := analysis.NewCallGraph(m)
	for _, f := range calls.BottomUp {
		if calls.Recursive[f] {
			c.Diagnostics.Errorf(analysis.UserPos(f), "%q calls itself, and %s has no recursion", f.Name(), m.Target.Title())
		}
		if isPacker(f) {
			rejectPackedResource(c, f)
		}
	}
}

// dropTypeReferences drops the references to a value from types that specialization has left unused.
func dropTypeReferences(value *ir.Inst) {
	if !slices.ContainsFunc(value.Users(), func(user *ir.Inst) bool { return user.Op.IsInterned() }) {
		return
	}
	uses := slices.DeleteFunc(slices.Collect(value.Uses()), func(use *ir.Use) bool { return use.User().Op.IsInterned() })
	value.ReplaceUses(value.Module().Poison(value.Type()))
	for _, use := range uses {
		use.User().SetArg(use.Index(), value)
	}
}

// isPacker reports whether generate-packing has made f.
func isPacker(f *ir.Inst) bool {
	verb, _, _ := strings.Cut(f.Name(), " ")
	return f.Has(ir.Inline) && verb != f.Name() && (verb == "pack" || verb == "unpack" || verb == "reinterpret")
}

func rejectPackedResource(c *rewrite.Context, f *ir.Inst) {
	isBound := func(t *ir.Inst) bool {
		r, ok := ir.ResourceOf(t)
		return ok && r.Class != ir.Handle
	}
	for _, t := range f.Type().Args() {
		if resource := rewrite.FindContainedType(t, isBound); resource != nil {
			pos := t.Pos
			if !pos.InProgram() {
				pos = analysis.UserPos(f)
			}
			c.Diagnostics.Errorf(pos, "%s cannot be put in an interface value or reinterpreted in %s, where %s has no bytes", rewrite.FormatType(t), c.Module.Target.Title(), rewrite.FormatType(resource))
		}
	}
}
