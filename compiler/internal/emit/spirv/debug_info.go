package spirv

// This file writes NonSemantic.Shader.DebugInfo.100: source text, functions, scopes, lines and variables.
// Most variables are SSA values by now, so each gets a copy in memory that is stored at each of its
// ir.AssignmentNotes. Nothing loads the copies, so drivers remove them.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
)

// The instructions of the extended set.
var (
	debugInfoNone           = enumerant{name: "DebugInfoNone", number: 0}
	debugCompilationUnit    = enumerant{name: "DebugCompilationUnit", number: 1}
	debugTypeBasic          = enumerant{name: "DebugTypeBasic", number: 2}
	debugTypeArray          = enumerant{name: "DebugTypeArray", number: 5}
	debugTypeVector         = enumerant{name: "DebugTypeVector", number: 6}
	debugTypeFunction       = enumerant{name: "DebugTypeFunction", number: 8}
	debugTypeComposite      = enumerant{name: "DebugTypeComposite", number: 10}
	debugTypeMember         = enumerant{name: "DebugTypeMember", number: 11}
	debugGlobalVariable     = enumerant{name: "DebugGlobalVariable", number: 18}
	debugFunction           = enumerant{name: "DebugFunction", number: 20}
	debugLexicalBlock       = enumerant{name: "DebugLexicalBlock", number: 21}
	debugScope              = enumerant{name: "DebugScope", number: 23}
	debugLocalVariable      = enumerant{name: "DebugLocalVariable", number: 26}
	debugDeclare            = enumerant{name: "DebugDeclare", number: 28}
	debugExpression         = enumerant{name: "DebugExpression", number: 31}
	debugSource             = enumerant{name: "DebugSource", number: 35}
	debugFunctionDefinition = enumerant{name: "DebugFunctionDefinition", number: 101}
	debugSourceContinued    = enumerant{name: "DebugSourceContinued", number: 102}
	debugLine               = enumerant{name: "DebugLine", number: 103}
	debugEntryPoint         = enumerant{name: "DebugEntryPoint", number: 107}
	debugTypeMatrix         = enumerant{name: "DebugTypeMatrix", number: 108}
)

// The values of its operands.
const (
	debugInfoVersion, dwarfVersion, slangLanguage                    = 100, 5, 11
	booleanEncoding, floatEncoding, signedEncoding, unsignedEncoding = 2, 3, 4, 6
	structureTag, noFlags                                            = 1, 0
)

// maxStringLength is the most bytes in one OpString.
const maxStringLength = 4 * (maxWords - 8)

type debugInfo struct {
	set, unit *id
	mainPos   source.Pos
	sources   map[*source.File]*id
	types     map[*ir.Inst]*id
	// function describes the function being written. It is nil in the library's, which a debugger steps over.
	function *id
	// blocks are the function's lexical blocks, in source order.
	blocks   []lexicalBlock
	copies   map[variableKey]*variableCopy
	location debugLocation
}

type debugLocation struct {
	scope *id
	file  *source.File
	line  int32
}

type lexicalBlock struct {
	start, end source.Pos
	scope      *id
}

type variableKey struct {
	name string
	pos  source.Pos
	t    *ir.Inst
}

type variableCopy struct {
	address    *id
	isDeclared bool
}

