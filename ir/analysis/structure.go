// Package analysis analyzes IR without changing what it computes: how constructs
// nest, what dominates what, who calls whom, and which addresses may meet.
//
// This package is not promised API.
package analysis

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
)

// A Construct is an if, switch, loop or region, or else a function's whole body.
type Construct struct {
	// HeaderTerminator is the terminator that opens the construct, and nil for a function's body.
	HeaderTerminator *ir.Inst
	Parent           *Construct
	Depth            int
	// Arms lists the blocks of each arm that lie in no inner construct, in the order they run.
	// The arms are in the order of HeaderTerminator.Successors.
	Arms [][]*ir.Inst

	start, end int // its range of Structure.Blocks
}

// IsLoop reports whether c is a loop.
func (c *Construct) IsLoop() bool {
	return c.HeaderTerminator != nil && c.HeaderTerminator.Op == ir.Loop
}

// A Structure says how the constructs of a function nest. It never changes, and describes the
// function until its control flow does.
type Structure struct {
	Body *Construct
	// Blocks has the blocks in source order: a construct's arms come between its header terminator and its
	// merge block. Merge blocks are here even if nothing jumps to them; other dead blocks are not.
	Blocks []*ir.Inst
	// Constructs has all but the body, each before those inside it.
	Constructs []*Construct

	indices []int32     // into Blocks, by block ID
	infos   []blockInfo // indexed like Blocks
	// isSorted says that the function has exactly Blocks, in that order.
	isSorted   bool
	dominators *Dominators
}

type blockInfo struct {
	enclosing *Construct // the innermost construct around the block
	opens     *Construct // the construct that the block's terminator opens
	ends      *Construct // the construct that the block is the merge block of
}

// A structureWalk builds a Structure from a few arrays that are allocated once.
type structureWalk struct {
	*Structure
	freeConstructs []Construct
	freeArms       [][]*ir.Inst
	// open has the blocks of the arms that are being walked, and closed those of the finished ones.
	open, closed []*ir.Inst
	// isVisited is indexed by block ID. A merge block counts as visited from its construct's start.
	isVisited []bool
}

// GetStructure returns the structure of the function f, which is cached until its control flow changes.
func GetStructure(f *ir.Inst) *Structure {
	s, isCached := f.FlowAnalysis().(*Structure)
	if !isCached {
		s = computeStructure(f)
		f.SetFlowAnalysis(s)
	}
	return s
}

func computeStructure(f *ir.Inst) *Structure {
	blocks, constructs, arms := 0, 1, 1
	for block := range f.Children() {
		blocks++
		if last := block.Last(); last != nil && last.Op.OpensConstruct() {
			constructs, arms = constructs+1, arms+len(last.Successors())
		}
	}
	lists := make([]*ir.Inst, 2*blocks)
	w := structureWalk{
		Structure: &Structure{
			Blocks: lists[:0:blocks], Constructs: make([]*Construct, 0, constructs-1),
			indices: make([]int32, f.BlockIDLimit()), infos: make([]blockInfo, 0, blocks),
		},
		freeConstructs: make([]Construct, constructs), freeArms: make([][]*ir.Inst, arms),
		closed: lists[blocks:blocks], isVisited: make([]bool, f.BlockIDLimit()),
	}
	w.Body = w.newConstruct(1)
	w.walkArm(w.Body, f.First())
	w.Body.end = len(w.Blocks)
	return w.Structure
}

func (w *structureWalk) newConstruct(arms int) *Construct {
	c := &w.freeConstructs[0]
	c.Arms, c.start = w.freeArms[:0:arms], len(w.Blocks)
	w.freeConstructs, w.freeArms = w.freeConstructs[1:], w.freeArms[arms:]
	return c
}

