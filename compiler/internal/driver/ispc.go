package driver

// This file drives the ISPC front end.

import (
	"cmp"
	"slices"
	"sync"

	"github.com/lanewise/lanewise/compiler/internal/ispc/check"
	"github.com/lanewise/lanewise/compiler/internal/ispc/lower"
	"github.com/lanewise/lanewise/compiler/internal/ispc/stdlib"
	"github.com/lanewise/lanewise/compiler/internal/ispc/syntax"
	"github.com/lanewise/lanewise/compiler/internal/preprocess"
	"github.com/lanewise/lanewise/internal/buildconfig"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
)

func (c *compilation) readISPC() unit {
	var programs []*check.Program
	for _, name := range c.sourceNames() {
		file, _ := c.open(name)
		programs = append(programs, c.checkISPC(file, c.request.Lanes))
	}
	if c.failed() {
		return unit{}
	}
	if !c.isRequested(protocol.Object) {
		c.result.Plan = c.planISPC(programs)
	}
	c.noteISPCTypes(programs)
	module, lowerer := c.lowerISPC(programs, c.request.Threads)
	if c.tasksGain(module, lowerer.Tasks) {
		module, lowerer = c.lowerISPC(programs, true)
	}
	c.describeISPC(programs, lowerer)
	if c.request.KeepUnused {
		lowerer.KeepUnused()
	} else if c.request.AllowUndefined {
		lowerer.KeepExternal()
	}
	c.checkEntry(declaredNames(lowerer.Exports))
	return unit{module, lowerer}
}

func (c *compilation) lowerISPC(programs []*check.Program, threads bool) (*ir.Module, *lower.Lowerer) {
	module := c.newModule()
	module.Shared = threads
	lowerer := lower.New(module, programs, c.diags)
	lowerer.AllowsUndefined = c.allowsUndefined()
	if buildconfig.HasDebugging && (c.request.Debug || c.request.Instrument == protocol.Steps) {
		c.symbols = lowerer.Describe()
	}
	lowerer.LowerExports()
	return module, lowerer
}

func (c *compilation) checkISPC(file *source.File, lanes int) *check.Program {
	tokens := preprocess.Run(file, preprocess.Options{
		Open:             c.open,
		OpenIgnoringCase: c.openIgnoringCase,
		IncludeDirs:      c.request.IncludeDirs,
		Builtin:          stdlib.Header,
		Defines:          slices.Concat(stdlib.Defines(lanes), c.request.Defines),
		Info:             c.records.preprocessor,
	}, c.diags)
	options := check.Options{Lanes: lanes, DisableAssertions: c.request.DisableAssertions, Info: c.records.ispc}
	return check.File(syntax.Parse(tokens, stdlib.IsType, c.diags), options, c.diags)
}

func declaredNames(functions []*check.Function) (names []string) {
	for _, f := range functions {
		names = append(names, f.Name)
	}
	return names
}

// checkEntry refuses an entry that is none of the exports, or that is to be run and cannot be.
func (c *compilation) checkEntry(exports []string) {
	switch entry := c.request.Entry; {
	case entry == "":
	case !slices.Contains(exports, entry):
		c.rejectRequest("the entry %q is not an exported function%s", entry, c.diags.DidYouMean(entry, slices.Values(exports)))
	case c.request.Run && c.result.Plan == nil:
		c.rejectRequest("the entry %q cannot be run: it must have no parameters, or those of %q", entry, imageDeclaration)
	}
}

// ispcLibrary returns the library for a module that no ISPC program was lowered into. It is
// made when it is first used, by which time the module's gang size is settled.
func (c *compilation) ispcLibrary(m *ir.Module) lazyLibrary {
	return sync.OnceValue(func() *lower.Lowerer {
		empty := c.checkISPC(&source.File{Name: "library", Library: true}, m.Lanes)
		return lower.New(m, []*check.Program{empty}, c.diags)
	})
}

type lazyLibrary func() *lower.Lowerer

func (l lazyLibrary) Library(name string, params ...*ir.Inst) *ir.Inst {
	return l().Library(name, params...)
}

func (l lazyLibrary) ExportAllocator() { l().ExportAllocator() }

// planISPC finds the exports that can be run: main and image, or the one that the request names.
func (c *compilation) planISPC(programs []*check.Program) *protocol.RunPlan {
	var plan protocol.RunPlan
	entry := c.request.Entry
	for _, program := range programs {
		for _, f := range program.Functions {
			signature := f.Type.Signature
			switch {
			case f.Body == nil || f.Static && !signature.Export || f.Name != entry && (entry != "" || f.Name != "main" && f.Name != "image"):
			case signature.Export && f.Name != "image" && len(signature.Parameters) == 0:
				plan.Main = f.Name
			case signature.Export && drawsImage(signature):
				plan.Image = f.Name
			case entry == "" && f.Name == "main":
				c.diags.Warnf(f.Pos, "this function will not be run, as it is not \"export void main()\"")
			case entry == "" && signature.Export:
				c.diags.Warnf(f.Pos, "this function will not be run, as it is not %q", imageDeclaration)
			}
		}
	}
	if cmp.Or(plan.Main, plan.Image) != "" {
		return &plan
	}
	return nil
}

const imageDeclaration = "export void image(uniform int width, uniform int height, uniform float time, uniform uint32 pixels[])"

func drawsImage(signature *types.Signature) bool {
	isWord := func(t *types.Type) bool { return t.IsUniform() && t.Kind.IsInteger() && t.Kind.Bits() == 32 }
	p := signature.Parameters
	return len(p) == 4 && isWord(p[0].Type) && isWord(p[1].Type) && p[2].Type.Kind == types.Float && p[3].Type.Kind == types.Pointer
}
