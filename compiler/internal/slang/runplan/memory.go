package runplan

// This file lays the plan's memory out: regions, their first contents, and the resources that point at them.

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/slang/shader"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/protocol"
)

const (
	// maxDataSize bounds the contents that a plan stores. Zeros at the end of a region are free.
	maxDataSize   = 64 << 20
	maxRegionSize = 1 << 30
	maxRegions    = 1 << 16
)

// A slot is the location of a value of some type. Its path is how the user would name it.
type slot struct {
	analysis.Stored
	at   protocol.Location
	path string
}

func (s slot) moved(to analysis.Stored, offset int, step string) slot {
	return slot{to, protocol.Location{Region: s.at.Region, Offset: s.at.Offset + offset}, s.path + step}
}

// getComponent returns field, element or row n of s.
func (p *planner) getComponent(s slot, n int) slot {
	part, offset := p.Layout.Part(s.Stored, n)
	if s.Type.Op == ir.Struct {
		return s.moved(part, offset, "."+slices.Collect(s.Type.Children())[n].Key())
	}
	return s.moved(part, offset, fmt.Sprintf("[%d]", n))
}

// field returns a field that one of the library's structs is known to have.
func (p *planner) field(s slot, name string) slot {
	field, offset, _ := p.Field(s.Stored, name)
	return s.moved(field, offset, "")
}

func regionSize(r protocol.Region) int {
	return product(r.ElementSize, r.Extent[0], r.Extent[1], r.Extent[2])
}

func (p *planner) addRegion(region protocol.Region) int {
	if regionSize(region) > maxRegionSize {
		p.errorf("%s would take more than the limit of %d MiB", region.Name, maxRegionSize>>20)
	}
	if len(p.plan.Regions) == maxRegions {
		p.errorf("the program has more than the limit of %d resources", maxRegions)
	}
	p.plan.Regions = append(p.plan.Regions, region)
	return len(p.plan.Regions) - 1
}

// allocate returns a slot in a region of its own, and points a pointer at it.
func (p *planner) allocate(pointer slot, pointee analysis.Stored) slot {
	region := p.addRegion(protocol.Region{Name: pointer.path, ElementSize: p.Size(pointee), Extent: [3]int{1, 1, 1}})
	p.patch(pointer, protocol.Address, region)
	return slot{pointee, protocol.Location{Region: region}, pointer.path}
}

// getContents returns what a constant buffer, parameter block or descriptor handle stands for.
func (p *planner) getContents(s slot) slot {
	if region, ok := p.regions[s.at]; ok {
		return slot{p.Contents(s.Stored), protocol.Location{Region: region}, s.path}
	}
	contents := p.allocate(p.field(s, shader.DataField), p.Contents(s.Stored))
	p.regions[s.at] = contents.at.Region
	return contents
}

func (p *planner) patch(s slot, fact protocol.Fact, region int) {
	p.plan.Patches = append(p.plan.Patches, protocol.Patch{At: s.at, Fact: fact, Of: region})
}

// addResourceRegion makes the memory of a resource or a pointer.
func (p *planner) addResourceRegion(s slot, region protocol.Region) int {
	if _, supplied := p.regions[s.at]; supplied {
		p.errorf("%s is supplied twice", s.path)
	}
	region.Name = s.path
	n := p.addRegion(region)
	p.regions[s.at], p.named[s.path] = n, n
	return n
}

// element returns what a buffer or a pointer has a row of, and the bytes from one to the next.
func (p *planner) element(s slot) (element analysis.Stored, stride int) {
	if s.Type.Op == ir.PointerTo {
		element = p.Layout.Pointee(s.Type)
	} else {
		element = p.Contents(s.Stored)
	}
	return element, max(1, p.Layout.Stride(element))
}

// addBuffer gives a buffer or a pointer count elements, or as many as the region's source has.
func (p *planner) addBuffer(s slot, count int, region protocol.Region) int {
	element, stride := p.element(s)
	region.ElementSize, region.Extent = stride, [3]int{count, 1, 1}
	if !p.ContainsResource(element.Type) {
		region.Kind, region.Scalar = protocol.BufferRegion, getCommonScalar(element.Type)
		if region.Scalar == "" || element.Type.Op == ir.Struct {
			region.Components = p.listComponents(element)
		}
	}
	n := p.addResourceRegion(s, region)
	if s.Type.Op == ir.PointerTo {
		p.patch(s, protocol.Address, n)
		return n
	}
	p.patch(p.field(s, shader.DataField), protocol.Address, n)
	if s.Type.FindMember(shader.CountField) != nil {
		p.patch(p.field(s, shader.CountField), protocol.Width, n)
	}
	if s.Type.FindMember(shader.CounterField) != nil {
		counter := p.field(s, shader.CounterField)
		p.regions[counter.at] = p.allocate(counter, p.Layout.Pointee(counter.Type)).at.Region
	}
	return n
}

// getCommonScalar returns the one scalar that all of t is made of, or "".
func getCommonScalar(t *ir.Inst) protocol.Scalar {
	if t.Op == ir.Array {
		return getCommonScalar(t.Arg(0))
	}
	common := shader.ScalarOf(t)
	if common != "" || t.Op != ir.Struct {
		return common
	}
	for n, field := range t.FieldTypes() {
		scalar := getCommonScalar(field)
		if scalar == "" || n > 0 && scalar != common {
			return ""
		}
		common = scalar
	}
	return common
}

// reserveData returns the size bytes of first contents at a location, or nil if the plan has an error.
func (p *planner) reserveData(at protocol.Location, size int) []byte {
	region := &p.plan.Regions[at.Region]
	missing := max(0, at.Offset+size-len(region.Data))
	if p.dataSize += missing; p.dataSize > maxDataSize && !p.failed() {
		p.errorf("the first contents of the resources come to more than the limit of %d MiB", maxDataSize>>20)
	}
	if p.failed() {
		return nil
	}
	region.Data = append(region.Data, make([]byte, missing)...)
	return region.Data[at.Offset:][:size]
}

func (p *planner) storeBits(at protocol.Location, size int, bits uint64) {
	copy(p.reserveData(at, size), binary.LittleEndian.AppendUint64(nil, bits))
}

func (p *planner) storeInt(s slot, value int) { p.storeBits(s.at, p.Size(s.Stored), uint64(value)) }

// product multiplies sizes, and gives a number past every limit in place of an overflow.
func product(factors ...int) int {
	total := 1.0
	for _, factor := range factors {
		total *= float64(factor)
	}
	return int(min(total, math.MaxInt32))
}
