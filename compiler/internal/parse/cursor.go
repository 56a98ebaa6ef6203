// Package parse contains what the parsers of ISPC and Slang have in common: a position in the tokens,
// error recovery, and the reading of literals.
//
// After a syntax error a Cursor pretends that the input has ended, so every rule returns with what
// it has. The innermost list of statements or declarations then skips to the next one.
package parse

import (
	"fmt"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/preprocess"
	"github.com/lanewise/lanewise/source"
)

// MaxNesting is how deeply expressions, statements and types may nest. A browser's stack is small.
const MaxNesting = 200

// A Cursor is a position in a list of tokens.
type Cursor struct {
	Tokens []preprocess.Token
	Index  int
	Token  preprocess.Token // Tokens[Index], or an end of file if Failed
	Failed bool
	Diags  *source.Diagnostics
	Depth  int // how many Enters have had no Leave
}

// NewCursor returns a cursor at the first of tokens, which end with an EOF.
func NewCursor(tokens []preprocess.Token, diags *source.Diagnostics) Cursor {
	return Cursor{Tokens: tokens, Token: tokens[0], Diags: diags}
}

// Seek moves to a token.
func (c *Cursor) Seek(index int) {
	c.Index = min(index, len(c.Tokens)-1)
	c.Token = c.Tokens[c.Index]
}

// Next returns the current token and moves past it.
func (c *Cursor) Next() preprocess.Token {
	token := c.Token
	if !c.Failed {
		c.Seek(c.Index + 1)
	}
	return token
}

// Peek returns the token that many positions after the current one.
func (c *Cursor) Peek(distance int) preprocess.Token {
	return c.Tokens[min(c.Index+distance, len(c.Tokens)-1)]
}

// AtEnd reports whether the input has ended, or seems to.
func (c *Cursor) AtEnd() bool { return c.Token.Kind == preprocess.EOF }

// Is reports whether the current token is text.
func (c *Cursor) Is(text string) bool { return c.Token.Text == text }

// Accept reads the current token if it is text.
func (c *Cursor) Accept(text string) bool {
	if !c.Is(text) {
		return false
	}
	c.Next()
	return true
}

// Expect reads text, or fails.
func (c *Cursor) Expect(text string) {
	if !c.Accept(text) {
		c.Expected(fmt.Sprintf("%q", text))
	}
}

// Semicolon ends a statement. If one is missing at the end of a line, parsing carries on.
func (c *Cursor) Semicolon() {
	if c.Failed || c.Accept(";") {
		return
	}
	stop, previous := c.Token, c.Tokens[c.Index-1]
	c.Expected(`";"`)
	if stop.Pos.Line != previous.Pos.Line {
		c.Diags.Notef(previous.Pos, "the statement seems to end here")
		c.Failed, c.Token = false, stop
	}
}

// CloseAngle reads a ">", which may be the start of ">>", ">=" or ">>=".
func (c *Cursor) CloseAngle() {
	if len(c.Token.Text) > 1 && c.Token.Text[0] == '>' {
		c.Token.Text = c.Token.Text[1:]
		return
	}
	c.Expect(">")
}

// Expected fails, saying what should have come next.
func (c *Cursor) Expected(what string) {
	if c.AtEnd() {
		c.Fail(c.Tokens[max(0, c.Index-1)].Pos, "expected %s, but the file ends here", what)
		return
	}
	found := c.Token.Text
	if c.Token.Kind == preprocess.Pragma {
		found = "#pragma " + found
	}
	c.Fail(c.Token.Pos, "expected %s, found %s", what, describe(found))
}

func describe(text string) string {
	if strings.HasPrefix(text, `"`) {
		return "a string"
	}
	return fmt.Sprintf("%q", text)
}

// Fail reports a syntax error and makes the input seem to end, until UpTo resumes.
func (c *Cursor) Fail(pos source.Pos, format string, args ...any) {
	if !c.Failed {
		c.Diags.Errorf(pos, format, args...)
		c.Failed, c.Token = true, preprocess.Token{Kind: preprocess.EOF, Pos: pos}
	}
}

// Keeps reports whether what has just been read belongs in the tree. An editor needs even what is unfinished.
func (c *Cursor) Keeps() bool { return !c.Failed || c.Diags.Unread && c.Depth < MaxNesting }

// UpTo calls read for each statement or declaration before closer, or before the end of the input.
// After one that fails, it carries on with the next.
func (c *Cursor) UpTo(closer string, read func()) {
	for !c.Is(closer) && !c.AtEnd() {
		start := c.Index
		if read(); c.Failed {
			c.resume(start)
		}
	}
}

// resume skips the rest of the statement or declaration at start.
func (c *Cursor) resume(start int) {
	isFor := c.Tokens[start].Text == "for" || c.Tokens[start].Text == "cfor"
	braces, parentheses, i := 0, 0, start
	for done := false; !done && c.Tokens[i].Kind != preprocess.EOF; i++ {
		text := c.Tokens[i].Text
		if text == "}" && braces == 0 && i > start {
			break
		}
		switch text {
		case "{":
			braces++
		case "}":
			braces--
		case "(":
			parentheses++
		case ")":
			parentheses--
		}
		ends := text == "}" || text == ";" && (!isFor || parentheses <= 0)
		done = ends && braces <= 0 && i >= c.Index && c.Tokens[i+1].Text != "else"
	}
	c.Failed = false
	c.Seek(i)
}

// Enter counts one more level of nesting. Past the limit it fails, which ends the recursion.
func (c *Cursor) Enter() {
	if c.Depth++; c.Depth > MaxNesting {
		c.Fail(c.Token.Pos, "expressions, statements or types are nested more than %d deep", MaxNesting)
	}
}

// Leave undoes Enter.
func (c *Cursor) Leave() { c.Depth-- }
