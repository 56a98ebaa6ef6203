package spirv

// This file writes functions: their control flow, variables and the values that they put together.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

// SPIR-V's limits.
const (
	maxParameters = 255
	maxCases      = 16383
)

// body is what is known of the function being written.
type body struct {
	current   *ir.Inst
	structure *analysis.Structure
	// labels has where a jump to each block goes.
	labels map[*ir.Inst]*id
	// loops has the labels that SPIR-V needs for the loop that each block is the merge block of.
	loops map[*ir.Inst]loop
	// skipped has the blocks that only jump on: an empty arm, and the end of a loop's body.
	skipped map[*ir.Inst]bool
}

// A loop's header does nothing but name its two exits, and its one back edge is in its continue target.
type loop struct{ header, continueTarget *id }

func (e *emitter) emitVoid(op string, operands ...operand) {
	e.add(functions, op, nil, nil, operands...)
}

func (e *emitter) emit(op string, t *ir.Inst, operands ...operand) *id {
	return e.emitAs(op, e.typeOf(t), operands...)
}

func (e *emitter) emitAs(op string, t *id, operands ...operand) *id {
	return e.add(functions, op, t, e.newID(""), operands...)
}

func (e *emitter) startBlock(label *id) {
	if e.add(functions, "Label", nil, label); e.debug != nil {
		e.debug.location = debugLocation{} // a scope and a line end with their block
	}
}

func (e *emitter) label(block *ir.Inst) *id {
	if e.labels[block] == nil {
		e.labels[block] = e.newID(block.Name())
	}
	return e.labels[block]
}

func (e *emitter) emitFunction(f *ir.Inst) {
	e.body = body{f, analysis.GetStructure(f), map[*ir.Inst]*id{}, map[*ir.Inst]loop{}, map[*ir.Inst]bool{}}
	e.setPosition(f.Pos)
	if len(f.First().Params()) > maxParameters {
		e.errorf("in SPIR-V a function has at most %d parameters", maxParameters)
	}
	result, signature := e.typeOf(f.Type().ResultType()), e.typeOf(f.Type())
	e.ids[f] = e.add(functions, "Function", result, e.named(f.Name()), getFunctionControl(f), signature)
	for _, param := range f.First().Params() {
		e.ids[param] = e.add(functions, "FunctionParameter", e.typeOf(param.Type()), e.named(param.Name()))
	}
	e.startBlock(e.label(f.First()))
	e.variablesStart = len(e.sections[functions])
	for inst := range f.Insts() {
		if inst.Op == ir.Var {
			e.setPosition(inst.Pos)
			e.ids[inst] = e.add(functions, "Variable", e.typeOf(inst.Type()), e.named(inst.Name()), "Storage.Function")
		}
	}
	e.describeFunction(f)
	for _, block := range e.structure.Blocks {
		if e.skipped[block] {
			continue
		}
		if l, endsLoop := e.loops[block]; endsLoop {
			e.startBlock(l.continueTarget)
			e.emitVoid("Branch", l.header)
		}
		// A loop's first block has been started already, as a jump to it means to continue.
		if block != f.First() && !e.isLoopStart(block) {
			e.startBlock(e.label(block))
		}
		e.emitBlock(block)
	}
	e.emitVoid("FunctionEnd")
	if f.Has(ir.Entry) {
		e.declareOutputs()
	}
}

func (e *emitter) isLoopStart(block *ir.Inst) bool {
	c := e.structure.Enclosing(block)
	return c.IsLoop() && c.HeaderTerminator.Target() == block
}

func (e *emitter) emitBlock(block *ir.Inst) {
	for inst := block.BodyStart(); inst != nil; inst = inst.Next() {
		e.setPosition(inst.Pos)
		e.emitDebugLocation(inst)
		switch {
		case inst.IsNote():
			e.emitAssignmentNote(inst)
		case inst.Op.IsTerminator():
			e.emitTerminator(inst)
		case terminatingOperations[inst.IntrinsicKind()] != "":
			if !e.emitTermination(inst) {
				return
			}
		case !e.isDeferred(inst):
			start := len(e.sections[functions])
			if e.ids[inst] = e.emitInstruction(inst); inst.Has(ir.Precise) {
				e.forbidContraction(start)
			}
		}
	}
}

