package compiler_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

func createTargetSwitchProgram(cases string) string {
	return `int getValue() { __target_switch { ` + cases + ` } }
int unreached() { __target_switch { case metal: return 1; } }
//TEST_INPUT: ubuffer(count=1):name=output
RWStructuredBuffer<int> output;
[numthreads(1, 1, 1)] void computeMain() { output[0] = getValue(); }`
}

func compileTargetSwitch(cases string, kinds ...protocol.Kind) protocol.Result {
	return compiler.Compile(protocol.Request{Files: map[string]string{"a.slang": createTargetSwitchProgram(cases)}, Main: "a.slang", Emit: kinds})
}

func containsConstant(outputs protocol.Outputs, kind protocol.Kind, value uint32) bool {
	if kind == protocol.SPIRV {
		return bytes.Contains(outputs.SPIRV, binary.LittleEndian.AppendUint32(nil, value))
	}
	text := map[protocol.Kind]string{protocol.WAT: outputs.WAT, protocol.WGSL: outputs.WGSL, protocol.GLSL: outputs.GLSL, protocol.HLSL: outputs.HLSL}
	return strings.Contains(text[kind], fmt.Sprint(value))
}

const allCases = `default: return 710000; case cpp: return 710001; case wgsl: return 710002; case glsl: return 710003;
	case spirv_1_6: return 710006; case spirv_1_3: return 710004; case spirv: return 710005;`

func TestTargetSwitchSelectsTheCaseOfEachTarget(t *testing.T) {
	kinds := []protocol.Kind{protocol.HLSL, protocol.WAT, protocol.WGSL, protocol.GLSL, protocol.SPIRV}
	together := compileTargetSwitch(allCases, kinds...)
	for index, kind := range kinds {
		for _, result := range []protocol.Result{together, compileTargetSwitch(allCases, kind)} {
			if !result.OK || len(result.Diagnostics) > 0 {
				t.Fatal(kind, result.Diagnostics, result.Fault)
			}
			for i := range 7 {
				if found := containsConstant(result.Outputs, kind, uint32(710000+i)); found != (i == index) {
					t.Errorf("%s: the presence of %d is %v", kind, 710000+i, found)
				}
			}
		}
	}
}

func TestTargetSwitchFollowsTheDevice(t *testing.T) {
	for _, cases := range []string{allCases, "case wgsl: return 710002;"} {
		if outputs := compileFor(t, protocol.OnWebGPU, createTargetSwitchProgram(cases)).Outputs; !containsConstant(outputs, protocol.WGSL, 710002) {
			t.Errorf("the case for wgsl is not in:\n%s", outputs.WGSL)
		}
	}
}

func TestTargetSwitchDiagnostics(t *testing.T) {
	const assembly = `case spirv: __intrinsic_asm "f";`
	for _, c := range []struct {
		cases    string
		kind     protocol.Kind
		severity protocol.Severity
		expected string
	}{
		{assembly + "default: return 710000;", protocol.SPIRV, protocol.Warning, `in place of the case for "spirv": __intrinsic_asm cannot be compiled`},
		{"case hlsl: return NvGetLaneId(); default: return 710000;", protocol.HLSL, protocol.Warning, "NvGetLaneId"},
		{"case spirv: __target_switch {" + assembly + "} default: return 710000;", protocol.SPIRV, protocol.Warning, "__intrinsic_asm cannot be compiled"},
		{assembly, protocol.SPIRV, protocol.Error, "__intrinsic_asm cannot be compiled"},
		{assembly, protocol.WAT, protocol.Error, `no case for "cpp"`},
		{"case cpp: return 1;", protocol.WGSL, protocol.Error, `no case for "wgsl"`},
	} {
		result := compileTargetSwitch(c.cases, c.kind)
		if d := result.Diagnostics; len(d) == 0 || d[0].Severity != c.severity || !strings.Contains(d[0].Message, c.expected) {
			t.Errorf("%s for %s: got %v %s, expected %q", c.cases, c.kind, d, result.Fault, c.expected)
		}
		if c.severity == protocol.Warning && !containsConstant(result.Outputs, c.kind, 710000) {
			t.Errorf("%s for %s: the default case was not compiled", c.cases, c.kind)
		}
	}
}
