// Package shading writes WGSL, GLSL, HLSL, Metal and CUDA. One printer walks the
// legalized IR for all of them, and calls a dialect only for types, declarations and textures.
//
// docs/gpu.md describes the IR that it takes.
package shading

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

// A dialect is the code that differs between the languages. A language has the data.
type dialect interface {
	// typeName formats any type but a struct or a resource.
	typeName(t *ir.Inst) string
	// declaration formats a name with its type, as a field or a parameter has it.
	declaration(t *ir.Inst, name string) string
	// number formats a constant whose digits alone would have another type.
	number(t *ir.Inst, digits string) string
	// global declares one that is not an input or an output.
	global(g *ir.Inst)
	// entryPoint prints its signature and the opening brace, and names its inputs and outputs.
	entryPoint(f *ir.Inst, stage ir.Stage, variables []*ir.Inst)
	// adaptIntrinsicTemplate adapts entry, from the language's table, to the operands of inst, and declares what it needs.
	adaptIntrinsicTemplate(inst *ir.Inst, entry codeTemplate) codeTemplate
	// overrideOperation returns a template for op on operands of type t, if the usual one does not apply.
	overrideOperation(op ir.Op, t *ir.Inst) (codeTemplate, bool)
	getBitcastTemplate(from, to *ir.Inst) codeTemplate
	// formatHintAttribute returns the attribute for a control flow hint, or "" if the language has none.
	formatHintAttribute(hint string) string
	// enableWaveExtensions adds the directives that the wave operations in code need.
	enableWaveExtensions(code string)
}

type line struct {
	text   string
	indent int
	pos    source.Pos
}

type printer struct {
	dialect
	// cpp is the dialect, if it is one of C++.
	cpp      cppDialect
	language *language
	module   *ir.Module
	layout   *analysis.Layout
	target   ir.Target
	diags    *source.Diagnostics
	// directives open the file. Types and then lines follow.
	directives   []string
	definitions  []string
	types, lines []line
	indent       int
	pos          source.Pos

	namer
	// extraKeywords and extraLibraryNames are those that a dialect computes.
	extraKeywords     string
	extraLibraryNames []string
	values            map[*ir.Inst]expr
	// defined has the types that have been printed, and checkedTypes those checked against WGSL's limits.
	defined, checkedTypes map[*ir.Inst]bool
	// accessesMemory marks the functions that access anything but their own variables and arguments.
	accessesMemory map[*ir.Inst]bool
	// reorderingVendor is the suffix of the GLSL extension for hit objects, once that is chosen.
	reorderingVendor string
	// interfaceStructs has the name of each struct that HLSL declares for stage variables, by its fields.
	interfaceStructs map[string]string
	// features are those that WGSL requires of a device.
	features map[string]bool
	// sampledTextures are used with a sampler, and queriedBuffers have their lengths queried.
	sampledTextures, queriedBuffers map[*ir.Inst]bool
	body
}

// Print returns a module in the language of its Target. The layout is only for WGSL.
func Print(m *ir.Module, diags *source.Diagnostics) (*source.Listing, *protocol.WebGPULayout) {
	p := &printer{module: m, layout: analysis.NewLayout(m), target: m.Target, diags: diags, values: map[*ir.Inst]expr{}}
	p.defined, p.checkedTypes, p.accessesMemory = map[*ir.Inst]bool{}, map[*ir.Inst]bool{}, map[*ir.Inst]bool{}
	if p.language = languages[m.Target]; p.language == nil {
		diags.Errorf(p.pos, "internal error: no language is defined for the target %q", m.Target)
		return &source.Listing{}, nil
	}
	p.dialect = p.language.newDialect(p)
	p.cpp, _ = p.dialect.(cppDialect)
	p.nameSymbols()
	for _, g := range p.listGlobals() {
		if !isStageVariable(g) {
			p.pos, p.values[g] = g.Pos, named(p.names[g])
			p.global(g)
		}
	}
	for _, f := range analysis.NewCallGraph(m).BottomUp {
		if !ir.IsInitializer(f) {
			p.function(f)
		}
	}
	if dialect, ok := p.dialect.(cuda); ok {
		dialect.addPrelude()
	}
	if dialect, ok := p.dialect.(wgsl); ok {
		return p.listing(), dialect.describeLayout()
	}
	return p.listing(), nil
}

func isStageVariable(g *ir.Inst) bool {
	return ir.SpaceOf(g) == ir.InputSpace || ir.SpaceOf(g) == ir.OutputSpace
}

