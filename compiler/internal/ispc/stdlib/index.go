// This file finds the library's declarations by name, and instantiates them as ISPC needs.

package stdlib

import (
	_ "embed"
	"slices"
	"strconv"
	"sync"

	"github.com/lanewise/lanewise/compiler/internal/library"
	"github.com/lanewise/lanewise/compiler/internal/preprocess"
)

//go:generate go test -run TestIndexIsCurrent -update
//go:embed index.txt
var indexText string

// index never changes once it is built.
var index = sync.OnceValue(func() library.Index {
	byName := library.Index{}
	for _, d := range library.ReadIndex(files, indexText) {
		byName.Add(d)
	}
	return byName
})

var variabilities = library.Axis{Placeholders: []string{"V"}, Choices: [][]string{{"uniform"}, {"varying"}}}

// instantiate returns the tokens of the overloads of name in d, or of all of them if name is "".
func instantiate(d *library.Declaration, name string, lanes int) []preprocess.Token {
	tokens := library.Instantiate(d.Lex(), trait, d.GetAxes(name, typeSets)...)
	for i, t := range tokens {
		if t.Kind == preprocess.Character {
			tokens[i].Kind, tokens[i].Text = preprocess.Number, packCharacters(t.Text)
		} else if t.Text == "TARGET_WIDTH" {
			tokens[i].Kind, tokens[i].Text = preprocess.Number, strconv.Itoa(lanes)
		}
	}
	if slices.ContainsFunc(tokens, func(t preprocess.Token) bool { return t.Text == "V" }) {
		tokens = library.Instantiate(tokens, nil, variabilities)
	}
	return tokens
}

func packCharacters(literal string) string {
	var packed uint64
	for i, c := range []byte(literal[1 : len(literal)-1]) {
		packed |= uint64(c) << (8 * i)
	}
	return strconv.FormatUint(packed, 10) + "ull"
}
