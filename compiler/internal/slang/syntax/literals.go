// This file reads numbers, characters and strings.

package syntax

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/lanewise/lanewise/compiler/internal/parse"
)

// number = ( integer | float [ "#INF" ] ) [ "." swizzle ]
func (p *parser) number() Expr {
	at := p.here()
	text, swizzle := cutSwizzle(p.Next().Text)
	lower := strings.ToLower(text)
	isHex := strings.HasPrefix(lower, "0x")
	var x Expr
	var err error
	switch {
	case p.Is("#") && strings.HasPrefix(p.Peek(1).Text, "INF"):
		p.Next()
		x, err = float(at, "inf", strings.ToLower(p.Next().Text[len("INF"):]))
	case isHex && strings.ContainsAny(lower, ".p"), !isHex && strings.ContainsAny(lower, ".efh"):
		body := strings.TrimRight(lower, "fhl")
		x, err = float(at, body, lower[len(body):])
	default:
		x, err = integer(at, lower)
	}
	if err != nil {
		p.Diags.Errorf(at.Position, "%s %v", text, err)
		return &Bad{at}
	}
	if swizzle != "" {
		return &Member{At: at, X: x, Op: ".", Name: swizzle}
	}
	return x
}

// cutSwizzle splits 1.0.xxx, which is one token to the preprocessor.
func cutSwizzle(text string) (number, swizzle string) {
	dot := strings.LastIndexByte(text, '.')
	if dot > 0 && dot+1 < len(text) && strings.Trim(text[dot+1:], "xr") == "" {
		return text[:dot], text[dot+1:]
	}
	return text, ""
}

// float = ( mantissa [ "e" exponent ] | "0x" hex-mantissa "p" exponent ) [ "f" | "h" | "l" | "hf" | "lf" ]
func float(at At, body, suffix string) (Expr, error) {
	l := &FloatLiteral{At: at}
	switch suffix {
	case "", "f":
		l.Type = "float"
	case "h", "hf", "fh":
		l.Type = "half"
	case "l", "lf", "fl":
		l.Type = "double"
	}
	var err error
	l.Value, err = strconv.ParseFloat(body, 64) // too large a value becomes infinity, as it should
	if l.Type == "" || errors.Is(err, strconv.ErrSyntax) || strings.Contains(body, "_") {
		return nil, parse.ErrMalformed
	}
	if l.Type != "double" && !strings.HasPrefix(body, "0x") {
		l.Value = roundedToOdd(l.Value, body)
	}
	return l, nil
}

// roundedToOdd takes x, the float64 nearest to a decimal, off any tie between two narrower floats
// that the decimal itself is not on. Rounding it again then gives what rounding once would have.
func roundedToOdd(x float64, decimal string) float64 {
	const enoughToBeExact = 200 // digits, for anything in the range of a float
	digits := func(text string) string {
		mantissa, _, _ := strings.Cut(text, "e")
		return strings.Trim(strings.Replace(mantissa, ".", "", 1), "0")
	}
	side := strings.Compare(digits(decimal), digits(strconv.FormatFloat(x, 'e', enoughToBeExact, 64)))
	if side == 0 || math.Float64bits(x)&1 == 1 {
		return x
	}
	return math.Nextafter(x, math.Inf(side))
}

// integer = ( digits | "0x" hex-digits | "0b" bits | "0" octal-digits ) [ "u" ] [ "l" | "ll" | "z" ] [ "u" ]
func integer(at At, text string) (Expr, error) {
	digits := strings.TrimRight(text, "ulz")
	suffix := text[len(digits):]
	width := strings.Trim(suffix, "u")
	n, err := strconv.ParseUint(digits, 0, 64)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return nil, parse.ErrTooLarge
	case err != nil, strings.ContainsAny(digits, "_o"), len(suffix) > len(width)+1, !strings.HasPrefix("ll", width) && width != "z":
		return nil, parse.ErrMalformed
	}
	// The type is the first that represents the value and that the suffix allows.
	l := &IntLiteral{At: at, Value: n, Type: "uint64_t"}
	isNarrow, isUnsigned, isDecimal := width == "" || width == "l", width != suffix, digits[0] != '0'
	switch {
	case isNarrow && !isUnsigned && n <= math.MaxInt32:
		l.Type = "int"
	case isNarrow && (isUnsigned || !isDecimal) && n <= math.MaxUint32:
		l.Type = "uint"
	case !isUnsigned && (n <= math.MaxInt64 || width == "z" && !isDecimal):
		l.Type = "int64_t"
	}
	return l, nil
}

// negated returns -x. The lowest int and the lowest int64_t get those types, although their
// magnitudes do not fit them.
func (p *parser) negated(at At) Expr {
	text := strings.ToLower(p.Token.Text)
	x := p.unary()
	if l, ok := x.(*IntLiteral); ok {
		switch strings.TrimSuffix(text, "l") {
		case "2147483648":
			l.Type = "int"
		case "9223372036854775808", "9223372036854775808l", "9223372036854775808z":
			l.Type = "int64_t"
		}
	}
	return &Unary{At: at, Op: "-", X: x}
}

// character = "'" ( character | escape ) "'"
func (p *parser) character() Expr {
	token := p.Token
	if digits, ok := strings.CutPrefix(token.Text, `'\U`); ok { // it need not be a code point
		if n, err := strconv.ParseUint(strings.TrimSuffix(digits, "'"), 16, 32); err == nil {
			return &IntLiteral{At: At{p.Next().Pos}, Value: n, Type: "uint"}
		}
	}
	text := p.Quoted(unescape)
	value, size := utf8.DecodeRuneInString(text)
	if size == 0 || size != len(text) {
		p.Diags.Errorf(token.Pos, "a character literal must contain exactly one character")
	} else if size == 1 {
		value = rune(text[0])
	}
	return &IntLiteral{At: At{token.Pos}, Value: uint64(value), Type: "uint"}
}

// string = string-token { string-token }
func (p *parser) stringLiteral() *StringLiteral {
	return &StringLiteral{At: p.here(), Value: p.Strings(unescape)}
}

// unescape adds \x{41}, \u0041, \u{41} and \U00000041 to the escapes of C.
func unescape(text string) (decoded string, length int) {
	var digits string
	switch {
	case strings.HasPrefix(text, "x{"), strings.HasPrefix(text, "u{"):
		var rest string
		if digits, rest = parse.CutRun(text[2:], parse.HexDigits); strings.HasPrefix(rest, "}") {
			length = len(digits) + len("x{}")
		}
	case strings.HasPrefix(text, "u") && len(text) >= 5:
		digits, length = text[1:5], 5
	case strings.HasPrefix(text, "U") && len(text) >= 9:
		digits, length = text[1:9], 9
	default:
		return parse.Unescape(text)
	}
	n, err := strconv.ParseUint(digits, 16, 32)
	switch {
	case err == nil && text[0] == 'x' && n <= math.MaxUint8:
		return string([]byte{byte(n)}), length
	case err == nil && text[0] != 'x' && n <= utf8.MaxRune:
		return string(rune(n)), length
	}
	return "", 0
}
