package abi

// This file maps the program's names to identifiers of other languages.

import (
	"slices"
	"strconv"
	"strings"
)

// Identifier returns the letters, digits and underscores of text, with an underscore for each
// run of anything else between them. It starts with no digit, and is never empty.
func Identifier(text string) string {
	name := strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return r != '_' && (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
	}), "_")
	if name == "" || name[0] <= '9' {
		return "x" + name
	}
	return name
}

// A Scope allocates names that differ from each other and from the reserved ones.
type Scope struct {
	reserved func(name string) bool
	// useCounts counts how often each name has been requested or allocated.
	useCounts map[string]int
}

// NewScope returns an empty scope.
func NewScope(reserved func(name string) bool) *Scope { return &Scope{reserved, map[string]int{}} }

// OneOf returns a test for the words in a list.
func OneOf(list string) func(name string) bool {
	words := strings.Fields(list)
	return func(name string) bool { return slices.Contains(words, name) }
}

// Declare returns requested if that is free. A reserved name gets an underscore, and a taken one a number.
func (s *Scope) Declare(requested string) string {
	if s.reserved(requested) {
		requested += "_"
	}
	name := requested
	for s.useCounts[name] > 0 {
		s.useCounts[requested]++
		name = requested + strconv.Itoa(s.useCounts[requested])
	}
	s.useCounts[name]++
	return name
}

// DeclareAll declares several names. Those that are not reserved have the first choice.
func (s *Scope) DeclareAll(requested []string) []string {
	names := make([]string, len(requested))
	for _, reserved := range []bool{false, true} {
		for n, name := range requested {
			if s.reserved(name) == reserved {
				names[n] = s.Declare(name)
			}
		}
	}
	return names
}

// DeclareEach is DeclareAll for the name of each item.
func DeclareEach[T any](s *Scope, items []T, getName func(T) string) []string {
	requested := make([]string, len(items))
	for n, item := range items {
		requested[n] = getName(item)
	}
	return s.DeclareAll(requested)
}

// DeclareTypes returns a name for each of m's enums and records, which format converts to a language's style.
func (s *Scope) DeclareTypes(m *Module, format func(string) string) map[any]string {
	names := map[any]string{}
	for _, enum := range m.Enums {
		names[enum] = s.Declare(format(enum.Name))
	}
	for _, record := range m.Records {
		names[record] = s.Declare(format(record.Name))
	}
	return names
}

// Capitalized joins the words of a name, each with a capital: "add_one" becomes "AddOne".
func Capitalized(name string) string {
	var joined strings.Builder
	for word := range strings.SplitSeq(Identifier(name), "_") {
		if word != "" {
			joined.WriteString(strings.ToUpper(word[:1]) + word[1:])
		}
	}
	if joined.Len() == 0 || joined.String()[0] <= '9' {
		return "X" + joined.String()
	}
	return joined.String()
}
