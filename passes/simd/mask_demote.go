package simd

// This file prepares a function for masking. Lanes reach the end of a divergent construct at
// different times, each with its own values, so those values must wait in variables, where an
// assignment can be blended.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// mergeReturns wraps the body of f in a region, so that its only Return comes after that.
func mergeReturns(f *ir.Inst) {
	entry := f.First()
	body := entry.BodyStart().SplitBefore("body")
	exit := f.NewBlock("return")
	rewrite.ReturnsToJumps(f, exit, f.Type().ResultType().Components())
	b := ir.AtEnd(entry)
	b.Pos = f.Pos
	b.Do(ir.Region, exit, body)
	b.SetBlock(exit)
	b.Do(ir.Return, exit.Params()...)
}

// demoteAcrossMerges puts in variables the parameters of each divergent construct's merge block,
// and the values that are made inside one and used after it. It returns the variables.
func demoteAcrossMerges(d *rewrite.Divergence) []*ir.Inst {
	var vars []*ir.Inst
	for _, c := range d.Constructs {
		if d.Divergent[c] {
			vars = append(vars, demoteParams(c)...)
		}
	}
	for _, c := range d.Constructs {
		if d.Divergent[c] && c.IsLoop() && !d.Escaped[c] {
			vars = append(vars, demoteCarried(d.Structure, c)...)
		}
	}
	for _, block := range d.Blocks {
		if c := d.Around(block); c != nil {
			for inst := range block.Children() {
				if v := rewrite.DemoteIfLiveOut(d.Structure, inst, c); v != nil {
					vars = append(vars, v)
				}
			}
		}
	}
	return vars
}

// demoteParam puts in a variable the parameter of c's header or merge block.
func demoteParam(c *analysis.Construct, param *ir.Inst) *ir.Inst {
	block := param.Parent()
	n := slices.Index(block.Params(), param)
	v := ir.Before(c.HeaderTerminator).Var(param.Type(), param.Name())
	for _, jump := range block.Jumps() {
		ir.Before(jump).Store(v, jump.JumpArg(n))
	}
	param.ReplaceUses(ir.Before(block.BodyStart()).LoadVar(v))
	return v
}

func demoteParams(c *analysis.Construct) []*ir.Inst {
	merge := c.HeaderTerminator.Merge()
	vars := rewrite.MapSlice(merge.Params(), func(param *ir.Inst) *ir.Inst { return demoteParam(c, param) })
	merge.RemoveParams(func(*ir.Inst) bool { return true })
	return vars
}

// demoteCarried demotes the loop-carried values that are used after the loop. Blending one as it
// iterates saves keeping a second copy for the lanes that have left.
func demoteCarried(s *analysis.Structure, loop *analysis.Construct) (vars []*ir.Inst) {
	header := loop.HeaderTerminator.Target()
	demoted := map[*ir.Inst]bool{}
	for _, param := range header.Params() {
		outside := rewrite.UsesOutside(s, param, loop)
		if !param.HasLanes() || len(outside) == 0 {
			continue
		}
		v := demoteParam(loop, param)
		last := ir.Before(loop.HeaderTerminator.Merge().BodyStart()).LoadVar(v)
		for _, use := range outside {
			use.User().SetArg(use.Index(), last)
		}
		vars, demoted[param] = append(vars, v), true
	}
	header.RemoveParams(func(param *ir.Inst) bool { return demoted[param] })
	return vars
}
