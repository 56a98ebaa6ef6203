package lsp

// This file serves references and renaming, across the workspace.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/protocol"
)

// findOccurrences runs a References or Rename query in the document's program, and then in each
// other source that mentions the name and shares its declaration.
func (s *server) findOccurrences(kind protocol.QueryKind, d *document, p params) ([]protocol.Symbol, error) {
	answer, err := s.query(kind, d, p)
	if answer == nil {
		return nil, err
	}
	found := answer.Symbols
	// A prototype in a header comes before the definition that other files do not see.
	declarations := slices.DeleteFunc(slices.Clone(found), func(symbol protocol.Symbol) bool { return !symbol.IsDeclaration })
	declarations = slices.CompactFunc(declarations, func(a, b protocol.Symbol) bool { return a.Place.File == b.Place.File })
	for _, file := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.sourcePaths, s.openPaths())))) {
		text, _ := s.read(file)
		if protocol.LanguageOf(file) != d.language || file == s.rootOf(d.path) || !strings.Contains(text, found[0].Name) {
			continue
		}
		for _, declaration := range declarations {
			at := declaration.Place
			result, _ := s.compile(file, protocol.Query{Kind: kind, File: at.File, Line: at.Line, Column: at.Column, NewName: p.NewName})
			if answer, err = getAnswer(result); err != nil {
				return nil, err
			} else if answer != nil {
				found = append(found, answer.Symbols...)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b protocol.Symbol) int {
		return cmp.Or(cmp.Compare(a.Place.File, b.Place.File), a.Place.Line-b.Place.Line, a.Place.Column-b.Place.Column)
	})
	return slices.CompactFunc(found, func(a, b protocol.Symbol) bool { return a.Place == b.Place }), nil
}

func (s *server) listReferences(d *document, p params) (any, error) {
	occurrences, err := s.findOccurrences(protocol.References, d, p)
	var locations []object
	for _, o := range occurrences {
		if p.Context.IncludeDeclaration || !o.IsDeclaration {
			locations = append(locations, s.locationOf(o.Place))
		}
	}
	return locations, err
}

func (s *server) prepareRename(d *document, p params) (any, error) {
	answer, err := s.query(protocol.References, d, p)
	if answer == nil || answer.Symbols[0].IsLibrary {
		return nil, err
	}
	return s.spanOf(answer.Place), nil
}

func (s *server) rename(d *document, p params) (any, error) {
	occurrences, err := s.findOccurrences(protocol.Rename, d, p)
	changes := map[string][]object{}
	for _, o := range occurrences {
		uri := s.uriOf(o.Place.File)
		changes[uri] = append(changes[uri], object{"range": s.spanOf(o.Place), "newText": p.NewName})
	}
	return object{"changes": changes}, err
}
