package protocol

// This file says how a compiled module is run.

// A RunPlan says how a compiled module is run. The compiler decides it once; the command line and
// the playground only follow it. It has a Main, an Image or a Compute.
type RunPlan struct {
	// Main is an export that takes no arguments. It is called once.
	Main string `json:"main,omitempty"`
	// Image is an export that draws one frame. It takes the width and height (i32), the time in
	// seconds (f32) and the address of width*height pixels, rows from the top, as 0xAABBGGRR.
	Image string `json:"image,omitempty"`
	// Compute runs a Slang program.
	Compute *ComputePlan `json:"compute,omitempty"`
	// WebGPU is set if Outputs.WGSL can run Compute. If that was tried in vain, NoWebGPU says why.
	WebGPU   *WebGPUPlan `json:"webgpu,omitempty"`
	NoWebGPU *Diagnostic `json:"noWebGPU,omitempty"`
	// Lines, if Request.Run is set, says where the instructions that can trap came from. Each of its
	// rows is "OFFSET FILE:LINE:COLUMN", for the module's bytes from that offset to the next row's,
	// or a bare "OFFSET" for the library's code.
	Lines string `json:"lines,omitempty"`
}
