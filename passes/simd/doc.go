// Package simd has the passes that take a gang's code down to masks and 128-bit vectors.
//
// This package is not promised API.
package simd
