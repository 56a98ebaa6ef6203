package compiler_test

// These tests check that no modifier, attribute or semantic of Slang is accepted and then dropped:
// on each target it is honored, leaves the output unchanged, or gets a diagnostic.

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/compiler/internal/slang/check"
	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/protocol"
)

var annotationTargets = []protocol.Kind{protocol.WAT, protocol.SPIRV, protocol.GLSL, protocol.HLSL, protocol.WGSL}

// A slangBuild is the result of compiling a program for one target.
type slangBuild struct {
	output, errors, warnings string
}

func buildSlang(t *testing.T, text string, target protocol.Kind) slangBuild {
	t.Helper()
	files := map[string]string{
		"a.slang":       text,
		"inner.slang":   "public float innerValue() { return 3; }",
		"exports.slang": "public export static const float scale = 3;",
	}
	if imported, main, ok := strings.Cut(text, "\n----\n"); ok {
		files["imported.slang"], files["a.slang"] = imported, "import imported;\n"+main
	}
	result := compiler.Compile(protocol.Request{Files: files, Main: "a.slang", Emit: []protocol.Kind{target}})
	if result.Fault != "" {
		t.Fatalf("internal error for %s: %s\n%s", target, result.Fault, text)
	}
	outputs := result.Outputs
	build := slangBuild{output: outputs.WAT + outputs.SPIRVText + outputs.GLSL + outputs.HLSL + outputs.WGSL}
	for _, diagnostic := range result.Diagnostics {
		if diagnostic.Severity == protocol.Error {
			build.errors += diagnostic.Message + "\n"
		} else {
			build.warnings += diagnostic.Message + "\n"
		}
	}
	return build
}

// An outcome compares the builds with and without an annotation, and describes any mismatch.
type outcome func(annotated, baseline slangBuild) (mismatch string)

func expectClean(description string, isMet func(annotated, baseline slangBuild) bool) outcome {
	return func(annotated, baseline slangBuild) string {
		if annotated.errors+annotated.warnings != "" || !isMet(annotated, baseline) {
			return "expected no diagnostics and " + description
		}
		return ""
	}
}

var (
	noEffect = expectClean("the baseline's output", func(annotated, baseline slangBuild) bool {
		return baseline.errors == "" && annotated.output == baseline.output
	})
	changesOutput = expectClean("another output than the baseline's", func(annotated, baseline slangBuild) bool {
		return baseline.errors == "" && annotated.output != baseline.output
	})
	isRequired = expectClean("an error in the baseline", func(_, baseline slangBuild) bool { return baseline.errors != "" })
)

func emits(text string) outcome {
	return expectClean(fmt.Sprintf("%q in the output, but not in the baseline's", text), func(annotated, baseline slangBuild) bool {
		return strings.Contains(annotated.output, text) && baseline.errors == "" && !strings.Contains(baseline.output, text)
	})
}

func warns(text string) outcome {
	return func(annotated, baseline slangBuild) string {
		if annotated.errors != "" || !strings.Contains(annotated.warnings, text) || strings.Contains(baseline.warnings, text) {
			return fmt.Sprintf("expected the warning %q", text)
		}
		return ""
	}
}

func rejects(text string) outcome {
	return func(annotated, baseline slangBuild) string {
		if !strings.Contains(annotated.errors, text) || baseline.errors != "" {
			return fmt.Sprintf("expected the error %q, and none in the baseline", text)
		}
		return ""
	}
}

// An annotationCase puts each of its annotations in place of the @ in program.
type annotationCase struct {
	annotations string // separated by ";"
	program     string
	baseline    string // what replaces the @ in the build that is compared with
	// all is the outcome on the targets that have none of their own. It is noEffect if nil.
	all, cpu, spirv, glsl, hlsl, wgsl outcome
}

func (c annotationCase) getOutcome(target protocol.Kind) outcome {
	for _, expected := range []outcome{[]outcome{c.cpu, c.spirv, c.glsl, c.hlsl, c.wgsl}[slices.Index(annotationTargets, target)], c.all} {
		if expected != nil {
			return expected
		}
	}
	return noEffect
}

