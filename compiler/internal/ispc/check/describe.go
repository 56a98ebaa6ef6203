// This file describes declarations for an editor.

package check

import (
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/constant"
	"github.com/lanewise/lanewise/compiler/internal/editor"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
)

func (c *checker) describe(name string, s *symbol) editor.Symbol {
	switch {
	case s.variable != nil:
		return c.describeVariable(name, s.variable)
	case s.constant != nil:
		described := c.describeValue(protocol.ConstantSymbol, name, s.constant.typ.AsConst(), s.pos)
		described.Declaration += formatValue(s.constant)
		return described
	case s.isCallable():
		all := describeOverloads(&overloads{functions: s.functions, templates: s.templates})
		all[0].NoteOverloads(len(all))
		return all[0]
	}
	t := s.typ
	described := editor.New(protocol.TypeSymbol, name, "typedef "+t.Declare(name), s.pos)
	switch {
	case isInvalid(t):
		described.Declaration = ""
	case s.isTag:
		described.Declaration = t.Kind.String() + " " + name
		described.Pos = tagPos(t)
	}
	c.noteSize(&described, t)
	return described
}

func (c *checker) describeVariable(name string, v *Variable) editor.Symbol {
	s := c.describeValue(protocol.VariableSymbol, name, v.DeclaredType(), v.Pos)
	if known, ok := v.constant.(*Const); ok && s.Declaration != "" {
		s.Kind, s.Declaration = protocol.ConstantSymbol, s.Declaration+formatValue(known)
	}
	if v.Extern {
		s.Linkage = v.Mangled
	}
	return s
}

func formatValue(k *Const) string {
	if k.typ.Kind == types.Pointer {
		return ""
	}
	var lanes []string
	for _, bits := range k.Bits {
		lane := newConst(k.pos, k.typ, bits)
		switch kind := k.typ.Kind; {
		case kind.IsFloat():
			lanes = append(lanes, strconv.FormatFloat(constant.Float(kind, bits), 'g', -1, max(32, kind.Bits())))
		case kind == types.Bool:
			lanes = append(lanes, strconv.FormatBool(bits != 0))
		default:
			lanes = append(lanes, lane.format())
		}
	}
	if len(lanes) == 1 {
		return " = " + lanes[0]
	}
	return " = {" + strings.Join(lanes, ", ") + "}"
}

func (c *checker) describeValue(kind protocol.SymbolKind, name string, t *types.Type, pos source.Pos) editor.Symbol {
	s := editor.New(kind, name, "", pos)
	if isInvalid(t.Base()) {
		return s
	}
	s.Declaration = t.Declare(name)
	noun := "value"
	if t.Kind == types.Pointer {
		noun = "address"
	}
	switch {
	case t.IsUniform():
		s.IsUniform = true
		s.Note("uniform: one %s for the whole gang", noun)
	case t.IsVarying():
		s.Note("varying: one %s for each of %s", noun, plural(c.Lanes, "lane"))
	case t.IsSOA():
		s.Note("%s: each member is stored in runs of %d", t.Variability, t.Variability.SOAWidth())
	}
	c.noteSize(&s, t.Referent())
	return s
}

func (c *checker) noteSize(s *editor.Symbol, t *types.Type) {
	size := func(v types.Variability) string { return editor.FormatBytes(c.layout.Size(t.Resolve(v))) }
	switch {
	case isInvalid(t.Base()) || !t.IsComplete():
	case t.Variability == types.Unbound:
		s.Note("%s if uniform, %s if varying", size(types.Uniform), size(types.Varying))
	default:
		s.Note("%s", size(types.Uniform))
	}
}

func describeOverloads(set *overloads) (all []editor.Symbol) {
	for _, f := range set.functions {
		s := describeSignature(f.Name, f.Type, f.Pos)
		if !f.Library && f.Body == nil {
			s.Linkage = f.Mangled
		}
		all = append(all, s)
	}
	for _, t := range set.templates {
		all = append(all, t.describe())
	}
	return all
}

func describeSignature(name string, t *types.Type, pos source.Pos) editor.Symbol {
	s := editor.New(protocol.FunctionSymbol, name, t.Declare(name), pos)
	for _, p := range t.Signature.Parameters {
		s.Parameters = append(s.Parameters, p.Type.Declare(p.Name))
	}
	return s
}

// describe formats a template as it is written, since it has no types until it has arguments.
func (t *template) describe() editor.Symbol {
	d := t.declarator()
	var names, parameters []string
	for _, p := range t.parameters() {
		names = append(names, p.Name)
	}
	for _, p := range d.Parameters() {
		parameters = append(parameters, written(p.Specifiers.Pos, p.Declarator.Pos, p.Declarator.Name))
	}
	head := written(t.syntax.Specifiers.Pos, d.Pos, d.Name) + "<" + strings.Join(names, ", ") + ">"
	return editor.Callable(d.Name, head, parameters, d.Pos)
}

// written returns a name, after whatever its line has between from and the name.
func written(from, at source.Pos, name string) string {
	if !at.IsValid() || from.File != at.File || from.Line != at.Line {
		return name
	}
	line := at.File.Line(int(at.Line))
	end := min(int(at.Column)-1, len(line))
	return strings.TrimSpace(line[min(int(from.Column)-1, end):end] + name)
}
