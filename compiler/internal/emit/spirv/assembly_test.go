package spirv_test

import (
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

// FuzzAssembly checks that no text in a spirv_asm block makes the parser, the checker or the assembler panic.
func FuzzAssembly(f *testing.F) {
	for _, seed := range []string{
		`result:$$int = OpIAdd $n $(2)`,
		`%t = OpTypePointer Function $$int; %v:%t = OpVariable Function; OpStore %v $n; OpLoad $$int result %v Volatile|1`,
		`OpExecutionMode __entryPoint LocalSize 1 1 1; OpCapability 4; OpExtension "x"; __version "1.4"; 65535 result`,
		`result:$$float = OpExtInst glsl450 Modf $(1.5) &values[n]; OpName %x "a"`,
		`%i:__sampledType(half2) = OpImageFetch $image __convertTexel(n) !2 __imageType(image); __truncate $$float result $$float4 %i`,
		`result:$$uint = OpLoad builtin(SubgroupId:uint); OpDecorate $values BuiltIn Position; OpConstant $$void %c 1`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, block string) {
		program := `Texture2D image; RWStructuredBuffer<float> values;
			[numthreads(1, 1, 1)] void main() { int n = int(values[0]); spirv_asm { ` + block + ` }; }`
		result := compiler.Compile(protocol.Request{Files: map[string]string{"main.slang": program}, Main: "main.slang", Emit: []protocol.Kind{protocol.SPIRV}})
		if result.Fault != "" {
			t.Fatal(result.Fault)
		}
	})
}