func TestAnnotationOutcomes(t *testing.T) {
	for _, c := range annotationCases {
		t.Run(c.annotations[:min(len(c.annotations), 40)], func(t *testing.T) {
			t.Parallel()
			for _, target := range annotationTargets {
				if target == protocol.WAT && (strings.Contains(c.program, `"fragment"`) || strings.Contains(c.program, `"vertex"`)) {
					continue // only compute shaders run on the CPU
				}
				baseline := buildSlang(t, strings.ReplaceAll(c.program, "@", c.baseline), target)
				for annotation := range strings.SplitSeq(c.annotations, ";") {
					annotated := buildSlang(t, strings.ReplaceAll(c.program, "@", annotation), target)
					if mismatch := c.getOutcome(target)(annotated, baseline); mismatch != "" {
						t.Errorf("%s for %s: %s\n%s%sbaseline: %s", annotation, target, mismatch, annotated.errors, annotated.warnings, baseline.errors)
					}
				}
			}
		})
	}
}

func TestEveryAnnotationHasACase(t *testing.T) {
	covered := map[string]bool{}
	for _, c := range annotationCases {
		for annotation := range strings.SplitSeq(c.annotations, ";") {
			annotation = strings.NewReplacer("layout(", "vk_", "::", "_").Replace(strings.TrimLeft(annotation, "[: "))
			covered[strings.FieldsFunc(annotation, func(r rune) bool { return strings.ContainsRune("()] =", r) })[0]] = true
		}
	}
	for _, name := range slices.Concat(syntax.ModifierKeywords(), check.AttributeNames()) {
		if !covered[name] {
			t.Errorf("annotationCases has no case for %q", name)
		}
	}
}

// Each system value, as each input and output of each stage, either reaches the output or gets a diagnostic.
func TestSystemValueSemantics(t *testing.T) {
	for _, semantic := range append(ir.BuiltInSemantics(), "SV_Unknown") {
		t.Run(semantic, func(t *testing.T) {
			t.Parallel()
			for _, stage := range []string{"compute", "vertex", "fragment"} {
				for _, isOutput := range []bool{false, true} {
					for _, target := range annotationTargets {
						if target != protocol.WAT || stage == "compute" {
							checkSystemValue(t, semantic, stage, isOutput, target)
						}
					}
				}
			}
		})
	}
}

func checkSystemValue(t *testing.T, semantic, stage string, isOutput bool, target protocol.Kind) {
	parameter, statement, result := "float x : "+semantic, "", "x"
	if isOutput {
		parameter, statement, result = "out "+parameter, "x = 1;", "1"
	}
	text := fmt.Sprintf(`[shader("%s")] float4 main(%s) : %s { %s return %s; }`,
		stage, parameter, map[string]string{"vertex": "SV_Position", "fragment": "SV_Target"}[stage], statement, result)
	if stage == "compute" {
		text = fmt.Sprintf(`RWStructuredBuffer<float> values; [numthreads(2, 2, 2)] void main(%s) { %s values[0] = %s; }`, parameter, statement, result)
	} else if semantic == "SV_Position" && isOutput {
		text = fmt.Sprintf(`[shader("%s")] void main(%s) { %s }`, stage, parameter, statement)
	}
	build := buildSlang(t, text, target)
	value, exists := ir.SystemValueOf(semantic).FindBuiltIn(ir.ParseStage(stage), isOutput)
	name := map[protocol.Kind]string{protocol.SPIRV: "BuiltIn", protocol.GLSL: value.GLSL, protocol.HLSL: value.HLSL, protocol.WGSL: value.WGSL}[target]
	if target == protocol.WAT && semantic != "SV_DeviceIndex" {
		name = "store"
	}
	hasDiagnostic := build.errors+build.warnings != ""
	// Stages share structs, so these pass through a location where the system does not supply them.
	usesLocation := stage != "compute" && slices.Contains([]string{"SV_Position", "SV_VertexID", "SV_InstanceID"}, semantic)
	switch {
	case exists && name != "":
		if hasDiagnostic || !strings.Contains(build.output, name) {
			t.Errorf("%s: expected %q in the output of %s\n%s%s", target, name, text, build.errors, build.warnings)
		}
	case !exists && usesLocation:
		if location := cmp.Or(map[protocol.Kind]string{protocol.HLSL: "x : sv_"}[target], "location"); !hasDiagnostic && !strings.Contains(strings.ToLower(build.output), location) {
			t.Errorf("%s: expected a location in the output of %s", target, text)
		}
	case !hasDiagnostic:
		t.Errorf("%s: expected a diagnostic for %s", target, text)
	}
}

