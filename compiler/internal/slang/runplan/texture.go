package runplan

// This file supplies textures: their texels, and the descriptor that tells the library about them.

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/slang/shader"
	"github.com/lanewise/lanewise/compiler/internal/slang/testinput"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/protocol"
)

// A format is how the library stores a texel: so many channels of one of the scalars below.
type format struct {
	channels int
	scalar   ir.Op // U8 (as a fraction of 255), F16, F32 or U32
}

var rgba8 = format{4, ir.U8}

var channelScalars = map[ir.Op]protocol.Scalar{
	ir.U8: protocol.Uint8, ir.F16: protocol.Float16, ir.F32: protocol.Float32, ir.U32: protocol.Uint32,
}

func (f format) channelSize() int { return channelScalars[f.scalar].Size() }

// one returns the bytes of a channel that holds 1.
func (f format) one() []byte {
	word := uint64(1)
	switch f.scalar {
	case ir.U8:
		word = 255
	case ir.F16, ir.F32:
		word = ir.FloatBits(f.scalar, 1)
	}
	return binary.LittleEndian.AppendUint64(nil, word)[:f.channelSize()]
}

// getFormat returns the format with a name such as "rgba8", "r32f" or "RG16Float", or else one that
// suits the texture's type. An unsupported one is stored as a wider one.
func (p *planner) getFormat(texture slot, name string) format {
	scalar, channels := shader.Texel(texture.Type)
	f := format{channels, ir.F32}
	if scalar == protocol.Int32 || scalar == protocol.Uint32 {
		f.scalar = ir.U32
	}
	if name == "" || name == "unknown" {
		return f
	}
	lower := strings.ToLower(name)
	if depth, isDepth := strings.CutPrefix(lower, "d"); isDepth {
		lower = "r" + depth
	}
	width := strings.TrimLeft(lower, "rgba")
	switch f.channels = len(lower) - len(width); {
	case f.channels < 1 || f.channels > 4 || width == "" || !strings.Contains("1368", width[:1]):
		p.errorf("%q is not a texture format: try rgba8, rg16f or r32f", name)
		return rgba8
	case strings.HasPrefix(width, "11"), strings.HasPrefix(width, "10"): // packed, with each channel listed
		f.channels = 4
	case f.scalar == ir.U32:
	case strings.HasPrefix(width, "16f"):
		f.scalar = ir.F16
	case f.channels == 4 && strings.HasPrefix(width, "8") && !strings.Contains(width, "snorm"):
		f.scalar = ir.U8
	}
	return f
}

// A textureShape is the size of a texture's first level, and how many layers and levels it has.
type textureShape struct {
	extent         [3]int
	layers, levels int
}

func (t textureShape) texels() int {
	total := 0
	for level := range t.levels {
		total += product(max(t.extent[0]>>level, 1), max(t.extent[1]>>level, 1), max(t.extent[2]>>level, 1), t.layers)
	}
	return total
}

// addTexture gives a texture its texels. If the region has no extent, it takes the shape's.
func (p *planner) addTexture(s slot, f format, shape textureShape, region protocol.Region) int {
	region.ElementSize, region.Extent = f.channels*f.channelSize(), shape.extent
	isFlat := shape.layers == 1 && shape.levels == 1
	if !isFlat {
		region.Extent = [3]int{shape.texels(), 1, 1}
	} else if name, _ := shader.Shape(s.Type); name == "2D" {
		region.Kind, region.Scalar = protocol.TextureRegion, channelScalars[f.scalar]
	}
	texels := p.addResourceRegion(s, region)
	described := protocol.TextureSupply{Channels: f.channels, Scalar: channelScalars[f.scalar], Levels: shape.levels}
	if !isFlat {
		described.Extent = [3]int{shape.extent[0], shape.extent[1], shape.extent[2] * shape.layers}
	}
	p.textures[texels] = described
	pointer := p.field(s, shader.DescriptorField)
	descriptor := p.allocate(pointer, p.Layout.Pointee(pointer.Type))
	p.patch(p.field(descriptor, "texels"), protocol.Address, texels)
	if isFlat {
		p.patch(p.field(descriptor, "width"), protocol.Width, texels)
		p.patch(p.field(descriptor, "height"), protocol.Height, texels)
	} else {
		p.storeInt(p.field(descriptor, "width"), shape.extent[0])
		p.storeInt(p.field(descriptor, "height"), shape.extent[1])
	}
	p.storeInt(p.field(descriptor, "depth"), shape.extent[2])
	p.storeInt(p.field(descriptor, "layers"), shape.layers)
	p.storeInt(p.field(descriptor, "levels"), shape.levels)
	p.storeInt(p.field(descriptor, "channels"), f.channels)
	p.storeInt(p.field(descriptor, "bytes"), f.channelSize())
	return texels
}

func (p *planner) bindTexture(s slot, options testinput.TextureOptions) int {
	name, _ := shader.Shape(s.Type)
	if name != options.Shape {
		p.errorf("%s is a %s, not a Texture%s", s.path, shader.KindOf(s.Type), options.Shape)
	}
	size, allLevels := options.Size, bits.Len(uint(options.Size))
	shape := textureShape{
		extent: map[string][3]int{"1D": {size, 1, 1}, "2D": {size, size, 1}, "Cube": {size, size, 1}, "3D": {size, size, size}}[options.Shape],
		layers: max(options.Layers, 1), levels: min(cmp.Or(options.Levels, allLevels), allLevels),
	}
	if options.Shape == "Cube" {
		shape.layers *= 6
	}
	f := p.getFormat(s, cmp.Or(options.Format, "rgba8"))
	texels := p.addTexture(s, f, shape, protocol.Region{})
	if !options.Zero {
		one := f.one()
		for channel := range slices.Chunk(p.reserveData(protocol.Location{Region: texels}, product(shape.texels(), f.channels, len(one))), len(one)) {
			copy(channel, one)
		}
	}
	return texels
}
