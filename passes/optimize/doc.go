// Package optimize has the passes that make code smaller or faster, for a thread or for a gang. The
// other passes also call them to clean up after themselves.
//
// This package is not promised API.
package optimize
