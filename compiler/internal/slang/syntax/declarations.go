// This file reads declarations of types, namespaces and modules.

package syntax

import (
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/preprocess"
)

// declarations = { ";" | declaration } closer
func (p *parser) declarations(closer string) []Decl {
	var decls []Decl
	p.UpTo(closer, func() {
		if !p.Accept(";") {
			decls = append(decls, p.kept(p.declaration(p.header()))...)
		}
	})
	return decls
}

// kept returns those of the declarations just read that belong in the tree. After an error they are
// the variables that got as far as a value, so that their uses are not errors too.
func (p *parser) kept(decls []Decl) (kept []Decl) {
	if p.Keeps() {
		return decls
	}
	for _, d := range decls {
		if v, ok := d.(*VarDecl); ok && v.Value != nil {
			v.Value, kept = &Bad{v.At}, append(kept, v)
		}
	}
	return kept
}

// members = "{" declarations "}"
func (p *parser) members() []Decl {
	defer p.scope()()
	p.Expect("{")
	defer p.Expect("}")
	return p.declarations("}")
}

// keyword returns the current word if it starts a declaration here, or else "".
func (p *parser) keyword() string {
	word, next := p.Token.Text, p.Peek(1)
	isKeywordHere := false
	switch word {
	case "struct", "class", "enum", "typedef", "__init", "__subscript", "__extension", "__constraint", "__require_capability",
		"__func_extension", "attribute_syntax":
		isKeywordHere = true
	case "template":
		isKeywordHere = next.Text == "<" && (p.Peek(2).Text == "typename" || p.Peek(2).Text == "class")
	case "interface", "typealias", "associatedtype", "type_param", "__generic_value_param", "namespace",
		"cbuffer", "tbuffer", "func", "property", "let", "var":
		isKeywordHere = next.Kind == preprocess.Identifier
	case "extension":
		isKeywordHere = next.Kind == preprocess.Identifier || next.Text == "<" || next.Text == "::"
	case "using":
		isKeywordHere = next.Kind == preprocess.Identifier || next.Text == "::"
	case "module", "import", "__import", "__include", "implementing":
		isKeywordHere = next.Kind == preprocess.Identifier || next.Kind == preprocess.String || next.Text == ";"
	}
	if isKeywordHere {
		return word
	}
	return ""
}

// declaration = header ( aggregate [ function-or-variables ] | typedef | type-alias | associated-type | namespace
// | using | module | modern-function | property | modern-variable | type function-or-variables )
func (p *parser) declaration(h Header) []Decl {
	p.Enter()
	defer p.Leave()
	switch keyword := p.keyword(); keyword {
	case "":
		return p.functionOrVariables(h, p.typeExpr())
	case "struct", "class", "enum":
		return p.aggregateAndVariables(h)
	case "typedef":
		return p.typedef(h)
	case "__func_extension", "attribute_syntax", "template":
		p.Fail(p.Token.Pos, "%s is not supported; %s", keyword, alternatives[keyword])
		return nil
	case "__require_capability":
		for !p.AtEnd() && !p.Accept(";") {
			p.Next()
		}
		return nil
	default:
		return []Decl{p.keywordDeclaration(keyword, h)}
	}
}

// alternatives says what to write in place of the declarations that are not supported.
var alternatives = map[string]string{
	"__func_extension": "mark a function [ForwardDerivativeOf(f)] or [BackwardDerivativeOf(f)]",
	"attribute_syntax": "mark a struct [__AttributeUsage(...)]",
	"template":         "write a generic, such as T f<T : IFloat>(T x)",
}

