// This file parses the pragmas that unroll loops, and drops any others.

package syntax

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/preprocess"
	"github.com/lanewise/lanewise/source"
)

// LoopPragmas are the pragmas in the grammar. The preprocessor acts on others.
var LoopPragmas = []string{"unroll", "nounroll"}

// cutPragma splits a pragma's first word from the rest.
func cutPragma(token preprocess.Token) (word, rest string) {
	text := strings.TrimSpace(token.Text)
	end := strings.IndexAny(text+" ", " \t(")
	return text[:end], text[end:]
}

// withoutUnknownPragmas drops, with a warning, the pragmas that are not part of the grammar.
func withoutUnknownPragmas(tokens []preprocess.Token, diags *source.Diagnostics) []preprocess.Token {
	if !slices.ContainsFunc(tokens, func(t preprocess.Token) bool { return t.Kind == preprocess.Pragma }) {
		return tokens
	}
	return slices.DeleteFunc(slices.Clone(tokens), func(token preprocess.Token) bool {
		if token.Kind != preprocess.Pragma {
			return false
		}
		word, _ := cutPragma(token)
		unknown := !slices.Contains(LoopPragmas, word)
		if unknown {
			diags.Warnf(token.Pos, "ignoring the unknown pragma %q", word)
		}
		return unknown
	})
}

// pragma = "#pragma" ( "nounroll" | "unroll" [ count | "(" count ")" ] ) ( loop | foreach )
func (p *parser) unrolledLoop() Stmt {
	pragma := p.Next()
	count := p.unrollCount(pragma)
	repeated := p.Token.Kind == preprocess.Pragma
	s := p.statement()
	switch loop := s.(type) {
	case *Loop:
		loop.Unroll = count
	case *Foreach:
		loop.Unroll = count
	default:
		if !p.Failed {
			p.Diags.Errorf(pragma.Pos, "a loop must follow this pragma")
		}
		return s
	}
	if repeated {
		p.Diags.Errorf(s.Pos(), "this loop has more than one unroll pragma")
	}
	return s
}

func (p *parser) unrollCount(pragma preprocess.Token) int {
	word, rest := cutPragma(pragma)
	rest = strings.Trim(rest, " \t()")
	switch {
	case word == "nounroll" && rest != "":
		p.Diags.Warnf(pragma.Pos, `ignoring what follows "#pragma nounroll"`)
		return 1
	case word == "nounroll":
		return 1
	case rest == "":
		return -1
	case p.isDeclared(rest): // a template parameter or a constant: the count is only a hint
		return -1
	}
	count, err := strconv.ParseInt(rest, 0, 32)
	if err != nil || count <= 0 {
		p.Diags.Errorf(pragma.Pos, "an unroll count must be a positive integer, not %q", rest)
	}
	return int(count)
}
