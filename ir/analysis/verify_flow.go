package analysis

// This file checks that control flow is structured. It cannot call GetStructure, which takes that
// for granted, so it makes the same walk with more suspicion.

import "github.com/lanewise/lanewise/ir"

// MaxNesting is how deeply Verify lets constructs nest, since passes recurse over them.
const MaxNesting = 1000

type flowWalk struct {
	*verifier
	next   *ir.Inst          // the block that the walk must come to next
	owned  map[*ir.Inst]bool // the entry, the arms and the merge blocks: all but the straight-line blocks
	inside map[*ir.Inst]int  // the depth of each construct that the walk is in, by its merge block
}

// An armContext says where an arm lies.
type armContext struct {
	headerTerminator *ir.Inst // nil for the function's body
	depth            int
	unmasked         int // the depth of the innermost Unmasked, or 0
}

func (v *verifier) structure(f *ir.Inst) {
	w := &flowWalk{v, f.First(), map[*ir.Inst]bool{f.First(): true}, map[*ir.Inst]int{}}
	for block := range f.Children() {
		w.markOwnedBlocks(block.Last())
	}
	w.arm(f.First(), armContext{})
	v.at = w.next
	v.require(w.next == nil, "nothing leads to this block")
}

// markOwnedBlocks checks that a terminator's targets are blocks, and that no two constructs share one.
func (w *flowWalk) markOwnedBlocks(terminator *ir.Inst) {
	w.at = terminator
	blocks := terminator.Successors()
	if terminator.Op.OpensConstruct() {
		blocks = append(blocks, terminator.Merge())
	}
	for _, block := range blocks {
		w.require(block.Op == ir.Block, "expected a block to go to")
		if terminator.Op != ir.Br {
			w.require(!w.owned[block], "a block can be only one of the entry, an arm and a merge block, and only once")
			w.owned[block] = true
		}
	}
}

func (w *flowWalk) arm(block *ir.Inst, in armContext) {
	for block != nil {
		if w.at = block; block != w.next {
			w.fail("the block is out of order: arms come in order, between their header terminator and its merge block")
		}
		w.next = block.Next()
		last := block.Last()
		w.at, block = last, nil
		switch {
		case last.Op.OpensConstruct():
			w.construct(last, in)
			block = last.Merge()
		case last.Op == ir.Br:
			block = w.branch(last, in)
		case last.Op == ir.Return:
			w.require(in.unmasked == 0, "unmasked is left only by its own merge block")
		}
	}
}

func (w *flowWalk) construct(headerTerminator *ir.Inst, outer armContext) {
	inner := armContext{headerTerminator, outer.depth + 1, outer.unmasked}
	if inner.depth > MaxNesting {
		w.fail("constructs nest more than %d deep", MaxNesting)
	}
	if headerTerminator.Op == ir.Unmasked {
		inner.unmasked = inner.depth
	}
	w.inside[headerTerminator.Merge()] = inner.depth
	for _, first := range headerTerminator.Successors() {
		w.at = first
		w.require(headerTerminator.Op == ir.Loop || headerTerminator.Op == ir.Each || first.First().Op != ir.Param, "an arm cannot have parameters")
		w.arm(first, inner)
	}
	delete(w.inside, headerTerminator.Merge())
}

// branch checks a Br, and returns the straight-line block where its arm goes on, if there is one.
func (w *flowWalk) branch(br *ir.Inst, in armContext) *ir.Inst {
	target := br.Target()
	if depth, encloses := w.inside[target]; encloses {
		w.require(depth >= in.unmasked, "unmasked is left only by its own merge block")
		return nil
	}
	if in.headerTerminator != nil && in.headerTerminator.Op == ir.Loop && in.headerTerminator.Target() == target {
		return nil
	}
	w.require(!w.owned[target] && target.OnlyUser() == br,
		"a br goes to the merge block of a construct around it, to its loop's header from outside "+
			"any inner construct, or to a block with no other way in")
	return target
}
