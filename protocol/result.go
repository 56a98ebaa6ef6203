package protocol

// This file has the compiler's response.

// A Result is the compiler's response to a Request.
type Result struct {
	// OK reports that no diagnostic is an error.
	OK          bool         `json:"ok"`
	Diagnostics []Diagnostic `json:"diagnostics"`
	Outputs     Outputs      `json:"outputs"`
	// Origins has, for each listing among the outputs, the source line of each of its lines.
	Origins map[Kind]Origins `json:"origins,omitempty"`
	// Plan says how to run the module. It is nil when there is nothing to run.
	Plan *RunPlan `json:"plan,omitempty"`
	// EntryPoints are a Slang program's, if Request.RunOn is set. They may be known in spite of errors.
	EntryPoints []EntryPoint `json:"entryPoints,omitempty"`
	// Trace lists the passes that ran.
	Trace []PassRun `json:"trace,omitempty"`
	// Answer is nil if Request.Query found nothing.
	Answer *Answer `json:"answer,omitempty"`
	// FrontEnd is the step before those in Trace.
	FrontEnd *PassRun `json:"frontEnd,omitempty"`
	// Snapshots and Types answer Request.Look.
	Snapshots []Snapshot   `json:"snapshots,omitempty"`
	Types     []TypeLayout `json:"types,omitempty"`
	// MissingFiles has each name that was searched for and not found, if Dependencies is requested.
	// A caller with no file system can add those that exist to Request.Files, and compile again.
	MissingFiles []string `json:"missingFiles,omitempty"`
	// Fault is set when the compiler itself failed, which is always a bug in Lanewise.
	Fault string `json:"fault,omitempty"`
}

// Outputs contains what Request.Emit requested. Binary outputs are base64 in JSON.
type Outputs struct {
	// SourceMap comes with Wasm, if Request.Debug is set.
	SourceMap string `json:"sourceMap,omitempty"`

	Wasm    []byte `json:"wasm,omitempty"`
	Object  []byte `json:"obj,omitempty"`
	WAT     string `json:"wat,omitempty"`
	IR      string `json:"ir,omitempty"`
	Reflect string `json:"reflect,omitempty"`
	Header  string `json:"header,omitempty"`
	JS      string `json:"js,omitempty"`
	DTS     string `json:"dts,omitempty"`
	Go      string `json:"go,omitempty"`
	WGSL    string `json:"wgsl,omitempty"`
	GLSL    string `json:"glsl,omitempty"`
	HLSL    string `json:"hlsl,omitempty"`
	Metal   string `json:"metal,omitempty"`
	CUDA    string `json:"cuda,omitempty"`
	SPIRV   []byte `json:"spirv,omitempty"`
	// SPIRVText comes with SPIRV, and is what its Origins describe. WebGPU comes with WGSL.
	SPIRVText string        `json:"spirvText,omitempty"`
	WebGPU    *WebGPULayout `json:"webgpu,omitempty"`
	// Signatures lists no exports for a program in another language than ISPC.
	Signatures string `json:"signatures,omitempty"`
	// Instrumented is JSON that comes with Request.Instrument.
	Instrumented string `json:"instrumented,omitempty"`
	// Preprocessed has a line for each source line that has tokens.
	Preprocessed string `json:"preprocessed,omitempty"`
	// Dependencies starts with Main and Link.
	Dependencies []string `json:"dependencies,omitempty"`
}

// A PassRun records one run of one pass.
type PassRun struct {
	Name         string `json:"name"`
	Microseconds int64  `json:"microseconds"`
	// Instructions is the size of the module after the pass.
	Instructions int      `json:"instructions"`
	Remarks      []Remark `json:"remarks,omitempty"`
	// Step tells the runs of one pass apart, as in "simplify#2".
	Step    string `json:"step"`
	Summary string `json:"summary"`
	// Optional says that Request.Skip can leave the step out, and Skipped that it did.
	Optional bool     `json:"optional,omitempty"`
	Skipped  bool     `json:"skipped,omitempty"`
	Changes  []Change `json:"changes,omitempty"`
	// Target is set on a step that only leads to that shading language.
	Target Kind `json:"target,omitempty"`
}

// A Remark is something a pass has to say about its work, such as why a load is a gather.
type Remark struct {
	Place
	Message string `json:"message"`
}

// An EntryPoint is one that a Slang program has.
type EntryPoint struct {
	Name string `json:"name"`
	// Stage is "compute", "vertex" or "fragment", or one that no target takes.
	Stage string `json:"stage"`
}
