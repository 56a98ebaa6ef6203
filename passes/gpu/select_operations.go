package gpu

// The select-operations pass is where the library's path to a GPU leaves its path to the CPU. A call
// of a function that names an operation becomes an Intrinsic, so that the function's body, which is
// how the CPU does that, is no longer needed. Neither are the fields of resources.

import (
	"fmt"
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

type selector struct {
	*rewrite.Context
	*ir.Builder
	layout *analysis.Layout
	// heaps has the arrays that handles index.
	heaps map[heapKey]*ir.Inst
}

func SelectOperations(c *rewrite.Context) {
	m, layout, heaps := c.Module, analysis.NewLayout(c.Module), map[heapKey]*ir.Inst{}
	for t := range m.Root.Children() {
		if r, _ := ir.ResourceOf(t); r.Class == ir.Handle {
			t.First().SetArg(1, handleBits(m))
		}
	}
	for f := range m.Funcs() {
		for _, inst := range slices.Collect(f.Insts()) {
			if inst.Parent() != nil && inst.Op != ir.Param {
				(&selector{c, ir.Before(inst), layout, heaps}).rewrite(inst)
			}
		}
		analysis.SortBlocks(f)
		optimize.PruneValues(f)
		optimize.SimplifyControl(f) // drops what the library does only on a CPU
		optimize.PruneBlocks(f)
	}
	optimize.PruneSymbols(m)
	for t := range m.Root.Children() {
		makeOpaque(t)
	}
	optimize.PruneSymbols(m)
	checkStages(c)
}

// makeOpaque leaves a resource with no field but the one that declares the type of its contents.
func makeOpaque(t *ir.Inst) {
	r, ok := ir.ResourceOf(t)
	if !ok {
		return
	}
	for _, member := range slices.Collect(t.Children()) {
		if r.Class == ir.Handle {
			t.Undecorate(ir.Resource)
		} else if member.Key() != ir.DataField || r.Class == ir.Texture {
			member.Delete()
		}
	}
}

// componentsOf undoes vectorOf. Of a matrix it describes a row.
func componentsOf(t *ir.Inst) (scalar *ir.Inst, length int) {
	switch t.Op {
	case ir.Vector:
		return t.Arg(0), t.Length()
	case ir.Matrix:
		return componentsOf(t.ElementType())
	}
	return t, 1
}

func (s *selector) rewrite(inst *ir.Inst) {
	var result *ir.Inst
	switch inst.Op {
	case ir.Call:
		if name, ok := inst.Arg(0).Decoration[string](ir.Operation); ok {
			result = s.selectOperation(name, inst)
		} else if !s.Target.Capabilities().MemoryOrders {
			s.checkMemoryOrder(inst)
		}
	case ir.Field, ir.FieldAddress, ir.Make:
		result = s.rewriteResourceField(inst)
	case ir.Load:
		result = s.loadAsOther(inst)
	case ir.Intrinsic:
		if inst.IntrinsicKind() == intrinsic.String {
			s.hashString(inst)
		}
	}
	if result != nil {
		inst.Replace(result)
	}
}

// checkMemoryOrder warns of a call of one of Atomic's methods with any order but MemoryOrder.Relaxed.
func (s *selector) checkMemoryOrder(call *ir.Inst) {
	callee := call.Arg(0)
	if !call.Pos.InProgram() || !callee.Pos.InLibrary() || callee.First() == nil {
		return
	}
	for n, param := range callee.First().Params() {
		if IsOneOf(param.Name(), "order success") && !call.Arg(n+1).IsZero() {
			s.Diagnostics.Warnf(call.Pos, "%s has only relaxed atomic operations, so this MemoryOrder does not order other accesses; use a barrier", s.Target.Title())
		}
	}
}

// loadAsOther reinterprets a variable that is read through a pointer to another type, as in *(uint*)&x.
func (s *selector) loadAsOther(load *ir.Inst) *ir.Inst {
	cast := load.Arg(0)
	if cast.Op != ir.Convert || ir.RootOf(cast.Arg(0)).Op != ir.Var {
		return nil
	}
	from, to := cast.Arg(0).Type().Arg(0), load.Type()
	if l := s.layout; l.Size(to) > l.Size(from) || l.Size(to) != l.PackedSize(to) || l.Size(from) != l.PackedSize(from) {
		return nil
	}
	return s.Emit(ir.Reinterpret, to, loadFrom(s.Builder, cast.Arg(0)))
}

// emitUnsupported returns a value of type t that is an error, unless a later pass finds that it is never needed.
func (s *selector) emitUnsupported(t *ir.Inst, format string, args ...any) *ir.Inst {
	s.EmitIntrinsic(intrinsic.Unsupported, s.Type(ir.Void), s.StringConst(fmt.Sprintf(format, args...)))
	return s.Poison(t)
}

// selectOperation returns what replaces a call, or nil if the function's own body must do. name is that of
// an intrinsic, or of a library operation that is expanded here.
func (s *selector) selectOperation(name string, call *ir.Inst) *ir.Inst {
	kind, t, args := intrinsic.Parse(name), call.Type(), call.Args()[1:]
	u32, pair := s.Type(ir.U32), vectorOf(s.Type(ir.F32), 2)
	if kind.Is(intrinsic.RayTracing|intrinsic.Assembling) || name == "uninitialized" {
		return s.selectStageOperation(kind, t, args)
	}
	if result := s.selectBindlessOperation(name, call); result != nil {
		return result
	}
	if len(args) > 0 {
		if r, ok := ir.ResourceOf(args[0].Type()); ok && kind != intrinsic.NonUniform && r.Class == ir.Texture {
			return s.selectTextureOperation(kind, r, t, args)
		} else if ok && kind != intrinsic.NonUniform {
			return s.selectBufferOperation(name, r, call)
		}
	}
	switch {
	case name == "on_gpu":
		return s.Ones(t)
	case kind == intrinsic.Print:
		return s.print(args)
	case name == "string_hash":
		return convertTo(s.Builder, t, s.hashOf(args[0]))
	case name == "to_half_bits":
		return s.mapComponents(t, args[0], false, func(x *ir.Inst) *ir.Inst {
			return s.EmitIntrinsic(intrinsic.PackHalf, u32, s.Emit(ir.Make, pair, x, s.Zero(x.Type())))
		})
	case name == "from_half_bits":
		return s.mapComponents(t, args[0], false, func(x *ir.Inst) *ir.Inst {
			return s.Emit(ir.Element, pair.Arg(0), s.EmitIntrinsic(intrinsic.UnpackHalf, pair, x), s.Int32(0))
		})
	case kind == intrinsic.NonUniform && t.Width() != 32:
		return args[0]
	case name == "order" && !s.Target.Capabilities().MemoryOrders:
		return s.Poison(t) // its atomic operations are all relaxed
	case name == "order":
		return s.EmitIntrinsic(intrinsic.FenceAll, t)
	case kind == intrinsic.SyncWave: // a mask makes no difference
		return s.EmitIntrinsic(kind, t)
	case kind.Is(intrinsic.ScreenDerivative):
		return s.mapComponents(t, args[0], true, func(x *ir.Inst) *ir.Inst { return s.applyInScalarType(s.Type(ir.F32), kind, x) })
	case kind.Is(intrinsic.Wave) && len(args) > 0 && !kind.IsOneOf(intrinsic.WaveBallot, intrinsic.WaveAny, intrinsic.WaveAll):
		return s.mapComponents(t, args[0], !isPaired(t), func(x *ir.Inst) *ir.Inst {
			scalar, _ := componentsOf(x.Type())
			if scalar.IsBool() {
				scalar = u32
			}
			return s.applyInScalarType(scalar, kind, x, args[1:]...)
		})
	case kind.Is(intrinsic.Math) && !isNative(kind, args):
		return nil
	}
	return s.EmitIntrinsic(kind, t, args...)
}

// isNative reports whether the targets have an intrinsic of the Math family for these arguments.
func isNative(kind intrinsic.Kind, args []*ir.Inst) bool {
	return !slices.ContainsFunc(args, func(arg *ir.Inst) bool {
		t := arg.Type()
		scalar, length := componentsOf(t)
		if t != scalar && (min(length, t.Length()) < 2 || max(length, t.Length()) > 4) || scalar.Op == ir.F64 && needsDoubleMathEmulation(t.Module().Target) {
			return true
		}
		switch kind {
		case intrinsic.Any, intrinsic.All:
			return !scalar.IsBool()
		case intrinsic.Mul, intrinsic.Transpose, intrinsic.Determinant:
			return !scalar.IsFloat()
		}
		return t.Op == ir.Matrix || !scalar.IsFloat() && (kind != intrinsic.Clamp || scalar.Width() != 32)
	})
}

// mapComponents makes a t from the result of transform for each scalar of value, or for each vector if keepsVectors is set.
func (s *selector) mapComponents(t, value *ir.Inst, keepsVectors bool, transform func(*ir.Inst) *ir.Inst) *ir.Inst {
	if t.Op != ir.Matrix && (t.Op != ir.Vector || keepsVectors && t.Length() > 1) {
		return transform(value)
	}
	components := make([]*ir.Inst, t.Length())
	for n := range components {
		components[n] = s.mapComponents(t.ElementType(), s.Emit(ir.Element, value.Type().ElementType(), value, s.Int32(n)), keepsVectors, transform)
	}
	return s.Emit(ir.Make, t, components...)
}

// applyInScalarType applies an intrinsic that takes and returns only one type of scalar.
func (s *selector) applyInScalarType(scalar *ir.Inst, kind intrinsic.Kind, value *ir.Inst, rest ...*ir.Inst) *ir.Inst {
	own, _ := componentsOf(value.Type())
	value = convertTo(s.Builder, scalar, value)
	return convertTo(s.Builder, own, s.EmitIntrinsic(kind, value.Type(), append([]*ir.Inst{value}, rest...)...))
}

// hashString makes a string stand for its hash. Lowering puts its address straight into a String.
func (s *selector) hashString(bytes *ir.Inst) {
	bytes.SetType(s.Type(ir.U32))
	for _, user := range bytes.Users() {
		if user.Op == ir.Make {
			user.Type().First().SetArg(1, bytes.Type())
		}
	}
}

func (s *selector) hashOf(text *ir.Inst) *ir.Inst {
	text.Type().First().SetArg(1, s.Type(ir.U32))
	return s.Emit(ir.Field, s.Type(ir.U32), text, s.Int32(0))
}

// print spreads the pack of arguments, which is gone if it was empty.
func (s *selector) print(args []*ir.Inst) *ir.Inst {
	operands := []*ir.Inst{args[0], s.hashOf(args[1])}
	for _, pack := range args[2:] {
		for n, t := range pack.Type().FieldTypes() {
			value := s.Emit(ir.Field, t, pack, s.Int32(n))
			if t.Op == ir.Struct {
				value = s.hashOf(value)
			} else if target := s.Target; t.Op == ir.Vector && target.Capabilities().Printf && isPaired(t) {
				return s.emitUnsupported(s.Type(ir.Void), "%s; print its elements", describeUnsupported(target, "vectors of 64-bit integers", "6.0"))
			}
			operands = append(operands, value)
		}
	}
	return s.EmitIntrinsic(intrinsic.Print, s.Type(ir.Void), operands...)
}
