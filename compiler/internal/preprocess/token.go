// This file defines the tokens that the preprocessor hands to a parser.

package preprocess

import "github.com/lanewise/lanewise/source"

// A Kind is the class of a token.
type Kind uint8

// The kinds of token. Keywords are identifiers: each language's parser knows its own.
const (
	EOF Kind = iota
	Identifier
	// Number is a C preprocessing number, not yet checked, such as 1, 0x1p+3f, 2.5d or 4k.
	// It stops before "...", so that the range 0...n is three tokens.
	Number
	// String and Character keep their quotes and escapes as written.
	String
	Character
	// Punctuation is an operator or a separator, as long as it can be: ">>=", "...", "::".
	Punctuation
	// Pragma is a #pragma that the preprocessor does not act on. Its text is the rest of the
	// line, with macros expanded, such as "unroll(4)".
	Pragma
	// Invalid is a stray character or an unclosed literal. Run reports one in place of returning it,
	// unless it is in a skipped line or an #error message, which may hold any text.
	Invalid
	// placemarker stands for an empty macro argument until ## has been applied.
	placemarker
)

// A Token is one word of a program.
type Token struct {
	Text string
	// Pos is where the token was written or, if it came from a macro's body, where the macro was used.
	Pos  source.Pos
	Kind Kind
	// SpaceBefore reports that white space or a comment comes before the token.
	SpaceBefore bool
}
