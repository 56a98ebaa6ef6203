// This file renames a declaration. It applies the edits to a copy of the program and checks that
// again, so that it needs no rules of its own about scopes.

package service

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/preprocess"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

func (q *handler) rename(newName string) (answer protocol.Answer, err error) {
	word, _ := q.token()
	before := q.buildIndex(q.file)
	group := before.findGroup(word.Pos)
	tokens := preprocess.Lex(&source.File{Text: newName}, newName, 1)
	builtin, _ := q.glossary.find(newName)
	switch {
	case group == nil:
		return answer, errors.New("the cursor is not on a name that the program declares")
	case group[0].IsLibrary:
		return answer, fmt.Errorf("cannot rename %q, which the language or its library declares", word.Text)
	case len(tokens) == 0 || tokens[0].Kind != preprocess.Identifier || tokens[0].Text != newName:
		return answer, fmt.Errorf("cannot rename %q to %q, which is not an identifier", word.Text, newName)
	case builtin.Kind == protocol.KeywordSymbol:
		return answer, fmt.Errorf("cannot rename %q to the keyword %q", word.Text, newName)
	}
	after := q.buildIndex(applyRename(q.file, group, newName)...)
	if after.errorCount > before.errorCount || !slices.EqualFunc(before.entries, after.entries, func(a, b indexEntry) bool { return a.group == b.group }) {
		return answer, fmt.Errorf("renaming %q to %q would conflict with another declaration, or change what a name refers to", word.Text, newName)
	}
	return protocol.Answer{Place: getSourceRange(word.Pos, word.Text), Symbols: describeEntries(group)}, nil
}

// applyRename returns edited copies of the files that group is in, that of first before the others.
func applyRename(first *source.File, group []indexEntry, newName string) []*source.File {
	originals, lines := []*source.File{first}, map[*source.File][]string{first: strings.SplitAfter(first.Text, "\n")}
	for _, e := range slices.Backward(group) {
		if file := e.Pos.File; lines[file] == nil {
			originals, lines[file] = append(originals, file), strings.SplitAfter(file.Text, "\n")
		}
		line, start := &lines[e.Pos.File][e.Pos.Line-1], int(e.Pos.Column-1)
		*line = (*line)[:start] + newName + (*line)[start+len(e.Name):]
	}
	edited := make([]*source.File, len(originals))
	for n, file := range originals {
		edited[n] = source.NewFile(file.Name, strings.Join(lines[file], ""))
	}
	return edited
}
