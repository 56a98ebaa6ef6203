package golang

// This file declares the program's types. POD types get Go types with the same bytes, padding and
// all, so that slices of it cross in one copy. A type that contains a resource is written field by field.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/emit/abi"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

func (w *writer) isPOD(t *abi.Type) bool {
	if t = t.Innermost(); t.Kind != abi.Record {
		return t.Kind == abi.Number || t.Kind == abi.Pointer
	}
	pod, known := w.pod[t]
	if !known {
		pod = !slices.ContainsFunc(t.Fields, func(f abi.Field) bool { return !w.isPOD(f.Type) })
		w.pod[t] = pod
	}
	return pod
}

// formatType returns the type of a field or a result, where a pointer is only an address.
func (w *writer) formatType(t *abi.Type) string {
	switch t.Kind {
	case abi.Number:
		return w.formatNumberType(t)
	case abi.Array:
		return fmt.Sprintf("[%d]%s", t.Size/max(t.Stride, 1), w.formatElementType(t))
	case abi.Record:
		return w.types[t]
	case abi.Pointer:
		if t.Size == 8 { // as Slang stores one
			return "uint64"
		}
		return "host.Pointer"
	case abi.Texture:
		return "bind.Texture"
	case abi.Buffer:
		return "[]" + w.formatElementType(t)
	}
	if t.ReadOnly {
		return w.formatType(t.Elem)
	}
	return "*" + w.formatType(t.Elem)
}

// formatArgumentType returns the type of a parameter, where a pointer is a slice if its elements are known.
func (w *writer) formatArgumentType(t *abi.Type) string {
	if t.Kind == abi.Pointer && t.Elem != nil {
		return "[]" + w.formatElementType(t)
	}
	return w.formatType(t)
}

// formatElementType returns the type of t's elements. Padding between them becomes more of their scalars.
func (w *writer) formatElementType(t *abi.Type) string {
	switch {
	case t.Elem == nil:
		return "byte"
	case t.Stride == t.Elem.Size || !w.isPOD(t.Elem):
		return w.formatType(t.Elem)
	}
	scalar := t.Elem.Innermost()
	return fmt.Sprintf("[%d]%s", t.Stride/max(scalar.Size, 1), w.formatType(scalar))
}

func (w *writer) formatNumberType(t *abi.Type) string {
	switch {
	case t.Enum != nil:
		return w.types[t.Enum]
	case t.Scalar == protocol.Float16:
		return "bind.Float16"
	case t.Scalar == protocol.Bool && t.Size > 1:
		return "bind.Bool"
	}
	return string(t.Scalar)
}

func (w *writer) printTypes() {
	for _, enum := range w.Enums {
		w.printEnum(enum)
	}
	for _, record := range w.Records {
		w.printf("\n// %s is the program's %s.\n", w.types[record], record.Name)
		if w.isPOD(record) {
			w.printPODStruct(record)
		} else {
			w.printResourceStruct(record, false)
		}
	}
}

func (w *writer) printEnum(enum *abi.Enum) {
	name := w.types[enum]
	w.printf("\n// %s is the program's enum %s.\ntype %[1]s uint32\n", name, enum.Name)
	var rows [][2]string
	for _, v := range enum.Values {
		requested := v.Name
		if requested == strings.ToUpper(requested) {
			requested = strings.ToLower(requested)
		}
		rows = append(rows, [2]string{w.top.Declare(abi.Capitalized(requested)), fmt.Sprintf("%s = %d", name, v.Value)})
	}
	w.printf("\n// The values of %s.\nconst (\n", name)
	w.printColumns(rows)
	w.printf(")\n")
}

func fieldNames(record *abi.Type) []string {
	return abi.DeclareEach(abi.NewScope(isKeyword), record.Fields, func(f abi.Field) string { return abi.Capitalized(f.Name) })
}

func (w *writer) printStruct(record *abi.Type, rows [][2]string) {
	for n, name := range fieldNames(record) {
		if order := record.Fields[n].Type.Matrix; order != "" {
			w.printf("// %s is a matrix, %s by %[2]s.\n", name, order)
		}
	}
	w.printf("type %s struct {\n", w.types[record])
	w.printColumns(rows)
	w.printf("}\n")
}