func (w *structureWalk) walkArm(c *Construct, block *ir.Inst) {
	start := len(w.open)
	for ended := (*Construct)(nil); ; {
		index := len(w.Blocks)
		w.indices[block.BlockID()], w.isVisited[block.BlockID()] = int32(index), true
		w.Blocks, w.open = append(w.Blocks, block), append(w.open, block)
		w.infos = append(w.infos, blockInfo{enclosing: c, ends: ended})
		if last := block.Last(); last.Op.OpensConstruct() {
			arms := last.Successors()
			inner := w.newConstruct(len(arms))
			inner.HeaderTerminator, inner.Parent, inner.Depth = last, c, c.Depth+1
			w.Constructs, w.infos[index].opens = append(w.Constructs, inner), inner
			block, ended = last.Merge(), inner
			w.isVisited[block.BlockID()] = true
			for _, first := range arms {
				w.walkArm(inner, first)
			}
			inner.end = len(w.Blocks)
		} else if last.Op == ir.Br && !w.isVisited[last.Target().BlockID()] {
			block, ended = last.Target(), nil
		} else {
			break
		}
	}
	from := len(w.closed)
	w.closed, w.open = append(w.closed, w.open[start:]...), w.open[:start]
	c.Arms = append(c.Arms, slices.Clip(w.closed[from:]))
}

// Index returns the index of block in Blocks, or -1. block may be nil.
func (s *Structure) Index(block *ir.Inst) int {
	if block != nil && block.BlockID() < len(s.indices) {
		if index := s.indices[block.BlockID()]; s.Blocks[index] == block {
			return int(index)
		}
	}
	return -1
}

// Has reports whether block is one of Blocks.
func (s *Structure) Has(block *ir.Inst) bool { return s.Index(block) >= 0 }

// Enclosing returns the innermost construct around block.
func (s *Structure) Enclosing(block *ir.Inst) *Construct { return s.infos[s.Index(block)].enclosing }

// Opens returns the construct that block's terminator opens, or nil.
func (s *Structure) Opens(block *ir.Inst) *Construct { return s.infos[s.Index(block)].opens }

// Ends returns the construct that block is the merge block of, or nil.
func (s *Structure) Ends(block *ir.Inst) *Construct { return s.infos[s.Index(block)].ends }

// Leaves returns the construct that a terminator goes to the end of: the body for a Return, and
// nil for anything but that or a Br to a merge block.
func (s *Structure) Leaves(terminator *ir.Inst) *Construct {
	switch terminator.Op {
	case ir.Return:
		return s.Body
	case ir.Br:
		return s.Ends(terminator.Target())
	}
	return nil
}

// BlocksIn returns the blocks of c's arms, those of inner constructs included.
func (s *Structure) BlocksIn(c *Construct) []*ir.Inst { return s.Blocks[c.start:c.end] }

// Contains reports whether block lies in an arm of c, however deeply.
func (s *Structure) Contains(c *Construct, block *ir.Inst) bool {
	index := s.Index(block)
	return c.start <= index && index < c.end
}

// Latch returns the Br that goes back to the header of the loop c, or nil if there is none.
func (c *Construct) Latch() *ir.Inst {
	arm := c.Arms[0]
	if last := arm[len(arm)-1].Last(); last.Op == ir.Br && last.Target() == arm[0] {
		return last
	}
	return nil
}

// SortBlocks puts the blocks of f in source order, deletes those that no construct reaches, and
// returns the structure. In that order a value is defined before it is used.
func SortBlocks(f *ir.Inst) *Structure {
	s := GetStructure(f)
	if s.isSorted {
		return s
	}
	next := f.First()
	for _, block := range s.Blocks {
		if block == next {
			next = next.Next()
		} else {
			block.MoveBefore(next)
		}
	}
	for ; next != nil; next = s.Blocks[len(s.Blocks)-1].Next() {
		block := next
		// Only code that cannot run can still refer to a dead block's values.
		for inst := range block.Children() {
			if inst.IsUsed() {
				inst.ReplaceUses(f.Module().Poison(inst.Type()))
			}
		}
		block.Delete()
	}
	s.isSorted = true
	f.SetFlowAnalysis(s) // moving blocks and deleting dead ones has not changed it
	return s
}
