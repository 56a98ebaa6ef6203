package wasm

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/lanewise/lanewise/protocol"
)

// FuzzProtocol checks that any bytes get one line of JSON, which is a result or says what is wrong.
func FuzzProtocol(f *testing.F) {
	const (
		ispc = `{"files":{"a.ispc":"#include \"b\"\nexport void main(){f(N);}","i/b":"void f(int a){}","c.ispc":""},` +
			`"main":"a.ispc","includeDirs":["i"],"defines":["N=1"],`
		slang = `{"files":{"a.slang":"interface I{int f();}struct S:I{int f(){return 1;}}\n` +
			`//TEST_INPUT:ubuffer(data=[0 1],stride=4):out,name=b\nRWStructuredBuffer<int> b;` +
			`[shader(\"compute\")][numthreads(1,1,1)]void m(){I i=S();b[0]=i.f();}"},"main":"a.slang",`
	)
	for _, seed := range []string{
		ispc + `"emit":["wasm","wat","ir","header","js","dts","go","signatures"],"lanes":4,"goPackage":"k","link":["c.ispc"]}`,
		ispc + `"emit":["wasm","dependencies"],"optimize":"O0","debug":true,"sourceMapURL":"m","trapLines":true,"entry":"main"}`,
		ispc + `"emit":["wat"],"trace":true,"skip":["inline"],"origins":true,"keepUnused":true,"threads":true,"warnings":"error"}`,
		ispc + `"look":{"steps":["lower","simplify#2"],"symbols":["main"],"graphs":true,"types":true,"stop":true}}`,
		ispc + `"emit":["wasm"],"passes":["mask","promote"],"edit":{"after":"mask","text":"lanes 8"}}`,
		ispc + `"query":{"kind":"completion","file":"a.ispc","line":2,"column":21}}`,
		ispc + `"emit":["wasm"],"instrument":"counts"}`,
		slang + `"emit":["wasm"],"run":true,"runOn":"webgpu","dispatch":[1,2,3],"matrixLayout":"row","std":2026}`,
		slang + `"emit":["spirv","glsl","hlsl","reflect"],"entry":"m","stage":"compute","conformances":[{"type":"S","interface":"I","id":3}]}`,
		slang + `"query":{"kind":"hover","line":3,"column":25},"language":"slang"}`,
		slang + `"run":true,"instrument":"steps"}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, request []byte) {
		response := Respond(request)
		var result protocol.Result
		if err := json.Unmarshal(response, &result); err != nil || bytes.ContainsRune(response, '\n') {
			t.Fatalf("%v in %q", err, response)
		}
		if result.Fault != "" || !result.OK && len(result.Diagnostics) == 0 {
			t.Fatalf("no diagnostic, or the fault %s", result.Fault)
		}
	})
}
