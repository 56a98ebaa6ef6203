package analysis

// This file has the queries on interfaces.

import "github.com/lanewise/lanewise/ir"

// DefaultPayloadSize is the payload, in bytes, of an interface whose size is neither declared nor inferred.
const DefaultPayloadSize = 16

// PayloadSize returns the bytes that a value of an Interface has for the value inside it.
func PayloadSize(interfaceType *ir.Inst) int {
	size, ok := interfaceType.Decoration[int](ir.AnyValueSize)
	if !ok || size < 0 {
		return DefaultPayloadSize
	}
	return (size + 3) &^ 3
}

// Conformances returns the witness tables of each interface, in the module's order.
func Conformances(m *ir.Module) map[*ir.Inst][]*ir.Inst {
	tables := map[*ir.Inst][]*ir.Inst{}
	for table := range m.Root.Children() {
		if table.Op == ir.WitnessTable {
			tables[table.Type().Arg(0)] = append(tables[table.Type().Arg(0)], table)
		}
	}
	return tables
}
