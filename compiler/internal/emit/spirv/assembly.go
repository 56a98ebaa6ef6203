package spirv

// This file assembles the instructions of a spirv_asm block, in the form that the checker gives them.

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
)

// assemblyState is what the spirv_asm blocks of a module share.
type assemblyState struct {
	// isPresent has the text of the first indexedCounts instructions of each section.
	isPresent     map[string]bool
	indexedCounts [sectionCount]int
	inlineModes   []inlineMode
	// isInternal marks the variables that stand for no global, and are neither inputs nor outputs.
	isInternal map[*id]bool
	// variablesStart is the index of the current function's first variable in its section.
	variablesStart int
}

// An assembler writes one block.
type assembler struct {
	*emitter
	inst *ir.Inst
	// labeled has each %name that has been mentioned, and "result". isDefined marks those with a definition.
	labeled   map[string]*id
	isDefined map[string]bool
	// typesByID has the IR type of each type operand.
	typesByID map[*id]*ir.Inst
}

func (e *emitter) emitAssembly(inst *ir.Inst) *id {
	a := &assembler{e, inst, map[string]*id{}, map[string]bool{}, map[*id]*ir.Inst{}}
	for line := range strings.Lines(inst.Arg(inst.NumArgs() - 1).Text()) {
		if words := splitWords(line); len(words) > 0 {
			a.assemble(words)
		}
	}
	if inst.Type().Op != ir.Void {
		a.getLabeled("result")
	}
	for _, name := range slices.Sorted(maps.Keys(a.labeled)) {
		if !a.isDefined[name] {
			a.errorf("%s is not defined in this spirv_asm block", name)
		}
	}
	return a.labeled["result"]
}

// splitWords splits a line at the spaces outside quoted strings.
func splitWords(line string) (words []string) {
	for line = strings.TrimSpace(line); line != ""; line = strings.TrimSpace(line) {
		word, err := strconv.QuotedPrefix(line)
		if err != nil {
			word, _, _ = strings.Cut(line, " ")
		}
		words, line = append(words, word), line[len(word):]
	}
	return words
}

func isLabel(word string) bool { return word == "result" || strings.HasPrefix(word, "%") }

func (a *assembler) getLabeled(name string) *id {
	if a.labeled[name] == nil {
		a.labeled[name] = a.newID(name)
	}
	return a.labeled[name]
}

// findOpcode returns the definition for "OpName", a number or a pseudo-instruction, or nil.
func findOpcode(word string, operands []string) *definition {
	if name, isName := strings.CutPrefix(word, "Op"); isName && name != "" && name[0] > '9' {
		return definitions()["Op."+name]
	}
	number, err := strconv.ParseUint(word, 10, 16)
	switch {
	case word == "__truncate":
		return &definition{name: word, operands: []string{"T", "R", "_", "_"}}
	case word == "__version":
		return &definition{name: word, operands: []string{"_"}}
	case err != nil:
		return nil
	case definitions()["Op."+word] != nil:
		return definitions()["Op."+word]
	case len(operands) > 1 && operands[1] == "result":
		return &definition{name: word, number: uint32(number), operands: []string{"T", "R"}}
	}
	return &definition{name: word, number: uint32(number)}
}

// assemble writes the instruction [LABEL "="] OPCODE OPERANDS.
func (a *assembler) assemble(words []string) {
	var assigned []string
	if len(words) > 2 && words[1] == "=" {
		assigned, words = words[:1], words[2:]
	}
	opcode := findOpcode(words[0], words[1:])
	if opcode == nil {
		a.errorf("%q is not a SPIR-V opcode", words[0])
		return
	}
	resultIndex, operands := slices.Index(opcode.operands, "R"), words[1:]
	if assigned != nil && resultIndex < 0 {
		a.errorf("%s has no result to assign to %s", words[0], assigned[0])
		return
	}
	operands = slices.Insert(slices.Clone(operands), min(max(resultIndex, 0), len(operands)), assigned...)
	isOptional := func(kind string) bool { return strings.HasSuffix(kind, "?") }
	requiredCount := len(slices.DeleteFunc(slices.Clone(opcode.operands), isOptional))
	switch {
	case len(operands) < requiredCount:
		a.errorf("%s needs at least %d operands, with its result and type, but has %d", words[0], requiredCount, len(operands))
	case len(operands) > requiredCount && hasFixedOperandCount(opcode):
		a.errorf("%s takes %d operands, with its result and type, but has %d; a semicolon may be missing", words[0], requiredCount, len(operands))
	case resultIndex >= 0 && (!isLabel(operands[resultIndex]) || a.isDefined[operands[resultIndex]]):
		a.errorf("the result of %s must be a new %%name or \"result\", not %s", words[0], operands[resultIndex])
	default:
		a.requireAll(opcode)
		a.assembleOperands(opcode, operands, resultIndex)
	}
}

