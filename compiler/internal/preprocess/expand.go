// This file expands macros. An expansion is pushed on a stack and read like any other input, and
// its macro stays switched off until it has been read to the end: that is all "rescanning" takes.

package preprocess

import (
	"slices"

	"github.com/lanewise/lanewise/source"
)

// An expansion is a list of tokens that waits to be read.
type expansion struct {
	tokens []rawToken
	macro  *macro // nil for tokens that were only put back
}

// next returns the next token with all macros expanded.
func (p *preprocessor) next() rawToken {
	for {
		t, m := p.nextUnexpanded()
		if m == nil {
			return t
		}
		if m.compute != nil {
			value := m.compute(p, t.Pos)
			t.Kind, t.Text = value.Kind, value.Text
			return t
		}
		c := call{preprocessor: p, macro: m, use: t.Token}
		if m.functionLike {
			if after, _ := p.nextUnexpanded(); !after.is("(") {
				p.expansions = append(p.expansions, expansion{tokens: []rawToken{after}})
				return t
			}
			if !c.readArguments() {
				continue
			}
		}
		p.expansions = append(p.expansions, expansion{tokens: c.result(), macro: m})
		m.expanding = true
	}
}

// nextUnexpanded returns the next token, and the macro it names if that may be expanded.
func (p *preprocessor) nextUnexpanded() (rawToken, *macro) {
	t := p.read()
	if t.Kind != Identifier || t.frozen {
		return t, nil
	}
	m := p.macros[t.Text]
	if m != nil && m.expanding {
		t.frozen = true
		return t, nil
	}
	return t, m
}

func (p *preprocessor) read() rawToken {
	for len(p.expansions) > 0 && !p.stopped {
		top := &p.expansions[len(p.expansions)-1]
		if len(top.tokens) > 0 {
			t := top.tokens[0]
			top.tokens = top.tokens[1:]
			return t
		}
		if top.macro != nil {
			top.macro.expanding = false
		}
		p.expansions = p.expansions[:len(p.expansions)-1]
	}
	if p.isolation > 0 {
		return rawToken{}
	}
	return p.nextFromFile()
}

// isolate runs consume with tokens as the whole input. It must read them to the end.
func (p *preprocessor) isolate(tokens []rawToken, consume func()) {
	if p.isolation >= MaxNesting && len(tokens) > 0 {
		p.stop(tokens[0].Pos, "macro calls are nested more than %d deep", MaxNesting)
		return
	}
	outer := p.expansions
	p.expansions = []expansion{{tokens: tokens}}
	p.isolation++
	consume()
	p.isolation--
	p.expansions = outer
}

// expandAll expands the macros in tokens, as if nothing came after them.
func (p *preprocessor) expandAll(tokens []rawToken) []rawToken {
	if !slices.ContainsFunc(tokens, func(t rawToken) bool { return t.Kind == Identifier && p.macros[t.Text] != nil }) {
		return tokens
	}
	expanded := make([]rawToken, 0, len(tokens))
	p.isolate(tokens, func() {
		for t := p.next(); t.Kind != EOF; t = p.next() {
			expanded = append(expanded, t)
		}
	})
	return expanded
}

// charge counts work towards MaxExpandedTokens, and reports whether it may go ahead.
func (p *preprocessor) charge(pos source.Pos, tokens int) bool {
	if p.expandedTokens += tokens; p.expandedTokens > MaxExpandedTokens {
		p.stop(pos, "macros expand to more than %d tokens", MaxExpandedTokens)
	}
	return !p.stopped
}

// A call is one use of a macro.
type call struct {
	*preprocessor
	macro     *macro
	use       Token
	arguments []argument
}

type argument struct {
	written  []rawToken
	expanded []rawToken // nil until it is first needed
}

// readArguments reads from after the call's ( to its ), and reports whether they suit the macro.
func (c *call) readArguments() bool {
	c.arguments = make([]argument, 1, len(c.macro.parameters)+1)
	for depth := 0; c.charge(c.use.Pos, 1); {
		t, _ := c.nextUnexpanded()
		switch {
		case t.Kind == EOF:
			if !c.stopped {
				c.diags.Errorf(c.use.Pos, "the arguments of macro %s are never closed with )", c.use.Text)
			}
			return false
		case t.is("("):
			depth++
		case t.is(")") && depth == 0:
			return c.checkArgumentCount()
		case t.is(")"):
			depth--
		case t.is(",") && depth == 0 && (!c.macro.variadic || len(c.arguments) < len(c.macro.parameters)):
			c.arguments = append(c.arguments, argument{})
			continue
		}
		last := &c.arguments[len(c.arguments)-1]
		last.written = append(last.written, t)
	}
	return false
}

func (c *call) checkArgumentCount() bool {
	expected, got := len(c.macro.parameters), len(c.arguments)
	switch {
	case got == expected, expected == 0 && got == 1 && len(c.arguments[0].written) == 0:
		return true
	case c.macro.variadic && got == expected-1:
		c.arguments = append(c.arguments, argument{})
		return true
	case c.macro.variadic:
		c.diags.Errorf(c.use.Pos, "macro %s takes at least %d arguments, not %d", c.use.Text, expected-1, got)
	case expected == 1:
		c.diags.Errorf(c.use.Pos, "macro %s takes 1 argument, not %d", c.use.Text, got)
	default:
		c.diags.Errorf(c.use.Pos, "macro %s takes %d arguments, not %d", c.use.Text, expected, got)
	}
	c.diags.Notef(c.macro.pos, "%s is defined here", c.use.Text)
	return false
}
