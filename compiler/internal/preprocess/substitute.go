// This file fills a macro's body in with one call's arguments, applying #, ## and __VA_OPT__.

package preprocess

import (
	"slices"
	"strings"
)

// bytesPerToken converts the text that # and ## build into tokens, for MaxExpandedTokens.
const bytesPerToken = 8

// result returns the tokens that replace the call.
func (c *call) result() []rawToken {
	tokens := slices.DeleteFunc(c.substitute(c.macro.body), func(t rawToken) bool { return t.Kind == placemarker })
	if len(tokens) > 0 {
		tokens[0].SpaceBefore = c.use.SpaceBefore
	}
	return tokens
}

func (c *call) substitute(body []rawToken) []rawToken {
	size := len(body)
	for _, a := range c.arguments {
		size += len(a.written)
	}
	out := make([]rawToken, 0, size)
	for len(body) > 0 {
		pasted := body[0].is("##")
		if pasted {
			body = body[1:]
		}
		first, start := body[0], len(out)
		out, body = c.appendOperand(out, body, pasted)
		if len(out) == start {
			out = append(out, rawToken{Kind: placemarker})
		}
		out[start].SpaceBefore = first.SpaceBefore
		if !c.charge(c.use.Pos, len(out)-start) {
			return nil
		}
		switch {
		case !pasted:
		case out[start-1].is(",") && c.macro.variadic && c.macro.parameter(first) == len(c.arguments)-1:
			// GNU's ", ## __VA_ARGS__" pastes nothing, but drops the comma when no argument follows.
			if out[start].Kind == placemarker {
				out[start-1].Kind = placemarker
			}
		default:
			out = c.paste(out, start)
		}
	}
	return out
}

// appendOperand appends what the first item of body stands for, and returns the rest of body.
// An argument is expanded first, unless it is an operand of # or ##.
func (c *call) appendOperand(out, body []rawToken, verbatim bool) (longer, rest []rawToken) {
	t, rest := body[0], body[1:]
	switch index := c.macro.parameter(t); {
	case index >= 0 && (verbatim || len(rest) > 0 && rest[0].is("##")):
		return append(out, c.arguments[index].written...), rest
	case index >= 0:
		return append(out, c.expandedArgument(index)...), rest
	case c.macro.isOptional(t):
		end := closingParenthesis(rest)
		if len(c.expandedArgument(len(c.arguments)-1)) > 0 {
			out = append(out, c.substitute(rest[1:end])...)
		}
		return out, rest[end+1:]
	case t.is("#") && c.macro.functionLike:
		var operand []rawToken
		operand, rest = c.appendOperand(nil, rest, true)
		t.Kind, t.Text = String, c.stringize(operand)
	}
	t.Pos = c.use.Pos
	return append(out, t), rest
}

func (c *call) expandedArgument(index int) []rawToken {
	a := &c.arguments[index]
	if a.expanded == nil {
		a.expanded = c.expandAll(a.written)
	}
	return a.expanded
}

func (c *call) stringize(tokens []rawToken) string {
	tokens = slices.DeleteFunc(tokens, func(t rawToken) bool { return t.Kind == placemarker })
	for i, t := range tokens {
		if !c.charge(c.use.Pos, 1+len(t.Text)/bytesPerToken) {
			return `""`
		}
		if strings.ContainsAny(t.Text, `"'`) {
			tokens[i].Text = escape(t.Text)
		}
	}
	return `"` + formatTokens(tokens) + `"`
}

// paste joins tokens[i-1] and tokens[i] into one token.
func (c *call) paste(tokens []rawToken, i int) []rawToken {
	left, right := &tokens[i-1], tokens[i]
	switch {
	case right.Kind == placemarker:
	case left.Kind == placemarker:
		right.SpaceBefore = left.SpaceBefore
		*left = right
	default:
		text := left.Text + right.Text
		c.charge(c.use.Pos, len(text)/bytesPerToken)
		kind, length := scan(text)
		if length < len(text) {
			c.diags.Errorf(c.use.Pos, "## joins %s and %s, which do not make one token", left.Text, right.Text)
			return tokens
		}
		*left = rawToken{Kind: kind, Text: text, Pos: c.use.Pos, SpaceBefore: left.SpaceBefore}
	}
	return slices.Delete(tokens, i, i+1)
}
