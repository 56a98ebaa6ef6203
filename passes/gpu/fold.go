package gpu

// The fold pass runs the simplifier in its GPU mode, on code that still has its types. The driver
// optimizes, so this only removes what lowering and legalization have added. The algebraic rules are
// in simplify.rules; this file has the rewrites of aggregates, pointers and branches.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

func FoldAndPrune(c *rewrite.Context) {
	rewrite.EachFunc(fold)(c)
	optimize.PruneSymbols(c.Module)
}

func fold(_ *rewrite.Context, f *ir.Inst) {
	analysis.SortBlocks(f)
	evaluateConstExprs(f)
	for range optimize.MaxSimplifyIterations {
		vars := rewrite.AllVars(f)
		for _, v := range vars {
			loadAggregateOnce(v)
		}
		again := optimize.PromoteVars(f, vars)
		again = optimize.SweepTyped(f, foldAggregateOrPointer) || again
		optimize.PruneValues(f)
		if again = optimize.SimplifyControl(f) || again; !foldBranchesToSelects(f) && !again {
			return
		}
	}
}

// loadAggregateOnce lets a variable be promoted if its members are only read, and no array of data
// is indexed at run time.
func loadAggregateOnce(v *ir.Inst) {
	staysInMemory := func(indexed *ir.Inst) bool {
		return indexed.Op != ir.Vector && rewrite.FindContainedType(indexed, isResourceType) == nil
	}
	var isOnlyRead func(address *ir.Inst) bool
	isOnlyRead = func(address *ir.Inst) bool {
		return !slices.ContainsFunc(address.Users(), func(user *ir.Inst) bool {
			if rewrite.IsPartAddress(user) {
				return user.Arg(1).Op != ir.Const && staysInMemory(address.Type().Arg(0)) || !isOnlyRead(user)
			}
			return user.Op != ir.Load && (user.Op != ir.Store || user.Arg(0) != v)
		})
	}
	var forward func(address *ir.Inst, read func(b *ir.Builder) *ir.Inst)
	forward = func(address *ir.Inst, read func(b *ir.Builder) *ir.Inst) {
		for _, user := range address.Users() {
			if rewrite.IsPartAddress(user) {
				op := ir.Element
				if user.Op == ir.FieldAddress {
					op = ir.Field
				}
				forward(user, func(b *ir.Builder) *ir.Inst { return b.Emit(op, user.Type().Arg(0), read(b), user.Arg(1)) })
				user.Delete()
			} else if address != v {
				user.Replace(read(ir.Before(user)))
			}
		}
	}
	if isOnlyRead(v) {
		forward(v, func(b *ir.Builder) *ir.Inst { return b.LoadVar(v) })
	}
}

// evaluateConstExprs replaces the constant expressions that depend on the sizes of interfaces.
func evaluateConstExprs(f *ir.Inst) {
	for inst := range f.Insts() {
		for n := range inst.NumArgs() {
			if arg := inst.Arg(n); arg.Op == ir.ConstExpr {
				inst.SetArg(n, rewrite.EvaluateLate(arg))
			}
		}
	}
}

// foldValue returns a simpler value that replaces inst, or nil.
func foldValue(inst *ir.Inst) *ir.Inst { return optimize.SimplifyTyped(inst, foldAggregateOrPointer) }

func foldAggregateOrPointer(b *ir.Builder, inst *ir.Inst) *ir.Inst {
	switch op, t := inst.Op, inst.Type(); {
	case inst.IsElementwise():
		return foldElementwise(b, inst)
	case op == ir.Field || op == ir.Element:
		return foldExtract(b, inst)
	case op == ir.Make:
		return foldMake(inst)
	case op == ir.Reinterpret && inst.Arg(0).Op == ir.Const && t.Width() > 1:
		return b.Const(t, inst.Arg(0).Bits)
	case op == ir.PointerAdd && inst.Arg(1).IsZero():
		return inst.Arg(0)
	case op == ir.PointerAdd && inst.Arg(0).Op == ir.ElementAddress:
		index := inst.Arg(0).Arg(1)
		return addressIn(b, inst.Arg(0).Arg(0), compute(b, ir.Add, index, convertTo(b, index.Type(), inst.Arg(1))))
	case (op == ir.Load || rewrite.IsPartAddress(inst)) && isUnset(inst.Arg(0)), isIntrinsic(inst, intrinsic.Contents, intrinsic.Counter, intrinsic.Count) && isUnset(inst.Arg(1)):
		return b.ZeroValue(t)
	case op == ir.Load && ir.SpaceOf(inst.Arg(0)) == ir.ConstantSpace:
		if value := ir.InitialValue(inst.Arg(0)); value != nil && value.Op == ir.Const {
			return value
		}
	case op == ir.Intrinsic:
		return foldTranspose(b, inst)
	}
	return nil
}

