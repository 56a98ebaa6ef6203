package generics

// The deduplicate-generics pass saves specialization from making the same function many times.
// A generic function that makes no use of its parameters is hoisted out of its generic, and of
// generic functions that differ only in their names, one is kept.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
)

func DeduplicateGenerics(c *rewrite.Context) {
	// Merging two callees can make their callers equal, and hoisting one can free its caller.
	for changed := true; changed; {
		changed = false
		originals := map[string]*ir.Inst{}
		symbols := map[*ir.Inst]int{}
		for generic := range c.Module.Root.Children() {
			if generic.Op != ir.Generic || generic.Last().Op != ir.Func {
				continue
			}
			if hoistOutOfGeneric(generic) {
				changed = true
				continue
			}
			text := fingerprint(generic, symbols)
			if original := originals[text]; original != nil {
				c.Remark(generic.Last().Pos, "%s is the same as %s", generic.Name(), original.Name())
				generic.Replace(original)
				changed = true
			} else {
				originals[text] = generic
			}
		}
	}
}

// hoistOutOfGeneric replaces a generic by what it makes, if that is the same for all arguments.
func hoistOutOfGeneric(generic *ir.Inst) bool {
	if slices.ContainsFunc(generic.GenericParams(), isMentioned) {
		return false
	}
	for use := range generic.Uses() {
		if use.User().Op != ir.Specialize || use.Index() != 0 {
			return false // a witness table has it, to be specialized after a lookup
		}
	}
	inner := generic.Last()
	inner.SetName(generic.Name())
	inner.MoveBefore(generic)
	for _, specialization := range generic.Users() {
		specialization.ReplaceUses(inner)
	}
	generic.Delete()
	return true
}

// isMentioned reports whether some placed instruction refers to value, however indirectly.
func isMentioned(value *ir.Inst) bool {
	for use := range value.Uses() {
		if user := use.User(); !user.Op.IsInterned() || isMentioned(user) {
			return true
		}
	}
	return false
}

// fingerprint returns a text that two generics share only if they mean the same. symbols numbers
// the things outside them.
func fingerprint(generic *ir.Inst, symbols map[*ir.Inst]int) string {
	var inside []*ir.Inst
	local := map[*ir.Inst]int{}
	var collect func(inst *ir.Inst)
	collect = func(inst *ir.Inst) {
		local[inst], inside = len(inside), append(inside, inst)
		for child := range inst.Children() {
			collect(child)
		}
	}
	collect(generic)
	var text strings.Builder
	var describe, refer func(inst *ir.Inst)
	describe = func(inst *ir.Inst) {
		fmt.Fprintf(&text, "(%d %d", inst.Op, len(inst.Decorations()))
		for _, d := range inst.Decorations() {
			text.WriteString(d.String())
		}
		refer(inst.Type())
		for n := range inst.NumArgs() {
			refer(inst.Arg(n))
		}
		text.WriteByte(')')
	}
	refer = func(inst *ir.Inst) {
		if n, ok := local[inst]; ok {
			fmt.Fprintf(&text, " %%%d", n)
		} else if inst.IsOpen() {
			describe(inst)
		} else {
			if symbols[inst] == 0 {
				symbols[inst] = len(symbols) + 1
			}
			fmt.Fprintf(&text, " @%d", symbols[inst])
		}
	}
	for _, inst := range inside {
		describe(inst)
	}
	return text.String()
}
