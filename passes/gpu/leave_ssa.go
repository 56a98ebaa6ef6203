package gpu

// The leave-ssa pass gives a function the variables and scopes of a language with braces. Block
// parameters become variables again, one for all of those whose live ranges do not interfere.
// So does a value that is used after its arm has ended. An address cannot be kept in a variable, and
// is rematerialized at each use.

import (
	"cmp"
	"math"
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

func LeaveSSA(c *rewrite.Context, f *ir.Inst) {
	for _, inst := range slices.Collect(f.Insts()) {
		if !isRematerializedOperand(inst) {
			rematerializeOperands(inst, inst)
		}
	}
	optimize.PruneValues(f)
	scopes := newScopes(f)
	created := demoteBlockParams(f)
	for _, inst := range slices.Collect(f.Insts()) {
		if v := scopes.demoteIfEscaping(inst); v != nil {
			created = append(created, v)
		}
	}
	isCreated := map[*ir.Inst]bool{}
	for _, v := range created {
		if isCreated[v] = true; v.Name() != "" {
			c.Remark(v.Pos, "%s is a variable", v.Name())
		}
	}
	scopes.order = numberInsts(f)
	for _, v := range rewrite.AllVars(f) {
		scopes.declare(v, isCreated[v])
	}
}

// isRematerializedOperand reports whether inst is an address, a resource or a string, which cannot be stored in a variable.
func isRematerializedOperand(inst *ir.Inst) bool {
	return rewrite.IsPartAddress(inst) || inst.Op == ir.Load && isResourceType(inst.Type()) || isIntrinsic(inst, intrinsic.TexelAddress, intrinsic.PointerAt, intrinsic.DescriptorAt, intrinsic.AccelerationStructureAt, intrinsic.NonUniform, intrinsic.String)
}

// rematerializeOperands gives user operands of its own, computed just before the instruction at.
func rematerializeOperands(user, at *ir.Inst) {
	for n, arg := range user.Args() {
		if isRematerializedOperand(arg) {
			repeated := arg.Module().New(arg.Op, arg.Type(), arg.Args()...)
			rematerializeOperands(repeated, at)
			repeated.Pos = at.Pos
			repeated.MoveBefore(at)
			user.SetArg(n, repeated)
		}
	}
}

// numberInsts numbers the instructions of f from 1.
func numberInsts(f *ir.Inst) *ir.Table[int] {
	order, count := &ir.Table[int]{}, 0
	order.Reserve(f.Size())
	for inst := range f.Insts() {
		count++
		order.Set(inst, count)
	}
	return order
}

// A paramWeb is some block parameters that can share a variable.
type paramWeb struct {
	params []*ir.Inst
	// live has the blocks at whose start one of them is still needed.
	live     map[*ir.Inst]bool
	variable *ir.Inst
}

// computeLiveness waits until a web may be joined, since its cost is the length of the live range.
func (w *paramWeb) computeLiveness(predecessors map[*ir.Inst][]*ir.Inst) {
	if w.live != nil {
		return
	}
	param := w.params[0]
	w.live = map[*ir.Inst]bool{param.Parent(): true}
	for pending := rewrite.MapSlice(param.Users(), (*ir.Inst).Parent); len(pending) > 0; {
		if block := rewrite.Pop(&pending); !w.live[block] {
			w.live[block] = true
			pending = append(pending, predecessors[block]...)
		}
	}
}

func (w *paramWeb) overwrites(other *paramWeb) bool {
	return slices.ContainsFunc(w.params, func(param *ir.Inst) bool { return other.live[param.Parent()] })
}

func findParamWebs(f *ir.Inst, params []*ir.Inst) map[*ir.Inst]*paramWeb {
	predecessors, webs := map[*ir.Inst][]*ir.Inst{}, map[*ir.Inst]*paramWeb{}
	for block := range f.Children() {
		for _, next := range block.Last().Successors() {
			predecessors[next] = append(predecessors[next], block)
		}
	}
	for _, param := range params {
		webs[param] = &paramWeb{params: []*ir.Inst{param}}
	}
	for _, param := range params {
		for _, arg := range incomingValues(param) {
			to, from := webs[arg], webs[param]
			if to == nil || to == from || arg.Name() != param.Name() {
				continue
			}
			to.computeLiveness(predecessors)
			from.computeLiveness(predecessors)
			if to.overwrites(from) || from.overwrites(to) {
				continue
			}
			for _, joined := range from.params {
				webs[joined], to.params = to, append(to.params, joined)
			}
			for block := range from.live {
				to.live[block] = true
			}
		}
	}
	return webs
}

// demoteBlockParams returns the variables that it makes.
func demoteBlockParams(f *ir.Inst) (created []*ir.Inst) {
	params := slices.DeleteFunc(slices.Collect(f.Insts()), func(inst *ir.Inst) bool { return !isBlockParam(inst) })
	webs, order := findParamWebs(f, params), numberInsts(f)
	for _, param := range params {
		if w := webs[param]; w.variable == nil {
			w.variable = atStart(f).Local(param.Type(), param.Name())
			w.variable.Pos, created = param.Parent().Jumps()[0].Pos, append(created, w.variable)
		}
	}
	for block := range f.Children() {
		if jump := block.Last(); jump.Op == ir.Br || jump.Op == ir.Loop {
			assignParams(jump, webs, order)
		}
	}
	for _, param := range params {
		loadAtEachUse(param, webs[param].variable)
		param.Delete()
	}
	return created
}

// assignParams stores a jump's arguments, in the order in which the source computed them.
func assignParams(jump *ir.Inst, webs map[*ir.Inst]*paramWeb, order *ir.Table[int]) {
	b, params, args := ir.Before(jump), jump.Target().Params(), jump.JumpArgs()
	var changed []int
	for n, arg := range args {
		if w := webs[arg]; w != webs[params[n]] && arg.Op != ir.Poison {
			if changed = append(changed, n); w != nil {
				args[n] = b.LoadVar(w.variable) // before any store
			}
		}
	}
	rank := func(n int) int {
		if jump.Op == ir.Loop && slices.ContainsFunc(params[n].Users(), func(user *ir.Inst) bool { return user.Parent() == jump.Target() }) {
			return math.MaxInt // what the loop tests comes last, as in a for
		}
		return order.Get(jump.JumpArg(n))
	}
	slices.SortStableFunc(changed, func(x, y int) int { return cmp.Compare(rank(x), rank(y)) })
	for _, n := range changed {
		if store := b.Store(webs[params[n]].variable, args[n]); args[n].Parent() == jump.Parent() && args[n].Pos.IsValid() {
			store.Pos = args[n].Pos
		}
	}
	jump.SetJumpArgs()
}

func loadAtEachUse(value, v *ir.Inst) {
	for use := range value.Uses() {
		loadFor(use, v)
	}
}

// loadFor makes a use take its value from v, and keeps addresses next to their users.
func loadFor(use *ir.Use, v *ir.Inst) {
	first := use.User()
	for first.Prev() != nil && isRematerializedOperand(first.Prev()) {
		first = first.Prev()
	}
	use.User().SetArg(use.Index(), ir.Before(first).LoadVar(v))
}

// An armScope is an arm of a construct, or a function's body.
type armScope struct {
	outer            *armScope
	headerTerminator *ir.Inst
	depth            int
}

type armScopes struct {
	of    map[*ir.Inst]*armScope // for each block
	order *ir.Table[int]
}

func newScopes(f *ir.Inst) *armScopes {
	s, scopes := analysis.GetStructure(f), &armScopes{of: map[*ir.Inst]*armScope{}}
	for _, c := range append([]*analysis.Construct{s.Body}, s.Constructs...) {
		for _, arm := range c.Arms {
			scope := &armScope{headerTerminator: c.HeaderTerminator, depth: c.Depth}
			if c.HeaderTerminator != nil {
				scope.outer = scopes.of[c.HeaderTerminator.Parent()]
			}
			for _, block := range arm {
				scopes.of[block] = scope
			}
		}
	}
	return scopes
}

// commonScope returns the innermost scope that contains both.
func commonScope(a, b *armScope) *armScope {
	for a != b {
		if a.depth < b.depth {
			a, b = b, a
		}
		a = a.outer
	}
	return a
}

func (s *armScopes) demoteIfEscaping(inst *ir.Inst) (v *ir.Inst) {
	definingScope := s.of[inst.Parent()]
	for use := range inst.Uses() {
		if inst.Op != ir.Var && commonScope(definingScope, s.of[use.User().Parent()]) != definingScope {
			if v == nil {
				v = ir.Before(inst).Local(inst.Type(), inst.Name())
			}
			loadFor(use, v)
		}
	}
	if v != nil {
		b := rewrite.BuilderAfter(inst)
		b.Pos = inst.Pos
		b.Store(v, inst)
	}
	return v
}

// declare moves a variable to just before its first use, in the innermost scope that has them all.
// One of the source's own only moves outwards, as it may carry a value across loop iterations.
func (s *armScopes) declare(v *ir.Inst, mayMoveInwards bool) {
	users := v.Users()
	if len(users) == 0 {
		return
	}
	first := slices.MinFunc(users, func(a, b *ir.Inst) int { return cmp.Compare(s.order.Get(a), s.order.Get(b)) })
	scope := s.of[v.Parent()]
	if mayMoveInwards {
		scope = s.of[first.Parent()]
	}
	for _, user := range users {
		scope = commonScope(scope, s.of[user.Parent()])
	}
	for s.of[first.Parent()] != scope {
		first = s.of[first.Parent()].headerTerminator
	}
	for first.Prev() != nil && isRematerializedOperand(first.Prev()) {
		first = first.Prev()
	}
	v.MoveBefore(first)
}
