package lower

// This file lowers the declarations of structs, functions and globals, with their attributes.

import (
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/slang/check"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/types/slang"
)

// declare adds an empty declaration to the module, inside a Generic if it has parameters. From now
// on, key refers to the outer of the two.
func (l *lowerer) declare(key slang.Decl, op ir.Op, d *check.Declaration) (*ir.Inst, *scope) {
	inner, s := l.module.Declare(op, nil, d.Name), l.newScope()
	describe(inner, d)
	l.declared[key] = inner
	if len(d.Generics) == 0 {
		return inner, s
	}
	generic := l.module.Declare(ir.Generic, nil, d.Name)
	generic.Pos = d.Pos
	generic.Append(inner)
	l.declared[key] = generic
	// A parameter's type may mention any of them, so all are made first.
	for _, p := range d.Generics {
		s.bound[p] = generic.AddGenericParam(l.module.Type(ir.AnyType), p.Name)
		s.bound[p].Pos = p.Pos
	}
	for _, p := range d.Generics {
		if !p.IsPack {
			s.bound[p].SetType(s.typeOfTerm(p.Term))
		}
	}
	return inner, s
}

// withOwnParameters returns target as it is named inside owner, which has the same generic
// parameters, if any.
func withOwnParameters(target, owner *ir.Inst) *ir.Inst {
	if owner.Op != ir.Generic {
		return target
	}
	return target.Module().Compound(ir.Specialize, append([]*ir.Inst{target}, owner.GenericParams()...)...)
}

// typeOfTerm returns the type of a witness or a constant, and for a type, AnyType.
func (s *scope) typeOfTerm(t *slang.Term) *ir.Inst {
	switch {
	case t.IsWitness():
		return s.witnessType(t.Type)
	case t.IsValue():
		return s.term(t.Type)
	}
	return s.module.Type(ir.AnyType)
}

func (l *lowerer) structure(d *check.Struct) *ir.Inst {
	if l.declared[d] == nil {
		inner, s := l.declare(d, ir.Struct, &d.Declaration)
		l.whenComplete(d, func() {
			for _, field := range d.Fields {
				describeVariable(inner.AddMember(field.Name, s.term(field.Type)), field)
			}
			l.describeFields(inner, d)
		})
	}
	return l.declared[d]
}

func (l *lowerer) function(d *check.Function) *ir.Inst {
	if l.declared[d] == nil {
		f, s := l.declare(d, ir.Func, &d.Declaration)
		l.defineFunction(f, d, s)
	}
	return l.declared[d]
}

func (l *lowerer) defineFunction(f *ir.Inst, d *check.Function, s *scope) {
	f.SetType(s.signature(d))
	if d.Semantic != "" {
		f.DecorateWith(ir.Semantic, d.Semantic)
	}
	l.whenComplete(d, func() { s.body(f, d) })
}

func (s *scope) signature(d *check.Function) *ir.Inst {
	params := make([]*ir.Inst, len(d.Parameters))
	for n, p := range d.Parameters {
		if params[n] = s.term(p.Type); p.Mode != check.In {
			params[n] = s.module.PointerType(params[n])
		}
	}
	return s.module.FuncType(s.outcomeType(d.Result, d.Throws), params...)
}

// The elements of the tuple that is returned by a function that can throw.
const (
	outcomeFailed = iota
	outcomeResult
	outcomeError
)

// outcomeType returns what a function with that result and that error, if any, really returns.
func (s *scope) outcomeType(result, throws *slang.Type) *ir.Inst {
	if throws == nil {
		return s.term(result)
	}
	return s.module.TupleType(s.module.Type(ir.Bool), s.term(result), s.term(throws))
}

// decorations has the attributes that the passes act on. One's first argument is the other's value.
var decorations = map[string]ir.DecorationKind{
	"__role": ir.InterfaceRole, "__input_topology": ir.InputTopology, "__output_topology": ir.OutputTopology,
	"__serial": ir.Serial, "__operation": ir.Operation, "__resource": ir.Resource,
	"__layout_rule": ir.LayoutRule, "__matrix_layout": ir.MatrixLayout, "__unpackable": ir.Unpackable,
	"anyValueSize": ir.AnyValueSize, "COM": ir.COM, "Specialize": ir.StaticOnly,
	"__NonCopyableType": ir.Unpackable, "ForceInline": ir.Inline, "noinline": ir.NoInline,
	"__interpolation": ir.Interpolation, "__coherent": ir.Coherent, "format": ir.Format, "vk_image_format": ir.Format,
	"__volatile": ir.Volatile, "__precise": ir.Precise, "__per_vertex": ir.PerVertex,
	"vk_input_attachment_index": ir.InputAttachment, "vk_index": ir.BlendIndex, "vk_offset": ir.MemberOffset,
	"SpecializationConstant": ir.ConstantID, "vk_specialization_constant": ir.ConstantID, "vk_constant_id": ir.ConstantID,
}

