package header

// This file writes the header of a Slang program's compute kernels. Slang's layout rules are not
// C's, and its pointers take 8 bytes, so each struct is padded with unnamed bit fields.

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/emit/abi"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/types/layout"
)

const slangPrologue = `// The compute kernels of %s, for wasm32. Lanewise generated this file: do not edit it.

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
`

const slangEpilogue = `
#ifdef __cplusplus
} // extern "C"
#endif
`

const pointerSize = 4

// textureType is the library's __TextureDescriptor.
var textureType = func() *abi.Type {
	t := &abi.Type{Kind: abi.Record, Name: "LanewiseTexture", Size: 40, Fields: []abi.Field{{Name: "texels", Type: &abi.Type{Kind: abi.Pointer}}}}
	for n, name := range []string{"width", "height", "depth", "layers", "levels", "channels", "bytes"} {
		t.Fields = append(t.Fields, abi.Field{Name: name, Type: wordType, Offset: 8 + 4*n})
	}
	return t
}()

var wordType = &abi.Type{Kind: abi.Number, Scalar: protocol.Uint32, Size: 4}

// A cType is a C type, with its size and alignment in C.
type cType struct {
	// declare returns the declaration of a declarator with this type.
	declare     func(declarator string) string
	size, align int
}

func namedType(name string, size, align int) cType {
	return cType{func(declarator string) string { return name + " " + declarator }, size, align}
}

type slangWriter struct {
	definitions strings.Builder
	scope       *abi.Scope
	// records has the struct of each record that has been named, and pending those yet to be defined.
	records map[*abi.Type]*cStruct
	pending []*abi.Type
	// wrappers are the structs that stand for a buffer or a padded element, by their text.
	wrappers map[string]cType
	tags     []string
}

type cStruct struct {
	tag string
	// definition has a size of 0 until the struct is defined.
	definition cType
}

// SlangText returns the header of a Slang program. It can be included any number of times.
func SlangText(m *abi.Module) string {
	w := &slangWriter{scope: abi.NewScope(isReserved), records: map[*abi.Type]*cStruct{}, wrappers: map[string]cType{}}
	var prototypes strings.Builder
	for _, k := range m.Kernels {
		symbol, parameters := KernelSymbol(k.Name), *k.Parameters
		name := abi.NewScope(isReserved).Declare(abi.Identifier(symbol))
		parameters.Name = name + "_Parameters"
		fmt.Fprintf(&prototypes, "\n// Runs x * y * z groups of %d * %d * %d threads.\n", k.GroupSize[0], k.GroupSize[1], k.GroupSize[2])
		fmt.Fprintf(&prototypes, "void %s(const %s, uint32_t x, uint32_t y, uint32_t z)", name, w.defineRecord(&parameters).declare("*parameters"))
		if name != symbol {
			fmt.Fprintf(&prototypes, " __asm__(%q)", symbol)
		}
		prototypes.WriteString(";\n")
	}
	for n := 0; n < len(w.pending); n++ {
		w.defineRecord(w.pending[n])
	}
	declarations := "\n"
	for _, tag := range w.tags {
		declarations += "struct " + tag + ";\n"
	}
	return fmt.Sprintf(slangPrologue, m.Name) + declarations + w.definitions.String() + prototypes.String() + slangEpilogue
}

// KernelSymbol returns the name of a kernel in an object file, where "main" is the C program's.
func KernelSymbol(entry string) string {
	if entry == "main" {
		return "main_0"
	}
	return entry
}

func (w *slangWriter) declareRecord(t *abi.Type) *cStruct {
	if w.records[t] == nil {
		w.records[t], w.pending = &cStruct{tag: w.scope.Declare(t.Name)}, append(w.pending, t)
		w.tags = append(w.tags, w.records[t].tag)
	}
	return w.records[t]
}

func (w *slangWriter) defineRecord(t *abi.Type) cType {
	s := w.declareRecord(t)
	if s.definition.size == 0 {
		body, align := w.formatBody(t.Fields, t.Size)
		s.definition = w.define(s.tag, body, max(t.Size, 1), align)
	}
	return s.definition
}

// define writes a struct. Two headers that have the same definition share it.
func (w *slangWriter) define(tag, body string, size, align int) cType {
	hash := fnv.New32a()
	hash.Write([]byte(body))
	fmt.Fprintf(&w.definitions, "\n#ifndef LANEWISE_%s_%08x\n#define LANEWISE_%[1]s_%08[2]x\nstruct %[1]s %[3]s;\n#endif\n", tag, hash.Sum32(), body)
	return namedType("struct "+tag, size, align)
}

