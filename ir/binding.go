package ir

// This file has the values of the decorations that connect a shader to a GPU's pipeline. A path is
// the names of the fields that lead from a declaration to a component of it, each after a dot.

import (
	"slices"
	"strings"
)

// DefaultBufferPath stands for the buffer that gathers the plain data of the uniform globals, or of one
// entry point's uniform parameters.
const DefaultBufferPath = "$"

// A Binding is where the host supplies a resource: in a set, or else as push constants.
type Binding struct {
	Set, Index int
	Push       bool
	// IsShaderRecord marks push constants that are in the shader binding table of a ray-tracing pipeline.
	IsShaderRecord bool
}

// BindingOf returns the descriptor set and index of a global that is BoundAt one.
func BindingOf(global *Inst) (set, index int) {
	binding, _ := global.Decoration[Binding](BoundAt)
	return binding.Set, binding.Index
}

// A pathBinding is an element of a Bindings decoration.
type pathBinding struct {
	path    string
	binding Binding
}

// BindingAt returns the binding of the resource at a path in a declaration.
func (i *Inst) BindingAt(path string) (Binding, bool) {
	list, _ := i.Decoration[[]pathBinding](Bindings)
	for _, element := range list {
		if element.path == path {
			return element.binding, true
		}
	}
	return Binding{}, false
}

// AddBinding assigns a binding to the resource at a path.
func (i *Inst) AddBinding(path string, binding Binding) {
	list, _ := i.Decoration[[]pathBinding](Bindings)
	i.DecorateWith(Bindings, append(slices.Clip(list), pathBinding{path, binding}))
}

// A pathLocation is an element of a Locations decoration.
type pathLocation struct {
	path     string
	isOutput bool
	location int
}

// LocationAt returns the first location of the input or output at a path in a declaration.
func (i *Inst) LocationAt(path string, isOutput bool) (int, bool) {
	list, _ := i.Decoration[[]pathLocation](Locations)
	for _, element := range list {
		if element.path == path && element.isOutput == isOutput {
			return element.location, true
		}
	}
	return 0, false
}

// AddLocation assigns a location to the input or output at a path.
func (i *Inst) AddLocation(path string, isOutput bool, location int) {
	list, _ := i.Decoration[[]pathLocation](Locations)
	i.DecorateWith(Locations, append(slices.Clip(list), pathLocation{path, isOutput, location}))
}

// An InterpolationMode is a set of interpolation modifiers. The empty set is perspective-correct
// interpolation at the pixel's center.
type InterpolationMode uint8

// The interpolation modifiers.
const (
	Flat InterpolationMode = 1 << iota
	NoPerspective
	PerSample
	Centroid
)

var interpolationNames = [...]string{"flat", "noperspective", "sample", "centroid"}

// String returns GLSL's keywords for the modifiers, separated by spaces.
func (mode InterpolationMode) String() string {
	var keywords []string
	for bit, name := range interpolationNames {
		if mode&(1<<bit) != 0 {
			keywords = append(keywords, name)
		}
	}
	return strings.Join(keywords, " ")
}

// InterpolationOf returns the interpolation modifiers of a declaration.
func InterpolationOf(declaration *Inst) InterpolationMode {
	mode, _ := declaration.Decoration[InterpolationMode](Interpolation)
	return mode
}
