package protocol

// This file has the settings of a Slang program that correspond to slangc's flags.

import "slices"

// An EntrySelection names one entry point to compile.
type EntrySelection struct {
	Name string `json:"name"`
	// Stage is that of a function with no [shader] attribute. Empty means Request.Stage.
	Stage string `json:"stage,omitempty"`
	// Arguments are the types or constants for a generic entry point's parameters, in Slang syntax.
	Arguments []string `json:"arguments,omitempty"`
}

// ShaderOptions configure the code and the bindings for a GPU. None affects the CPU's module.
type ShaderOptions struct {
	// SPIRVVersion is the minimum version of the SPIR-V, from "1.3" to "1.6".
	SPIRVVersion string `json:"spirvVersion,omitempty"`
	// Capabilities are slangc's names of device features that the code may use, such as "spvDescriptorHeapEXT".
	Capabilities []string `json:"capabilities,omitempty"`
	// BufferLayout replaces std140 and std430 in SPIR-V and GLSL, for buffers whose types name no layout.
	BufferLayout BufferLayout `json:"bufferLayout,omitempty"`
	// BindingShifts derive bindings from HLSL's registers. A later one overrides an earlier one.
	BindingShifts []BindingShift `json:"bindingShifts,omitempty"`
	// GlobalsBinding is the binding and the set of the constant buffer of the uniform globals.
	GlobalsBinding *[2]int `json:"globalsBinding,omitempty"`
	// BindlessSpace is the lowest set that descriptor handles may index.
	BindlessSpace int `json:"bindlessSpace,omitempty"`
	// ResourceHeapStride and SamplerHeapStride are the bytes between descriptors, with the capability
	// spvDescriptorHeapEXT. Zero means the size of each descriptor type or, for resources with
	// UnifiedHeapStride, the larger of the sizes of a buffer's and an image's.
	ResourceHeapStride int  `json:"resourceHeapStride,omitempty"`
	SamplerHeapStride  int  `json:"samplerHeapStride,omitempty"`
	UnifiedHeapStride  bool `json:"unifiedHeapStride,omitempty"`
	// InvertY negates the y of each SV_Position output.
	InvertY bool `json:"invertY,omitempty"`
	// ReciprocalW makes the w of a fragment shader's SV_Position the clip-space w, as in Direct3D.
	ReciprocalW bool `json:"reciprocalW,omitempty"`
	// PreserveParameters declares the shader parameters that no entry point uses.
	PreserveParameters bool `json:"preserveParameters,omitempty"`
	// PreciseMath makes all floating-point arithmetic precise, so that a driver does not contract it.
	PreciseMath bool `json:"preciseMath,omitempty"`
	// DenormalModes are those of 16-bit, 32-bit and 64-bit floats in SPIR-V. Empty means the device's choice.
	DenormalModes [3]DenormalMode `json:"denormalModes,omitzero"`
}

// HasCapability reports whether name is among o.Capabilities.
func (o *ShaderOptions) HasCapability(name string) bool { return slices.Contains(o.Capabilities, name) }

// A BufferLayout is a rule for the offsets of data in buffers.
type BufferLayout string

// The buffer layouts. The first three require Vulkan's feature scalarBlockLayout in SPIR-V.
const (
	ScalarLayout   BufferLayout = "scalar"
	CLayout        BufferLayout = "c"
	Direct3DLayout BufferLayout = "dx"
	// GLLayout is the default, except that a byte-address buffer's Load<T> and Store<T> follow std430.
	GLLayout BufferLayout = "gl"
)

// A BindingShift is added to the register numbers of one class to make bindings.
type BindingShift struct {
	// Register is "b", "t", "u" or "s".
	Register string `json:"register"`
	Shift    int    `json:"shift"`
	// Space is the register space that it applies to. Nil means each that has no shift of its own.
	Space *int `json:"space,omitempty"`
}

// A DenormalMode says what arithmetic does with denormal numbers.
type DenormalMode string

// The denormal modes.
const (
	PreserveDenormals DenormalMode = "preserve"
	FlushDenormals    DenormalMode = "ftz"
)
