package lower

// This file joins ISPC functions to the outside, by WebAssembly's Basic C ABI. A scalar, or a
// struct that holds just one, is passed as itself in at least 32 bits. Anything larger is passed
// by its address, and returned through an address that comes first. In an object, a varying number
// or pointer is passed as clang passes a vector.

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/ispc/check"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/types"
)

// findSingleScalar returns the one uniform scalar that fills a value of type t, or nil.
func (l *Lowerer) findSingleScalar(t *types.Type) *types.Type {
	if isScalar(t) {
		if t.IsUniform() || t.Kind == types.Reference {
			return t
		}
		return nil
	}
	for n := range min(componentCount(t), maxScalarizedComponents) {
		if component := l.component(t, n).typ; l.sizeOf(component) == l.sizeOf(t) && l.hasAtMostScalars(t, 1) {
			return l.findSingleScalar(component)
		}
	}
	return nil
}

func (l *Lowerer) isCVector(t *types.Type) bool {
	return l.module.Relocatable && l.module.Lanes > 1 && t.IsVarying() && t.Kind.IsScalar() && !t.IsSlice() &&
		t.Kind != types.Bool && t.Kind != types.Float16
}

// cResultType is cType for a result, which can fill only one 128-bit vector.
func (l *Lowerer) cResultType(t *types.Type) (passed *ir.Inst, indirect bool) {
	if l.isCVector(t) && l.sizeOf(t) > 16 {
		return l.module.Type(ir.Ptr), true
	}
	return l.cType(t)
}

// cType returns how C passes a value of type t: nil if not at all, and a pointer if indirectly.
func (l *Lowerer) cType(t *types.Type) (passed *ir.Inst, indirect bool) {
	scalar := l.findSingleScalar(t)
	switch {
	case l.hasAtMostScalars(t, 0):
		return nil, false
	case l.isCVector(t):
		return l.scalarType(t), false
	case scalar == nil:
		return l.module.Type(ir.Ptr), true
	case l.scalarType(scalar).Width() < 32:
		return l.module.Type(ir.I32), false
	}
	return l.scalarType(scalar), false
}

// Passing returns the WebAssembly type that carries a t, if any, and whether that is its address.
func (l *Lowerer) Passing(t *types.Type) (word string, indirect bool) {
	passed, indirect := l.cType(t)
	if passed == nil {
		return "", false
	}
	return map[ir.Op]string{ir.Ptr: "i32", ir.I32: "i32", ir.I64: "i64", ir.F32: "f32", ir.F64: "f64"}[passed.Op], indirect
}

func (l *Lowerer) cFuncType(signature *types.Signature) *ir.Inst {
	var params []*ir.Inst
	result, indirect := l.cResultType(signature.Result)
	if indirect {
		params = append(params, result)
	}
	if indirect || result == nil {
		result = l.module.Type(ir.Void)
	}
	for _, param := range signature.Parameters {
		if t, _ := l.cType(param.Type); t != nil {
			params = append(params, t)
		}
	}
	return l.module.FuncType(result, params...)
}

// toC returns what carries v to C: one value, or none.
func (g *generator) toC(t *types.Type, v value) []*ir.Inst {
	switch passed, indirect := g.cType(t); {
	case passed == nil:
		return nil
	case indirect:
		return []*ir.Inst{g.spill(t, v).address}
	case g.isCVector(t):
		return v.scalars
	}
	x, kind := v.scalars[0], g.findSingleScalar(t).Kind
	if kind == types.Float16 {
		x, kind = g.Convert(ir.Bitcast, g.Type(ir.I16), x), types.Uint16
	}
	if x.Type().Width() < 32 {
		x = g.convertScalar(x, kind, types.Int32)
	}
	return []*ir.Inst{x}
}

