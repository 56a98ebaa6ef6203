package optimize

// The number-values pass replaces an instruction by an earlier one that gave the same value, and
// a load by what was last loaded from or stored to its address.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// maxAvailableLoads bounds the memory contents that are kept track of at once.
const maxAvailableLoads = 48

type expression struct {
	op   ir.Op
	typ  *ir.Inst
	args [4]*ir.Inst
}

func getExpression(inst *ir.Inst) expression {
	e := expression{op: inst.Op, typ: inst.Type()}
	for n := range inst.NumArgs() {
		e.args[n] = inst.Arg(n)
	}
	return e
}

// An availableLoad is a value known to be in memory.
type availableLoad struct {
	read   expression // the load that would give it
	access analysis.Access
	value  *ir.Inst
}

type valueNumberer struct {
	*analysis.Structure
	dominators *analysis.Dominators
	// latest has the last instruction with each hash.
	latest map[uint64]*ir.Inst
}

func NumberValues(_ *rewrite.Context, f *ir.Inst) {
	s := analysis.GetStructure(f)
	v := &valueNumberer{s, analysis.GetDominators(s), make(map[uint64]*ir.Inst, f.Size())}
	v.walkArm(s.Body.Arms[0], nil)
}

func (v *valueNumberer) walkArm(blocks []*ir.Inst, known []availableLoad) {
	for _, block := range blocks {
		for inst := range block.Children() {
			if analysis.IsPure(inst) && inst.NumArgs() <= len(expression{}.args) && inst.Type().Op != ir.Tuple {
				v.reuse(inst)
			} else {
				known = trackMemory(inst, known)
			}
		}
		if c := v.Opens(block); c != nil {
			after := slices.Clone(known)
			for _, write := range findWrites(v.Structure, c) {
				after = removeClobbered(after, write)
			}
			if c.IsLoop() {
				known = after
			}
			for _, arm := range c.Arms {
				v.walkArm(arm, slices.Clone(known))
			}
			known = after
		}
	}
}

func (v *valueNumberer) reuse(inst *ir.Inst) {
	hash := inst.Hash()
	if earlier := v.latest[hash]; earlier != nil && areCongruent(earlier, inst) && v.dominators.Dominates(earlier.Parent(), inst.Parent()) {
		inst.Replace(earlier)
	} else {
		v.latest[hash] = inst
	}
}

func areCongruent(x, y *ir.Inst) bool {
	e, other := getExpression(x), getExpression(y)
	if e != other && x.Op.IsCommutative() {
		e.args[0], e.args[1] = e.args[1], e.args[0]
	}
	return e == other
}

// trackMemory returns what is known of memory after inst, which it replaces if it can.
func trackMemory(inst *ir.Inst, known []availableLoad) []availableLoad {
	known = removeClobbered(known, inst)
	switch inst.Op {
	case ir.Load, ir.MaskedLoad, ir.Gather:
		read := getExpression(inst)
		if n := slices.IndexFunc(known, func(c availableLoad) bool { return c.read == read }); n >= 0 {
			inst.Replace(known[n].value)
			return known
		}
		known = append(known, availableLoad{read, analysis.AccessOf(inst), inst})
	case ir.Store:
		read := expression{ir.Load, inst.Arg(1).Type(), [4]*ir.Inst{inst.Arg(0)}}
		known = append(known, availableLoad{read, analysis.AccessOf(inst), inst.Arg(1)})
	}
	return known[max(0, len(known)-maxAvailableLoads):]
}

func removeClobbered(known []availableLoad, inst *ir.Inst) []availableLoad {
	if !inst.Op.WritesMemory() {
		return known
	}
	return slices.DeleteFunc(known, func(c availableLoad) bool { return analysis.Clobbers(inst, c.access) })
}

// findWrites returns the instructions in c that may write to memory.
func findWrites(s *analysis.Structure, c *analysis.Construct) []*ir.Inst {
	var writes []*ir.Inst
	for _, block := range s.BlocksIn(c) {
		for inst := range block.Children() {
			if inst.Op.WritesMemory() {
				writes = append(writes, inst)
			}
		}
	}
	return writes
}
