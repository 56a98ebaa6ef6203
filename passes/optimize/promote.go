package optimize

// The promote pass turns variables into SSA values. A variable qualifies if it is only loaded and
// stored at constant offsets; each partition of it that is accessed becomes a value of its own.
//
// Structured control flow makes this short. A partition can only have different values on the jumps
// to a merge block or a loop header if it is assigned inside that construct, so that is where
// block parameters go, and no dominance frontiers are needed.

import (
	"cmp"
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

func Promote(_ *rewrite.Context, f *ir.Inst) { PromoteVars(f, rewrite.AllVars(f)) }

// A partition is a byte range of a variable that is always accessed as a unit.
type partition struct {
	variable *ir.Inst
	typ      *ir.Inst
	offset   int
	value    *ir.Inst // its value at the point that the walk has reached
}

type promoter struct {
	*analysis.Structure
	partitionOf map[*ir.Inst]*partition // for each load and store
	assigned    map[*analysis.Construct][]*partition
	params      map[*ir.Inst][]*partition // for each block, the partitions that its new parameters carry
	undo        []assignment
}

type assignment struct {
	partition *partition
	value     *ir.Inst
}

// PromoteVars promotes those of vars that qualify, and reports whether any did.
func PromoteVars(f *ir.Inst, vars []*ir.Inst) bool {
	p := &promoter{
		partitionOf: map[*ir.Inst]*partition{},
		assigned:    map[*analysis.Construct][]*partition{},
		params:      map[*ir.Inst][]*partition{},
	}
	var addresses []*ir.Inst
	for _, v := range vars {
		addresses = append(addresses, p.partitionVariable(v)...)
	}
	if len(addresses) == 0 {
		return false
	}
	p.Structure = analysis.GetStructure(f)
	p.findAssignments()
	p.walkArm(p.Body.Arms[0])
	for _, address := range addresses {
		address.Delete()
	}
	return true
}

// partitionVariable finds the partitions of v. It returns v and the addresses made from it, or nil if v must
// stay in memory.
func (p *promoter) partitionVariable(v *ir.Inst) []*ir.Inst {
	type access struct {
		analysis.Access
		inst *ir.Inst
	}
	var accesses []access
	addresses := []*ir.Inst{v}
	for n := 0; n < len(addresses); n++ {
		for use := range addresses[n].Uses() {
			switch user := use.User(); {
			case user.Op == ir.Offset && user.Arg(1).Op == ir.Const:
				addresses = append(addresses, user)
			case (user.Op == ir.Load || user.Op == ir.Store && use.Index() == 0) && isPromotable(v, user):
				accesses = append(accesses, access{analysis.AccessOf(user), user})
			default:
				return nil
			}
		}
	}
	slices.SortStableFunc(accesses, func(a, b access) int { return cmp.Compare(a.Offset, b.Offset) })
	partitions := make([]*partition, len(accesses))
	for n, a := range accesses {
		t := rewrite.AccessType(a.inst)
		switch {
		case n == 0 || accesses[n-1].Offset+max(accesses[n-1].Size, 1) <= a.Offset:
			partitions[n] = &partition{v, t, a.Offset, v.Module().Poison(t)}
		case partitions[n-1].offset == a.Offset && canBitcast(partitions[n-1].typ, t):
			partitions[n] = partitions[n-1]
		default:
			return nil
		}
	}
	for n, a := range accesses {
		p.partitionOf[a.inst] = partitions[n]
	}
	return addresses
}

// isPromotable rules out a typed variable that is not accessed as its own type, which generic
// code may do where it knows two types to be the same.
func isPromotable(v, access *ir.Inst) bool {
	if m := v.Module(); m.RuntimeChecks && m.Masked && !analysis.AccessOf(access).InBounds() {
		return false // check-pointers must still see this access
	}
	return v.Type().Op == ir.Ptr || rewrite.AccessType(access) == v.Arg(0)
}

func canBitcast(a, b *ir.Inst) bool {
	return a == b || a.Width() == b.Width() && a.LaneCount() == b.LaneCount() && (a.Op == ir.Lanes) == (b.Op == ir.Lanes)
}

// findAssignments lists for each construct the partitions from outside it that it assigns.
func (p *promoter) findAssignments() {
	type listing struct {
		construct *analysis.Construct
		partition *partition
	}
	listed := map[listing]bool{}
	for _, block := range p.Blocks {
		for inst := range block.Children() {
			if inst.Op != ir.Store || p.partitionOf[inst] == nil {
				continue
			}
			at := p.partitionOf[inst]
			for c := p.Enclosing(block); !p.Contains(c, at.variable.Parent()) && !listed[listing{c, at}]; c = c.Parent {
				listed[listing{c, at}] = true
				p.assigned[c] = append(p.assigned[c], at)
			}
		}
	}
}

func (p *promoter) assign(at *partition, value *ir.Inst) {
	p.undo = append(p.undo, assignment{at, at.value})
	at.value = value
}

// walkArm replaces the accesses in an arm, and then forgets what the arm assigned.
func (p *promoter) walkArm(blocks []*ir.Inst) {
	start := len(p.undo)
	for _, block := range blocks {
		for _, at := range p.params[block] {
			p.assign(at, block.AddParam(at.typ, at.variable.Name()))
		}
		for inst := range block.Children() {
			if inst.Op == ir.Load || inst.Op == ir.Store {
				p.replaceAccess(inst)
			}
		}
		last, c := block.Last(), p.Opens(block)
		if c != nil {
			p.params[last.Merge()] = p.assigned[c]
			if c.IsLoop() {
				p.params[last.Target()] = p.assigned[c]
			}
		}
		if last.Op == ir.Br || last.Op == ir.Loop {
			if carried := p.params[last.Target()]; len(carried) > 0 {
				last.AppendArgs(rewrite.MapSlice(carried, func(at *partition) *ir.Inst { return at.value })...)
			}
		}
		if c != nil {
			for _, arm := range c.Arms {
				p.walkArm(arm)
			}
		}
	}
	for len(p.undo) > start {
		old := rewrite.Pop(&p.undo)
		old.partition.value = old.value
	}
}

func (p *promoter) replaceAccess(inst *ir.Inst) {
	at := p.partitionOf[inst]
	if at == nil {
		return
	}
	b := ir.Before(inst)
	if inst.Op == ir.Load {
		inst.Replace(b.Convert(ir.Bitcast, inst.Type().Element(), at.value))
		return
	}
	value := b.Convert(ir.Bitcast, at.typ.Element(), inst.Arg(1))
	rewrite.NameIfUnnamed(value, at.variable.Name())
	p.assign(at, value)
	inst.Delete()
}