// emitTermination writes an intrinsic that ends the invocation, and reports whether the block goes on.
// In SPIR-V it ends a block, so if there is more, it gets its own.
func (e *emitter) emitTermination(inst *ir.Inst) bool {
	op, operands := terminatingOperations[inst.IntrinsicKind()], e.each(inst.Args()[1:], e.emitRayOperand)
	if next := inst.Next().Op; next == ir.Br || next == ir.Return || next == ir.Unreachable {
		e.emitVoid(op, operands...)
		return false
	}
	kill, rest := e.newID(inst.IntrinsicKind().String()), e.newID("")
	e.emitVoid("SelectionMerge", rest, "Selection.None")
	e.emitVoid("BranchConditional", e.value(e.ir.Ones(e.ir.Type(ir.Bool))), kill, rest)
	e.startBlock(kill)
	e.emitVoid(op, operands...)
	e.startBlock(rest)
	return true
}

func (e *emitter) emitTerminator(inst *ir.Inst) {
	switch inst.Op {
	case ir.If:
		if n := slices.IndexFunc(inst.Successors(), func(arm *ir.Inst) bool { return arm.First().Op == ir.Br && arm.First().Target() == inst.Merge() }); n >= 0 {
			e.skipped[inst.Arg(2+n)], e.labels[inst.Arg(2+n)] = true, e.label(inst.Merge())
		}
		e.emitVoid("SelectionMerge", e.label(inst.Merge()), getSelectionControl(inst))
		e.emitVoid("BranchConditional", e.value(inst.Condition()), e.label(inst.Arg(2)), e.label(inst.Arg(3)))
	case ir.Switch:
		otherwise, cases := inst.Cases()
		if len(cases) > maxCases {
			e.errorf("in SPIR-V a switch has at most %d cases", maxCases)
		}
		operands := []operand{e.value(inst.Condition()), e.label(otherwise)}
		for _, c := range cases {
			operands = append(operands, number{c.Value}, e.label(c.Arm))
		}
		e.emitVoid("SelectionMerge", e.label(inst.Merge()), getSelectionControl(inst))
		e.emitVoid("Switch", operands...)
	case ir.Loop:
		e.emitLoop(inst)
	case ir.Region:
		e.skipped[inst.Merge()] = true
		e.labels[inst.Merge()] = e.loops[e.structure.Enclosing(inst.Parent()).HeaderTerminator.Merge()].continueTarget
		e.emitVoid("Branch", e.label(inst.Target()))
	case ir.Br:
		e.emitVoid("Branch", e.label(inst.Target()))
	case ir.Return:
		if inst.NumArgs() == 0 {
			e.emitVoid("Return")
		} else {
			e.emitVoid("ReturnValue", e.value(inst.Arg(0)))
		}
	default:
		e.emitVoid("Unreachable")
	}
}

func (e *emitter) emitLoop(inst *ir.Inst) {
	l, first, control := loop{e.newID("loop"), e.newID("continue")}, e.newID("body"), "Loop.None"
	if inst.Has(ir.Unroll) {
		control = "Loop.Unroll"
	} else if inst.Has(ir.NoUnroll) {
		control = "Loop.DontUnroll"
	}
	e.loops[inst.Merge()], e.labels[inst.Target()] = l, l.continueTarget
	e.emitVoid("Branch", l.header)
	e.startBlock(l.header)
	e.emitVoid("LoopMerge", e.label(inst.Merge()), l.continueTarget, control)
	e.emitVoid("Branch", first)
	e.startBlock(first)
}

