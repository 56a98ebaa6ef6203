package protocol

// This file extends the plan for a Slang program to WebGPU.

// A Device is where a Slang program runs.
type Device string

// The devices. OnWebGPU adds WGSL to the outputs or, if that cannot express the program, means OnCPU.
const (
	OnCPU    Device = "cpu"
	OnWebGPU Device = "webgpu"
)

// A WebGPUPlan runs a ComputePlan on WebGPU, with the WGSL and the WebGPULayout that come with it.
// The regions, inputs and dispatches are that plan's, and its patches do not apply.
type WebGPUPlan struct {
	// Supplies has one for each of the layout's bindings. It is nil for the buffer that the program
	// prints to, and for a binding that no dispatch uses.
	Supplies []*Supply `json:"supplies"`
	// Features are the optional ones that the device must have: the layout's, and those that the
	// formats of the supplied textures require.
	Features []string `json:"features,omitempty"`
}

// A Supply says what a binding is made from. It has a Buffer, a Texture or a Filter.
type Supply struct {
	// Region holds the contents of a buffer or a texture, as the CPU lays them out.
	Region  int            `json:"region"`
	Buffer  *BufferSupply  `json:"buffer,omitempty"`
	Texture *TextureSupply `json:"texture,omitempty"`
	// Filter is a sampler's: "linear" or "nearest". Every sampler repeats.
	Filter string `json:"filter,omitempty"`
}

// A BufferSupply has one element of Stride bytes for each element of its region.
type BufferSupply struct {
	Stride int `json:"stride"`
	// Copies make an element, and also say how to read one back.
	Copies []Copy `json:"copies"`
}

// A Copy moves Size bytes From an offset in a region's element To one in a buffer's.
type Copy struct {
	From int `json:"from"`
	To   int `json:"to"`
	Size int `json:"size"`
}

// A TextureSupply describes the texels in a region, and the texture to make of them.
type TextureSupply struct {
	// Format and View are WebGPU's names, such as "rgba8unorm" and "2d-array".
	Format string `json:"format"`
	View   string `json:"view"`
	// Each texel in the region is so many Channels of a Scalar. A Uint8 is a fraction of 255.
	Channels int    `json:"channels"`
	Scalar   Scalar `json:"scalar"`
	// Extent is the width, height and depth or layers of the first level, if not the region's own.
	// The Levels follow one another in the region.
	Extent [3]int `json:"extent,omitzero"`
	Levels int    `json:"levels"`
}
