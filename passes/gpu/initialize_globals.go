package gpu

// The initialize-globals pass keeps as constants the globals whose initializers are literals. A
// shading language runs no code before an entry point, so each of those starts by setting the others.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
)

func InitializeGlobals(c *rewrite.Context) {
	m := c.Module
	globals := globalsOf(m)
	for _, global := range globals {
		if global.Has(ir.ConstantID) { // first, so that nothing is folded with its default
			global.DecorateWith(ir.Space, ir.SpecializationSpace)
		}
	}
	for _, global := range globals {
		if global.NumArgs() > 1 {
			fold(c, global.Arg(1))
		}
		switch space := ir.SpaceOf(global); {
		case global.Has(ir.ConstantID):
			requireConstantDefault(c, global)
		case space == ir.UniformSpace:
			global.SetArgs(global.Arg(0)) // a default is only advice for the host
		case space == ir.ConstantSpace && !isLiteralConstant(global):
			global.DecorateWith(ir.Space, ir.PrivateSpace)
		}
	}
	for _, entry := range entryPointsOf(m) {
		b := atStart(entry)
		for _, global := range rewrite.FindNeeds(entry).Globals {
			switch space := ir.SpaceOf(global); {
			case space != ir.PrivateSpace && space != ir.GroupSpace:
			case global.NumArgs() > 1:
				c.Remark(global.Pos, "%s starts by setting %s", entry.Name(), global.Name())
				b.Pos = global.Pos
				b.Store(global, b.Call(global.Arg(1)))
				global.Arg(1).Decorate(ir.Library) // so that a short one is inlined
			case space == ir.PrivateSpace && !m.Target.Capabilities().ZeroedVariables:
				b.Store(global, b.ZeroValue(global.Arg(0)))
			}
		}
	}
	for _, global := range globals {
		if space := ir.SpaceOf(global); space == ir.PrivateSpace || space == ir.GroupSpace {
			global.SetArgs(global.Arg(0))
		}
	}
}

func isLiteralConstant(global *ir.Inst) bool {
	value := ir.InitialValue(global)
	return value != nil && isConstantTree(value) && rewrite.FindContainedType(value.Type(), isOpaqueType) == nil &&
		!slices.ContainsFunc(slices.Collect(global.Arg(1).Insts()), hasNonFiniteOperand)
}

// hasNonFiniteOperand reports whether inst uses an infinity or a NaN, which have no literals.
func hasNonFiniteOperand(inst *ir.Inst) bool {
	return slices.ContainsFunc(inst.Args(), func(arg *ir.Inst) bool {
		if arg.Op != ir.Const || !arg.Type().IsFloat() {
			return false
		}
		x := ir.FloatValue(arg.Type().Op, arg.Bits)
		return x-x != 0
	})
}

func requireConstantDefault(c *rewrite.Context, global *ir.Inst) {
	m, t := c.Module, global.Arg(0)
	if global.NumArgs() == 1 {
		b := ir.AtEnd(m.NewFunc(global.Name()+".default", m.FuncType(t)).NewBody())
		b.Do(ir.Return, b.ZeroValue(t))
		global.AppendArgs(b.Block().Parent())
	}
	if !isLiteralConstant(global) || t.Width() == 0 {
		c.Diagnostics.Errorf(global.Pos, "a specialization constant must be a scalar whose default is a finite constant")
	}
}