func comparePositions(a, b source.Pos) int {
	return cmp.Or(strings.Compare(a.File.Name, b.File.Name), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
}

// addDebug appends an instruction of the set. An int operand becomes a constant, and a string an OpString.
func (e *emitter) addDebug(s section, op enumerant, operands ...operand) *id {
	all := []operand{e.debug.set, op}
	for _, o := range operands {
		switch value := o.(type) {
		case int:
			o = e.word(value)
		case int32:
			o = e.word(int(value))
		case string:
			o = e.declareOnce(debugStrings, "", "String", nil, text(value[:min(len(value), maxStringLength)]))
		}
		all = append(all, o)
	}
	return e.add(s, "ExtInst", e.typeOf(e.ir.Type(ir.Void)), e.newID(""), all...)
}

func (e *emitter) startDebugInfo(entries []*ir.Inst) {
	if !e.ir.HasDebugInfo || len(entries) == 0 || !entries[0].Pos.IsValid() {
		return
	}
	e.require("SPV_KHR_non_semantic_info")
	e.debug = &debugInfo{
		set:     e.declareOnce(imports, "debug_info", "ExtInstImport", nil, text("NonSemantic.Shader.DebugInfo.100")),
		mainPos: entries[0].Pos, sources: map[*source.File]*id{}, types: map[*ir.Inst]*id{},
	}
	e.debug.unit = e.addDebug(declarations, debugCompilationUnit, debugInfoVersion, dwarfVersion, e.describeSource(entries[0].Pos.File), slangLanguage)
}

// describeSource embeds the text of a file, in as many strings as it needs.
func (e *emitter) describeSource(file *source.File) *id {
	if e.debug.sources[file] != nil {
		return e.debug.sources[file]
	}
	rest := strings.ReplaceAll(strings.ToValidUTF8(file.Text, "?"), "\x00", "?")
	cutChunk := func() (chunk string) {
		end := min(len(rest), maxStringLength)
		for end < len(rest) && !utf8.RuneStart(rest[end]) {
			end--
		}
		chunk, rest = rest[:end], rest[end:]
		return chunk
	}
	e.debug.sources[file] = e.addDebug(declarations, debugSource, file.Name, cutChunk())
	for rest != "" {
		e.addDebug(declarations, debugSourceContinued, cutChunk())
	}
	return e.debug.sources[file]
}

// addDeclaration appends an instruction whose first operands are a name, one other, and a position.
func (e *emitter) addDeclaration(op enumerant, name string, second operand, pos source.Pos, rest ...operand) *id {
	if !pos.InProgram() {
		pos = e.debug.mainPos
	}
	return e.addDebug(declarations, op, append([]operand{name, second, e.describeSource(pos.File), pos.Line, pos.Column}, rest...)...)
}

func (e *emitter) describeType(t *ir.Inst) *id {
	if e.debug.types[t] == nil {
		e.debug.types[t] = e.newDebugType(t)
	}
	return e.debug.types[t]
}

func (e *emitter) newDebugType(t *ir.Inst) *id {
	switch {
	case t.Op == ir.PointerTo:
		return e.describeType(t.Arg(0))
	case t.Op == ir.Vector:
		return e.addDebug(declarations, debugTypeVector, e.describeType(t.Arg(0)), t.Length())
	case t.Op == ir.Matrix:
		return e.addDebug(declarations, debugTypeMatrix, e.describeType(t.ElementType()), t.Length(), e.value(e.ir.Ones(e.ir.Type(ir.Bool))))
	case t.Op == ir.Array:
		return e.addDebug(declarations, debugTypeArray, e.describeType(t.Arg(0)), t.Length())
	case t.IsBool():
		return e.addDebug(declarations, debugTypeBasic, "bool", 32, booleanEncoding, noFlags)
	case t.IsFloat():
		return e.addDebug(declarations, debugTypeBasic, e.typeOf(t).name, t.Width(), floatEncoding, noFlags)
	case t.IsUnsigned():
		return e.addDebug(declarations, debugTypeBasic, e.typeOf(t).name, t.Width(), unsignedEncoding, noFlags)
	case t.IsInteger():
		return e.addDebug(declarations, debugTypeBasic, e.typeOf(t).name, t.Width(), signedEncoding, noFlags)
	case t.Op != ir.Struct || t.Has(ir.Resource):
		return e.addDeclaration(debugTypeComposite, t.Name(), structureTag, t.Pos, e.debug.unit, "@"+t.Name(), e.addDebug(declarations, debugInfoNone), noFlags)
	}
	var members []operand
	bitCount := 0
	for member := range t.Children() {
		bitSize := 8 * e.layout.Size(member.Arg(1))
		members = append(members, e.addDeclaration(debugTypeMember, member.Key(), e.describeType(member.Arg(1)), t.Pos, bitCount, bitSize, noFlags))
		bitCount += bitSize
	}
	return e.addDeclaration(debugTypeComposite, t.Name(), structureTag, t.Pos, append([]operand{e.debug.unit, t.Name(), bitCount, noFlags}, members...)...)
}

// describeFunction declares the copies of the variables of f and its scopes. It follows the last OpVariable.
func (e *emitter) describeFunction(f *ir.Inst) {
	d := e.debug
	if d == nil {
		return
	}
	d.function, d.blocks, d.copies = nil, nil, map[variableKey]*variableCopy{}
	if !f.Pos.InProgram() {
		return
	}
	var scopeNotes []*ir.Inst
	for inst := range f.Insts() {
		if !inst.IsNote() || !inst.Pos.InProgram() {
			continue
		}
		if inst.NoteKind() == ir.ScopeNote {
			scopeNotes = append(scopeNotes, inst)
		} else if key := getVariableKey(inst); d.copies[key] == nil {
			d.copies[key] = &variableCopy{address: e.add(functions, "Variable", e.pointerTo("Function", e.typeOf(key.t)), e.newID("debug_"+key.name), "Storage.Function")}
		}
	}
	signature := []operand{noFlags}
	for _, t := range f.Type().Args() {
		if t.Op == ir.Void {
			signature = append(signature, e.typeOf(t))
		} else {
			signature = append(signature, e.describeType(t))
		}
	}
	d.function = e.addDeclaration(debugFunction, f.Name(), e.addDebug(declarations, debugTypeFunction, signature...), f.Pos,
		d.unit, f.Name()+"_"+strconv.Itoa(int(e.ids[f].number)), noFlags, f.Pos.Line)
	if f.Has(ir.Entry) {
		e.addDebug(declarations, debugEntryPoint, d.function, d.unit, "lanewise", "")
	}
	slices.SortFunc(scopeNotes, func(a, b *ir.Inst) int { return comparePositions(a.Pos, b.Pos) })
	for _, note := range slices.CompactFunc(scopeNotes, func(a, b *ir.Inst) bool { return a.Pos == b.Pos }) {
		scope := e.addDebug(declarations, debugLexicalBlock, e.describeSource(note.Pos.File), note.Pos.Line, note.Pos.Column, d.findScope(note.Pos))
		d.blocks = append(d.blocks, lexicalBlock{note.Pos, getNotedPosition(note, 0), scope})
	}
	e.setPosition(f.Pos)
	e.emitDebugLocation(f)
	e.addDebug(functions, debugFunctionDefinition, d.function, e.ids[f])
}

// getNotedPosition returns the position whose line is value n of a note, and whose column is the next.
func getNotedPosition(note *ir.Inst, n int) source.Pos {
	return source.Pos{File: note.Pos.File, Line: int32(note.NoteValue(n).Signed()), Column: int32(note.NoteValue(n + 1).Signed())}
}

func getVariableKey(note *ir.Inst) variableKey {
	return variableKey{note.NoteValue(1).Text(), getNotedPosition(note, 2), note.NoteValue(0).Type()}
}

// findScope returns the innermost scope that contains pos.
func (d *debugInfo) findScope(pos source.Pos) *id {
	for _, block := range slices.Backward(d.blocks) {
		if comparePositions(block.start, pos) <= 0 && comparePositions(pos, block.end) <= 0 {
			return block.scope
		}
	}
	return d.function
}

// emitDebugLocation sets the scope and the line of the code for inst, unless it has none or they are set.
func (e *emitter) emitDebugLocation(inst *ir.Inst) {
	d := e.debug
	if d == nil || d.function == nil || inst.IsNote() && inst.NoteKind() == ir.ScopeNote {
		return
	}
	if inst.Op == ir.Store && inst.Arg(0).Op == ir.Var { // leave-ssa puts these after later statements
		return
	}
	location := debugLocation{d.findScope(e.pos), e.pos.File, e.pos.Line}
	if location.scope != d.location.scope {
		e.addDebug(functions, debugScope, location.scope)
	}
	if location != d.location {
		e.addDebug(functions, debugLine, e.describeSource(e.pos.File), e.pos.Line, e.pos.Line, e.pos.Column, e.pos.Column)
	}
	d.location = location
}

// emitAssignmentNote stores a variable's value in its copy, which the first such note declares.
func (e *emitter) emitAssignmentNote(note *ir.Inst) {
	if e.debug == nil || note.NoteKind() != ir.AssignmentNote {
		return
	}
	key := getVariableKey(note)
	variable := e.debug.copies[key]
	if variable == nil {
		return
	}
	if !variable.isDeclared {
		operands := []operand{e.debug.findScope(key.pos), noFlags}
		if note.NoteNumber() > 0 {
			operands = append(operands, note.NoteNumber())
		}
		local := e.addDeclaration(debugLocalVariable, key.name, e.describeType(key.t), key.pos, operands...)
		e.addDebug(functions, debugDeclare, local, variable.address, e.addDebug(declarations, debugExpression))
		variable.isDeclared = true
	}
	e.emitVoid("Store", variable.address, e.value(note.NoteValue(0)))
}

// describeGlobals describes the program's static and groupshared variables.
func (e *emitter) describeGlobals() {
	if e.debug == nil {
		return
	}
	for g := range e.ir.Root.Children() {
		if g.Op == ir.Global && e.globals[e.ids[g]] == g && g.Pos.InProgram() && slices.Contains([]string{"Private", "Workgroup"}, e.getStorageClass(g)) {
			e.addDeclaration(debugGlobalVariable, g.Name(), e.describeType(g.Arg(0)), g.Pos, e.debug.unit, g.Name(), e.ids[g], noFlags)
		}
	}
}
