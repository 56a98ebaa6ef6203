package gang

// The link-library pass gives bodies to the operations that the CPU does in software. They come
// from ISPC's library, so both languages share one set of SIMD math functions.

import (
	"cmp"
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// libraryNames has the operations that the library knows by another name.
var libraryNames = map[string]string{
	"rem": "fmod", "exp2": "__exp2", "log2": "__log2", "log10": "__log10",
	"asinh": "__asinh", "acosh": "__acosh", "atanh": "__atanh", "fma": "__fma", "write": "__print_bytes",
	"print_warnings": "__print_warnings",
}

func LinkLibrary(c *rewrite.Context) {
	for _, f := range slices.Collect(c.Module.Funcs()) {
		for inst := range f.Insts() {
			if !inst.NeedsLowering() && inst.Op != ir.Intrinsic || inst.IsNote() {
				continue
			}
			name, args := inst.GetOperation()
			types := rewrite.MapSlice(args, (*ir.Inst).Type)
			callee := c.Library(cmp.Or(libraryNames[name], name), types...)
			if callee == nil || callee.Type() != c.Module.FuncType(inst.Type(), types...) {
				c.Diagnostics.Errorf(inst.Pos, "the library has no function %q for these types", name)
				return
			}
			inst.Replace(ir.Before(inst).Call(callee, args...))
		}
	}
}
