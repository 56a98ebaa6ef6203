package wasm

// This file places vector constants. One takes 18 bytes, and V8 builds it from integer registers
// each time it runs, so a loop's constants are made once, before the loop.

import (
	"encoding/binary"
	"slices"

	"github.com/lanewise/lanewise/ir"
)

// maxHoisted bounds the locals that one loop's constants take.
const maxHoisted = 256

// A constantPool has the vector constants that the code being selected can share.
type constantPool struct {
	inLoop  bool
	hoisted []*node
	// byBytes has those of the outermost loop or, outside loops, of this straight-line span.
	byBytes map[string]*node
}

func (s *selector) vectorConstant(c *ir.Inst) *node {
	t, pool := c.Type(), &s.constants
	s.valueType(t) // reports a type that does not fit
	// The lanes repeat to fill the vector, so that a narrow splat is the same as a full one.
	var bytes []byte
	for lane := 0; len(bytes) < vectorBytes; lane++ {
		word := binary.LittleEndian.AppendUint64(nil, c.Lane(lane%t.LaneCount()))
		bytes = append(bytes, word[:t.Element().ByteSize()]...)
	}
	if known := pool.byBytes[string(bytes)]; known != nil {
		return known
	}
	n := s.newNode(pure, v128, "v128.const", nil)
	n.longImmediates, n.element = &longImmediates{bytes: string(bytes)}, t.Element().Op
	switch {
	case !pool.inLoop:
		s.nodes = append(s.nodes, n)
	case len(pool.hoisted) < maxHoisted:
		pool.hoisted = append(pool.hoisted, n)
	default:
		n.kind = literal
	}
	if pool.byBytes == nil {
		pool.byBytes = map[string]*node{}
	}
	pool.byBytes[n.bytes] = n
	return n
}

// leaveSpan forgets the constants that the next code might be reached without.
func (pool *constantPool) leaveSpan() {
	if !pool.inLoop {
		pool.byBytes = nil
	}
}

// hoistingConstants selects a loop, and puts its constants before the outermost loop around it.
func (s *selector) hoistingConstants(selectLoop func()) {
	if s.constants.inLoop {
		selectLoop()
		return
	}
	start := len(s.nodes)
	s.constants.inLoop = true
	selectLoop()
	s.nodes = slices.Insert(s.nodes, start, s.constants.hoisted...)
	s.constants = constantPool{}
}
