package spirv

// This file resolves the operands of the instructions in a spirv_asm block.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

// An entryPointOperand is __entryPoint, which only an execution mode can have.
type entryPointOperand struct{}

// resolveOperand returns the operand for word. kind is that of nameTable for its position.
func (a *assembler) resolveOperand(word, kind string) operand {
	prefix, digits, isReference := strings.Cut(word, "#")
	switch literal, err := strconv.Unquote(word); {
	case err == nil && !strings.Contains(literal, "\x00"):
		return text(literal)
	case isLabel(word):
		return a.getLabeled(word)
	case isReference:
		if index, err := strconv.Atoi(digits); err == nil && index >= 0 && index < a.inst.NumArgs()-2 {
			return a.resolveReference(prefix, a.inst.Arg(1+index))
		}
	case word == "void":
		return a.typeOf(a.ir.Type(ir.Void))
	case word == "glsl450":
		return a.declareOnce(imports, "glsl", "ExtInstImport", nil, text("GLSL.std.450"))
	case word == "debugPrintf":
		a.require("SPV_KHR_non_semantic_info")
		return a.declareOnce(imports, "debug", "ExtInstImport", nil, text("NonSemantic.DebugPrintf"))
	case word == "__entryPoint" && kind == "EntryPoint":
		return entryPointOperand{}
	}
	return a.resolveMask(word, kind)
}

// resolveMask returns the operand for names and numbers that are joined by "|".
func (a *assembler) resolveMask(word, kind string) operand {
	kind, isPassedByID := strings.CutPrefix(kind, "%")
	var names []string
	bits, isNamed := uint32(0), true
	for name := range strings.SplitSeq(word, "|") {
		if number, err := strconv.ParseUint(name, 10, 32); err == nil {
			bits, isNamed, isPassedByID = bits|uint32(number), false, isPassedByID && word != name
			continue
		}
		d := findEnumerant(kind, name)
		if d == nil {
			a.errorf("%q is not a SPIR-V name that can be this operand", name)
			return 0
		}
		a.requireAll(d)
		bits, names, isNamed = bits|d.number, append(names, d.name), isNamed && d == definitions()[kind+"."+d.name]
	}
	switch {
	case isPassedByID:
		return a.word(int(bits))
	case isNamed:
		return enumerant{strings.Join(names, "|"), bits}
	}
	return int(bits)
}

// resolveReference returns the operand for a Slang value or type, in the form that prefix selects.
func (a *assembler) resolveReference(prefix string, value *ir.Inst) operand {
	t := value.Type()
	if t == nil || !value.Op.IsInterned() && value.Op != ir.Global && value.Parent() == nil {
		a.errorf("an operand of this spirv_asm block is not a value")
		return 0
	}
	isTexture := t.Has(ir.Resource) && value.Op == ir.Load && ir.SpaceOf(ir.RootOf(value.Arg(0))) == ir.ResourceSpace
	switch name, isBuiltIn := strings.CutPrefix(prefix, "builtin("); {
	case isBuiltIn:
		return a.declareBuiltIn(strings.TrimSuffix(name, ")"), t)
	case prefix == "$$":
		return a.getTypeOperand(t)
	case prefix == "__sampledType" && ir.ScalarOf(t).Width() > 1:
		return a.getTypeOperand(a.ir.Compound(ir.Vector, ir.ResourceType{Element: t}.Sampled(), a.ir.Int32(4)))
	case prefix == "__convertTexel" && ir.ScalarOf(t).Op == ir.F16:
		return a.convert(withScalar(t, ir.F32), t, a.value(value))
	case prefix == "!" && value.Op == ir.Const:
		return int(uint32(value.Bits))
	case prefix == "__imageType" && isTexture:
		return a.imageType(ir.RootOf(value.Arg(0)))
	case prefix == "__sampledImageType" && isTexture:
		return a.sampledType(ir.RootOf(value.Arg(0)))
	case !slices.Contains([]string{"$", "&", "__convertTexel"}, prefix) || t.Has(ir.Resource) && !isTexture || value.IntrinsicKind() == intrinsic.String:
		a.errorf("the operand of %q in this spirv_asm block is unsupported: \"!\" takes a constant, and __imageType a texture", prefix)
		return 0
	case isTexture:
		return a.loadResource(value).id
	case t.Op == ir.PointerTo:
		return a.getAddressOperand(value)
	}
	return a.value(value)
}

func (a *assembler) getTypeOperand(t *ir.Inst) *id {
	a.typesByID[a.typeOf(t)] = t
	return a.typeOf(t)
}

// getAddressOperand returns a pointer. That of a whole buffer is to its block, as in slangc.
func (a *assembler) getAddressOperand(address *ir.Inst) *id {
	root, indices := splitAccessChain(address)
	isDescriptor := root.Op == ir.Global && len(indices) == boolToInt(root.Has(ir.Descriptors))
	switch {
	case isDescriptor && ruleOf(root) != "":
		return a.addressInGlobal(root, a.block(ir.DescriptorOf(root), ruleOf(root)), indices).id
	case isDescriptor && ir.SpaceOf(root) == ir.ResourceSpace:
		return a.addressInGlobal(root, a.resourceType(root), indices).id
	case ir.SpaceOf(root) == ir.SpecializationSpace || root.Op.IsInterned():
		a.errorf("an operand of this spirv_asm block has no address")
		return a.word(0)
	}
	return a.address(address).id
}

// declareBuiltIn returns the input variable for builtin(NAME:TYPE).
func (a *assembler) declareBuiltIn(name string, t *ir.Inst) operand {
	d := definitions()["BuiltIn."+name]
	if d == nil {
		a.errorf("%q is not a SPIR-V built-in", name)
		return 0
	}
	a.requireAll(d)
	for global := range a.ir.Root.Children() { // an entry point cannot have two variables for one built-in
		entry, _ := global.Decoration[ir.EntryKey](ir.OfEntry)
		semantic, _ := global.Decoration[string](ir.Semantic)
		value, isBuiltIn := ir.SystemValueOf(semantic).FindBuiltIn(entry.Stage, false)
		if isBuiltIn && ir.SpaceOf(global) == ir.InputSpace && value.SPIRV == int(d.number) && global.Arg(0) == t && a.stages[a.current].Contains(entry.Stage) {
			return a.global(global)
		}
	}
	return a.getBuiltInVariable(d.name, t)
}