// isDeferred reports whether inst is written where it is used, if at all: a constant, an address, a
// texture, a string, or an element that only goes into swizzles.
func (e *emitter) isDeferred(inst *ir.Inst) bool {
	switch {
	case inst.Op == ir.Element && inst.IsUsed():
		return !slices.ContainsFunc(inst.Users(), func(user *ir.Inst) bool { return !isSwizzle(user) })
	case inst.IntrinsicKind().Is(intrinsic.Inline):
		return false
	case inst.IntrinsicKind() == intrinsic.String:
		return true
	}
	return e.isConstant(inst) || inst.Type().Op == ir.PointerTo || inst.Type().Has(ir.Resource)
}

func isSwizzle(inst *ir.Inst) bool {
	return inst.Op == ir.Make && inst.Type().Op == ir.Vector && !slices.ContainsFunc(inst.Args(), func(component *ir.Inst) bool {
		return component.Op != ir.Element || component.Arg(1).Op != ir.Const || component.Arg(0) != inst.Arg(0).Arg(0) || component.Arg(0).Type().Op != ir.Vector
	})
}

func (e *emitter) value(inst *ir.Inst) *id {
	if e.ids[inst] == nil {
		if !e.isConstant(inst) {
			panic("spirv: " + inst.Op.String() + " is used before it is defined")
		}
		e.ids[inst] = e.constant(inst)
	}
	return e.ids[inst]
}

func (e *emitter) emitInstruction(inst *ir.Inst) *id {
	t := inst.Type()
	switch inst.Op {
	case ir.Load:
		if ir.SpaceOf(inst.Arg(0)) == ir.SpecializationSpace {
			return e.global(inst.Arg(0))
		}
		p := e.address(inst.Arg(0))
		return e.emit("Load", t, append([]operand{p.id}, p.memoryOperands()...)...)
	case ir.Store:
		p := e.address(inst.Arg(0))
		e.emitVoid("Store", append([]operand{p.id, e.value(inst.Arg(1))}, p.memoryOperands()...)...)
		return nil
	case ir.Field, ir.Element:
		if inst.Arg(1).Op != ir.Const {
			return e.emit("VectorExtractDynamic", t, e.each(inst.Args(), e.value)...)
		}
		return e.emit("CompositeExtract", t, e.value(inst.Arg(0)), int(inst.Arg(1).Bits))
	case ir.Make, ir.Fill:
		if !isSwizzle(inst) {
			return e.emit("CompositeConstruct", t, e.constituents(inst)...)
		}
		vector := e.value(inst.Arg(0).Arg(0))
		operands := []operand{vector, vector}
		for _, component := range inst.Args() {
			operands = append(operands, int(component.Arg(1).Bits))
		}
		return e.emit("VectorShuffle", t, operands...)
	case ir.Select:
		return e.emitSelect(t, inst.Args())
	case ir.Reinterpret:
		return e.cast(t, inst.Arg(0).Type(), e.value(inst.Arg(0)))
	case ir.Call:
		for _, variable := range e.uses[inst.Arg(0)] {
			e.use(variable)
		}
		return e.emit("FunctionCall", t, e.each(inst.Args(), e.value)...)
	case ir.Intrinsic:
		if inst.IntrinsicKind().Is(intrinsic.Inline) {
			return e.emitAssembly(inst)
		}
		return e.emitIntrinsic(inst.IntrinsicKind(), t, inst.Args()[1:])
	}
	if inst.Op.IsTyped() {
		return e.emitTyped(inst.Op, t, inst.Args())
	}
	panic("spirv: legalized IR has no " + inst.Op.String())
}

// A pointer is an address that has been emitted.
type pointer struct {
	id    *id
	class string
	// alignment is set for an address that was a number.
	alignment int
	// isNonUniform says that it is in a non-uniform descriptor index for themselves.
	isNonUniform bool
}

func (p pointer) memoryOperands() []operand {
	if p.alignment == 0 {
		return nil
	}
	return []operand{"Access.Aligned", p.alignment}
}

