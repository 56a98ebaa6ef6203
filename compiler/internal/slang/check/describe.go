// This file describes declarations for an editor.

package check

import (
	"fmt"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/editor"
	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
	"github.com/lanewise/lanewise/types/layout"
	"github.com/lanewise/lanewise/types/slang"
)

var modeWords = [...]string{Out: "out ", InOut: "inout ", Ref: "__ref ", ConstRef: "__constref "}

// formatType leaves out the layout that nobody writes.
func formatType(t *slang.Term) string {
	return strings.ReplaceAll(t.String(), ", DefaultDataLayout", "")
}

func (c *checker) symbolOf(r reference) editor.Symbol {
	e := r.entity
	if e.kind != parameterEntity && e.kind != localEntity && !c.header(e) {
		return editor.New(protocol.VariableSymbol, e.name, "", e.pos)
	}
	switch e.kind {
	case functionEntity:
		return c.functionSymbol(e, r.outer)
	case localEntity, variableEntity:
		return c.variableSymbol(r)
	case fieldEntity, propertyEntity:
		return c.valueSymbol(protocol.MemberSymbol, e.name, c.seenFrom(r, e.typ), e.pos)
	case bufferFieldEntity:
		if c.header(e.parent) && len(e.parent.typ.Args) > 0 {
			return c.symbolOf(c.members(e.parent.typ.Args[0], e.name)[0])
		}
	case caseEntity:
		return editor.New(protocol.ConstantSymbol, e.name, e.qualifiedName()+" = "+c.caseValue(e, e.pos).String(), e.pos)
	case namespaceEntity:
		return editor.New(protocol.NamespaceSymbol, e.name, "namespace "+e.qualifiedName(), e.pos)
	case parameterEntity:
		return c.genericParameterSymbol(e)
	case associatedEntity:
		return editor.New(protocol.TypeSymbol, e.name, "associatedtype "+e.qualifiedName(), e.pos)
	case structEntity, enumEntity, interfaceEntity, aliasEntity:
		return c.typeSymbol(e, c.seenFrom(r, e.typ))
	}
	return editor.New(protocol.VariableSymbol, e.name, "", e.pos)
}

func (c *checker) variableSymbol(r reference) editor.Symbol {
	e, v := r.entity, r.entity.variable
	s := c.valueSymbol(protocol.VariableSymbol, e.name, c.seenFrom(r, v.Type), e.pos)
	fact := ""
	switch {
	case s.Declaration == "":
	case e.constant != nil:
		s.Kind, s.Declaration = protocol.ConstantSymbol, "const "+s.Declaration+" = "+e.constant.String()
	case e.kind == localEntity:
		s.Declaration, s.IsLocal = modeWords[v.Mode]+s.Declaration, true
	case v.Storage == ReadOnly:
		s.Kind, s.Declaration = protocol.ConstantSymbol, "const "+s.Declaration
	case v.Storage == Uniform:
		fact = "uniform: a shader parameter, the same for every thread"
	case v.Storage == Shared:
		fact = "groupshared: one for each thread group"
	case v.Storage == Private:
		fact = "static: one for each thread"
	}
	if fact != "" {
		s.Facts = append([]string{fact}, s.Facts...)
	}
	return s
}

func (c *checker) valueSymbol(kind protocol.SymbolKind, name string, t *slang.Type, pos source.Pos) editor.Symbol {
	s := editor.New(kind, name, "", pos)
	if !t.Mentions(func(part *slang.Term) bool { return part == c.u.Invalid }) {
		s.Declaration = formatType(t) + " " + name
		c.noteSize(&s, t)
	}
	return s
}

func (c *checker) typeSymbol(e *entity, t *slang.Type) editor.Symbol {
	s := editor.New(protocol.TypeSymbol, e.name, "", e.pos)
	if t == c.u.Invalid {
		return s
	}
	keyword := [...]string{structEntity: "struct ", enumEntity: "enum ", interfaceEntity: "interface ", aliasEntity: "typealias "}[e.kind]
	s.Declaration = keyword + e.qualifiedName() + genericsText(e)
	if e.kind == aliasEntity {
		s.Declaration += " = " + formatType(t)
	} else if n, ok := e.node.(*syntax.AggregateDecl); ok && !e.inLibrary() {
		separator := " : "
		for _, base := range n.Bases {
			s.Declaration, separator = s.Declaration+separator+c.baseType(e, base).String(), ", "
		}
	}
	c.noteSize(&s, t)
	return s
}

func (c *checker) genericParameterSymbol(e *entity) editor.Symbol {
	s := editor.New(protocol.TypeSymbol, e.name, genericParameterText(e), e.pos)
	if e.constant.IsValue() {
		s.Kind = protocol.ConstantSymbol
	}
	s.Note("a generic parameter")
	return s
}

// genericParameterText leaves out the library's private interfaces.
func genericParameterText(e *entity) string {
	if e.constant.IsValue() {
		return fmt.Sprintf("let %s : %s", e.name, e.constant.Type)
	}
	text, separator := e.name, " : "
	for _, k := range e.scope.env.constraints {
		if k.kind == syntax.Conforms && k.subject == e.constant && !strings.HasPrefix(k.bound.String(), "__") {
			text, separator = text+separator+k.bound.String(), " & "
		}
	}
	return text
}

