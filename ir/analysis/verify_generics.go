package analysis

// This file checks the declarations, types and constant expressions of a per-thread module.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
)

func (v *verifier) generic(g *ir.Inst) {
	inner := g.Last()
	v.require(inner != nil && inner != g.First(), "a generic needs parameters and a declaration")
	for param := g.First(); param != inner; param = param.Next() {
		v.require(param.Op == ir.GenericParam, "a generic holds only its parameters and one declaration")
		v.at = param
		v.references(param)
	}
	v.require(inner.Op.IsDefinition() && inner.Op != ir.Generic,
		"a generic ends with a function, a global, a struct, an interface or a witness table")
	v.definition(inner)
}

// members checks a Struct, an Interface or a WitnessTable.
func (v *verifier) members(owner *ir.Inst) {
	keys := map[string]bool{}
	for member := range owner.Children() {
		v.require(member.Op == ir.Member, "only members can be here")
		v.at = member
		v.references(member)
		v.require(member.Arg(0).Op == ir.String, "a member's key is a string")
		v.require(owner.Op == ir.Struct || !keys[member.Key()], "two members have one key")
		keys[member.Key()] = true
		if owner.Op == ir.Struct || member.Key() == ir.ThisKey {
			v.require(isDataType(member.Arg(1)), "the member needs the type of a value")
		}
	}
	if v.at = owner; owner.Op == ir.Struct {
		v.require(!containsType(owner, owner, map[*ir.Inst]bool{}), "a struct cannot hold itself")
	} else if owner.Op == ir.WitnessTable {
		v.require(owner.Type().Op == ir.WitnessType, "a witness table needs a witness type")
		v.require(keys[ir.ThisKey], `a witness table needs the member "This"`)
	}
}

// containsType reports whether a value of type t has one of type inner in it. Its parts may not be checked yet.
func containsType(t, inner *ir.Inst, seen map[*ir.Inst]bool) bool {
	var parts []*ir.Inst
	switch {
	case seen[t]:
	case t.Op == ir.Tuple || t.Op == ir.Array || t.Op == ir.OpenArray:
		parts = t.Args()
	case t.Op == ir.Struct:
		for member := range t.Children() {
			parts = append(parts, member.Args()...)
		}
	}
	seen[t] = true
	return slices.ContainsFunc(parts, func(part *ir.Inst) bool { return part == inner || containsType(part, inner, seen) })
}

func (v *verifier) threadGlobal(g *ir.Inst) {
	t, storage := g.Type().Arg(0), g.Arg(0)
	isOneEach := storage.Op == ir.Array && storage.Arg(0) == t // for every thread that is under way
	v.require((storage == t || isOneEach) && g.NumArgs() <= 2, "a global is a pointer to its one type")
	if g.NumArgs() == 2 && g.Arg(1).Op != ir.String {
		f := g.Arg(1)
		v.require(f.Op == ir.Specialize || f.Op == ir.Func && f.Type().Op == ir.FuncType && f.Type().NumArgs() == 1 && areCompatible(f.Type().ResultType(), t),
			"a global's first value is bytes, or comes from a function that takes nothing and returns its type")
	}
}

// isPending reports whether i is something that only specialization can tell the meaning of.
func isPending(i *ir.Inst) bool {
	return i.Op == ir.GenericParam || ir.Specialize <= i.Op && i.Op <= ir.ConstExpr
}

// areCompatible reports whether two types are the same, or may be once they are specialized.
// The layout that a pointer names makes no difference.
func areCompatible(a, b *ir.Inst) bool {
	switch {
	case a == b || isPending(a) || isPending(b):
		return true
	case a.Op != b.Op || !a.Op.IsType():
		return a.IsOpen() || b.IsOpen() // the index of an Each, as a length
	case a.Op == ir.PointerTo:
		return areCompatible(a.Arg(0), b.Arg(0))
	}
	return a.Bits == b.Bits && slices.EqualFunc(a.Args(), b.Args(), areCompatible)
}

// isDataType reports whether t is a type that a variable can have.
func isDataType(t *ir.Inst) bool {
	return t.StandsForType() && !isPartial(t) && t.Op != ir.FuncType && t.Op != ir.AnyType && t.Op != ir.WitnessType
}

