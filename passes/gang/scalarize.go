package gang

// The scalarize pass takes per-thread code down to scalars and byte addresses. A vector, struct or
// small array becomes its components; a larger value lives in a variable that is never written again.
// Each function is written out anew, so that the old one still has its types to consult.
//
// This file has functions and control flow, scalarize_memory.go has values and memory, and
// scalarize_math.go the named operations.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// maxComponents is how many components a value may have and still be carried outside memory.
const maxComponents = 32

type scalarizer struct {
	*rewrite.Context
	*ir.Builder
	layout          *analysis.Layout
	componentCounts map[*ir.Inst]int
	// replacements has the new function, global or block for each old one.
	replacements ir.Mapping
	nullPage     *ir.Inst

	// These are for the function being written.
	values  map[*ir.Inst][]*ir.Inst // the components of each old value, or the address of a large one
	pointee map[*ir.Inst]lvalue
	start   *ir.Inst // temporaries go before this
	result  *ir.Inst // the address that a large result is copied to
}

func Scalarize(c *rewrite.Context) {
	m := c.Module
	for f := range m.Funcs() {
		markIndicesInBounds(f)
	}
	if m.RuntimeChecks {
		addRuntimeChecks(m)
	}
	s := &scalarizer{Context: c, Builder: ir.AtEnd(m.Root), layout: analysis.NewLayout(m), componentCounts: map[*ir.Inst]int{}, replacements: ir.Mapping{}}
	old := slices.Collect(m.Root.Children())
	s.nullPage = newNullPage(m)
	for _, symbol := range old {
		switch symbol.Op {
		case ir.Func:
			s.replacements[symbol] = rewrite.CopyMetadata(m.NewFunc(symbol.Name(), s.funcType(symbol.Type())), symbol)
		case ir.Global:
			s.Pos = symbol.Pos
			s.replacements[symbol] = rewrite.CopyMetadata(m.NewGlobal(symbol.Name(), s.storage(symbol.Arg(0))), symbol)
			if symbol.NumArgs() > 1 && symbol.Arg(1).Op == ir.String {
				s.replacements[symbol].AppendArgs(symbol.Arg(1))
			}
		}
	}
	for _, f := range old {
		if f.Op == ir.Func && f.First() != nil && !c.Failed() {
			s.rewriteFunc(f)
		}
	}
	for _, symbol := range old {
		symbol.Delete()
	}
	redirectBoundsChecks(s.nullPage)
}

// funcType passes a large value by its address, and returns one through an address that comes first.
func (s *scalarizer) funcType(t *ir.Inst) *ir.Inst {
	results, params := s.loweredTypes(t.ResultType()), slices.Concat(rewrite.MapSlice(t.ParamTypes(), s.loweredTypes)...)
	if s.isLarge(t.ResultType()) {
		results, params = nil, append(results, params...)
	}
	return s.FuncType(rewrite.ResultOf(s.Context.Module, results), params...)
}

func (s *scalarizer) rewriteFunc(f *ir.Inst) {
	made := s.replacements[f]
	s.values, s.pointee, s.result = map[*ir.Inst][]*ir.Inst{}, map[*ir.Inst]lvalue{}, nil
	s.SetBlock(made.NewBody())
	s.Pos = f.Pos
	params := s.Block().Params()
	if s.isLarge(f.Type().ResultType()) {
		s.result, params = params[0], params[1:]
	}
	for _, param := range f.First().Params() {
		count := len(s.loweredTypes(param.Type()))
		s.define(param, params[:count])
		params = params[count:]
	}
	for block := range f.Children() {
		s.replacements[block] = made.NewBlock(block.Name())
	}
	s.start = s.Br(s.replacements[f.First()])
	for block := f.First().Next(); block != nil; block = block.Next() {
		for _, param := range block.Params() {
			s.rewriteParam(param)
		}
	}
	for block := range f.Children() {
		s.SetBlock(s.replacements[block])
		for inst := block.BodyStart(); inst != nil; inst = inst.Next() {
			s.Pos = inst.Pos
			if inst.Op.IsTerminator() {
				s.rewriteTerminator(inst)
			} else {
				s.define(inst, s.rewrite(inst))
			}
		}
	}
	optimize.JoinBlocks(analysis.SortBlocks(made))
}