func foldElementwise(b *ir.Builder, inst *ir.Inst) *ir.Inst {
	switch op, t, x := inst.Op, inst.Type(), inst.Arg(0); {
	case op == ir.Convert && isPointer(x) && x.Op == ir.ZeroValue:
		return b.ZeroValue(t)
	case op.IsOneOf(ir.Eq, ir.Ne) && inst.Arg(1).IsZero() && x.Op == ir.Convert && analysis.IsObject(ir.RootOf(x.Arg(0))):
		if op == ir.Ne { // the address of a variable is never null
			return b.Ones(t)
		}
		return b.Zero(t)
	case t.Op != ir.Vector && t.Op != ir.Matrix:
	case op == ir.Convert && x.Op == ir.Fill && rewrite.IsScalar(x.Arg(0).Type()):
		return b.Emit(ir.Fill, t, convertTo(b, t.Arg(0), x.Arg(0)))
	case !slices.ContainsFunc(inst.Args(), func(operand *ir.Inst) bool { return !isConstantTree(operand) }):
		return applyByElement(b, inst)
	}
	return nil
}

// applyByElement does a typed operation for each element or row.
func applyByElement(b *ir.Builder, inst *ir.Inst) *ir.Inst {
	return makeFrom(b, inst.Type(), func(n int) *ir.Inst {
		return b.Emit(inst.Op, inst.Type().ElementType(), rewrite.MapSlice(inst.Args(), func(x *ir.Inst) *ir.Inst {
			if rewrite.IsScalar(x.Type()) {
				return x
			}
			return rewrite.PartOf(b, x, n)
		})...)
	})
}

// isConstantTree reports whether a value is put together from constants alone.
func isConstantTree(value *ir.Inst) bool {
	if value.Op == ir.Make || value.Op == ir.Fill {
		return !slices.ContainsFunc(value.Args(), func(member *ir.Inst) bool { return !isConstantTree(member) })
	}
	return value.Op == ir.Const || isUnset(value)
}

func foldExtract(b *ir.Builder, inst *ir.Inst) *ir.Inst {
	aggregate, index, t := inst.Arg(0), inst.Arg(1), inst.Type()
	switch {
	case aggregate.Op == ir.Poison:
		return b.Poison(t)
	case aggregate.Op == ir.ZeroValue:
		return b.ZeroValue(t)
	case aggregate.Op == ir.Make && index.Op == ir.Const && aggregate.NumArgs() > 0:
		return aggregate.Arg(int(min(index.Bits, uint64(aggregate.NumArgs()-1))))
	case aggregate.Op == ir.Fill && aggregate.Arg(0).Type() == t:
		return aggregate.Arg(0)
	case aggregate.Op == ir.Fill:
		return b.Emit(ir.Fill, t, aggregate.Arg(0))
	case aggregate.Op != ir.Load || aggregate.Name() != "" || !rewrite.IsRecord(aggregate.Type()) && aggregate.Type().Op != ir.Array:
		return nil
	case index.Op == ir.Const && aggregate.OnlyUser() == inst:
		b.SetBefore(aggregate)
	case !isUnchangedAt(aggregate, inst):
		return nil
	}
	return loadFrom(b, addressIn(b, aggregate.Arg(0), index)) // there is no need to load the rest
}

