// This file checks the formats of printf.

package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
)

// Between a percent sign and one of conversionLetters come flags, numbers and sizes.
const (
	conversionOptions = "-+ #0123456789.vlhz"
	conversionLetters = "diuxXocfFeEgGs"
	// unsupportedLetters continue a conversion that C has and this printf does not.
	unsupportedLetters = "aAnp*"
)

// formats is what checkIndirectFormats needs. A String is always one of the program's literals, so
// a format that is not written in its call is one of the literals that are not.
type formats struct {
	indirectCalls []*syntax.Call
	literals      []*syntax.StringLiteral
	// isPrinted has the literals that are arguments of a printf, and so go nowhere else.
	isPrinted map[syntax.Expr]bool
}

func (c *checker) recordString(n *syntax.StringLiteral) {
	if n.Pos().InProgram() {
		c.literals = append(c.literals, n)
	}
}

func (c *checker) checkFormat(n *syntax.Call, f *Function) {
	if f == nil || !f.Pos.InLibrary() || f.Name != "printf" && f.Name != "print" {
		return
	}
	for _, argument := range n.Arguments {
		c.isPrinted[argument] = true
	}
	format, ok := n.Arguments[0].(*syntax.StringLiteral)
	if !ok {
		c.indirectCalls = append(c.indirectCalls, n)
		return
	}
	conversions, argumentCount := listConversions(format.Value), countValues(n)
	for i, rest := range conversions {
		if (i < argumentCount || argumentCount < 0) && strings.IndexAny(rest, conversionLetters) != 0 {
			c.reportConversion(format, i)
			return
		}
	}
	if len(conversions) != argumentCount && argumentCount >= 0 {
		c.warnf(format.Pos(), "the number of conversions in this format is %d, and of arguments %d; a percent sign is written %%%%", len(conversions), argumentCount)
	}
}

// checkIndirectFormats checks each literal that can reach a printf through a variable or a parameter.
func (c *checker) checkIndirectFormats() {
	if len(c.indirectCalls) == 0 {
		return
	}
	// widest is a call with the most values, so that any conversion that is used, is used by it.
	widest := slices.MaxFunc(c.indirectCalls, func(a, b *syntax.Call) int { return cmp.Compare(uint(countValues(a)), uint(countValues(b))) })
	hasCount := map[int]bool{}
	for _, literal := range c.literals {
		if c.isPrinted[literal] {
			continue
		}
		conversions := listConversions(literal.Value)
		hasCount[len(conversions)] = true
		i := slices.IndexFunc(conversions, func(rest string) bool { return strings.IndexAny(rest, unsupportedLetters) == 0 })
		if i >= 0 && uint(i) < uint(countValues(widest)) {
			c.reportConversion(literal, i)
			c.notef(widest.Pos(), "the format of this call is not a literal, and may be that string")
		}
	}
	for _, call := range c.indirectCalls {
		if count := countValues(call); count >= 0 && len(hasCount) > 0 && !hasCount[count] {
			c.warnf(call.Pos(), "the number of arguments after this format is %d, and no string that it may be has that many conversions", count)
		}
	}
}

func (c *checker) reportConversion(format *syntax.StringLiteral, index int) {
	c.errorf(format.Pos(), "conversion %d of this format is not supported: it must end in one of the letters %s, and cannot have a *", index+1, conversionLetters)
}

// listConversions returns, for each conversion, the rest of format from the end of its options.
func listConversions(format string) (conversions []string) {
	for _, rest, found := strings.Cut(format, "%"); found; _, rest, found = strings.Cut(rest, "%") {
		if strings.HasPrefix(rest, "%") {
			rest = rest[1:]
		} else {
			rest = strings.TrimLeft(rest, conversionOptions)
			conversions = append(conversions, rest)
		}
	}
	return conversions
}

// countValues returns the number of arguments after the format, or -1 if a pack is among them.
func countValues(call *syntax.Call) int {
	if slices.ContainsFunc(call.Arguments, func(arg syntax.Expr) bool { u, ok := arg.(*syntax.Unary); return ok && u.Op == "expand" }) {
		return -1
	}
	return len(call.Arguments) - 1
}
