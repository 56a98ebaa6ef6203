package abi

// This file describes an ISPC program.

import (
	"cmp"
	"slices"

	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/types"
	"github.com/lanewise/lanewise/types/layout"
)

// An ISPC is the exports and imports of an ISPC program.
type ISPC struct {
	Lanes            int
	Exports, Imports []Declared
	// Passing says how the C ABI passes a type, as in a Value.
	Passing func(*types.Type) (word string, indirect bool)
}

var ispcScalars = map[types.Kind]protocol.Scalar{
	types.Bool: protocol.Bool, types.Enum: protocol.Uint32,
	types.Int8: protocol.Int8, types.Int16: protocol.Int16, types.Int32: protocol.Int32, types.Int64: protocol.Int64,
	types.Uint8: protocol.Uint8, types.Uint16: protocol.Uint16, types.Uint32: protocol.Uint32, types.Uint64: protocol.Uint64,
	types.Float16: protocol.Float16, types.Float: protocol.Float32, types.Double: protocol.Float64,
}

type ispcDescriber struct {
	ISPC
	catalog *Catalog
	layout  *layout.Engine
	records map[*types.Type]*Type
	enums   map[*types.Type]*Enum
}

// Describe adds the program to m.
func (p ISPC) Describe(m *Module) {
	d := &ispcDescriber{
		ISPC: p, catalog: NewCatalog(m.Name, p.Lanes, slices.Concat(p.Exports, p.Imports)),
		layout: layout.New(p.Lanes), records: map[*types.Type]*Type{}, enums: map[*types.Type]*Enum{},
	}
	for _, t := range d.catalog.Enums {
		enum := &Enum{Name: d.catalog.Name(t)}
		for _, e := range t.Enum.Enumerators {
			enum.Values = append(enum.Values, EnumValue{e.Name, e.Value})
		}
		d.enums[t], m.Enums = enum, append(m.Enums, enum)
	}
	m.Records = d.describeRecords()
	for _, f := range p.Exports {
		m.Exports = append(m.Exports, d.function(f))
	}
	for _, f := range p.Imports {
		m.Imports = append(m.Imports, d.function(f))
	}
}

// describeRecords makes every record before it fills any, since they may point to each other.
func (d *ispcDescriber) describeRecords() (records []*Type) {
	structs := slices.DeleteFunc(slices.Clone(d.catalog.Records), func(t *types.Type) bool {
		return t.Kind != types.Struct || !t.Struct.Defined
	})
	for _, t := range structs {
		d.records[t] = &Type{Kind: Record, Name: d.catalog.Name(t), Size: d.size(t)}
		records = append(records, d.records[t])
	}
	for _, t := range structs {
		for n, offset := range d.layout.Of(t).Offsets {
			member := d.describe(t.Member(n))
			if member.Kind == Reference {
				member.Kind = Pointer // a struct stays POD
			}
			d.records[t].addField(Field{Name: t.Struct.Members[n].Name, Type: member, Offset: int(offset)})
		}
	}
	return records
}

func (d *ispcDescriber) size(t *types.Type) int { return int(d.layout.Size(t)) }

func (d *ispcDescriber) function(f Declared) Function {
	signature := f.Type.Signature
	function := Function{Name: f.Name, Declaration: f.Type.Declare(f.Name)}
	if signature.Result.Kind != types.Void {
		function.Result = d.value("result", signature.Result)
		if function.Result.Type.Kind == Reference {
			function.Result.Type.Kind = Pointer
		}
	}
	for _, p := range signature.Parameters {
		function.Parameters = append(function.Parameters, d.value(cmp.Or(p.Name, "unnamed"), p.Type))
	}
	return function
}

func (d *ispcDescriber) value(name string, t *types.Type) Value {
	word, indirect := d.Passing(t)
	return Value{Name: name, Type: d.describe(t), Word: word, Indirect: indirect}
}

func (d *ispcDescriber) describe(t *types.Type) *Type {
	array := t.AsCArray(d.Lanes)
	if t.Kind == types.Vector {
		array = t
	}
	switch {
	case array != nil:
		return &Type{Kind: Array, Size: d.size(t), Elem: d.describe(array.Elem), Stride: d.size(array.Elem), Len: max(0, array.Len)}
	case t.Kind == types.Pointer, t.Kind == types.Reference:
		return d.address(t)
	case t.Kind == types.Struct && t.Struct.Defined:
		return d.records[d.catalog.Entry(t)]
	case t.Kind == types.Struct: // only a result can be one, in a function that is never called
		return &Type{Kind: Array, Elem: number(protocol.Uint8, 1), Stride: 1}
	}
	described := number(ispcScalars[t.Kind], d.size(t))
	if t.Kind == types.Enum {
		described.Enum = d.enums[d.catalog.Entry(t)]
	}
	return described
}

func (d *ispcDescriber) address(t *types.Type) *Type {
	address, elem := &Type{Kind: Pointer, Size: d.size(t), Stride: 1, ReadOnly: t.Elem.Const}, t.Elem
	if elem.Len == types.Unsized {
		elem = elem.Elem
	} else if t.Kind == types.Reference && d.size(elem) > 0 {
		address.Kind = Reference
	}
	if d.size(elem) > 0 {
		address.Elem, address.Stride = d.describe(elem), d.size(elem)
	}
	return address
}