// isUnchangedAt reports whether a load returns the same value if it is moved to just before later.
func isUnchangedAt(load, later *ir.Inst) bool {
	const maxDistance = 32
	root := ir.RootOf(load.Arg(0))
	if space := ir.SpaceOf(root); space == ir.UniformSpace || space == ir.ConstantSpace || root.Has(ir.ReadOnly) {
		return true
	}
	mayChange := func(inst *ir.Inst) bool {
		if inst.Op == ir.Store && root.Op == ir.Var {
			return ir.SpaceOf(ir.RootOf(inst.Arg(0))) == ir.NoSpace
		}
		return analysis.HasEffect(inst)
	}
	for n, at := 0, later; n < maxDistance && at != nil && !mayChange(at); n, at = n+1, at.Prev() {
		if at == load {
			return true
		}
	}
	return false
}

// foldMake finds a Make whose operands are the members of one aggregate, in order.
func foldMake(inst *ir.Inst) (aggregate *ir.Inst) {
	for n, member := range inst.Args() {
		isMember := (member.Op == ir.Field || member.Op == ir.Element) && member.Arg(1).IsInt(n) && member.Arg(0).Type() == inst.Type()
		if !isMember || n > 0 && member.Arg(0) != aggregate {
			return nil
		}
		aggregate = member.Arg(0)
	}
	return aggregate
}

// foldTranspose multiplies a matrix that is stored by column from its other side.
func foldTranspose(b *ir.Builder, inst *ir.Inst) *ir.Inst {
	isTransposed := func(n int) bool { return isIntrinsic(inst.Arg(n), intrinsic.Transpose) }
	switch kind, t := inst.IntrinsicKind(), inst.Type(); {
	case kind == intrinsic.Transpose && isTransposed(1):
		return inst.Arg(1).Arg(1)
	case kind != intrinsic.Mul:
	case t.Op == ir.Vector && isTransposed(1):
		return b.EmitIntrinsic(kind, t, inst.Arg(2), inst.Arg(1).Arg(1))
	case t.Op == ir.Vector && isTransposed(2):
		return b.EmitIntrinsic(kind, t, inst.Arg(2).Arg(1), inst.Arg(1))
	case isTransposed(1) && isTransposed(2):
		product := b.EmitIntrinsic(kind, b.Compound(ir.Matrix, t.Arg(0), t.Arg(2), t.Arg(1)), inst.Arg(2).Arg(1), inst.Arg(1).Arg(1))
		return b.EmitIntrinsic(intrinsic.Transpose, t, product)
	}
	return nil
}

// foldBranchesToSelects turns back into expressions the branches that &&, || and ?: have become, where it is
// safe to speculate both arms.
func foldBranchesToSelects(f *ir.Inst) (changed bool) {
	for block := range f.Children() {
		branch := block.Last()
		if hint, _ := branch.Decoration[string](ir.BranchHint); branch.Op != ir.If || hint == "branch" {
			continue
		}
		merge, then, otherwise := branch.Merge(), branch.Arg(2), branch.Arg(3)
		params := merge.Params()
		if len(params) != 1 || !rewrite.IsScalar(rewrite.ScalarIn(params[0].Type())) || !isSpeculatableArm(then, merge) || !isSpeculatableArm(otherwise, merge) {
			continue
		}
		for _, arm := range branch.Successors() {
			for arm.First() != arm.Last() {
				arm.First().MoveBefore(branch)
			}
		}
		chosen := ir.Before(branch).Select(branch.Condition(), then.Last().JumpArg(0), otherwise.Last().JumpArg(0))
		then.Last().SetJumpArgs(chosen)
		otherwise.Last().SetJumpArgs(chosen)
		changed = true
	}
	return changed
}

func isSpeculatableArm(arm, merge *ir.Inst) bool {
	const maxSize = 12
	size := 0
	for inst := arm.First(); inst != arm.Last(); inst, size = inst.Next(), size+1 {
		switch inst.Op {
		case ir.Make, ir.Fill, ir.Field, ir.FieldAddress, ir.Reinterpret:
		case ir.Div, ir.Rem:
			return false
		case ir.Element, ir.ElementAddress:
			if inst.Arg(1).Op != ir.Const || inst.Arg(0).Type().Arg(0).Op == ir.OpenArray {
				return false
			}
		case ir.Load:
			if address := inst.Arg(0); address.Parent() != arm && !analysis.IsObject(address) {
				return false
			}
		default:
			if !inst.Op.IsTyped() {
				return false
			}
		}
	}
	return size <= maxSize && arm.Last().Op == ir.Br && arm.Last().Target() == merge
}