// hasFixedOperandCount is false if an operand is optional, or is an enumerant that may have parameters.
func hasFixedOperandCount(opcode *definition) bool {
	isVariable := func(kind string) bool { return len(kind) > 1 && (kind[0] != '%' || strings.HasSuffix(kind, "?")) }
	return opcode.name[0] > '9' && !strings.Contains(opcode.name, "Constant") && !slices.ContainsFunc(opcode.operands, isVariable)
}

func (a *assembler) assembleOperands(opcode *definition, words []string, resultIndex int) {
	i, errorCount := instruction{op: opcode.name}, a.diags.ErrorCount()
	for index, word := range words {
		if index == resultIndex {
			continue
		}
		resolved := a.resolveOperand(word, getOperandKind(opcode, words, index))
		if t, isID := resolved.(*id); index < resultIndex && isID {
			i.resultType = t
		} else if index < resultIndex {
			a.errorf("the result type of Op%s must be a type, not %s", opcode.name, word)
		} else {
			i.operands = append(i.operands, resolved)
		}
	}
	if a.diags.ErrorCount() > errorCount {
		return
	}
	if resultIndex < 0 {
		a.addStatement(i)
		return
	}
	label := words[resultIndex]
	result := a.addDefinition(i, label)
	if a.labeled[label] != nil && a.labeled[label] != result {
		a.errorf("%s is used before its definition in this spirv_asm block", label)
	}
	a.labeled[label], a.isDefined[label] = result, true
}

// getOperandKind returns the kind of enumerant that the operand at index names, if it is a name.
func getOperandKind(opcode *definition, words []string, index int) string {
	switch {
	case strings.HasPrefix(opcode.name, "ExecutionMode") && index == 0:
		return "EntryPoint"
	case opcode.name == "ExtInst":
		return "GLSL"
	case index > 0 && slices.Contains([]string{"BuiltIn", "FPRoundingMode", "FPFastMathMode"}, words[index-1]):
		return words[index-1] // it is the parameter of that decoration
	case len(opcode.operands) == 0:
		return ""
	}
	return strings.TrimSuffix(opcode.operands[min(index, len(opcode.operands)-1)], "?")
}

// addStatement adds an instruction with no result to the section that it belongs in.
func (a *assembler) addStatement(i instruction) {
	var name string
	if len(i.operands) > 0 {
		name = strings.Trim(formatOperand(i.operands[0]), `"`)
	}
	switch {
	case i.op == "__version" && len(name) == 3 && "1.0" <= name && name <= "1.6":
		a.minorVersion = max(a.minorVersion, int(name[2]-'0'))
	case i.op == "__version":
		a.errorf("the SPIR-V version must be from 1.0 to 1.6, not %s", name)
	case i.op == "Extension" && strings.HasPrefix(name, "SPV_"), i.op == "Capability" && definitions()["Capability."+name] != nil:
		a.require(name)
	case i.op == "Capability":
		a.addUnlessPresent(capabilities, i)
	case i.op == "Extension":
		a.addUnlessPresent(extensions, i)
	case strings.HasPrefix(i.op, "ExecutionMode"):
		a.addExecutionModes(i)
	case i.op == "Name" || i.op == "MemberName":
		a.addUnlessPresent(debugNames, i)
	case strings.Contains(i.op, "Decorate"):
		a.addUnlessPresent(annotations, i)
	case slices.Contains([]string{"EntryPoint", "MemoryModel", "FunctionEnd"}, i.op):
		a.errorf("Op%s cannot be in a spirv_asm block", i.op)
	default:
		a.add(functions, i.op, nil, nil, i.operands...)
	}
}

// addUnlessPresent leaves out an instruction that the compiler or an earlier block has added already.
func (e *emitter) addUnlessPresent(s section, i instruction) {
	for ; e.indexedCounts[s] < len(e.sections[s]); e.indexedCounts[s]++ {
		e.isPresent[e.sections[s][e.indexedCounts[s]].String()] = true
	}
	if !e.isPresent[i.String()] {
		e.add(s, i.op, nil, nil, i.operands...)
	}
}

