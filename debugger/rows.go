package debugger

// This file reads variables out of memory, as the rows of a grid with a column for each lane.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/noted"
)

const (
	maxRows = 500
	// maxElements is how many rows an array opens into. A longer one opens into ranges.
	maxElements = 32
	// fewParts is the size up to which a variable starts open.
	fewParts = 6
)

// Unset is the cell of a value that has not been given yet.
const Unset = "?"

// A Row is a variable or a part of one.
type Row struct {
	// Path names the row in full, as in "ray.origin.x", and Name within its parent.
	Path   string `json:"path"`
	Name   string `json:"name"`
	Type   string `json:"type"`
	Depth  int    `json:"depth"`
	Global bool   `json:"global"`
	// Cells has a value for each lane, one for all, or none for a row that only has parts. A cell is
	// empty in a lane that was off when the variable was declared.
	Cells    []string `json:"cells"`
	HasParts bool     `json:"hasParts"`
	Open     bool     `json:"open"`
}

// An object is something in memory. It has one address, or one for each lane.
type object struct {
	name      string
	typ       noted.Type
	addresses []uint64
	lanes     uint64
	// firstIndex is that of a range's first element.
	firstIndex int
}

func (o object) at(name string, typ noted.Type, offset int) object {
	part := object{name: name, typ: typ, addresses: slices.Clone(o.addresses), lanes: o.lanes}
	for n := range part.addresses {
		part.addresses[n] += uint64(offset)
	}
	return part
}

type grid struct {
	*Session
	toggled []string
	rows    []Row
	// objectTypes caches findObjectType.
	objectTypes map[uint64]noted.Type
}

// rows lists the variables of a site in the order of their declarations, and then its globals.
func (s *Session) rows(here site, active uint64, toggled []string) []Row {
	g, seen := &grid{Session: s, toggled: toggled}, map[string]bool{}
	for n, list := range []*variable{here.scope, here.call.globals} {
		var visible []object
		for v := list; v != nil; v = v.outer {
			if name := v.note.NoteValue(1).Text(); !seen[name] {
				seen[name] = true
				visible = append(visible, object{name: name, typ: s.getVariableType(v), addresses: v.addresses, lanes: v.lanes | active})
			}
		}
		for _, o := range slices.Backward(visible) {
			g.add(o, Row{Global: n == 1})
		}
	}
	return g.rows
}

func (s *Session) getVariableType(v *variable) noted.Type {
	return s.program.Types[v.note.NoteValue(2).Bits]
}

// add adds the row for an object, and those for its parts if it is open.
func (g *grid) add(o object, row Row) {
	if len(g.rows) == maxRows {
		return
	}
	row.Path, row.Name, row.Type = row.Path+o.name, o.name, o.typ.Name
	if o.typ.Kind == noted.Reference {
		o = g.follow(o, o.name)
	}
	if o.typ.Kind == noted.Lanes {
		o = g.spread(o)
	}
	parts := g.parts(o)
	startsOpen := o.typ.Kind == noted.Vector || o.typ.Kind != noted.Pointer && max(len(parts), o.typ.Len) <= fewParts && row.Depth == 0 && !row.Global
	row.Cells, row.HasParts = g.cells(o), len(parts) > 0
	row.Open = row.HasParts && startsOpen != slices.Contains(g.toggled, row.Path)
	if g.rows = append(g.rows, row); row.Open {
		for _, part := range parts {
			g.add(part, Row{Path: row.Path, Depth: row.Depth + 1, Global: row.Global})
		}
	}
}

// spread gives each lane the address of its own element of a varying value.
func (g *grid) spread(o object) object {
	addresses := make([]uint64, g.module.Lanes)
	for n := range addresses {
		addresses[n] = o.addresses[min(n, len(o.addresses)-1)] + uint64(n*o.typ.Stride)
	}
	return object{name: o.name, typ: g.program.Types[o.typ.Elem], addresses: addresses, lanes: o.lanes}
}

// follow returns what a pointer points at, in the lanes where it points at anything.
func (g *grid) follow(o object, name string) object {
	target := o.at(name, g.program.Types[o.typ.Elem], 0)
	for n, address := range o.addresses {
		pointer, isSet := g.machine.vm.Peek(address, 4)
		if target.addresses[n] = pointer; isSet && pointer >= ir.NullPageSize {
			continue
		}
		if target.lanes &^= 1 << n; len(o.addresses) == 1 {
			target.lanes = 0
		}
	}
	return target
}

