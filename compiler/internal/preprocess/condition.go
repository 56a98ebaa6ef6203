// This file evaluates the integer expression after #if and #elif.

package preprocess

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/source"
)

// An integer is a value in a condition: 64 bits, read as signed unless marked otherwise.
type integer struct {
	bits     uint64
	unsigned bool
}

func truth(b bool) integer {
	if b {
		return integer{bits: 1}
	}
	return integer{}
}

// An evaluator parses and evaluates a condition in one go, expanding macros as it reads.
type evaluator struct {
	*preprocessor
	directive source.Pos
	token     rawToken
	depth     int
	failed    bool
}

// evaluate reports whether a condition is true. A malformed one is reported, and false.
func (p *preprocessor) evaluate(directive source.Pos, condition []rawToken) bool {
	e := evaluator{preprocessor: p, directive: directive}
	var value integer
	p.isolate(condition, func() {
		e.advance()
		value = e.ternary(true)
		for ; e.token.Kind != EOF; e.advance() {
			e.unexpected("an operator")
		}
	})
	return !e.failed && value.bits != 0
}

func (e *evaluator) advance() { e.token = e.next() }

func (e *evaluator) fail(pos source.Pos, format string, args ...any) integer {
	if !e.failed && !e.stopped {
		e.diags.Errorf(pos, format, args...)
	}
	e.failed = true
	return integer{}
}

func (e *evaluator) unexpected(expected string) integer {
	switch e.token.Kind {
	case EOF:
		return e.fail(e.directive, "the condition ends where it needs %s", expected)
	case Invalid:
		return e.fail(e.token.Pos, "%s", describeInvalid(e.token.Token))
	}
	return e.fail(e.token.Pos, "the condition needs %s here, not %s", expected, e.token.Text)
}

func (e *evaluator) expect(punctuation string) {
	if !e.token.is(punctuation) {
		e.unexpected(punctuation)
	}
	e.advance()
}

// nested runs parse one level deeper, within MaxNesting.
func (e *evaluator) nested(parse func(live bool) integer, live bool) integer {
	if e.depth >= MaxNesting {
		return e.fail(e.directive, "the condition is nested more than %d deep", MaxNesting)
	}
	e.depth++
	value := parse(live)
	e.depth--
	return value
}

// ternary: binary [? ternary : ternary]. An operand that is not live may divide by zero.
func (e *evaluator) ternary(live bool) integer {
	condition := e.binary(1, live)
	if !e.token.is("?") {
		return condition
	}
	e.advance()
	chosen := e.nested(e.ternary, live && condition.bits != 0)
	e.expect(":")
	other := e.nested(e.ternary, live && condition.bits == 0)
	if condition.bits == 0 {
		chosen, other = other, chosen
	}
	return integer{chosen.bits, chosen.unsigned || other.unsigned}
}

// binary: unary {OPERATOR unary}, for the operators of at least the given precedence.
func (e *evaluator) binary(minPrecedence int, live bool) integer {
	left := e.unary(live)
	for Precedence(e.token.Text) >= minPrecedence {
		operator := e.token
		e.advance()
		decided := operator.is("&&") && left.bits == 0 || operator.is("||") && left.bits != 0
		right := e.binary(Precedence(operator.Text)+1, live && !decided)
		if right.bits != 0 || !operator.is("/") && !operator.is("%") {
			left = apply(operator.Text, left, right)
		} else if live {
			left = e.fail(operator.Pos, "the condition divides by zero")
		}
	}
	return left
}