func (p *parser) keywordDeclaration(keyword string, h Header) Decl {
	if _, ok := aggregateKinds[keyword]; ok {
		return p.aggregate(h)
	}
	p.Next()
	switch keyword {
	case "typealias":
		return p.typeAlias(h)
	case "associatedtype":
		return p.associatedType(h)
	case "type_param":
		p.typeName(&h)
		defer p.Semicolon()
		return &TypeParam{Header: h, Bounds: p.bases()}
	case "__constraint":
		defer p.Semicolon()
		return &ConstraintDecl{Header: h, Constraint: p.constraints()[0]}
	case "namespace":
		return p.namespace(h)
	case "using":
		p.Accept("namespace")
		defer p.Semicolon()
		return &Using{Header: h, Target: p.typeExpr()}
	case "func", "__init":
		return p.modernFunction(keyword, h)
	case "property":
		return p.property(h)
	case "__subscript":
		return p.subscript(h)
	case "let", "var", "__generic_value_param":
		defer p.Semicolon()
		return p.modernVariable(h, keyword != "var")
	}
	return p.module(h, moduleKinds[keyword])
}

var aggregateKinds = map[string]AggregateKind{
	"struct": Struct, "class": Class, "interface": Interface, "extension": Extension, "__extension": Extension,
	"enum": Enum, "cbuffer": CBuffer, "tbuffer": CBuffer,
}

var moduleKinds = map[string]ModuleKind{
	"module": Module, "import": Import, "__import": Import, "__include": Include, "implementing": Implementing,
}

// typeName reads the name that a type is declared with, and its generic parameters.
func (p *parser) typeName(h *Header) {
	h.At, h.Name = p.here(), p.name()
	p.genericParameters(h)
}

// bases = [ ":" type { "," type } ]
func (p *parser) bases() []Expr {
	if !p.Accept(":") {
		return nil
	}
	return separated(p, p.typeExpr)
}

// aggregate = aggregate-head bases where-clauses ( members | "{" enum-cases "}" | [ "=" type ] )
// or "cbuffer" name semantics members
func (p *parser) aggregate(h Header) *AggregateDecl {
	d := p.aggregateHead(h)
	if d.Kind == CBuffer {
		p.semantics(&d.Header)
	}
	d.Bases = p.bases()
	p.whereClauses(&d.Header)
	switch {
	case d.Kind == Enum:
		p.Expect("{")
		d.HasBody, d.Members = true, list(p, "}", p.enumCase)
	case d.Kind == Struct && p.Accept("="):
		d.Alias = p.typeExpr()
	case d.Kind > Class || !p.Is(";"):
		d.HasBody, d.Members = true, p.members()
	}
	return d
}

// aggregate-head = keyword [ name ] generic-parameters | "extension" generic-parameters type
func (p *parser) aggregateHead(h Header) *AggregateDecl {
	keyword := p.Next()
	d := &AggregateDecl{Header: h, Kind: aggregateKinds[keyword.Text]}
	if keyword.Text == "tbuffer" {
		p.Diags.Warnf(keyword.Pos, "a tbuffer is bound and laid out as a cbuffer")
	}
	d.Scoped = d.Kind == Enum && p.Accept("class")
	for p.Is("[") {
		if p.version >= 2026 {
			p.Diags.Errorf(p.Token.Pos, "from Slang 2026 on, attributes go before the keyword that starts a type")
		}
		d.Attributes = append(d.Attributes, p.attributes()...)
	}
	switch {
	case d.Kind == Extension:
		p.genericParameters(&d.Header)
		d.At, d.Target = p.here(), p.typeExpr()
	case !p.Is("{") && !p.Is(":"):
		p.typeName(&d.Header)
	case d.Kind != Enum:
		p.anonymous++
		d.Name = "$" + strconv.Itoa(p.anonymous)
	}
	return d
}

// enum-case = header name [ "=" expression ]
func (p *parser) enumCase() Decl {
	c := &EnumCase{Header: p.header()}
	c.Name = p.name()
	if p.Accept("=") {
		c.Value = p.assignment()
	}
	return c
}

