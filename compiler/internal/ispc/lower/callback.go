package lower

// This file lets an object share function pointers with C. WebAssembly checks the signature of an
// indirect call, so a pointer that C could supply or call must have C's, which has no mask.
//
// The caller instead pushes its mask on the stack, with a tag made from the pointer that it calls.
// The address of an ISPC function is that of an adapter, which takes the mask if it finds its own
// tag there, and otherwise has been called from C, with a full mask. Unlike a global, the stack is
// both private to a thread and common to all of a program's shared libraries.

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/ispc/check"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
)

const (
	// tagBase is arbitrary. Added to a function pointer, it makes 64 bits that C's frames do not contain.
	tagBase = 0x6c61_9e37_79b9_7f4b
	// The mask follows the tag, and both are padded to the stack's alignment.
	maskOffset, pushedSize = 8, 16
)

// isSharedWithC reports whether a pointer to a function with that signature follows the C ABI.
func (l *Lowerer) isSharedWithC(signature *types.Signature) bool {
	hasLanes := func(p types.Parameter) bool {
		_, hasVaryingMember := p.Type.FindMember(func(m types.Member) bool { return m.Type.IsVarying() })
		return p.Type.Kind != types.Reference && (p.Type.IsVarying() || hasVaryingMember)
	}
	return l.module.Relocatable && !signature.Task && !hasLanes(types.Parameter{Type: signature.Result}) &&
		!slices.ContainsFunc(signature.Parameters, hasLanes)
}

// getFunctionPointer returns the function that a pointer to f, taken at pos, points to.
func (l *Lowerer) getFunctionPointer(program *check.Program, f *check.Function, pos source.Pos) *ir.Inst {
	signature := f.Type.Signature
	_, isDefined := l.functions[functionSymbol(program, f)]
	switch isShared := l.isSharedWithC(signature); {
	case isShared && l.isCFunction(f):
		return l.importFunction(importName(f), l.cFuncType(signature))
	case isShared:
		return l.getAdapter(program, f, pos)
	case l.module.Relocatable && !isDefined && l.hasExternalLinkage(f):
		return l.importExternal(f)
	}
	return l.function(program, f, pos)
}

func (l *Lowerer) getAdapter(program *check.Program, f *check.Function, pos source.Pos) *ir.Inst {
	signature, target := f.Type.Signature, l.function(program, l.findOverride(f, nil), pos)
	if known := l.adapters[target]; known != nil {
		return known
	}
	adapter := l.module.NewFunc(f.Name+".indirect", l.cFuncType(signature))
	l.adapters[target], adapter.Pos = adapter, f.Pos
	if adapter.Decorate(ir.Callback); l.hasExternalLinkage(f) { // every object must get the same address
		adapter.DecorateWith(ir.Symbol, l.getLinkName(f)+".indirect")
		adapter.Decorate(ir.Weak)
	}
	l.define(program, adapter, func(g *generator, params []*ir.Inst) {
		g.adaptFromC(signature, target, params, func(c pendingCall) value {
			if signature.Unmasked {
				return g.invoke(c, signature.Result)
			}
			result := g.temporary(signature.Result)
			g.restrictMask(g.takePushedMask(g.FuncAddress(adapter)), func() { g.store(result, g.invoke(c, signature.Result)) })
			return g.valueAt(result)
		})
	})
	return adapter
}

// callThroughC makes a call through a uniform pointer for which isSharedWithC holds.
func (g *generator) callThroughC(c pendingCall) value {
	return g.callC(c.signature, c.args, func(args []*ir.Inst) *ir.Inst {
		t := g.cFuncType(c.signature)
		callee := g.importFunction(ir.IndirectCCall, g.FuncType(t.ResultType(), append(t.ParamTypes(), c.target.Type())...))
		if c.signature.Unmasked {
			return g.callOpaque(callee, append(args, c.target))
		}
		top := g.callInstruction("get_stack_pointer", g.Type(ir.Ptr))
		pushed := g.Offset(top, g.Int32(-pushedSize))
		g.callInstruction("set_stack_pointer", g.Type(ir.Void), pushed)
		g.Store(pushed, g.makeTag(c.target))
		g.Store(g.Offset(pushed, g.Int32(maskOffset)), g.getMaskBits())
		call := g.callOpaque(callee, append(args, c.target))
		g.callInstruction("set_stack_pointer", g.Type(ir.Void), top)
		return call
	})
}

func (g *generator) makeTag(pointer *ir.Inst) *ir.Inst {
	i64 := g.Type(ir.I64)
	return g.Apply(ir.Add, g.convertScalar(pointer, types.Pointer, types.Uint64), g.Const(i64, tagBase))
}

// takePushedMask returns the mask bits of the call to adapter. It erases the tag, which a later call
// from C could otherwise find.
func (g *generator) takePushedMask(adapter *ir.Inst) *ir.Inst {
	i32, i64, pushed := g.Type(ir.I32), g.Type(ir.I64), g.callInstruction("caller_stack", g.Type(ir.Ptr))
	return g.Choose(g.Compare(ir.Eq, g.Load(i64, pushed), g.makeTag(adapter)), func() []*ir.Inst {
		g.Store(pushed, g.Zero(i64))
		return []*ir.Inst{g.Load(i32, g.Offset(pushed, g.Int32(maskOffset)))}
	}, func() []*ir.Inst { return []*ir.Inst{g.Ones(i32)} })[0]
}

// callInstruction calls one of the imports that the back end turns into instructions.
func (g *generator) callInstruction(name string, result *ir.Inst, args ...*ir.Inst) *ir.Inst {
	return g.Call(g.importFunction(ir.InstructionOrigin+name, g.FuncType(result, getTypes(args)...)), args...)
}

func (g *generator) getMaskBits() *ir.Inst { return g.Emit(ir.Bitmask, g.Type(ir.I32), g.ActiveMask()) }

// restrictMask emits body for the lanes whose bits are set.
func (g *generator) restrictMask(bits *ir.Inst, body func()) {
	laneBits := g.ConstLanes(g.Varying(bits.Type()), func(lane int) uint64 { return 1 << lane })
	g.If(g.Compare(ir.Eq, g.Apply(ir.And, g.Vary(bits), laneBits), laneBits), body, nil)
}