// listGlobals returns the bound ones first, in the order of their bindings.
func (p *printer) listGlobals() []*ir.Inst {
	all := slices.DeleteFunc(slices.Collect(p.module.Root.Children()), func(g *ir.Inst) bool { return g.Op != ir.Global })
	rank := func(g *ir.Inst) int64 {
		if set, index := ir.BindingOf(g); g.Has(ir.BoundAt) {
			return int64(set)<<31 + int64(index)
		}
		return 1 << 62
	}
	slices.SortStableFunc(all, func(a, b *ir.Inst) int { return cmp.Compare(rank(a), rank(b)) })
	return all
}

func (p *printer) listing() *source.Listing {
	var all []line
	for _, directive := range p.directives {
		all = append(all, line{text: directive})
	}
	text, wasBlank := &source.Listing{}, true
	for _, l := range slices.Concat(all, p.types, []line{{}}, p.lines) {
		if l.text != "" || !wasBlank {
			text.From(l.pos)
			text.WriteString(strings.Repeat("    ", l.indent) + l.text + "\n")
		}
		wasBlank = l.text == ""
	}
	return text
}

func (p *printer) line(text string) { p.lines = append(p.lines, line{text, p.indent, p.pos}) }

func (p *printer) linef(format string, args ...any) { p.line(fmt.Sprintf(format, args...)) }

// require adds a directive, once.
func (p *printer) require(directive string) {
	if !slices.Contains(p.directives, directive) {
		p.directives = append(p.directives, directive)
	}
}

// define adds, once, some lines that functions rely on.
func (p *printer) define(text string) {
	if slices.Contains(p.definitions, text) {
		return
	}
	p.definitions = append(p.definitions, text)
	for each := range strings.SplitSeq("\n"+text, "\n") {
		p.types = append(p.types, line{text: each})
	}
}

// reportUnsupported reports an unsupported feature, and returns a placeholder for its text.
func (p *printer) reportUnsupported(subject string) string {
	p.diags.Errorf(p.userPos(), "%s has no %s", p.target.Title(), subject)
	return "?"
}

// checkLimit reports a value that exceeds a limit of the language or of its usual compiler.
func (p *printer) checkLimit(subject string, value, maximum int) {
	if value > maximum {
		p.diags.Errorf(p.userPos(), "in %s, %s may be at most %d", p.target.Title(), subject, maximum)
	}
}

