package spirv

// This file declares types and constants.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
)

// maxMembers is how many members a struct may have.
const maxMembers = 16383

// A storedType is a struct or an array under a layout rule, which outside buffers is "". Each is a
// type of its own, as the offsets and strides belong to the type.
type storedType struct {
	t       *ir.Inst
	rule    string
	isBlock bool
}

func (e *emitter) typeOf(t *ir.Inst) *id { return e.typeIn(t, "") }

func (e *emitter) typeIn(t *ir.Inst, rule string) *id {
	if t.Op != ir.Struct && t.Op != ir.Array && t.Op != ir.OpenArray {
		rule = ""
	}
	key := storedType{t, rule, false}
	if e.laidOut[key] == nil {
		e.laidOut[key] = e.newType(t, rule)
	}
	return e.laidOut[key]
}

func (e *emitter) newType(t *ir.Inst, rule string) *id {
	switch t.Op {
	case ir.Void:
		return e.declareOnce(declarations, "void", "TypeVoid", nil)
	case ir.Bool:
		return e.declareOnce(declarations, "bool", "TypeBool", nil)
	case ir.Vector:
		element := e.typeOf(t.Arg(0))
		return e.declareOnce(declarations, element.name+strconv.Itoa(t.Length()), "TypeVector", nil, element, t.Length())
	case ir.Matrix: // its rows are SPIR-V's columns
		return e.declareOnce(declarations, e.typeOf(t.Arg(0)).name+strconv.Itoa(t.Length())+"x"+strconv.Itoa(t.ElementType().Length()),
			"TypeMatrix", nil, e.typeOf(t.ElementType()), t.Length())
	case ir.Array, ir.OpenArray:
		array := e.arrayOf(t, e.typeIn(t.Arg(0), rule))
		if rule != "" {
			e.decorate(array, "ArrayStride", e.layout.Stride(e.layout.Stored(t.Arg(0), rule)))
		}
		return array
	case ir.Struct:
		if rayType := e.declareRayType(t); rayType != nil {
			return rayType
		}
		return e.structType(t, rule)
	case ir.PointerTo:
		return e.pointerTo("Function", e.typeOf(t.Arg(0)))
	case ir.FuncType:
		return e.declareOnce(declarations, "", "TypeFunction", nil, e.each(t.Args(), e.typeOf)...)
	}
	return e.scalarType(t)
}

func (e *emitter) scalarType(t *ir.Inst) *id {
	name, width := "Int", strconv.Itoa(t.Width())
	if t.IsFloat() {
		name = "Float"
	}
	hint, operands := strings.ToLower(name), []operand{t.Width()}
	if t.Width() != 32 {
		e.require(name + width)
		hint += width + "_t"
	}
	if t.IsUnsigned() {
		hint, operands = "u"+hint, append(operands, 0)
	} else if t.IsInteger() {
		operands = append(operands, 1)
	}
	return e.declareOnce(declarations, hint, "Type"+name, nil, operands...)
}

// arrayOf declares an array that is as long as t.
func (e *emitter) arrayOf(t *ir.Inst, element *id) *id {
	if t.Op == ir.OpenArray {
		return e.add(declarations, "TypeRuntimeArray", nil, e.newID(element.name+"_array"), element)
	}
	length := e.word(t.Length())
	return e.add(declarations, "TypeArray", nil, e.newID(element.name+"_array"+strconv.Itoa(t.Length())), element, length)
}

func (e *emitter) structType(t *ir.Inst, rule string) *id {
	var names []string
	for member := range t.Children() {
		names = append(names, member.Key())
	}
	var offsets []int64
	if rule != "" {
		offsets = e.layout.Of(t, rule).Offsets
	}
	return e.declareStruct(strings.TrimSuffix(t.Name()+"_"+rule, "_"), names, t.FieldTypes(), offsets, rule)
}

