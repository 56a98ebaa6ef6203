package gpu

// This file resolves the resources and pointers within one function. Variables and block
// parameters that contain them are split into members. Where one of several is chosen at run time, only the
// number of the choice is kept, and each use becomes a switch.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

const (
	// maxResolveIterations bounds the work on one function. What is left then is rejected later.
	maxResolveIterations = 64
	// maxChoices is the length of the longest array of resources that is taken apart.
	maxChoices = 1000
	// maxResourceCases bounds the cases of all the switches between resources together.
	maxResourceCases = 5000
)

func (s *resourceSpecializer) resolveLocally(f *ir.Inst) {
	for range maxResolveIterations {
		fold(s.Context, f)
		if !s.splitVariables(f) && !loadUnboundedArrays(f) && !s.splitBlockParams(f) && !s.branchOnChoices(f) || s.Failed() {
			return
		}
	}
}

func (s *resourceSpecializer) isOpaqueAggregate(t *ir.Inst) bool {
	return s.opaque.in(t) && !isOpaqueType(t) && t.Op != ir.OpenArray && analysis.PartCount(t) <= maxChoices
}

// splitVariables gives each member of a variable that contains resources a variable of its own.
func (s *resourceSpecializer) splitVariables(f *ir.Inst) (changed bool) {
	escapes := func(v *ir.Inst) bool {
		for use := range v.Uses() {
			if user := use.User(); use.Index() != 0 || !rewrite.IsPartAddress(user) && user.Op != ir.Load && user.Op != ir.Store {
				return true
			}
		}
		return false
	}
	for pending := rewrite.AllVars(f); len(pending) > 0; {
		if v := rewrite.Pop(&pending); s.isOpaqueAggregate(v.Arg(0)) && !escapes(v) {
			pending, changed = append(pending, splitVariable(v)...), true
		}
	}
	return changed
}

func splitVariable(v *ir.Inst) []*ir.Inst {
	t := v.Arg(0)
	members := make([]*ir.Inst, analysis.PartCount(t))
	for n := range members {
		members[n] = ir.Before(v).Local(rewrite.PartType(t, n), v.Name())
	}
	for n, member := range slices.Collect(t.Children()) {
		members[n].SetName(members[n].Name() + "_" + member.Key())
	}
	for _, user := range v.Users() {
		switch b := ir.Before(user); user.Op {
		case ir.Load:
			user.Replace(makeFrom(b, t, func(n int) *ir.Inst { return b.LoadVar(members[n]) }))
		case ir.Store:
			for n, member := range members {
				b.Store(member, rewrite.PartOf(b, user.Arg(1), n))
			}
			user.Delete()
		default:
			user.Replace(chooseAmong(b, members, user.Arg(1)))
		}
	}
	v.Delete()
	return members
}

func chooseAmong(b *ir.Builder, values []*ir.Inst, index *ir.Inst) *ir.Inst {
	if index.Op == ir.Const || len(values) == 1 {
		return values[min(index.Bits, uint64(len(values)-1))]
	}
	t := values[0].Type()
	return b.Emit(ir.Element, t, b.Emit(ir.Make, arrayOf(t, len(values)), values...), index)
}

func isBlockParam(value *ir.Inst) bool { return value.Op == ir.Param && value.Parent().Prev() != nil }

func incomingValues(param *ir.Inst) []*ir.Inst {
	n := slices.Index(param.Parent().Params(), param)
	return rewrite.MapSlice(param.Parent().Jumps(), func(jump *ir.Inst) *ir.Inst { return jump.JumpArg(n) })
}

// replaceParam replaces a block parameter by the result of read. write handles each jump's argument.
func replaceParam(param *ir.Inst, read func(b *ir.Builder) *ir.Inst, write func(b *ir.Builder, arg *ir.Inst)) {
	block, args := param.Parent(), incomingValues(param)
	for n, jump := range block.Jumps() {
		write(ir.Before(jump), args[n])
	}
	param.ReplaceUses(read(rewrite.BuilderAfter(param)))
	block.RemoveParams(func(p *ir.Inst) bool { return p == param })
}

