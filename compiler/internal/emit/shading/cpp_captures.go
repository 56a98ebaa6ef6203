package shading

// This file passes globals as parameters. Neither Metal nor CUDA has a file-scope variable for each
// thread, and in Metal only an entry point can declare a resource.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

// A capture is a variable of the entry point that the functions it calls take under the same name.
type capture struct {
	name, parameter string
	// global is nil for a built-in input that an intrinsic reads.
	global *ir.Inst
}

type captures struct {
	all       []capture
	byGlobal  map[*ir.Inst]int
	byKind    map[intrinsic.Kind]int
	functions map[*ir.Inst][]int // sorted indices into all
}

func (c *captures) captureGlobal(g *ir.Inst, name, parameter string) {
	if c.byGlobal == nil {
		c.byGlobal = map[*ir.Inst]int{}
	}
	c.byGlobal[g], c.all = len(c.all), append(c.all, capture{name, parameter, g})
}

func (c *captures) captureInput(kind intrinsic.Kind, name string) {
	if c.byKind == nil {
		c.byKind = map[intrinsic.Kind]int{}
	}
	c.byKind[kind], c.all = len(c.all), append(c.all, capture{name: name, parameter: "uint " + name})
}

// listFunctionCaptures returns the implicit parameters of f, if the language has any.
func (p *printer) listFunctionCaptures(f *ir.Inst) []capture {
	if p.cpp == nil {
		return nil
	}
	return p.cpp.listCaptures(f)
}

// listCaptures must be called for a function after its callees.
func (c *captures) listCaptures(f *ir.Inst) (list []capture) {
	if c.functions == nil {
		c.functions = map[*ir.Inst][]int{}
	}
	if _, isKnown := c.functions[f]; !isKnown {
		c.functions[f] = c.findCaptures(f)
	}
	for _, index := range c.functions[f] {
		list = append(list, c.all[index])
	}
	return list
}

func (c *captures) findCaptures(f *ir.Inst) (indices []int) {
	for inst := range f.Insts() {
		indices = append(indices, c.functions[analysis.Callee(inst)]...)
		if index, ok := c.byKind[inst.IntrinsicKind()]; ok {
			indices = append(indices, index)
		}
		for n := range inst.NumArgs() {
			if index, ok := c.byGlobal[inst.Arg(n)]; ok {
				indices = append(indices, index)
			}
		}
	}
	slices.Sort(indices)
	return slices.Clone(slices.Compact(indices))
}
