package compiler_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compileflags"
	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

var sectionHeader = regexp.MustCompile(`(?m)^=== `)

var glslangStages = map[string]string{
	"": "comp", "compute": "comp", "vertex": "vert", "fragment": "frag", "geometry": "geom", "hull": "tesc", "domain": "tese",
	"amplification": "task", "mesh": "mesh", "raygeneration": "rgen", "intersection": "rint", "anyhit": "rahit",
	"closesthit": "rchit", "miss": "rmiss", "callable": "rcall",
}

// TestFlagCases compiles each section of testdata/flags/*.txt, whose first file describes the format.
func TestFlagCases(t *testing.T) {
	paths, _ := filepath.Glob("testdata/flags/*.txt")
	if len(paths) == 0 {
		t.Fatal("testdata/flags has no cases")
	}
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, section := range sectionHeader.Split(string(content), -1)[1:] {
			name, text, _ := strings.Cut(section, "\n")
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				program, runs, _ := strings.Cut(text, "\n$ ")
				for run := range strings.SplitSeq(runs, "\n$ ") {
					flags, expectations, _ := strings.Cut(run, "\n")
					checkExpectations(t, flags, compileWithFlags(t, program, flags), expectations)
				}
			})
		}
	}
}

// compileWithFlags returns the diagnostics and the outputs as one text, after validating the outputs.
func compileWithFlags(t *testing.T, program, flags string) string {
	request, err := compileflags.Parse(flags)
	if err != nil {
		t.Fatalf("%s: %v", flags, err)
	}
	files := strings.Split(program, "\n--- ")
	request.Main, request.Files = "main.slang", map[string]string{"main.slang": files[0]}
	for _, file := range files[1:] {
		name, text, _ := strings.Cut(file, "\n")
		request.Files[name], request.Link = text, append(request.Link, name)
	}
	request.Emit = append(request.Emit, protocol.Reflect)
	result := compiler.Compile(request)
	if result.Fault != "" {
		t.Fatalf("%s: %s", flags, result.Fault)
	}
	outputs := result.Outputs
	if outputs.SPIRV != nil {
		args := []string{"--target-env", "vulkan1.3", "-"}
		if strings.Contains(flags, "-layout") {
			args = append(args, "--scalar-block-layout")
		}
		runValidator(t, string(outputs.SPIRV), "spirv-val", args...)
	}
	glslangArgs := []string{"--target-env", "vulkan1.3", "--stdin", "-S", glslangStages[request.Stage], "-o", filepath.Join(t.TempDir(), "out.spv")}
	if outputs.GLSL != "" {
		runValidator(t, outputs.GLSL, "glslangValidator", glslangArgs...)
	}
	if outputs.HLSL != "" && request.Stage != "" { // glslang reads one entry point, and no mesh or ray-tracing shader
		runValidator(t, outputs.HLSL, "glslangValidator", append(glslangArgs, "-D", "-e", request.Entry)...)
	}
	var text strings.Builder
	for _, d := range result.Diagnostics {
		text.WriteString(string(d.Severity) + ": " + d.Message + "\n")
	}
	return text.String() + outputs.SPIRVText + outputs.GLSL + outputs.WGSL + outputs.HLSL + strings.Join(strings.Fields(outputs.Reflect), "")
}

func runValidator(t *testing.T, input, name string, args ...string) {
	command := exec.Command(name, args...)
	command.Stdin = strings.NewReader(input)
	if output, err := command.CombinedOutput(); err != nil {
		t.Errorf("%s: %v\n%s", name, err, output)
	}
}

func checkExpectations(t *testing.T, flags, actual, expectations string) {
	if strings.Contains(actual, "error: ") && !strings.Contains(expectations, "+ error: ") {
		t.Fatalf("%s: %s", flags, actual)
	}
	isCorrect := true
	for line := range strings.Lines(strings.TrimSpace(expectations)) {
		pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(line[1:])), "…", ".*")
		if regexp.MustCompile(pattern).MatchString(actual) != (line[0] == '+') {
			t.Errorf("%s: expected %s", flags, line)
			isCorrect = false
		}
	}
	if !isCorrect {
		t.Log(actual)
	}
}
