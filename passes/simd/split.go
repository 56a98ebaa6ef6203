package simd

// The split pass cuts each value with lanes into 128-bit vectors: eight floats
// become two vectors, and eight bytes the low half of one. Pointers become i32 lanes. A mask becomes
// integer lanes of all ones or zeros, as wide as the values that were compared to make it. In a
// gang of one, the only result is a scalar.
//
// This file rewrites functions and the instructions that move values about; split_ops.go has
// computation, and split_vectors.go the ways to rearrange vectors.

import (
	"cmp"
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// maskBits is the width of a mask's lanes where it crosses from one block or function to another.
const maskBits = 32

type splitter struct {
	*ir.Builder
	vectors ir.Table[[]*ir.Inst]
	dead    []*ir.Inst
}

func Split(c *rewrite.Context) {
	s := &splitter{Builder: ir.AtEnd(c.Module.Root)}
	for f := range c.Module.Root.Children() {
		if f.Op == ir.Func {
			f.SetType(s.FuncType(s.splitResult(f.Type().ResultType()), s.splitTypes(f.Type().ParamTypes())...))
			s.splitFunc(f)
		}
	}
}

// getVectorTypes returns the type of each vector of a value of type t.
func (s *splitter) getVectorTypes(t *ir.Inst) []*ir.Inst {
	if t.Op != ir.Lanes || t.LaneCount() == 1 {
		return []*ir.Inst{t.Element()}
	}
	element := t.Element()
	if element.Op == ir.Bool || element.Op == ir.Ptr {
		element = s.IntType(maskBits)
	}
	vector := s.getVectorType(element, t.LaneCount())
	return slices.Repeat([]*ir.Inst{vector}, t.LaneCount()/vector.LaneCount())
}

// getVectorType returns the type of the vectors that count elements are cut into.
func (s *splitter) getVectorType(element *ir.Inst, count int) *ir.Inst {
	return s.LanesType(element, min(count, rewrite.VectorBits/element.Width()))
}

func (s *splitter) splitTypes(types []*ir.Inst) []*ir.Inst {
	return slices.Concat(rewrite.MapSlice(types, s.getVectorTypes)...)
}

func (s *splitter) splitResult(t *ir.Inst) *ir.Inst {
	return rewrite.ResultOf(s.Module, s.splitTypes(t.Components()))
}

// getVectors returns the vectors of a value. A scalar is returned as it is.
func (s *splitter) getVectors(value *ir.Inst) []*ir.Inst {
	if !value.HasLanes() {
		return []*ir.Inst{value}
	}
	if value.Op.IsInterned() {
		return s.splitConstant(value, s.getVectorTypes(value.Type()))
	}
	return s.vectors.Get(value)
}

func (s *splitter) splitConstant(c *ir.Inst, types []*ir.Inst) []*ir.Inst {
	vectors := make([]*ir.Inst, len(types))
	for n, t := range types {
		if c.Op == ir.Poison {
			vectors[n] = s.Poison(t)
			continue
		}
		vectors[n] = s.ConstLanes(t, func(lane int) uint64 {
			return uint64(ir.SignExtend(c.Lane(n*t.LaneCount()+lane), c.Type().Width()))
		})
	}
	return vectors
}

// splitArguments returns the vectors of values in the types that getVectorTypes gives.
func (s *splitter) splitArguments(values ...*ir.Inst) []*ir.Inst {
	return slices.Concat(rewrite.MapSlice(values, func(value *ir.Inst) []*ir.Inst {
		if value.HasLanes() && value.Type().IsBool() && value.Type().LaneCount() > 1 {
			return s.getMaskVectors(value, maskBits)
		}
		return s.getVectors(value)
	})...)
}

func (s *splitter) splitFunc(f *ir.Inst) {
	s.vectors, s.dead = ir.Table[[]*ir.Inst]{}, s.dead[:0]
	s.vectors.Reserve(f.Size())
	for block := range f.Children() {
		s.splitParams(block)
	}
	for inst := range f.Insts() {
		if inst.Op != ir.Param && involvesLanes(inst) {
			s.SetBefore(inst)
			s.splitInst(inst)
		}
	}
	for _, inst := range s.dead {
		inst.Delete()
	}
}

func involvesLanes(inst *ir.Inst) bool {
	for n := range inst.NumArgs() {
		if inst.Arg(n).HasLanes() {
			return true
		}
	}
	return inst.HasLanes() || inst.Type().Op == ir.Tuple || inst.Op == ir.Field
}

func (s *splitter) splitParams(block *ir.Inst) {
	start := block.BodyStart()
	for _, param := range block.Params() {
		if !param.HasLanes() {
			param.MoveBefore(start)
			continue
		}
		for _, t := range s.getVectorTypes(param.Type()) {
			vector := s.New(ir.Param, t)
			vector.SetName(param.Name())
			vector.MoveBefore(start)
			s.vectors.Set(param, append(s.vectors.Get(param), vector))
		}
		s.dead = append(s.dead, param)
	}
}

func (s *splitter) splitInst(inst *ir.Inst) {
	if inst.Op.IsTerminator() {
		inst.SetArgs(s.splitArguments(inst.Args()...)...)
		return
	}
	vectors := s.compute(inst)
	s.dead = append(s.dead, inst)
	if !inst.HasLanes() && inst.Type().Op != ir.Tuple {
		if len(vectors) > 0 {
			inst.ReplaceUses(vectors[0])
		}
		return
	}
	s.vectors.Set(inst, vectors)
	for _, vector := range vectors {
		rewrite.NameIfUnnamed(vector, inst.Name())
	}
}

// compute emits the instructions that do the work of inst, and returns the vectors of its result.
func (s *splitter) compute(inst *ir.Inst) []*ir.Inst {
	switch inst.Op {
	case ir.Call:
		return s.splitCall(inst)
	case ir.Field:
		tuple := inst.Arg(0)
		start := len(s.splitTypes(tuple.Type().Args()[:inst.Arg(1).Bits]))
		return s.vectors.Get(tuple)[start : start+len(s.getVectorTypes(inst.Type()))]
	case ir.Load:
		return s.accessVectors(inst.Arg(0), s.getLoadedTypes(inst), func(t, address *ir.Inst) *ir.Inst { return s.Load(t, address) })
	case ir.Store:
		s.accessVectors(inst.Arg(0), s.getVectors(inst.Arg(1)), func(vector, address *ir.Inst) *ir.Inst { return s.Store(address, vector) })
		return nil
	case ir.Gather:
		return s.assemble(inst.Type(), func(n int) *ir.Inst {
			return s.Load(inst.Type().Element(), s.buildLaneAddress(inst.Arg(0), n))
		})
	case ir.Scatter:
		for n := range inst.Arg(0).Type().LaneCount() {
			s.Store(s.buildLaneAddress(inst.Arg(0), n), s.lane(inst.Arg(1), n))
		}
		return nil
	}
	if inst.IsLanewise() {
		return s.splitLanewise(inst)
	}
	return s.splitAcrossLanes(inst)
}

// getLoadedTypes returns the vectors that a load is cut into. If it is only extended, those are of 64
// bits, which one instruction loads and extends.
func (s *splitter) getLoadedTypes(load *ir.Inst) []*ir.Inst {
	types := s.getVectorTypes(load.Type())
	if user := load.OnlyUser(); user == nil || !isExtension(user) || types[0].ByteSize() < vectorBytes {
		return types
	}
	return slices.Repeat([]*ir.Inst{s.LanesType(types[0].Element(), types[0].LaneCount()/2)}, 2*len(types))
}

func (s *splitter) splitCall(call *ir.Inst) []*ir.Inst {
	return rewrite.ResultsOf(s.Builder, s.Emit(ir.Call, s.splitResult(call.Type()), s.splitArguments(call.Args()...)...))
}

// accessVectors calls access with each of vectors, which are values or their types, and its address.
func (s *splitter) accessVectors(address *ir.Inst, vectors []*ir.Inst, access func(vector, address *ir.Inst) *ir.Inst) []*ir.Inst {
	results := make([]*ir.Inst, len(vectors))
	for n, vector := range slices.Backward(vectors) { // the first access's bounds check then serves the rest
		results[n] = access(vector, s.Offset(address, s.Int32(n*cmp.Or(vector.Type(), vector).ByteSize())))
	}
	return results
}

// buildLaneAddress returns lane n of addresses, in a form whose constant offset the access can take.
func (s *splitter) buildLaneAddress(addresses *ir.Inst, n int) *ir.Inst {
	if rewrite.WithConst(addresses, ir.Offset) && addresses.Arg(0).Op == ir.Splat {
		return s.Offset(addresses.Arg(0).Arg(0), s.lane(addresses.Arg(1), n))
	}
	base, offset := withoutSmallOffset(addresses)
	if base.Op != ir.Offset || base.Arg(0).Op != ir.Splat {
		return s.Offset(s.extractAddress(base, n), s.Int32(offset))
	}
	// One scalar instruction scales the index and adds the base, in place of one that only extends it.
	index, shift := base.Arg(1), 0
	if index.Op == ir.Shl && index.Arg(1).IsSplatConst() && index.Arg(1).Bits <= 3 {
		index, shift = index.Arg(0), int(index.Arg(1).Bits)
	}
	scaled := s.extractAddress(index, n)
	if shift > 0 {
		scaled = s.Apply(ir.Shl, scaled, s.Int32(shift))
	}
	return s.Offset(s.Offset(base.Arg(0).Arg(0), scaled), s.Int32(offset))
}

// extractAddress returns lane n of pointers or offsets. It moves them out of the vector two at a time.
func (s *splitter) extractAddress(value *ir.Inst, n int) *ir.Inst {
	if value.Op.IsInterned() || value.Op == ir.Splat || value.Type().LaneCount() < 4 {
		return s.lane(value, n)
	}
	pair := s.Extract(s.Emit(ir.Bitcast, s.LanesType(s.Type(ir.I64), 2), s.getVectors(value)[n/4]), s.Int32(n/2%2))
	if n%2 == 1 {
		pair = s.Apply(ir.UShr, pair, s.Int32(32))
	}
	return s.Convert(ir.Bitcast, value.Type().Element(), s.Convert(ir.Narrow, s.Type(ir.I32), pair))
}
