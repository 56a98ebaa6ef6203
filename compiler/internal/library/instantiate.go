// This file instantiates a family of declarations.

package library

import (
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/preprocess"
	"github.com/lanewise/lanewise/source"
)

// An Axis is one #pragma each: some placeholders, and the ways to fill them in together.
type Axis struct {
	Placeholders []string
	Choices      [][]string
}

// axis: PLACEHOLDER {, PLACEHOLDER} : {word | (text {, text})}
func parseAxis(pragma string, sets map[string]string) Axis {
	head, rest, _ := strings.Cut(pragma, ":")
	a := Axis{Placeholders: splitOutsideParentheses(head, ',')}
	for _, item := range splitOutsideParentheses(rest, ' ') {
		if item[0] == '(' {
			a.Choices = append(a.Choices, splitOutsideParentheses(item[1:len(item)-1], ','))
			continue
		}
		words, isSet := sets[item]
		if !isSet {
			words = item
		}
		for word := range strings.FieldsSeq(words) {
			a.Choices = append(a.Choices, []string{word})
		}
	}
	return a
}

func splitOutsideParentheses(text string, separator rune) []string {
	depth := 0
	parts := strings.FieldsFunc(text, func(r rune) bool {
		switch r {
		case '(':
			depth++
		case ')':
			depth--
		}
		return r == separator && depth == 0
	})
	for i, part := range parts {
		parts[i] = strings.TrimSpace(part)
	}
	return parts
}

// A TraitFunc returns what a word such as T_WIDTH stands for where T stands for typeName.
type TraitFunc func(typeName, word string) (string, bool)

// Instantiate returns one copy of tokens for each combination of choices, with the placeholders
// filled in. getTrait may be nil.
func Instantiate(tokens []preprocess.Token, getTrait TraitFunc, axes ...Axis) []preprocess.Token {
	for _, a := range axes {
		tokens = a.instantiate(tokens, getTrait)
	}
	return tokens
}

func (a Axis) instantiate(tokens []preprocess.Token, getTrait TraitFunc) []preprocess.Token {
	out := make([]preprocess.Token, 0, len(tokens)*len(a.Choices))
	for _, choice := range a.Choices {
		for _, t := range tokens {
			text, ok := a.substitute(strings.Trim(t.Text, `"`), choice, getTrait)
			switch {
			case !ok:
				out = append(out, t)
			case t.Kind == preprocess.String:
				t.Text = `"` + text + `"`
				out = append(out, t)
			case isName(text): // the usual case, which needs no lexer
				t.Text = text
				out = append(out, t)
			default:
				for _, filled := range preprocess.Lex(t.Pos.File, text, 1) {
					filled.Pos = t.Pos
					out = append(out, filled)
				}
			}
		}
	}
	return out
}

func isName(text string) bool { return text != "" && text[0] > '9' && source.LeadingWord(text) == text }

// substitute returns what word stands for under a choice, if it is a placeholder of the axis.
func (a Axis) substitute(word string, choice []string, getTrait TraitFunc) (string, bool) {
	if i := slices.Index(a.Placeholders, word); i >= 0 {
		return choice[i], true
	}
	if getTrait != nil && strings.HasPrefix(word, "T_") {
		if i := slices.Index(a.Placeholders, "T"); i >= 0 {
			return getTrait(choice[i], word)
		}
	}
	return "", false
}
