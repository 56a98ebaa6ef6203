package ir

// This file has blocks, their parameters, and the branches between them.

import "slices"

// NewBlock adds an empty block to the end of the function i.
func (i *Inst) NewBlock(name string) *Inst {
	block := i.module.New(Block, nil)
	block.SetName(name)
	i.Append(block)
	return block
}

// NewBody adds an entry block to the function i, with the parameters that its type calls for.
func (i *Inst) NewBody() *Inst {
	entry := i.NewBlock("entry")
	for _, t := range i.Type().ParamTypes() {
		entry.Append(i.module.New(Param, t))
	}
	return entry
}

// Params returns the parameters of a block. Those of an entry block are the function's.
func (i *Inst) Params() []*Inst {
	var params []*Inst
	for p := i.firstChild; p != nil && p.Op == Param; p = p.next {
		params = append(params, p)
	}
	return params
}

// BodyStart returns a block's first instruction after its parameters, or nil.
func (i *Inst) BodyStart() *Inst {
	first := i.firstChild
	for first != nil && first.Op == Param {
		first = first.next
	}
	return first
}

// AddParam appends a parameter to a block. The caller adds an argument to each jump.
func (i *Inst) AddParam(t *Inst, name string) *Inst {
	p := i.module.New(Param, t)
	p.SetName(name)
	i.insert(p, i.BodyStart())
	return p
}

// RemoveParams deletes the parameters of a block that are dead, and their arguments.
func (i *Inst) RemoveParams(dead func(param *Inst) bool) {
	kept, count := make([]int, 0, 16), 0
	for p := i.firstChild; p != nil && p.Op == Param; count++ {
		next := p.next
		if dead(p) {
			p.Delete()
		} else {
			kept = append(kept, count)
		}
		p = next
	}
	if len(kept) == count {
		return
	}
	for _, jump := range i.Jumps() {
		args := make([]*Inst, len(kept))
		for to, from := range kept {
			args[to] = jump.JumpArg(from)
		}
		jump.SetJumpArgs(args...)
	}
}

// Merge returns the block where the construct that i opens ends.
func (i *Inst) Merge() *Inst { return i.Arg(0) }

// Condition returns the value that an If or Switch branches on.
func (i *Inst) Condition() *Inst { return i.Arg(1) }

// Successors returns the distinct blocks that a terminator can go to directly. Those of a
// construct are its arms: then before else, and the default first.
func (i *Inst) Successors() []*Inst { return i.appendSuccessors(make([]*Inst, 0, 2)) }

// appendSuccessors lets Successors be inlined, and so keep its result on the caller's stack.
func (i *Inst) appendSuccessors(blocks []*Inst) []*Inst {
	switch i.Op {
	case If:
		return append(blocks, i.Arg(2), i.Arg(3))
	case Switch:
		var seen Table[bool]
		for n := 2; n < i.NumArgs(); n += 2 {
			if arm := i.Arg(n); !seen.Get(arm) {
				seen.Set(arm, true)
				blocks = append(blocks, arm)
			}
		}
	case Loop, Region, Unmasked, Each, Br:
		return append(blocks, i.Target())
	}
	return blocks
}

// A Case is one value of a Switch and the arm that it selects.
type Case struct{ Value, Arm *Inst }

// Cases returns the default arm and the cases of a Switch.
func (i *Inst) Cases() (otherwise *Inst, cases []Case) {
	for n := 3; n < i.NumArgs(); n += 2 {
		cases = append(cases, Case{i.Arg(n), i.Arg(n + 1)})
	}
	return i.Arg(2), cases
}

// targetIndex returns which operand of a terminator with one successor names it.
func (i *Inst) targetIndex() int {
	if i.Op == Br {
		return 0
	}
	return 1
}

// Target returns where a terminator with one successor goes.
func (i *Inst) Target() *Inst { return i.Arg(i.targetIndex()) }

// JumpArg returns what a Br or Loop passes for parameter n of its target.
func (i *Inst) JumpArg(n int) *Inst { return i.Arg(i.targetIndex() + 1 + n) }

// JumpArgs returns what a Br or Loop passes to its target.
func (i *Inst) JumpArgs() []*Inst { return i.Args()[i.targetIndex()+1:] }

// SetJumpArgs changes what a Br or Loop passes to its target.
func (i *Inst) SetJumpArgs(args ...*Inst) {
	i.SetArgs(append(i.Args()[:i.targetIndex()+1], args...)...)
}

// IsJumpTarget reports whether u is where a Br or Loop names the block that it goes to.
func (u *Use) IsJumpTarget() bool {
	return (u.user.Op == Br || u.user.Op == Loop) && u == &u.user.operands()[u.user.targetIndex()]
}

// Jumps returns the Br and Loop instructions that go to a block, oldest first.
func (i *Inst) Jumps() []*Inst { return i.appendJumps(make([]*Inst, 0, 4)) }

func (i *Inst) appendJumps(jumps []*Inst) []*Inst {
	for u := i.firstUse; u != nil; u = u.next {
		if u.IsJumpTarget() {
			jumps = append(jumps, u.user)
		}
	}
	slices.SortFunc(jumps, byAge)
	return jumps
}

// SplitBefore moves i and all that follows it in its block to a new block, which it returns.
// The old block is left without a terminator.
func (i *Inst) SplitBefore(name string) *Inst {
	rest := i.Func().NewBlock(name)
	rest.MoveAfter(i.parent)
	for inst := i; inst != nil; {
		next := inst.next
		rest.Append(inst)
		inst = next
	}
	return rest
}
