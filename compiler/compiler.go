// Package compiler compiles ISPC and Slang to WebAssembly SIMD, and Slang to shading languages. It
// does no I/O and keeps no state, so it may be called from many goroutines at once.
//
// This package is promised API.
package compiler

import (
	"github.com/lanewise/lanewise/compiler/internal/driver"
	"github.com/lanewise/lanewise/protocol"
)

// Compile responds to a request whose Files contain the whole program. It never panics: a failure of the
// compiler itself is reported in the result's Fault.
func Compile(request protocol.Request) protocol.Result { return CompileFrom(request, nil) }

// CompileFrom is Compile for a program that is not all in the request. It calls read, which may
// be nil, for each file that it looks for and does not find in Files.
func CompileFrom(request protocol.Request, read func(path string) (text string, ok bool)) protocol.Result {
	return CompileWith(request, FileSystem{Read: read})
}

// A FileSystem supplies the files that a request lacks. Paths are slash-separated, and any field
// may be nil.
type FileSystem struct {
	// Read returns the text of a file, in UTF-8.
	Read func(path string) (text string, ok bool)
	// RealPath returns the same absolute path for every path to one file, so that #pragma once and
	// import recognize a file that is reached in two ways.
	RealPath func(path string) string
	// List returns the names in a directory, so that a file is found if its name differs only in
	// letter case.
	List func(directory string) (names []string)
}

// CompileWith is CompileFrom for files in a real file system.
func CompileWith(request protocol.Request, files FileSystem) protocol.Result {
	_, result := driver.Run(request, driver.Options{FileSystem: driver.FileSystem(files)})
	return result
}
