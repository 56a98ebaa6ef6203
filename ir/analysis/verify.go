package analysis

// This file is the verifier's walk over a module, and its checks on references between
// instructions. verify_flow.go checks control flow and verify_types.go checks types;
// verify_per_thread.go and verify_generics.go add the rules of per-thread modules.

import (
	"fmt"
	"slices"

	"github.com/lanewise/lanewise/ir"
)

// A VerifyError is a broken rule of the IR.
type VerifyError struct {
	// Inst is the instruction, block, function or global that is invalid.
	Inst    *ir.Inst
	Message string
}

// Error returns the message, then where the instruction is and how it reads.
func (e *VerifyError) Error() string {
	i := e.Inst
	switch {
	case i.Op.IsDefinition():
		return fmt.Sprintf("%s, in @%s", e.Message, i.Name())
	case i.Op == ir.Member || i.Op == ir.GenericParam:
		return fmt.Sprintf("%s, in @%s at: %s", e.Message, i.Parent().Name(), i)
	case i.Func() == nil:
		return e.Message
	case i.Op == ir.Block || i.Type() != nil && hasOperands(i):
		return fmt.Sprintf("%s, in @%s at: %s", e.Message, i.Func().Name(), i)
	}
	return fmt.Sprintf("%s, in @%s", e.Message, i.Func().Name())
}

// Verify returns a *VerifyError for the first rule of docs/ir.md that m breaks, or else nil.
// It is safe on anything that ir.Parse returns; the other analyses assume that it has passed.
func Verify(m *ir.Module) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *VerifyError:
			err = r
		default:
			panic(r)
		}
	}()
	v := &verifier{m: m, checked: map[*ir.Inst][]*ir.Inst{}, exports: map[string]bool{}}
	for i := range m.Root.Children() {
		v.definition(i)
	}
	for i := range m.Root.Children() {
		if i.Op == ir.Generic {
			i = i.Last()
		}
		if i.Op == ir.Func && i.First() != nil {
			v.body(i)
		}
	}
	return nil
}

type verifier struct {
	m       *ir.Module
	at      *ir.Inst                // what is being checked
	checked map[*ir.Inst][]*ir.Inst // the interned instructions found sound, and the locals in each
	exports map[string]bool
}

// fail unwinds to Verify, so that each check can rely on those before it.
func (v *verifier) fail(format string, args ...any) {
	panic(&VerifyError{v.at, fmt.Sprintf(format, args...)})
}

func (v *verifier) require(condition bool, message string) {
	if !condition {
		v.fail("%s", message)
	}
}

func (v *verifier) definition(i *ir.Inst) {
	v.at = i
	v.require(i.Op == ir.Func || i.Op == ir.Global || v.m.PerThread && i.Op.IsDefinition(),
		"a module contains only functions and globals, and if it is per-thread, types and generics")
	v.references(i)
	switch i.Op {
	case ir.Func:
		v.function(i)
	case ir.Global:
		v.global(i)
	case ir.Generic:
		v.generic(i)
	default:
		v.members(i)
	}
}

func (v *verifier) function(i *ir.Inst) {
	v.require(i.Type().Op == ir.FuncType, "a function needs a function type")
	v.require(!i.Has(ir.Import) || i.First() == nil, "an imported function cannot have a body")
	if name, ok := i.Decoration[string](ir.Export); ok {
		v.require(name != "" && i.First() != nil, "an export needs a name and a body")
		v.require(!v.exports[name], "two functions are exported under one name")
		v.exports[name] = true
	}
}

func (v *verifier) global(g *ir.Inst) {
	if g.Type().Op == ir.PointerTo {
		v.threadGlobal(g)
		return
	}
	v.require(g.Type().Op == ir.Ptr, "a global is a ptr")
	v.require(isStorageType(g.Arg(0)), "a global needs a scalar, lanes or bytes type")
	if g.NumArgs() == 1 {
		return
	}
	size := g.Arg(0).ByteSize()
	v.require(g.Arg(1).Op == ir.String && len(g.Arg(1).Text()) <= size, "a global's contents are a string that fits in it")
	for n := 2; n < g.NumArgs(); n += 2 {
		offset, target := g.Arg(n), g.Arg(n+1)
		v.require(isCount(offset) && int(offset.Bits)+4 <= size, "an address must be at a constant offset within the global")
		v.require(target.Op == ir.Global || target.Op == ir.FuncAddress, "expected a global or the address of a function")
	}
}

func (v *verifier) body(f *ir.Inst) {
	for block := range f.Children() {
		v.block(block)
	}
	v.at = f.First()
	v.require(slices.EqualFunc(paramTypes(f.First()), f.Type().ParamTypes(), areCompatible), "the entry block's parameters are not the function's")
	v.structure(f)
	v.dominance(f)
	for inst := range f.Insts() {
		v.at = inst
		if !v.m.PerThread || !v.threadTypes(inst) {
			v.types(inst)
		}
	}
}

