// Package generics has the passes that take away Slang's generics and interfaces, by specializing
// what is known and dispatching on the rest.
//
// This package is not promised API.
package generics
