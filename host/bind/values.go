package bind

// This file has the types that kernels have and Go does not.

import (
	"cmp"
	"errors"
	"fmt"
	"unsafe"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/protocol"
)

// A Bool is Slang's, which takes four bytes.
type Bool uint32

// The values of a Bool.
const (
	False Bool = 0
	True  Bool = 1
)

// A Float16 is the bits of a half-precision float.
type Float16 uint16

// NewFloat16 returns the Float16 nearest to x.
func NewFloat16(x float32) Float16 { return Float16(ir.FloatBits(ir.F16, float64(x))) }

// Float32 returns the value of h.
func (h Float16) Float32() float32 { return float32(ir.FloatValue(ir.F16, uint64(h))) }

// A Texture is the texels of a Slang texture. In the zero Texture, every texel reads as zero.
type Texture struct {
	// Texels has no gaps, and goes by mip level, then layer or slice, then row. For a texture of
	// floats it is a []float32, a []Float16, or a []uint8 that stands for 0 to 1, such as the Pix of
	// an image.NRGBA. For one of integers it is an []int32 or a []uint32.
	Texels any
	// A size that is left out is 1. A cube has six Layers.
	Width, Height, Depth, Layers, Levels int
	// Channels is by default as many as the texture's element type has. Bytes always come in fours.
	Channels int
}

// A descriptor is the __TextureDescriptor of Slang's library.
type descriptor struct {
	_                                                     uint64 // the address of the texels
	width, height, depth, layers, levels, channels, bytes uint32
}

// PutTexture writes a texture whose elements have that many channels of a scalar.
func PutTexture(at Place, t Texture, scalar protocol.Scalar, channels int, access Access) {
	at = at.Block(int(unsafe.Sizeof(descriptor{})))
	if t.Texels == nil {
		return
	}
	texels, channelSize := t.bytes(scalar)
	if channels = cmp.Or(t.Channels, channels); channelSize == 1 {
		channels = 4
	}
	width, height, depth := cmp.Or(t.Width, 1), cmp.Or(t.Height, 1), cmp.Or(t.Depth, 1)
	layers, levels := cmp.Or(t.Layers, 1), cmp.Or(t.Levels, 1)
	size := 0.0 // a float cannot overflow
	for level := range min(levels, 32) {
		shrink := func(side int) float64 { return float64(max(1, side>>level)) }
		size += shrink(width) * shrink(height) * shrink(depth) * float64(layers) * float64(channels*channelSize)
	}
	switch {
	case channelSize == 0:
		at.reject(fmt.Errorf("a texture of %s cannot have texels of type %T", scalar, t.Texels))
	case min(width, height, depth, layers, levels, channels) < 1 || levels > 32 || channels > 4:
		at.reject(errors.New("a texture needs sizes from 1 up, at most 32 levels and 4 channels"))
	case size != float64(len(texels)):
		at.reject(fmt.Errorf("a texture of that size has %.0f bytes of texels, not %d", size, len(texels)))
	}
	Put(at, descriptor{0, uint32(width), uint32(height), uint32(depth), uint32(layers), uint32(levels), uint32(channels), uint32(channelSize)})
	PutSlice(at, texels, access)
}

// bytes returns the texels and the size of one channel, which is 0 if they do not suit scalar.
func (t Texture) bytes(scalar protocol.Scalar) (texels []byte, channelSize int) {
	isFloat := scalar == protocol.Float32 || scalar == protocol.Float16
	switch values := t.Texels.(type) {
	case []uint8:
		return getTexelsIf(isFloat, values)
	case []Float16:
		return getTexelsIf(isFloat, values)
	case []float32:
		return getTexelsIf(isFloat, values)
	case []int32:
		return getTexelsIf(scalar == protocol.Int32, values)
	case []uint32:
		return getTexelsIf(scalar == protocol.Uint32, values)
	}
	return nil, 0
}

func getTexelsIf[T any](isCompatible bool, values []T) (texels []byte, channelSize int) {
	if !isCompatible {
		return nil, 0
	}
	return getBytes(unsafe.SliceData(values), len(values)), int(unsafe.Sizeof(*new(T)))
}
