// This file instantiates a function for scalars, vectors and matrices.

package stdlib

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/library"
	"github.com/lanewise/lanewise/compiler/internal/preprocess"
)

// shapes fills in the placeholders that markShapes puts in.
var shapes = library.Axis{
	Placeholders: []string{"$open", "$close", "$first", "$more"},
	Choices: [][]string{
		{"", "", "", ""},
		{"vector<", ", N>", "<let N : int>", ", let N : int"},
		{"matrix<", ", N, M>", "<let N : int, let M : int>", ", let N : int, let M : int"},
	},
}

// instantiate returns the tokens of the instances of d that declare name, or of all if name is "".
func instantiate(d *library.Declaration, name string) []preprocess.Token {
	tokens := d.Lex()
	if slices.ContainsFunc(tokens, func(t preprocess.Token) bool { return t.Text == "V" }) {
		tokens = library.Instantiate(markShapes(tokens), nil, shapes)
	}
	return library.Instantiate(tokens, nil, d.GetAxes(name, typeSets)...)
}

// markShapes turns each V<X> of a function into "$open X $close", and marks where the generic
// parameters for the shape go.
func markShapes(tokens []preprocess.Token) []preprocess.Token {
	var out []preprocess.Token
	inAttribute, marked := false, false
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		mark := func(text string) preprocess.Token { return preprocess.Token{Text: text, Pos: t.Pos} }
		switch {
		case t.Text == "V":
			out = append(out, mark("$open"), tokens[i+2], mark("$close"))
			i += 3
			continue
		case t.Text == "[" || t.Text == "]":
			inAttribute = t.Text == "["
		case t.Text == "(" && !inAttribute && !marked:
			marked = true
			if tokens[i-1].Text == ">" {
				out = slices.Insert(out, len(out)-1, mark("$more"))
			} else {
				out = append(out, mark("$first"))
			}
		}
		out = append(out, t)
	}
	return out
}
