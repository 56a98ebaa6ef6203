// Package testinput reads the //TEST_INPUT: comments with which Slang's tests and bug reports give
// a shader its parameters. It knows their grammar and nothing of the program's types.
package testinput

import (
	"strings"

	"github.com/lanewise/lanewise/source"
)

// Directives are all that the //TEST_INPUT: lines of one file say, each list in source order.
type Directives struct {
	Bindings     []Binding
	Conformances []Conformance
	// GlobalArguments and EntryArguments are the types for the interface-typed or generic parameters
	// of the file and of the entry point. One that is Dynamic leaves its parameter as it is.
	GlobalArguments, EntryArguments []Type
	// Constructed are the types named by `new`. Any of them may go into an interface-typed parameter,
	// so their conformances must be kept for the host.
	Constructed []Type
	Flags
}

// Dynamic is the specialization argument that requests dynamic dispatch.
const Dynamic = "__Dynamic"

// A Type is the source text of a Slang type, such as "Shapes.Box<float>".
type Type struct {
	Text string
	Pos  source.Pos
}

// A Conformance links a type in for dynamic dispatch. ID is nil if the directive gives none.
type Conformance struct {
	Type, Interface Type
	ID              *int
}

// A Binding gives a value to a parameter, or to a field or element of one. With no Path, the Nth binding is
// for the Nth parameter.
type Binding struct {
	Path  []Step
	Value *Value
}

// A Step is a name or, if that is empty, an index.
type Step struct {
	Name  string
	Index int
	Pos   source.Pos
}

// A Kind is the form of a Value.
type Kind uint8

// The kinds of value.
const (
	Number  Kind = iota // Word
	List                // {...} or [...]: Elements
	Buffer              // ubuffer: Words, Stride, Count, Counter
	Uniform             // uniform or cbuffer: Words, as they lie in memory
	Texture             // Texture
	Sampler             // Nearest
)

// A Value is what a directive puts into a parameter.
type Value struct {
	Kind Kind
	Pos  source.Pos
	// Out marks a buffer whose contents are the result.
	Out bool
	// Field is the label of a list's element, if it has one.
	Field string
	// New is the type after `new`, if there is one.
	New Type

	Word     Word
	Elements []*Value
	Words    []Word
	// Stride is the size in bytes of a buffer's element, or 0 if none is given. Counter is the
	// number of elements that an append or consume buffer starts with.
	Stride, Count, Counter int
	Texture                TextureOptions
	Nearest                bool
}

// A Word is a number, or the name of an earlier buffer. Its syntax decides which.
type Word struct {
	IsFloat bool
	Integer int64
	Float   float64
	Buffer  string
	Pos     source.Pos
}

// TextureOptions describe a texture whose texels are all zero or all one.
type TextureOptions struct {
	// Shape is "1D", "2D", "3D" or "Cube".
	Shape string
	// Size is the length of each axis. Layers is 0 unless it is an array, and Levels is 0 for every
	// mip level.
	Size, Layers, Levels int
	Format               string
	Zero                 bool
}

// Parse reads the directives of a file, and reports those that are wrong.
func Parse(file *source.File, diags *source.Diagnostics) *Directives {
	directives, number := &Directives{}, 0
	var testLines []testLine
	for line := range strings.Lines(file.Text) {
		number++
		comment, isComment := strings.CutPrefix(strings.TrimLeft(line, " \t"), "//")
		if text, ok := strings.CutPrefix(strings.TrimLeft(comment, " \t"), "TEST_INPUT:"); isComment && ok {
			// Spaces replace the prefix, so that columns are the file's own.
			text = strings.Repeat(" ", len(line)-len(text)) + strings.TrimRight(text, "\r\n")
			parseLine(file, number, text, directives, diags)
		} else if isComment && runsCompute(comment) {
			testLines = append(testLines, parseTestLine(source.Pos{File: file, Line: int32(number), Column: 1}, line))
		}
	}
	directives.Flags = chooseFlags(testLines, diags)
	return directives
}
