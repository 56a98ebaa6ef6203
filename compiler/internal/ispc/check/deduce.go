// This file deduces a template's arguments, by laying each argument's type over the syntax of its
// parameter.

package check

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/ispc/syntax"
	"github.com/lanewise/lanewise/types"
)

type deduction struct {
	template  *template
	arguments []templateArgument
	explicit  int // how many of the arguments were written out
	conflict  bool
}

func parameterTypes(s *types.Signature) []*types.Type {
	list := make([]*types.Type, len(s.Parameters))
	for i, p := range s.Parameters {
		list[i] = p.Type.Referent()
	}
	return list
}

// deduce returns the instance of t for a call with arguments of the given types, or nil.
func (c *checker) deduce(t *template, explicit []templateArgument, supplied []*types.Type) *Function {
	if len(explicit) > len(t.valueTypes) {
		return nil
	}
	d := &deduction{template: t, arguments: make([]templateArgument, len(t.valueTypes)), explicit: len(explicit)}
	copy(d.arguments, explicit)
	d.parameters(t.declarator().Parameters(), supplied)
	for i, valueType := range t.valueTypes {
		switch a := &d.arguments[i]; {
		case d.conflict, valueType == nil && a.typ == nil:
			return nil
		case valueType == nil:
		case a.value == nil, i < d.explicit && valueType.Kind == types.Enum && a.value.typ.Enum != valueType.Enum:
			return nil
		default:
			a.value = convertConst(a.value, valueType)
		}
	}
	return c.instance(t, d.arguments)
}

func (d *deduction) parameters(parameters []*syntax.TypeName, supplied []*types.Type) {
	for i, p := range parameters[:min(len(parameters), len(supplied))] {
		steps, t := p.Declarator.Derivations, supplied[i]
		last := len(steps) - 1
		switch {
		case last >= 0 && steps[last].Kind == types.Reference:
			steps = steps[:last]
		case last >= 0 && steps[last].Kind == types.Array && decayed(t).Kind == types.Pointer:
			steps, t = steps[:last], t.Elem
		default:
			t = decayed(t)
		}
		d.match(p.Specifiers, steps, t)
	}
}

// match peels from t what the steps would build, and matches the rest with the specifiers.
// Where the shapes differ it deduces nothing; whether the argument converts is decided later.
func (d *deduction) match(s *syntax.Specifiers, steps []syntax.Derivation, t *types.Type) {
	for _, step := range slices.Backward(steps) {
		switch {
		case step.Kind != t.Kind:
			return
		case t.Kind == types.Function:
			d.parameters(step.Parameters, parameterTypes(t.Signature))
			t = t.Signature.Result
		default:
			d.length(step.Length, t.Len)
			t = t.Elem
		}
	}
	if s.VectorLength != nil {
		if t.Kind != types.Vector {
			return
		}
		d.length(s.VectorLength, t.Len)
		t = t.Elem
	}
	if s.Named != nil {
		d.typ(s, t)
	}
}

// findDeducedArgument returns the argument that a name stands for, if it is a parameter that is being deduced.
func (d *deduction) findDeducedArgument(name string) *templateArgument {
	i := slices.IndexFunc(d.template.parameters(), func(p syntax.TemplateParameter) bool { return p.Name == name })
	if i < d.explicit {
		return nil
	}
	return &d.arguments[i]
}

func (d *deduction) length(e syntax.Expr, length int) {
	name, ok := e.(*syntax.Name)
	if !ok || length == types.Unsized {
		return
	}
	if a := d.findDeducedArgument(name.Name); a != nil {
		d.conflict = d.conflict || a.value != nil && a.value.integer() != int64(length)
		a.value = newConst(name.Pos(), uniform(types.Int32), uint64(length))
	}
}

func (d *deduction) typ(s *syntax.Specifiers, t *types.Type) {
	a := d.findDeducedArgument(s.Named.Name)
	if a == nil {
		return
	}
	if s.Qualifiers.Has(syntax.Const) {
		t = t.AsNonConst()
	}
	// "uniform T" is taken to be written because T itself is varying, and the other way round.
	if s.Qualifiers.Has(syntax.Uniform | syntax.Varying) {
		t = t.WithVariability(variabilityOf(s.Qualifiers.Has(syntax.Uniform)))
	}
	if s.SOAWidth != nil {
		t = t.AsVarying()
	}
	// Of a uniform and a varying deduction, the varying one serves both.
	d.conflict = d.conflict || a.typ != nil && !types.Equal(a.typ.AsVarying(), t.AsVarying())
	if a.typ == nil || t.IsVarying() {
		a.typ = t
	}
}

// specificity says how much of their arguments' shape a template's parameters state.
func (t *template) specificity() int {
	score := 0
	for _, p := range t.declarator().Parameters() {
		s := p.Specifiers
		for _, formatted := range []bool{
			s.VectorLength != nil,
			s.Qualifiers.Has(syntax.Uniform | syntax.Varying),
			s.Named == nil || !slices.ContainsFunc(t.parameters(), func(q syntax.TemplateParameter) bool { return q.Name == s.Named.Name }),
		} {
			if formatted {
				score++
			}
		}
		score += len(p.Declarator.Derivations)
	}
	return score
}
