package wazero_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/host"
	"github.com/lanewise/lanewise/protocol"
)

// TestSlangLibrary runs each program in testdata/slang_library, which must print just what its
// "// prints: " comments say.
func TestSlangLibrary(t *testing.T) {
	t.Parallel()
	files := readFiles(t, "testdata/slang_library/*")
	for file, text := range files {
		name, isProgram := strings.CutSuffix(file, ".slang")
		if !isProgram {
			continue
		}
		expected := ""
		for line := range strings.Lines(text) {
			_, printed, _ := strings.Cut(line, "// prints: ")
			expected += printed
		}
		for lanes, level := range map[int]protocol.Level{4: protocol.O0, 8: protocol.O2} {
			t.Run(fmt.Sprintf("%s/%s", name, level), func(t *testing.T) {
				t.Parallel()
				request := protocol.Request{Files: files, Main: file, Lanes: lanes, Optimize: level, Run: true}
				if got := getOutput(t, request); got != expected {
					t.Errorf("it printed\n%s\nand not\n%s", got, expected)
				}
			})
		}
	}
}

func getOutput(t *testing.T, request protocol.Request) string {
	result := compile(request)
	var printed strings.Builder
	instance := instantiate(t, result, host.Options{Stdout: &printed})
	computation, err := host.Start(instance, result.Plan.Compute, host.ComputeOptions{Width: 1, Height: 1})
	must(t, err)
	must(t, computation.RunFrame(0))
	return printed.String()
}
