package check

import (
	"testing"

	"github.com/lanewise/lanewise/compiler/internal/slang/stdlib"
	"github.com/lanewise/lanewise/source"
)

// The library is checked lazily, so an error in it would show only to whoever used that part.
func TestWholeLibraryChecks(t *testing.T) {
	var diags source.Diagnostics
	program := File(source.NewFile("main.slang", "import playground; import rendering; import printing;"), Options{}, &diags)
	c := program.checker
	for _, name := range stdlib.Names() {
		for _, e := range c.libraryEntities(name) {
			c.checkEntity(e)
		}
	}
	for _, x := range stdlib.Extensions() {
		c.checkEntity(c.libraryExtension(x))
	}
	for _, m := range c.loaded {
		for _, e := range m.entities {
			c.checkEntity(e)
		}
	}
	for _, d := range diags.List() {
		t.Errorf("%s:%d:%d: %s: %s\n%s", d.File, d.Line, d.Column, d.Severity, d.Message, d.SourceLine)
	}
}
