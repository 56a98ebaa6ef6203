package spirv

// This file writes the operations that involve other threads or the host: atomics, barriers, waves
// and printing.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

// The scopes of an operation.
const (
	deviceScope     = 1
	workgroupScope  = 2
	subgroupScope   = 3
	invocationScope = 4
)

// The bits of a barrier's memory semantics.
const (
	acquireRelease = 0x8
	groupMemory    = 0x100
	deviceMemory   = 0x40 | 0x800 // buffers and images
)

func (e *emitter) emitIntrinsic(kind intrinsic.Kind, t *ir.Inst, args []*ir.Inst) *id {
	switch kind {
	case intrinsic.Count:
		return e.arrayLength(t, args[0])
	case intrinsic.Mul:
		return e.multiply(t, args[0], args[1])
	case intrinsic.Saturate:
		return e.extended("FClamp", t, e.value(args[0]), e.splat(t, 0), e.splat(t, 1))
	case intrinsic.Print:
		return e.emitPrint(args[1], args[2:])
	case intrinsic.BeginOrder:
		e.addExecutionMode(e.current, "PixelInterlockOrderedEXT")
		return e.add(functions, "BeginInvocationInterlockEXT", nil, nil)
	case intrinsic.EndOrder:
		return e.add(functions, "EndInvocationInterlockEXT", nil, nil)
	case intrinsic.IsHelperLane:
		return e.emit("IsHelperInvocationEXT", t)
	case intrinsic.LaneIndex:
		return e.loadBuiltIn("SubgroupLocalInvocationId", t)
	case intrinsic.LaneCount:
		return e.loadBuiltIn("SubgroupSize", t)
	case intrinsic.WaveIndex:
		return e.loadBuiltIn("SubgroupId", t)
	case intrinsic.WaveCount:
		return e.loadBuiltIn("NumSubgroups", t)
	}
	switch {
	case kind.Is(intrinsic.Declarative):
		return nil
	case kind.Is(intrinsic.RayTracing):
		return e.emitRayOperation(kind, t, args)
	case kind.Is(intrinsic.Assembling):
		e.emitPrimitiveOperation(kind, args)
		return nil
	case len(args) > 0 && args[0].Type().Has(ir.Resource):
		return e.emitTextureOperation(kind, t, args)
	case kind.Is(intrinsic.Atomic):
		return e.emitAtomic(kind, args)
	case kind.Is(intrinsic.Interpolation):
		return e.apply(kind.String(), t, t, append([]operand{e.address(args[0]).id}, e.each(args[1:], e.value)...)...)
	case kind.Is(intrinsic.Sync | intrinsic.Fence):
		e.emitBarrier(kind)
		return nil
	case kind.Is(intrinsic.Wave):
		return e.emitWaveOperation(kind, t, args)
	}
	return e.apply(kind.String(), t, args[0].Type(), e.each(args, e.value)...)
}

func (e *emitter) arrayLength(t, array *ir.Inst) *id {
	g, indices := splitAccessChain(array)
	return e.emit("ArrayLength", t, e.addressInGlobal(g, e.block(ir.DescriptorOf(g), ruleOf(g)), indices).id, 0)
}

func (e *emitter) emitBarrier(kind intrinsic.Kind) {
	if ir.StageOf(e.current) == ir.HullStage && kind == intrinsic.SyncGroup { // it orders the outputs implicitly
		e.emitVoid("ControlBarrier", e.word(workgroupScope), e.word(invocationScope), e.word(0))
		return
	}
	threads, scope, memory := workgroupScope, deviceScope, groupMemory|deviceMemory
	switch kind {
	case intrinsic.SyncGroup, intrinsic.FenceGroup:
		scope, memory = workgroupScope, groupMemory
	case intrinsic.SyncDevice, intrinsic.FenceDevice:
		memory = deviceMemory
	case intrinsic.SyncWave:
		threads, scope = subgroupScope, subgroupScope
		e.require("GroupNonUniform")
	}
	if kind.Is(intrinsic.Sync) {
		e.emitVoid("ControlBarrier", e.word(threads), e.word(scope), e.word(acquireRelease|memory))
	} else {
		e.emitVoid("MemoryBarrier", e.word(scope), e.word(acquireRelease|memory))
	}
}