// block checks that a block has its parameters, then its body, then one terminator.
func (v *verifier) block(block *ir.Inst) {
	v.at = block
	v.require(block.Op == ir.Block, "a function contains only blocks")
	v.useList(block)
	for inst := range block.Children() {
		v.at = inst
		if inst.Op == ir.Param {
			v.require(inst.Prev() == nil || inst.Prev().Op == ir.Param, "parameters come first in a block")
		} else if !inst.Op.IsExecutable() {
			v.fail("%s cannot be in a block", inst.Op)
		}
		v.require(!inst.Op.IsTerminator() || inst.Next() == nil, "a terminator must end its block")
		v.references(inst)
	}
	v.at = block
	v.require(block.Last() != nil && block.Last().Op.IsTerminator(), "the block has no terminator")
}

// hasOperands reports whether i has a number of operands that suits its operation.
func hasOperands(i *ir.Inst) bool {
	count := i.NumArgs()
	isUnpaired := i.Op == ir.Switch && count%2 == 0 || i.Op == ir.Global && count > 1 && count%2 == 1
	return i.Op.Takes(count) && !isUnpaired
}

// references checks that what i refers to is in reach, and that what refers to i is in the module.
func (v *verifier) references(i *ir.Inst) {
	if !hasOperands(i) {
		v.fail("%s has the wrong number of operands", i.Op)
	}
	switch i.Op {
	case ir.Generic, ir.Struct, ir.Interface, ir.Member:
	default:
		v.require(i.Type() != nil && i.Type().StandsForType(), "the instruction has no type")
	}
	for _, local := range v.localsOf(i) {
		owner := local.Func()
		if local.Op == ir.GenericParam {
			owner = local.Parent()
		}
		v.require(isWithin(i, owner), "an operand belongs to another function or generic")
	}
	v.useList(i)
}

func isWithin(i, ancestor *ir.Inst) bool {
	for i = i.Parent(); i != nil && i != ancestor; {
		i = i.Parent()
	}
	return i != nil
}

// localsOf checks i's type and operands, and returns the locals that they are or mention: blocks,
// the values in them, and generic parameters.
func (v *verifier) localsOf(i *ir.Inst) []*ir.Inst {
	var locals []*ir.Inst
	if i.Type() != nil {
		locals = v.reference(i.Type(), locals)
	}
	for n := range i.NumArgs() {
		locals = v.reference(i.Arg(n), locals)
	}
	return locals
}

// reference checks one operand, and adds the locals in it to a list.
func (v *verifier) reference(value *ir.Inst, locals []*ir.Inst) []*ir.Inst {
	v.require(value != nil, "an operand is missing")
	v.require(value.Module() == v.m, "an operand belongs to another module")
	switch {
	case value.Op.IsInterned():
		for _, local := range v.interned(value) {
			if !slices.Contains(locals, local) {
				locals = append(locals, local)
			}
		}
	case !v.isAttached(value):
		v.fail("an operand, a %s, has been deleted", value.Op)
	case value.Parent() != v.m.Root:
		return append(locals, value)
	}
	return locals
}

func (v *verifier) isAttached(i *ir.Inst) bool {
	for i.Parent() != nil {
		i = i.Parent()
	}
	return i == v.m.Root
}

func (v *verifier) useList(i *ir.Inst) {
	for use := range i.Uses() {
		user, n := use.User(), use.Index()
		v.require(n < 0 && user.Type() == i || n >= 0 && n < user.NumArgs() && user.Arg(n) == i, "the use list is out of date")
		if !user.Op.IsInterned() && !v.isAttached(user) {
			v.fail("a %s that is outside the program still uses this", user.Op)
		}
	}
}

// interned checks a type or a constant, the first time that it is met. It returns the locals in it.
func (v *verifier) interned(i *ir.Inst) []*ir.Inst {
	locals, checked := v.checked[i]
	if checked {
		return locals
	}
	needsType := i.Op == ir.Const || i.Op == ir.Poison || i.Op == ir.FuncAddress || i.Op == ir.ZeroValue
	v.require(hasOperands(i) && (i.Type() != nil || !needsType), "a type or constant has been deleted")
	locals = v.localsOf(i)
	if v.m.PerThread && !isWellFormedPerThread(i) || !v.m.PerThread && !isWellFormed(i) {
		v.fail("%s is not a valid type or constant", i)
	}
	v.checked[i] = locals
	return locals
}

// dominance checks that each value is defined on every path to its uses.
func (v *verifier) dominance(f *ir.Inst) {
	structure := computeStructure(f)
	if cached, ok := f.FlowAnalysis().(*Structure); ok {
		v.at = f
		v.require(slices.Equal(cached.Blocks, structure.Blocks) && len(cached.Constructs) == len(structure.Constructs), "the cached structure is stale")
	}
	dominators := GetDominators(structure)
	defined := map[*ir.Inst]bool{}
	for inst := range f.Insts() {
		v.at = inst
		missing := func(value *ir.Inst) bool {
			home := value.Parent()
			return home != nil && home.Op == ir.Block && (!defined[value] || !dominators.Dominates(home, inst.Parent()))
		}
		v.require(!slices.ContainsFunc(v.checked[inst.Type()], missing), "the type is not defined on every path to here")
		for n := range inst.NumArgs() {
			if arg := inst.Arg(n); missing(arg) || slices.ContainsFunc(v.checked[arg], missing) {
				v.fail("operand %d is not defined on every path to here", n+1)
			}
		}
		defined[inst] = true
	}
}
