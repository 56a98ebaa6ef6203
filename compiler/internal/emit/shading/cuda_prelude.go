package shading

// This file selects the sections of cuda_prelude.cuh that an output needs.

import (
	_ "embed"
	"iter"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/internal/lazy"
)

//go:embed cuda_prelude.cuh
var cudaPreludeText string

// A preludeSection defines some names, and refers only to earlier sections.
type preludeSection struct {
	names []string
	text  string
}

var cachedCUDAPrelude lazy.Value[[]preludeSection]

func getCUDAPrelude() []preludeSection { return cachedCUDAPrelude.Get(buildCUDAPrelude) }

func buildCUDAPrelude() (sections []preludeSection) {
	for _, section := range strings.Split(cudaPreludeText, "\n//: ")[1:] {
		header, text, _ := strings.Cut(section, "\n")
		header, isRepeated := strings.CutPrefix(header, "each ")
		if text = strings.TrimSpace(text); !isRepeated {
			sections = append(sections, preludeSection{strings.Fields(header), text})
			continue
		}
		for word := range strings.FieldsSeq(header) {
			name, value, _ := strings.Cut(word, ":")
			sections = append(sections, preludeSection{[]string{name}, strings.NewReplacer("NAME", name, "VALUE", value).Replace(text)})
		}
	}
	return sections
}

func splitIdentifiers(text string) iter.Seq[string] {
	return strings.FieldsFuncSeq(text, func(r rune) bool { return !isIdentifierRune(r) && r != '_' })
}

// selectPrelude returns the sections that some lines of code depend on, in order.
func selectPrelude(sections []preludeSection, code []line) (selected []string) {
	mentioned := map[string]bool{}
	addMentions := func(text string) {
		for word := range splitIdentifiers(text) {
			mentioned[word] = true
		}
	}
	for _, l := range code {
		addMentions(l.text)
	}
	for _, section := range slices.Backward(sections) {
		if slices.ContainsFunc(section.names, func(name string) bool { return mentioned[name] }) {
			selected = append(selected, section.text)
			addMentions(section.text)
		}
	}
	slices.Reverse(selected)
	return selected
}
