// This file parses declarations, declarators and templates.

package syntax

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/preprocess"
	"github.com/lanewise/lanewise/types"
)

// exported-types = "export" "{" type-name { "," type-name } "}"
func (p *parser) exportedTypes() (list []*TypeName) {
	p.Next()
	p.Next()
	for more := true; more; more = p.Accept(",") {
		if name := p.typeName(); !p.Failed {
			list = append(list, name)
		}
	}
	p.Expect("}")
	return list
}

// linkage-block = "extern" `"C"` "{" { ";" | declaration } "}"
func (p *parser) linkageBlock() (list []*Declaration) {
	p.Next()
	p.Next()
	p.Next()
	p.UpTo("}", func() { list = p.appendDeclaration(list) })
	p.Expect("}")
	for _, d := range list {
		if q := &d.Specifiers.Qualifiers; slices.ContainsFunc(d.Declarators, (*Declarator).IsFunction) && !q.Has(Static|Typedef) {
			*q = *q&^Extern | ExternC
		}
	}
	return list
}

// top-level-declaration = [ template ] declaration
func (p *parser) topLevelDeclaration() *Declaration {
	if !p.Is("template") {
		if !p.startsType(0) && !p.startsUnknownType() {
			p.Expected("a declaration")
		}
		return p.declaration(nil)
	}
	p.openScope()
	template := p.template()
	declaration := p.declaration(template)
	p.closeScope()
	if declaration == nil {
		return nil
	}
	if len(declaration.Declarators) != 1 || !declaration.Declarators[0].IsFunction() {
		p.Diags.Errorf(declaration.Pos(), "a template must declare one function")
		return nil
	}
	declaration.Template = template
	p.declare(declaration.Declarators[0].Name, templateName)
	return declaration
}

// template = "template" [ "<" [ template-parameter { "," template-parameter } ] ">" ]
// template-parameter = ( "typename" | specifiers ) name
func (p *parser) template() *Template {
	p.Next()
	if !p.Accept("<") {
		return &Template{Instantiation: true}
	}
	template := &Template{}
	for more := !p.Is(">"); more; more = p.Accept(",") {
		parameter, m := TemplateParameter{}, typeName
		if !p.Accept("typename") {
			parameter.Type, m = p.specifiers(), ordinaryName
		}
		parameter.Pos = p.Token.Pos
		parameter.Name = p.name()
		if p.Is("=") {
			p.Fail(p.Token.Pos, "a template parameter cannot have a default")
		}
		p.declare(parameter.Name, m)
		template.Parameters = append(template.Parameters, parameter)
	}
	p.Expect(">")
	return template
}

// template-arguments = "<" [ template-argument { "," template-argument } ] ">"
// template-argument = type-name | additive
func (p *parser) templateArguments() []TemplateArgument {
	p.Next()
	var list []TemplateArgument
	for more := !p.Is(">"); more; more = p.Accept(",") {
		if p.startsType(0) {
			list = append(list, TemplateArgument{Type: p.typeName()})
		} else {
			list = append(list, TemplateArgument{Value: p.binary(preprocess.AdditivePrecedence)})
		}
	}
	p.CloseAngle()
	return list
}

// declaration = specifiers ( declarator block | [ init-declarator { "," init-declarator } ] ";" )
// init-declarator = declarator [ "=" initializer ]
//
// After an error it keeps the declarators that it has, so that their uses are not errors too.
func (p *parser) declaration(template *Template) *Declaration {
	d := &Declaration{at: p.here()}
	if d.Specifiers = p.specifiers(); p.Failed {
		return nil
	}
	m := ordinaryName
	if d.Specifiers.Qualifiers.Has(Typedef) {
		m = typeName
	} else if template != nil {
		m = templateName
	}
	for more := !p.Is(";"); more; more = p.Accept(",") {
		declarator := p.declarator(needsName)
		if !p.Keeps() {
			break
		}
		p.declare(declarator.Name, m)
		d.Declarators = append(d.Declarators, declarator)
		if p.Is("{") && len(d.Declarators) == 1 && declarator.IsFunction() {
			d.Body = p.functionBody(declarator)
			return d
		}
		if p.Accept("=") {
			declarator.Initializer = p.orBad(p.initializer())
		}
	}
	p.Semicolon()
	return d
}

func (p *parser) functionBody(declarator *Declarator) *Block {
	p.openScope()
	defer p.closeScope()
	for _, parameter := range declarator.Parameters() {
		p.declare(parameter.Declarator.Name, ordinaryName)
	}
	return p.block()
}

