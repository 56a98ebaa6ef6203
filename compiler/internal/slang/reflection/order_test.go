package reflection_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

// Each $x in these files is a parameter, and the letters give slangc's order.
var orderedModules = map[string]string{
	"main.slang": `module main; __include part1; import first; __include part2;
		namespace outer { $c namespace inner { $i } } $a namespace other { $e } namespace outer { $d } import second; $b`,
	"part1.slang":  `implementing main; __include part3; __include part2; import third; namespace outer { $j } $f`,
	"part2.slang":  `implementing main; $g`,
	"part3.slang":  `implementing main; $h`,
	"first.slang":  `import nested; import second; $k`,
	"second.slang": `import nested; $l`,
	"third.slang":  `$m`,
	"nested.slang": `$n`,
}

func TestParametersAreInSlangcOrder(t *testing.T) {
	const names = "abcdefghijklmn"
	for _, c := range []struct {
		declaration, key string
		stride           int
	}{
		{"StructuredBuffer<float> %c;", "index", 1},
		{"uniform float %c;", "offset", 4},
		{"[SpecializationConstant] const int %c = 1;", "index", 1},
	} {
		files := map[string]string{}
		for path, text := range orderedModules {
			for _, name := range names {
				text = strings.Replace(text, "$"+string(name), fmt.Sprintf(c.declaration, name), 1)
			}
			files[path] = text
		}
		files["main.slang"] += emptyKernel
		for _, target := range []protocol.Kind{protocol.SPIRV, protocol.WGSL, protocol.HLSL} {
			result := compiler.Compile(protocol.Request{Files: files, Main: "main.slang", Emit: []protocol.Kind{target, protocol.Reflect}})
			var document any
			if err := json.Unmarshal([]byte(result.Outputs.Reflect), &document); err != nil {
				t.Fatalf("%v: %v %s", err, result.Diagnostics, result.Fault)
			}
			for index, name := range names {
				parameter := getPath(document, fmt.Sprint("parameters.", index))
				if !strings.HasSuffix(fmt.Sprint(getPath(parameter, "name")), string(name)) || getPath(parameter, "binding."+c.key) != float64(index*c.stride) {
					t.Errorf("%s, %s: parameter %d is %v, expected %c with the %s %d", c.declaration, target, index, parameter, name, c.key, index*c.stride)
				}
			}
		}
	}
}

func TestCodeBindsTheMainModuleFirst(t *testing.T) {
	result := compiler.Compile(protocol.Request{Main: "main.slang", Emit: []protocol.Kind{protocol.WGSL}, Files: map[string]string{
		"common.slang": `public StructuredBuffer<float> imported; public uniform float bias;`,
		"main.slang": `import common; RWStructuredBuffer<float> local; uniform float scale;
			[numthreads(1, 1, 1)] void main() { local[0] = imported[0] * scale + bias; }`,
	}})
	for _, expected := range []string{"scale: f32,\n    bias: f32,", "@binding(1) var<storage, read_write> local", "@binding(2) var<storage, read> imported"} {
		if !strings.Contains(result.Outputs.WGSL, expected) {
			t.Errorf("expected %q in\n%s%v", expected, result.Outputs.WGSL, result.Diagnostics)
		}
	}
}
