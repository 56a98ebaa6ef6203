// This file keeps track of what names mean.

package check

import (
	"iter"
	"strings"

	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
)

// A symbol is a variable, a type, a constant, or functions and templates that share a name.
type symbol struct {
	pos       source.Pos
	variable  *Variable
	typ       *types.Type
	constant  *Const
	functions []*Function
	templates []*template
	// isTag marks the bare name of a struct or enum, which any other declaration may take over.
	isTag bool
	// unmaskedIn is set for a local that is seen after the end of its unmasked block. It too gives way.
	unmaskedIn *Unmasked
	// pending marks a variable whose declaration has not ended: see lookup.
	pending bool
	// replaced is the tag, or the local of an unmasked block, that had this name in the same scope.
	replaced *symbol
	// index and endIndex are the scope's symbolCount when the symbol was added, and stopped being pending.
	index, endIndex int
}

func (s *symbol) isCallable() bool { return len(s.functions)+len(s.templates) > 0 }

type scope struct {
	parent  *scope
	symbols map[string]*symbol
	tags    map[string]*types.Type // what follows "struct" or "enum"
	// symbolCount counts the changes to symbols, so that an editor can see an earlier state.
	symbolCount int
}

func (s *scope) set(name string, meaning *symbol) {
	if s.symbols == nil {
		s.symbols = map[string]*symbol{}
	}
	s.symbolCount++
	meaning.index = s.symbolCount
	meaning.replaced, s.symbols[name] = s.symbols[name], meaning
}

func (c *checker) openScope()  { c.scope = &scope{parent: c.scope} }
func (c *checker) closeScope() { c.scope = c.scope.parent }

// topScope returns where the functions and globals being declared belong.
func (c *checker) topScope() *scope {
	if c.inLibrary {
		return c.library
	}
	return c.file
}

// lookup returns what a name means here, or nil.
//
// In ispc, the variables of a declaration come into scope at its semicolon, so "int n = n + 1" reads
// an outer n, and programs rely on that. Where there is none, C's rule applies instead.
func (c *checker) lookup(name string) *symbol {
	inner := c.findSymbol(name, true)
	if inner == nil || !inner.pending {
		return inner
	}
	outer := c.findSymbol(name, false)
	switch {
	case outer == nil, outer.typ != nil && !isInvalid(outer.typ):
		return inner
	case outer.isCallable() && inner.variable != c.initializing && name != c.callee && !inner.variable.Type.IsPointerTo(types.Function):
		return inner // in "float min = 0, range = 1 - min", the function cannot be meant
	}
	return outer
}

func (c *checker) findSymbol(name string, includePending bool) *symbol {
	for s := c.scope; s != c.library; s = s.parent {
		found := s.symbols[name]
		if found != nil && found.pending && !includePending {
			found = found.replaced
		}
		if found != nil {
			return found
		}
	}
	return c.librarySymbol(name)
}

func (c *checker) lookupTag(name string) *types.Type {
	for s := c.scope; s != c.library; s = s.parent {
		if found := s.tags[name]; found != nil {
			return found
		}
	}
	c.librarySymbol(name)
	return c.library.tags[name]
}

// declare gives a name its meaning in the current scope.
func (c *checker) declare(name string, meaning *symbol) {
	c.recordDefinition(name, *meaning)
	if old := c.scope.symbols[name]; old != nil && !old.isTag && old.unmaskedIn == nil {
		c.redeclared(name, meaning.pos, old.pos)
	} else if name != "" {
		c.scope.set(name, meaning)
	}
}

func (c *checker) redeclared(name string, pos, earlier source.Pos) {
	c.errorf(pos, "%q is already declared in this scope", name)
	c.notef(earlier, "the earlier declaration is here")
}

// declareTag names a struct or enum. As in C++, the name also works without the keyword.
func (c *checker) declareTag(name string, pos source.Pos, t *types.Type) {
	if c.scope.tags == nil {
		c.scope.tags = map[string]*types.Type{}
	}
	c.scope.tags[name] = t
	if c.scope.symbols[name] == nil {
		c.scope.set(name, &symbol{pos: pos, typ: t, isTag: true})
	}
}

// visibleNames yields the names in scope whose meanings satisfy keep.
func (c *checker) visibleNames(keep func(*symbol) bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		for s := c.scope; s != nil; s = s.parent {
			for name, meaning := range s.symbols {
				if keep(meaning) && !strings.HasPrefix(name, "__") && !yield(name) {
					return
				}
			}
		}
	}
}
