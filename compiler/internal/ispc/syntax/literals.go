// This file reads numbers.

package syntax

import (
	"errors"
	"math"
	"math/bits"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/parse"
	"github.com/lanewise/lanewise/types"
)

func (p *parser) number() Expr {
	literal := &Literal{at: p.here()}
	text := p.Next().Text
	lower := strings.ToLower(text)
	isHex := strings.HasPrefix(lower, "0x")
	var err error
	if isHex && strings.ContainsAny(lower, ".p") || !isHex && strings.ContainsAny(lower, ".edf") {
		err = literal.setFloat(lower, isHex)
	} else {
		err = literal.setInteger(text)
		if looksOctal(text) && literal.Integer > 7 {
			p.Diags.Warnf(literal.pos, "the leading zero makes %s octal: its value is %d", text, literal.Integer)
		}
	}
	if err != nil {
		p.Diags.Errorf(literal.pos, "%s %v", text, err)
		return &Bad{literal.at}
	}
	return literal
}

// looksOctal spots a leading zero. The manual has no octal, but ispc reads such numbers as C does.
func looksOctal(text string) bool {
	digits, _ := parse.CutRun(text, parse.DecimalDigits)
	return len(digits) > 1 && digits[0] == '0' && !strings.ContainsAny(digits, "89")
}

// integer = ( digits | "0x" hex-digits | "0b" bits ) [ "k" | "M" | "G" ] { "u" | "l" }
func (l *Literal) setInteger(text string) error {
	base, alphabet := 10, parse.DecimalDigits
	switch strings.ToLower(text[:min(2, len(text))]) {
	case "0x":
		base, alphabet, text = 16, parse.HexDigits, text[2:]
	case "0b":
		base, alphabet, text = 2, "01", text[2:]
	}
	digits, suffix := parse.CutRun(text, alphabet)
	if looksOctal(text) && base == 10 {
		base = 8
	}
	shift := 0
	if suffix != "" && strings.Contains("kMG", suffix[:1]) {
		shift, suffix = 10*(1+strings.Index("kMG", suffix[:1])), suffix[1:]
	}
	longs := strings.Trim(suffix, "uU")
	unsigned := len(suffix) - len(longs)
	if digits == "" || unsigned > 1 || !strings.HasPrefix("ll", longs) && !strings.HasPrefix("LL", longs) {
		return parse.ErrMalformed
	}
	n, err := strconv.ParseUint(digits, base, 64)
	if err != nil || bits.Len64(n)+shift > 64 {
		return parse.ErrTooLarge
	}
	// The type is the first that represents the value and that the suffix allows.
	switch l.Integer = n << shift; {
	case len(longs) < 2 && unsigned == 0 && l.Integer <= math.MaxInt32:
		l.Kind = types.Int32
	case len(longs) < 2 && l.Integer <= math.MaxUint32:
		l.Kind = types.Uint32
	case unsigned == 0 && l.Integer <= math.MaxInt64:
		l.Kind = types.Int64
	default:
		l.Kind = types.Uint64
	}
	return nil
}

// float = ( mantissa [ "e" exponent ] | "0x" hex-mantissa "p" exponent ) [ "f16" | "f" | "d" ]
// or, for a double, mantissa "d" exponent.
func (l *Literal) setFloat(text string, isHex bool) error {
	l.Kind = types.Float
	switch {
	case strings.HasSuffix(text, "f16"):
		l.Kind, text = types.Float16, strings.TrimSuffix(text, "f16")
	case strings.HasSuffix(text, "f"):
		text = strings.TrimSuffix(text, "f")
	case strings.HasSuffix(text, "d"):
		l.Kind, text = types.Double, strings.TrimSuffix(text, "d")
	case !isHex && strings.Contains(text, "d"):
		l.Kind, text = types.Double, strings.Replace(text, "d", "e", 1)
	}
	size := 64
	if l.Kind == types.Float {
		size = 32
	}
	var err error
	l.Float, err = strconv.ParseFloat(text, size) // too large a value becomes infinity, as it should
	switch {
	case errors.Is(err, strconv.ErrSyntax), strings.Contains(text, "_"):
		return parse.ErrMalformed
	case isHex && (!strings.Contains("01", text[2:3]) || !strings.Contains(".p", text[3:4])):
		return errors.New("must have 0 or 1 before its point, as it is a hexadecimal float")
	case l.Kind != types.Float && !strings.ContainsAny(text, ".ep"):
		return errors.New("needs a decimal point before its suffix")
	}
	return nil
}
