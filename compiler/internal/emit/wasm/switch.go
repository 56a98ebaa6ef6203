package wasm

// This file selects a Switch: a block for each arm, one inside the other, and innermost a search
// that branches to the end of the block that the right arm follows.

import (
	"cmp"
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
)

const (
	// fewCases is how many cases are simply compared in turn.
	fewCases = 3
	// maxSlotsPerCase is how sparse a table may be.
	maxSlotsPerCase = 4
)

// A switchCase is a case's value, as a signed number of the Wasm type, and where it goes.
type switchCase struct {
	value int64
	to    *label
}

func (s *selector) selectSwitch(c *analysis.Construct) {
	value := s.value(c.HeaderTerminator.Condition())
	entries := map[*ir.Inst]*label{}
	var arms [][]*ir.Inst
	var headerTerminators []*node
	for _, arm := range slices.Backward(c.Arms) {
		if jump := findOnlyJump(arm); jump != nil && len(jump.JumpArgs()) == 0 {
			entries[arm[0]] = &s.passArguments(jump).label
			continue
		}
		entries[arm[0]] = &label{name: arm[0].Name()}
		arms, headerTerminators = append(arms, arm), append(headerTerminators, s.control("block", entries[arm[0]]))
	}
	otherwise, cases := c.HeaderTerminator.Cases()
	s.search(value, sortCases(cases, entries), entries[otherwise])
	for n, arm := range slices.Backward(arms) {
		s.closeBlock(headerTerminators[n])
		var next *ir.Inst
		if n == 0 {
			next = c.HeaderTerminator.Merge()
		}
		s.arm(arm, next)
	}
}

func sortCases(cases []ir.Case, entries map[*ir.Inst]*label) []switchCase {
	sorted := make([]switchCase, len(cases))
	for n, c := range cases {
		sorted[n] = switchCase{ir.SignExtend(c.Value.Bits, max(32, c.Value.Type().Width())), entries[c.Arm]}
	}
	slices.SortStableFunc(sorted, func(a, b switchCase) int { return cmp.Compare(a.value, b.value) })
	return slices.CompactFunc(sorted, func(a, b switchCase) bool { return a.value == b.value })
}

// search halves the sorted cases until they are few, or dense enough for a table.
func (s *selector) search(value *node, cases []switchCase, otherwise *label) {
	compare := func(mnemonic string, c switchCase) *node {
		return s.op(i32, value.typ.String()+"."+mnemonic, value, s.literal(value.typ, uint64(c.value)))
	}
	switch {
	case len(cases) <= fewCases:
		for _, c := range cases {
			s.branch("br_if", c.to, compare("eq", c))
		}
		s.branch("br", otherwise)
	case value.typ == i32 && span(cases) <= int64(min(maxSlotsPerCase*len(cases), maxTableTargets)):
		s.jumpTable(value, cases, otherwise)
	default:
		middle, upper := len(cases)/2, &label{}
		s.control("if", upper, compare("lt_s", cases[middle]))
		s.search(value, cases[:middle], otherwise)
		s.control("end", upper)
		s.search(value, cases[middle:], otherwise)
	}
}

func span(cases []switchCase) int64 { return cases[len(cases)-1].value - cases[0].value + 1 }

func (s *selector) jumpTable(value *node, cases []switchCase, otherwise *label) {
	first := cases[0].value
	if first != 0 {
		value = s.apply("sub", value, s.int32(first))
	}
	labels := slices.Repeat([]*label{otherwise}, int(span(cases))+1)
	otherwise.used = true
	for _, c := range cases {
		labels[c.value-first], c.to.used = c.to, true
	}
	s.control("br_table", nil, value).longImmediates = &longImmediates{labels: labels}
}
