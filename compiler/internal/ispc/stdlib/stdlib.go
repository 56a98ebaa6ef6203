// Package stdlib is ISPC's standard library and runtime, written in ISPC over a few intrinsics.
//
// The checker requests a name when a program first uses it, and gets the syntax trees of that name's
// declarations alone, so a compilation pays only for what it calls. Names that start with two
// underscores are private.
//
// The files in library/ are plain ISPC, with the "#pragma each" that package library describes.
// Run "go generate" after editing one. They have these additions:
//
//   - The words floats, signed, unsigned, integers, numbers and atomics stand for sets of types.
//   - V needs no pragma: a declaration that mentions it is instantiated as uniform and as varying.
//   - T brings T_UNSIGNED, T_HIGHEST and the other facts about a type that traits.go lists.
//   - A character literal is a number that holds up to eight characters, the first one lowest.
package stdlib

import (
	"embed"
	"iter"
	"maps"
	"slices"
	"strconv"

	"github.com/lanewise/lanewise/compiler/internal/editor"
	"github.com/lanewise/lanewise/compiler/internal/ispc/syntax"
	"github.com/lanewise/lanewise/compiler/internal/library"
	"github.com/lanewise/lanewise/compiler/internal/preprocess"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

//go:embed library include
var files embed.FS

// Has reports whether any top-level library declaration is called name.
func Has(name string) bool { return len(index()[name]) > 0 }

// Names yields every top-level name, in no order.
func Names() iter.Seq[string] { return maps.Keys(index()) }

// IsType reports whether name is a struct or a typedef of the library.
func IsType(name string) bool { return Has(name) && index()[name][0].Kind == protocol.TypeSymbol }

// Doc returns the sentence that describes a library name, or "" if there is none.
func Doc(name string) string { return index().Doc(name) }

// Symbols describes every top-level name for an editor, without parsing anything.
func Symbols() []editor.Symbol { return index().Symbols() }

// Declarations parses every top-level declaration called name, which the library must have.
// TARGET_WIDTH in them stands for lanes.
func Declarations(name string, lanes int) []*syntax.Declaration {
	var tokens []preprocess.Token
	for _, d := range index()[name] {
		tokens = append(tokens, instantiate(d, name, lanes)...)
	}
	// Generating the index has shown that there are no syntax errors.
	return syntax.Parse(index()[name][0].AppendEOF(tokens), IsType, &source.Diagnostics{}).Declarations
}

// Header returns a header that programs can include with no include directory, such as short_vec.isph.
func Header(name string) (*source.File, bool) { return library.Open(files, "include/"+name) }

// Defines returns the macros that every ISPC program starts with, as NAME or NAME=VALUE.
func Defines(lanes int) []string {
	return append(slices.Clone(fixedDefines), "TARGET_WIDTH="+strconv.Itoa(lanes))
}

var fixedDefines = []string{
	"ISPC", "LANEWISE", "ISPC_TARGET_WASM", "ISPC_MAJOR_VERSION=1", "ISPC_MINOR_VERSION=31",
	"ISPC_POINTER_SIZE=32", "TARGET_ELEMENT_WIDTH=4", "ISPC_UINT_IS_DEFINED", "ISPC_ATTRIBUTE_SUPPORTED",
	"ISPC_TARGET_HAS_FP16_SUPPORT", "ISPC_FP16_SUPPORTED", "ISPC_TARGET_HAS_FP64_SUPPORT", "ISPC_FP64_SUPPORTED",
	"PI=3.1415926535",
	"INT8_MIN=(-128)", "INT8_MAX=127", "UINT8_MAX=255",
	"INT16_MIN=(-32768)", "INT16_MAX=32767", "UINT16_MAX=65535",
	"INT32_MIN=(-2147483647 - 1)", "INT32_MAX=2147483647", "UINT32_MAX=4294967295u",
	"INT64_MIN=(-9223372036854775807ll - 1)", "INT64_MAX=9223372036854775807ll", "UINT64_MAX=18446744073709551615ull",
	"F16_MIN=6.103515625e-05f16", "F16_MAX=65504.0f16",
	"FLT_MIN=1.17549435082228751e-38f", "FLT_MAX=3.40282346638528860e+38f",
	"DBL_MIN=2.2250738585072014e-308d", "DBL_MAX=1.7976931348623157e+308d",
}
