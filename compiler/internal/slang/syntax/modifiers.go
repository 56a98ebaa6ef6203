// This file reads what surrounds a declaration: modifiers, attributes, generic parameters,
// where clauses and semantics.

package syntax

import (
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/parse"
	"github.com/lanewise/lanewise/compiler/internal/preprocess"
	"github.com/lanewise/lanewise/source"
)

// isBuiltinType recognizes names such as int, uint8_t, half3 and float4x4.
func isBuiltinType(name string) bool {
	stem, shape := parse.CutRun(name, "abcdefghijklmnopqrstuvwxyz")
	switch stem {
	case "bool", "int", "uint", "half", "float", "double", "intptr", "uintptr":
		return strings.Trim(shape, "123468_tx") == ""
	}
	return false
}

// takesArguments lists the modifiers that are followed by parentheses. Each becomes an attribute whose arguments are strings.
func takesArguments(word string) bool {
	switch word {
	case "__target_intrinsic", "__specialized_for_target", "__glsl_extension", "__glsl_version", "__spirv_version", "__intrinsic_op":
		return true
	}
	return false
}

func (p *parser) isModifierAt(i int) bool {
	word, next := p.textAt(i), p.tokenAt(i+1)
	modifier := modifierKeywords[word]
	known := modifier != 0 && !isContextualModifier(word)
	switch {
	case known && next.Kind == preprocess.Identifier:
		return !isTypeTest(next.Text)
	case known:
		return (next.Text == "[" || next.Text == "(" || next.Text == "::") &&
			modifier.Has(Static|Const|Public|Internal|Private|Extern|Export|Inline|Override)
	case modifier != 0:
		end := p.pastType(i + 1)
		return end != none && isName(p.tokenAt(end)) || next.Text == "const" || next.Text == "static" ||
			isBuiltinType(next.Text) || modifierKeywords[next.Text].Has(In|Out|Uniform) || isContextualModifier(next.Text) && p.isModifierAt(i+1)
	}
	return false
}

// modifier reads one modifier into set, if one comes next.
func (p *parser) modifier(set *Modifiers) bool {
	if p.Failed || !p.isModifierAt(p.Index) {
		return false
	}
	word := p.Next()
	if word.Text == "volatile" && p.version >= 2026 {
		p.Diags.Errorf(word.Pos, "Slang 2026 has no volatile; use Atomic<T> instead")
	}
	*set |= modifierKeywords[word.Text]
	return true
}

// header = { modifier | attributes | "__generic" generic-parameters }
func (p *parser) header() Header {
	var h Header
	for {
		switch {
		case p.Is("["):
			h.Attributes = append(h.Attributes, p.attributes()...)
		case p.Accept("__generic"):
			p.genericParameters(&h)
		case p.Is("__implicit_conversion"):
			h.Attributes = append(h.Attributes, p.attribute())
		case p.Is("layout") && p.Peek(1).Text == "(":
			h.Attributes = append(h.Attributes, p.layout()...)
		case takesArguments(p.Token.Text) && p.Peek(1).Text == "(":
			a := &Attribute{At: p.here(), Name: p.name()}
			p.Next()
			a.Arguments, h.Attributes = list(p, ")", p.modifierArgument), append(h.Attributes, a)
		case !p.modifier(&h.Modifiers):
			h.At = p.here()
			return h
		}
	}
}

// attributes = "[" attribute { [ "," ] attribute } "]" | "[" attributes "]"
func (p *parser) attributes() []*Attribute {
	p.Expect("[")
	doubled := p.Accept("[")
	attributes := []*Attribute{p.attribute()}
	for p.Accept(",") || isName(p.Token) {
		attributes = append(attributes, p.attribute())
	}
	if doubled {
		p.Expect("]")
	}
	p.Expect("]")
	return attributes
}

// layout = "layout" "(" name [ "=" expression ] { "," name [ "=" expression ] } ")"
//
// GLSL's qualifiers become the attributes of the same meaning: binding = 1 is [vk::binding(1)].
func (p *parser) layout() []*Attribute {
	p.Next()
	p.Expect("(")
	return list(p, ")", func() *Attribute {
		a := &Attribute{At: p.here(), Name: "vk_" + p.name()}
		if p.Accept("=") {
			a.Arguments = []Expr{p.conditional()}
		} else if a.Name != "vk_row_major" && strings.HasPrefix(a.Name, "vk_r") && strings.ContainsAny(a.Name, "138") {
			a.Name, a.Arguments = "format", []Expr{&StringLiteral{At: a.At, Value: a.Name[len("vk_"):]}}
		}
		return a
	})
}

// attribute = name { "::" name } [ "(" arguments ")" ]
func (p *parser) attribute() *Attribute {
	a := &Attribute{At: p.here()}
	parts := []string{p.name()}
	for p.Accept("::") {
		parts = append(parts, p.name())
	}
	a.Name = strings.Join(parts, "_")
	if p.Accept("(") {
		a.Arguments = list(p, ")", p.assignment)
	}
	return a
}

func (h *Header) generic() *Generic {
	if h.Generic == nil {
		h.Generic = &Generic{}
	}
	return h.Generic
}

