package generics

// The infer-any-value-size pass decides how many bytes the payload of each interface's values has:
// the most that any conforming type needs. A conforming type may itself contain values of other
// interfaces, so those are sized first.

import (
	"slices"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// maxPayloadSize is the size in bytes of the largest payload.
const maxPayloadSize = 32767

type sizeInferrer struct {
	*rewrite.Context
	tables map[*ir.Inst][]*ir.Inst
	sized  map[*ir.Inst]bool
	// path has the interfaces being sized, and how each led to the next.
	path []sizingStep
}

type sizingStep struct {
	of, table *ir.Inst
	field     string
}

func InferAnyValueSize(c *rewrite.Context) {
	z := &sizeInferrer{Context: c, tables: analysis.Conformances(c.Module), sized: map[*ir.Inst]bool{}}
	for symbol := range c.Module.Root.Children() {
		if symbol.Op == ir.Interface && !c.Failed() {
			z.size(symbol)
		}
	}
}

func conformingType(table *ir.Inst) *ir.Inst { return table.FindMember(ir.ThisKey).Arg(1) }

func (z *sizeInferrer) size(of *ir.Inst) {
	if start := slices.IndexFunc(z.path, func(step sizingStep) bool { return step.of == of }); start >= 0 {
		z.reportCycle(z.path[start:])
		return
	}
	if z.sized[of] || len(z.tables[of]) == 0 || of.Has(ir.COM) {
		return
	}
	for _, table := range z.tables[of] {
		rewrite.EachContainedType(conformingType(table), func(t *ir.Inst, field string) bool {
			if t.Op == ir.Interface {
				z.path = append(z.path, sizingStep{of, table, field})
				z.size(t)
				rewrite.Pop(&z.path)
			}
			return !z.Failed()
		})
	}
	if z.sized[of] = true; !z.Failed() {
		z.fit(of)
	}
}

func (z *sizeInferrer) reportCycle(cycle []sizingStep) {
	var text strings.Builder
	for _, step := range cycle {
		text.WriteString(step.of.Name() + " -> " + rewrite.FormatType(conformingType(step.table)) + step.field + " -> ")
	}
	first := cycle[0]
	z.Diagnostics.Errorf(first.table.Pos, "%s conforms to %s and also contains one, so neither has a size: %s%s; a pointer would break the cycle",
		rewrite.FormatType(conformingType(first.table)), first.of.Name(), text.String(), first.of.Name())
}

// fit gives an interface the size of its largest type, or checks its types against the size it has.
func (z *sizeInferrer) fit(of *ir.Inst) {
	l := analysis.NewLayout(z.Module)
	limit, limitText := maxPayloadSize, "the limit for any interface"
	if size, ok := of.Decoration[int](ir.AnyValueSize); ok {
		limit, limitText = size, "its [anyValueSize]"
	}
	var largest *ir.Inst
	for _, table := range z.tables[of] {
		t := conformingType(table)
		if largest == nil || l.PackedSize(t) > l.PackedSize(largest) {
			largest = t
		}
		if l.PackedSize(t) > limit {
			z.Diagnostics.Errorf(table.Pos, "%s takes %d bytes, but a value of %s contains at most %d, which is %s", rewrite.FormatType(t), l.PackedSize(t), of.Name(), limit, limitText)
			z.Diagnostics.Notef(of.Pos, "%s is declared here", of.Name())
		}
		if contained := rewrite.FindContainedType(t, isUnpackable); contained != nil && isValueType(of) {
			z.Diagnostics.Errorf(table.Pos, "a value of %s cannot contain %s, since %s cannot be copied as raw bytes", of.Name(), rewrite.FormatType(t), rewrite.FormatType(contained))
		}
	}
	if of.Has(ir.AnyValueSize) {
		z.Remark(of.Pos, "%s: %d bytes, as declared; the largest type, %s, takes %d", of.Name(), limit, rewrite.FormatType(largest), l.PackedSize(largest))
		return
	}
	of.DecorateWith(ir.AnyValueSize, l.PackedSize(largest))
	z.Remark(of.Pos, "%s: %d bytes, set by %s", of.Name(), analysis.PayloadSize(of), rewrite.FormatType(largest))
}

func isUnpackable(t *ir.Inst) bool { return t.Op == ir.OpenArray || t.Has(ir.Unpackable) }

// isValueType reports whether an interface is used as more than a constraint.
func isValueType(of *ir.Inst) bool {
	for use := range of.Uses() {
		if user := use.User(); user.Op != ir.WitnessType && (!user.Op.IsInterned() || isMentioned(user)) {
			return true
		}
	}
	return false
}
