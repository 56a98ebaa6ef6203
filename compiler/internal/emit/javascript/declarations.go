package javascript

// This file writes the TypeScript declarations.

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/emit/abi"
	"github.com/lanewise/lanewise/protocol"
)

// Declarations returns the .d.ts file that goes with Module.
func Declarations(m *abi.Module) string {
	w := newWriter(m)
	w.printf("%s", commonDeclarations)
	for _, enum := range m.Enums {
		w.printf("\nexport type %s = number;\nexport declare const %[1]s: {\n", w.types[enum])
		for n, name := range valueNames(enum) {
			w.printf("  readonly %s: %d;\n", name, enum.Values[n].Value)
		}
		w.printf("};\n")
	}
	for _, record := range m.Records {
		w.printf("\n/** Takes %d bytes. */\n", record.Size)
		w.printRecord(record, func(abi.Field) bool { return false })
	}
	for _, k := range m.Kernels {
		w.printf("\n/** The parameters of %s. A value that is left out is zero. */\n", abi.Identifier(k.Name))
		w.printRecord(k.Parameters, func(f abi.Field) bool { return f.Unused || !isAddress(f.Type) })
	}
	w.printModule()
	w.printOptions()
	return w.String()
}

func isAddress(t *abi.Type) bool {
	return t.Kind != abi.Number && t.Kind != abi.Array && t.Kind != abi.Record
}

func (w *writer) printRecord(record *abi.Type, isOptional func(abi.Field) bool) {
	w.printf("export interface %s {\n", w.types[record])
	for n, name := range fieldNames(record) {
		field := record.Fields[n]
		if isOptional(field) {
			name += "?"
		}
		if order := field.Type.Matrix; order != "" {
			w.printf("  /** A matrix, %s by %[1]s. */\n", order)
		}
		w.printf("  %s: %s;\n", name, w.formatInputType(field.Type))
	}
	w.printf("}\n")
}

func (w *writer) printModule() {
	w.printf("\nexport interface Module {\n  readonly memory: Memory;\n")
	w.printRawExports()
	if w.Threads {
		w.printf("  /** How many threads share the work. Closing ends the workers, and the module with them. */\n")
		w.printf("  readonly threads: { readonly count: number; close(): void };\n")
	}
	for n, f := range w.Exports {
		w.printf("  /** `%s` */\n  %s%s;\n", f.Declaration, w.methods[n], w.method(f, w.formatInputType, w.formatOutputType))
	}
	for n, k := range w.Kernels {
		w.printf("  readonly %s: {\n    /** Runs that many thread groups. */\n", w.methods[len(w.Exports)+n])
		w.printf("    (parameters: %s, groupsX: number, groupsY?: number, groupsZ?: number): void;\n", w.types[k.Parameters])
		w.printf("    readonly groupSize: readonly [%d, %d, %d];\n  };\n", k.GroupSize[0], k.GroupSize[1], k.GroupSize[2])
	}
	w.printf("}\n")
}

func (w *writer) printRawExports() {
	w.printf("  /** The instance's own exports, which take addresses and check nothing. */\n  readonly %s: {\n", w.rawExports)
	w.printf("    readonly memory: { readonly buffer: ArrayBuffer; grow(pageCount: number): number };\n")
	w.printf("    lanewise_alloc(bytes: number): number;\n    lanewise_free(address: number): void;\n")
	wordTypes := map[string]string{"": "void", "i32": "number", "i64": "bigint", "f32": "number", "f64": "number"}
	for _, f := range w.Exports {
		var words []string
		result := wordTypes[f.Result.Word]
		if f.Result.Indirect {
			words, result = append(words, "result: number"), "void"
		}
		for n, p := range f.Parameters {
			if p.Word != "" {
				words = append(words, "word"+strconv.Itoa(n)+": "+wordTypes[p.Word])
			}
		}
		w.printf("    %q(%s): %s;\n", f.Name, strings.Join(words, ", "), result)
	}
	for _, k := range w.Kernels {
		w.printf("    %q(parameters: number, groupsX: number, groupsY: number, groupsZ: number): void;\n", k.Name)
	}
	w.printf("  };\n")
}

func (w *writer) printOptions() {
	imports, optional := "", "?"
	if len(w.Imports) > 0 {
		imports, optional = "  imports: Imports;\n", ""
		w.printf("\n/** The extern \"C\" functions that the program calls and does not define. */\nexport interface Imports {\n")
		for _, f := range w.Imports {
			w.printf("  /** `%s` */\n  %q%s;\n", f.Declaration, f.Name, w.method(f, w.formatOutputType, w.formatOutputType))
		}
		w.printf("}\n")
	}
	w.printf("\nexport interface Options {\n%s", imports)
	if w.Threads {
		w.printf("  /** How many threads to use, the caller's included. The default is one for each core. */\n  threads?: number;\n")
	}
	w.printf("  /** Bytes for `memory.reserve`. */\n  reserve?: number;\n")
	w.printf("  /** Gets what the program prints, which otherwise goes to the console. */\n  print?(text: string): void;\n}\n")
	w.printf("\n/** Makes an instance of the module, with its own memory. */\n")
	w.printf("export declare function load(options%s: Options): Promise<Module>;\n", optional)
}