func (e *emitter) declareStruct(name string, names []string, fields []*ir.Inst, offsets []int64, rule string) *id {
	if len(fields) > maxMembers {
		e.errorf("in SPIR-V a struct has at most %d members", maxMembers)
	}
	members := e.each(fields, func(t *ir.Inst) *id { return e.typeIn(t, rule) })
	record := e.add(declarations, "TypeStruct", nil, e.named(name), members...)
	for n, field := range fields {
		e.add(debugNames, "MemberName", nil, nil, record, n, text(names[n][:min(len(names[n]), maxNameLength)]))
		if rule == "" {
			continue
		}
		e.add(annotations, "MemberDecorate", nil, nil, record, n, "Decoration.Offset", int(offsets[n]))
		for field.Op == ir.Array || field.Op == ir.OpenArray {
			field = field.Arg(0)
		}
		if field.Op == ir.Matrix {
			e.add(annotations, "MemberDecorate", nil, nil, record, n, "Decoration.ColMajor")
			e.add(annotations, "MemberDecorate", nil, nil, record, n, "Decoration.MatrixStride", e.layout.Stride(e.layout.Stored(field.ElementType(), rule)))
		}
	}
	return record
}

// block returns the type of a buffer that contains a t: that struct, or else one with t as its only member.
func (e *emitter) block(t *ir.Inst, rule string) *id {
	key := storedType{t, rule, true}
	if e.laidOut[key] == nil {
		if t.Op == ir.Struct {
			e.laidOut[key] = e.structType(t, rule)
		} else {
			e.laidOut[key] = e.declareStruct("Buffer_"+e.typeIn(t, rule).name, []string{"data"}, []*ir.Inst{t}, []int64{0}, rule)
		}
		e.decorate(e.laidOut[key], "Block")
	}
	return e.laidOut[key]
}

func (e *emitter) pointerTo(class string, pointee *id) *id {
	return e.declareOnce(declarations, "ptr_"+class+"_"+pointee.name, "TypePointer", nil, "Storage."+class, pointee)
}

func (e *emitter) each(list []*ir.Inst, convert func(*ir.Inst) *id) []operand {
	operands := make([]operand, len(list))
	for n, item := range list {
		operands[n] = convert(item)
	}
	return operands
}

// word returns a constant u32.
func (e *emitter) word(n int) *id { return e.value(e.ir.Int(e.ir.Type(ir.U32), n)) }

// splat returns the constant of a scalar or vector type t that has x throughout.
func (e *emitter) splat(t *ir.Inst, x float64) *id {
	switch {
	case t.Op == ir.Vector:
		return e.declareOnce(declarations, "", "ConstantComposite", e.typeOf(t), slices.Repeat([]operand{e.splat(t.Arg(0), x)}, t.Length())...)
	case t.IsFloat():
		return e.value(e.ir.Float(t, x))
	}
	return e.value(e.ir.Int(t, int(x)))
}

// isConstant reports whether a value can be declared outside any function.
func (e *emitter) isConstant(value *ir.Inst) bool {
	if value.Op != ir.Make && value.Op != ir.Fill {
		return value.Op == ir.Const || value.Op == ir.ZeroValue || value.Op == ir.Poison
	}
	is, known := e.constants[value]
	if !known {
		is = !slices.ContainsFunc(value.Args(), func(component *ir.Inst) bool { return !e.isConstant(component) })
		e.constants[value] = is
	}
	return is
}

func (e *emitter) constant(value *ir.Inst) *id {
	t := e.typeOf(value.Type())
	switch isUnset := value.Op == ir.ZeroValue || value.Op == ir.Poison; {
	case isUnset && (value.Type().Width() > 0 || value.Type().Op == ir.Vector):
		return e.splat(value.Type(), 0)
	case value.Op == ir.Const && value.Type().IsBool() && !value.IsZero():
		return e.declareOnce(declarations, "true", "ConstantTrue", t)
	case value.Op == ir.Const && value.Type().IsBool():
		return e.declareOnce(declarations, "false", "ConstantFalse", t)
	case value.Op == ir.Const:
		return e.declareOnce(declarations, t.name+"_"+strings.Replace(formatNumber(value), "-", "n", 1), "Constant", t, number{value})
	case value.Op == ir.Make, value.Op == ir.Fill && (value.Type().Op == ir.Vector || !value.Arg(0).IsZero()):
		return e.declareOnce(declarations, "", "ConstantComposite", t, e.constituents(value)...)
	}
	return e.declareOnce(declarations, t.name+"_zero", "ConstantNull", t)
}

// constituents returns the fields or elements of a Make or a Fill.
func (e *emitter) constituents(value *ir.Inst) []operand {
	components := e.each(value.Args(), e.value)
	if value.Op == ir.Fill {
		return slices.Repeat(components, min(analysis.PartCount(value.Type()), maxWords))
	}
	return components
}
