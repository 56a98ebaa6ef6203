// Package protocol is the plain data that passes between the compiler and its users: requests,
// results, diagnostics and the run plan. The Go API and the JSON protocol share these types.
//
// This package is promised API: fields are added, never changed or removed.
package protocol

//go:generate go run ./typescript . ../playground/web/protocol.gen.d.ts

// A Request requests one program to be compiled. Only Files and Main are required.
type Request struct {
	// Files maps slash-separated names to their text.
	Files map[string]string `json:"files"`
	// Main names the file to compile.
	Main string `json:"main"`
	// Link names further files to compile and link into the same module.
	Link []string `json:"link,omitempty"`
	// Language overrides the language that Main's extension implies.
	Language Language `json:"language,omitempty"`
	// Emit lists the outputs requested. With none, the program is only checked.
	Emit []Kind `json:"emit,omitempty"`
	// Lanes is the gang size: 1, 4, 8 or 16. Zero means DefaultLanes.
	Lanes int `json:"lanes,omitempty"`
	// Optimize is the optimization level. Empty means O2.
	Optimize Level `json:"optimize,omitempty"`
	// FastMath allows rewrites that change the rounding of floating-point results.
	FastMath bool `json:"fastMath,omitempty"`
	// RelaxedSIMD makes a faster module that needs an engine with relaxed SIMD, which wazero is
	// not. Its results are the same, but for the multiplications and additions that FastMath fuses.
	RelaxedSIMD bool `json:"relaxedSIMD,omitempty"`
	// Threads makes a module whose tasks and thread groups run on several cores: see ThreadsModule.
	Threads bool `json:"threads,omitempty"`
	// AutoThreads does so only if the program can gain, and would print the same: if it launches
	// tasks, or its plan has a large dispatch, and those do not print.
	AutoThreads bool `json:"autoThreads,omitempty"`
	// PositionIndependent makes an Object that can be linked into a shared library too.
	PositionIndependent bool `json:"positionIndependent,omitempty"`
	// Debug adds names and DWARF to the module, and requests Outputs.SourceMap.
	Debug bool `json:"debug,omitempty"`
	// SourceMapURL is where the source map will be, relative to the module. If it is empty, a module
	// built with Debug embeds the map.
	SourceMapURL string `json:"sourceMapURL,omitempty"`
	// TrapLines adds to the module only what package host needs to name the line of a trap.
	TrapLines bool `json:"trapLines,omitempty"`
	// RuntimeChecks makes the module trap on undefined behavior that would otherwise go unnoticed,
	// such as a null dereference. IR and WAT that are requested with Wasm are listed without the checks.
	RuntimeChecks bool `json:"runtimeChecks,omitempty"`
	// IncludeDirs are searched in order by #include.
	IncludeDirs []string `json:"includeDirs,omitempty"`
	// Defines are macros, each NAME or NAME=VALUE.
	Defines []string `json:"defines,omitempty"`
	// DisableAssertions makes ISPC's assert do nothing.
	DisableAssertions bool `json:"disableAssertions,omitempty"`
	// Warnings says what becomes of warnings. Empty means that they are reported.
	Warnings Warnings `json:"warnings,omitempty"`
	// PerformanceWarnings reports the gathers and scatters that remain in optimized ISPC code. They
	// stay warnings under WarningsAreErrors.
	PerformanceWarnings bool `json:"performanceWarnings,omitempty"`
	// AllowUndefined accepts ISPC functions and variables that no file defines. In a module, such a
	// function traps and such a variable is zero. An Object leaves them to the linker in any case.
	AllowUndefined bool `json:"allowUndefined,omitempty"`
	// GoPackage is the package of the Go binding. Empty means one named after Main.
	GoPackage string `json:"goPackage,omitempty"`
	// Entry names the function that the run plan calls, in place of the usual one. In Slang it is
	// the one entry point to compile; with none, every function marked [shader] is one.
	Entry string `json:"entry,omitempty"`
	// Passes, when not nil, replaces the pipeline with the passes named.
	Passes []string `json:"passes,omitzero"`
	// Trace requests Result.Trace.
	Trace bool `json:"trace,omitempty"`
	// Skip names steps to leave out. It has no effect on one that is not optional.
	Skip []string `json:"skip,omitempty"`
	// Edit changes the IR part of the way through.
	Edit *Edit `json:"edit,omitempty"`
	// Look requests Result.Snapshots and Result.Types.
	Look *Look `json:"look,omitempty"`
	// KeepUnused keeps ISPC functions that no export needs in the IR and WAT, but not in the module.
	KeepUnused bool `json:"keepUnused,omitempty"`
	// Origins requests Result.Origins.
	Origins bool `json:"origins,omitempty"`
	// Query, if set, requests Result.Answer in place of any output.
	Query *Query `json:"query,omitempty"`
	// Instrument compiles the program for the lane debugger or the heat map.
	Instrument Instrument `json:"instrument,omitempty"`

	// The remaining fields are for Slang.

	// Run says that the program supplies its own parameters, in //TEST_INPUT: lines or [playground]
	// attributes. Only then are those lines read, and is there a Result.Plan.
	Run bool `json:"run,omitempty"`
	// RunOn, with Run, says where the plan is to run. The compiler then leaves out Wasm if the plan
	// is for WebGPU, or if the program has only vertex and fragment shaders.
	RunOn Device `json:"runOn,omitempty"`
	// NoPlan, with Run, reads those lines only for the types that they name.
	NoPlan bool `json:"noPlan,omitempty"`
	// Dispatch, if set, is the number of thread groups in each of the plan's dispatches.
	Dispatch *[3]int `json:"dispatch,omitempty"`
	// Stage is the stage of Entry, such as "compute", for a function with no [shader] attribute.
	Stage string `json:"stage,omitempty"`
	// KeepEntryName keeps the name of a lone entry point in SPIR-V, where it is otherwise called main.
	KeepEntryName bool `json:"keepEntryName,omitempty"`
	// MatrixLayout is the layout of a matrix that names none. Empty means RowMajor if Run is set,
	// as in Slang's API and tests, and otherwise ColumnMajor, as in slangc.
	MatrixLayout MatrixLayout `json:"matrixLayout,omitempty"`
	// Std is the language version of a file with no #language line: 2025, 2026 or NextStd. Zero
	// means the rules from before those.
	Std int `json:"std,omitempty"`
	// Conformances are linked in for dynamic dispatch, whether or not the program mentions them.
	Conformances []Conformance `json:"conformances,omitempty"`
	// Entries are further entry points to compile, after Entry if that is set.
	Entries []EntrySelection `json:"entries,omitempty"`
	// UnscopedEnums makes each enum that is not an enum class an [UnscopedEnum].
	UnscopedEnums bool `json:"unscopedEnums,omitempty"`
	// ZeroInitialize gives each local variable with no initializer the value of "{}".
	ZeroInitialize bool `json:"zeroInitialize,omitempty"`
	// DisableShortCircuit makes && and || evaluate both operands.
	DisableShortCircuit bool `json:"disableShortCircuit,omitempty"`
	// WarningOverrides replace Warnings for single warnings, by slangc's number or name for each.
	WarningOverrides map[string]Warnings `json:"warningOverrides,omitempty"`
	// ReflectOnly generates no code: a shading language in Emit only selects the bindings of Reflect.
	ReflectOnly bool `json:"reflectOnly,omitempty"`
	// Shader configures the outputs for a GPU.
	Shader ShaderOptions `json:"shader,omitzero"`
}

