package ir

// This file has the tree that instructions sit in: a module contains functions and globals, a
// function contains blocks, and a block contains its parameters, its body and last its terminator.

import "iter"

// Parent returns the instruction that contains i. Interned and deleted instructions have none.
func (i *Inst) Parent() *Inst { return i.parent }

// Prev returns the sibling before i, or nil.
func (i *Inst) Prev() *Inst {
	if i.prev == nil || i.prev.next == nil {
		return nil
	}
	return i.prev
}

// Next returns the sibling after i, or nil.
func (i *Inst) Next() *Inst { return i.next }

// First returns i's first child, or nil. That of a function is its entry block.
func (i *Inst) First() *Inst { return i.firstChild }

// Last returns i's last child, or nil. That of a finished block is its terminator.
func (i *Inst) Last() *Inst {
	if i.firstChild == nil {
		return nil
	}
	return i.firstChild.prev
}

// Children yields i's children in order. The caller may move or delete the child it is given;
// instructions inserted directly after that child are passed over.
func (i *Inst) Children() iter.Seq[*Inst] {
	return func(yield func(*Inst) bool) {
		for child := i.firstChild; child != nil; {
			next := child.next
			if !yield(child) {
				return
			}
			child = next
		}
	}
}

// Insts yields the children of each of a function's blocks, on the terms of Children.
func (i *Inst) Insts() iter.Seq[*Inst] {
	return func(yield func(*Inst) bool) {
		// Ranging over Children here would allocate for each block, wherever this is not inlined.
		var nextBlock, next *Inst
		for block := i.firstChild; block != nil; block = nextBlock {
			nextBlock = block.next
			for inst := block.firstChild; inst != nil; inst = next {
				if next = inst.next; !yield(inst) {
					return
				}
			}
		}
	}
}

// Size returns how many instructions a function has.
func (i *Inst) Size() int {
	size := 0
	for range i.Insts() {
		size++
	}
	return size
}

// Func returns the function that contains i, or nil.
func (i *Inst) Func() *Inst {
	p := i.parent
	for p != nil && p.Op != Func {
		p = p.parent
	}
	return p
}

// Detach takes i out of its parent and leaves its references alone.
func (i *Inst) Detach() {
	if i.parent == nil {
		return
	}
	i.invalidateEnclosingFlow()
	if first := i.parent.firstChild; i == first {
		i.parent.firstChild = i.next
	} else if i.prev.next = i.next; i.next == nil {
		first.prev = i.prev
	}
	if i.next != nil {
		i.next.prev = i.prev
	}
	i.parent, i.prev, i.next = nil, nil, nil
}

// Append moves child to the end of i.
func (i *Inst) Append(child *Inst) { i.insert(child, nil) }

// MoveBefore moves i to just before next.
func (i *Inst) MoveBefore(next *Inst) { next.parent.insert(i, next) }

// MoveAfter moves i to just after prev.
func (i *Inst) MoveAfter(prev *Inst) { prev.parent.insert(i, prev.next) }

func (i *Inst) insert(child, before *Inst) {
	if child == before {
		return
	}
	if child.Op == Block && child.parent != i {
		child.Bits = i.Bits // a function counts the block IDs that it has issued
		i.Bits++
	}
	child.Detach()
	child.parent, child.next = i, before
	child.invalidateEnclosingFlow()
	switch first := i.firstChild; before {
	case first:
		child.prev, i.firstChild = child, child
		if first != nil {
			child.prev, first.prev = first.prev, child
		}
	case nil:
		child.prev, first.prev.next, first.prev = first.prev, child, child
	default:
		child.prev, before.prev.next, before.prev = before.prev, child, child
	}
}

// relinkInTree makes the parent, siblings and children of old refer to its copy i.
func (i *Inst) relinkInTree(old *Inst) {
	if i.parent.firstChild == old {
		i.parent.firstChild = i
	} else {
		i.prev.next = i
	}
	if i.next != nil {
		i.next.prev = i
	} else {
		i.parent.firstChild.prev = i
	}
	for child := i.firstChild; child != nil; child = child.next {
		child.parent = i
	}
}