func (s *scalarizer) define(old *ir.Inst, components []*ir.Inst) {
	s.values[old] = components
	for _, component := range components {
		rewrite.NameIfUnnamed(component, old.Name())
	}
}

// rewriteParam gives a large block parameter a variable, which each jump copies into.
func (s *scalarizer) rewriteParam(param *ir.Inst) {
	if s.isLarge(param.Type()) {
		s.define(param, []*ir.Inst{s.temporary(param.Type()).address})
		return
	}
	s.define(param, rewrite.MapSlice(s.loweredTypes(param.Type()), func(t *ir.Inst) *ir.Inst { return s.replacements[param.Parent()].AddParam(t, "") }))
}

func (s *scalarizer) rewriteTerminator(inst *ir.Inst) {
	args := inst.Args()
	switch {
	case inst.Op == ir.Return && s.result != nil:
		s.put(s.natural(args[0].Type(), s.result), s.valueOf(args[0]))
		args = nil
	case inst.Op == ir.Br || inst.Op == ir.Loop:
		args = args[:len(args)-len(inst.JumpArgs())]
		var copies []func()
		for n, param := range inst.Target().Params() {
			arg, t := inst.JumpArg(n), param.Type()
			if !s.isLarge(t) {
				args = append(args, arg)
			} else if arg != param && arg.Op != ir.Poison {
				staged := s.get(s.natural(t, s.valueOf(arg)[0])) // another parameter may be the source
				copies = append(copies, func() { s.put(s.natural(t, s.values[param][0]), staged) })
			}
		}
		for _, step := range copies {
			step()
		}
	}
	rewrite.CopyMetadata(s.Do(inst.Op, s.valuesOf(args)...), inst)
}

func (s *scalarizer) valuesOf(old []*ir.Inst) []*ir.Inst {
	return slices.Concat(rewrite.MapSlice(old, s.valueOf)...)
}

// valueOf returns what carries an old operand.
func (s *scalarizer) valueOf(old *ir.Inst) []*ir.Inst {
	switch old.Op {
	case ir.Block, ir.Func:
		return []*ir.Inst{s.replacements[old]}
	case ir.Global:
		return s.pointer(old.Type(), s.replacements[old])
	case ir.String:
		return []*ir.Inst{old}
	case ir.Const:
		return []*ir.Inst{s.Const(rewrite.SignlessScalarType(old.Type()), old.Bits)}
	case ir.ConstExpr:
		if value := rewrite.EvaluateLate(old); value.Op == ir.Const {
			return s.valueOf(value)
		}
		s.Diagnostics.Errorf(s.Pos, "this constant has no value: it divides by zero, or depends on something unknown")
		return s.zeros(old.Type())
	case ir.ZeroValue, ir.Poison:
		return s.zeros(old.Type())
	}
	return s.values[old]
}

