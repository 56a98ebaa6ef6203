package shading

// This file prints the statements of a function.
//
// A value with one use is not printed where it is computed, but deferred to become part of its
// user's expression. If an intervening instruction could change it, it is bound to a name.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

const (
	// maxExpressionLength is the length of the longest text that becomes part of another.
	maxExpressionLength = 100
	// maxHeldValues bounds the values that each load and store is checked against.
	maxDeferredValues = 64
	// maxWGSLDepth is how deeply statements nest in WGSL, whose limit of 127 counts a switch three times.
	maxWGSLDepth = 40
)

// body is the state of the function being printed.
type body struct {
	structure *analysis.Structure
	at        *ir.Inst
	deferred  []*ir.Inst
	// effects gathers what the operands of the instruction being printed do.
	effects
	// hasMemoryAccess reports that the function accesses more than its own variables and arguments.
	hasMemoryAccess bool
	// result is what an entry point returns.
	result string
	// streams are those of a geometry shader in HLSL.
	streams []hlslStream
}

// effects lists the variables that something reads and writes. All the memory that outlives a
// function counts as one variable, the module's Root.
type effects struct {
	reads, writes []*ir.Inst
	// mustRun reports that it may not be skipped, as the right side of && may be.
	mustRun bool
}

func (e *effects) add(other effects) {
	e.reads, e.writes, e.mustRun = append(e.reads, other.reads...), append(e.writes, other.writes...), e.mustRun || other.mustRun
}

func (e effects) conflictsWith(other effects) bool {
	intersects := func(a, b []*ir.Inst) bool {
		return slices.ContainsFunc(a, func(v *ir.Inst) bool { return slices.Contains(b, v) })
	}
	return intersects(e.writes, other.reads) || intersects(e.reads, other.writes) || intersects(e.writes, other.writes)
}

// findVariables returns nothing for memory that never changes.
func (p *printer) findVariables(address *ir.Inst) []*ir.Inst {
	switch root := ir.RootOf(address); {
	case root.Op == ir.Var || root.Op == ir.Param:
		return []*ir.Inst{root}
	case root.Has(ir.ReadOnly) || slices.Contains([]ir.AddressSpace{ir.InputSpace, ir.ConstantSpace, ir.SpecializationSpace, ir.ResourceSpace}, ir.SpaceOf(root)):
		return nil
	}
	return []*ir.Inst{p.module.Root}
}

func (p *printer) getEffects(inst *ir.Inst) (e effects) {
	shared := []*ir.Inst{p.module.Root}
	switch {
	case inst.Op == ir.Load:
		e.reads = p.findVariables(inst.Arg(0))
	case inst.Op == ir.Store:
		e.writes = p.findVariables(inst.Arg(0))
	case inst.Op == ir.Call:
		e.writes = slices.DeleteFunc(inst.Args()[1:], func(arg *ir.Inst) bool { return arg.Type().Op != ir.PointerTo })
		if p.accessesMemory[inst.Arg(0)] {
			e.writes = append(e.writes, shared...)
		}
		e.mustRun = len(e.writes) > 0
	case inst.Op != ir.Intrinsic || isOperandOnly(inst) || isArithmetic(inst.IntrinsicKind()):
	case inst.IntrinsicKind().Is(intrinsic.Inline):
		e = effects{writes: shared, mustRun: true}
		for _, arg := range inst.Args() {
			if arg.Type() != nil && arg.Type().Op == ir.PointerTo {
				e.writes = append(e.writes, p.findVariables(arg)...)
			}
		}
	case analysis.HasEffect(inst):
		e = effects{writes: shared, mustRun: true}
	default:
		e = effects{reads: shared, mustRun: true}
	}
	p.hasMemoryAccess = p.hasMemoryAccess || e.conflictsWith(effects{writes: shared})
	return e
}

// isOperandOnly reports whether inst is a value that cannot be bound to a name.
func isOperandOnly(inst *ir.Inst) bool {
	return inst.Type().Op == ir.PointerTo || inst.Type().Has(ir.Resource) ||
		inst.IntrinsicKind().IsOneOf(intrinsic.String, intrinsic.NonUniform, intrinsic.DescriptorAt, intrinsic.Wide)
}

