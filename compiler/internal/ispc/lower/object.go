package lower

// This file has the linkage of a relocatable module: what other objects can refer to, and what is
// left for them to define. The library's linked.ispc is the other half.

import (
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/ispc/check"
	"github.com/lanewise/lanewise/ir"
)

// cPrefix starts the library's name for a function or a variable of C's.
const cPrefix = "__c_"

// lowerExternalDefinitions adds the functions and variables that other objects can refer to.
func (l *Lowerer) lowerExternalDefinitions() {
	for _, program := range l.programs {
		for _, f := range program.Functions {
			if f.Body != nil && l.hasExternalLinkage(f) {
				l.function(program, f, f.Pos)
			}
		}
		for _, v := range program.Globals {
			if !v.Static && !v.Extern {
				l.global(program, v, v.Pos)
			}
		}
	}
}

// isCFunction reports whether f's symbol has C's calling convention, and so takes no mask.
func (l *Lowerer) isCFunction(f *check.Function) bool {
	signature := f.Type.Signature
	return signature.ExternC || l.module.Relocatable && f.Mangled == f.Name && (signature.Unmasked || signature.Export)
}

// hasExternalLinkage reports whether other objects can call f with a mask. As in ispc, a function
// that is first declared inline is private to its file.
func (l *Lowerer) hasExternalLinkage(f *check.Function) bool {
	return !f.Library && !f.Static && !f.ExternalOnly && !f.DeclaredInline && !l.isCFunction(f)
}

// getLinkName includes the gang size, so that one program can be linked at several sizes.
func (l *Lowerer) getLinkName(f *check.Function) string {
	if f.Mangled == f.Name {
		return f.Name
	}
	return f.Mangled + ".x" + strconv.Itoa(l.module.Lanes)
}

func (l *Lowerer) decorateFunctionLinkage(lowered *ir.Inst, f *check.Function) {
	if l.module.Relocatable && f.Body != nil && l.hasExternalLinkage(f) {
		if lowered.DecorateWith(ir.Symbol, l.getLinkName(f)); f.Instance || f.Inline {
			lowered.Decorate(ir.Weak)
		}
	}
}

func decorateGlobalLinkage(lowered *ir.Inst, v *check.Variable) {
	switch {
	case v.Extern && v.Pos.InLibrary():
		lowered.DecorateWith(ir.Import, ir.CModule+strings.TrimPrefix(v.Name, cPrefix))
	case v.Extern:
		lowered.DecorateWith(ir.Import, ir.CModule+v.Name)
	case !v.Static:
		lowered.DecorateWith(ir.Symbol, v.Name)
	}
}

// importFunction returns the import of that origin and type.
func (l *Lowerer) importFunction(origin string, funcType *ir.Inst) *ir.Inst {
	key := importKey{origin, funcType}
	if l.imported[key] == nil {
		_, name, _ := strings.Cut(origin, ".")
		l.imported[key] = l.module.NewFunc(name, funcType)
		l.imported[key].DecorateWith(ir.Import, origin)
	}
	return l.imported[key]
}

type importKey struct {
	origin   string
	funcType *ir.Inst
}

// importExternal returns the import of an ISPC function that another object defines. It has the
// signature that the mask pass gives the definition.
func (l *Lowerer) importExternal(f *check.Function) *ir.Inst {
	t := l.funcType(f.Type.Signature)
	if l.module.Lanes > 1 {
		t = l.module.FuncType(t.ResultType(), append(t.ParamTypes(), l.module.MaskType())...)
	}
	return l.importFunction(ir.CModule+l.getLinkName(f), t)
}

// callExternal is the body of an ISPC function that another object defines.
func (g *generator) callExternal(f *check.Function, params []*ir.Inst) {
	if g.Lanes > 1 {
		params = append(params, g.ActiveMask())
	}
	g.Do(ir.Return, g.unpackResults(g.callOpaque(g.importExternal(f), params)).scalars...)
}

// callOpaque calls an import. The unmasked region tells the mask pass that the callee may read
// inactive lanes.
func (g *generator) callOpaque(imported *ir.Inst, args []*ir.Inst) (call *ir.Inst) {
	g.Region(ir.Unmasked, "called", func(*ir.Inst) { call = g.Call(imported, args...) })
	return call
}

// defineDefault adds the library's weak definition of the C function f, if it has one.
func (l *Lowerer) defineDefault(f *check.Function) {
	name, isFromC := strings.CutPrefix(f.Name, cPrefix)
	if _, isDefined := l.exported[name]; !isFromC || isDefined {
		return
	}
	if fallback := l.findWithSameParameters("__default_"+name, f); fallback != nil {
		l.export(name, l.programs[0], fallback).Decorate(ir.Weak)
	}
}
