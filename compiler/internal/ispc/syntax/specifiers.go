// This file parses what comes before a declarator: qualifiers, attributes and the base type.

package syntax

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/preprocess"
	"github.com/lanewise/lanewise/types"
)

var basicKinds = map[string]types.Kind{
	"void": types.Void, "bool": types.Bool,
	"int8": types.Int8, "int16": types.Int16, "int": types.Int32, "int32": types.Int32, "int64": types.Int64,
	"uint8": types.Uint8, "uint16": types.Uint16, "uint": types.Uint32, "uint32": types.Uint32, "uint64": types.Uint64,
	"float16": types.Float16, "float": types.Float, "double": types.Double,
}

func qualifierNamed(word string) Qualifiers {
	if i := slices.Index(qualifierWords[:], word); i >= 0 {
		return 1 << i
	}
	return 0
}

// ModifierKeywords are all that can come before or after a base type.
var ModifierKeywords = append(qualifierWords[:], "soa", "__attribute__", "__declspec", "__vectorcall", "__regcall")

func isSpecifierKeyword(word string) bool {
	return word == "struct" || word == "enum" || basicKinds[word] != types.Invalid || slices.Contains(ModifierKeywords, word)
}

// startsType reports whether specifiers start that many tokens ahead.
func (p *parser) startsType(distance int) bool {
	token := p.Peek(distance)
	if p.Failed || token.Kind != preprocess.Identifier {
		return false
	}
	if token.Text == "uniform" || token.Text == "varying" {
		return p.Peek(distance+1).Text != "new"
	}
	return isSpecifierKeyword(token.Text) || p.isTypeName(token)
}

// startsUnknownType spots "name name", in which the first can only be meant as a type.
func (p *parser) startsUnknownType() bool {
	after := p.Peek(1)
	return isName(p.Token) && isName(after) && after.Pos.Line == p.Token.Pos.Line
}

func (s *Specifiers) hasBase() bool {
	return s.Basic != types.Invalid || s.Named != nil || s.Struct != nil || s.Enum != nil
}

// specifiers = { modifier } [ base-type ] { modifier }
//
// As in old C, qualifiers with no base type mean int.
func (p *parser) specifiers() *Specifiers {
	s := &Specifiers{Pos: p.Token.Pos}
	for p.modifier(s) || !s.hasBase() && p.baseType(s) {
	}
	if !s.hasBase() {
		if s.Qualifiers == 0 {
			p.Expected("a type")
		}
		s.Basic = types.Int32
	}
	return s
}

// modifier = qualifier | "extern" string | "soa" length | attributes | calling-convention
func (p *parser) modifier(s *Specifiers) bool {
	switch qualifier := qualifierNamed(p.Token.Text); {
	case qualifier == Extern && p.Peek(1).Kind == preprocess.String:
		p.Next()
		if linkage := p.Next(); linkage.Text != `"C"` {
			p.Diags.Errorf(linkage.Pos, `extern %s is not supported; the only linkage is "C"`, linkage.Text)
		}
		s.Qualifiers |= ExternC
	case qualifier != 0:
		p.Next()
		s.Qualifiers |= qualifier
	case p.Accept("soa"):
		if s.SOAWidth != nil {
			p.Diags.Errorf(s.Pos, "a type can have only one soa width")
		}
		s.SOAWidth = p.length()
	case p.Is("__attribute__"), p.Is("__declspec"):
		s.Attributes = append(s.Attributes, p.attributes()...)
	case p.Is("__vectorcall"), p.Is("__regcall"):
		p.Diags.Errorf(p.Token.Pos, "%s is not supported: WebAssembly has one calling convention", p.Token.Text)
		p.Next()
	default:
		return false
	}
	return true
}