func (e *emitter) emitAtomic(kind intrinsic.Kind, args []*ir.Inst) *id {
	p, t, scope := e.address(args[0]), args[0].Type().Arg(0), deviceScope
	op, values := instructionFor(kind.String(), t), e.each(args[1:], e.value)
	switch {
	case op == "-" || !t.IsFloat() && t.Width() < 32:
		e.errorf("SPIR-V has no %s for this type", strings.ReplaceAll(kind.String(), "_", " "))
		return e.value(e.ir.Zero(t))
	case strings.HasSuffix(op, "EXT"):
		suffix := "MinMax"
		if op == "AtomicFAddEXT" {
			suffix = "Add"
			e.require("SPV_EXT_shader_atomic_float_add")
		}
		e.require("AtomicFloat" + strconv.Itoa(t.Width()) + suffix + "EXT")
	case !t.IsFloat() && t.Width() == 64:
		e.require("Int64Atomics")
	}
	if p.class == "Workgroup" {
		scope = workgroupScope
	}
	relaxed := e.word(0)
	operands := []operand{p.id, e.word(scope), relaxed}
	switch {
	case kind == intrinsic.AtomicStore:
		e.emitVoid(op, append(operands, values...)...)
		return nil
	case kind == intrinsic.AtomicCompareExchange:
		values = []operand{relaxed, values[1], values[0]}
	case kind == intrinsic.AtomicSub && t.IsFloat():
		values[0] = e.emit("FNegate", t, values[0])
	}
	return e.emit(op, t, append(operands, values...)...)
}

func (e *emitter) emitWaveOperation(kind intrinsic.Kind, t *ir.Inst, args []*ir.Inst) *id {
	scope, values := e.word(subgroupScope), e.each(args, e.value)
	if direction := slices.Index([]intrinsic.Kind{intrinsic.QuadSwapX, intrinsic.QuadSwapY, intrinsic.QuadSwapDiagonal}, kind); direction >= 0 {
		return e.emit("GroupNonUniformQuadSwap", t, scope, values[0], e.word(direction))
	}
	if kind == intrinsic.QuadRead { // the instruction for this needs a constant lane
		u32 := args[1].Type()
		first := e.emit("BitwiseAnd", u32, e.loadBuiltIn("SubgroupLocalInvocationId", u32), e.word(^3))
		kind, values[1] = intrinsic.ReadLane, e.emit("BitwiseOr", u32, first, e.emit("BitwiseAnd", u32, values[1], e.word(3)))
	}
	op := instructionFor(strings.Replace(kind.String(), "_prefix", "", 1), t)
	switch {
	case kind.IsOneOf(intrinsic.WavePrefixSum, intrinsic.WavePrefixProduct):
		values = slices.Insert(values, 0, "Group.ExclusiveScan")
	case termsOf("Op." + op)[0].needs == "GroupNonUniformArithmetic":
		values = slices.Insert(values, 0, "Group.Reduce")
	}
	return e.emit(op, t, append([]operand{scope}, values...)...)
}

// emitPrint writes a call of Vulkan's debugPrintf, which takes no narrow scalars.
func (e *emitter) emitPrint(format *ir.Inst, args []*ir.Inst) *id {
	values := e.each(args, func(arg *ir.Inst) *id {
		switch t := arg.Type(); {
		case ir.ScalarOf(t).Width() >= 32:
			return e.value(arg)
		case ir.ScalarOf(t).IsFloat():
			return e.convert(withScalar(t, ir.F32), t, e.value(arg))
		default:
			return e.convert(withScalar(t, ir.I32), t, e.value(arg))
		}
	})
	e.require("SPV_KHR_non_semantic_info")
	set := e.declareOnce(imports, "debug", "ExtInstImport", nil, text("NonSemantic.DebugPrintf"))
	literal, _, _ := strings.Cut(strings.ToValidUTF8(format.Arg(1).Text(), "?"), "\x00")
	return e.emit("ExtInst", e.ir.Type(ir.Void), append([]operand{set, 1, e.declareOnce(debugStrings, "format", "String", nil, text(literal))}, values...)...)
}
