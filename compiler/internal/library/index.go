// This file reads a library's index. After the path of each file comes a line for each declaration:
//
//	HEADER_BYTES TEXT_BYTES KIND PLACEHOLDER;NAMES;BASES;MEMBERS
//
// It has lengths and no offsets, so that an edit to one declaration changes one line.

package library

import (
	"embed"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/editor"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

// ReadIndex returns the declarations that the text of an index finds in files.
func ReadIndex(files embed.FS, index string) []*Declaration {
	storage := make([]Declaration, 0, strings.Count(index, "\n"))
	declarations := make([]*Declaration, 0, cap(storage))
	var file *source.File
	offset := 0
	for line := range strings.Lines(index) {
		cut := func(separator string) (field string) {
			field, line, _ = strings.Cut(line, separator)
			return field
		}
		if !strings.Contains(line, ";") {
			file, _ = Open(files, cut("\n"))
			offset = 0
			continue
		}
		// A test compares the index with the library, so its numbers are valid.
		headerSize, _ := strconv.Atoi(cut(" "))
		textSize, _ := strconv.Atoi(cut(" "))
		d := Declaration{file: file, headerStart: offset, start: offset + headerSize, end: offset + headerSize + textSize}
		d.Kind, d.placeholder = protocol.SymbolKind(cut(" ")), cut(";")
		d.Names, d.Bases, d.Members = strings.Fields(cut(";")), strings.Fields(cut(";")), strings.Fields(line)
		storage, offset = append(storage, d), d.end
		declarations = append(declarations, &storage[len(storage)-1])
	}
	return declarations
}

// An Index maps each name to its declarations.
type Index map[string][]*Declaration

// Add enters d under each of its names.
func (x Index) Add(d *Declaration) {
	for _, name := range d.Names {
		x[name] = append(x[name], d)
	}
}

// Doc returns the sentence that describes a name, or "" if there is none.
func (x Index) Doc(name string) string {
	familyDoc := ""
	for _, d := range x[name] {
		// A function's own comment is more exact than that of a family it also belongs to.
		if doc := d.getDoc(); doc != "" && d.placeholder == "" {
			return doc
		} else if familyDoc == "" {
			familyDoc = doc
		}
	}
	return familyDoc
}

// Symbols returns each name with its kind and its documentation, in no order.
func (x Index) Symbols() []editor.Symbol {
	var symbols []editor.Symbol
	for name, declarations := range x {
		symbols = append(symbols, editor.Symbol{Name: name, Kind: declarations[0].Kind, Doc: x.Doc(name)})
	}
	return symbols
}
