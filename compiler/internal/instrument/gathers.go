package instrument

// This file says why each gather and scatter that the optimizer left is one, and what would cure it.

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

// A Gather is an access that is made one lane at a time.
type Gather struct {
	protocol.Place
	// Kind is "gather" or "scatter".
	Kind string `json:"kind"`
	Why  string `json:"why"`
	Cure string `json:"cure"`
}

func (t *Instrumenter) explainGathers() []Gather {
	found, seen := []Gather{}, map[Gather]bool{}
	vectors := map[vectorAccess]bool{}
	for _, access := range t.find(func(i *ir.Inst) bool { return i.Op == ir.MaskedLoad || i.Op == ir.MaskedStore }) {
		vectors[vectorAccessFor(access)] = true
	}
	for _, access := range t.find(func(i *ir.Inst) bool { return i.Op == ir.Gather || i.Op == ir.Scatter }) {
		rootCause := findRootCause(access.Arg(0))
		if isStrided := rootCause == nil || rootCause.Op == ir.Mul; t.program.IsSlang && isStrided && vectors[vectorAccessFor(access)] {
			continue // a texture's path for another texel format, beside the vector access that runs
		}
		why, cure := t.explain(access)
		for _, pos := range userPositions(access) {
			g := Gather{protocol.Place{File: pos.File.Name, Line: int(pos.Line)}, access.Op.String(), why, cure}
			// A struct is many accesses, and a foreach has two copies of each.
			if here := (Gather{Place: pos.Place(), Kind: g.Kind}); !seen[g] && !seen[here] {
				seen[g], seen[here], g.Place = true, true, here.Place
				found = append(found, g)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b Gather) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
	})
	return found
}

// A vectorAccess names the reads or the writes at one of the user's positions, or in a library function.
type vectorAccess struct {
	pos    source.Pos
	writes bool
}

func vectorAccessFor(access *ir.Inst) vectorAccess {
	if access.Pos.InProgram() {
		return vectorAccess{access.Pos, access.Op.WritesMemory()}
	}
	return vectorAccess{access.Func().Pos, access.Op.WritesMemory()}
}

// userPositions returns the position of an access or, if it is the library's, of the calls that lead to it.
func userPositions(access *ir.Inst) (found []source.Pos) {
	seen := map[*ir.Inst]bool{}
	for pending := []*ir.Inst{access}; len(pending) > 0; pending = pending[1:] {
		if pending[0].Pos.InProgram() {
			found = append(found, pending[0].Pos)
		} else if f := pending[0].Func(); f != nil && !seen[f] {
			seen[f] = true
			pending = append(pending, f.Users()...)
		}
	}
	return found
}

// say picks the wording for the program's language.
func (t *Instrumenter) say(ispc, slang string) string {
	if t.program.IsSlang {
		return slang
	}
	return ispc
}

func (t *Instrumenter) explain(access *ir.Inst) (why, cure string) {
	address, value := access.Arg(0), access
	if access.Op == ir.Scatter {
		value = access.Arg(1)
	}
	counter := t.say("the foreach index or programIndex", "the thread's x")
	offsets, rootCause := constantOffsets(address), findRootCause(address)
	tile, isTiled := t.explainTile(address)
	switch size := value.Type().Element().ByteSize(); {
	case analysis.Root(address).Op == ir.Var && t.program.IsSlang && offsets != nil:
		return "Each lane has its own copy of this variable in memory, because its address is passed on or it has a member that is not 32 bits wide.",
			"Mark each function that takes it [ForceInline], and use only 32-bit types in it."
	case offsets != nil && isTiled && !isEvenlySpaced(offsets):
		return tile.why, tile.cure
	case offsets != nil:
		return t.explainOffsets(offsets, size, counter)
	case analysis.Root(address).Op == ir.Var:
		return "A local array is indexed by a value that differs between lanes.",
			"Index it by something that all lanes share, such as " + t.say("a uniform loop counter", "the counter of a loop with a fixed count") + ", and select the element that each lane wants."
	}
	switch {
	case rootCause == nil || rootCause.Op == ir.Param && rootCause.Parent().Prev() != nil:
		return "The index is carried through a loop or a branch in which lanes can go different ways.",
			"Compute it afresh as " + counter + " plus a value that all lanes share."
	case rootCause.Op == ir.Param:
		return "The index or pointer is a parameter, and this function is not inlined, so nothing is known of its lanes.",
			t.say("Make the function inline, or the parameter uniform.", "Mark the function [ForceInline].")
	case rootCause.Op.ReadsMemory():
		return "The index or pointer comes from memory or from a call, so each lane can be anywhere.",
			"If you choose the order of the data, store it in the order that it is used. Otherwise this is needed: do it once, outside inner loops."
	case rootCause.Op == ir.FToS || rootCause.Op == ir.FToU:
		return "The index is converted from a floating-point value that differs between lanes.",
			"A lookup like this is needed. For a small table, computing the value is often quicker."
	case isTiled:
		return tile.why, tile.cure
	case !t.program.IsSlang && isSOAIndex(rootCause):
		return "The index is split into a soa block and a slot, and the gang is not known to start at a multiple of programCount.",
			"Start the foreach at 0, skip unwanted elements with an if, and add no offset to its index."
	case rootCause.Op == ir.Mul:
		return "The index is multiplied by a value that is only known at run time, as in walking down a column.",
			"Walk along rows: let " + counter + " be the term that is added, not the one that is multiplied. If channels are interleaved, give each an array of its own."
	case rootCause.Op == ir.Select || rootCause.Op >= ir.SMin && rootCause.Op <= ir.UMax:
		return "The index is clamped or chosen for each lane, so neighbouring lanes may not be next to each other.",
			"Handle the edges apart, or pad the data, so that the rest needs no clamp."
	}
	return "The index goes through a division, a remainder or bit operations, which hide how the lanes are related.",
		"Make it " + counter + " plus a value that all lanes share." + t.say(" A foreach over two dimensions needs no division.", " A dispatch in two dimensions needs no division.")
}

