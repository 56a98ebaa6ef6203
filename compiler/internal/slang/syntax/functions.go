// This file reads declarations of variables, functions, properties and subscripts, both as C
// writes them ("int x") and in the modern way ("var x : int").

package syntax

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/preprocess"
)

// function-or-variables = function-name function | variable { "," variable } ";"
// variable = declarator variable-end
func (p *parser) functionOrVariables(h Header, base Expr) []Decl {
	if next := p.Peek(1).Text; p.isOperatorName() || isName(p.Token) && (next == "(" || next == "<") {
		f := &FuncDecl{Header: h, Result: base}
		f.At, f.Name = p.here(), p.functionName()
		if p.function(f); f.Name == SubscriptName {
			get := &FuncDecl{At: f.At, Name: "get", Kind: Accessor, Body: f.Body}
			return []Decl{&PropertyDecl{Header: f.Header, Params: f.Params, Type: base, Accessors: []*FuncDecl{get}}}
		}
		return []Decl{f}
	}
	defer p.Semicolon()
	return separated(p, func() Decl {
		v := &VarDecl{Header: h}
		v.Type = p.declarator(&v.Header, base)
		return p.variableEnd(v)
	})
}

// declarator = { "*" } ( name | "(" declarator ")" ) { "[" [ expression ] "]" }
func (p *parser) declarator(h *Header, t Expr) Expr {
	var wrappers []Expr
	p.declaratorParts(h, &wrappers)
	for _, wrapper := range wrappers {
		switch wrapper := wrapper.(type) {
		case *PointerType:
			wrapper.Pointee = t
		case *Index:
			wrapper.X = t
		}
		t = wrapper
	}
	return t
}

// declaratorParts gathers a declarator's pointers and arrays in the order they apply to the base type.
func (p *parser) declaratorParts(h *Header, wrappers *[]Expr) {
	p.Enter()
	defer p.Leave()
	if p.Is("*") {
		*wrappers = append(*wrappers, &PointerType{At: At{p.Next().Pos}})
		p.declaratorParts(h, wrappers)
		return
	}
	outer := len(*wrappers)
	if p.Accept("(") {
		p.declaratorParts(h, wrappers)
		p.Expect(")")
	} else {
		h.At, h.Name = p.here(), p.name()
	}
	for p.Is("[") {
		p.Enter()
		defer p.Leave()
		*wrappers = slices.Insert(*wrappers, outer, p.index(nil))
	}
}

// variable-end = ( ":" bit-width | semantics ) [ "=" initializer ]
func (p *parser) variableEnd(v *VarDecl) *VarDecl {
	p.noteVariable(v.Name)
	if p.Is(":") && p.Peek(1).Kind != preprocess.Identifier {
		p.Next()
		v.BitWidth = p.conditional()
	}
	p.semantics(&v.Header)
	if p.Accept("=") {
		v.Value = p.assignment()
	}
	return v
}

// modern-variable = name [ ":" type ] variable-end
func (p *parser) modernVariable(h Header, isLet bool) *VarDecl {
	v := &VarDecl{Header: h, IsLet: isLet}
	v.At, v.Name = p.here(), p.name()
	if p.Accept(":") {
		v.Type = p.declaredType(&v.Header)
	}
	return p.variableEnd(v)
}

// declaredType reads a type that comes after a name, and gives its modifiers to the declaration.
func (p *parser) declaredType(h *Header) Expr {
	for p.modifier(&h.Modifiers) {
	}
	return p.typeExpr()
}

// parameters = "(" [ "void" | parameter { "," parameter } ] ")"
func (p *parser) parameters() []*VarDecl {
	p.Expect("(")
	if p.Peek(1).Text == ")" {
		p.Accept("void")
	}
	return list(p, ")", p.parameter)
}

// parameter = header ( modern-variable | type [ declarator ] variable-end )
func (p *parser) parameter() *VarDecl {
	h := p.header()
	if p.Peek(1).Text == ":" {
		return p.modernVariable(h, false)
	}
	v := &VarDecl{Header: h, Type: p.typeExpr()}
	if !p.Is(",") && !p.Is(")") && !p.Is("=") {
		v.Type = p.declarator(&v.Header, v.Type)
	}
	return p.variableEnd(v)
}

