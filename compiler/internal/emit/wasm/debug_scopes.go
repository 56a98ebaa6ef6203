package wasm

// This file finds the code through which each of the source's variables is in the frame. A scope
// starts at a Var and ends with its arm. A nop marks each end, and so survives scheduling.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/types/debuginfo"
)

// maxScopeDepth bounds the nesting that redeclaring one name over and over would give.
const maxScopeDepth = 200

// A variableScope is a span of code, and the variables that it can see besides outer ones.
type variableScope struct {
	start, end label
	variables  []framed
	inner      []*variableScope

	outer *variableScope
	depth int
	names map[string]bool
}

// A framed is a variable and its offset in the frame.
type framed struct {
	symbol *debuginfo.Symbol
	offset int64
}

// symbolOf returns the description of a function, a global or a Var, or nil.
func (b *builder) symbolOf(inst *ir.Inst) *debuginfo.Symbol {
	index, ok := inst.Decoration[int](ir.Described)
	if !ok || b.symbols == nil {
		return nil
	}
	return b.symbols.Symbols[index]
}

// noteVariable puts a Var in scope.
func (s *selector) noteVariable(v *ir.Inst) {
	symbol := s.symbolOf(v)
	if symbol == nil || symbol.Type.Size != int64(v.Arg(0).ByteSize()) { // a pass may have made it uniform
		return
	}
	home := s.function.scope
	if !symbol.Parameter || symbol.Owner != s.function.symbol {
		// A name that is declared again hides the first from there on.
		if (s.scope == s.armScope || s.scope.names[symbol.Name]) && s.scope.depth < maxScopeDepth {
			s.openScope()
		}
		home = s.scope
		home.names[symbol.Name] = true
	}
	home.variables = append(home.variables, framed{symbol, s.frame.offsets[v]})
}

func (s *selector) openScope() {
	opened := &variableScope{outer: s.scope, depth: s.scope.depth + 1, names: map[string]bool{}}
	s.scope.inner, s.scope = append(s.scope.inner, opened), opened
	s.control("nop", &opened.start)
}

// scopingArm returns what to call at the end of an arm, to close the scopes that it has opened.
func (s *selector) scopingArm() (leave func()) {
	outer := s.armScope
	s.armScope = s.scope
	return func() {
		for ; s.scope != s.armScope; s.scope = s.scope.outer {
			s.control("nop", &s.scope.end)
		}
		s.armScope = outer
	}
}

// keepFrameBase gives the frame's address a local through the whole function, for a debugger to read.
func (s *selector) keepFrameBase() {
	if top := s.function.scope; len(top.variables) > 0 || len(top.inner) > 0 {
		s.function.frameBase = s.frameBase
		s.control("drop", nil, s.frameBase)
	}
}
