package ir

// This file describes a GPU target. target_table.go has a row for each.

import "github.com/lanewise/lanewise/protocol"

// A Target is a shading language. Its value is also its protocol.Kind and its name for -target.
type Target string

// A TargetInfo is all that the compiler and the command line know about a target, apart from its emitter.
type TargetInfo struct {
	Target Target
	// Title is its name in messages, such as "SPIR-V".
	Title string
	// Extensions are those of the output files that imply it.
	Extensions []string
	// Aliases are slangc's other names for it.
	Aliases []string
	// SwitchLabels are the labels of a __target_switch that select it, from the best match to the worst.
	SwitchLabels []string
	// GetText returns the field of the outputs for its text, which for a binary target is the disassembly.
	GetText func(*protocol.Outputs) *string
	// FormatExtension, if set, returns the directive that enables an extension, or "" if that is another language's.
	FormatExtension func(name string) string
	// IsBinary reports that it has an emitter of its own, not a dialect of the shared printer.
	IsBinary bool
	// Restriction, if set, says why Lanewise does not write some features that the language has.
	Restriction  string
	BindingModel BindingModel
	Capabilities
}

// A BindingModel is the way that a host API passes parameters to a shader. Package reflection has the rules of each.
type BindingModel uint8

// The binding models.
const (
	VulkanBindings   BindingModel = iota // descriptor sets and push constants
	WebGPUBindings                       // bind groups, with one binding for each resource
	Direct3DBindings                     // four kinds of register, in spaces
	MetalBindings                        // tables of buffers, textures and samplers, and argument buffers
	CUDABindings                         // descriptors in memory, among the ordinary data
)

// Targets lists the targets, in the order of the table.
var Targets = listTargets()

func listTargets() (targets []Target) {
	for n := range targetTable {
		targets = append(targets, targetTable[n].Target)
	}
	return targets
}

// Info returns the row of t, which must be one of Targets. The caller must not modify it.
func (t Target) Info() *TargetInfo {
	for n := range targetTable {
		if targetTable[n].Target == t {
			return &targetTable[n]
		}
	}
	panic(`the target table has no row for "` + t + `"`)
}

// Capabilities returns those of t. The caller must not modify them.
func (t Target) Capabilities() *Capabilities { return &t.Info().Capabilities }

// GetDescriptorSize returns the bytes that one descriptor of a resource takes, where t keeps it in memory.
func (t Target) GetDescriptorSize(r ResourceType) int {
	if t.Capabilities().EmbeddedDescriptors && (r.Class == StructuredBuffer || r.Class == ByteBuffer || r.Shape == "Buffer") {
		return 16 // an address and a length
	}
	return 8
}

// Title returns the name of t in messages.
func (t Target) Title() string { return t.Info().Title }
