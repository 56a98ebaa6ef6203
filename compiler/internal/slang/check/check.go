// Package check finds the errors in a Slang program, and turns it into a typed tree in which every
// conversion, overload, generic argument and witness is explicit.
//
// Whatever has had an error reported gets the invalid type, and nothing more is said about it.
package check

import (
	"fmt"
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/slang/stdlib"
	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

// Options are the settings that change what a program means.
type Options struct {
	// Open returns the file at a cleaned, slash-separated path, for imports and includes. It may be nil.
	Open func(path string) (*source.File, bool)
	// OpenIgnoringCase is tried for a file that is found nowhere else. It reports at pos, and may be nil.
	OpenIgnoringCase func(paths []string, pos source.Pos) *source.File
	IncludeDirs      []string
	Defines          []string
	// Version is the language version of files that name none: 2025, 2026, or 0 for the legacy one.
	Version int
	// Entries names the entry points. With none, they are the functions marked [shader] or [numthreads].
	Entries []EntryRequest
	// DefaultEntry, if a function has that name, is the entry point when none is named or marked.
	DefaultEntry string
	// Linked are the input files after the first.
	Linked []*source.File
	// These are protocol.Request's.
	UnscopedEnums, ZeroInitialize, DisableShortCircuit bool
	// Stage is that of an entry point that does not say.
	Stage ir.Stage
	// Target selects the case of each __target_switch: "spirv", "wgsl", "glsl", "hlsl", or "" for the CPU.
	Target string
	// Capabilities are further labels that a __target_switch prefers to the target's own.
	Capabilities []string
	// Conformances are each "Type:Interface" or "Type:Interface=ID".
	Conformances []string
	// GlobalArguments and EntryArguments name the types or values of the global generic parameters,
	// and of a generic entry point's, in order.
	GlobalArguments, EntryArguments []string
	// Info, which may be nil, records what each name means.
	Info *Info
}

// An EntryRequest names an entry point. Stage and Arguments override those of Options.
type EntryRequest struct {
	Name      string
	Stage     ir.Stage
	Arguments []string
}

// A Program is a checked file and all that it imports. If errors were reported, its tree is not fit
// for lowering.
type Program struct {
	Terms       *slang.Universe
	EntryPoints []*EntryPoint
	// Globals are those of the program's modules and of the library's that it imports, in order,
	// imported modules first. Static locals and members are reached through their uses.
	Globals []*Variable
	// Parameters are those of Globals that the host supplies or may specialize, in binding order.
	Parameters []*Variable
	// KeepStructs asks lowering for each of Structs, even if nothing uses it.
	KeepStructs bool
	// Structs and Functions are the program's own that are not generic.
	Structs   []*Struct
	Functions []*Function
	// Conformances are those that Options names and then the program's own that are not generic.
	Conformances []Linked
	// Differentiates reports that the program has an fwd_diff or a bwd_diff.
	Differentiates bool
	// DependsOnTarget reports that the program has a __target_switch or inline target code.
	DependsOnTarget bool
	// HasDeferredErrors reports that some declarations can be lowered only to an error.
	HasDeferredErrors bool

	checker *checker
}

type checker struct {
	Options
	program *Program
	diags   *source.Diagnostics
	u       *slang.Universe
	context
	derivatives
	formats
	deferredErrors
	hiddenCounters

	library       *scope             // encloses every module's
	root          *entity            // the namespace that all modules share
	modules       map[string]*module // by path
	loaded        []*module          // imported ones first
	mainModule    *module
	inputModules  []*module               // the main module, and those of Options.Linked
	extensions    []*entity               // the modules' own
	exports       map[string][]*entity    // what an extern declaration of that name may stand for
	operators     map[string]bool         // the names of those that the modules overload
	typeParams    int                     // how many global generic parameters have been declared
	importedFiles map[string]*source.File // by the name that each was first imported with

	libraryExtensions map[*stdlib.Extension]*entity
	conjunctions      map[*slang.Term]*conjunction // by the pack of their parts
	activeSearches    map[search]bool              // the conformances that are being looked for
	isDiscarded       map[syntax.Expr]bool         // those whose values are not used
	bodies            []*body                      // of the program's own functions and lambdas, for checkFlow
	hasData           map[*Struct]bool             // caches needsValue
	// provisionalResults counts the results computed while a declaration was half checked, which must not be cached.
	provisionalResults int
	depth              int // of declarations that wait for one another
	lambdas            int
	unrolled           int // iterations of $for loops
	expansions         int
}

// A context is where the checker is. It is set aside to check another declaration on demand.
type context struct {
	scope     *scope
	body      *body       // nil outside functions
	expansion *expansion  // nil outside "expand"
	isInCase  bool        // in the value of a case of an enum, where other cases are plain integers
	tried     syntax.Expr // the call that follows "try"
	// nonEmptyCounts has the count of the pack of each enclosing __packBranch, in its non-empty branch.
	nonEmptyCounts []*slang.Term
	isPostfix      bool // while the operator of "x++" is looked for
	// failed, if it is set, replaces reporting errors: something is only being tried.
	failed *bool
	trial  *caseTrial // nil unless a case of a __target_switch is being tried
}

// Limits, past which a program is rejected.
const (
	maxDependencyDepth = 150 // of declarations, each of which needs the next
	maxTermDepth       = 100
	maxArrayLength     = 1 << 28
	maxUnrolled        = 10_000 // iterations of $for loops
	maxExpansions      = 10_000
)

// maxTypesVisited ends a walk over the parts of a type: a generic that holds ever larger instances
// of itself has no last part.
const maxTypesVisited = 10_000

// File checks a file and the modules that it imports.
func File(file *source.File, options Options, diags *source.Diagnostics) *Program {
	c := &checker{
		Options: options, diags: diags, u: slang.NewUniverse(),
		modules: map[string]*module{}, exports: map[string][]*entity{}, operators: map[string]bool{},
		importedFiles:     map[string]*source.File{},
		libraryExtensions: map[*stdlib.Extension]*entity{},
		conjunctions:      map[*slang.Term]*conjunction{}, activeSearches: map[search]bool{}, isDiscarded: map[syntax.Expr]bool{},
	}
	c.isPrinted, c.causes = map[syntax.Expr]bool{}, map[*progress]*Diagnostic{}
	c.countersByBuffer = map[*Variable]*Variable{}
	c.u.Member, c.u.Fold = c.conformanceMember, c.fold
	c.program = &Program{Terms: c.u, checker: c}
	c.library = &scope{module: &module{isLibrary: true}, env: &generics{}, names: map[string][]*entity{}}
	c.root = &entity{kind: namespaceEntity, members: map[string][]*entity{}}
	c.scope = c.library
	main := c.loadModule(file, source.Pos{})
	c.inputModules = slices.Insert(c.inputModules, 0, main)
	for _, m := range c.loaded {
		c.checkModule(m)
	}
	c.program.Parameters = c.listParameters()
	c.scope = main.scope
	if c.Info != nil {
		c.Info.checker, c.Info.main = c, main
	}
	c.findEntryPoints(main)
	c.linkConformances(main)
	c.addCounterParameters()
	c.reportCause(c.cause)
	c.checkIndirectFormats()
	c.checkFlow()
	return c.program
}

// Complete checks what is left to check of a *Function, *Struct, *Interface or *Conformance, and
// reports its deferred error, if it has one.
func (p *Program) Complete(declaration slang.Decl) {
	p.checker.reportCause(p.checker.isolate(func() { p.complete(declaration) }))
}

func (p *Program) complete(declaration slang.Decl) {
	switch d := declaration.(type) {
	case *Function:
		if d.entity != nil {
			p.checker.defineFunction(d.entity)
		}
	case *Struct:
		p.checker.fields(d.entity)
	case *Interface:
		p.checker.requirements(d.entity)
	case *Conformance:
		p.checker.completeConformance(d)
	}
}

// A progress is how far one step of checking a declaration has come.
type progress uint8

const (
	notStarted progress = iota
	inProgress
	finished
)

// once runs a step of checking in scope s, unless it has been started. It reports whether the step
// is finished: if not, the step needs its own result.
func (c *checker) once(p *progress, s *scope, pos source.Pos, step func()) bool {
	isFinished := c.onceIsolated(p, s, pos, step)
	c.propagate(c.causes[p])
	return isFinished
}

// onceIsolated is once, but does not propagate the step's deferred error.
func (c *checker) onceIsolated(p *progress, s *scope, pos source.Pos, step func()) bool {
	switch {
	case *p == inProgress:
		c.provisionalResults++
	case *p == notStarted && c.depth >= maxDependencyDepth:
		c.diags.Errorf(pos, "declarations depend on one another more than %d deep here", maxDependencyDepth)
	case *p == notStarted:
		*p = inProgress
		c.depth++
		if cause := c.isolate(func() { c.within(context{scope: s}, step) }); cause != nil {
			c.causes[p] = cause
		}
		c.depth--
		*p = finished
	}
	return *p == finished
}

// within runs check in another context.
func (c *checker) within(other context, check func()) {
	saved := c.context
	c.context = other
	check()
	c.context = saved
}

// try runs check with errors suppressed, and reports whether there were none.
func (c *checker) try(check func()) bool {
	failed, saved := false, c.failed
	c.failed = &failed
	check()
	c.failed = saved
	return !failed
}

func (c *checker) errorf(pos source.Pos, format string, args ...any) {
	if c.failed != nil {
		if c.trial != nil && c.failed == &c.trial.failed && !c.trial.failed {
			c.trial.reason = fmt.Sprintf(format, args...)
		}
		*c.failed = true
		return
	}
	if c.cause == nil {
		c.diags.Errorf(pos, format, args...)
	}
}

// fail reports an error, and returns an operand about which nothing more is said.
func (c *checker) fail(pos source.Pos, format string, args ...any) *operand {
	c.errorf(pos, format, args...)
	return c.invalid(pos)
}

func (c *checker) warnf(pos source.Pos, format string, args ...any) {
	if c.failed == nil && c.cause == nil {
		c.diags.Warnf(pos, format, args...)
	}
}

func (c *checker) warnWithIDf(id source.WarningID, pos source.Pos, format string, args ...any) {
	if c.failed == nil {
		c.diags.WarnWithIDf(id, pos, format, args...)
	}
}

// notef adds a note to the last error, if there is a position in the program to point at.
func (c *checker) notef(pos source.Pos, format string, args ...any) {
	if c.failed == nil && c.cause == nil && pos.InProgram() {
		c.diags.Notef(pos, format, args...)
	}
}