func (w *writer) printPODStruct(record *abi.Type) {
	var rows [][2]string
	end := 0
	padTo := func(offset int) {
		if offset > end {
			rows = append(rows, [2]string{"_", fmt.Sprintf("[%d]byte", offset-end)})
		}
	}
	for n, name := range fieldNames(record) {
		field := record.Fields[n]
		padTo(field.Offset)
		rows, end = append(rows, [2]string{name, w.formatType(field.Type)}), field.Offset+field.Type.Size
	}
	padTo(record.Size)
	w.printStruct(record, rows)
}

// printResourceStruct prints a struct that can contain resources, and the method that writes it.
func (w *writer) printResourceStruct(record *abi.Type, areArguments bool) {
	formatType, put := w.formatType, w.put
	if areArguments {
		formatType, put = w.formatArgumentType, w.putArgument
	}
	var rows [][2]string
	var body strings.Builder
	for n, name := range fieldNames(record) {
		field := record.Fields[n]
		rows = append(rows, [2]string{name, formatType(field.Type)})
		if !field.Unused {
			body.WriteString(put(field.Type, "v."+name, fmt.Sprintf("at.Offset(%d)", field.Offset), 1))
		}
	}
	w.printStruct(record, rows)
	w.printf("\nfunc (v *%s) put(at bind.Place) {\n%s}\n", w.types[record], body.String())
}

func formatAccess(t *abi.Type) string {
	if t.ReadOnly {
		return "bind.ReadOnly"
	}
	return "bind.ReadWrite"
}

func formatStatement(depth int, format string, args ...any) string {
	return strings.Repeat("\t", depth) + fmt.Sprintf(format, args...) + "\n"
}

// putArgument is put for a type that formatArgumentType formatted.
func (w *writer) putArgument(t *abi.Type, value, destination string, depth int) string {
	if t.Kind != abi.Pointer || t.Elem == nil {
		return w.put(t, value, destination, depth)
	}
	w.requirePOD(t.Elem, "a pointer")
	return formatStatement(depth, "bind.PutSlice(%s, %s, %s)", destination, value, formatAccess(t))
}

func (w *writer) requirePOD(t *abi.Type, where string) {
	if !w.isPOD(t) {
		w.diags.Errorf(source.Pos{}, "the Go binding cannot pass resources through %s; use a StructuredBuffer or a ParameterBlock", where)
	}
}

// put returns the statements that write value at a bind.Place.
func (w *writer) put(t *abi.Type, value, destination string, depth int) string {
	switch {
	case w.isPOD(t):
		return formatStatement(depth, "bind.Put(%s, %s)", destination, value)
	case t.Kind == abi.Record:
		return formatStatement(depth, "%s.put(%s)", value, destination)
	case t.Kind == abi.Array:
		return w.putEach(t, value, destination, depth)
	case t.Kind == abi.Texture:
		return formatStatement(depth, "bind.PutTexture(%s, %s, %q, %d, %s)", destination, value, t.Scalar, t.Len, formatAccess(t))
	case t.Kind == abi.Reference && t.ReadOnly:
		return w.put(t.Elem, value, fmt.Sprintf("%s.Block(%d)", destination, t.Elem.Size), depth)
	case t.Kind == abi.Reference:
		return formatStatement(depth, "bind.PutReference(%s, %s)", destination, value)
	}
	count := formatStatement(depth, "bind.Put(%s.Offset(%d), uint32(len(%s)))", destination, t.CountOffset, value)
	if t.Elem == nil || w.isPOD(t.Elem) {
		return formatStatement(depth, "bind.PutSlice(%s, %s, %s)", destination, value, formatAccess(t)) + count
	}
	if !t.ReadOnly {
		w.requirePOD(t.Elem, "a buffer that the kernel can write")
	}
	return count + w.putEach(t, value, fmt.Sprintf("%s.Block(len(%s)*%d)", destination, value, t.Stride), depth)
}

func (w *writer) putEach(t *abi.Type, value, destination string, depth int) string {
	index := fmt.Sprintf("n%d", depth)
	return formatStatement(depth, "for %s, at := range %s.Elements(len(%s), %d) {", index, destination, value, t.Stride) +
		w.put(t.Elem, value+"["+index+"]", "at", depth+1) + formatStatement(depth, "}")
}
