package lower

// This file lowers global variables, and puts them in the order in which they get their first values.

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/slang/check"
	"github.com/lanewise/lanewise/ir"
)

var spaces = [...]ir.AddressSpace{
	check.Uniform: ir.UniformSpace, check.ReadOnly: ir.ConstantSpace,
	check.Shared: ir.GroupSpace, check.Private: ir.PrivateSpace,
}

func (l *lowerer) global(v *check.Variable) *ir.Inst {
	if l.declared[v] == nil {
		global, s := l.declare(v, ir.Global, &v.Declaration)
		t := s.term(v.Type)
		global.AppendArgs(t)
		global.SetType(l.module.PointerType(t))
		global.DecorateWith(ir.Space, spaces[v.Storage])
		l.addSizedSymbol(l.declared[v], v.Lengths)
		if describeVariable(global, v); v.IsVarying {
			// The entry points' parameters get these instead.
			for _, kind := range [...]ir.DecorationKind{ir.Semantic, ir.Interpolation, ir.PerVertex, ir.BlendIndex} {
				global.Undecorate(kind)
			}
			l.varyings = append(l.varyings, v)
		}
		if v.Storage == check.Private && v.Attribute("__actual_global") != nil {
			l.diags.Errorf(v.Pos, "the __global variable %q is not supported; use a buffer for what all threads share", v.Name)
		}
		if v.Initializer != nil {
			global.AppendArgs(withOwnParameters(l.function(v.Initializer), l.declared[v]))
		}
	}
	return l.declared[v]
}

// orderGlobals moves the globals that have initializers to the end of the module: in the program's
// order, except that each comes after those that its initializer can reach.
func (l *lowerer) orderGlobals() {
	isInitialized := func(i *ir.Inst) bool {
		if i.Parent() != l.module.Root {
			return false
		}
		if i.Op == ir.Generic {
			i = i.Last()
		}
		space := ir.SpaceOf(i)
		return i.Op == ir.Global && i.NumArgs() > 1 && space != ir.UniformSpace
	}
	var stack []visit
	for _, v := range l.program.Globals {
		if global := l.declared[v]; global != nil && isInitialized(global) {
			stack = append(stack, visit{inst: global})
		}
	}
	for i := range l.module.Root.Children() {
		if isInitialized(i) {
			stack = append(stack, visit{inst: i})
		}
	}
	slices.Reverse(stack)
	seen := map[*ir.Inst]bool{}
	for len(stack) > 0 {
		top := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		switch i := top.inst; {
		case top.leaving:
			l.module.Root.Append(i)
		case !seen[i]:
			if seen[i] = true; isInitialized(i) {
				stack = append(stack, visit{i, true})
			}
			for _, next := range slices.AppendSeq(i.Args(), i.Children()) {
				stack = append(stack, visit{inst: next})
			}
		}
	}
}

// A visit is a step of a depth-first walk: coming to an instruction, or leaving it.
type visit struct {
	inst    *ir.Inst
	leaving bool
}
