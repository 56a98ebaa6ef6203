// This file prints preprocessed tokens as source text.

package preprocess

import "strings"

// FormatTokens returns text that lexes as tokens, with a line for each source line that has any.
func FormatTokens(tokens []Token) string {
	var text strings.Builder
	var previous Token
	for _, t := range tokens {
		switch {
		case t.Kind == EOF, text.Len() == 0:
		case t.Kind == Pragma || previous.Kind == Pragma || t.Pos.File != previous.Pos.File || t.Pos.Line > previous.Pos.Line:
			text.WriteByte('\n')
		case t.SpaceBefore || wouldMerge(previous, t):
			text.WriteByte(' ')
		}
		if t.Kind == Pragma {
			if text.WriteByte('#'); !strings.HasPrefix(t.Text, "language ") {
				text.WriteString("pragma ")
			}
		}
		text.WriteString(t.Text)
		previous = t
	}
	return text.String() + "\n"
}

// wouldMerge reports whether two tokens that a macro has made adjacent would lex as other tokens.
func wouldMerge(first, second Token) bool {
	tokens := Lex(first.Pos.File, first.Text+second.Text, 1)
	return len(tokens) == 0 || tokens[0].Text != first.Text
}
