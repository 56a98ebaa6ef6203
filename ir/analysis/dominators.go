package analysis

// This file finds the dominator tree, which structured control flow yields in one sweep.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
)

// Dominators says which blocks lie on every path to which.
type Dominators struct {
	structure *Structure
	// These are indexed like Structure.Blocks. Numbering the dominator tree in preorder makes each
	// subtree one run of numbers.
	immediate, number, subtreeSize []int
}

// GetDominators returns the dominators of a function, which are cached with its structure. A merge
// block that nothing jumps to counts as coming straight after its construct's header terminator.
func GetDominators(s *Structure) *Dominators {
	if s.dominators == nil {
		s.dominators = computeDominators(s)
	}
	return s.dominators
}

func computeDominators(s *Structure) *Dominators {
	count := len(s.Blocks)
	d := &Dominators{s, make([]int, count), make([]int, count), make([]int, count)}
	// Source order has every edge but a loop's back edge going forwards, so one sweep is enough.
	predecessors := make([]int, 0, 8)
	for n, block := range s.Blocks {
		predecessors = predecessors[:0]
		for use := range block.Uses() {
			from := s.Index(use.User().Parent())
			if 0 <= from && from < n && (use.Index() > 0 || use.User().Op == ir.Br) {
				predecessors = append(predecessors, from)
			}
		}
		if c := s.Ends(block); c != nil && len(predecessors) == 0 {
			predecessors = append(predecessors, s.Index(c.HeaderTerminator.Parent()))
		}
		slices.Sort(predecessors)
		d.immediate[n] = d.commonDominator(predecessors)
	}
	d.numberTree()
	return d
}

func (d *Dominators) commonDominator(blocks []int) int {
	if len(blocks) == 0 {
		return 0
	}
	common := blocks[len(blocks)-1]
	for _, other := range slices.Backward(blocks) {
		for common != other {
			if common > other {
				common = d.immediate[common]
			} else {
				other = d.immediate[other]
			}
		}
	}
	return common
}

func (d *Dominators) numberTree() {
	for n, parent := range slices.Backward(d.immediate) {
		d.subtreeSize[n]++
		if n > 0 {
			d.subtreeSize[parent] += d.subtreeSize[n]
		}
	}
	taken := make([]int, len(d.immediate))
	for n := 1; n < len(d.immediate); n++ {
		parent := d.immediate[n]
		d.number[n] = d.number[parent] + 1 + taken[parent]
		taken[parent] += d.subtreeSize[n]
	}
}

// Dominates reports whether every path to block b goes through block a. A block dominates itself.
func (d *Dominators) Dominates(a, b *ir.Inst) bool {
	x, y := d.structure.Index(a), d.structure.Index(b)
	return d.number[x] <= d.number[y] && d.number[y] < d.number[x]+d.subtreeSize[x]
}
