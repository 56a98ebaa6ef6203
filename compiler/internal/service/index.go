// This file groups a program's names by the declaration that they refer to.

package service

import (
	"cmp"
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/editor"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

// An index has one entry for each name in the program's files, in source order.
type index struct {
	entries    []indexEntry
	errorCount int
}

type indexEntry struct {
	editor.Occurrence
	// group is the index of the first entry that refers to the same declaration.
	group int
}

// A declarationKey is a name at a position, or else a link name or a name in the library.
type declarationKey struct {
	pos  source.Pos
	name string
}

// disjointSets is a union-find structure.
type disjointSets map[declarationKey]declarationKey

func (s disjointSets) find(key declarationKey) declarationKey {
	root := key
	for parent, ok := s[root]; ok; parent, ok = s[root] {
		root = parent
	}
	for key != root {
		key, s[key] = s[key], root
	}
	return root
}

func (s disjointSets) union(a, b declarationKey) {
	if a, b = s.find(a), s.find(b); a != b {
		s[a] = b
	}
}

func (q *handler) buildIndex(files ...*source.File) (x index) {
	var occurrences []editor.Occurrence
	occurrences, x.errorCount = q.front.ListOccurrences(files...)
	occurrences = appendMacroBodies(occurrences)
	// The checkers also record names that they synthesize.
	occurrences = slices.DeleteFunc(occurrences, func(o editor.Occurrence) bool { return !o.Pos.InProgram() || getWordAt(o.Pos) != o.Name })
	slices.SortStableFunc(occurrences, func(a, b editor.Occurrence) int {
		return cmp.Or(cmp.Compare(a.Pos.File.Name, b.Pos.File.Name), cmp.Compare(a.Pos.Line, b.Pos.Line), cmp.Compare(a.Pos.Column, b.Pos.Column))
	})
	sets := disjointSets{}
	for _, o := range occurrences {
		// All that one macro use declares has the same position, so the name is part of the key.
		declaration := declarationKey{o.Symbol.Pos, o.Name}
		if !o.Symbol.Pos.InProgram() {
			declaration = declarationKey{name: "library " + o.Name}
		}
		if sets.union(declarationKey{o.Pos, o.Name}, declaration); o.LinkName != "" {
			sets.union(declaration, declarationKey{name: o.LinkName})
		}
		if last := len(x.entries) - 1; last < 0 || x.entries[last].Pos != o.Pos {
			x.entries = append(x.entries, indexEntry{Occurrence: o})
		} else if o.IsDeclaration {
			x.entries[last].Occurrence = o
		}
	}
	groups := map[declarationKey]int{}
	for n := range x.entries {
		e := &x.entries[n]
		root := sets.find(declarationKey{e.Pos, e.Name})
		if _, ok := groups[root]; !ok {
			groups[root] = n
		}
		e.group, e.IsLibrary = groups[root], root == sets.find(declarationKey{name: "library " + e.Name})
	}
	return x
}

// appendMacroBodies adds the names that the checkers saw at the position of a macro's use, at
// their positions in its definition.
func appendMacroBodies(occurrences []editor.Occurrence) []editor.Occurrence {
	bodies := map[source.Pos][]editor.Word{}
	for _, o := range occurrences {
		if o.BodyWords != nil {
			bodies[o.Pos] = o.BodyWords
		}
	}
	for _, o := range occurrences {
		for _, word := range bodies[o.Pos] {
			if word.Text == o.Name {
				inBody := o
				inBody.Pos, inBody.InOutline = word.Pos, false
				occurrences = append(occurrences, inBody)
			}
		}
	}
	return occurrences
}

func getWordAt(pos source.Pos) string {
	line := pos.File.Line(int(pos.Line))
	return source.LeadingWord(line[min(max(int(pos.Column)-1, 0), len(line)):])
}

// findGroup returns the entries that refer to the same declaration as the name at pos.
func (x index) findGroup(pos source.Pos) (group []indexEntry) {
	if n := slices.IndexFunc(x.entries, func(e indexEntry) bool { return e.Pos == pos }); n >= 0 {
		group = slices.DeleteFunc(slices.Clone(x.entries), func(e indexEntry) bool { return e.group != x.entries[n].group })
	}
	return group
}

func describeEntries(entries []indexEntry) (symbols []protocol.Symbol) {
	for _, e := range entries {
		symbols = append(symbols, protocol.Symbol{
			Name: e.Name, Kind: e.Kind, Place: getSourceRange(e.Pos, e.Name), Container: e.Container,
			IsDeclaration: e.IsDeclaration, IsLibrary: e.IsLibrary, IsUniform: e.IsUniform,
		})
	}
	return symbols
}

func (q *handler) listReferences() protocol.Answer {
	word, ok := q.token()
	if !ok {
		return protocol.Answer{}
	}
	return protocol.Answer{Place: getSourceRange(word.Pos, word.Text), Symbols: describeEntries(q.buildIndex(q.file).findGroup(word.Pos))}
}

func (q *handler) listNames(outlineOnly bool) protocol.Answer {
	entries := slices.DeleteFunc(q.buildIndex(q.file).entries, func(e indexEntry) bool { return e.Pos.File != q.file || outlineOnly && !e.InOutline })
	return protocol.Answer{Symbols: describeEntries(entries)}
}
