package check

import (
	"os"
	"testing"

	"github.com/lanewise/lanewise/compiler/internal/checktest"
	"github.com/lanewise/lanewise/source"
)

func openFile(path string) (*source.File, bool) {
	text, err := os.ReadFile(path)
	return source.NewFile(path, string(text)), err == nil
}

func TestTestdata(t *testing.T) {
	checktest.Run(t, "testdata/*.slang", func(t *testing.T, file *source.File, diags *source.Diagnostics) {
		File(file, Options{Open: openFile}, diags)
	})
}