// formatBody returns the braces and the attributes of a struct that has fields at their offsets.
func (w *slangWriter) formatBody(fields []abi.Field, size int) (body string, align int) {
	fields = slices.SortedStableFunc(slices.Values(fields), func(a, b abi.Field) int { return cmp.Compare(a.Offset, b.Offset) })
	names := abi.DeclareEach(abi.NewScope(isReserved), fields, func(f abi.Field) string { return abi.Identifier(f.Name) })
	var text strings.Builder
	next, align, isPacked := 0, 1, false
	padTo := func(end int) {
		for next < end {
			bytes := 1
			if next%4 == 0 && end-next >= 4 {
				bytes = 4
			}
			fmt.Fprintf(&text, "    uint%d_t : %[1]d;\n", 8*bytes)
			next += bytes
		}
	}
	for n, field := range fields {
		t := w.convertType(field.Type)
		padTo(field.Offset)
		fmt.Fprintf(&text, "    %s;\n", t.declare(names[n]))
		next, align, isPacked = next+t.size, max(align, t.align), isPacked || field.Offset%t.align != 0
	}
	padTo(max(size, 1))
	if body = "{\n" + text.String() + "}"; isPacked || size != layout.RoundUp(size, align) {
		return body + " __attribute__((packed))", 1
	}
	return body, align
}

func (w *slangWriter) convertType(t *abi.Type) cType {
	switch t.Kind {
	case abi.Number:
		return namedType(getScalarName(t), t.Size, t.Size)
	case abi.Record:
		return w.defineRecord(t)
	case abi.Array:
		element := w.convertElement(t.Elem, t.Stride)
		declare := func(declarator string) string {
			if strings.HasPrefix(declarator, "*") {
				declarator = "(" + declarator + ")"
			}
			return element.declare(fmt.Sprintf("%s[%d]", declarator, t.Len))
		}
		return cType{declare, element.size * t.Len, element.align}
	case abi.Buffer:
		data := *t
		data.Kind = abi.Pointer
		return w.defineWrapper("Buffer", t.Size, abi.Field{Name: "data", Type: &data}, abi.Field{Name: "count", Type: wordType, Offset: t.CountOffset})
	case abi.Texture:
		return w.convertPointer(&abi.Type{Elem: textureType, Stride: textureType.Size, ReadOnly: true})
	case abi.Pointer, abi.Reference:
	}
	return w.convertPointer(t)
}

func (w *slangWriter) convertPointer(t *abi.Type) cType {
	var target cType
	switch {
	case t.Elem != nil && t.Elem.Kind == abi.Record && (t.Kind == abi.Reference || t.Stride == t.Elem.Size):
		target = namedType("struct "+w.declareRecord(t.Elem).tag, 0, 1) // it may be the one that is being defined
	case t.Elem == nil || t.Elem.Innermost().Kind == abi.Record: // C cannot point to an array of an incomplete struct
		target = namedType("void", 0, 1)
	default:
		target = w.convertElement(t.Elem, t.Stride)
	}
	declare := func(declarator string) string {
		if text := target.declare("*" + declarator); !t.ReadOnly || strings.HasPrefix(text, "const ") {
			return text
		}
		return "const " + target.declare("*"+declarator)
	}
	return cType{declare, pointerSize, pointerSize}
}

// convertElement returns a type whose size in C is the stride.
func (w *slangWriter) convertElement(t *abi.Type, stride int) cType {
	if element := w.convertType(t); element.size == stride {
		return element
	}
	return w.defineWrapper("Padded", stride, abi.Field{Name: "value", Type: t})
}

// defineWrapper returns a struct that is named after the type of its first field.
func (w *slangWriter) defineWrapper(prefix string, size int, fields ...abi.Field) cType {
	body, align := w.formatBody(fields, size)
	if _, known := w.wrappers[body]; !known {
		contents := strings.ReplaceAll(w.convertType(fields[0].Type).declare(""), "struct ", "")
		w.wrappers[body] = w.define(w.scope.Declare(abi.Identifier(prefix+" "+contents)), body, size, align)
	}
	return w.wrappers[body]
}

// getScalarName maps a bool to an integer of its size, and a half to its bits.
func getScalarName(t *abi.Type) string {
	switch t.Scalar {
	case protocol.Float32:
		return "float"
	case protocol.Float64:
		return "double"
	case protocol.Bool, protocol.Float16:
		return fmt.Sprintf("uint%d_t", 8*t.Size)
	default:
		return string(t.Scalar) + "_t"
	}
}
