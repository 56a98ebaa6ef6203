package host

// This file runs a Slang program by following its ComputePlan, frame by frame.

import (
	"encoding/binary"
	"fmt"
	"image"
	"slices"

	"github.com/lanewise/lanewise/protocol"
)

// A Machine runs a module. An Instance is one.
type Machine interface {
	// Call is passed only ints and Pointers.
	Call(name string, args ...any) (any, error)
	Alloc(bytes int) (Pointer, error)
	// Memory returns all of the module's memory, until the next Call or Alloc.
	Memory() []byte
}

// ComputeOptions are what a ComputePlan leaves to whoever runs it.
type ComputeOptions struct {
	// Width and Height are the size of the screen in pixels, each from 1 to MaxImageSide.
	Width, Height int
	// Open returns the file at a URL that the program names. With nil, it can have none.
	Open func(url string) ([]byte, error)
}

// A Computation is a Slang program with its resources allocated.
type Computation struct {
	machine Machine
	plan    *protocol.ComputePlan
	regions []region
	// values are those of the plan's inputs.
	values [][]float64
	frame  int
}

// Start allocates a program's resources. The plan must be the one compiled with the module.
func Start(machine Machine, plan *protocol.ComputePlan, options ComputeOptions) (*Computation, error) {
	c := &Computation{machine: machine, plan: plan}
	for n, requested := range plan.Regions {
		allocated, err := allocateRegion(machine, requested, n, options)
		if err != nil {
			return nil, fmt.Errorf("cannot allocate %s: %w", requested.Name, err)
		}
		c.regions = append(c.regions, allocated)
	}
	for _, patch := range plan.Patches {
		word := c.at(patch.At)
		binary.LittleEndian.PutUint32(word, binary.LittleEndian.Uint32(word)+c.regions[patch.Of].fact(patch.Fact))
	}
	for _, input := range plan.Inputs {
		c.values = append(c.values, slices.Clone(input.Default))
	}
	return c, nil
}

// Bytes returns the contents of one of the plan's regions. They are the module's own memory, not a
// copy, and are valid until the next frame.
func (c *Computation) Bytes(region int) []byte {
	r := c.regions[region]
	return c.machine.Memory()[r.address:][:r.size]
}

func (c *Computation) at(location protocol.Location) []byte {
	return c.Bytes(location.Region)[location.Offset:]
}

// Set sets the value of the input called name, such as a slider, for later frames.
func (c *Computation) Set(name string, value ...float64) error {
	n := slices.IndexFunc(c.plan.Inputs, func(input protocol.Input) bool { return input.Name == name })
	switch {
	case n < 0:
		return fmt.Errorf("the program has no input called %q", name)
	case len(value) != len(c.values[n]):
		return fmt.Errorf("%s takes %d numbers, not %d", name, len(c.values[n]), len(value))
	}
	copy(c.values[n], value)
	return nil
}

// RunFrame runs the next frame, at a time in seconds.
func (c *Computation) RunFrame(time float64) error {
	for n, input := range c.plan.Inputs {
		switch input.Kind {
		case protocol.TimeInput:
			c.values[n][0] = time
		case protocol.FrameInput:
			c.values[n][0] = float64(c.frame)
		}
		copy(c.at(input.At), encodeScalars(input.Scalar, c.values[n]))
	}
	for _, dispatch := range c.plan.Dispatches {
		groups := c.groups(dispatch)
		if dispatch.Once && c.frame > 0 || slices.Contains(groups[:], 0) {
			continue
		}
		parameters := c.regions[dispatch.Parameters].address
		if _, err := c.machine.Call(dispatch.Export, parameters, groups[0], groups[1], groups[2]); err != nil {
			return err
		}
	}
	c.frame++
	return nil
}

func (c *Computation) groups(dispatch protocol.Dispatch) [3]int {
	groups := dispatch.Groups
	for axis, size := range dispatch.GroupSize {
		switch {
		case dispatch.Cover != nil:
			groups[axis] = (c.regions[*dispatch.Cover].extent[axis] + size - 1) / size
		case dispatch.Indirect != nil:
			groups[axis] = int(binary.LittleEndian.Uint32(c.at(*dispatch.Indirect)[4*axis:]))
		}
	}
	return groups
}

// Picture returns what the program has drawn, opaque as on a screen, or nil if it draws nothing.
func (c *Computation) Picture() *image.NRGBA {
	if c.plan.Picture == nil {
		return nil
	}
	extent, texels := c.regions[*c.plan.Picture].extent, c.Bytes(*c.plan.Picture)
	rendered := image.NewNRGBA(image.Rect(0, 0, extent[0], extent[1]))
	for y := range extent[1] {
		copy(rendered.Pix[(extent[1]-1-y)*rendered.Stride:], texels[y*rendered.Stride:][:rendered.Stride])
	}
	for alpha := 3; alpha < len(rendered.Pix); alpha += 4 {
		rendered.Pix[alpha] = 0xff
	}
	return rendered
}
