package simd

// The specialize-all-on pass serves calls that were not inlined and pass a mask with every lane
// on. They go to a copy of the callee in which that is a constant, so its blends fold away and its
// loads and stores need no mask.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

func SpecializeAllOn(c *rewrite.Context) {
	m := c.Module
	fullMask := m.Ones(m.MaskType())
	// A copy has lost its mask, so a last argument of all ones is one of its own, and must stay.
	copies, maskless := map[*ir.Inst]*ir.Inst{}, map[*ir.Inst]bool{}
	pending := slices.Collect(m.Funcs())
	for len(pending) > 0 {
		for call := range rewrite.Pop(&pending).Insts() {
			callee := analysis.Callee(call)
			if callee == nil || call.Arg(call.NumArgs()-1) != fullMask || maskless[callee] {
				continue
			}
			if copies[callee] == nil {
				special := callee
				if callee.OnlyUser() != call || callee.Has(ir.Symbol) {
					special = rewrite.CloneFunc(callee, ir.Mapping{})
				}
				fixLastParam(special, fullMask)
				optimize.CleanUp(c, special)
				copies[callee], maskless[special], pending = special, true, append(pending, special)
			}
			args := call.Args()
			args[0] = copies[callee]
			call.SetArgs(args[:len(args)-1]...)
		}
	}
	optimize.PruneSymbols(m)
}

// fixLastParam replaces f's last parameter by value.
func fixLastParam(f, value *ir.Inst) {
	params := f.First().Params()
	last := len(params) - 1
	params[last].Replace(value)
	f.SetType(f.Module().FuncType(f.Type().ResultType(), f.Type().ParamTypes()[:last]...))
	f.SetName(f.Name() + ".all_on")
}
