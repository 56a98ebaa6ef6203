package gpu

// This file declares the bindings of the parameters that no entry point uses, for PreserveParameters.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

// addPreservingUses returns a function that uses each binding of each shader parameter, so that
// split-parameters creates a global for it.
func (s *parameterSplitter) addPreservingUses() *ir.Inst {
	f := s.Module.NewFunc("preserve", s.Module.FuncType(s.Module.Type(ir.Void)))
	b := ir.AtEnd(f.NewBody())
	for _, parameter := range globalsOf(s.Module) {
		if b.Pos = parameter.Pos; ir.SpaceOf(parameter) == ir.UniformSpace {
			s.useBindings(b, parameter)
		}
	}
	b.Do(ir.Return)
	return f
}

func (s *parameterSplitter) useBindings(b *ir.Builder, address *ir.Inst) {
	t := address.Type().Arg(0)
	switch r, isResource := ir.ResourceOf(t); {
	case !s.resources.in(t):
		loadFrom(b, address)
	case r.Class == ir.ConstantBlock || r.Class == ir.ParameterBlock:
		if r.Element != nil {
			s.useBindings(b, b.EmitIntrinsic(intrinsic.Contents, b.PointerType(r.Element), loadFrom(b, address)))
		}
	case r.Class == ir.StructuredBuffer || r.Class == ir.ByteBuffer:
		if b.EmitIntrinsic(intrinsic.Count, b.Type(ir.U32), loadFrom(b, address)); r.Counter {
			loadFrom(b, b.EmitIntrinsic(intrinsic.Counter, b.PointerType(b.Type(ir.U32)), loadFrom(b, address)))
		}
	case isResource:
		b.EmitIntrinsic(intrinsic.TextureLevels, b.Type(ir.U32), loadFrom(b, address))
	default:
		count := analysis.PartCount(t)
		if t.Op == ir.OpenArray || t.Op == ir.Array && s.Module.Target.Capabilities().BufferArrays {
			count = 1 // all the elements are one binding
		}
		for index := range min(count, maxChoices) {
			s.useBindings(b, addressIn(b, address, b.Int32(index)))
		}
	}
}

// keepBindings marks the globals that f refers to as roots, and deletes f.
func keepBindings(f *ir.Inst) {
	for inst := range f.Insts() {
		for _, arg := range inst.Args() {
			if arg.Op == ir.Global {
				arg.Decorate(ir.Kept)
			}
		}
	}
	f.Delete()
}