func (s *resourceSpecializer) splitBlockParams(f *ir.Inst) (changed bool) {
	for _, param := range slices.Collect(f.Insts()) {
		switch {
		case param.Parent() == nil || !isBlockParam(param):
		case s.isOpaqueAggregate(param.Type()):
			v := atStart(f).Local(param.Type(), param.Name())
			replaceParam(param, func(b *ir.Builder) *ir.Inst { return b.LoadVar(v) }, func(b *ir.Builder, arg *ir.Inst) { b.Store(v, arg) })
			splitVariable(v) // before fold makes it a parameter again
			changed = true
		case isOpaqueType(param.Type()) && !changed:
			if s.numberChoices(param) {
				return true
			}
		}
	}
	return changed
}

// A choice is one way in which the value of a block parameter may have been derived.
type choice struct {
	*rematerialization
	value *ir.Inst
	// first is the field of the parameter's replacement that has the first operand.
	first int
}

// numberChoices replaces a parameter, and those that feed it, by ones that say which resource or
// pointer was passed: its number, and the operands of every choice.
func (s *resourceSpecializer) numberChoices(param *ir.Inst) bool {
	m, web := s.Module, []*ir.Inst{param}
	var choices []choice
	fields, chosen := []*ir.Inst{m.Type(ir.I32)}, map[*ir.Inst]int{}
	for n := 0; n < len(web); n++ {
		for _, arg := range incomingValues(web[n]) {
			if isBlockParam(arg) && !slices.Contains(web, arg) {
				web = append(web, arg)
			}
			if isBlockParam(arg) || isUnset(arg) {
				continue
			}
			r := s.portableRematerialization(arg)
			if r == nil {
				return false
			}
			if chosen[arg] = slices.IndexFunc(choices, func(c choice) bool { return c.shape.String() == r.shape.String() }); chosen[arg] < 0 {
				chosen[arg], choices = len(choices), append(choices, choice{r, arg, len(fields)})
				fields = append(fields, rewrite.MapSlice(r.leafOperands, (*ir.Inst).Type)...)
			}
		}
	}
	if len(choices) == 0 {
		return false
	}
	for _, c := range choices {
		s.checkObjectLifetime(c.value, web)
	}
	s.carryChoices(web, choices, chosen, fields)
	return true
}

// portableRematerialization returns a rematerialization that can be followed anywhere in the function, or nil.
func (s *resourceSpecializer) portableRematerialization(value *ir.Inst) *rematerialization {
	r := newRematerialization(s.opaque, value)
	var dataOperands []*ir.Inst
	for _, x := range r.leafOperands {
		switch {
		case !s.opaque.in(x.Type()):
			dataOperands = append(dataOperands, x)
			continue
		case x.Op == ir.Var:
			x.MoveBefore(x.Func().First().BodyStart())
		case x.Op != ir.Param || isBlockParam(x):
			return nil
		}
		r.pin(x)
	}
	r.leafOperands = dataOperands
	return r
}

func (s *resourceSpecializer) carryChoices(web []*ir.Inst, choices []choice, chosen map[*ir.Inst]int, fields []*ir.Inst) {
	loweredTypes := map[*ir.Inst][]*ir.Inst{}
	for _, param := range web {
		loweredTypes[param] = rewrite.MapSlice(fields, func(t *ir.Inst) *ir.Inst { return param.Parent().AddParam(t, param.Name()) })
	}
	for _, param := range web {
		args := incomingValues(param)
		for n, jump := range param.Parent().Jumps() {
			values := loweredTypes[args[n]]
			if values == nil {
				values = rewrite.MapSlice(fields, s.Module.Poison)
			}
			if number, ok := chosen[args[n]]; ok {
				values[0] = s.Module.Int32(number)
				copy(values[choices[number].first:], s.portableRematerialization(args[n]).leafOperands)
			}
			jump.AppendArgs(values...)
		}
	}
	for _, param := range web {
		b, carried := rewrite.BuilderAfter(param), loweredTypes[param]
		values := rewrite.MapSlice(choices, func(c choice) *ir.Inst { return c.replay(b, carried[c.first:]).Get(c.value) })
		param.ReplaceUses(chooseAmong(b, values, carried[0]))
	}
	for _, param := range web {
		param.Parent().RemoveParams(func(p *ir.Inst) bool { return p == param })
	}
}

