package debugger

// This file decides how many elements a pointer opens into. The interpreter knows the bounds of the
// object that a pointer points into, but not its type, which is recovered from the variables.

import (
	"github.com/lanewise/lanewise/ir/noted"
)

// maxInspectedElements bounds the search for pointers in each array.
const maxInspectedElements = 64

// countElements returns the number of elements from the target of the pointer at address to the end
// of the array that contains it. For a pointer to a scalar member of a struct, that is 1.
func (g *grid) countElements(address uint64, pointer noted.Type) int {
	_, offset, remaining := g.machine.vm.Pointee(address)
	target, _ := g.machine.vm.Peek(address, 4)
	t, end := g.findObjectType(target-uint64(offset)), offset+remaining
	if t.Size == 0 {
		return remaining / pointer.Stride
	}
	// An object is treated as an array of t. start is the offset of the component that t describes.
	for start := offset - offset%t.Size; t.Size > pointer.Stride; {
		switch t.Kind {
		case noted.Array:
			start += (offset - start) / t.Stride * t.Stride
			t = g.program.Types[t.Elem]
		case noted.Struct:
			var member noted.Part
			for _, field := range t.Parts {
				if start+field.Offset <= offset {
					member = field
				}
			}
			t, start = g.program.Types[member.Type], start+member.Offset
			end = start + t.Size
		case noted.Vector:
			return 1
		default:
			t = noted.Type{}
		}
	}
	return (end - offset) / pointer.Stride
}

// findObjectType returns the type of the variable that starts at an address. For a heap block, it
// returns the largest type that a variable points to in it. The size is 0 if there is neither.
func (g *grid) findObjectType(start uint64) noted.Type {
	if g.objectTypes == nil {
		g.objectTypes = map[uint64]noted.Type{}
		for _, v := range g.globals {
			g.recordVariable(v)
		}
		for here := g.stop(g.at).site; here.call != nil; here = here.call.from {
			for v := here.scope; v != nil; v = v.outer {
				g.recordVariable(v)
			}
		}
	}
	return g.objectTypes[start]
}

func (g *grid) recordVariable(v *variable) {
	g.recordObject(v.addresses[0], g.getVariableType(v))
	g.recordPointers(v.addresses[0], g.getVariableType(v))
}

func (g *grid) recordObject(start uint64, t noted.Type) {
	if t.Size > g.objectTypes[start].Size {
		g.objectTypes[start] = t
	}
}

// recordPointers records the objects that the value of type t at address points into.
func (g *grid) recordPointers(address uint64, t noted.Type) {
	switch t.Kind {
	case noted.Pointer, noted.Reference:
		if name, offset, _ := g.machine.vm.Pointee(address); name != "" {
			target, _ := g.machine.vm.Peek(address, 4)
			if pointee := g.program.Types[t.Elem]; pointee.Size > 0 && offset%pointee.Size == 0 {
				g.recordObject(target-uint64(offset), pointee)
			}
		}
	case noted.Struct:
		for _, field := range t.Parts {
			g.recordPointers(address+uint64(field.Offset), g.program.Types[field.Type])
		}
	case noted.Array, noted.Lanes:
		for n := range min(t.Len, maxInspectedElements) {
			g.recordPointers(address+uint64(n*t.Stride), g.program.Types[t.Elem])
		}
	}
}