func apply(operator string, left, right integer) integer {
	a, b, unsigned := left.bits, right.bits, left.unsigned || right.unsigned
	order, quotient, shifted := cmp.Compare(int64(a), int64(b)), uint64(0), uint64(int64(a)>>b)
	if b != 0 {
		quotient = uint64(int64(a) / int64(b))
	}
	if unsigned {
		order, quotient = cmp.Compare(a, b), a/max(b, 1)
	}
	if left.unsigned {
		shifted = a >> b
	}
	switch operator {
	case "||":
		return truth(a != 0 || b != 0)
	case "&&":
		return truth(a != 0 && b != 0)
	case "|":
		return integer{a | b, unsigned}
	case "^":
		return integer{a ^ b, unsigned}
	case "&":
		return integer{a & b, unsigned}
	case "<<":
		return integer{a << b, left.unsigned}
	case ">>":
		return integer{shifted, left.unsigned}
	case "+":
		return integer{a + b, unsigned}
	case "-":
		return integer{a - b, unsigned}
	case "*":
		return integer{a * b, unsigned}
	case "/":
		return integer{quotient, unsigned}
	case "%":
		return integer{a - quotient*b, unsigned}
	case "!=":
		return truth(order != 0)
	}
	// A comparison's text lists the orders that satisfy it.
	return truth(strings.IndexByte(operator, "<=>"[order+1]) >= 0)
}

// unary: (+ | - | ~ | !) unary | primary
func (e *evaluator) unary(live bool) integer {
	operator := e.token
	if !operator.is("+") && !operator.is("-") && !operator.is("~") && !operator.is("!") {
		return e.primary(live)
	}
	e.advance()
	value := e.nested(e.unary, live)
	switch operator.Text {
	case "-":
		value.bits = -value.bits
	case "~":
		value.bits = ^value.bits
	case "!":
		value = truth(value.bits == 0)
	}
	return value
}

// primary: NUMBER | CHARACTER | NAME | defined | __has_include(header) | (ternary)
func (e *evaluator) primary(live bool) (value integer) {
	switch t := e.token; {
	case t.is("("):
		e.advance()
		value = e.nested(e.ternary, live)
		e.expect(")")
		return value
	case t.Kind == Number:
		value = e.number(t.Token)
	case t.Kind == Character:
		value = e.character(t.Token)
	case t.Text == "defined":
		value = e.testName(e.isDefined)
	case t.Text == "__has_feature":
		value = e.testName(func(name string) bool { return name == "hlsl_vk_buffer_pointer" && e.isDefined("__SLANG__") })
	case t.Text == "__has_include":
		value = e.hasInclude()
	case t.Kind == Identifier: // one that names no macro
		value = truth(t.Text == "true")
	default:
		return e.unexpected("a value")
	}
	e.advance()
	return value
}

func (e *evaluator) number(t Token) integer {
	digits := strings.TrimRight(t.Text, "uUlL")
	bits, err := strconv.ParseUint(digits, 0, 64)
	if err != nil {
		return e.fail(t.Pos, "%s is not a 64-bit integer, which is all that a condition can use", t.Text)
	}
	return integer{bits, int64(bits) < 0 || strings.ContainsAny(t.Text[len(digits):], "uU")}
}

func (e *evaluator) character(t Token) integer {
	text := t.Text[1 : len(t.Text)-1]
	if octal, ok := strings.CutPrefix(text, `\`); ok {
		if code, err := strconv.ParseUint(octal, 8, 8); err == nil {
			return integer{bits: code}
		}
	}
	r, _, tail, err := strconv.UnquoteChar(text, '\'')
	if err != nil || tail != "" {
		return e.fail(t.Pos, "%s is not one character", t.Text)
	}
	return integer{bits: uint64(r)}
}

// defined: defined NAME | defined(NAME)
func (e *evaluator) testName(predicate func(name string) bool) integer {
	e.token = e.read()
	parenthesized := e.token.is("(")
	if parenthesized {
		e.token = e.read()
	}
	if e.token.Kind != Identifier {
		return e.unexpected("a macro name")
	}
	value := truth(predicate(e.token.Text))
	if parenthesized {
		if e.token = e.read(); !e.token.is(")") {
			return e.unexpected(")")
		}
	}
	return value
}

func (e *evaluator) hasInclude() integer {
	pos := e.token.Pos
	var tokens []rawToken
	for e.token = e.read(); e.token.Kind != EOF && !e.token.is(")"); e.token = e.read() {
		tokens = append(tokens, e.token)
	}
	if e.token.is(")") && len(tokens) > 0 && tokens[0].is("(") {
		if header, ok := e.parseHeaderName(tokens[1:]); ok {
			_, found := e.find(header, pos)
			return truth(found)
		}
	}
	return e.fail(pos, `__has_include needs ("name") or (<name>)`)
}
