package runplan

// This file supplies the parameters that hold the hidden counters of structured buffers.

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/slang/check"
	"github.com/lanewise/lanewise/compiler/internal/slang/testinput"
	"github.com/lanewise/lanewise/protocol"
)

// supplyCounters starts each counter that has no binding of its own at its buffer's counter option, or at 0.
func (p *planner) supplyCounters(bindings []testinput.Binding) {
	byName := map[string]parameter{}
	for _, candidate := range p.parameters {
		byName[candidate.path] = candidate
	}
	for _, buffer := range p.parameters {
		counter, exists := byName[buffer.path+check.CounterSuffix]
		if _, isSupplied := p.regions[counter.at]; !exists || isSupplied || counter.declaration.Pos != buffer.declaration.Pos {
			continue
		}
		region := p.addBuffer(counter.slot, 1, protocol.Region{})
		if index := slices.IndexFunc(bindings, func(b testinput.Binding) bool { return len(b.Path) == 1 && b.Path[0].Name == buffer.path }); index >= 0 {
			p.storeBits(protocol.Location{Region: region}, wordSize, uint64(bindings[index].Value.Counter))
		}
	}
}