func (p *printer) arm(blocks []*ir.Inst) {
	defer p.scope()()
	p.indent++
	p.blocks(blocks)
	p.indent--
}

func (p *printer) blocks(blocks []*ir.Inst) {
	for _, block := range blocks {
		p.statements(block)
		p.terminator(block.Last())
	}
}

func (p *printer) moveTo(inst *ir.Inst) {
	if p.at = inst; inst.Pos.IsValid() {
		p.pos = inst.Pos
	}
}

// statements prints a block up to its terminator.
func (p *printer) statements(block *ir.Inst) {
	for inst := block.BodyStart(); inst != block.Last(); inst = inst.Next() {
		own := p.getEffects(inst)
		p.nameConflictingValues(inst, own)
		p.moveTo(inst)
		switch p.effects = own; inst.Op {
		case ir.Var:
			p.variable(inst)
		case ir.Store:
			p.store(inst)
		default:
			p.value(inst)
		}
	}
	p.moveTo(block.Last())
}

// nameConflictingValues names the values that cannot be deferred past inst.
func (p *printer) nameConflictingValues(inst *ir.Inst, own effects) {
	if own.reads == nil && own.writes == nil {
		return
	}
	for _, value := range slices.Clone(p.deferred) {
		if p.values[value].conflictsWith(own) && !slices.Contains(inst.Args(), value) {
			p.moveTo(value)
			p.bindName(value)
		}
	}
}

func (p *printer) value(inst *ir.Inst) {
	e := p.expression(inst)
	if e.effects = p.effects; e.isFinished {
		p.values[inst] = named(e.text)
		return
	}
	p.values[inst] = e
	user := inst.OnlyUser()
	isAnonymous := inst.Name() == "" || e.text == inst.Name() || user != nil && user.Op == ir.Store && user.Arg(0).Name() == inst.Name()
	switch {
	case !inst.IsUsed():
		if analysis.HasEffect(inst) && e.text != "" {
			p.line(e.text + ";")
		}
	case isOperandOnly(inst), e.isSimple && isAnonymous:
	case p.needsPrecise(inst) && (user == nil || !p.needsPrecise(user)):
		p.bindName(inst)
	case isAnonymous && user != nil && user.Parent() == inst.Parent() && (len(e.text) <= maxExpressionLength || user.Op == ir.Store || user.Op == ir.Return):
		if p.deferred = append(p.deferred, inst); len(p.deferred) > maxDeferredValues {
			p.moveTo(p.deferred[0])
			p.bindName(p.deferred[0])
		}
	default:
		p.bindName(inst)
	}
}

// take returns an operand's expression, which is then no longer deferred.
func (p *printer) take(value *ir.Inst) expr {
	if value.Op.IsInterned() {
		return p.constant(value)
	}
	p.release(value)
	p.add(p.values[value].effects)
	return p.values[value]
}

func (p *printer) release(value *ir.Inst) {
	if n := slices.Index(p.deferred, value); n >= 0 {
		p.deferred = slices.Delete(p.deferred, n, n+1)
	}
}

func (p *printer) bindName(value *ir.Inst) {
	p.release(value)
	p.values[value] = p.bind(p.values[value], value.Type(), value.Name())
	if p.needsPrecise(value) {
		declaration := &p.lines[len(p.lines)-1]
		declaration.text = "precise " + declaration.text
	}
}

// bind prints a statement that computes e now, and returns the name that it is bound to.
func (p *printer) bind(e expr, t *ir.Inst, name string) expr {
	if name = p.reserveLocalName(name); p.language.hasDeclarationKeywords {
		// naga rejects a constant divisor or shift count that is out of range even through a let.
		isVariable := e.isConstant && ir.ScalarOf(t).Width() == 32 && !ir.ScalarOf(t).IsFloat()
		p.line(cmp.Or(when(isVariable, "var "), "let ") + name + " = " + e.text + ";")
	} else {
		p.line(p.declaration(t, name) + " = " + e.text + ";")
	}
	return named(name)
}

func (p *printer) reserveLocalName(requested string) string {
	if requested == "" {
		return p.reserveTemporary()
	}
	return p.reserveName(requested)
}