func genericsText(e *entity) string {
	g := e.ownGenerics()
	if g == nil || len(g.written) == 0 {
		return ""
	}
	var words []string
	for _, p := range g.written {
		words = append(words, genericParameterText(p))
	}
	return "<" + strings.Join(words, ", ") + ">"
}

// functionSymbol describes a function, given the first of its generic arguments or all of them.
func (c *checker) functionSymbol(e *entity, args []*slang.Term) editor.Symbol {
	format := func(t *slang.Type) string { return formatType(c.substitute(t, e.inner.env.params, args)) }
	var parameters []string
	for _, p := range e.parameters {
		text := strings.TrimSpace(modeWords[p.variable.Mode] + format(p.variable.Type) + " " + p.variable.Name)
		if p.initial != nil && c.checkDefault(e, p) && p.constant != nil {
			text += " = " + p.constant.String()
		} else if p.initial != nil {
			text += " = …"
		}
		parameters = append(parameters, text)
	}
	head := format(e.function.Result)
	if e.name != constructorName {
		head += " " + e.name
	}
	if len(args) < len(e.inner.env.params) {
		head += genericsText(e)
	}
	if e.isStatic && e.owner() != nil && e.name != constructorName {
		head = "static " + head
	}
	return editor.Callable(e.name, head, parameters, c.implementation(e).pos)
}

// describeMemberwiseConstructors describes how a type with no __init is made from its parts.
func (c *checker) describeMemberwiseConstructors(t *slang.Type) []editor.Symbol {
	var parts []string
	switch t.Kind {
	case slang.Struct:
		for _, l := range c.flattenedFields(t) {
			parts = append(parts, formatType(c.getFieldType(l))+" "+l.field.name)
		}
	case slang.Vector, slang.Matrix:
		length, isKnown := t.Args[1].Int()
		for i := 0; isKnown && i < min(length, 4); i++ {
			name := "xyzw"[i : i+1]
			if t.Kind == slang.Matrix {
				name = fmt.Sprint("row", i)
			}
			parts = append(parts, c.elementType(t).String()+" "+name)
		}
	default:
		return nil
	}
	return []editor.Symbol{editor.Callable(t.String(), formatType(t), parts, source.Pos{})}
}

func (c *checker) describeBuiltin(name string, t *slang.Type) editor.Symbol {
	s := editor.New(protocol.TypeSymbol, name, t.String(), source.Pos{})
	switch t.Kind {
	case slang.Vector:
		s.Declaration = "vector<" + slang.Join(t.Args) + ">"
	case slang.Matrix:
		s.Declaration = "matrix<" + slang.Join(t.Args) + ">"
	}
	c.noteSize(&s, t)
	return s
}

// builtinTypeSymbols lists the scalars, and the vectors and matrices of the common ones.
func builtinTypeSymbols() (symbols []editor.Symbol) {
	names := strings.Fields("void String vector matrix Array Ptr Tuple")
	for name := range scalarKinds {
		names = append(names, name)
	}
	for scalar := range strings.FieldsSeq("bool int uint half float double") {
		for _, n := range "234" {
			vector := scalar + string(n)
			if names = append(names, vector); scalar == "float" {
				names = append(names, vector+"x2", vector+"x3", vector+"x4")
			}
		}
	}
	for _, name := range names {
		symbols = append(symbols, editor.New(protocol.TypeSymbol, name, "", source.Pos{}))
	}
	return symbols
}

func (c *checker) noteSize(s *editor.Symbol, t *slang.Type) {
	if placed := c.naturalLayout(t, map[*slang.Type]layout.Layout{}, 0); placed.Align > 0 {
		s.Note("%s", editor.FormatBytes(placed.Size))
	}
}

// naturalLayout places a type as an element of a buffer. The result is zero for a type that has no
// size of its own: a resource, or one that the passes have yet to resolve.
func (c *checker) naturalLayout(t *slang.Type, known map[*slang.Type]layout.Layout, depth int) (placed layout.Layout) {
	if placed, ok := known[t]; ok || depth > maxTermDepth || len(known) > maxTypesVisited {
		return placed
	}
	known[t] = placed
	defer func() { known[t] = placed }()
	size := int64(t.Representation().Bits() / 8)
	switch t.Kind {
	case slang.Scalar, slang.Enum:
		if t.Representation() == types.Bool {
			size = 4
		}
	case slang.Pointer:
		size = 8
	case slang.Vector, slang.Matrix, slang.Array:
		placed = c.naturalLayout(t.Args[0], known, depth+1)
		for _, length := range t.Args[1:] {
			n, isKnown := length.Int()
			if !isKnown || placed.Align == 0 {
				return layout.Layout{}
			}
			placed = layout.Repeat(placed, n)
		}
		return placed
	case slang.Struct:
		if entityOf(t) == nil || entityOf(t).node == nil || entityOf(t).hasAttribute("__resource") {
			return placed
		}
		c.fields(entityOf(t))
		d := t.Decl.(*Struct)
		var fields []layout.Layout
		for i, field := range d.Fields {
			fields = append(fields, c.naturalLayout(c.normal(c.substitute(field.Type, d.Generics, t.Args)), known, depth+1))
			if fields[i].Align == 0 {
				return placed
			}
		}
		return layout.Record(fields, 1)
	}
	return layout.Layout{Size: size, Align: size}
}