// generic-parameters = [ "<" [ generic-parameter { "," generic-parameter } [ "," ] ] ">" ]
func (p *parser) genericParameters(h *Header) {
	if !p.Accept("<") {
		return
	}
	g, outer := h.generic(), p.inAngles
	p.inAngles = true
	for hasMore := true; hasMore && !p.Is(">"); hasMore = p.Accept(",") {
		g.Params = append(g.Params, p.genericParameter(g))
	}
	p.inAngles = outer
	p.CloseAngle()
}

// generic-parameter = ( "let" [ "each" ] name [ ":" type ] | [ "each" ] type name ) [ "=" expression ]
// or, for a type, [ "each" | "typename" ] name [ ":" type ] [ "=" type ]
func (p *parser) genericParameter(g *Generic) *GenericParam {
	param := &GenericParam{IsValue: p.Accept("let"), IsPack: p.Accept("each")}
	p.Accept("typename")
	if end := p.pastType(p.Index); !param.IsValue && end != none && isName(p.tokenAt(end)) {
		param.IsValue, param.Type = true, p.typeExpr()
	}
	param.At, param.Name = p.here(), p.name()
	if param.IsValue {
		p.noteVariable(param.Name)
	}
	if param.Type == nil && p.Accept(":") {
		if param.IsValue {
			param.Type = p.typeExpr()
		} else {
			subject := &Name{At: param.At, Name: param.Name}
			g.Constraints = append(g.Constraints, &Constraint{At: param.At, Subject: subject, Bound: p.typeExpr()})
		}
	}
	if p.Accept("=") {
		param.Default = p.genericArgument()
	}
	return param
}

// where-clauses = { "where" constraint }
func (p *parser) whereClauses(h *Header) {
	for p.Accept("where") {
		h.generic().Constraints = append(h.generic().Constraints, p.constraints()...)
	}
}

// constraint = [ "optional" ] ( "nonempty" "(" type ")" | "countof" "(" type ")" "==" expression
// | type ( ":" type { "," type } | "==" type | "(" type ")" [ "implicit" ] ) )
func (p *parser) constraints() []*Constraint {
	c := &Constraint{Optional: p.Accept("optional"), At: p.here()}
	inParentheses := func() Expr {
		p.Expect("(")
		defer p.Expect(")")
		return p.typeExpr()
	}
	if p.Accept("nonempty") {
		c.Kind, c.Subject = NonEmpty, inParentheses()
		return []*Constraint{c}
	}
	if p.Accept("countof") {
		c.Kind, c.Subject = CountEquals, inParentheses()
		p.Expect("==")
		c.Bound = p.conditional()
		return []*Constraint{c}
	}
	c.Subject = p.typeExpr()
	switch {
	case p.Accept("=="):
		c.Kind, c.Bound = Equals, p.typeExpr()
	case p.Is("("):
		c.Kind, c.Bound = Converts, c.Subject
		c.Subject = inParentheses()
		c.Implicit = p.Accept("implicit")
	default:
		p.Expect(":")
		return separated(p, func() *Constraint {
			each := *c
			each.Bound = p.typeExpr()
			return &each
		})
	}
	return []*Constraint{c}
}

// semantics = { ":" name [ "(" words ")" ] }
func (p *parser) semantics(h *Header) {
	for p.Accept(":") {
		pos := p.Token.Pos
		name := p.name()
		if !p.Is("(") {
			if h.Semantic != "" {
				p.Diags.Warnf(pos, "the semantic %s replaces the semantic %s", name, h.Semantic)
			}
			h.Semantic = name
			continue
		}
		start := p.Index
		if p.skipBrackets(); p.Failed {
			return
		}
		var words []string
		for _, t := range p.Tokens[start+1 : p.Index-1] {
			if t.Text != "," && t.Text != "." {
				words = append(words, t.Text)
			}
		}
		switch name {
		case "register":
			h.Register = append(h.Register, p.checkRegister(pos, words)...)
		case "packoffset":
			h.PackOffset = strings.Join(words, "")
			if row, component := cutIndex(h.PackOffset, "c"); row == "" || len(component) > 1 || !strings.Contains("xyzw", component) {
				p.Diags.Errorf(pos, "packoffset takes a row and an optional component, such as c1 or c1.y")
			}
		case "read", "write": // the access of a ray payload's field, an optimization hint that is dropped
		default:
			p.Diags.Warnf(pos, "unknown semantic %s(...) is ignored", name)
		}
	}
}

// cutIndex returns the digits that follow prefix in word, and the text after them.
func cutIndex(word, prefix string) (digits, rest string) {
	if after, ok := strings.CutPrefix(strings.ToLower(word), prefix); ok {
		return parse.CutRun(after, "0123456789")
	}
	return "", word
}

// checkRegister returns those of the words in "register(...)" that name a register or a space, and
// warns about the others.
func (p *parser) checkRegister(pos source.Pos, words []string) []string {
	return slices.DeleteFunc(words, func(word string) bool {
		for _, class := range [...]string{"b", "t", "u", "s", "space"} {
			if digits, rest := cutIndex(word, class); digits != "" && rest == "" {
				return false
			}
		}
		p.Diags.Warnf(pos, "%q is ignored in register(...), which takes a register such as b0, t0, u0 or s0, and a space such as space1", word)
		return true
	})
}
