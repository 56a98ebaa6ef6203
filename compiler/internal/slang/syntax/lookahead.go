// This file resolves the grammar's ambiguities by the shape of the tokens ahead. Each scan jumps
// over brackets and gives up past the nesting limit, so all of them together take linear time.

package syntax

import (
	"github.com/lanewise/lanewise/compiler/internal/parse"
	"github.com/lanewise/lanewise/compiler/internal/preprocess"
)

// none is what a scan returns if the tokens do not have its shape. It is also the first token's
// index, which no scan can end at.
const none = 0

func matchBrackets(tokens []preprocess.Token) []int32 {
	closers := make([]int32, len(tokens))
	var open []int
	for i, t := range tokens {
		switch t.Text {
		case "(", "[", "{":
			open = append(open, i)
		case ")", "]", "}":
			if last := len(open) - 1; last >= 0 {
				closers[open[last]], open = int32(i), open[:last]
			}
		}
	}
	return closers
}

func (p *parser) tokenAt(i int) preprocess.Token { return p.Tokens[min(i, len(p.Tokens)-1)] }
func (p *parser) textAt(i int) string            { return p.tokenAt(i).Text }

// pastBrackets returns the index after the bracket that closes the one at i.
func (p *parser) pastBrackets(i int) int {
	if p.closers[i] == 0 {
		return none
	}
	return int(p.closers[i]) + 1
}

// pastAngles returns the index after the ">" that closes the "<" at i, and whether what is
// between could as well be the middle of two comparisons.
func (p *parser) pastAngles(i int) (end int, mayCompare bool) {
	for depth := 0; depth <= parse.MaxNesting; i++ {
		switch text := p.textAt(i); text {
		case "<":
			depth++
		case ">", ">>":
			if depth -= len(text); depth == 0 {
				return i + 1, mayCompare
			} else if depth < 0 {
				return none, false
			}
		case ",", "==", "!=", "<=":
			mayCompare = true
		case "(", "[":
			if i = int(p.closers[i]); i == none {
				return none, false
			}
		case "", ";", "{", "}", ")", "]", "&&", "||", "?", "=", ">=", ">>=":
			return none, false
		}
	}
	return none, false
}

// isIntTypeAt reports whether the token at i is int or one of its vectors, which "unsigned" may precede.
func (p *parser) isIntTypeAt(i int) bool {
	text := p.textAt(i)
	return text == "int" || text == "int2" || text == "int3" || text == "int4"
}

// pastType returns the index after the tokens at i that could be a type.
func (p *parser) pastType(i int) int {
	if text := p.textAt(i); text == "::" || text == "unsigned" && p.isIntTypeAt(i+1) {
		i++
	}
	if !isName(p.tokenAt(i)) {
		return none
	}
	for i++; i != none; {
		switch text := p.textAt(i); {
		case (text == "." || text == "::") && isName(p.tokenAt(i+1)):
			i += 2
		case text == "<":
			i, _ = p.pastAngles(i)
		case text == "[":
			i = p.pastBrackets(i)
		case text == "*":
			i++
		default:
			return i
		}
	}
	return none
}

// startsGenericArguments decides whether the "<" after x opens arguments or compares.
func (p *parser) startsGenericArguments(x Expr) bool {
	name, isName := x.(*Name)
	if _, isMember := x.(*Member); !isName && !isMember {
		return false
	}
	if p.inAngles {
		return true
	}
	end, mayCompare := p.pastAngles(p.Index)
	if end == none || mayCompare && isName && p.isVariable(name.Name) {
		return false
	}
	switch p.textAt(end) {
	case "(", ")", "[", "]", "}", ",", ";", ".", "::", ":", "?", "==", "!=", "&&", "||":
		return true
	}
	return p.endsPointerType(end)
}

// endsPointerType reports whether the token at i is a "*" that nothing is multiplied by.
func (p *parser) endsPointerType(i int) bool {
	if p.textAt(i) != "*" {
		return false
	}
	for limit := i + parse.MaxNesting; i < limit && p.textAt(i) == "*"; {
		i++
	}
	switch p.textAt(i) {
	case ")", ",", ">", ">>", "[":
		return true
	}
	return false
}

// startsVariable decides whether a statement that starts with a name declares something.
func (p *parser) startsVariable() bool {
	end := p.pastType(p.Index)
	if p.Is("(") && p.version >= 2026 {
		end = p.pastBrackets(p.Index)
	}
	for end != none && p.textAt(end) == "&" {
		end = p.pastType(end + 1)
	}
	if end == none || !isName(p.tokenAt(end)) {
		return false
	}
	switch p.textAt(end + 1) {
	case ";", "=", ",", "[", ":":
		return true
	}
	return p.textAt(end-1) != "*" && !isTypeTest(p.textAt(end)) && !p.Is("(")
}

func isTypeTest(word string) bool { return word == "is" || word == "as" }

// startsLambda reports whether the current "(" opens a lambda's parameters.
func (p *parser) startsLambda() bool {
	end := p.pastBrackets(p.Index)
	return end != none && p.textAt(end) == "=" && p.textAt(end+1) == ">"
}

// startsCast decides whether the current "(" opens a cast.
func (p *parser) startsCast() bool {
	first := p.Index + 1
	for p.isModifierAt(first) {
		first++
	}
	end := p.pastType(first)
	if end == none || p.textAt(end) != ")" {
		return false
	}
	switch next := p.tokenAt(end + 1); next.Text {
	case "", "else":
		return false
	case "!", "~", "{", "::":
		return true
	case "++", "--":
		return isName(p.tokenAt(end+2)) && !isTypeTest(p.textAt(end+2)) || p.textAt(end+2) == "("
	case "(", "+", "-", "*", "&":
		return first > p.Index+1 || p.textAt(first) == "unsigned" || p.textAt(end-1) == "*" || p.enclosesType(end)
	default:
		return next.Kind != preprocess.Punctuation && !isTypeTest(next.Text)
	}
}
