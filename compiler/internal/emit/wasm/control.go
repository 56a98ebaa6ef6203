package wasm

// This file selects control flow. The IR's constructs nest as Wasm's do, so each becomes a block,
// an if or a loop whose label stands for its merge block. Block parameters become variables.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
)

// A target is a merge block or a loop header, as the jumps to it see it.
type target struct {
	label
	// reached reports that a jump has been selected, even if it only falls through.
	reached bool
	// variables has one for each parameter. It is nil if there is only one jump, whose
	// arguments then simply are the parameters.
	variables []*node
}

func (s *selector) newTarget(block *ir.Inst) *target {
	t := &target{name: block.Name()}
	if params := block.Params(); len(params) > 0 && len(block.Jumps()) > 1 {
		for _, param := range params {
			s.values.Set(param, s.variable(param.Type(), param.Name()))
			t.variables = append(t.variables, s.values.Get(param))
		}
	}
	s.targets.Set(block, t)
	return t
}

// control appends an instruction that opens, closes or leaves a construct.
func (s *selector) control(name string, l *label, args ...*node) *node {
	kind := transfers
	if name == "block" {
		kind = marks
	}
	n := s.add(kind, none, name, args...)
	if l != nil {
		n.longImmediates = &longImmediates{labels: []*label{l}}
	}
	s.constants.leaveSpan()
	return n
}

func (s *selector) branch(name string, to *label, args ...*node) {
	to.used = true
	s.control(name, to, args...)
}

// block wraps what body appends in a block, if anything turns out to branch to its end.
func (s *selector) block(end *label, body func()) {
	headerTerminator := s.control("block", end)
	body()
	s.closeBlock(headerTerminator)
}

func (s *selector) closeBlock(headerTerminator *node) {
	if end := headerTerminator.labels[0]; end.used {
		s.control("end", end)
	} else {
		headerTerminator.kind = pure // and unused, so it is dropped
	}
}

// arm selects a sequence of blocks. Running off its end goes to the block next.
func (s *selector) arm(blocks []*ir.Inst, next *ir.Inst) {
	defer s.scopingArm()()
	for _, block := range blocks {
		s.body(block)
		last := block.Last()
		switch {
		case last.Op.OpensConstruct():
			if !s.construct(s.frame.structure.Opens(block)) {
				s.control("unreachable", nil)
				return
			}
		case last.Op == ir.Br:
			if to := s.passArguments(last); to != nil && last.Target() != next {
				s.branch("br", &to.label)
			}
		case last.Op == ir.Return:
			var results []*node
			for _, v := range last.Args() {
				results = append(results, s.components(v)...)
			}
			s.leaveFrame()
			s.control("return", nil, s.storeExtraResults(results)...)
		default:
			s.control("unreachable", nil)
		}
	}
}

// passArguments gives the parameters of a jump's target their values. It returns nil if the
// target is just the next block of the arm.
func (s *selector) passArguments(jump *ir.Inst) *target {
	to := s.targets.Get(jump.Target())
	move := &node{pos: s.pos, kind: writes, typ: none}
	for n, param := range jump.Target().Params() {
		if !param.IsUsed() {
			continue
		}
		arg := s.value(jump.JumpArg(n))
		if arg.name == "" {
			arg.name = param.Name()
		}
		if to == nil || to.variables == nil {
			s.values.Set(param, arg)
		} else if arg != to.variables[n] {
			// All the arguments are pushed before any is stored, so they may be permuted.
			move.args, move.sets = append(move.args, arg), append(move.sets, to.variables[n])
		}
	}
	if len(move.args) > 0 {
		s.nodes = append(s.nodes, move)
	}
	if to != nil {
		to.reached = true
	}
	return to
}

// construct selects c, and reports whether its merge block can be reached.
func (s *selector) construct(c *analysis.Construct) bool {
	merge := s.newTarget(c.HeaderTerminator.Merge())
	branches := c.HeaderTerminator.Op == ir.If || c.HeaderTerminator.Op == ir.Switch
	if c.HeaderTerminator.Op == ir.Unmasked || branches && c.HeaderTerminator.Condition().HasLanes() {
		s.unsupported()
		return false
	}
	switch c.HeaderTerminator.Op {
	case ir.If:
		s.selectIf(c, &merge.label)
	case ir.Switch:
		s.block(&merge.label, func() { s.selectSwitch(c) })
	case ir.Loop:
		s.hoistingConstants(func() { s.loop(c, &merge.label) })
	default:
		s.block(&merge.label, func() { s.arm(c.Arms[0], c.HeaderTerminator.Merge()) })
	}
	return merge.reached
}

func (s *selector) loop(c *analysis.Construct, end *label) {
	header := s.newTarget(c.HeaderTerminator.Target())
	s.passArguments(c.HeaderTerminator)
	s.block(end, func() {
		s.control("loop", &header.label)
		s.arm(c.Arms[0], c.HeaderTerminator.Merge())
		s.control("end", &header.label)
	})
}

// findOnlyJump returns the Br that is the whole of an arm, or nil if the arm does more.
func findOnlyJump(arm []*ir.Inst) *ir.Inst {
	if first := arm[0].First(); len(arm) == 1 && first.Op == ir.Br {
		return first
	}
	return nil
}

func (s *selector) selectIf(c *analysis.Construct, end *label) {
	condition, merge := c.HeaderTerminator.Condition(), c.HeaderTerminator.Merge()
	for n, arm := range c.Arms {
		if jump := findOnlyJump(arm); jump != nil && jump.Target() != merge {
			s.block(end, func() {
				// Nothing reads a merge block's parameters before it, so they can be set either way.
				to := s.passArguments(jump)
				s.branch("br_if", &to.label, s.condition(condition, n == 0))
				s.arm(c.Arms[1-n], merge)
			})
			return
		}
	}
	then, otherwise, expected := c.Arms[0], c.Arms[1], true
	if jump := findOnlyJump(then); jump != nil && len(jump.JumpArgs()) == 0 {
		then, otherwise, expected = otherwise, then, false
	}
	s.control("if", end, s.condition(condition, expected))
	s.arm(then, merge)
	s.control("else", end)
	s.arm(otherwise, merge)
	s.control("end", end)
}
