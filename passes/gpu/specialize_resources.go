package gpu

// The specialize-resources pass resolves each use of a resource or a pointer to the variable
// that it comes from. A GPU cannot keep either in a variable, return one, or choose between two.
//
// A function that returns one is inlined. One that takes one is cloned for each distinct
// argument: the steps that derive the argument move into the clone, and only the data that those
// steps took, such as indices, are still passed. specialize_resources_local.go does the rest.

import (
	"fmt"
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

const (
	// smallLibraryFunc is the size up to which a library function is not worth showing by name.
	smallLibraryFunc = 24
	// maxShaderSize bounds the instructions that inlining and copying may add to a shader.
	maxShaderSize = 500_000
)

type resourceSpecializer struct {
	*rewrite.Context
	opaque *typeSearch
	copies map[string]*ir.Inst
	// added counts instructions, and cases those of switches.
	added, cases int
}

func SpecializeResources(c *rewrite.Context) {
	s := &resourceSpecializer{Context: c, opaque: newTypeSearch(isOpaqueType), copies: map[string]*ir.Inst{}}
	s.inlineUpwards()
	pending := entryPointsOf(c.Module)
	for _, entry := range pending {
		s.localizeGlobals(entry)
	}
	visited := map[*ir.Inst]bool{}
	for ; len(pending) > 0 && !c.Failed(); pending = pending[1:] {
		s.resolveLocally(pending[0])
		allocateUnsetObjects(pending[0])
		for call := range pending[0].Insts() {
			if analysis.Callee(call) == nil {
				continue
			}
			if s.specializeCall(call); !visited[call.Arg(0)] {
				visited[call.Arg(0)] = true
				pending = append(pending, call.Arg(0))
			}
		}
	}
	optimize.Prune(c)
}

// reserveCopy reports whether the size limit allows another copy of the function that call calls.
func (s *resourceSpecializer) reserveCopy(call *ir.Inst) bool {
	if s.added += call.Arg(0).Size(); s.added > maxShaderSize && !s.Failed() {
		s.Diagnostics.Errorf(analysis.UserPos(call), "specializing functions for their resource arguments would add more than %d instructions to this shader", maxShaderSize)
	}
	return s.added <= maxShaderSize
}

func (s *resourceSpecializer) inlineUpwards() {
	inlined := map[*ir.Inst]bool{}
	for _, f := range analysis.NewCallGraph(s.Module).BottomUp {
		for _, call := range slices.Backward(slices.Collect(f.Insts())) {
			if callee := analysis.Callee(call); inlined[callee] && s.reserveCopy(call) {
				if !callee.Has(ir.Library) {
					s.Remark(call.Pos, "inlined %s, which returns or changes a resource or a pointer", callee.Name())
				}
				rewrite.InlineCall(call)
			}
		}
		fold(s.Context, f)
		inlined[f] = s.mustInline(f)
	}
	optimize.PruneSymbols(s.Module)
}

func (s *resourceSpecializer) mustInline(f *ir.Inst) bool {
	types := f.Type().Args()
	if f.Has(ir.Library) && (f.Size() <= smallLibraryFunc || slices.ContainsFunc(types, s.opaque.in)) {
		return true
	}
	for inst := range f.Insts() {
		if slices.ContainsFunc(inst.Args(), s.isOpaqueStatic) || requiresCallSite(inst) || f.Has(ir.Library) && isIntrinsic(inst, intrinsic.Print) {
			return true
		}
	}
	return s.opaque.in(types[0]) || slices.ContainsFunc(types, func(t *ir.Inst) bool { return t.Op == ir.PointerTo && s.opaque.in(t.Arg(0)) })
}

func (s *resourceSpecializer) isOpaqueStatic(value *ir.Inst) bool {
	return value.Op == ir.Global && ir.SpaceOf(value) == ir.PrivateSpace && s.opaque.in(value.Arg(0))
}

// localizeGlobals makes locals of the static variables that contain resources. By now only entry
// points use them.
func (s *resourceSpecializer) localizeGlobals(entry *ir.Inst) {
	locals := ir.Mapping{}
	for inst := range entry.Insts() {
		for n, arg := range inst.Args() {
			if s.isOpaqueStatic(arg) {
				if locals[arg] == nil {
					locals[arg] = atStart(entry).Local(arg.Arg(0), arg.Name())
				}
				inst.SetArg(n, locals[arg])
			}
		}
	}
}

// specializeCall makes a call go to a copy of its callee that knows where the opaque arguments are from.
func (s *resourceSpecializer) specializeCall(call *ir.Inst) {
	callee, args := call.Arg(0), call.Args()[1:]
	isData := func(value *ir.Inst) bool { return !s.opaque.in(value.Type()) }
	opaqueArgs := slices.DeleteFunc(slices.Clone(args), isData)
	r := newRematerialization(s.opaque, opaqueArgs...)
	if slices.Equal(r.leafOperands, opaqueArgs) {
		return // each is the address of a different local
	}
	key := fmt.Sprintf("%p %s", callee, &r.shape)
	if s.copies[key] == nil {
		if !s.reserveCopy(call) {
			return
		}
		s.copies[key] = copyForRematerialization(callee, args, r)
		s.Remark(call.Pos, "copied %s for %s", callee.Name(), r.origins())
	}
	dataArgs := slices.DeleteFunc(args, func(arg *ir.Inst) bool { return !isData(arg) })
	call.SetArgs(slices.Concat([]*ir.Inst{s.copies[key]}, dataArgs, r.leafOperands)...)
}

func copyForRematerialization(callee *ir.Inst, args []*ir.Inst, r *rematerialization) *ir.Inst {
	clone := rewrite.CloneFunc(callee, ir.Mapping{})
	params, b := clone.First().Params(), atStart(clone)
	derived := r.replay(b, rewrite.MapSlice(r.leafOperands, func(x *ir.Inst) *ir.Inst { return clone.First().AddParam(x.Type(), x.Name()) }))
	for n, param := range params {
		if r.opaque.in(param.Type()) {
			param.Replace(derived.Get(args[n]))
		}
	}
	updateSignature(clone)
	return clone
}