func (g *grid) parts(o object) (parts []object) {
	switch t := o.typ; t.Kind {
	case noted.Struct:
		for _, field := range t.Parts {
			parts = append(parts, o.at("."+field.Name, g.program.Types[field.Type], field.Offset))
		}
	case noted.Array, noted.Vector:
		return g.elements(o)
	case noted.Pointer:
		target := g.follow(o, ".*")
		if target.lanes == 0 || t.Stride == 0 {
			return nil
		}
		if count := g.countElements(o.addresses[0], t); len(o.addresses) == 1 && count > 1 {
			target.typ = noted.Type{Kind: noted.Array, Elem: t.Elem, Len: count, Stride: t.Stride}
			return g.elements(target)
		}
		return []object{target}
	case noted.Interface:
		for _, conformance := range t.Parts {
			held := o.at(" as "+conformance.Name, g.program.Types[conformance.Type], conformance.Offset)
			for n, cell := range g.cells(o) {
				if cell != conformance.Name {
					held.lanes &^= 1 << n
				}
			}
			if held.lanes&(1<<len(o.addresses)-1) != 0 {
				parts = append(parts, held)
			}
		}
	}
	return parts
}

func (g *grid) elements(o object) (parts []object) {
	t, span := o.typ, 1
	for t.Len > span*maxElements {
		span *= maxElements
	}
	for n := 0; n < t.Len; n += span {
		index := o.firstIndex + n
		part := o.at(fmt.Sprintf("[%d]", index), g.program.Types[t.Elem], n*t.Stride)
		switch {
		case span > 1:
			part.typ = noted.Type{Kind: noted.Array, Elem: t.Elem, Len: min(span, t.Len-n), Stride: t.Stride}
			part.name, part.firstIndex = fmt.Sprintf("[%d…%d]", index, index+part.typ.Len-1), index
		case t.Kind == noted.Vector && t.Len <= 4:
			part.name = "." + "xyzw"[n:n+1]
		}
		parts = append(parts, part)
	}
	return parts
}

func (g *grid) cells(o object) (cells []string) {
	if kind := o.typ.Kind; kind == noted.Opaque || kind == noted.Struct || kind == noted.Array || kind == noted.Vector {
		return nil
	}
	cells = make([]string, len(o.addresses))
	for n, address := range o.addresses {
		if o.lanes>>n&1 != 0 || len(cells) == 1 && o.lanes != 0 {
			cells[n] = g.format(o.typ, address)
		}
	}
	if o.typ.Kind == noted.Pointer {
		g.disambiguatePointers(cells, o.addresses)
	}
	return cells
}

// disambiguatePointers appends the address to pointers into different objects of the same name.
func (g *grid) disambiguatePointers(cells []string, addresses []uint64) {
	labels := slices.Clone(cells)
	for n, label := range labels {
		pointer, _ := g.machine.vm.Peek(addresses[n], 4)
		for other, address := range addresses {
			if otherPointer, _ := g.machine.vm.Peek(address, 4); labels[other] == label && otherPointer != pointer && label != "" && label != Unset {
				cells[n] = fmt.Sprintf("%s (%#x)", label, pointer)
			}
		}
	}
}

func (g *grid) format(t noted.Type, address uint64) string {
	size := t.Size
	switch t.Kind {
	case noted.Pointer:
		size = 4
	case noted.Interface:
		size, address = 4, address+uint64(t.Stride)
	}
	bits, isSet := g.machine.vm.Peek(address, size)
	switch {
	case !isSet:
		return Unset
	case t.Kind == noted.Bool:
		return strconv.FormatBool(bits != 0)
	case t.Kind == noted.Signed:
		return strconv.FormatInt(ir.SignExtend(bits, 8*size), 10)
	case t.Kind == noted.Float:
		return strconv.FormatFloat(ir.FloatValue(ir.F16+ir.Op(size/4), bits), 'g', -1, max(8*size, 32))
	case t.Kind == noted.Pointer:
		return g.formatPointer(address, bits)
	case t.Kind == noted.Unsigned && bits >= 1<<24: // such as a colour or a hash
		return "0x" + strings.ToUpper(strconv.FormatUint(bits, 16))
	}
	for _, part := range t.Parts {
		if part.Value == bits {
			return part.Name
		}
	}
	return strconv.FormatUint(bits, 10)
}

func (g *grid) formatPointer(address, pointer uint64) string {
	switch name, offset, _ := g.machine.vm.Pointee(address); {
	case pointer == 0:
		return "null"
	case name == "":
		return fmt.Sprintf("%#x", pointer)
	case offset == 0:
		return "→ " + name
	default:
		return fmt.Sprintf("→ %s + %d bytes", name, offset)
	}
}