// rewrite emits the work of inst, and returns what carries its result.
func (s *scalarizer) rewrite(inst *ir.Inst) []*ir.Inst {
	if inst.Op.IsTyped() {
		return s.lowerTyped(inst)
	}
	t := inst.Type()
	switch inst.Op {
	case ir.Var:
		return s.pointer(t, s.Var(s.storage(inst.Arg(0)), inst.Name()))
	case ir.Load:
		return s.get(s.getLValue(inst.Arg(0), t))
	case ir.Store:
		s.checkPointerLayout(inst.Arg(1), inst)
		s.put(s.getLValue(inst.Arg(0), inst.Arg(1).Type()), s.valueOf(inst.Arg(1)))
		return nil
	case ir.FieldAddress, ir.ElementAddress, ir.PointerAdd:
		p := s.addressOf(inst)
		s.pointee[inst] = p
		return []*ir.Inst{s.escapingAddress(p, inst), s.valueOf(inst.Arg(0))[1]}
	case ir.Field, ir.Element:
		return s.extract(inst.Arg(0), inst.Arg(1))
	case ir.Make, ir.Concat, ir.Fill:
		return s.construct(inst)
	case ir.Reinterpret:
		return []*ir.Inst{s.Convert(ir.Bitcast, rewrite.SignlessScalarType(t), s.valueOf(inst.Arg(0))[0])}
	case ir.Intrinsic:
		return s.intrinsic(inst)
	case ir.Call:
		for _, arg := range inst.Args() {
			s.checkPointerLayout(arg, inst)
		}
		callee, args := s.replacements[inst.Arg(0)], s.valuesOf(inst.Args()[1:])
		if !s.isLarge(t) {
			return rewrite.ResultsOf(s.Builder, s.Call(callee, args...))
		}
		result := []*ir.Inst{s.temporary(t).address}
		s.Call(callee, append(result, args...)...)
		return result
	}
	return []*ir.Inst{s.Emit(inst.Op, rewrite.SignlessScalarType(t), s.valuesOf(inst.Args())...)}
}

func (s *scalarizer) choose(condition, then, otherwise *ir.Inst) []*ir.Inst {
	x, y := s.valueOf(then), s.valueOf(otherwise)
	if len(x) == 0 {
		return nil
	}
	return rewrite.Zip(func(args ...*ir.Inst) *ir.Inst { return s.Select(args[0], args[1], args[2]) }, s.valueOf(condition), x, y)
}

func (s *scalarizer) intrinsic(inst *ir.Inst) []*ir.Inst {
	switch inst.IntrinsicKind() {
	case intrinsic.Barrier:
		s.Do(ir.Barrier)
		return nil
	case intrinsic.String:
		text := inst.Arg(1).Text()
		if s.replacements[inst.Arg(1)] == nil {
			global := s.NewGlobal("string", s.BytesType(len(text)+1, 1))
			global.AppendArgs(s.StringConst(text))
			global.Decorate(ir.ReadOnly)
			s.replacements[inst.Arg(1)] = global
		}
		return s.pointer(inst.Type(), s.replacements[inst.Arg(1)])
	case intrinsic.StaticAssert:
		if condition := s.valueOf(inst.Arg(1))[0]; condition.IsZero() {
			s.Diagnostics.Errorf(analysis.UserPos(inst), "static assertion failed: %s", inst.Arg(inst.NumArgs()-1).Text())
		}
		return nil
	case intrinsic.Require:
		message, _ := inst.Decoration[string](ir.TrapMessage)
		s.If(s.valueOf(inst.Arg(1))[0], nil, func() { s.Trap(message) })
		return nil
	case intrinsic.MissingReturn:
		return nil
	case intrinsic.Discard:
		s.Diagnostics.Errorf(analysis.UserPos(inst), "discard needs a fragment shader")
		return nil
	case intrinsic.Unsupported:
		s.Diagnostics.Errorf(analysis.UserPos(inst), "%s", inst.Arg(1).Text())
		return s.zeros(inst.Type())
	}
	if inst.IsNote() && inst.NoteKind() == ir.ValueNote {
		s.Do(ir.Intrinsic, s.valuesOf(inst.Args())...)
		return nil
	}
	args := rewrite.MapSlice(inst.Args(), func(arg *ir.Inst) *ir.Inst { return s.valueOf(arg)[0] })
	result := s.Emit(ir.Intrinsic, rewrite.SignlessScalarType(inst.Type()), args...)
	if inst.Type().Op == ir.PointerTo {
		return s.pointer(inst.Type(), result)
	}
	return rewrite.ResultsOf(s.Builder, result)
}
