package autodiff

// This file goes back through the instructions of a block. The shadow of a value, here called its
// adjoint, is the sum of what each of its users contributes. Sums are kept in variables, and most
// of those are promoted afterwards.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// maxExpandedSize is the length up to which the elements of an array are added with no loop.
const maxExpandedSize = 8

func (s *backwardSweep) block(block *ir.Inst) {
	clear(s.fetched)
	for _, inst := range slices.Backward(slices.Collect(block.Children())) {
		if !s.matters(inst) || s.Failed() {
			continue
		}
		switch s.Pos = inst.Pos; inst.Op {
		case ir.Br, ir.Loop:
			s.jump(inst)
		case ir.Store:
			address := s.shadowAddress(inst.Arg(0))
			s.accumulate(inst.Arg(1), s.Load(inst.Arg(1).Type(), address))
			setToZero(s.Builder, address)
		case ir.Call:
			s.call(inst)
		default:
			if s.adjoints[inst] != nil {
				s.distribute(inst, s.take(inst))
			}
		}
	}
}

// home returns the innermost construct that a value and all its users are in.
func (s *backwardSweep) home(value *ir.Inst) *analysis.Construct {
	c := s.Enclosing(value.Parent())
	if value.Op == ir.Param && c.IsLoop() && c.HeaderTerminator.Target() == value.Parent() {
		c = c.Parent
	}
	for _, user := range value.Users() {
		for c != s.Body && !s.Contains(c, user.Parent()) {
			c = c.Parent
		}
	}
	return c
}

// adjoint returns the variable for the adjoint of an active value.
func (s *backwardSweep) adjoint(value *ir.Inst) *ir.Inst {
	if s.adjoints[value] == nil {
		start, t := s.starts[s.home(value)], value.Type()
		b := ir.AtEnd(start)
		if start.BodyStart() != nil {
			b.SetBefore(start.BodyStart())
		}
		if b.Pos = value.Pos; value.Op == ir.Var {
			t = value.Arg(0)
		}
		s.adjoints[value] = zeroed(b, t, shadowName(value))
	}
	return s.adjoints[value]
}

// take adds a read of the finished adjoint of a value, and clears it for the round before.
func (s *backwardSweep) take(value *ir.Inst) *ir.Inst {
	v := s.adjoint(value)
	sum := s.LoadVar(v)
	if len(s.rewinding) > 0 && !isUsedOnlyInItsBlock(value) {
		setToZero(s.Builder, v)
	}
	return sum
}

func isUsedOnlyInItsBlock(value *ir.Inst) bool {
	return value.Op != ir.Param && !slices.ContainsFunc(value.Users(), func(user *ir.Inst) bool { return user.Parent() != value.Parent() })
}

// accumulate adds share to the adjoint of any value.
func (s *backwardSweep) accumulate(value, share *ir.Inst) {
	switch {
	case !s.active[value]:
	case s.adjoints[value] == nil && isUsedOnlyInItsBlock(value):
		s.adjoints[value] = s.Local(value.Type(), shadowName(value))
		s.Store(s.adjoints[value], share)
	default:
		s.addTo(s.adjoint(value), share)
	}
}

// addTo adds each float in share to the corresponding one at an address.
func (s *backwardSweep) addTo(address, share *ir.Inst) {
	switch t := share.Type(); {
	case rewrite.ScalarIn(t).IsFloat():
		s.Store(address, s.Emit(ir.Add, t, s.Load(t, address), share))
	case t.Op == ir.AnyValue: // whichever type is inside, it is made of floats and of words that do not count
		words := s.Compound(ir.Array, s.Type(ir.F32), rewrite.AsWords(t).Arg(1))
		sum := s.Local(words, "")
		s.Store(sum, s.Emit(ir.Reinterpret, words, s.Load(t, address)))
		s.addTo(sum, s.Emit(ir.Reinterpret, words, share))
		s.Store(address, s.Emit(ir.Reinterpret, t, s.LoadVar(sum)))
	case rewrite.IsRecord(t):
		for n, field := range t.FieldTypes() {
			if s.fieldCarries(t, n) {
				s.addTo(s.Emit(ir.FieldAddress, s.PointerType(field), address, s.Int32(n)), rewrite.PartOf(s.Builder, share, n))
			}
		}
	default:
		s.eachElement(share, func(index, element *ir.Inst) {
			s.addTo(s.Emit(ir.ElementAddress, s.PointerType(element.Type()), address, index), element)
		})
	}
}

// eachElement adds code that does something with each element or row of a value.
func (s *backwardSweep) eachElement(value *ir.Inst, do func(index, element *ir.Inst)) {
	t, i32 := value.Type(), s.Type(ir.I32)
	if t.Length() <= maxExpandedSize {
		for n := range t.Length() {
			do(s.Int32(n), rewrite.PartOf(s.Builder, value, n))
		}
		return
	}
	copied := s.Local(t, "")
	s.Store(copied, value)
	header, merge := s.NewBlock("loop"), s.NewBlock("break")
	s.Do(ir.Loop, merge, header, s.Int32(0))
	index := header.AddParam(i32, "index")
	s.SetBlock(header)
	s.BrUnless(s.Emit(ir.Lt, s.Type(ir.Bool), index, s.Int32(t.Length())), merge)
	do(index, s.Load(t.ElementType(), s.Emit(ir.ElementAddress, s.PointerType(t.ElementType()), copied, index)))
	s.Br(header, s.Emit(ir.Add, i32, index, s.Int32(1)))
	s.SetBlock(merge)
}