func (p *parser) isOperatorName() bool {
	return p.Is("operator") && p.Peek(1).Kind == preprocess.Punctuation && p.Peek(1).Text != ";"
}

// function-name = name | "operator" ( operator | "(" ")" | "[" "]" | "?" ":" )
func (p *parser) functionName() string {
	if !p.isOperatorName() {
		return p.name()
	}
	p.Next()
	switch op := p.Next(); op.Text {
	case "(":
		p.Expect(")")
		return "operator()"
	case "[":
		p.Expect("]")
		return SubscriptName
	case "?":
		p.Expect(":")
		return "operator?:"
	default:
		if !preprocess.IsOperator(op.Text) && op.Text != "," {
			p.Fail(op.Pos, "%q is not an operator", op.Text)
		}
		return "operator" + op.Text
	}
}

// modern-function = ( "func" function-name | "__init" ) function
func (p *parser) modernFunction(keyword string, h Header) Decl {
	f := &FuncDecl{Header: h}
	if keyword == "func" {
		f.At, f.Name = p.here(), p.functionName()
	} else {
		f.Name, f.Kind = keyword, Constructor
	}
	p.function(f)
	return f
}

// function = generic-parameters parameters function-end
func (p *parser) function(f *FuncDecl) {
	defer p.scope()()
	p.genericParameters(&f.Header)
	f.Params = p.parameters()
	p.functionEnd(f)
}

// function-end = [ "throws" type ] [ "->" type ] semantics where-clauses ( block | ";" )
func (p *parser) functionEnd(f *FuncDecl) {
	if p.Accept("throws") {
		f.Throws = p.typeExpr()
	}
	if f.Result == nil && f.Kind == Function && p.Accept("->") {
		f.Result = p.declaredType(&f.Header)
	}
	if f.Throws == nil && p.Accept("throws") {
		f.Throws = p.typeExpr()
	}
	p.semantics(&f.Header)
	p.whereClauses(&f.Header)
	if !p.Accept(";") {
		f.Body = p.block()
	}
}

// property = "property" ( name ":" type | type declarator ) accessors
func (p *parser) property(h Header) Decl {
	d := &PropertyDecl{Header: h}
	if p.Peek(1).Text == ":" {
		d.At, d.Name = p.here(), p.name()
		p.Next()
		d.Type = p.declaredType(&d.Header)
	} else {
		d.Type = p.declarator(&d.Header, p.declaredType(&d.Header))
	}
	d.Accessors = p.accessors()
	return d
}

// subscript = "__subscript" generic-parameters parameters "->" type where-clauses accessors
func (p *parser) subscript(h Header) Decl {
	defer p.scope()()
	d := &PropertyDecl{Header: h}
	d.Name = SubscriptName
	p.genericParameters(&d.Header)
	d.Params = p.parameters()
	if !p.Accept("->") {
		p.Fail(d.Pos(), `a subscript needs "->" and the type of its elements after its parameters`)
	}
	d.Type = p.declaredType(&d.Header)
	p.whereClauses(&d.Header)
	d.Accessors = p.accessors()
	return d
}

// accessors = ";" | "{" { header ( "get" | "set" | "ref" ) [ parameters ] function-end } "}"
func (p *parser) accessors() []*FuncDecl {
	if p.Accept(";") {
		return nil
	}
	p.Expect("{")
	var accessors []*FuncDecl
	for !p.Is("}") && !p.AtEnd() {
		if p.Accept(";") {
			continue
		}
		f := &FuncDecl{Header: p.header(), Kind: Accessor}
		if !p.Is("get") && !p.Is("set") && !p.Is("ref") {
			p.Expected("get, set or ref")
		}
		f.Name = p.Next().Text
		if p.Is("(") {
			f.Params = p.parameters()
		}
		p.functionEnd(f)
		accessors = append(accessors, f)
	}
	p.Expect("}")
	return accessors
}
