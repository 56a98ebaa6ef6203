// This file reads macro definitions, and contains the macros that are always defined.

package preprocess

import (
	"slices"
	"strconv"

	"github.com/lanewise/lanewise/source"
)

type macro struct {
	name         string
	pos          source.Pos
	functionLike bool
	variadic     bool           // the last parameter takes all remaining arguments
	parameters   map[string]int // each one's index in the list
	body         []rawToken
	// compute returns the value of a built-in macro, such as __LINE__, in place of a body.
	compute func(p *preprocessor, use source.Pos) Token

	expanding bool
}

func builtinMacros() map[string]*macro {
	number := func(n int) Token { return Token{Kind: Number, Text: strconv.Itoa(n)} }
	text := func(s string) Token { return Token{Kind: String, Text: `"` + escape(s) + `"`} }
	return map[string]*macro{
		"__FILE__": {compute: func(p *preprocessor, _ source.Pos) Token { return text(p.current().presumedName) }},
		"__LINE__": {compute: func(p *preprocessor, use source.Pos) Token {
			return number(int(use.Line) + p.current().lineShift)
		}},
		"__COUNTER__": {compute: func(p *preprocessor, _ source.Pos) Token {
			p.counter++
			return number(p.counter - 1)
		}},
		// The clock is fixed, so that the same source always gives the same output.
		"__DATE__": {compute: func(*preprocessor, source.Pos) Token { return text("Jan  1 1970") }},
		"__TIME__": {compute: func(*preprocessor, source.Pos) Token { return text("00:00:00") }},
	}
}

func (p *preprocessor) isDefined(name string) bool {
	return p.macros[name] != nil || name == "__has_include"
}

func (p *preprocessor) define(pos source.Pos, line []rawToken) {
	m, ok := p.parseMacro(pos, line)
	if !ok {
		return
	}
	if old := p.macros[m.name]; old != nil && !old.sameAs(m) {
		p.diags.WarnWithIDf(source.MacroRedefinition, m.pos, "macro %s is redefined", m.name)
		if old.pos.IsValid() {
			p.diags.Notef(old.pos, "the earlier definition is here")
		}
	}
	p.macros[m.name] = m
	p.options.Info.recordMacro(m.name, m)
}

func (m *macro) sameAs(other *macro) bool {
	return m.compute == nil && m.functionLike == other.functionLike && m.variadic == other.variadic &&
		len(m.parameters) == len(other.parameters) &&
		slices.EqualFunc(m.body, other.body, func(a, b rawToken) bool {
			return a.Text == b.Text && m.parameter(a) == other.parameter(b)
		})
}

// parameter returns the index of the parameter that t names, or -1.
func (m *macro) parameter(t rawToken) int {
	if index, ok := m.parameters[t.Text]; ok {
		return index
	}
	return -1
}

func (m *macro) isOptional(t rawToken) bool { return m.variadic && t.Text == "__VA_OPT__" }

// definition: NAME body | NAME(parameters) body, with no space before the parenthesis.
func (p *preprocessor) parseMacro(pos source.Pos, line []rawToken) (*macro, bool) {
	if len(line) == 0 || line[0].Kind != Identifier || line[0].Text == "defined" {
		p.diags.Errorf(pos, "#define needs a macro name")
		return nil, false
	}
	m := &macro{name: line[0].Text, pos: line[0].Pos, body: line[1:]}
	if len(m.body) > 0 && m.body[0].is("(") && !m.body[0].SpaceBefore {
		end := closingParenthesis(m.body)
		if end < 0 || !m.setParameters(m.body[1:end]) {
			p.diags.Errorf(m.body[0].Pos, "the parameters of macro %s must be distinct names, separated by commas and closed with )", m.name)
			return nil, false
		}
		m.body = m.body[end+1:]
	}
	return m, p.checkBody(m, m.body, false)
}

// parameters: [NAME {, NAME}] [, ...], where NAME... also names the variable arguments.
func (m *macro) setParameters(list []rawToken) bool {
	m.functionLike, m.parameters = true, map[string]int{}
	if n := len(list); n > 0 && list[n-1].is("...") {
		m.variadic, list = true, list[:n-1:n-1]
		if n == 1 || list[n-2].is(",") {
			list = append(list, rawToken{Kind: Identifier, Text: "__VA_ARGS__"})
		}
	}
	for i, t := range list {
		switch {
		case i%2 == 0 && t.Kind == Identifier && m.parameter(t) < 0:
			m.parameters[t.Text] = i / 2
		case i%2 == 1 && t.is(",") && i+1 < len(list):
		default:
			return false
		}
	}
	return true
}

// checkBody makes sure that every #, ## and __VA_OPT__ has its operands.
func (p *preprocessor) checkBody(m *macro, body []rawToken, inOptional bool) bool {
	for i, t := range body {
		rest := body[i+1:]
		switch {
		case t.is("##") && (i == 0 || len(rest) == 0 || rest[0].is("##")):
			p.diags.Errorf(t.Pos, "## needs a token on each side")
			return false
		case t.is("#") && m.functionLike && (len(rest) == 0 || m.parameter(rest[0]) < 0 && !m.isOptional(rest[0])):
			p.diags.Errorf(t.Pos, "# must be followed by a parameter of macro %s", m.name)
			return false
		case m.isOptional(t):
			end := closingParenthesis(rest)
			if end < 0 || inOptional {
				p.diags.Errorf(t.Pos, "__VA_OPT__ needs parentheses after it, and cannot be nested")
				return false
			}
			if !p.checkBody(m, rest[1:end], true) {
				return false
			}
		}
	}
	return true
}

// closingParenthesis returns the index of the ) that matches the ( at tokens[0], or -1.
func closingParenthesis(tokens []rawToken) int {
	depth := 0
	for i, t := range tokens {
		switch {
		case t.is("("):
			depth++
		case depth == 0:
			return -1
		case t.is(")"):
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}
