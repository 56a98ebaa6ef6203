package gpu

// The type-atomics pass changes the type of memory that the target could not otherwise change
// atomically. WGSL has an atomic type, and such a variable can be accessed in no other way. Where
// an operation takes only words, a float is kept as its bits.

import (
	"strconv"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// An accessPath names a field or an element of a global: each field's number, or a star for any element.
type accessPath struct {
	global *ir.Inst
	steps  string
}

func TypeAtomics(c *rewrite.Context) {
	m, atomic := c.Module, map[accessPath]bool{}
	var operations, types []*ir.Inst
	for _, inst := range rewrite.AllInsts(m) {
		if isAtomicOperation(inst) && ir.RootOf(inst.Arg(1)).Op == ir.Global {
			operations, types = append(operations, inst), append(types, inst.Arg(1).Type().Arg(0))
			if needsOtherType(inst) {
				markPath(atomic, inst.Arg(1))
			}
		}
	}
	for _, global := range globalsOf(m) {
		if t := global.Arg(0); atomic[accessPath{global, ""}] {
			retype(global, planAtomics(analysis.NewLayout(m), atomic, accessPath{global, ""}, t))
			c.Remark(global.Pos, "%s is now %s", global.Name(), rewrite.FormatType(global.Arg(0)))
		}
	}
	for n, inst := range operations {
		if inst.Arg(1).Type().Arg(0) != types[n] {
			atomicInWord(inst, types[n], inst.Arg(1), m.Zero(m.Type(ir.U32)))
		}
	}
	sortAllBlocks(m)
	optimize.PruneSymbols(m)
}

// needsOtherType reports whether the target cannot do an atomic operation on memory as it is declared.
func needsOtherType(inst *ir.Inst) bool {
	t := inst.Arg(1).Type().Arg(0)
	switch capabilities := t.Module().Target.Capabilities(); {
	case capabilities.AtomicTypes:
		return true
	case !capabilities.NonWordAtomics:
		return !isWord(t)
	default:
		return t.Op == ir.F32 && inst.IntrinsicKind() == intrinsic.AtomicCompareExchange
	}
}

// markPath marks the path of an address, and those of all that it is in.
func markPath(marked map[accessPath]bool, address *ir.Inst) accessPath {
	path := accessPath{global: address}
	switch address.Op {
	case ir.FieldAddress:
		path = markPath(marked, address.Arg(0))
		path.steps += "." + strconv.Itoa(int(address.Arg(1).Bits))
	case ir.ElementAddress:
		path = markPath(marked, address.Arg(0))
		path.steps += "*"
	}
	marked[path] = true
	return path
}

func planAtomics(l *analysis.Layout, atomic map[accessPath]bool, path accessPath, t *ir.Inst) *storage {
	switch {
	case !atomic[path]:
		return directStorage(t)
	case rewrite.IsScalar(t) && !t.Module().Target.Capabilities().AtomicTypes:
		return &storage{value: t, stored: storageWordFor(t), isBits: true}
	case rewrite.IsScalar(t):
		return storage{value: t, stored: storageWordFor(t), isBits: true, isAtomic: true}.wrapped(ir.AtomicWrapper)
	}
	var members []*storage
	for n, member := range memberTypes(t) {
		step := "*"
		if t.Op == ir.Struct {
			step = "." + strconv.Itoa(n)
		}
		members = append(members, planAtomics(l, atomic, accessPath{path.global, path.steps + step}, member))
	}
	s := aggregateStorage(t, members, "_atomic")
	if t.Op == ir.Vector && !t.Module().Target.Capabilities().AtomicTypes {
		s.stored = withScalar(t, members[0].stored)
	} else if t.Op == ir.Vector {
		s.alignment = int(l.Of(t, analysis.Std430).Align)
	}
	return s
}

func storageWordFor(t *ir.Inst) *ir.Inst {
	if isWord(t) {
		return t
	}
	return t.Module().Type(ir.U32)
}
