// Package header writes the C and C++ header of a program, for wasm32. For ISPC, its tags, guards and
// namespace are those that ISPC users' C code already expects.
package header

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/emit/abi"
	"github.com/lanewise/lanewise/types"
	"github.com/lanewise/lanewise/types/layout"
)

const prologue = `// The exports of %s, for wasm32 at %d lanes. Lanewise generated this file: do not edit it.

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
namespace ispc {
extern "C" {
#endif
`

const epilogue = `
#ifdef __cplusplus
} // extern "C"
} // namespace ispc
#endif
`

// severalWidths is the macro that lets the headers of one program at several gang sizes meet.
const severalWidths = "LANEWISE_SEVERAL_WIDTHS"

type writer struct {
	strings.Builder
	catalog *abi.Catalog
	layout  *layout.Engine
	style   types.CStyle
	tags    map[*types.Type]string
	// names holds the functions and the enumerators, which share a scope.
	names *abi.Scope
}

// Text returns the header of a program. It can be included any number of times. It also
// defines otherTypes, and the types that they use.
func Text(module string, program abi.ISPC, otherTypes ...*types.Type) string {
	functions := slices.DeleteFunc(slices.Clone(program.Exports), func(f abi.Declared) bool {
		return f.Name == "main" || !f.Type.Signature.Export
	})
	users := slices.Clip(functions)
	for _, t := range otherTypes {
		users = append(users, abi.Declared{Type: types.FunctionOf(&types.Signature{Result: t})})
	}
	w := &writer{
		catalog: abi.NewCatalog(module, program.Lanes, users),
		layout:  layout.New(program.Lanes),
		names:   abi.NewScope(isReserved),
	}
	w.style = types.CStyle{Lanes: program.Lanes, Tag: func(t *types.Type) string { return w.tags[w.catalog.Entry(t)] }}
	w.chooseTags()
	names := abi.DeclareEach(w.names, functions, func(f abi.Declared) string { return f.Name })

	w.printf(prologue, module, program.Lanes)
	w.printTypes()
	w.printf("\n")
	for n, f := range functions {
		w.printFunction(names[n], f)
	}
	w.printf(epilogue)
	return w.String()
}

func (w *writer) printf(format string, args ...any) { fmt.Fprintf(&w.Builder, format, args...) }

func isDeclaredOnly(t *types.Type) bool { return t.Kind == types.Struct && !t.Struct.Defined }

// chooseTags lets a struct that one file only declares share the tag of another file's definition.
func (w *writer) chooseTags() {
	w.tags = map[*types.Type]string{}
	defined := slices.DeleteFunc(slices.Concat(w.catalog.Records, w.catalog.Enums), isDeclaredOnly)
	for n, tag := range abi.DeclareEach(abi.NewScope(isReserved), defined, w.catalog.Name) {
		w.tags[defined[n]] = tag
	}
	for _, t := range w.catalog.Records {
		if isDeclaredOnly(t) {
			w.tags[t] = abi.NewScope(isReserved).Declare(w.catalog.Name(t))
		}
	}
}

func (w *writer) printTypes() {
	for _, t := range w.catalog.Enums {
		w.guarded("ENUM", t, w.printEnum)
	}
	if len(w.catalog.Records) > 0 {
		w.printf("\n")
	}
	for _, t := range w.catalog.Records {
		w.printf("struct %s;\n", w.tags[t])
	}
	for _, t := range w.catalog.Records {
		if t.Kind == types.Vector {
			w.guarded("VECTOR", t, w.printVector)
		} else if t.Struct.Defined {
			w.guarded("STRUCT", t, w.printStruct)
		}
	}
}

// guarded lets the headers of programs that share a type be included together.
func (w *writer) guarded(kind string, t *types.Type, define func(*types.Type)) {
	w.printf("\n#ifndef __ISPC_%s_%s__\n#define __ISPC_%[1]s_%[2]s__\n", kind, w.tags[t])
	define(t)
	w.printf("#endif\n")
}

func (w *writer) printEnum(t *types.Type) {
	enumerators := t.Enum.Enumerators
	w.printf("enum %s {\n", w.tags[t])
	for n, name := range abi.DeclareEach(w.names, enumerators, func(e types.Enumerator) string { return e.Name }) {
		w.printf("    %s = %d,\n", name, int32(enumerators[n].Value)) // C's enumerators are ints
	}
	w.printf("};\n")
}

func aligned(bytes int64) string { return fmt.Sprintf(" __attribute__((aligned(%d)))", bytes) }

func (w *writer) printVector(t *types.Type) {
	elements := types.ArrayOf(t.Elem, t.Len).DeclareC("v", w.style)
	w.printf("struct %s {\n    %s;\n}%s;\n", w.tags[t], elements, aligned(w.layout.Of(t).Align))
}

func (w *writer) printStruct(t *types.Type) {
	members := t.Struct.Members
	w.printf("struct %s {\n", w.tags[t])
	empty := true
	for n, name := range abi.DeclareEach(abi.NewScope(isReserved), members, func(m types.Member) string { return m.Name }) {
		w.printf("    %s;\n", w.member(name, t.Member(n)))
		empty = empty && w.layout.Size(t.Member(n)) == 0
	}
	if empty {
		w.printf("    char : 8;\n") // takes C++'s one byte in C too, and is still not passed in a call
	}
	w.printf("}")
	if t.Struct.Align > 0 {
		w.printf("%s", aligned(int64(t.Struct.Align)))
	}
	w.printf(";\n")
}

func (w *writer) member(name string, t *types.Type) string {
	if t.Len == types.Unsized {
		t = types.ArrayOf(t.Elem, 0) // unlike [], this may be anywhere, and in C++
	}
	declaration := t.WithoutTopLevelConst().DeclareC(name, w.style)
	if t.IsVarying() && t.Base().Kind.IsScalar() { // C sees an array, which it aligns to one lane
		declaration += aligned(w.layout.Of(t).Align)
	}
	return declaration
}

func (w *writer) printFunction(name string, f abi.Declared) {
	inStyle := func(severalWidths bool) string {
		c := w.style
		c.SeveralWidths = severalWidths
		cpp := c
		cpp.References = true
		return ifDefined("__cplusplus", prototype(name, f, cpp), prototype(name, f, c))
	}
	w.printf("%s", ifDefined(severalWidths, inStyle(true), inStyle(false)))
}

func ifDefined(macro, then, otherwise string) string {
	if then == otherwise {
		return then
	}
	return "#ifdef " + macro + "\n" + then + "#else\n" + otherwise + "#endif\n"
}

func prototype(name string, f abi.Declared, style types.CStyle) string {
	signature := f.Type.Signature
	parameters := abi.DeclareEach(abi.NewScope(isReserved), signature.Parameters, func(p types.Parameter) string { return p.Name })
	for n, p := range signature.Parameters {
		if p.Name == "" {
			parameters[n] = ""
		}
		parameters[n] = p.Type.WithoutTopLevelConst().DeclareC(parameters[n], style)
	}
	if len(parameters) == 0 {
		parameters = []string{"void"}
	}
	style.References = false // a function with C linkage does not return one
	text := signature.Result.WithoutTopLevelConst().DeclareC(name+"("+strings.Join(parameters, ", ")+")", style)
	if name != f.Name {
		text += ` __asm__("` + f.Name + `")`
	}
	return text + ";\n"
}
