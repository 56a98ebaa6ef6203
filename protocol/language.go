package protocol

import (
	"path"
	"strings"
)

// A Language is a source language.
type Language string

// The source languages.
const (
	ISPC  Language = "ispc"
	Slang Language = "slang"
	LIR   Language = "lir" // the IR's own text form
)

// LanguageOf returns the language that the extension of fileName implies, in either letter case,
// or "" if it implies none.
func LanguageOf(fileName string) Language {
	switch strings.ToLower(path.Ext(fileName)) {
	case ".ispc", ".isph":
		return ISPC
	case ".slang", ".slangh", ".hlsl", ".hlsli", ".fx", ".fxh", ".compute":
		return Slang
	case ".lir":
		return LIR
	}
	return ""
}
