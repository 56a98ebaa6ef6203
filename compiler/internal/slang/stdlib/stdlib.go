// Package stdlib is Slang's core library and the playground's modules, written in Slang.
//
// The checker requests a name when a program first uses it, and gets that name's declarations
// alone. It requests extensions in the same way, by the member or the conformance that it is
// looking for. Each is parsed once in a process. Names that start with two underscores are private.
//
// The files in library/ are ordinary Slang, with the "#pragma each" that package library describes.
// Run "go generate" after editing one. The words floats, signed, unsigned, integers and
// numbers stand for sets of scalar types, and others such as sampledTextures for sets of textures.
//
// A function with an [__operation] has a body for the CPU, and is one instruction on a GPU. One that
// mentions V<T> is instantiated three times, with T, vector<T, N> and matrix<T, N, M> substituted, and
// gets the generic parameters for those.
package stdlib

import (
	"embed"
	"maps"
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/editor"
	"github.com/lanewise/lanewise/compiler/internal/library"
	"github.com/lanewise/lanewise/compiler/internal/preprocess"
	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/source"
)

//go:embed library modules
var files embed.FS

// Has reports whether any top-level library declaration is called name.
func Has(name string) bool { return len(index().names[name]) > 0 }

// Names returns the names of all top-level declarations, sorted.
func Names() []string { return slices.Sorted(maps.Keys(index().names)) }

// Doc returns the sentence that describes a library name, or "" if there is none.
func Doc(name string) string { return index().names.Doc(name) }

// Symbols describes every top-level name for an editor, without parsing anything.
func Symbols() []editor.Symbol { return index().names.Symbols() }

// MemberNames returns the names of the members that extensions add to any type, in no order.
func MemberNames() []string { return slices.Collect(maps.Keys(index().byMember)) }

var (
	declarationTrees library.Cache[string, []syntax.Decl]
	extensionTrees   library.Cache[*Extension, *syntax.AggregateDecl]
)

// Declarations returns every top-level declaration called name, which the library must have. All
// compilations share the result, and must not modify it.
func Declarations(name string) []syntax.Decl {
	return declarationTrees.Get(name, func() []syntax.Decl { return parse(name, index().names[name]...) })
}

// parse drops the diagnostics, since generating the index has shown that there are none.
func parse(name string, declarations ...*library.Declaration) []syntax.Decl {
	var tokens []preprocess.Token
	for _, d := range declarations {
		tokens = append(tokens, instantiate(d, name)...)
	}
	return syntax.Parse(declarations[0].AppendEOF(tokens), 0, &source.Diagnostics{}).Decls
}

// An Extension is one of the library's extensions, not yet parsed. The same extension is always
// the same pointer, so it can be a map's key.
type Extension struct {
	// Target is the first word of the type that it extends, such as "float", "vector", "matrix" or
	// "Array". It is "" if that is one of the extension's own generic parameters.
	Target string

	declaration *library.Declaration
}

// Parse returns the extension's syntax tree. All compilations share it, and must not modify it.
func (e *Extension) Parse() *syntax.AggregateDecl {
	return extensionTrees.Get(e, func() *syntax.AggregateDecl { return parse(e.Target, e.declaration)[0].(*syntax.AggregateDecl) })
}

// Extensions returns all the library's extensions.
func Extensions() []*Extension { return index().extensions }

// ExtensionsWithMember returns the extensions that declare a member, or that add a conformance to
// an interface that has it. Constructors go by "__init" and subscripts by "__subscript".
func ExtensionsWithMember(name string) []*Extension { return index().byMember[name] }

// ExtensionsConformingTo returns the extensions that add a conformance to an interface of the
// library, or to one that inherits from it.
func ExtensionsConformingTo(name string) []*Extension { return index().byInterface[name] }

// Module returns the source of a module that any program can import: playground, rendering or printing.
func Module(name string) (*source.File, bool) { return library.Open(files, "modules/"+name+".slang") }

// Defines returns the macros that every Slang file starts with, as NAME or NAME=VALUE.
func Defines() []string { return slices.Clone(defines) }

var defines = []string{"__SLANG__", "__SLANG_COMPILER__", "__HLSL__=0", "__LANEWISE__"}