func (p *printer) userPos() source.Pos {
	if p.at != nil {
		return analysis.UserPos(p.at)
	}
	return p.pos
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func getStringDecoration(i *ir.Inst, kind ir.DecorationKind) string {
	value, _ := i.Decoration[string](kind)
	return value
}

func getIntDecoration(i *ir.Inst, kind ir.DecorationKind) int {
	n, _ := i.Decoration[int](kind)
	return n
}

// formatType returns the name of a type, and defines it if necessary.
func (p *printer) formatType(t *ir.Inst) string {
	switch {
	case t.Op != ir.Struct:
		return p.typeName(t)
	case getStringDecoration(t, ir.Wrapper) == ir.AtomicWrapper:
		return "atomic<" + p.formatType(t.First().Arg(1)) + ">"
	case p.cpp != nil && p.cpp.formatDescriptorType(t) != "":
		return p.cpp.formatDescriptorType(t)
	case analysis.GetRayObjectClass(t) != 0:
		return p.dialect.(stageDialect).formatRayType(t)
	case !p.defined[t]:
		p.defined[t] = true
		definition := []line{{}, {"struct " + p.names[t] + " {", 0, t.Pos}}
		for member := range t.Children() {
			definition = append(definition, line{p.field(member), 1, member.Pos})
		}
		p.types = append(append(p.types, definition...), line{p.language.structEnd, 0, t.Pos})
	}
	return p.names[t]
}

func (p *printer) field(member *ir.Inst) string {
	t, prefix := member.Arg(1), ""
	if alignment, ok := member.Decoration[int](ir.Aligned); ok {
		prefix = fmt.Sprintf("@align(%d) ", alignment)
	}
	if element, _ := splitArrayType(t); element.Op == ir.Matrix && p.language.matrixQualifier != "" {
		prefix = p.language.matrixQualifier
	}
	return prefix + p.declaration(t, p.names[member]) + p.language.fieldEnd
}

// splitArrayType splits an array type as C declares it.
func splitArrayType(t *ir.Inst) (element *ir.Inst, brackets string) {
	for ; t.Op == ir.Array || t.Op == ir.OpenArray; t = t.Arg(0) {
		if brackets += "["; t.Op == ir.Array {
			brackets += fmt.Sprint(t.Length())
		}
		brackets += "]"
	}
	return t, brackets
}

// formatCDeclaration is declaration for GLSL and HLSL.
func (p *printer) formatCDeclaration(t *ir.Inst, name string) string {
	if t.Op == ir.PointerTo {
		return "inout " + p.formatCDeclaration(t.Arg(0), name)
	}
	element, brackets := splitArrayType(t)
	return p.formatType(element) + " " + name + brackets
}

// getDescriptorType returns the type of one descriptor of a global, and the brackets if it has several.
func getDescriptorType(g *ir.Inst) (t *ir.Inst, brackets string) {
	if t = g.Arg(0); !g.Has(ir.Descriptors) {
		return t, ""
	}
	_, all := splitArrayType(t)
	return t.Arg(0), all[:1+strings.Index(all, "]")]
}

// initializer returns the text of a constant's value.
func (p *printer) initializer(g *ir.Inst) string {
	for inst := range g.Arg(1).Insts() {
		if inst.Op != ir.Return {
			e := p.expression(inst)
			e.isSimple = true
			p.values[inst] = e
		}
	}
	return p.take(ir.InitialValue(g)).text
}

func (p *printer) function(f *ir.Inst) {
	defer p.scope()()
	p.body, p.pos = body{structure: analysis.GetStructure(f)}, f.Pos
	p.lines = append(p.lines, line{})
	if stage, ok := f.Decoration[ir.Stage](ir.Entry); ok {
		p.entryPoint(f, stage, p.listStageVariables(f, stage))
	} else {
		p.signature(f)
	}
	p.arm(p.structure.Body.Arms[0])
	if last := len(p.lines) - 1; p.lines[last].text == "return;" {
		p.lines = p.lines[:last]
	}
	p.pos = f.Pos
	p.line("}")
	p.accessesMemory[f], p.at = p.hasMemoryAccess, nil
}

// listStageVariables returns the inputs and outputs of an entry point, and reports the unsupported system values.
func (p *printer) listStageVariables(f *ir.Inst, stage ir.Stage) []*ir.Inst {
	variables := slices.DeleteFunc(p.listGlobals(), func(g *ir.Inst) bool { return !isStageVariable(g) || !ir.BelongsToEntry(g, f) })
	for _, g := range variables {
		if builtIn := getBuiltIn(g, stage); !g.Has(ir.AtLocation) && builtIn.Value != ir.NoSystemValue && p.language.getBuiltInName(builtIn) == "" {
			p.diags.Errorf(g.Pos, "%s does not support %s in a %s shader", p.target.Title(), builtIn.Value.Semantic(), stage)
		}
	}
	return variables
}

func (p *printer) signature(f *ir.Inst) {
	var params []string
	for _, param := range f.First().Params() {
		name := p.reserveName(cmp.Or(param.Name(), "value"))
		params, p.values[param] = append(params, p.declaration(param.Type(), name)), named(name)
		if param.Type().Op == ir.PointerTo && p.language.hasPointerParameters {
			p.values[param] = expr{text: "*" + name, level: unary, isSimple: true}
		}
	}
	for _, c := range p.listFunctionCaptures(f) {
		params = append(params, c.parameter)
	}
	switch result, head := f.Type().ResultType(), p.names[f]+"("+strings.Join(params, ", ")+")"; {
	case p.language.hasWGSLLimits && len(params) > maxWGSLParameters:
		p.checkLimit("the number of a function's parameters", len(params), maxWGSLParameters)
	case !p.language.hasDeclarationKeywords:
		p.line(p.language.functionQualifier + when(f.Has(ir.NoInline), p.language.noInlineAttribute) + p.formatType(result) + " " + head + " {")
	case result.Op == ir.Void:
		p.line("fn " + head + " {")
	default:
		p.line("fn " + head + " -> " + p.formatType(result) + " {")
	}
}

// parameterList prints a signature, with a line for each parameter if there are several.
func (p *printer) parameterList(head string, params []line, tail string) {
	if len(params) == 1 {
		head, params = head+params[0].text, nil
	}
	if len(params) == 0 {
		p.line(head + tail)
		return
	}
	p.line(head)
	for n, param := range params {
		p.lines = append(p.lines, line{param.text + when(n < len(params)-1, ","), 1, param.pos})
	}
	p.line(tail)
}

func getBuiltIn(g *ir.Inst, stage ir.Stage) ir.BuiltIn {
	builtIn, _ := ir.SystemValueOf(getStringDecoration(g, ir.Semantic)).FindBuiltIn(stage, ir.SpaceOf(g) == ir.OutputSpace)
	return builtIn
}

// getScalarName returns the name that GLSL and HLSL share, and what starts GLSL's vectors of it.
func getScalarName(t *ir.Inst) (name, prefix string) {
	switch t.Op {
	case ir.Void:
		return "void", ""
	case ir.Bool:
		return "bool", "b"
	case ir.I32:
		return "int", "i"
	case ir.U32:
		return "uint", "u"
	case ir.F32:
		return "float", ""
	case ir.F64:
		return "double", "d"
	case ir.F16:
		return "float16_t", "f16"
	}
	return fmt.Sprintf("%sint%d_t", when(t.IsUnsigned(), "u"), t.Width()), t.Op.String()
}
