package explore

// This file describes a function's control flow, and says where its lanes can part.

import (
	"strconv"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

type branch struct {
	block *protocol.Block
	pos   source.Pos
}

func isChoice(jump *ir.Inst) bool { return jump.Op == ir.If || jump.Op == ir.Switch }

func (w *Observer) graph(f *ir.Inst) []protocol.Block {
	index := map[*ir.Inst]int{}
	for block := range f.Children() {
		index[block] = len(index)
	}
	blocks := make([]protocol.Block, len(index))
	for block := range f.Children() {
		node, jump := &blocks[index[block]], block.Last()
		if node.Name = w.names.Block(block); !jump.Pos.InLibrary() {
			node.Place = jump.Pos.Place()
		}
		for n, next := range jump.Successors() {
			node.Edges = append(node.Edges, protocol.Edge{To: index[next], Label: edgeLabel(jump, n, next)})
		}
		if isChoice(jump) && w.module.PerThread {
			w.undecided = append(w.undecided, branch{node, jump.Pos})
		} else if isChoice(jump) {
			node.Branch = kindOfBranch(jump.Condition())
		}
	}
	return blocks
}

func edgeLabel(jump *ir.Inst, n int, next *ir.Inst) (label string) {
	if jump.Op == ir.If {
		return strconv.FormatBool(n == 0)
	}
	if jump.Op != ir.Switch {
		return ""
	}
	otherwise, cases := jump.Cases()
	if next == otherwise {
		return "default"
	}
	for _, c := range cases {
		if c.Arm == next && label != "" {
			return label + ", …"
		} else if c.Arm == next {
			label = strconv.FormatInt(c.Value.Signed(), 10)
		}
	}
	return label
}

func kindOfBranch(condition *ir.Inst) protocol.Branch {
	if condition.Op == ir.Not {
		condition = condition.Arg(0)
	}
	switch {
	case condition.HasLanes():
		return protocol.DivergentBranch
	case condition.Op == ir.Any || condition.Op == ir.All:
		return protocol.MaskBranch
	}
	return protocol.UniformBranch
}

// Undecided reports whether some graph has a branch whose kind is not yet known.
func (w *Observer) Undecided() bool { return len(w.undecided) > 0 }

// DecideBranches is called when the module has just been given lanes. A branch in per-thread code
// diverges if any branch that has come of it does.
func (w *Observer) DecideBranches() {
	kinds := map[source.Pos]protocol.Branch{}
	for f := range w.module.Funcs() {
		for block := range f.Children() {
			if jump := block.Last(); isChoice(jump) && jump.Pos.IsValid() && kinds[jump.Pos] != protocol.DivergentBranch {
				kinds[jump.Pos] = kindOfBranch(jump.Condition())
			}
		}
	}
	for _, b := range w.undecided {
		b.block.Branch = kinds[b.pos]
	}
	w.undecided = nil
}
