// This file words the errors for text that is no token. Such text is often invisible or looks
// right, having come from a web page or a word processor, so the message says what it is.

package preprocess

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

func describeInvalid(t Token) string {
	switch t.Text[0] {
	case '"':
		return "this string is not closed before the end of its line"
	case '\'':
		return "this character literal is not closed before the end of its line"
	}
	return "stray " + describeCharacter(t.Text)
}

// dropLookalikes reports and removes the no-break spaces, curly quotes and the like that would make
// a directive fail for no visible reason. Past its second token, a directive may hold any text.
func (p *preprocessor) dropLookalikes(line []rawToken) []rawToken {
	if len(line) == 0 || line[0].Text == "error" || line[0].Text == "warning" {
		return line
	}
	n := 0
	return slices.DeleteFunc(line, func(t rawToken) bool {
		n++
		r, _ := utf8.DecodeRuneInString(t.Text)
		isLookalike := n <= 2 && t.Kind == Invalid && r >= utf8.RuneSelf && !unicode.IsLetter(r)
		if isLookalike {
			p.diags.Errorf(t.Pos, "%s", describeInvalid(t.Token))
		}
		return isLookalike
	})
}

func describeCharacter(text string) string {
	r, size := utf8.DecodeRuneInString(text)
	switch {
	case r == utf8.RuneError && size == 1:
		return fmt.Sprintf("byte 0x%02X, which is not UTF-8", text[0])
	case r == 0:
		return "NUL byte; if the file is UTF-16, it needs a byte-order mark"
	case strings.ContainsRune("“”„", r):
		return fmt.Sprintf(`curly quote %c (%U); write a plain " instead`, r, r)
	case strings.ContainsRune("‘’‚", r):
		return fmt.Sprintf("curly quote %c (%U); write a plain ' instead", r, r)
	case strings.ContainsRune("‐‑–—−", r):
		return fmt.Sprintf("dash %c (%U); write a plain - instead", r, r)
	case r == '\u00a0', r == '\u202f':
		return fmt.Sprintf("no-break space (%U); write a plain space instead", r)
	case r == '\ufeff':
		return fmt.Sprintf("byte-order mark (%U) in the middle of the file", r)
	case !unicode.IsPrint(r):
		return fmt.Sprintf("invisible character %U", r)
	case unicode.IsLetter(r):
		return fmt.Sprintf("letter %c (%U); names may hold only ASCII letters, digits and _", r, r)
	case r < utf8.RuneSelf:
		return fmt.Sprintf("character %c", r)
	}
	return fmt.Sprintf("character %c (%U)", r, r)
}