// base-type = struct | enum | ( basic-type | type-name ) [ length ]
func (p *parser) baseType(s *Specifiers) bool {
	switch {
	case p.Is("struct"):
		s.Struct = p.structure()
		return true
	case p.Is("enum"):
		s.Enum = p.enumeration()
		return true
	case basicKinds[p.Token.Text] != types.Invalid:
		s.Basic = basicKinds[p.Next().Text]
	case p.isTypeName(p.Token), p.startsUnknownType(), isName(p.Token) && p.Peek(1).Text == "*":
		s.Named = &Name{at: p.here(), Name: p.Token.Text}
		p.Next()
	default:
		return false
	}
	if p.Is("<") {
		s.VectorLength = p.length()
	}
	return true
}

// length = "<" additive ">"
func (p *parser) length() Expr {
	p.Expect("<")
	length := p.binary(preprocess.AdditivePrecedence)
	p.CloseAngle()
	return length
}

// attributes = "__attribute__" "(" attribute-list ")" | "__declspec" attribute-list
// attribute-list = "(" [ attribute { "," attribute } ] ")"
// attribute = identifier [ "(" arguments ]
func (p *parser) attributes() []Attribute {
	declspec := p.Next().Text == "__declspec"
	if !declspec {
		p.Expect("(")
	}
	p.Expect("(")
	var list []Attribute
	for more := !p.Is(")"); more; more = p.Accept(",") {
		attribute := Attribute{Pos: p.Token.Pos, Name: p.Token.Text, Declspec: declspec}
		if p.Token.Kind != preprocess.Identifier {
			p.Expected("the name of an attribute")
		}
		p.Next()
		if p.Accept("(") {
			attribute.Arguments = p.arguments()
		}
		list = append(list, attribute)
	}
	p.Expect(")")
	if !declspec {
		p.Expect(")")
	}
	return list
}

// tag reads the name after "struct" or "enum", which a definition may leave out.
func (p *parser) tag() string {
	if p.Is("{") {
		return ""
	}
	name := p.name()
	if p.Is("{") || !p.isDeclared(name) {
		p.declare(name, typeName)
	}
	return name
}

func (p *parser) isDeclared(name string) bool {
	return slices.ContainsFunc(p.scopes, func(scope map[string]meaning) bool {
		_, ok := scope[name]
		return ok
	})
}

// struct = "struct" { attributes } ( name | [ name ] "{" { member } "}" { attributes } )
func (p *parser) structure() *Struct {
	p.Enter()
	defer p.Leave()
	p.Next()
	s := &Struct{}
	for p.Is("__attribute__") {
		s.Attributes = append(s.Attributes, p.attributes()...)
	}
	s.Pos = p.Token.Pos
	s.Name = p.tag()
	if s.HasBody = p.Accept("{"); !s.HasBody {
		return s
	}
	p.UpTo("}", func() {
		if p.Accept(";") {
			return
		}
		if member := p.member(); !p.Failed {
			s.Members = append(s.Members, member)
		}
	})
	p.Expect("}")
	for p.Is("__attribute__") {
		s.Attributes = append(s.Attributes, p.attributes()...)
	}
	return s
}

// member = specifiers [ declarator { "," declarator } ] ";"
func (p *parser) member() *Declaration {
	member := &Declaration{at: p.here()}
	member.Specifiers = p.specifiers()
	for more := !p.Is(";"); more; more = p.Accept(",") {
		member.Declarators = append(member.Declarators, p.declarator(needsName))
	}
	if p.Is(":") {
		p.Fail(p.Token.Pos, "ISPC has no bit fields")
	}
	p.Semicolon()
	return member
}

// enum = "enum" ( name | [ name ] "{" enumerator { "," enumerator } [ "," ] "}" )
// enumerator = name [ "=" conditional ]
func (p *parser) enumeration() *Enum {
	p.Next()
	e := &Enum{Pos: p.Token.Pos}
	e.Name = p.tag()
	if e.HasBody = p.Accept("{"); !e.HasBody {
		return e
	}
	for more := true; more; more = p.Accept(",") && !p.Is("}") {
		enumerator := Enumerator{Pos: p.Token.Pos}
		enumerator.Name = p.name()
		if p.Accept("=") {
			enumerator.Value = p.conditional()
		}
		p.declare(enumerator.Name, ordinaryName)
		e.Enumerators = append(e.Enumerators, enumerator)
	}
	p.Expect("}")
	return e
}
