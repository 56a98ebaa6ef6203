// Package rewrite is what every pass works with: its Context, and the small tools that several
// families of passes share.
//
// This package is not promised API.
package rewrite