// branchOnChoices moves each use of a resource that is chosen at run time into the arms of a switch.
func (s *resourceSpecializer) branchOnChoices(f *ir.Inst) (changed bool) {
	for _, user := range slices.Backward(slices.Collect(f.Insts())) {
		isStep := s.opaque.in(user.Type()) && isDerived(user)
		if isStep || user.Op.IsTerminator() || user.Op == ir.Call {
			continue
		}
		operands := slices.DeleteFunc(user.Args(), func(arg *ir.Inst) bool { return !s.opaque.in(arg.Type()) })
		if user.Op == ir.Store && len(operands) > 1 {
			operands = operands[:1] // what is stored is only moved
		}
		if len(operands) == 0 {
			continue
		}
		r := newRematerialization(s.opaque, operands...)
		for _, step := range slices.Backward(r.steps) { // the last choice makes most of those before it needless
			if s.choicesAt(step, r) > 0 {
				s.branchOn(user, r, step)
				changed = true
				break
			}
		}
	}
	return changed
}

// choicesAt returns how many resources or pointers a step chooses between at run time, or 0.
func (s *resourceSpecializer) choicesAt(step *ir.Inst, r *rematerialization) int {
	switch {
	case step.Op == ir.Select:
		return 2
	case step.Op != ir.Element && step.Op != ir.ElementAddress || step.Arg(1).Op == ir.Const:
		return 0
	}
	array := step.Arg(0).Type()
	if step.Op == ir.ElementAddress {
		array = array.Arg(0)
	}
	// Data beside the resources needs no switch.
	picksResource := rewrite.FindContainedType(array, isResourceType) != nil && slices.ContainsFunc(r.steps, func(later *ir.Inst) bool {
		return isResourceType(later.Type()) && leadsTo(step, later) && bindsEachElement(s.Module.Target, later.Type(), array)
	})
	if count := analysis.PartCount(array); count <= maxChoices && (step.Arg(0).Op == ir.Make || picksResource) {
		return count
	}
	return 0
}

// bindsEachElement reports whether each resource in some arrays must be a variable of its own. WGSL
// has no arrays of them. HLSL has, but glslang reads none of buffers, so a short one is taken apart.
func bindsEachElement(target ir.Target, resource *ir.Inst, arrays ...*ir.Inst) bool {
	const maxSplitBuffers = 256
	r, _ := ir.ResourceOf(resource)
	isLong := func(array *ir.Inst) bool { return array.Op != ir.Array || array.Length() > maxSplitBuffers }
	isBuffer := r.Class == ir.StructuredBuffer || r.Class == ir.ByteBuffer
	if r.Class == ir.ConstantBlock || r.Class == ir.ParameterBlock {
		return !target.Capabilities().BlockArrays
	}
	return !target.Capabilities().ResourceArrays || !target.Capabilities().BufferArrays && isBuffer && !slices.ContainsFunc(arrays, isLong)
}

// leadsTo reports whether later is step, or a member of it, or is loaded from one of those.
func leadsTo(step, later *ir.Inst) bool {
	for later != step && later.Op.IsExecutable() && later.Op != ir.Var && later.NumArgs() > 0 {
		if later.Op == ir.Intrinsic {
			later = later.Arg(1)
		} else {
			later = later.Arg(0)
		}
	}
	return later == step
}

func (s *resourceSpecializer) branchOn(user *ir.Inst, r *rematerialization, step *ir.Inst) {
	count, operand := s.choicesAt(step, r), 1
	if step.Op == ir.Select {
		operand = 0
	}
	s.Remark(user.Pos, "this switches between %d resources or addresses", count)
	if s.cases += count; s.cases > maxResourceCases {
		if !s.Failed() {
			s.Diagnostics.Errorf(analysis.UserPos(user), "%s cannot index these resources, and switching between them would take more than %d cases", s.Module.Target.Title(), maxResourceCases)
		}
		return
	}
	ir.Expand(user, func(b *ir.Builder) *ir.Inst {
		selector, merge := step.Arg(operand), b.NewBlock("chosen")
		number := convertTo(b, b.Type(ir.I32), selector)
		headerTerminator := b.Do(ir.Switch, merge, number)
		var table []*ir.Inst
		for n := range count {
			b.SetBlock(b.NewBlock("case"))
			table = append(table, b.Int32(n), b.Block())
			clone := r.replay(b, r.leafOperands)
			clone[step].SetArg(operand, b.Int(selector.Type(), n))
			if result := b.Emit(user.Op, user.Type(), rewrite.MapSlice(user.Args(), clone.Get)...); rewrite.IsVoid(user.Type()) {
				b.Br(merge)
			} else {
				b.Br(merge, result)
			}
		}
		headerTerminator.AppendArgs(table[1:]...) // the first is the default
		if b.SetBlock(merge); rewrite.IsVoid(user.Type()) {
			return nil
		}
		return merge.AddParam(user.Type(), "")
	})
}
