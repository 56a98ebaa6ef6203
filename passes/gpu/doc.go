// Package gpu has the passes that legalize the IR for shading languages. docs/gpu.md says how.
//
// This package is not promised API.
package gpu
