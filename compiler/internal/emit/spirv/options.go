package spirv

// This file writes what the module's options add to a shader.

import (
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/protocol"
)

// declareKeptGlobals adds the preserved parameters to the interface of each entry point.
func (e *emitter) declareKeptGlobals(entries []*ir.Inst) {
	for global := range e.ir.Root.Children() {
		for _, e.current = range entries {
			if global.Op == ir.Global && global.Has(ir.Kept) && !global.Has(ir.Heap) {
				e.global(global)
			}
		}
	}
}

func (e *emitter) addDenormalModes(entry *ir.Inst) {
	for index, mode := range e.ir.Options.DenormalModes {
		switch mode {
		case protocol.PreserveDenormals:
			e.addExecutionMode(entry, "DenormPreserve", 16<<index)
		case protocol.FlushDenormals:
			e.addExecutionMode(entry, "DenormFlushToZero", 16<<index)
		}
	}
}

func getMinorVersion(m *ir.Module) int {
	minor, _ := strconv.Atoi(strings.TrimPrefix(m.Options.SPIRVVersion, "1."))
	return max(minor, defaultMinorVersion)
}

// isInInterface reports whether an entry point lists a variable that it uses. Before version 1.4 it
// lists only inputs and outputs.
func (e *emitter) isInInterface(variable *id) bool {
	global := e.globals[variable]
	return e.minorVersion >= 4 || global == nil && !e.isInternal[variable] || global != nil && (ir.SpaceOf(global) == ir.InputSpace || ir.SpaceOf(global) == ir.OutputSpace)
}
