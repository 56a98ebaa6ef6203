// This file helps to read numbers and strings.

package parse

import (
	"errors"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/preprocess"
)

// What can be wrong with a number. Each follows the number's text in a message.
var (
	ErrMalformed = errors.New("is not a number")
	ErrTooLarge  = errors.New("does not fit in 64 bits")
)

// The digits of each base.
const (
	DecimalDigits = "0123456789"
	HexDigits     = "0123456789abcdefABCDEF"
)

// CutRun splits off the longest prefix of text made of those characters.
func CutRun(text, characters string) (run, rest string) {
	rest = strings.TrimLeft(text, characters)
	return text[:len(text)-len(rest)], rest
}

// An Unescaper decodes what follows a backslash, and says how many bytes that took: 0 if it is no escape.
type Unescaper func(text string) (decoded string, length int)

// Strings reads string tokens that follow one another, and returns their concatenated contents.
func (c *Cursor) Strings(unescape Unescaper) string {
	var text strings.Builder
	for c.Token.Kind == preprocess.String {
		text.WriteString(c.Quoted(unescape))
	}
	return text.String()
}

// Quoted reads a string or a character, and returns its contents.
func (c *Cursor) Quoted(unescape Unescaper) string {
	token := c.Next()
	if token.Text[0] == 'R' { // R"end(...)end"
		open := strings.IndexByte(token.Text, '(')
		return token.Text[open+1 : len(token.Text)-open]
	}
	var text strings.Builder
	for rest := token.Text[1 : len(token.Text)-1]; ; {
		plain, escape, found := strings.Cut(rest, `\`)
		if text.WriteString(plain); !found {
			return text.String()
		}
		decoded, length := unescape(escape)
		if length == 0 {
			c.Diags.Errorf(token.Pos, `\%.1s is not an escape sequence`, escape)
		}
		text.WriteString(decoded)
		rest = escape[length:]
	}
}

// Unescape is the Unescaper for the escapes of C.
func Unescape(text string) (decoded string, length int) {
	if text == "" {
		return "", 0
	}
	if i := strings.IndexByte(`\"'?abfnrtv`, text[0]); i >= 0 {
		return "\\\"'?\a\b\f\n\r\t\v"[i : i+1], 1
	}
	digits, _ := CutRun(text[:min(3, len(text))], "01234567")
	base, prefix := 8, 0
	if text[0] == 'x' {
		digits, _ = CutRun(text[1:min(3, len(text))], HexDigits)
		base, prefix = 16, 1
	}
	n, err := strconv.ParseUint(digits, base, 8)
	if err != nil {
		return "", 0
	}
	return string([]byte{byte(n)}), prefix + len(digits)
}
