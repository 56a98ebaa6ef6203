package golang

// This file writes the methods that call the module, and the adapters through which it calls Go.

import (
	"fmt"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/emit/abi"
)

// formatParameters returns the names of f's parameters, and their declarations.
func formatParameters(f abi.Function, formatType func(*abi.Type) string) (names []string, list string) {
	scope := abi.NewScope(func(name string) bool { return isKeyword(name) || isUsedInBodies(name) })
	names = abi.DeclareEach(scope, f.Parameters, func(p abi.Value) string {
		name := abi.Capitalized(p.Name)
		return strings.ToLower(name[:1]) + name[1:]
	})
	declarations := make([]string, len(names))
	for n, p := range f.Parameters {
		declarations[n] = names[n] + " " + formatType(p.Type)
	}
	return names, strings.Join(declarations, ", ")
}

// A method has two forms: name, and contextName, which takes a context first.
type method struct{ name, contextName string }

// printMethodHeaders prints the form without a context, and opens the body of the other.
func (w *writer) printMethodHeaders(m method, names []string, parameters, results string) {
	join := func(first, rest string) string { return strings.TrimSuffix(first+", "+rest, ", ") }
	w.printf("func (module *%s) %s(%s) %s {\n", w.moduleType, m.name, parameters, results)
	w.printf("\treturn module.%s(%s)\n}\n", m.contextName, join("context.Background()", strings.Join(names, ", ")))
	w.printf("\n// %s is %s with a context. Canceling ctx during the call stops the instance.\n", m.contextName, m.name)
	w.printf("func (module *%s) %s(%s) %s {\n", w.moduleType, m.contextName, join("ctx context.Context", parameters), results)
	w.printf("\tcall := bind.NewCallContext(ctx, module.Instance)\n")
}

func (w *writer) printExport(m method, f abi.Function) {
	names, parameters := formatParameters(f, w.formatArgumentType)
	results := "error"
	if f.Result.Type != nil {
		results = fmt.Sprintf("(result %s, err error)", w.formatType(f.Result.Type))
	}
	w.printf("\n// %s calls\n//\n//\t%s\n", m.name, f.Declaration)
	w.printMethodHeaders(m, names, parameters, results)
	for n, p := range f.Parameters {
		if p.Indirect {
			w.printf("%s", w.put(p.Type, names[n], fmt.Sprintf("call.Argument().Block(%d)", p.Type.Size), 1))
		} else if p.Word != "" {
			w.printf("%s", w.putArgument(p.Type, names[n], "call.Argument()", 1))
		}
	}
	switch {
	case f.Result.Type == nil:
		w.printf("\treturn call.Run(%q)\n}\n", f.Name)
	case f.Result.Indirect:
		w.printf("\treturn bind.IndirectResult[%s](call, %q)\n}\n", w.formatType(f.Result.Type), f.Name)
	case f.Result.Word == "":
		w.printf("\terr = call.Run(%q)\n\treturn result, err\n}\n", f.Name)
	default:
		w.printf("\treturn bind.Result[%s](call, %q)\n}\n", w.formatType(f.Result.Type), f.Name)
	}
}

func (w *writer) printKernel(m method, k abi.Kernel) {
	parameters, groupSize := w.top.Declare(m.name+"Parameters"), w.top.Declare(m.name+"GroupSize")
	w.types[k.Parameters] = parameters
	w.printf("\n// %s is the threads along each axis of a group.\n", groupSize)
	w.printf("var %s = [3]int{%d, %d, %d}\n", groupSize, k.GroupSize[0], k.GroupSize[1], k.GroupSize[2])
	w.printf("\n// %s runs that many thread groups of %s.\n", m.name, abi.Identifier(k.Name))
	names := []string{"parameters", "groupsX", "groupsY", "groupsZ"}
	w.printMethodHeaders(m, names, "parameters "+parameters+", groupsX, groupsY, groupsZ int", "error")
	w.printf("\tparameters.put(call.Argument().Block(%d))\n", k.Parameters.Size)
	w.printf("\treturn call.Dispatch(%q, groupsX, groupsY, groupsZ)\n}\n", k.Name)
	w.printf("\n// %s are the parameters of %s.\n", parameters, m.name)
	w.printResourceStruct(k.Parameters, true)
}

func (w *writer) importNames() []string {
	return abi.DeclareEach(abi.NewScope(isKeyword), w.Imports, func(f abi.Function) string { return abi.Capitalized(f.Name) })
}

// formatImportType returns the type of an import's parameter or result. A reference is its address.
func (w *writer) formatImportType(t *abi.Type) string {
	if t.Kind == abi.Reference {
		return "host.Pointer"
	}
	return w.formatType(t)
}

func (w *writer) printImportsType() {
	var rows [][2]string
	for n, name := range w.importNames() {
		f := w.Imports[n]
		_, list := formatParameters(f, w.formatImportType)
		signature := "func(" + list + ")"
		if f.Result.Type != nil {
			signature += " " + w.formatImportType(f.Result.Type)
		}
		rows = append(rows, [2]string{name, signature})
	}
	w.printf("\n// %s are the extern \"C\" functions that the program calls and does not define.\n", w.importsType)
	w.printf("type %s struct {\n", w.importsType)
	w.printColumns(rows)
	w.printf("}\n")
}

func (w *writer) printAdapters() {
	w.printf("\toptions.Imports = map[string]any{}\n")
	for n, name := range w.importNames() {
		f := w.Imports[n]
		w.printf("\tif imports.%s != nil {\n\t\toptions.Imports[%q] = %s\n\t}\n", name, f.Name, w.adapter("imports."+name, f))
	}
}

// adapter returns a function literal that takes WebAssembly's words and calls target.
func (w *writer) adapter(target string, f abi.Function) string {
	var words, arguments []string
	if f.Result.Indirect {
		words = append(words, "result uint32")
	}
	for n, p := range f.Parameters {
		word, t := fmt.Sprintf("word%d", n), w.formatImportType(p.Type)
		if p.Word != "" {
			words = append(words, word+" "+string(p.WordType()))
		}
		switch {
		case p.Indirect:
			arguments = append(arguments, fmt.Sprintf("bind.Read[%s](module.Instance, %s)", t, word))
		case p.Word != "":
			arguments = append(arguments, fmt.Sprintf("bind.Cast[%s](%s)", t, word))
		default:
			arguments = append(arguments, t+"{}")
		}
	}
	body, result := target+"("+strings.Join(arguments, ", ")+")", ""
	if f.Result.Indirect {
		body = "bind.Write(module.Instance, result, " + body + ")"
	} else if f.Result.Word != "" {
		result = string(f.Result.WordType()) + " "
		body = fmt.Sprintf("return bind.Cast[%s](%s)", f.Result.WordType(), body)
	}
	return fmt.Sprintf("func(%s) %s{\n\t\t\t%s\n\t\t}", strings.Join(words, ", "), result, body)
}