// shadowAddress returns where the adjoint of what is at an active address is.
func (s *backwardSweep) shadowAddress(address *ir.Inst) *ir.Inst {
	if !rewrite.IsPartAddress(address) {
		return s.adjoint(address)
	}
	return s.Emit(address.Op, address.Type(), s.shadowAddress(address.Arg(0)), s.primal(address.Arg(1)))
}

// jump takes all the parameters' adjoints before it adds to any, as a loop may pass one to another.
func (s *backwardSweep) jump(jump *ir.Inst) {
	params := jump.Target().Params()
	shares := make([]*ir.Inst, len(params))
	for n, param := range params {
		if s.active[param] {
			shares[n] = s.take(param)
		}
	}
	for n, share := range shares {
		if share != nil {
			s.accumulate(jump.JumpArg(n), share)
		}
	}
}

// distribute passes the adjoint d of an instruction on to its operands.
func (s *backwardSweep) distribute(inst, d *ir.Inst) {
	if usesSlopes(inst) {
		for n, operand := range inst.Args() {
			if s.active[operand] {
				s.accumulate(operand, scaleBySlope(s.Builder, inst, n, d, s.primal))
			}
		}
		return
	}
	first := inst.Arg(0)
	switch inst.Op {
	case ir.Convert:
		if s.active[first] {
			s.accumulate(first, s.Emit(ir.Convert, first.Type(), d))
		}
	case ir.Load:
		s.addTo(s.shadowAddress(first), d)
	case ir.Field:
		s.addTo(s.Emit(ir.FieldAddress, s.PointerType(d.Type()), s.adjoint(first), inst.Arg(1)), d)
	case ir.Element:
		s.addTo(s.Emit(ir.ElementAddress, s.PointerType(d.Type()), s.adjoint(first), s.primal(inst.Arg(1))), d)
	case ir.Select:
		condition, zero := s.primal(first), s.ZeroValue(d.Type())
		s.accumulate(inst.Arg(1), s.Select(condition, d, zero))
		s.accumulate(inst.Arg(2), s.Select(condition, zero, d))
	case ir.Fill:
		s.addAll(s.adjoint(first), d)
	case ir.Make:
		for n, part := range inst.Args() {
			if s.active[part] && (!rewrite.IsRecord(d.Type()) || s.fieldCarries(d.Type(), n)) {
				s.accumulate(part, rewrite.PartOf(s.Builder, d, n))
			}
		}
	case ir.Concat:
		fields := make([]*ir.Inst, d.Type().NumArgs())
		for n := range fields {
			fields[n] = rewrite.PartOf(s.Builder, d, n)
		}
		for _, part := range inst.Args() {
			count := part.Type().NumArgs()
			s.accumulate(part, s.Emit(ir.Make, part.Type(), fields[:count]...))
			fields = fields[count:]
		}
	case ir.Reinterpret:
		isOtherFloat := func(t *ir.Inst) bool { return rewrite.ScalarIn(t).Op == ir.F16 || rewrite.ScalarIn(t).Op == ir.F64 }
		if rewrite.FindContainedType(s.TupleType(first.Type(), d.Type()), isOtherFloat) != nil {
			s.reject(inst, "bwd_diff through an interface value that holds a half or a double is not supported")
		}
		s.accumulate(first, s.Emit(ir.Reinterpret, first.Type(), d))
	}
}

// addAll adds every element of d to the one value at an address.
func (s *backwardSweep) addAll(address, d *ir.Inst) {
	if d.Type() == address.Type().Arg(0) {
		s.addTo(address, d)
	} else {
		s.eachElement(d, func(_, element *ir.Inst) { s.addAll(address, element) })
	}
}

func (s *backwardSweep) call(call *ir.Inst) {
	if s.derived[call] {
		s.callDerivative(call)
	}
	for _, address := range s.overwritten(call) {
		setToZero(s.Builder, s.shadowAddress(address))
	}
}

func (s *backwardSweep) callDerivative(call *ir.Inst) {
	does := s.behaviourOf(call.Arg(0))
	if s.adjoints[call] == nil && !does.reachesRule[backwards] && len(s.outputsOf(call)) == 0 {
		return
	}
	if does.reachesRule[backwards] {
		s.invalidateOutputs(call)
	}
	callee, requested := s.calleeOf(call)
	args := call.Args()[1:]
	var values, shadows []*ir.Inst
	received := ir.Mapping{}
	for n, arg := range args {
		t := arg.Type()
		if isCopyable(t) && does.params[n]&escapes == 0 && (isLocal(arg) || does.params[n]&isWritten != 0) {
			// The callee runs again, on a copy of what it found the first time.
			copied := s.Local(t.Arg(0), arg.Name())
			s.Store(copied, s.primal(ir.Before(call).Load(t.Arg(0), arg)))
			values = append(values, copied)
		} else {
			values = append(values, s.primal(arg))
		}
		switch {
		case !requested.has(n):
		case refersToMemory(t):
			shadows = append(shadows, s.shadowValue(s.Builder, arg, s.primal))
		case t.Op != ir.PointerTo:
			shadows = append(shadows, zeroed(s.Builder, t, shadowName(arg)))
			received[shadows[len(shadows)-1]] = arg
		case s.active[arg]:
			shadows = append(shadows, s.shadowAddress(arg))
		default:
			shadows = append(shadows, zeroed(s.Builder, t.Arg(0), ""))
		}
	}
	if requested.hasResult() && s.adjoints[call] != nil {
		shadows = append(shadows, s.take(call))
	} else if requested.hasResult() {
		shadows = append(shadows, s.ZeroValue(call.Type()))
	}
	s.Call(callee, append(values, shadows...)...)
	for _, shadow := range shadows {
		if arg := received[shadow]; arg != nil {
			s.accumulate(arg, s.LoadVar(shadow))
		}
	}
}
