package wasm

// This file returns several results without the multi-value extension, which some of the tools that
// run after a linker, such as wasm-opt with DWARF, do not support. The first result is returned as
// usual. The others pass through the free memory just below the caller's stack pointer.

import "github.com/lanewise/lanewise/ir"

// accessResults returns a function that loads or stores result n of count, from 1 on.
func (s *selector) accessResults(count int) func(kind nodeKind, t valueType, name string, n int, value ...*node) *node {
	base := s.op(i32, "i32.sub", s.stackPointer(), s.int32(int64((count-1)*vectorBytes)))
	return func(kind nodeKind, t valueType, name string, n int, value ...*node) *node {
		access := s.add(kind, t, name, append([]*node{base}, value...)...)
		access.value, access.size = uint64((n-1)*vectorBytes), 4
		return access
	}
}

// storeExtraResults returns the results that are left for a return instruction.
func (s *selector) storeExtraResults(results []*node) []*node {
	if s.object == nil || len(results) < 2 {
		return results
	}
	access := s.accessResults(len(results))
	for n := 1; n < len(results); n++ {
		access(writes, none, results[n].typ.String()+".store", n, results[n])
	}
	return results[:1]
}

// loadExtraResults returns a node whose sets are all the results of call.
func (s *selector) loadExtraResults(call *node, types []*ir.Inst) *node {
	call.typ = s.valueType(types[0])
	tuple, access := &node{kind: variable, sets: []*node{call}}, s.accessResults(len(types))
	for n := 1; n < len(types); n++ {
		t := s.valueType(types[n])
		tuple.sets = append(tuple.sets, access(reads, t, t.String()+".load", n))
	}
	return tuple
}