func (p *printer) formatVariable(t *ir.Inst, name string) string {
	return when(p.language.hasDeclarationKeywords, "var ") + p.declaration(t, name)
}

// isInitialized reports whether the instruction after a variable initializes all of it.
func isInitialized(v *ir.Inst) bool {
	return v.Op == ir.Var && v.Next().Op == ir.Store && v.Next().Arg(0) == v
}

func (p *printer) variable(v *ir.Inst) {
	p.checkVariableSize(v)
	if p.checkArrayLength(v.Arg(0)); !isInitialized(v) {
		p.values[v] = named(p.reserveLocalName(v.Name()))
		p.line(p.formatVariable(v.Arg(0), p.values[v].text) + ";")
	}
}

func (p *printer) store(inst *ir.Inst) {
	address := inst.Arg(0)
	if isInitialized(address) && address.Next() == inst {
		value, name := p.take(inst.Arg(1)), p.reserveLocalName(address.Name())
		p.values[address] = named(name)
		p.line(cmp.Or(when(p.language.hasDeclarationKeywords, "var "+name), p.declaration(address.Arg(0), name)) + " = " + value.text + ";")
		return
	}
	switch lvalue, value := p.take(address), p.operand(inst.Arg(1)); {
	case lvalue.byteBuffer != "":
		p.linef("%s.Store(%s, %s);", lvalue.byteBuffer, lvalue.text, value.text)
	case p.isSignedBuiltIn(address):
		p.line(lvalue.text + " = int(" + value.text + ");")
	case value.update != "" && value.left == lvalue.text:
		p.line(lvalue.text + value.update + ";")
	default:
		p.line(lvalue.text + " = " + value.text + ";")
	}
}

func (p *printer) terminator(last *ir.Inst) {
	c := p.structure.Opens(last.Parent())
	if c != nil && p.language.hasWGSLLimits && c.Depth <= maxWGSLDepth+1 {
		p.checkLimit("the nesting of statements", c.Depth, maxWGSLDepth)
	}
	switch last.Op {
	case ir.If:
		p.ifStatement(c, p.formatHint(last)+"if")
	case ir.Switch:
		p.switchStatement(c)
	case ir.Loop:
		p.loop(c)
	case ir.Region:
		p.blocks(c.Arms[0])
	case ir.Br:
		if word := p.getJumpKeyword(last); word != "" {
			p.line(word + ";")
		}
	case ir.Return:
		if last.NumArgs() > 0 {
			p.line("return " + p.operand(last.Arg(0)).text + ";")
		} else {
			p.line(strings.TrimSpace("return "+p.result) + ";")
		}
	default:
		p.unreachable(last)
	}
}

// unreachable returns something, unless the language can see that control never comes here.
func (p *printer) unreachable(last *ir.Inst) {
	block := last.Parent()
	switch c, t := p.structure.Ends(block), last.Func().Type().ResultType(); {
	case c != nil && !c.IsLoop() && len(block.Jumps()) == 0:
	case t.Op == ir.Void:
		p.line(strings.TrimSpace("return "+p.result) + ";")
	default:
		p.line("return " + p.operand(p.module.ZeroValue(t)).text + ";")
	}
}

// getJumpKeyword returns "break", "continue", or "" where control falls through.
func (p *printer) getJumpKeyword(jump *ir.Inst) string {
	left := p.structure.Leaves(jump)
	switch isAtEnd := left == p.structure.Enclosing(jump.Parent()); {
	case left == nil || left.HeaderTerminator.Op == ir.If || isAtEnd && (left.HeaderTerminator.Op == ir.Region || left.HeaderTerminator.Op == ir.Switch && p.language.hasImplicitBreak):
		return ""
	case left.HeaderTerminator.Op == ir.Region:
		return "continue"
	}
	return "break"
}

// onlyJumpsTo reports whether a block does nothing but go to the end of c.
func onlyJumpsTo(block *ir.Inst, c *analysis.Construct) bool {
	return block.First().Op == ir.Br && block.First().Target() == c.HeaderTerminator.Merge()
}

