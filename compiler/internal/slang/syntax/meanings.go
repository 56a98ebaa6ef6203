// This file has the two ambiguities that depend on what a name means.
//
// "(a) - b" and "(a)(b)" are casts if a is a type, which only the checker can tell. It gets an
// Ambiguous in place of the expression, and has that parsed again once it is there to be asked.
//
// "f(a < b, c > (d))" has one argument if a is generic, and two if it is a variable. As that changes
// the list around it too, the parser goes by the variables that it has seen.

package syntax

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/preprocess"
)

type meanings struct {
	// isType is the checker's, and is nil while an expression is parsed for the first time.
	isType func(Expr) bool
	// guessed says that the expression under way contains something that may or may not be a cast.
	guessed bool
	// variables are those in scope, nearest first.
	variables *variable
}

type variable struct {
	name string
	next *variable
}

// operators reads a whole chain of binary operators, which is as far as a cast can make a difference.
func (p *parser) operators() Expr {
	start, outer := *p, p.guessed
	p.guessed = false
	x := p.binary(1)
	if p.guessed {
		x = &Ambiguous{At: At{x.Pos()}, Guess: x, start: new(start)}
	}
	p.guessed = outer
	return x
}

// Resolve returns the expression as it reads, given which of the names in its parentheses are types.
func (a *Ambiguous) Resolve(isType func(Expr) bool) Expr {
	p := *a.start
	p.isType = isType
	if x := p.binary(1); p.Keeps() {
		return x
	}
	return &Bad{a.At}
}

// enclosesType reports whether the current "(", which closes at end, has a type in it.
func (p *parser) enclosesType(end int) bool {
	// The guess is the reading that takes more programs: "(T)(U)x" is no call, and "(a) - b" no error.
	guess := p.textAt(end+1) == "(" && p.textAt(end+2) != ")"
	if slices.ContainsFunc(p.Tokens[p.Index+1:end], func(t preprocess.Token) bool { return t.Text == "(" }) {
		return guess // asking about nested parentheses would take exponential time
	}
	if p.isType == nil {
		p.guessed = true
		return guess
	}
	inside := *p
	inside.Next()
	return p.isType(inside.typeExpr())
}

// scope starts one, and returns what ends it. The checker cannot yet be asked about the names in it.
func (p *parser) scope() (end func()) {
	outer := p.meanings
	p.isType = nil
	return func() { p.meanings = outer }
}

func (p *parser) noteVariable(name string) { p.variables = &variable{name, p.variables} }

func (p *parser) isVariable(name string) bool {
	const farthest = 1000 // which keeps parsing linear
	for v, n := p.variables, 0; v != nil && n < farthest; v, n = v.next, n+1 {
		if v.name == name {
			return true
		}
	}
	return false
}