// describe gives i the position and the attributes of a declaration.
func describe(i *ir.Inst, d *check.Declaration) {
	i.Pos = d.Pos
	if d.Pos.InLibrary() && (i.Op == ir.Func || i.Op == ir.Interface) {
		i.Decorate(ir.Library)
	}
	for _, attribute := range d.Attributes {
		// Those of shader parameters, such as bindings and formats, all matter to reflection.
		if kind, known := decorations[attribute.Name]; known && !attribute.Custom {
			i.DecorateWith(kind, getDecorationValue(kind, attribute.Arguments))
		} else if attribute.Custom || i.Op == ir.Global || i.Op == ir.Member || i.Op == ir.Param {
			i.DecorateWith(ir.SourceAttribute, lowerAttribute(attribute.Name, attribute.Arguments))
		}
	}
}

func describeVariable(i *ir.Inst, v *check.Variable) {
	if i.Op != ir.Global { // declare has described a global
		describe(i, &v.Declaration)
	}
	if v.Semantic != "" {
		i.DecorateWith(ir.Semantic, v.Semantic)
	}
	if v.MatrixLayout != "" {
		i.DecorateWith(ir.MatrixLayout, v.MatrixLayout)
	}
	if v.FixedAt.IsValid() && i.Has(ir.ConstantID) {
		i.Decorate(ir.Fixed)
	}
	if i.Op == ir.Param && (i.Func().Has(ir.Entry) || i.Func().Has(ir.PatchFunction)) {
		if v.Storage == check.Uniform {
			i.DecorateWith(ir.Space, ir.UniformSpace)
		} else if v.Mode == check.Out {
			i.Decorate(ir.Output)
		}
	}
}

// describeEntryPoint gives f the attributes that set up its stage, which may be written in any case.
func describeEntryPoint(f *ir.Inst, entry *check.EntryPoint) {
	for _, attribute := range entry.Callee.Function.Attributes {
		switch name := strings.ToLower(attribute.Name); {
		case name == "earlydepthstencil" && entry.Stage == ir.FragmentStage:
			f.Decorate(ir.EarlyDepth)
		case name == "derivativegroupquad" && entry.Stage == ir.ComputeStage:
			f.DecorateWith(ir.DerivativeGroup, "quads")
		case name == "derivativegrouplinear" && entry.Stage == ir.ComputeStage:
			f.DecorateWith(ir.DerivativeGroup, "linear")
		case name == "wavesize" && entry.Stage == ir.ComputeStage && entry.WaveSize > 0:
			f.DecorateWith(ir.RequiredWaveSize, entry.WaveSize)
		case name == "maximallyreconverges":
			f.Decorate(ir.MaximalReconvergence)
		case name == "quadderivatives" && entry.Stage == ir.FragmentStage:
			f.Decorate(ir.QuadDerivatives)
		case name == "requirefullquads" && entry.Stage == ir.FragmentStage:
			f.Decorate(ir.FullQuads)
		case name == "vk_location":
			f.DecorateWith(ir.SourceAttribute, lowerAttribute(name, attribute.Arguments))
		}
	}
}

func firstArgument(attribute *check.Attribute) string {
	if len(attribute.Arguments) == 0 {
		return ""
	}
	if t, isTerm := attribute.Arguments[0].(*slang.Term); isTerm {
		return t.String()
	}
	return attribute.Arguments[0].(string)
}

// getDecorationValue converts the first of an attribute's arguments to the value type of kind.
func getDecorationValue(kind ir.DecorationKind, arguments []any) any {
	var argument any = ""
	if len(arguments) > 0 {
		argument = arguments[0]
	}
	term, isTerm := argument.(*slang.Term)
	switch valueType := kind.ValueType(); {
	case valueType == ir.NoValue, valueType == ir.IntValue && (!isTerm || term.Kind != slang.Constant):
		return nil
	case valueType == ir.IntValue && term.Type.Atomic.IsFloat():
		return int(term.Float())
	case valueType == ir.IntValue:
		return int(term.Bits)
	case isTerm:
		return term.String()
	}
	return argument
}

// lowerAttribute converts each argument that is a term to a number or a bool, or else to its source text.
func lowerAttribute(name string, arguments []any) ir.Attribute {
	values := append([]any{}, arguments...)
	for n, argument := range arguments {
		if term, isTerm := argument.(*slang.Term); isTerm {
			var isLiteral bool
			if values[n], isLiteral = ir.ParseLiteral(term.String()); !isLiteral {
				values[n] = term.String()
			}
		}
	}
	return ir.Attribute{Name: name, Arguments: values}
}
