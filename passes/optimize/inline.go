package optimize

// The inline pass copies functions into their callers. It works from the leaves of the call graph
// up and cleans each function as it goes, so that it judges a callee by its real size.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// Sizes, in instructions.
const (
	// smallFuncSize is the size up to which a function is inlined wherever it is called.
	smallFuncSize = 40
	// smallFuncSizeInLoop is that size for a call in a loop. A call spills every live vector register.
	smallFuncSizeInLoop = 200
	// smallFuncSizeOnLocals is that size for a thread's call that is passed the address of a variable.
	// Unless the call goes, every access to that variable is a gather or a scatter.
	smallFuncSizeOnLocals = 800
	// largeFuncSize is the size past which a function is not made larger unless the source asks for it,
	// and is not itself moved into its only caller.
	largeFuncSize = 3000
	// hugeFuncSize is the size past which nothing at all is inlined into a function.
	hugeFuncSize = 30000
	// maxInlineChain is how many times over a function that is not small may be copied from callee
	// to caller. Without it, a long chain of calls would take time as the square of its length.
	maxInlineChain = 12
	// maxInlineDepth keeps inlining from nesting constructs more deeply than a browser's stack allows.
	maxInlineDepth = 100
)

// A funcSummary is what the inliner knows of a function that it has finished with.
type funcSummary struct {
	size, depth int
	// chain is the length of the longest chain of calls that has been inlined into it.
	chain int
	// usesStack marks a function whose storage must be given back each time it returns.
	usesStack bool
}

func Inline(c *rewrite.Context) {
	calls := analysis.NewCallGraph(c.Module)
	finished := map[*ir.Inst]funcSummary{}
	for _, f := range calls.BottomUp {
		chain := inlineCallsIn(c, f, finished)
		if chain > 0 {
			CleanUp(c, f)
		}
		if !calls.Recursive[f] && !f.Has(ir.NoInline) && !f.Has(ir.Serial) {
			finished[f] = summarize(f, chain)
		}
	}
	PruneSymbols(c.Module)
}

func summarize(f *ir.Inst, chain int) funcSummary {
	summary := funcSummary{chain: chain}
	for inst := range f.Insts() {
		summary.size++
		summary.usesStack = summary.usesStack || inst.Op == ir.StackAlloc
	}
	for _, c := range analysis.GetStructure(f).Constructs {
		summary.depth = max(summary.depth, c.Depth)
	}
	return summary
}

// inlineCallsIn returns the length of the longest chain of calls that it has inlined.
func inlineCallsIn(c *rewrite.Context, f *ir.Inst, finished map[*ir.Inst]funcSummary) (chain int) {
	s, size := analysis.GetStructure(f), f.Size()
	var chosen []*ir.Inst
	for call := range f.Insts() {
		callee := analysis.Callee(call)
		summary, ok := finished[callee]
		if !ok {
			continue
		}
		around := s.Enclosing(call.Parent())
		if summary.usesStack || size > hugeFuncSize || around.Depth+summary.depth > maxInlineDepth {
			continue
		}
		limit, passesLocals := smallFuncSize, c.Module.PerThread && slices.ContainsFunc(call.Args(), isLocalAddress)
		switch {
		case callee.OnlyUser() == call && summary.chain < maxInlineChain:
			limit = largeFuncSize
		case size > largeFuncSize:
			limit = smallFuncSize / 4
		case passesLocals:
			limit = smallFuncSizeOnLocals
		case rewrite.EnclosingLoop(around) != nil:
			limit = smallFuncSizeInLoop
		}
		if summary.size <= limit || callee.Has(ir.Inline) && c.MayCopy(summary.size) {
			chosen = append(chosen, call)
			size, chain = size+summary.size, max(chain, summary.chain+1)
		}
	}
	// From the last call to the first, each split of a block has little to move.
	for _, call := range slices.Backward(chosen) {
		callee := call.Arg(0)
		if !callee.Has(ir.Library) {
			c.Remark(call.Pos, "inlined %s (%d instructions)", callee.Name(), finished[callee].size)
		}
		rewrite.InlineCall(call)
	}
	return chain
}

func isLocalAddress(value *ir.Inst) bool { return analysis.Root(value).Op == ir.Var }