// orBad replaces an expression that a syntax error has left unfinished.
func (p *parser) orBad(e Expr) Expr {
	if !p.Keeps() {
		return &Bad{p.here()}
	}
	return e
}

// initializer = assignment | "{" [ initializer { "," initializer } [ "," ] ] "}"
func (p *parser) initializer() Expr {
	if !p.Is("{") {
		return p.assignment()
	}
	p.Enter()
	defer p.Leave()
	list := &List{at: p.here()}
	p.Next()
	for more := !p.Is("}"); more; more = p.Accept(",") && !p.Is("}") {
		list.Elements = append(list.Elements, p.initializer())
	}
	p.Expect("}")
	return list
}

// type-name = specifiers declarator
func (p *parser) typeName() *TypeName {
	p.Enter()
	defer p.Leave()
	return &TypeName{Specifiers: p.specifiers(), Declarator: p.declarator(hasNoName)}
}

// A naming says whether a declarator has a name in it.
type naming uint8

const (
	needsName naming = iota
	mayHaveName
	hasNoName
)

// declarator = pointers [ "&" ] [ declared-name | "(" declarator ")" ] { suffix }
// declared-name = ( name | operator-name ) [ template-arguments ]
func (p *parser) declarator(n naming) *Declarator {
	p.Enter()
	defer p.Leave()
	derivations := p.pointers()
	if p.Is("&") {
		derivations = append(derivations, Derivation{Kind: types.Reference, Pos: p.Next().Pos})
	}
	d := &Declarator{Pos: p.Token.Pos}
	switch after := p.Peek(1).Text; {
	case p.Is("(") && (n == needsName || after == "*" || after == "&"):
		p.Next()
		d = p.declarator(n)
		p.Expect(")")
	case n == needsName, n == mayHaveName && isName(p.Token):
		d.Name = p.nameOrOperator()
		if p.Is("<") && p.meaningOf(d.Name) == templateName {
			d.TemplateArguments = p.templateArguments()
		}
	}
	// Suffixes bind tighter than pointers, and whatever is in parentheses tighter still.
	suffixes := p.suffixes()
	slices.Reverse(suffixes)
	d.Derivations = slices.Concat(derivations, suffixes, d.Derivations)
	return d
}

// pointers = { "*" { "const" | "uniform" | "varying" } }
func (p *parser) pointers() []Derivation {
	var list []Derivation
	for p.Is("*") {
		pointer := Derivation{Kind: types.Pointer, Pos: p.Next().Pos}
		for p.Is("const") || p.Is("uniform") || p.Is("varying") {
			pointer.Qualifiers |= qualifierNamed(p.Next().Text)
		}
		list = append(list, pointer)
	}
	return list
}

// suffix = "[" [ conditional ] "]" | "(" parameters
func (p *parser) suffixes() []Derivation {
	var list []Derivation
	for {
		switch pos := p.Token.Pos; {
		case p.Accept("["):
			array := Derivation{Kind: types.Array, Pos: pos}
			if !p.Is("]") {
				array.Length = p.conditional()
			}
			p.Expect("]")
			list = append(list, array)
		case p.Accept("("):
			list = append(list, Derivation{Kind: types.Function, Pos: pos, Parameters: p.parameters()})
		default:
			return list
		}
	}
}

// parameters = [ "void" | parameter { "," parameter } ] ")"
// parameter = specifiers declarator [ "=" initializer ]
func (p *parser) parameters() []*TypeName {
	if p.Is("void") && p.Peek(1).Text == ")" {
		p.Next()
	}
	var list []*TypeName
	for more := !p.Is(")"); more; more = p.Accept(",") {
		if p.Is("...") {
			p.Fail(p.Token.Pos, "an ISPC function cannot take a variable number of arguments")
		}
		parameter := &TypeName{Specifiers: p.specifiers(), Declarator: p.declarator(mayHaveName)}
		if p.Accept("=") {
			parameter.Declarator.Initializer = p.initializer()
		}
		list = append(list, parameter)
	}
	p.Expect(")")
	return list
}

// operator-name = "operator" operator
func (p *parser) nameOrOperator() string {
	name := p.name()
	if name == "operator" && p.Token.Kind == preprocess.Punctuation {
		if !preprocess.IsOperator(p.Token.Text) {
			p.Expected("an operator that can be overloaded")
		}
		return name + p.Next().Text
	}
	return name
}
