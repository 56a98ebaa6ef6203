package ir

// This file builds the choices that both languages have: ?:, chains of "else if", and switches
// whose cases fall into one another.

import (
	"slices"

	"github.com/lanewise/lanewise/source"
)

// Choose adds a branch whose arms each compute some values, and returns the chosen ones.
func (b *Builder) Choose(condition *Inst, then, otherwise func() []*Inst) []*Inst {
	var values []*Inst
	arm := func(compute func() []*Inst) func() {
		headerTerminator := b.block
		return func() {
			values = compute()
			b.Br(headerTerminator.Last().Merge(), values...)
		}
	}
	merge := b.If(condition, arm(then), arm(otherwise)).Merge()
	for _, value := range values {
		merge.AddParam(value.Type(), "")
	}
	return merge.Params()
}

// A Guard is one condition of an IfChain, and what runs if it is the first that is true.
type Guard struct {
	Pos       source.Pos
	Coherent  bool
	Hint      string // the value of a BranchHint, or ""
	Condition func() *Inst
	Body      func()
}

// maxNestedGuards is the length of the longest chain that becomes nested branches. A longer one
// becomes a row of branches in a region, and so nests no deeper however long it is.
const maxNestedGuards = 8

// IfChain adds a chain of "else if".
func (b *Builder) IfChain(guards []Guard, otherwise func()) {
	switch {
	case len(guards) == 0:
		otherwise()
	case len(guards) <= maxNestedGuards:
		b.guard(guards[0], guards[0].Body, func() { b.IfChain(guards[1:], otherwise) })
	default:
		b.Region(Region, "endif", func(end *Inst) {
			for _, g := range guards {
				b.guard(g, func() { b.Arm(b.block, end, g.Body) }, nil)
			}
			otherwise()
		})
	}
}

func (b *Builder) guard(g Guard, then, otherwise func()) {
	defer b.At(g.Pos)()
	b.NoteStatement(IfNote, g.Pos)
	branch := b.If(g.Condition(), then, otherwise)
	if g.Coherent {
		branch.Decorate(Coherent)
	}
	if g.Hint != "" {
		branch.DecorateWith(BranchHint, g.Hint)
	}
}

// A Clause is a run of labels in a switch, and the code up to the next.
type Clause struct {
	Values  []*Inst
	Default bool
	// FallsThrough may be false only if control never reaches the end of Body.
	FallsThrough bool
	Body         func(done *Inst)
}

// Switch creates an arm for each clause, unless the clause before can fall into it. The arm of such a
// clause only leaves a region, and its body comes after that region. It returns the Switch.
func (b *Builder) Switch(selector *Inst, clauses []Clause) *Inst {
	if len(slices.DeleteFunc(slices.Clone(clauses), func(c Clause) bool { return !c.FallsThrough })) > maxNestedClauses {
		return b.flatSwitch(selector, clauses)
	}
	done := b.NewBlock("endswitch")
	// ends has, for each clause, where it goes when its body runs out.
	ends := slices.Repeat([]*Inst{done}, len(clauses))
	for n := range max(len(clauses)-1, 0) {
		if clauses[n].FallsThrough {
			ends[n] = b.NewBlock("case")
		}
	}
	merges := append(slices.DeleteFunc(slices.Clone(ends), func(end *Inst) bool { return end == done }), done)
	for _, merge := range slices.Backward(merges[1:]) {
		body := b.NewBlock("body")
		b.Do(Region, merge, body)
		b.SetBlock(body)
	}
	branch, arms := b.dispatch(selector, clauses, merges[0], done)
	for n, start := range arms {
		if n > 0 && ends[n-1] != done {
			b.Arm(start, ends[n-1], nil)
			start = ends[n-1]
		}
		b.Arm(start, ends[n], func() { clauses[n].Body(done) })
	}
	b.SetBlock(done)
	return branch
}

// maxNestedClauses is how many clauses of a switch may fall through before it is built flat.
const maxNestedClauses = 8

// flatSwitch nests no deeper however many clauses fall through. It finds the number of the clause
// to start at, and then runs each from that one on, until one breaks.
func (b *Builder) flatSwitch(selector *Inst, clauses []Clause) (branch *Inst) {
	numberType := selector.Type().WithElement(b.Type(I32))
	b.Region(Region, "endswitch", func(done *Inst) {
		chosen := b.NewBlock("chosen")
		var arms []*Inst
		branch, arms = b.dispatch(selector, clauses, chosen, done)
		for n, arm := range arms {
			AtEnd(arm).Br(chosen, b.Int(numberType, n))
		}
		b.SetBlock(chosen)
		first := chosen.AddParam(numberType, "first")
		for n, clause := range clauses {
			b.If(b.Compare(SLe, first, b.Int(numberType, n)), func() { clause.Body(done) }, nil)
		}
	})
	return branch
}

// dispatch adds the Switch instruction, and returns it and the first block of each clause's arm.
func (b *Builder) dispatch(selector *Inst, clauses []Clause, merge, done *Inst) (branch *Inst, arms []*Inst) {
	arms = make([]*Inst, len(clauses))
	var otherwise *Inst
	var table []*Inst
	for n, clause := range clauses {
		arms[n] = b.NewBlock("case")
		if clause.Default {
			otherwise = arms[n]
		}
		for _, value := range clause.Values {
			table = append(table, value, arms[n])
		}
	}
	if otherwise == nil {
		otherwise = b.NewBlock("default")
		AtEnd(otherwise).Br(done)
	}
	return b.Do(Switch, slices.Concat([]*Inst{merge, selector, otherwise}, table)...), arms
}