func (w *writer) method(f abi.Function, parameterType, resultType func(*abi.Type) string) string {
	parameters := abi.DeclareEach(abi.NewScope(isReserved), f.Parameters, func(p abi.Value) string { return p.Name })
	for n, p := range f.Parameters {
		parameters[n] += ": " + parameterType(p.Type)
	}
	result := "void"
	if f.Result.Type != nil {
		result = resultType(f.Result.Type)
	}
	return "(" + strings.Join(parameters, ", ") + "): " + result
}

// formatOutputType formats the type of what the module returns.
func (w *writer) formatOutputType(t *abi.Type) string {
	switch {
	case t.Kind == abi.Array:
		return listOf(w.formatOutputType(t.Elem))
	case t.Kind == abi.Record:
		return w.types[t]
	case t.Kind != abi.Number:
		return "Pointer | null"
	case t.Enum != nil:
		return w.types[t.Enum]
	case t.Scalar == protocol.Bool:
		return "boolean"
	case t.Scalar == protocol.Int64, t.Scalar == protocol.Uint64:
		return "bigint"
	}
	return "number"
}

// formatInputType formats the type of what the module accepts.
func (w *writer) formatInputType(t *abi.Type) string {
	switch t.Kind {
	case abi.Array:
		if t.Matrix != "" && t.Innermost().Scalar != protocol.Bool && t.Innermost().Scalar != protocol.Float16 {
			return w.formatOutputType(t) + " | " + formatTypedArrays(t)
		}
		return listOf(w.formatInputType(t.Elem))
	case abi.Texture:
		if t.Scalar == protocol.Float32 || t.Scalar == protocol.Float16 {
			return "Texture<Float32Array | Uint16Array | Uint8Array | Uint8ClampedArray>"
		}
		return "Texture<" + typedArrays[t.Scalar][0] + ">"
	case abi.Pointer:
		return w.target(t) + " | Pointer | null"
	case abi.Reference, abi.Buffer:
		return w.target(t) + " | Pointer"
	}
	return w.formatOutputType(t)
}

// target formats the ways to pass a pointee.
func (w *writer) target(t *abi.Type) string {
	if t.Elem == nil {
		return "ArrayBufferView"
	}
	element, bulk := w.formatInputType(t.Elem), formatTypedArrays(t.Elem)
	if t.Elem.Kind == abi.Record && !t.ReadOnly {
		element = "Partial<" + element + ">" // the module may be about to fill it in
	}
	isObject := t.Elem.Kind == abi.Record || t.Elem.Kind == abi.Array
	switch {
	case t.Kind == abi.Reference && (isObject || t.ReadOnly):
		return element + " | " + bulk
	case t.Kind == abi.Pointer && t.Elem.Kind == abi.Record:
		return element + " | " + listOf(element) + " | " + bulk
	}
	return bulk + " | " + listOf(element)
}

func listOf(element string) string {
	if strings.Contains(element, " ") {
		return "(" + element + ")[]"
	}
	return element + "[]"
}

// A Uint8ClampedArray also stands for 32-bit integers, so that the data of an ImageData can be packed pixels.
var typedArrays = map[protocol.Scalar][]string{
	protocol.Int8: {"Int8Array"}, protocol.Uint8: {"Uint8Array", "Uint8ClampedArray"},
	protocol.Int16: {"Int16Array"}, protocol.Uint16: {"Uint16Array"},
	protocol.Int32: {"Int32Array", "Uint8ClampedArray"}, protocol.Uint32: {"Uint32Array", "Uint8ClampedArray"},
	protocol.Int64: {"BigInt64Array"}, protocol.Uint64: {"BigUint64Array"},
	protocol.Float16: {"Uint16Array"}, protocol.Float32: {"Float32Array"}, protocol.Float64: {"Float64Array"},
}

// getTypedArrays returns the classes that store elements of type t in the module's layout, or nil if any class can.
func getTypedArrays(t *abi.Type) []string {
	switch scalar := t.Innermost(); {
	case scalar.Kind != abi.Number:
		return nil
	case scalar.Scalar != protocol.Bool:
		return typedArrays[scalar.Scalar]
	case scalar.Size == 1:
		return typedArrays[protocol.Uint8]
	}
	return typedArrays[protocol.Uint32][:1]
}

func formatTypedArrays(t *abi.Type) string {
	return cmp.Or(strings.Join(getTypedArrays(t), " | "), "ArrayBufferView")
}