// NextStd stands for the version of Slang that is still in development, 202c.
const NextStd = 2027

// A Conformance says that values of an interface may hold a type. Both are in Slang syntax.
type Conformance struct {
	Type      string `json:"type"`
	Interface string `json:"interface"`
	// ID is the tag that such a value has in memory. Nil leaves the choice to the compiler.
	ID *int `json:"id,omitempty"`
}

// A MatrixLayout says whether a matrix's rows or its columns are consecutive in memory.
type MatrixLayout string

// The matrix layouts.
const (
	RowMajor    MatrixLayout = "row"
	ColumnMajor MatrixLayout = "column"
)

// DefaultLanes is the gang size of a Request that names none.
const DefaultLanes = 8

// A Level says how much to optimize.
type Level string

// The optimization levels.
const (
	O0 Level = "O0"
	O2 Level = "O2"
)

// Warnings is a way to treat warnings.
type Warnings string

// The ways, beside reporting them.
const (
	WarningsOff       Warnings = "off"
	WarningsAreErrors Warnings = "error"
)

// A Kind names one of the compiler's outputs.
type Kind string

// The kinds of output.
const (
	Wasm Kind = "wasm"
	WAT  Kind = "wat"
	IR   Kind = "ir"
	// Reflect is JSON that describes a Slang program's parameters and entry points.
	Reflect Kind = "reflect"
	// WGSL, SPIRV, GLSL, HLSL, Metal and CUDA are a Slang program's entry points for a GPU. GLSL takes only one.
	// If nothing that needs WebAssembly is requested with them, the program need not suit a CPU, and
	// IR is that of the last of them.
	WGSL  Kind = "wgsl"
	SPIRV Kind = "spirv"
	GLSL  Kind = "glsl"
	HLSL  Kind = "hlsl"
	Metal Kind = "metal"
	CUDA  Kind = "cuda"
	// Object is a relocatable object file for wasm-ld. Only Header, IR, Reflect and Dependencies can
	// be requested with it.
	Object Kind = "obj"
	// Header declares an ISPC program's exports, or a Slang program's compute kernels, in C and C++.
	Header Kind = "header"
	// JS is an ES module that embeds the WebAssembly and calls it, and DTS its TypeScript declarations.
	JS  Kind = "js"
	DTS Kind = "dts"
	// Go is a Go file that embeds the WebAssembly and calls it.
	Go Kind = "go"
	// Signatures is JSON that describes an ISPC program's exports and the layout of their types.
	Signatures Kind = "signatures"
	// Preprocessed is the text of a Slang program's Main and Link after preprocessing.
	Preprocessed Kind = "preprocessed"
	// Dependencies are the names of the files that were read.
	Dependencies Kind = "dependencies"
)