// fromC takes a value of type t off the front of carried.
func (g *generator) fromC(t *types.Type, operands *[]*ir.Inst) value {
	passed, indirect := g.cType(t)
	if passed == nil {
		return value{}
	}
	x := (*operands)[0]
	*operands = (*operands)[1:]
	if indirect {
		return g.valueAt(lvalue{typ: t, address: x})
	}
	if g.isCVector(t) {
		return scalarized(x)
	}
	switch kind := g.findSingleScalar(t).Kind; {
	case kind == types.Float16:
		x = g.Convert(ir.Bitcast, g.Type(ir.F16), g.Convert(ir.Narrow, g.Type(ir.I16), x))
	case x.Type().Op == ir.I32:
		x = g.convertScalar(x, types.Int32, kind)
	}
	return scalarized(x)
}

var reservedExports = []string{protocol.ExportMemory, protocol.ExportStackOverflow, protocol.ExportLastRecursion, protocol.ExportTrapMessage}

// export adds the entry point through which the host calls f, and returns it.
func (l *Lowerer) export(name string, program *check.Program, f *check.Function) *ir.Inst {
	switch first, taken := l.exported[name]; {
	case taken && f.Library:
		l.diags.Errorf(first, "cannot export %q: the module exports a function of its own under that name", name)
		return nil
	case taken:
		l.reportDuplicate(name, "exported", f.Pos, first)
		return nil
	case !l.module.Relocatable && slices.Contains(reservedExports, name):
		l.diags.Errorf(f.Pos, "cannot export %q: the module needs that name for itself", name)
		return nil
	}
	l.exported[name] = f.Pos
	signature := f.Type.Signature
	entry := l.module.NewFunc(name, l.cFuncType(signature))
	entry.Pos = f.Pos
	entry.DecorateWith(ir.Export, name)
	l.describeFunction(entry, f)
	if f.Library {
		entry.Decorate(ir.Library)
	} else {
		l.Exports = append(l.Exports, f)
	}
	l.define(program, entry, func(g *generator, params []*ir.Inst) {
		target := g.functionVariant(program, g.findOverride(f, nil), f.Pos, name == "main")
		g.adaptFromC(signature, target, params, func(c pendingCall) value { return g.invoke(c, signature.Result) })
	})
	return entry
}

// adaptFromC is the body of a function that takes params from C, and has invoke call target with them.
func (g *generator) adaptFromC(signature *types.Signature, target *ir.Inst, params []*ir.Inst, invoke func(pendingCall) value) {
	var result *lvalue
	if _, indirect := g.cResultType(signature.Result); indirect {
		result, params = &lvalue{typ: signature.Result, address: params[0]}, params[1:]
	}
	c := pendingCall{signature: signature, target: target}
	for _, param := range signature.Parameters {
		if len(params) > 0 {
			params[0].SetName(param.Name)
		}
		c.args = append(c.args, g.pass(param.Type, g.fromC(param.Type, &params))...)
	}
	if v := invoke(c); result != nil {
		g.store(*result, v)
		g.Do(ir.Return)
	} else {
		g.Do(ir.Return, g.toC(signature.Result, v)...)
	}
}

// callImport is the body of an extern "C" function that the host or the linker provides.
func (g *generator) callImport(origin string, f *check.Function, params []*ir.Inst) {
	signature := f.Type.Signature
	imported := g.NewFunc(f.Name, g.cFuncType(signature))
	imported.Pos = f.Pos
	imported.DecorateWith(ir.Import, origin)
	if f.Library {
		g.defineDefault(f)
	} else {
		g.Imports = append(g.Imports, f)
	}
	g.takeResultAddress(signature.Result, &params)
	g.emitReturn(g.callC(signature, params, func(args []*ir.Inst) *ir.Inst { return g.Call(imported, args...) }))
}

// callC converts the operands of an ISPC call to C's, has call pass them, and returns the result.
func (g *generator) callC(signature *types.Signature, operands []*ir.Inst, call func(args []*ir.Inst) *ir.Inst) value {
	var args []*ir.Inst
	var result lvalue
	_, indirect := g.cResultType(signature.Result)
	if indirect {
		result = g.temporary(signature.Result)
		args = append(args, result.address)
	}
	for _, param := range signature.Parameters {
		args = append(args, g.toC(param.Type, g.receive(param.Type, &operands))...)
	}
	returned := []*ir.Inst{call(args)}
	if indirect {
		return g.valueAt(result)
	}
	return g.fromC(signature.Result, &returned)
}
