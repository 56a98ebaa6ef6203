package wasm

// This file orders nodes for a stack machine. It works from the last node to the first: a value
// with one use moves down to just before it when that is safe, and so reaches it on the operand
// stack. Any other value is stored in a local.

import "slices"

// maxTreeDepth bounds recursion. A longer chain of operations is cut by a local.
const maxTreeDepth = 40

// A placement is what scheduling knows about a node.
type placement struct {
	uses    int32
	waiting int32 // the uses that are yet to be scheduled
	// span and epoch count the transfers and the writes that come before the node.
	span, epoch int32
	placed      bool
	// isPinned marks a node that must not move down to its user, and isMoved a load that has moved up.
	isPinned, isMoved bool
	// index and lastUse are positions in the function, from 1, before scheduleSpans reorders it.
	index, lastUse int32
}

// A step is one instruction of the finished function.
type step struct {
	action action
	node   *node
	// partner is the other end, when a get and a set copy one local to another.
	partner *node
	// owner is the node that the step serves, whose source position it takes.
	owner *node
}

type action uint8

const (
	run action = iota
	get
	set
	tee
	drop
)

type scheduler struct {
	unplaced []*node
	reversed []step
	// span and epoch are those of the point that the schedule has got back to.
	span, epoch int32
}

// schedule returns the steps for nodes, in the storage of the empty buffer if they fit.
func schedule(buffer []step, nodes []*node) []step {
	s := &scheduler{unplaced: nodes, reversed: slices.Grow(buffer, 3*len(nodes))}
	for _, n := range s.unplaced {
		n.span, n.epoch, n.waiting = s.span, s.epoch, n.uses
		switch n.kind {
		case transfers:
			s.span++
		case writes:
			s.epoch++
		}
	}
	for root := s.last(); root != nil; root = s.last() {
		s.span, s.epoch = root.span, root.epoch
		if root.typ != none {
			s.store(root, root)
		}
		s.place(root, 0)
	}
	slices.Reverse(s.reversed)
	return s.reversed
}

// dropUnused counts uses, and returns the nodes that have a use or an effect.
func dropUnused(nodes []*node) []*node {
	isUnused := func(n *node) bool { return n.uses == 0 && n.kind < writes }
	for _, n := range slices.Backward(nodes) {
		if !isUnused(n) {
			for _, arg := range n.args {
				arg.uses++
			}
		}
	}
	return slices.DeleteFunc(nodes, isUnused)
}

// last returns the last node that is not yet scheduled, or nil.
func (s *scheduler) last() *node {
	for len(s.unplaced) > 0 {
		if n := s.unplaced[len(s.unplaced)-1]; !n.placed {
			return n
		}
		s.unplaced = s.unplaced[:len(s.unplaced)-1]
	}
	return nil
}

func (s *scheduler) prepend(a action, n, owner *node) {
	s.reversed = append(s.reversed, step{action: a, node: n, owner: owner})
}

// store takes the value of n off the stack.
func (s *scheduler) store(n, owner *node) {
	if n.uses > 0 {
		s.prepend(set, n, owner)
	} else {
		s.prepend(drop, n, owner)
	}
}

// place schedules n, and before it the code that pushes its operands.
func (s *scheduler) place(n *node, depth int) {
	n.placed = true
	firstSet := len(s.reversed)
	for _, v := range n.sets {
		s.store(v, n)
	}
	if n.op != nil {
		s.prepend(run, n, n)
	}
	for index, arg := range slices.Backward(n.args) {
		arg.waiting--
		switch {
		case arg.kind == literal:
			s.prepend(run, arg, n)
		case depth < maxTreeDepth && s.canSink(arg):
			if arg.uses > 1 {
				s.prepend(tee, arg, arg)
			}
			if arg.kind == writes {
				s.epoch = arg.epoch
			}
			s.place(arg, depth+1)
		default:
			s.prepend(get, arg, n)
			if n.op == nil && n.sets[index].uses > 0 {
				s.reversed[len(s.reversed)-1].partner, s.reversed[firstSet+index].partner = n.sets[index], arg
			}
		}
	}
}

func (s *scheduler) canSink(n *node) bool {
	switch {
	case n.kind == variable, n.waiting > 0, n.span != s.span:
		return false
	case n.kind == reads && n.epoch != s.epoch:
		return false
	}
	// A value with several uses needs a local anyway, so it stays in order. That leaves the halves
	// of a gang interleaved, and the processor can overlap their work.
	return n.kind != writes && n.uses == 1 && !n.isPinned || n == s.last()
}
