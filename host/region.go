package host

// This file makes the regions of a ComputePlan: it finds each one's size and first contents.

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/draw"
	_ "image/gif" // the formats of an ImageSource
	_ "image/jpeg"
	_ "image/png"
	"math"

	"github.com/lanewise/lanewise/protocol"
)

// A region is a protocol.Region that has been allocated.
type region struct {
	address Pointer
	size    int
	extent  [3]int
}

func (r region) fact(fact protocol.Fact) uint32 {
	switch fact {
	case protocol.Width:
		return uint32(r.extent[0])
	case protocol.Height:
		return uint32(r.extent[1])
	}
	return uint32(r.address)
}

func allocateRegion(machine Machine, requested protocol.Region, index int, options ComputeOptions) (region, error) {
	data, extent, err := loadContents(requested, options)
	if err != nil {
		return region{}, err
	}
	size := float64(requested.ElementSize) * float64(extent[0]) * float64(extent[1]) * float64(extent[2])
	if size > math.MaxInt32 {
		return region{}, fmt.Errorf("%w: it needs %.0f bytes", ErrOutOfMemory, size)
	}
	r := region{size: int(size), extent: extent}
	if r.address, err = machine.Alloc(max(1, r.size)); err != nil {
		return region{}, err
	}
	memory := machine.Memory()[r.address:][:r.size]
	clear(memory[copy(memory, data):])
	if requested.Source == protocol.RandomSource {
		fillRandom(memory, protocol.RandomSeed+uint32(index))
	}
	return r, nil
}

func loadContents(requested protocol.Region, options ComputeOptions) (data []byte, extent [3]int, err error) {
	extent = requested.Extent
	if requested.ScreenScale != [2]float64{} {
		if err := checkImageSize(options.Width, options.Height); err != nil {
			return nil, extent, err
		}
		for axis, pixels := range []int{options.Width, options.Height} {
			extent[axis] = int(max(1, min(float64(pixels)*requested.ScreenScale[axis], math.MaxInt32)))
		}
	}
	if requested.Source != protocol.FileSource && requested.Source != protocol.ImageSource {
		return requested.Data, extent, nil
	}
	if options.Open == nil {
		return nil, extent, errors.New("ComputeOptions.Open is nil, so cannot open " + requested.URL)
	}
	if data, err = options.Open(requested.URL); err != nil {
		return nil, extent, err
	}
	if requested.Source == protocol.FileSource {
		return data, [3]int{len(data) / requested.ElementSize, 1, 1}, nil
	}
	rendered, err := decodeImage(data)
	if err != nil {
		return nil, extent, fmt.Errorf("%s is not a PNG, JPEG or GIF image: %w", requested.URL, err)
	}
	return rendered.Pix, [3]int{rendered.Rect.Dx(), rendered.Rect.Dy(), 1}, nil
}

func decodeImage(data []byte) (*image.NRGBA, error) {
	// The size comes first, since a small file can declare a huge image.
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if err := checkImageSize(config.Width, config.Height); err != nil {
		return nil, err
	}
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	rendered := image.NewNRGBA(image.Rect(0, 0, config.Width, config.Height))
	draw.Draw(rendered, rendered.Rect, decoded, image.Point{}, draw.Src)
	return rendered, nil
}

func fillRandom(memory []byte, state uint32) {
	for ; len(memory) >= 4; memory = memory[4:] {
		state ^= state << 13
		state ^= state >> 17
		state ^= state << 5
		binary.LittleEndian.PutUint32(memory, math.Float32bits(float32(state>>8)/(1<<24)))
	}
}
