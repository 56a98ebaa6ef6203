package testinput

// This file reads the compiler flags of a //TEST line. A file may have a line for each graphics API
// and each variant; one of them is chosen.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

// Flags are the settings that a //TEST line gives. Each is zero if the line does not have it.
type Flags struct {
	Groups       [3]int
	Entry        string
	Defines      []string
	MatrixLayout protocol.MatrixLayout
	Std          int
}

// Each list has prefixes of flags.
const (
	// ignoredFlags select the test harness's device and output, or cannot change the results here.
	ignoredFlags = "-compute -shaderobj -output-using-type -slang -hlsl -lang -Xslang... -X. -emit-spirv " +
		"-render-feature -profile -capabilit -experimental-feature -allow-glsl -use-dx -skip-spirv-validation -nvapi-slot " +
		"-serial-ir -obfuscate -enable-16bit-types -warnings- -fvk-use-scalar-layout -force-glsl-scalar-layout -g -O -W -I"
	// gpuFlags are in order of preference.
	gpuFlags = "-wgpu -wgsl -vk -vulkan -dx1 -d3d1 -cuda -mtl -metal"
	// unsupportedFlags change the results.
	unsupportedFlags = "-fvk-use-dx-layout -fvk-use-gl-layout -msvc-style-bitfield-packing -disable-short-circuit -zero-initialize -denorm-mode"
)

// findFlag returns the index of the prefix that flag has, or -1.
func findFlag(prefixes, flag string) int {
	return slices.IndexFunc(strings.Fields(prefixes), func(prefix string) bool { return strings.HasPrefix(flag, prefix) })
}

// A testLine is a //TEST line that runs a compute shader.
type testLine struct {
	Flags
	pos source.Pos
	// rank orders the lines by how close their device is to this one. The lowest is chosen.
	rank                 int
	unknown, unsupported []string
}

// runsCompute reports whether the text of a comment is such a line.
func runsCompute(comment string) bool {
	return strings.HasPrefix(comment, "TEST") && !strings.HasPrefix(comment, "TEST_") &&
		(strings.Contains(comment, "COMPARE_COMPUTE") || strings.Contains(comment, "-compute"))
}

var versions = map[string]int{"2025": 2025, "2026": 2026, "latest": 2026, "202c": protocol.NextStd}

func parseTestLine(pos source.Pos, text string) testLine {
	line := testLine{pos: pos, rank: 1}
	words := slices.DeleteFunc(strings.Fields(strings.ReplaceAll(text, ":-", ": -")), func(word string) bool {
		return strings.EqualFold(word, "-xslang") || word == "-compile-arg" // each passes the next word to the compiler
	})
	for len(words) > 0 {
		flag := words[0]
		words = words[1:]
		takeValue := func() (value string) {
			if len(words) > 0 {
				value, words = words[0], words[1:]
			}
			return value
		}
		switch {
		case flag == "-compute-dispatch":
			line.Groups = parseGroups(takeValue())
		case flag == "-entry":
			line.Entry = takeValue()
		case flag == "-D":
			line.Defines = append(line.Defines, takeValue())
		case strings.HasPrefix(flag, "-D"):
			line.Defines = append(line.Defines, flag[2:])
		case flag == "-matrix-layout-row-major":
			line.MatrixLayout = protocol.RowMajor
		case flag == "-matrix-layout-column-major":
			line.MatrixLayout = protocol.ColumnMajor
		case flag == "-std":
			line.Std = versions[takeValue()]
		case strings.HasPrefix(flag, "-Xdxc"):
			takeValue()
		case flag == "-cpu" || flag == "-llvm":
			line.rank = 0
		case findFlag(gpuFlags, flag) >= 0:
			line.rank = 2 + findFlag(gpuFlags, flag)
		case findFlag(unsupportedFlags, flag) >= 0:
			line.unsupported = append(line.unsupported, flag)
		case len(flag) > 1 && flag[0] == '-' && findFlag(ignoredFlags, flag) < 0:
			line.unknown = append(line.unknown, flag)
		}
	}
	if strings.Contains(text, "-allow-glsl") {
		line.rank += len(gpuFlags) // last, since its variant may use GLSL's library, which is not here
	}
	return line
}

func parseGroups(text string) [3]int {
	var x, y, z int32
	if _, err := fmt.Sscanf(text, "%d,%d,%d", &x, &y, &z); err != nil || min(x, y, z) < 0 {
		return [3]int{}
	}
	return [3]int{int(x), int(y), int(z)}
}

// chooseFlags returns the flags of the first line of the lowest rank, among those that are supported
// if there are any.
func chooseFlags(lines []testLine, diags *source.Diagnostics) Flags {
	if supported := slices.DeleteFunc(slices.Clone(lines), func(line testLine) bool { return line.unsupported != nil }); len(supported) > 0 {
		lines = supported
	}
	if len(lines) == 0 {
		return Flags{}
	}
	chosen := slices.MinFunc(lines, func(a, b testLine) int { return a.rank - b.rank })
	for _, flag := range chosen.unsupported {
		diags.Errorf(chosen.pos, "the flag %s on this //TEST line changes the results, and is not supported", flag)
	}
	for _, flag := range chosen.unknown {
		diags.Warnf(chosen.pos, "the flag %s on this //TEST line is unknown, and is ignored", flag)
	}
	return chosen.Flags
}
