// This file brings in the standard library a name at a time, so that a program pays only for what
// it uses: signatures when a name is first looked up, and a body when lowering first needs it.
//
// The library cannot see a program's declarations, so one checker serves all compilations that
// have the same settings. What it has checked never changes again.

package check

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/lanewise/lanewise/compiler/internal/ispc/stdlib"
	"github.com/lanewise/lanewise/compiler/internal/library"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
)

// libraryPrefix keeps the library's mangled names apart from the program's.
const libraryPrefix = "ispc."

// A sharedLibrary is the checker of the library for one group of settings.
type sharedLibrary struct {
	mutex   sync.Mutex
	checker *checker
}

var sharedLibraries library.Cache[Options, *sharedLibrary]

func getSharedLibrary(options Options) *sharedLibrary {
	options.Info = nil
	return sharedLibraries.Get(options, func() *sharedLibrary {
		return &sharedLibrary{checker: newChecker(options, &source.Diagnostics{})}
	})
}

// runLocked calls check with exclusive access to the library's checker.
func (l *sharedLibrary) runLocked(check func(*checker)) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if check(l.checker); l.checker.diags.ErrorCount() > 0 {
		panic(fmt.Sprint("the ISPC library has errors: ", l.checker.diags.List()))
	}
}

// Define checks the body of a library function, if it has one and that has not been done. The
// fields of its definition may be read only after this. It does nothing to other functions.
func (p *Program) Define(f *Function) {
	if f.Library && f.declared.syntax.Body != nil {
		p.checker.shared.runLocked(func(c *checker) {
			if f.Body == nil {
				c.define(f)
			}
		})
	}
}

// LibraryFunction returns the overload of a library function that best suits those argument
// types, already defined, or nil if there is none.
func (p *Program) LibraryFunction(name string, arguments ...*types.Type) *Function {
	operands := make([]operand, len(arguments))
	for i, t := range arguments {
		operands[i] = rvalue(newBound(source.Pos{}, t))
	}
	best, _ := p.checker.bestOverloads(p.checker.libraryOverloads(name), operands)
	if len(best) != 1 {
		return nil
	}
	p.Define(best[0])
	return best[0]
}

func (c *checker) libraryOverloads(name string) *overloads {
	set := &overloads{name: name}
	if s := c.librarySymbol(name); s != nil {
		set.functions, set.templates = s.functions, s.templates
	}
	return set
}

// callLibrary calls one of the library's runtime functions, whatever the program has declared.
func (c *checker) callLibrary(pos source.Pos, name string, arguments ...Expr) Expr {
	operands := make([]operand, len(arguments))
	for i, argument := range arguments {
		operands[i] = rvalue(argument)
	}
	return c.load(c.callOverloaded(pos, c.libraryOverloads(name), operands))
}

func (c *checker) librarySymbol(name string) *symbol {
	if c.loaded[name] || !stdlib.Has(name) {
		return c.library.symbols[name]
	}
	if c.loaded[name] = true; c.shared != nil {
		c.shared.runLocked(func(from *checker) { c.importSymbol(from, name) })
	} else {
		c.within(context{scope: c.library, inLibrary: true}, func() {
			for _, declaration := range stdlib.Declarations(name, c.Lanes) {
				c.declaration(declaration)
			}
		})
	}
	return c.library.symbols[name]
}

// importSymbol copies the meaning of name from the library's checker into c.library.
func (c *checker) importSymbol(from *checker, name string) {
	s := *from.librarySymbol(name)
	s.functions = slices.Clip(s.functions) // so that an append does not write to shared memory
	c.library.set(name, &s)
	if t := from.library.tags[name]; t != nil {
		c.library.tags[name] = t
		c.depths[t.Struct], c.members[t.Struct] = from.depths[t.Struct], from.members[t.Struct]
	}
}

// libraryValues yields the public names of the library's functions and constants.
func libraryValues(yield func(string) bool) {
	for name := range stdlib.Names() {
		if !strings.HasPrefix(name, "__") && !stdlib.IsType(name) && !yield(name) {
			return
		}
	}
}