// splitAccessChain returns where an address starts, and the indices that lead from there.
func splitAccessChain(address *ir.Inst) (root *ir.Inst, indices []*ir.Inst) {
	for root = address; root.Op == ir.FieldAddress || root.Op == ir.ElementAddress; root = root.Arg(0) {
		indices = append(indices, root.Arg(1))
	}
	slices.Reverse(indices)
	return root, indices
}

func (e *emitter) address(address *ir.Inst) pointer {
	root, indices := splitAccessChain(address)
	pointee := address.Type().Arg(0)
	switch {
	case root.IntrinsicKind() == intrinsic.TexelAddress:
		return e.texelAddress(pointee, root.Args()[1:])
	case root.Op == ir.Intrinsic:
		e.requireStorage("PhysicalStorageBuffer", pointee, nil)
		p := e.emitAs("ConvertUToPtr", e.pointerTo("PhysicalStorageBuffer", e.typeOf(pointee)), e.value(root.Arg(1)))
		return pointer{id: p, class: "PhysicalStorageBuffer", alignment: ir.ScalarOf(pointee).ByteSize()}
	case root.Op != ir.Global:
		return e.emitAccessChain(pointer{id: e.ids[root], class: "Function"}, e.typeOf(pointee), e.each(indices, e.value))
	case ruleOf(root) == "":
		return e.addressInGlobal(root, e.typeOf(pointee), indices)
	case ir.DescriptorOf(root).Op != ir.Struct:
		first := 0
		if root.Has(ir.Descriptors) {
			first++
		}
		indices = slices.Insert(indices, first, e.ir.Int32(0)) // into the block that wraps it
	}
	return e.addressInGlobal(root, e.typeIn(pointee, ruleOf(root)), indices)
}

func (e *emitter) addressInGlobal(g *ir.Inst, pointee *id, indices []*ir.Inst) pointer {
	if g.Has(ir.Heap) {
		return e.addressInHeap(g, pointee, indices)
	}
	p := e.emitAccessChain(pointer{id: e.global(g), class: e.getStorageClass(g)}, pointee, e.each(indices, e.value))
	if g.Has(ir.Descriptors) && isNonUniformIndex(indices[0], maxIndexDepth) {
		p.isNonUniform = true
		e.decorate(p.id, "NonUniform")
		if r, _ := ir.ResourceOf(ir.DescriptorOf(g)); r.Class != ir.AccelerationStructure { // those need no capability
			e.require(descriptorKind(g) + "ArrayNonUniformIndexing")
		}
	}
	return p
}

func (e *emitter) emitAccessChain(p pointer, pointee *id, indices []operand) pointer {
	if len(indices) > 0 {
		p.id = e.emitAs("AccessChain", e.pointerTo(p.class, pointee), append([]operand{p.id}, indices...)...)
	}
	return p
}

// maxIndexDepth is how much arithmetic is looked through, to see whether an index is uniform.
const maxIndexDepth = 8

// isNonUniformIndex reports whether an index comes from NonUniformResourceIndex.
func isNonUniformIndex(index *ir.Inst, depth int) bool {
	from := index.Args()
	switch {
	case index.Op == ir.Intrinsic:
		return index.IntrinsicKind() == intrinsic.NonUniform
	case index.Op == ir.Param:
		from = nil
		for _, call := range index.Func().Users() {
			if call.Op == ir.Call {
				from = append(from, call.Arg(1+slices.Index(index.Parent().Params(), index)))
			}
		}
		depth /= 2
	case index.Op == ir.Load && index.Arg(0).Op == ir.Var:
		from = nil
		for _, user := range index.Arg(0).Users() {
			if user.Op == ir.Store {
				from = append(from, user.Arg(1))
			}
		}
		depth /= 2
	case !index.Op.IsTyped():
		return false
	}
	return depth > 0 && slices.ContainsFunc(from, func(component *ir.Inst) bool { return isNonUniformIndex(component, depth-1) })
}