func (p *printer) ifStatement(c *analysis.Construct, keyword string) {
	condition, then, otherwise, pos := p.operand(c.HeaderTerminator.Condition()), c.Arms[0], c.Arms[1], p.pos
	if onlyJumpsTo(then[0], c) {
		condition, then, otherwise = negate(condition), otherwise, then
	}
	p.line(keyword + " (" + condition.text + ") {")
	if p.arm(then); !onlyJumpsTo(otherwise[0], c) {
		defer p.scope()()
		p.pos = pos
		p.line("} else {")
		start := len(p.lines)
		p.indent++
		p.statements(otherwise[0])
		if inner := p.structure.Opens(otherwise[0]); len(p.lines) == start && otherwise[0].Last().Op == ir.If && onlyJumpsTo(otherwise[1], c) {
			p.lines, p.indent = p.lines[:start-1], p.indent-1
			p.ifStatement(inner, "} else "+p.formatHint(inner.HeaderTerminator)+"if")
			return
		}
		p.terminator(otherwise[0].Last())
		p.blocks(otherwise[1:])
		p.indent--
	}
	p.pos = pos
	p.line("}")
}

func (p *printer) switchStatement(c *analysis.Construct) {
	pos, labels := p.pos, map[*ir.Inst][]string{}
	_, cases := c.HeaderTerminator.Cases()
	for _, each := range cases {
		labels[each.Arm] = append(labels[each.Arm], p.constant(each.Value).text)
	}
	p.line(p.formatHint(c.HeaderTerminator) + "switch (" + p.operand(c.HeaderTerminator.Condition()).text + ") {")
	p.indent++
	for _, arm := range append(slices.Clone(c.Arms[1:]), c.Arms[0]) {
		if p.pos = pos; arm[0] == c.Arms[0][0] {
			p.line("default: {")
		} else {
			p.line("case " + strings.Join(labels[arm[0]], p.language.caseSeparator) + ": {")
		}
		p.arm(arm)
		p.line("}")
	}
	p.indent, p.pos = p.indent-1, pos
	p.line("}")
}

// loop prints a while, or a for if it is a counted loop.
func (p *printer) loop(c *analysis.Construct) {
	defer p.scope()()
	blocks, pos, start := c.Arms[0], p.pos, len(p.lines)
	hint := p.formatHint(c.HeaderTerminator)
	p.line(hint + "while (true) {")
	p.indent++
	p.statements(blocks[0])
	condition, test := "", p.structure.Opens(blocks[0])
	if len(p.lines) == start+1 && test != nil && test.HeaderTerminator.Op == ir.If && onlyJumpsTo(test.Arms[0][0], test) && onlyJumpsTo(test.Arms[1][0], c) {
		condition = p.operand(test.HeaderTerminator.Condition()).text
		p.lines[start].text = hint + "while (" + condition + ") {"
	} else {
		p.terminator(blocks[0].Last())
	}
	p.blocks(blocks[1:])
	if last := len(p.lines) - 1; condition != "" && p.isCounted(c) {
		p.lines[start].text = hint + "for (" + p.lines[start-1].text + " " + condition + "; " + strings.TrimSuffix(p.lines[last].text, ";") + ") {"
		p.lines = slices.Delete(p.lines[:last], start-1, start)
		p.releaseName(p.values[c.HeaderTerminator.Prev().Arg(0)].text)
	}
	p.indent, p.pos = p.indent-1, pos
	p.line("}")
}

// isCounted reports whether a loop comes straight after a variable that only it uses, and ends by
// changing that by some amount from outside.
func (p *printer) isCounted(c *analysis.Construct) bool {
	first, latch := c.HeaderTerminator.Prev(), c.Latch()
	if first == nil || first.Prev() == nil || !isInitialized(first.Prev()) || latch == nil || latch.Prev() == nil {
		return false
	}
	v, step := first.Prev(), latch.Prev()
	if step.Op != ir.Store || step.Arg(0) != v || p.values[step.Arg(1)].left != p.values[v].text {
		return false
	}
	isInside := func(inst *ir.Inst) bool { return inst.Parent() != nil && p.structure.Contains(c, inst.Parent()) }
	return !isInside(step.Arg(1).Arg(1)) && !slices.ContainsFunc(v.Users(), func(user *ir.Inst) bool { return user != first && !isInside(user) })
}
