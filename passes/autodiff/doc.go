// Package autodiff has the pass that writes derivatives. docs/differentiation.md says how.
//
// This package is not promised API.
package autodiff
