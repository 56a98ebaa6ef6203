package rewrite

// This file works out where the lanes of a gang can diverge.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
)

// A Divergence describes the control flow of a function that is not yet masked.
type Divergence struct {
	*analysis.Structure
	// Divergent contains the constructs in which some lanes may wait, for a later arm or for the
	// merge block, while others run.
	Divergent map[*analysis.Construct]bool
	// Escaped contains the constructs that a lane can leave other than by their merge block.
	Escaped map[*analysis.Construct]bool
}

// NewDivergence analyses a function, given the branches that lanes may disagree on.
func NewDivergence(s *analysis.Structure, diverges func(branch *ir.Inst) bool) *Divergence {
	d := &Divergence{s, map[*analysis.Construct]bool{}, map[*analysis.Construct]bool{}}
	exits := map[*analysis.Construct][]*ir.Inst{}
	for _, block := range s.Blocks {
		if c := s.Leaves(block.Last()); c != nil {
			exits[c] = append(exits[c], block)
		}
	}
	// Going backwards resolves inner constructs first. A jump out of a divergent construct takes
	// only some lanes along, which makes the construct that it goes to the end of divergent too.
	pending := append([]*analysis.Construct{s.Body}, s.Constructs...)
	for len(pending) > 0 {
		c := Pop(&pending)
		d.Divergent[c] = IsBranch(c.HeaderTerminator) && diverges(c.HeaderTerminator)
		for _, block := range exits[c] {
			for inner := s.Enclosing(block); inner != c; inner = inner.Parent {
				d.Escaped[inner] = true
				d.Divergent[c] = d.Divergent[c] || d.Divergent[inner]
			}
		}
	}
	return d
}

// Around returns the innermost divergent construct that contains block, or nil.
func (d *Divergence) Around(block *ir.Inst) *analysis.Construct {
	c := d.Enclosing(block)
	for c != nil && !d.Divergent[c] {
		c = c.Parent
	}
	return c
}
