// Package check finds the errors in a parsed ISPC file, and turns it into a typed tree in which
// every conversion, load and overload is explicit.
//
// Whatever has had an error reported gets the invalid type, and nothing more is said about it.
package check

import (
	"fmt"
	"strconv"

	"github.com/lanewise/lanewise/compiler/internal/ispc/syntax"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
	"github.com/lanewise/lanewise/types/layout"
)

// Options are the settings that change what a program means.
type Options struct {
	// Lanes is the gang size.
	Lanes int
	// DisableAssertions makes assert check its argument's type and do nothing.
	DisableAssertions bool
	// Info, which may be nil, records what each name means.
	Info *Info
}

// A Program is one checked file. If errors were reported, its tree is not fit for lowering.
type Program struct {
	// Functions are those that the file declares and the instances of templates that it uses,
	// in order of first mention. Library functions are reached through calls instead.
	Functions []*Function
	// Globals are the file's global and static variables, and the text that it prints. The
	// library's are reached through their uses.
	Globals []*Variable
	// Structs are those that the file defines, and SOAWidths has the N of each soa<N> that it puts before one.
	Structs   []*types.StructDecl
	SOAWidths map[*types.StructDecl][]int
	// ExportedTypes are those of "export { ... }".
	ExportedTypes []*types.Type

	checker *checker
}

type checker struct {
	Options
	program *Program
	diags   *source.Diagnostics
	layout  *layout.Engine

	// The library's scope encloses the file's.
	library, file *scope
	context
	shared *sharedLibrary // nil in the library's own checker

	loaded  map[string]bool // the library names that have been looked up
	serials map[string]int  // how many structs, enums and hidden globals have had each name
	// depths says how deeply each struct is nested. It is above 0 once the definition has begun.
	depths map[*types.StructDecl]int
	// members counts those of each struct and of the structs in it.
	members   map[*types.StructDecl]int
	soaArrays map[string]*types.Type // by mangled name: see asArrays
	texts     map[string]*Variable
	pending   []*Function // instances of templates whose bodies are yet to be checked
	instances int
}

// A context is where the checker is. It is set aside to check a template or a part of the library.
type context struct {
	scope     *scope
	body      *body // nil outside functions
	inLibrary bool
	// failed, if it is set, replaces reporting errors: something is only being tried.
	failed        *bool
	substitutions int // how many templates' signatures are being worked out

	initializing *Variable // the variable whose initializer is being checked
	callee       string    // the name that is being resolved as the callee of a call
}

func newChecker(options Options, diags *source.Diagnostics) *checker {
	c := &checker{
		Options: options, diags: diags, layout: layout.New(options.Lanes),
		loaded: map[string]bool{}, soaArrays: map[string]*types.Type{}, serials: map[string]int{},
		depths: map[*types.StructDecl]int{}, members: map[*types.StructDecl]int{}, texts: map[string]*Variable{},
	}
	c.program = &Program{checker: c}
	c.library = &scope{tags: map[string]*types.Type{}}
	c.file = &scope{parent: c.library}
	c.scope = c.file
	c.declareBuiltins()
	return c
}

// File checks a file.
func File(file *syntax.File, options Options, diags *source.Diagnostics) *Program {
	c := newChecker(options, diags)
	c.shared = getSharedLibrary(options)
	if c.Info != nil {
		c.Info.checker = c
	}
	for _, declaration := range file.Declarations {
		c.declaration(declaration)
	}
	for _, name := range file.ExportedTypes {
		c.exportType(name)
	}
	c.definePending()
	return c.program
}

// within runs check in another context.
func (c *checker) within(other context, check func()) {
	saved := c.context
	c.context = other
	check()
	c.context = saved
}

// errorf reports an error, and what led to it if it is in a template.
func (c *checker) errorf(pos source.Pos, format string, args ...any) {
	if c.failed != nil {
		*c.failed = true
		return
	}
	c.diags.Errorf(pos, format, args...)
	if c.body != nil && c.body.function.declared.requested.IsValid() {
		f := c.body.function
		c.notef(f.declared.requested, "in %s, first used here", f.instanceName())
	}
}

func (c *checker) warnf(pos source.Pos, format string, args ...any) {
	if c.failed == nil {
		c.diags.Warnf(pos, format, args...)
	}
}

// notef adds a note to the last error, if there is a position to point at.
func (c *checker) notef(pos source.Pos, format string, args ...any) {
	if c.failed == nil && pos.IsValid() {
		c.diags.Notef(pos, format, args...)
	}
}

// serial returns how many times it has been called with that name before. The library's numbers
// are negative, to differ from a program's.
func (c *checker) serial(name string) int {
	c.serials[name]++
	if c.inLibrary {
		return -c.serials[name]
	}
	return c.serials[name] - 1
}

func uniform(kind types.Kind) *types.Type { return types.Basic(kind, types.Uniform) }

func invalid() *types.Type { return uniform(types.Invalid) }

func isInvalid(t *types.Type) bool { return t.Kind == types.Invalid }

func variabilityOf(varying bool) types.Variability {
	if varying {
		return types.Varying
	}
	return types.Uniform
}

// stored returns the type that stores a t in memory or in a call: a reference is a uniform pointer.
func stored(t *types.Type) *types.Type {
	if t.Kind == types.Reference {
		return &types.Type{Kind: types.Pointer, Variability: types.Uniform, Elem: t.Elem} // never a slice
	}
	return t
}

func quote(name string) string { return strconv.Quote(name) }

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
