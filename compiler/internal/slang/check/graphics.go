// This file reads what a declaration says to a GPU's pipeline.

package check

import (
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/ir"
)

// getInterpolation returns the value of an ir.Interpolation decoration. Of two modifiers that
// conflict, it keeps the one that takes precedence in HLSL.
func getInterpolation(modifiers syntax.Modifiers) (mode ir.InterpolationMode) {
	if modifiers.Has(syntax.Flat | syntax.PerVertex) {
		mode = ir.Flat
	} else if modifiers.Has(syntax.NoPerspective) {
		mode = ir.NoPerspective
	}
	if modifiers.Has(syntax.PerSample) {
		mode |= ir.PerSample
	} else if modifiers.Has(syntax.Centroid) {
		mode |= ir.Centroid
	}
	return mode
}

// modifierAttributes has the modifiers that lowering receives as attributes with no arguments.
var modifierAttributes = [...]struct {
	modifiers syntax.Modifiers
	name      string
}{
	{syntax.Coherent | syntax.Volatile, "__coherent"}, {syntax.Volatile, "__volatile"}, {syntax.Precise, "__precise"},
	{syntax.PerVertex, "__per_vertex"}, {syntax.ActualGlobal, "__actual_global"},
}

// pipelineAttributes returns, as attributes, the modifiers and suffixes that only a back end acts on.
func (c *checker) pipelineAttributes(h *syntax.Header) (list []Attribute) {
	add := func(name string, arguments ...any) {
		list = append(list, Attribute{Name: name, Pos: h.Pos(), Arguments: arguments})
	}
	if interpolation := getInterpolation(h.Modifiers); interpolation != 0 {
		add("__interpolation", interpolation)
	}
	for _, row := range modifierAttributes {
		if h.Modifiers.Has(row.modifiers) {
			add(row.name)
		}
	}
	list = append(list, getInterfaceAttributes(h)...)
	if h.Register != nil {
		add("register", strings.Join(h.Register, " "))
	}
	if h.PackOffset != "" {
		add("vk_offset", c.u.IntConstant(packedOffset(h.PackOffset)))
	}
	return list
}

// packedOffset returns the bytes before an offset such as "c1y": a row of 16, and a word in it.
func packedOffset(lvalue string) int {
	row, word := 0, 0
	for _, letter := range strings.ToLower(lvalue[1:]) {
		if '0' <= letter && letter <= '9' {
			row = min(row*10+int(letter-'0'), 1<<20)
		} else {
			word = max(strings.IndexRune("xyzw", letter), 0)
		}
	}
	return 16*row + 4*word
}

func isSystemSemantic(semantic string) bool {
	return strings.HasPrefix(strings.ToUpper(semantic), "SV_")
}

// isVaryingGlobal reports whether a global is declared as an input or an output of the stage, as in GLSL.
func isVaryingGlobal(n *syntax.VarDecl) bool {
	return n.Modifiers.Has(syntax.In|syntax.Out) && !n.Modifiers.Has(syntax.Uniform|syntax.GroupShared) && (n.Value == nil || !isConstant(n))
}

// isStaticInput reports whether a static variable starts as the system value that its semantic names.
func isStaticInput(n *syntax.VarDecl) bool {
	return isSystemSemantic(n.Semantic) && n.Value == nil && storageOf(n) == Private
}

// isSkippedEntryPoint reports whether e is an entry point that was not asked for, of a stage whose library
// is left out. It is not checked, so that the file's other shaders can still be compiled.
func (c *checker) isSkippedEntryPoint(e *entity) bool {
	if e.kind != functionEntity || len(c.Entries) == 0 || slices.ContainsFunc(c.Entries, func(r EntryRequest) bool { return r.Name == e.name }) {
		return false
	}
	return slices.ContainsFunc(e.node.Head().Attributes, func(a *syntax.Attribute) bool {
		if a.Name != "shader" || len(a.Arguments) != 1 {
			return false
		}
		stage, ok := a.Arguments[0].(*syntax.StringLiteral)
		return ok && !ir.SupportedStages.Contains(ir.ParseStage(stage.Value))
	})
}

// checkDerivativeGroup checks that a compute shader's threads can be neighbors in the way it asks for.
func (c *checker) checkDerivativeGroup(entry *EntryPoint) {
	quads, linear := findAttribute(entry.Callee.Function, "DerivativeGroupQuad"), findAttribute(entry.Callee.Function, "DerivativeGroupLinear")
	switch size := entry.NumThreads; {
	case entry.Stage != ir.ComputeStage:
	case quads != nil && linear != nil:
		c.errorf(linear.Pos, "an entry point can be only one of [DerivativeGroupQuad] and [DerivativeGroupLinear]")
	case quads != nil && (size[0]%2 != 0 || size[1]%2 != 0):
		c.errorf(quads.Pos, "[DerivativeGroupQuad] needs the first two of numthreads to be multiples of 2, not %d and %d", size[0], size[1])
	case linear != nil && (size[0]%4)*(size[1]%4)*(size[2]%4)%4 != 0:
		c.errorf(linear.Pos, "[DerivativeGroupLinear] needs numthreads to make a multiple of 4 in all, and %d by %d by %d does not", size[0], size[1], size[2])
	}
}
