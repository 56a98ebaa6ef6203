// Package buildconfig says which components this build of the compiler contains. The browser fetches
// the smallest build that can serve a request. The linker drops what is only reached under a
// false constant.
package buildconfig

const (
	// HasSlang is false under the build tag "noslang", which leaves ISPC.
	HasSlang = hasSlang
	// HasBindings covers objects, C headers and the JavaScript and Go bindings. HasDebugging covers
	// instrumentation, DWARF and source maps. "noslang" leaves out both.
	HasBindings, HasDebugging = hasSlang, hasSlang
	// HasGPU is false under the build tag "nogpu" or "noslang", which leaves the WebAssembly back end.
	HasGPU = hasSlang && hasGPU
)
