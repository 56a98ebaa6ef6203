package main

// This file writes an output as a C array, as slangc's -source-embed-style does.

import (
	"cmp"
	"fmt"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/lanewise/lanewise/protocol"
)

// embedElementSizes has the size in bytes of an element for each style that is an array of integers.
var embedElementSizes = map[string]int{"u8": 1, "u16": 2, "u32": 4, "u64": 8}

type embedFlags struct{ style, name string }

func (e *embedFlags) register(flags *pflag.FlagSet) {
	flags.StringVar(&e.style, "source-embed-style", "none", "write the output as a C array in a `STYLE`: default, text, u8, u16, u32 or u64")
	flags.StringVar(&e.name, "source-embed-name", "data", "the `NAME` of that array")
}

// apply returns file as a C header, unless the style is none.
func (e *embedFlags) apply(file outputFile) (outputFile, error) {
	size, isBinary := embedElementSizes[e.style], file.kind == protocol.SPIRV || file.kind == protocol.Wasm
	switch {
	case e.style == "none":
		return file, nil
	case size == 0 && e.style != "default" && e.style != "text":
		return file, fmt.Errorf("--source-embed-style must be none, default, text, u8, u16, u32 or u64, not %q", e.style)
	case !token.IsIdentifier(e.name):
		return file, fmt.Errorf("--source-embed-name must be an identifier, not %q", e.name)
	case file.kind == protocol.SPIRV:
		size = cmp.Or(size, 4)
	case isBinary:
		size = cmp.Or(size, 1)
	}
	if isFileOrAbsent(file.path) && !slices.Contains([]string{".h", ".hh", ".hpp", ".hxx", ".h++"}, filepath.Ext(file.path)) {
		file.path += ".h"
	}
	getContent := file.content
	file.content = func(o protocol.Outputs) string { return formatCArray(e.name, getContent(o), size) }
	return file, nil
}

// formatCArray declares content as little-endian integers of elementSize bytes, or as a string if that is 0.
func formatCArray(name, content string, elementSize int) string {
	const bytesPerLine = 32
	var text strings.Builder
	if elementSize == 0 {
		fmt.Fprintf(&text, "const char %s[] =", name)
		escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "??", `?\?`)
		for line := range strings.Lines(content) {
			fmt.Fprintf(&text, "\n    \"%s\"", escape.Replace(line))
		}
	} else {
		fmt.Fprintf(&text, "const uint%d_t %s[] = {", 8*elementSize, name)
		for line := range slices.Chunk([]byte(content), bytesPerLine) {
			text.WriteString("\n   ")
			for element := range slices.Chunk(line, elementSize) {
				slices.Reverse(element)
				fmt.Fprintf(&text, " 0x%x,", element)
			}
		}
		text.WriteString("\n}")
	}
	fmt.Fprintf(&text, ";\n\nconst size_t %s_sizeInBytes = %d;\n", name, len(content))
	return text.String()
}
