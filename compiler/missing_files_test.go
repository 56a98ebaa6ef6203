package compiler_test

import (
	"slices"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

func TestFailedCompilationListsMissingFiles(t *testing.T) {
	result := compiler.Compile(protocol.Request{
		Files: map[string]string{"src/main.ispc": "#include \"a.isph\"\n#include \"a.isph\"\n"}, Main: "src/main.ispc",
		IncludeDirs: []string{"include"}, Emit: []protocol.Kind{protocol.JS, protocol.Dependencies},
	})
	if expected := []string{"src/a.isph", "include/a.isph"}; result.OK || !slices.Equal(result.MissingFiles, expected) {
		t.Errorf("got %v, expected %v", result.MissingFiles, expected)
	}
}