// isPartial reports whether i gives a generic only its first arguments. That is how a witness table
// containsType a generic method: each call supplies the rest.
func isPartial(i *ir.Inst) bool {
	return i.Op == ir.Specialize && i.Arg(0).Op == ir.Generic && countGenericParams(i.Arg(0)) >= i.NumArgs()
}

func isLength(i *ir.Inst) bool { return isCount(i) || isPending(i) || i.Op == ir.Param }

func isWitness(i *ir.Inst) bool {
	return isPending(i) || i.Type() != nil && i.Type().Op == ir.WitnessType
}

func isThreadScalar(t *ir.Inst) bool { return isScalarType(t) || t.IsUnsigned() }

func all(list []*ir.Inst, test func(*ir.Inst) bool) bool {
	return !slices.ContainsFunc(list, func(i *ir.Inst) bool { return !test(i) })
}

// isWellFormedPerThread is isWellFormed for a per-thread module.
func isWellFormedPerThread(i *ir.Inst) bool {
	args := i.Args()
	if slices.ContainsFunc(args, func(arg *ir.Inst) bool { return arg.Op == ir.Block || isPartial(arg) }) {
		return false
	}
	switch i.Op {
	case ir.Lanes:
		return false
	case ir.Bytes, ir.FuncAddress:
		return isWellFormed(i)
	case ir.FuncType:
		return all(args, (*ir.Inst).StandsForType)
	case ir.Vector, ir.Matrix, ir.Array, ir.OpenArray:
		return isDataType(args[0]) && all(args[1:], isLength)
	case ir.PointerTo:
		return isDataType(args[0]) && (args[1].Op == ir.Void || args[1].Op == ir.Struct || isPending(args[1]))
	case ir.AnyValue:
		return isCount(args[0])
	case ir.WitnessType, ir.AnyWitness:
		return args[0].Op == ir.Interface || args[0].Op == ir.Struct || isPending(args[0])
	case ir.Const:
		return isThreadScalar(i.Type()) && i.Text() == ""
	case ir.Poison, ir.ZeroValue:
		return i.Type().StandsForType()
	case ir.Specialize:
		return all(args[1:], isGenericArgument) &&
			(isPending(args[0]) || args[0].Op == ir.Generic && countGenericParams(args[0]) >= len(args)-1 && suitParams(args[0], args[1:]))
	case ir.Lookup:
		return isWitness(args[0]) && args[1].Op == ir.String
	case ir.PackElement:
		return (args[0].Op == ir.Tuple || isPending(args[0])) && isLength(args[1])
	case ir.PackExpand:
		return isLength(args[0])
	case ir.ConstExpr:
		return isWellFormedConstExpr(i)
	}
	return true
}

func isGenericArgument(i *ir.Inst) bool {
	return i.Op != ir.Generic && i.Op != ir.Func && i.Op != ir.Global
}

// suitParams reports whether the first parameters of a generic get types just where they take them.
func suitParams(generic *ir.Inst, args []*ir.Inst) bool {
	param := generic.First()
	for _, arg := range args {
		takesType := param.Type() != nil && param.Type().Op == ir.AnyType
		if isPack := arg.Op == ir.Tuple; takesType != arg.StandsForType() && !isPending(arg) && !isPack && arg.Op != ir.AnyWitness {
			return false
		}
		param = param.Next()
	}
	return true
}

// countGenericParams does not take for granted that g has been checked.
func countGenericParams(g *ir.Inst) int {
	count := 0
	for child := range g.Children() {
		if child.Op == ir.GenericParam {
			count++
		}
	}
	return count
}

func isWellFormedConstExpr(i *ir.Inst) bool {
	op, count := i.AppliedOp(), i.NumArgs()
	hasExtraOperand := op.IsOneOf(ir.SizeOf, ir.AlignOf) && count > 2
	return (op.IsTyped() || op.IsConstOnly() || op == ir.Concat) && op.Takes(count) && !hasExtraOperand &&
		(i.Type() == nil) == op.IsOneOf(ir.Concat, ir.Slice)
}