// addExecutionModes records an execution mode for each entry point that reaches the current function.
func (a *assembler) addExecutionModes(i instruction) {
	if _, isEntryPoint := i.operands[0].(entryPointOperand); !isEntryPoint {
		a.errorf("the first operand of Op%s must be __entryPoint", i.op)
		return
	}
	a.inlineModes = append(a.inlineModes, inlineMode{a.current, i})
}

// addDefinition adds an instruction with a result to the section that it belongs in, and returns its ID.
func (a *assembler) addDefinition(i instruction, label string) *id {
	isDeclaration := strings.HasPrefix(i.op, "Type") || strings.HasPrefix(i.op, "Constant") || i.op == "Undef"
	switch {
	case i.op == "__truncate":
		return a.truncate(i)
	case i.op == "Constant":
		return a.declareConstant(i)
	case i.op == "ExtInstImport":
		if strings.HasPrefix(formatOperand(i.operands[0]), `"NonSemantic.`) {
			a.require("SPV_KHR_non_semantic_info")
		}
		return a.declareOnce(imports, label, i.op, nil, i.operands...)
	case i.op == "String":
		return a.declareOnce(debugStrings, label, i.op, nil, i.operands...)
	case isDeclaration && i.op != "TypeStruct":
		return a.declareOnce(declarations, label, i.op, i.resultType, i.operands...)
	case isDeclaration || strings.HasPrefix(i.op, "SpecConstant"):
		return a.add(declarations, i.op, i.resultType, a.getLabeled(label), i.operands...)
	case i.op == "DecorationGroup":
		return a.add(annotations, i.op, nil, a.getLabeled(label))
	case i.op == "Variable":
		return a.declareVariable(i, a.getLabeled(label))
	case i.op == "Function" || i.op == "FunctionParameter":
		a.errorf("Op%s cannot be in a spirv_asm block", i.op)
	}
	return a.add(functions, i.op, i.resultType, a.getLabeled(label), i.operands...)
}

// declareConstant declares a scalar from its words, the low one first.
func (a *assembler) declareConstant(i instruction) *id {
	t, bits := a.typesByID[i.resultType], uint64(0)
	for _, o := range slices.Backward(i.operands) {
		word, isLiteral := o.(int)
		if bits = bits<<32 | uint64(uint32(word)); !isLiteral {
			t = nil
		}
	}
	if t == nil || t.Width() < 8 {
		a.errorf("OpConstant takes a numeric Slang type, and the words of its value as integers")
		return a.word(0)
	}
	return a.value(a.ir.Const(t, bits))
}

func (a *assembler) declareVariable(i instruction, variable *id) *id {
	class := formatOperand(i.operands[0])
	if class != "Function" {
		a.use(variable)
		a.isInternal[variable] = class != "Input" && class != "Output"
		return a.add(declarations, i.op, i.resultType, variable, i.operands...)
	}
	i.result = variable
	a.sections[functions] = slices.Insert(a.sections[functions], a.variablesStart, i)
	return variable
}

// truncate writes "__truncate TYPE RESULT FROM VALUE", which keeps the first components of a vector.
func (a *assembler) truncate(i instruction) *id {
	from, _ := i.operands[0].(*id)
	to, source := a.typesByID[i.resultType], a.typesByID[from]
	switch {
	case to == nil || source == nil || ir.ScalarOf(to) != ir.ScalarOf(source) || source != to && (source.Op != ir.Vector || to.Op == ir.Vector && to.Length() > source.Length()):
		a.errorf("__truncate takes a scalar or vector type, a result, a vector type with those components, and a value")
		return a.word(0)
	case to == source:
		return a.emit("CopyObject", to, i.operands[1])
	case to.Op != ir.Vector:
		return a.emit("CompositeExtract", to, i.operands[1], 0)
	}
	return a.emit("VectorShuffle", to, append([]operand{i.operands[1], i.operands[1]}, []operand{0, 1, 2, 3}[:to.Length()]...)...)
}

// An inlineMode is an OpExecutionMode in the spirv_asm block of a function.
type inlineMode struct {
	function *ir.Inst
	instruction
}

// addInlineModes adds the execution modes of the spirv_asm blocks that entry reaches.
func (e *emitter) addInlineModes(entry *ir.Inst) {
	for _, mode := range e.inlineModes {
		if mode.function == entry || slices.ContainsFunc(analysis.ReachedFrom(entry), func(inst *ir.Inst) bool { return analysis.Callee(inst) == mode.function }) {
			e.addUnlessPresent(executionModes, instruction{op: mode.op, operands: append([]operand{e.ids[entry]}, mode.operands[1:]...)})
		}
	}
}
