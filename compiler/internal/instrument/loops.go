package instrument

// This file marks the loops whose iterations can be skipped on the way to one pixel: those over the
// indices of a foreach, tasks, thread groups and gangs, and a user's loops that work in the same way.
// The counting build finds which iterations write the pixel, and the debugger runs only those.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
)

func (t *Instrumenter) markLoops(isRequested func(f *ir.Inst) bool) {
	for f := range t.module.Funcs() {
		if f.First() == nil || !isRequested(f) {
			continue
		}
		s := analysis.GetStructure(f)
		for _, c := range s.Constructs {
			if start, end := findIterationBounds(c); start != nil && isIndependent(s, c, start, end) {
				ir.Before(c.HeaderTerminator).Note(ir.LoopNote, t.loops)
				ir.Before(start).Note(ir.IterationNote, t.loops)
				ir.Before(end).Note(ir.IterationEndNote, t.loops)
				t.loops++
			}
		}
	}
}

// findIterationBounds returns where a loop's work starts, after its test, and where its step does, or nils.
func findIterationBounds(c *analysis.Construct) (start, end *ir.Inst) {
	if !c.IsLoop() || c.Latch() == nil {
		return nil, nil
	}
	header, step := c.Arms[0][0], c.Latch().Prev()
	if step != nil && step.Op == ir.Add && step.Arg(0) == header.First() && header.First().Op == ir.Param && header.Last().Op == ir.If {
		return header.Last().Merge().BodyStart(), step // as Builder.CountedLoop makes it
	}
	for _, block := range c.Arms[0] {
		if last := block.Last(); last.Op == ir.Region && last.Merge().Name() == "continue" {
			return last, last.Merge().BodyStart()
		}
	}
	return nil, nil
}

// isIndependent reports whether an iteration may write a pixel, and plainly leaves nothing for the next:
// it does not end the loop, or read an outer variable and then write it. What it does through
// pointers is not known, so the debugger checks the pixel that it gets.
func isIndependent(s *analysis.Structure, loop *analysis.Construct, start, end *ir.Inst) (mayDraw bool) {
	readFirst := map[*ir.Inst]bool{}
	for _, block := range s.Blocks[s.Index(start.Parent()) : s.Index(end.Parent())+1] {
		for i := block.First(); i != nil && i != end; i = i.Next() {
			switch left := s.Leaves(i); {
			case left != nil && left.Depth <= loop.Depth:
				return false
			case i.Op == ir.Call:
				if i.Arg(0).Has(ir.Resumable) && s.Enclosing(block) == loop {
					return false // the gangs of a group wait for one another
				}
				mayDraw = true
			case i.Op >= ir.Load && i.Op <= ir.MemSet:
				root := analysis.Root(i.Arg(0))
				if !analysis.IsObject(root) {
					mayDraw = mayDraw || i.Op.WritesMemory()
				} else if _, seen := readFirst[root]; !seen {
					readFirst[root] = !i.Op.WritesMemory() && (root.Op == ir.Global || !s.Contains(loop, root.Parent()))
				} else if readFirst[root] && i.Op.WritesMemory() {
					return false
				}
			}
		}
	}
	return mayDraw
}
