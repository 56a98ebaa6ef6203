package protocol

// This file describes the WGSL that the compiler writes.

// A WebGPULayout tells a host how to bind the WGSL that comes with it. The bytes in each buffer are
// laid out as reflection says.
type WebGPULayout struct {
	EntryPoints []ShaderEntry `json:"entryPoints"`
	// Bindings has those that some entry point uses.
	Bindings []ShaderBinding `json:"bindings"`
	// Prints is set if the program prints.
	Prints *ShaderPrints `json:"prints,omitempty"`
	// Features are the optional ones that the host must request of the device, such as "shader-f16".
	Features []string `json:"features,omitempty"`
}

// A ShaderEntry is an entry point.
type ShaderEntry struct {
	// Name is the source's, and Function what WGSL calls it.
	Name     string `json:"name"`
	Function string `json:"function"`
	// Stage is "compute", "vertex" or "fragment". Entry points of different stages may share a Name.
	Stage string `json:"stage"`
	// Bindings has the indices, in the layout's list, of those that it uses.
	Bindings []int `json:"bindings"`
}

// A ShaderBinding is a buffer, a texture or a sampler.
type ShaderBinding struct {
	// Name is the parameter's, followed by the fields that lead to the resource, as in "scene.sky",
	// and by its index if it is in an array. The buffer of the non-resource uniform globals is "globals".
	Name    string `json:"name"`
	Group   int    `json:"group"`
	Binding int    `json:"binding"`
	// Buffer is WebGPU's type for a buffer: "uniform", "storage" or "read-only-storage".
	Buffer string `json:"buffer,omitempty"`
	// Type is in WGSL syntax, such as "texture_storage_2d<rgba8unorm, write>".
	Type string `json:"type"`
	// Sampled is set on a texture that is used with a sampler, so that its format must be filterable.
	Sampled bool `json:"sampled,omitempty"`
	// LengthQueried is set on a buffer whose element count the shader derives from the bound size.
	LengthQueried bool `json:"lengthQueried,omitempty"`
}

// ShaderPrints describes the storage buffer of 32-bit words that a shader prints to, which the host
// clears beforehand. Word 0 counts the words that were to be written, which may be more than fit.
// Records follow until the end or a zero. Each is its index in Records, counted from 1; then the
// key in Strings of its format; then its arguments.
type ShaderPrints struct {
	// Binding is an index in the layout's list.
	Binding int           `json:"binding"`
	Records []PrintRecord `json:"records"`
	// Strings has the formats, and what %s may stand for, by their hashes in decimal.
	Strings map[string]string `json:"strings"`
}

// A PrintRecord is one kind of record.
type PrintRecord struct {
	// Arguments are Int32, Uint32 or Float32, or else Int64 or Uint64, which take two words, the
	// low one first. A string is a Uint32.
	Arguments []Scalar `json:"arguments"`
	// Lengths says how many of those each conversion in the format takes.
	Lengths []int `json:"lengths"`
	// ExponentDigits is the least number of digits that %e gives an exponent.
	ExponentDigits int `json:"exponentDigits"`
}