func TestPreciseCoversItsBackwardSlice(t *testing.T) {
	const text = `RWStructuredBuffer<float> values;
		struct Pair { precise float exact; float inexact; }
		float scale(float x) { return x * 11; }
		void offset(float x, out float result) { result = x + 12; }
		[numthreads(1, 1, 1)] void main() {
			float factor = values[0] * 13, unrelated = values[1] * 91;
			precise float sum = scale(factor), shifted;
			for (int n = 0; n < values[2]; n++) sum += values[n] * 14;
			offset(values[3] - 15, shifted);
			Pair pair = { values[4] * 16, 0 }, other = { 0, values[5] * 92 };
			pair.exact /= 17;
			other.inexact /= 93;
			values[0] = (sum + shifted + unrelated + pair.exact + other.inexact) * 94;
		}`
	listing := buildSlang(t, text, protocol.SPIRV).output
	// The constants from 11 to 17 are operands in the slice, and those from 91 are outside it.
	for _, constant := range []int{11, 12, 13, 14, 15, 16, 17, 91, 92, 93, 94} {
		match := regexp.MustCompile(fmt.Sprintf(`(%%\w+) = OpF\w+ .*_%d\n`, constant)).FindStringSubmatch(listing)
		if match == nil {
			t.Fatalf("no instruction has the operand %d:\n%s", constant, listing)
		}
		if isDecorated := strings.Contains(listing, match[1]+" NoContraction"); isDecorated != (constant < 90) {
			t.Errorf("NoContraction is %t for %s", isDecorated, match[0])
		}
	}
}

func TestPreciseDisablesFastMath(t *testing.T) {
	for modifier, expected := range map[string]bool{"": false, "precise": true} {
		text := "RWStructuredBuffer<float> values; [numthreads(1, 1, 1)] void main() { " + modifier + " float x = values[0] / 3; values[1] = x; }"
		result := compiler.Compile(protocol.Request{Files: map[string]string{"a.slang": text}, Main: "a.slang", Emit: []protocol.Kind{protocol.WAT}, FastMath: true})
		if divides := strings.Contains(result.Outputs.WAT, ".div"); !result.OK || divides != expected {
			t.Errorf("with the modifier %q, a division is %t in the output: %v", modifier, divides, result.Diagnostics)
		}
	}
}

func TestReflectionHasRepeatedAttributesAndWaveSize(t *testing.T) {
	const text = `[__AttributeUsage(_AttributeTargets.Function)] struct TagAttribute { int value; }
		[Tag(1)] [Tag(2)] [WaveSize(16)] [numthreads(1, 1, 1)] void main() {}`
	result := compiler.Compile(protocol.Request{Files: map[string]string{"a.slang": text}, Main: "a.slang", Emit: []protocol.Kind{protocol.Reflect}})
	const expected = `"waveSize":16,"userAttribs":[{"name":"Tag","arguments":[1]},{"name":"Tag","arguments":[2]}]`
	if reflection := strings.Join(strings.Fields(result.Outputs.Reflect), ""); !strings.Contains(reflection, expected) {
		t.Errorf("expected %s in %s %v", expected, reflection, result.Diagnostics)
	}
}