func (t *Instrumenter) explainOffsets(offsets *ir.Inst, size int, counter string) (why, cure string) {
	if !isEvenlySpaced(offsets) {
		return "The lanes' addresses follow a fixed pattern, but are not in one row.",
			"Let neighbouring lanes use neighbouring elements." + t.say(fmt.Sprintf(" For soa data, use soa<%d>.", t.module.Lanes), "")
	}
	stride := int(int32(offsets.Lane(1) - offsets.Lane(0)))
	switch stride {
	case 0:
		return "All lanes use the same address.", t.say("Combine the lanes first, with reduce_add, reduce_min or reduce_max, and store one uniform value.", "If several threads store there, use an atomic. If only one does, this costs little.")
	case -size:
		return "The lanes run backwards through memory.", "Let the index rise with " + counter + "."
	}
	return fmt.Sprintf("Neighbouring lanes are %d bytes apart, not %d, as with one member of an array of structs.", stride, size),
		t.say(fmt.Sprintf("Give each member an array of its own or, unless the array is an export's parameter, declare it soa<%d>.", t.module.Lanes),
			"Give each member or component a buffer of its own.")
}

func isEvenlySpaced(offsets *ir.Inst) bool {
	for n := range offsets.Type().LaneCount() {
		if uint32(offsets.Lane(n)-offsets.Lane(0)) != uint32(n)*uint32(offsets.Lane(1)-offsets.Lane(0)) {
			return false
		}
	}
	return true
}

// isSOAIndex reports whether rootCause is one of a shift and a mask that split a consecutive index.
func isSOAIndex(rootCause *ir.Inst) bool {
	isSplitBy := func(op ir.Op) bool {
		return slices.ContainsFunc(rootCause.Arg(0).Users(), func(user *ir.Inst) bool { return user.Op == op })
	}
	return (rootCause.Op == ir.SShr || rootCause.Op == ir.And) && isSplitBy(ir.SShr) && isSplitBy(ir.And) && findRootCause(rootCause.Arg(0)) == nil
}

// constantOffsets returns the constant by which the lanes of an address differ, or nil.
func constantOffsets(address *ir.Inst) *ir.Inst {
	if address.Op == ir.Splat {
		return address.Module().Ramp(address.Type().LaneCount(), 0, 0)
	}
	if address.Op == ir.Offset && address.Arg(0).Op == ir.Splat && address.Arg(1).Op == ir.Const {
		return address.Arg(1)
	}
	return nil
}

// findRootCause returns the instruction that best explains why an address's lanes are unrelated.
// Data counts for more than the arithmetic on it, since rewriting that would not help.
func findRootCause(address *ir.Inst) (rootCause *ir.Inst) {
	seen, best := map[*ir.Inst]bool{}, 0
	for pending := []*ir.Inst{address}; len(pending) > 0; pending = pending[1:] {
		i := pending[0]
		if seen[i] || !i.HasLanes() || i.Op == ir.Const || i.Op == ir.Splat {
			continue
		}
		seen[i] = true
		rank, args := 2, i.Args()
		switch {
		case i.Op.ReadsMemory() || i.Op == ir.FToS || i.Op == ir.FToU:
			rank, args = 5, nil
		case i.Op == ir.Field:
			rank, args, i = 5, nil, i.Arg(0)
		case i.Op == ir.Param:
			rank = 4
		case i.Op == ir.Select:
			rank, args = 3, args[1:]
		case i.Op >= ir.SMin && i.Op <= ir.UMax:
			rank = 3
		case i.Op == ir.Add || i.Op == ir.Sub || i.Op == ir.Offset || (i.Op == ir.Mul || i.Op == ir.Shl) && i.Arg(1).IsSplatConst():
			rank = 0
		case i.Op.IsDivision():
			args = args[:1] // the divisor has a select in it, for the sake of inactive lanes
		case i.Op == ir.Mul:
			rank = 1
		}
		if pending = append(pending, args...); rank > best {
			rootCause, best = i, rank
		}
	}
	return rootCause
}
