package protocol

// This file has the plan for running a Slang program.

// A ComputePlan runs a Slang program without knowing any of its types. To start, allocate and fill
// the Regions and apply the Patches. For each frame, store the Inputs and make the Dispatches in
// order. Regions keep their contents from frame to frame, and are referred to by their index.
type ComputePlan struct {
	Regions    []Region   `json:"regions"`
	Patches    []Patch    `json:"patches,omitempty"`
	Inputs     []Input    `json:"inputs,omitempty"`
	Dispatches []Dispatch `json:"dispatches"`
	// Picture is the region that holds the output: rows from the bottom, as 0xAABBGGRR. A program
	// with an image runs frame after frame, and one with none runs once.
	Picture *int `json:"picture,omitempty"`
	// Dumps are the buffers to show afterwards.
	Dumps []Dump `json:"dumps,omitempty"`
}

// A Region is one block of memory: a buffer, a texture's texels or a block of parameters.
type Region struct {
	// Name is for messages.
	Name string `json:"name"`
	// The size in bytes is ElementSize times the width, height and depth in Extent.
	ElementSize int    `json:"elementSize"`
	Extent      [3]int `json:"extent"`
	// ScreenScale, if set, makes the width and height those of the screen times these factors,
	// rounded down, and at least 1.
	ScreenScale [2]float64 `json:"screenScale,omitzero"`
	// Data is the first bytes, unless there is a Source. The rest are zero.
	Data   []byte `json:"data,omitempty"`
	Source Source `json:"source,omitempty"`
	// URL is where a FileSource or an ImageSource comes from. It may be relative.
	URL string `json:"url,omitempty"`
	// Kind is set if a host may give the region other contents, of another width and height.
	Kind RegionKind `json:"kind,omitempty"`
	// Scalar is what such a region's elements are made of, or empty if that is several types.
	Scalar Scalar `json:"scalar,omitempty"`
	// Components lists the scalars of a buffer's element that is a struct or has several types, if there are at most 256.
	Components []Component `json:"components,omitempty"`
}

// A Component is one scalar in an element of a buffer.
type Component struct {
	// Path selects it from the element, as ".position[2]" does.
	Path string `json:"path"`
	// Offset is in bytes from the element's start.
	Offset int    `json:"offset"`
	Scalar Scalar `json:"scalar"`
}

// A RegionKind says what a region is to the program.
type RegionKind string

// The kinds of region. A texture has one layer, one level and a depth of 1.
const (
	BufferRegion  RegionKind = "buffer"
	TextureRegion RegionKind = "texture"
)

// A Source is where a region's first contents come from.
type Source string

// The sources.
const (
	// RandomSource is float32s from 0 up to 1, the same on every run: each is the top 24 bits of the
	// next state of xorshift32 (13, 17, 5), which starts at RandomSeed plus the region's index.
	RandomSource Source = "random"
	// FileSource is the bytes of a file. The width is the number of whole elements in it.
	FileSource Source = "file"
	// ImageSource is an image, rows from the top, as 0xAABBGGRR. It sets the width and height.
	ImageSource Source = "image"
)

// RandomSeed starts a RandomSource.
const RandomSeed = 0x9E3779B9

// A Location is an offset in a region.
type Location struct {
	Region int `json:"region"`
	Offset int `json:"offset"`
}

// A Patch adds a fact about a region, known only at run time, to the 32-bit word at a location.
type Patch struct {
	At   Location `json:"at"`
	Fact Fact     `json:"fact"`
	Of   int      `json:"of"`
}

// A Fact is something that a Patch can say about a region.
type Fact string

// The facts.
const (
	Address Fact = "address"
	Width   Fact = "width"
	Height  Fact = "height"
)

// An Input is a parameter that may change with each frame: one or more consecutive scalars.
type Input struct {
	Name   string    `json:"name"`
	Kind   InputKind `json:"kind"`
	Scalar Scalar    `json:"scalar"`
	At     Location  `json:"at"`
	// Default is the value until there is another. Its length is the number of scalars.
	Default []float64 `json:"default"`
	// Min and Max are the ends of a SliderInput.
	Min float64 `json:"min,omitempty"`
	Max float64 `json:"max,omitempty"`
	// Key is the key of a KeyInput, by either its code ("KeyA") or its value ("a") in a browser.
	Key string `json:"key,omitempty"`
}

// An InputKind says where an input's value comes from.
type InputKind string

// The kinds of input.
const (
	TimeInput   InputKind = "time"   // in seconds
	FrameInput  InputKind = "frame"  // counted from 0
	KeyInput    InputKind = "key"    // 1 while the key is down
	SliderInput InputKind = "slider" // one number
	ColorInput  InputKind = "color"  // red, green and blue, from 0 to 1
	// MouseInput is four numbers, in pixels from the top left: the last position with the button down,
	// then that of the last press, with x negated while the button is down and y always negated.
	MouseInput InputKind = "mouse"
)

// A Scalar is the type of a number in memory.
type Scalar string

// The scalars. A bool is 32 bits.
const (
	Bool    Scalar = "bool"
	Int8    Scalar = "int8"
	Int16   Scalar = "int16"
	Int32   Scalar = "int32"
	Int64   Scalar = "int64"
	Uint8   Scalar = "uint8"
	Uint16  Scalar = "uint16"
	Uint32  Scalar = "uint32"
	Uint64  Scalar = "uint64"
	Float16 Scalar = "float16"
	Float32 Scalar = "float32"
	Float64 Scalar = "float64"
)

// Size returns how many bytes a scalar takes.
func (s Scalar) Size() int {
	switch s {
	case Int8, Uint8:
		return 1
	case Int16, Uint16, Float16:
		return 2
	case Int64, Uint64, Float64:
		return 8
	}
	return 4
}

// A Dispatch is a call of an export with the address of the region Parameters and the number of
// thread groups in x, y and z. That number is Groups, unless Cover or Indirect is set.
type Dispatch struct {
	Export     string `json:"export"`
	Parameters int    `json:"parameters"`
	Groups     [3]int `json:"groups"`
	// Cover requests enough groups of GroupSize threads to give each element of a region a thread.
	Cover     *int   `json:"cover,omitempty"`
	GroupSize [3]int `json:"groupSize"`
	// Indirect is where the three counts are to be read from, as uint32s, just before the call.
	Indirect *Location `json:"indirect,omitempty"`
	// Once leaves the call out of every frame but the first.
	Once bool `json:"once,omitempty"`
}

// A Dump is a buffer whose contents are a result.
type Dump struct {
	Region int `json:"region"`
	// Size is how many of its bytes to show.
	Size int `json:"size"`
	// Scalar is what its elements are made of, or empty if they are structs or raw bytes.
	Scalar Scalar `json:"scalar,omitempty"`
}
