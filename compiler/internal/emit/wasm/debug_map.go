package wasm

// This file writes a source map, version 3. A module counts as one line, with a column a byte.

import (
	"encoding/json"

	"github.com/lanewise/lanewise/compiler/internal/emit/dwarf"
)

// SourceMap returns the map for the binary, with the text of the sources in it.
func (m *Module) SourceMap() string {
	var files dwarf.FileTable
	var mappings []byte
	var last [4]int // each field is written as its difference from the segment before
	for n, line := range m.lines(m.codeOffset(), everyInstruction) {
		fields := []int{line.Address}
		if pos := line.Pos; pos.IsValid() {
			fields = append(fields, files.Index(pos.File), max(int(pos.Line)-1, 0), int(pos.Column)-1)
		}
		if n > 0 {
			mappings = append(mappings, ',')
		}
		for k, field := range fields {
			mappings, last[k] = appendVLQ(mappings, field-last[k]), field
		}
	}
	names, texts := []string{}, []string{}
	for _, file := range files.Files {
		names, texts = append(names, file.Name), append(texts, file.Text)
	}
	encoded, _ := json.Marshal(map[string]any{ // strings and numbers cannot fail
		"version": 3, "sources": names, "sourcesContent": texts, "names": []string{}, "mappings": string(mappings),
	})
	return string(encoded)
}

// appendVLQ writes the sign and then the magnitude, five bits to a base64 digit, lowest first.
func appendVLQ(b []byte, n int) []byte {
	const digits, more = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/", 32
	rest := n << 1
	if n < 0 {
		rest = -n<<1 | 1
	}
	for ; rest >= more; rest /= more {
		b = append(b, digits[rest%more+more])
	}
	return append(b, digits[rest])
}