// aggregateAndVariables reads "struct S {...}", "struct S {...} s;" or, as in C, "struct S s;".
func (p *parser) aggregateAndVariables(h Header) []Decl {
	if isName(p.Peek(1)) && isName(p.Peek(2)) && p.Peek(2).Text != "where" {
		p.Next()
		return p.functionOrVariables(h, p.typeExpr())
	}
	d := p.aggregate(h)
	if !p.startsDeclarator() {
		return []Decl{d}
	}
	d.Modifiers &= Public | Internal | Private
	return append([]Decl{d}, p.functionOrVariables(h, &Name{At: d.At, Name: d.Name})...)
}

// startsDeclarator tells a variable after a struct's body from the next declaration, since the
// semicolon between may be left out.
func (p *parser) startsDeclarator() bool {
	switch p.Peek(1).Text {
	case ";", ",", "=", ":":
		return isName(p.Token)
	case "[":
		return isName(p.Token) && p.Token.Pos.Line == p.Tokens[p.Index-1].Pos.Line && !p.startsVariable()
	}
	return false
}

// typedef = "typedef" ( aggregate | type ) declarator { "," declarator } [ ";" ]
func (p *parser) typedef(h Header) []Decl {
	p.Next()
	var decls []Decl
	var base Expr
	if p.Is("volatile") {
		p.Diags.Errorf(p.Peek(1).Pos, "volatile can describe a variable, but not a type")
	}
	if p.Is("struct") || p.Is("enum") {
		d := p.aggregate(h)
		decls, base = []Decl{d}, &Name{At: d.At, Name: d.Name}
		if d.Name == "" || d.Name == p.Token.Text { // the type itself takes the name
			p.typeName(&d.Header)
			p.Semicolon()
			return decls
		}
	} else {
		base = p.typeExpr()
	}
	defer p.Accept(";") // Slang does not insist on it
	return append(decls, separated(p, func() Decl {
		alias := &TypeAlias{Header: h}
		alias.Type = p.declarator(&alias.Header, base)
		return alias
	})...)
}

// type-alias = "typealias" name generic-parameters where-clauses "=" type where-clauses ";"
func (p *parser) typeAlias(h Header) Decl {
	d := &TypeAlias{Header: h}
	p.typeName(&d.Header)
	p.whereClauses(&d.Header)
	p.Expect("=")
	d.Type = p.typeExpr()
	p.whereClauses(&d.Header)
	p.Semicolon()
	return d
}

// associated-type = "associatedtype" name bases where-clauses [ "=" type ] ";"
func (p *parser) associatedType(h Header) Decl {
	d := &AssociatedType{Header: h}
	p.typeName(&d.Header)
	d.Bounds = p.bases()
	p.whereClauses(&d.Header)
	if p.Accept("=") {
		d.Default = p.typeExpr()
	}
	p.Semicolon()
	return d
}

// namespace = "namespace" name { ( "." | "::" ) name } members
func (p *parser) namespace(h Header) Decl {
	p.Enter()
	defer p.Leave()
	d := &Namespace{Header: h}
	d.At, d.Name = p.here(), p.name()
	if p.Accept(".") || p.Accept("::") {
		d.Decls = []Decl{p.namespace(Header{})}
	} else {
		d.Decls = p.members()
	}
	return d
}

// module = keyword ( string | name { "." name } ) ";" | "module" ";"
func (p *parser) module(h Header, kind ModuleKind) Decl {
	d := &ModuleDecl{Header: h, Kind: kind, Quoted: p.Token.Kind == preprocess.String}
	d.At = p.here()
	if d.Quoted {
		d.Name = strings.ReplaceAll(strings.Trim(p.Next().Text, `"`), `\\`, `\`) // a backslash separates directories
	} else if kind != Module || !p.Is(";") {
		parts := []string{p.name()}
		for p.Accept(".") {
			parts = append(parts, p.name())
		}
		d.Name = strings.Join(parts, ".")
	}
	p.Semicolon()
	return d
}
