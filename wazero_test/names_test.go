package wazero_test

// This file names a shader's declarations with the shading languages' reserved words.

import (
	"strconv"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

const awkwardNames = `VULKAN GL_core_profile gl_Position __VERSION__ _ a__b _1 main common input sample filter
	texture flat fn loop ref ptr self type array atomic bitcast vec3 vec3f mat2x2f i32 f16 dvec2 sampler2D mix
	fract select barrier arrayLength uintBitsToFloat asuint lerp line linear pass technique half4 pervertexEXT
	subpassInput usubpassInputMS Texture2D BlendState long größe größé 名前 模块`

func TestNamesCannotBreakAShader(t *testing.T) {
	declarations, calls := "RWStructuredBuffer<float> values;\n", ""
	for n, name := range strings.Fields(awkwardNames) {
		fill := strings.NewReplacer("@", name, "#", strconv.Itoa(n)).Replace
		declarations += fill("struct S# { float @; } float f#(float @) { S# s[2]; s[int(@)].@ = @; return s[1].@; }\n")
		calls += fill("r = f#(r);")
	}
	text := declarations + `[shader("compute")] [numthreads(1, 1, 1)] void run() { float r = values[0];` + calls + "values[0] = r; }"
	result := compiler.Compile(protocol.Request{
		Files: map[string]string{"names.slang": text}, Main: "names.slang", Optimize: protocol.O0,
		Emit: []protocol.Kind{protocol.WGSL, protocol.GLSL, protocol.HLSL},
	})
	must(t, getError(result))
	validateWithGlslang(t, "GLSL", result.Outputs.GLSL, "compute")
	validateWithGlslang(t, "HLSL", result.Outputs.HLSL, "compute", "-D", "-e", "run")
	validateWGSL(t, []wgslModule{newWGSLModule("names", result.Outputs)})
}
