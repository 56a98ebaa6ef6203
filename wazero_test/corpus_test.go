package wazero_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/protocol"
)

func readCorpus(t *testing.T) map[string]string { return readFiles(t, "testdata/*.isp[ch]") }

func readFiles(t *testing.T, pattern string) map[string]string {
	t.Helper()
	paths, _ := filepath.Glob(pattern)
	files := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files[filepath.Base(path)] = string(text)
	}
	return files
}

// TestCorpus runs each program in testdata. Their asserts check lowering, which the interpreter
// and the compiled module share.
func TestCorpus(t *testing.T) {
	t.Parallel()
	files := readCorpus(t)
	for file := range files {
		if name, isProgram := strings.CutSuffix(file, ".ispc"); isProgram {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				checkAt(t, protocol.Request{Files: files, Main: file}, 1, 4, 8, 16)
			})
		}
	}
}
