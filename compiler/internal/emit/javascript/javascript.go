// Package javascript writes a module's binding for JavaScript: one ES module that contains the
// WebAssembly, a small runtime and code for each signature; and its TypeScript declarations.
package javascript

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/emit/abi"
)

var (
	//go:embed runtime/values.js
	valuesRuntime string
	//go:embed runtime/frame.js
	frameRuntime string
	//go:embed runtime/instance.js
	instanceRuntime string
	//go:embed runtime/memory.js
	memoryRuntime string
	//go:embed runtime/textures.js
	texturesRuntime string
	//go:embed runtime/threads.js
	threadsRuntime string
	//go:embed runtime/common.d.ts
	commonDeclarations string
)

// isReserved covers the keywords, and the names that the declarations use themselves.
var isReserved = abi.OneOf(`
	any arguments await bigint boolean break case catch class const continue debugger default delete do
	else enum eval export extends false finally for function if implements import in infer instanceof
	interface keyof let never new null number object package private protected public readonly return
	static string super switch symbol this throw true try typeof undefined unique unknown var void
	while with yield __proto__
	load Pointer Memory Texture Module Options Imports Partial Promise ArrayBuffer ArrayBufferView
	Int8Array Int16Array Int32Array BigInt64Array Uint8Array Uint8ClampedArray Uint16Array Uint32Array
	BigUint64Array Float32Array Float64Array`)

var (
	isReservedKey = abi.OneOf("__proto__")
	// An object with a "then" cannot be the value of a promise.
	isReservedMethod = abi.OneOf("__proto__ then memory new")
)

// A writer chooses the names that the module and its declarations share.
type writer struct {
	strings.Builder
	*abi.Module
	types   map[any]string // of records and enums
	methods []string       // of the exports, and then of the kernels
	// rawExports is "exports", unless the program has a function of that name.
	rawExports string
}

func newWriter(m *abi.Module) *writer {
	top := abi.NewScope(isReserved)
	w := &writer{Module: m, types: top.DeclareTypes(m, abi.Identifier)}
	for _, f := range m.Exports {
		w.methods = append(w.methods, f.Name)
	}
	for _, k := range m.Kernels {
		w.methods = append(w.methods, abi.Identifier(k.Name))
		w.types[k.Parameters] = top.Declare(abi.Capitalized(k.Name) + "Parameters")
	}
	isTaken := func(name string) bool { return isReservedMethod(name) || m.Threads && name == "threads" }
	members := abi.NewScope(isTaken)
	w.methods = members.DeclareAll(w.methods)
	w.rawExports = members.Declare("exports")
	w.printf("// The binding of %s. Lanewise generated this file: do not edit it.\n\n", m.Name)
	return w
}

func (w *writer) printf(format string, args ...any) { fmt.Fprintf(&w.Builder, format, args...) }

func fieldNames(record *abi.Type) []string {
	return abi.DeclareEach(abi.NewScope(isReservedKey), record.Fields, func(f abi.Field) string { return abi.Identifier(f.Name) })
}

func valueNames(enum *abi.Enum) []string {
	return abi.DeclareEach(abi.NewScope(isReservedKey), enum.Values, func(v abi.EnumValue) string { return v.Name })
}

// Module returns the ES module. The program's own names appear in it with a "$" in front, or as
// keys, and generated names have a "$" inside, so neither can collide with the runtime's.
func Module(m *abi.Module) string {
	w, c := newWriter(m), &codecs{byText: map[string]string{}, byRecord: map[recordCodec]string{}}
	load := w.generateLoad(c)
	definitions := c.finish()
	w.printf("%s\n%s\n%s\n%s\n", valuesRuntime, frameRuntime, instanceRuntime, memoryRuntime)
	if c.hasTextures {
		w.printf("%s\n", texturesRuntime)
	}
	if m.Threads {
		w.printf("%s\n", threadsRuntime)
	}
	for _, enum := range m.Enums {
		w.printf("const $%s = Object.freeze({\n", w.types[enum])
		for n, name := range valueNames(enum) {
			w.printf("  %s: %d,\n", name, enum.Values[n].Value)
		}
		w.printf("});\nexport { $%s as %[1]s };\n\n", w.types[enum])
	}
	w.printf("%s\nlet compilation;\n\n/** Makes an instance of the module, with its own memory. */\n", definitions)
	w.printf("export async function load(options) {\n%s}\n\nconst wasm = `\n%s`;\n", indent(load), m.WasmText())
	return w.String()
}

func (w *writer) generateLoad(c *codecs) string {
	var adapters, constants, members strings.Builder
	class := "Instance"
	fmt.Fprintf(&members, "memory: createMemory(instance),\n%s: instance.exports,\n", w.rawExports)
	if w.Threads {
		class = "ThreadedInstance"
		members.WriteString("threads: instance.createThreads(),\n")
	}
	for _, f := range w.Imports {
		fmt.Fprintf(&adapters, "[%q]: %s,\n", f.Name, c.generateAdapter(f))
	}
	declareExport := func(index int, name string, hasFrame bool) {
		fmt.Fprintf(&constants, "const raw$%d = instance.exports[%q];\n", index, name)
		if hasFrame {
			fmt.Fprintf(&constants, "const frame$%d = new Frame(instance);\n", index)
		}
	}
	for index, f := range w.Exports {
		method, hasFrame := c.generateExport(index, f)
		declareExport(index, f.Name, hasFrame)
		fmt.Fprintf(&members, "%s%s,\n", w.methods[index], method)
	}
	for n, k := range w.Kernels {
		index := len(w.Exports) + n
		declareExport(index, k.Name, true)
		fmt.Fprintf(&members, "%s: %s,\n", w.methods[index], c.generateKernel(index, k))
	}
	return fmt.Sprintf(`compilation ??= WebAssembly.compile(Uint8Array.fromBase64(wasm));
const instance = new %s();
const adapters = {
%s};
await instance.start(await compilation, adapters, options);
%sreturn {
%s};
`, class, indent(adapters.String()), &constants, indent(members.String()))
}
