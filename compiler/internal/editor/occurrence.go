package editor

// This file has what references, renaming, outlines and highlighting are derived from.

import "github.com/lanewise/lanewise/source"

// An Occurrence is one name in a program, and what it refers to. A position in a template or in a
// macro has several if its instances refer to different declarations.
type Occurrence struct {
	Pos source.Pos
	// Symbol has the name, and the position of a declaration.
	Symbol
	// InOutline marks a declaration outside any function.
	InOutline bool
	// BodyWords has, for a macro, the identifiers in its body and in the macros that those name.
	BodyWords []Word
	// LinkName is the same for all declarations of one function or global, in any file.
	LinkName string
}
