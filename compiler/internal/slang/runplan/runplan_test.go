package runplan_test

// These tests compile small programs, follow their plans on wazero, and look at what they leave.

import (
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/host"
	"github.com/lanewise/lanewise/protocol"
)

func compile(text string) protocol.Result {
	return compiler.Compile(protocol.Request{
		Files: map[string]string{"a.slang": text}, Main: "a.slang", Run: true, Emit: []protocol.Kind{protocol.Wasm},
	})
}

// run returns the typed dump after two frames, on one line.
func run(t *testing.T, text string) string {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	result := compile(text)
	if result.Plan == nil {
		t.Fatalf("no plan: %v %s", result.Diagnostics, result.Fault)
	}
	instance, err := host.Load(result.Outputs.Wasm, host.Options{})
	must(err)
	open := func(url string) ([]byte, error) { return []byte(url), nil }
	computation, err := host.Start(instance, result.Plan.Compute, host.ComputeOptions{Width: 10, Height: 6, Open: open})
	must(err)
	var dump strings.Builder
	must(computation.RunFrame(0))
	must(computation.RunFrame(7))
	must(computation.Dump(&dump, true))
	must(instance.Close())
	return strings.Join(strings.Fields(dump.String()), " ")
}

// kernel returns a program that stores four ints.
func kernel(declarations, values string) string {
	return "import playground;\n" + declarations + `
//TEST_INPUT: set result = out ubuffer(count=4, stride=4)
RWStructuredBuffer<int4> result;
uint sizeOf<T>(StructuredBuffer<T> buffer) { uint count, stride; buffer.GetDimensions(count, stride); return count; }
[shader("compute")] [numthreads(1, 1, 1)] [playground::CALL(1, 1, 1)]
void computeMain() { result[0] = int4(` + values + `); }`
}

func TestParameters(t *testing.T) {
	for name, c := range map[string]struct{ declarations, values, expected string }{
		"words go by their spelling": {`
//TEST_INPUT: ubuffer(data=[2.0 2]):name=a
StructuredBuffer<float> a;
//TEST_INPUT: ubuffer(data=[1 -2 3], stride=2):name=b
StructuredBuffer<int16_t> b;`, "a[0], asint(a[1]), b[1], sizeOf(b)", "2 2 -2 4"},
		"numbers go by the type": {`
struct Inner { float x; uint8_t y; } struct Outer { Inner items[2]; column_major int2x2 m; bool on; }
//TEST_INPUT: set s = new Outer{ [{1, 2}, {y: 9, x: 3}], {1, 2, 3, 4} }
//TEST_INPUT: set s.on = 1
ParameterBlock<Outer> s;`, "s.items[1].x, s.items[1].y, s.m[0][1], s.on", "3 9 2 1"},
		"no name, and nothing at all": {`
//TEST_INPUT: cbuffer(data=[5 6 7])
ConstantBuffer<int2> first; ConstantBuffer<int2> second; uniform int third;`, "first.y, second.x, third, 1", "6 0 0 1"},
		"addresses": {`
struct Node { int value, pad; int* next; }
//TEST_INPUT: set tail = ubuffer(data=[8 9])
uniform int* tail;
//TEST_INPUT: set head = ubuffer(data=[4 0 tail 5 0 tail])
uniform Node* head;`, "head[0].value, head[0].next[1], head[1].value, *head[1].next", "4 9 5 8"},
		"interfaces": {`
interface I { int get(); }
struct A : I { int x; int get() { return x; } }
namespace N { struct B : I { float2 v; int get() { return int(v.y) * 10; } } }
//TEST_INPUT: type_conformance A : I = 7
//TEST_INPUT: set items = new StructuredBuffer<I>[new N.B{[1, 2]}, new A{3}]
StructuredBuffer<I> items;
//TEST_INPUT: set raw = ubuffer(data=[0 0 7 0 44])
StructuredBuffer<I> raw;`, "items[0].get(), items[1].get(), raw[0].get(), sizeOf(items)", "20 3 44 2"},
		"textures": {`
//TEST_INPUT: Texture2D(size=4, content=one):name=t
Texture2D<float4> t;
//TEST_INPUT: RWTexture3D(format=RG16Float, size=2, mipMaps=1):name=v
RWTexture3D<float2> v;`, "t.Load(int3(0, 0, 2)).w, t.Load(int3(1, 0, 2)).w, v[uint3(1)].y, v[uint3(2)].y", "1 0 1 0"},
		"inputs": {`
[playground::TIME] uniform float time; [playground::FRAME_ID] uniform uint frame;
[playground::SLIDER(-3, -5, 5)] uniform int level; [playground::COLOR_PICK(0, 0.5, 1)] uniform float3 tint;`,
			"time, frame, level, tint.g * 10", "7 1 -3 5"},
		"buffers by attribute": {`
static const int N = 3;
[playground::ZEROS(N * 2)] StructuredBuffer<float3> zeros; [playground::RAND(9)] StructuredBuffer<float> random;
[playground::DATA("ABCDE")] StructuredBuffer<uint16_t> file;`,
			"sizeOf(zeros), random[8] > 0 && random[8] < 1, sizeOf(file), file[1] >> 8", "6 1 2 68"},
		"calls": {`
[playground::BLACK_SCREEN(0.5, 1)] RWTexture2D<float> screen; [playground::ZEROS(7)] RWStructuredBuffer<Atomic<uint>> n;
[shader("compute")] [numthreads(4, 4, 1)] [playground::CALL::SIZE_OF("screen")] void cover() { n[0].add(1); }
[shader("compute")] [numthreads(2, 1, 1)] [playground::CALL(3, 1, 1)] [playground::CALL::ONCE] void once() { n[1].add(1); }
[shader("compute")] [numthreads(1, 1, 1)] [playground::CALL(1, 1, 1)] void choose() { n[4].add(1); n[5].store(5); n[6].store(1); }
[shader("compute")] [numthreads(1, 1, 1)] [playground::CALL_INDIRECT("n", 16)] void indirect() { n[2].add(1); }
[shader("compute")] [numthreads(1, 1, 1)] void never() { n[3].add(1); }`,
			"n[0].load(), n[1].load(), n[2].load(), n[3].load()", "128 4 15 0"},
	} {
		t.Run(name, func(t *testing.T) {
			if actual, expected := run(t, kernel(c.declarations, c.values)), "type: int32_t "+c.expected; actual != expected {
				t.Errorf("got %s, expected %s", actual, expected)
			}
		})
	}
}

func TestEntryParametersAndDumps(t *testing.T) {
	actual := run(t, `//TEST:COMPARE_COMPUTE:-compute-dispatch 2,1,1
//TEST_INPUT: ubuffer(data=[0 0 0 0 0 0], stride=4, counter=1):out,name=list
//TEST_INPUT: ubuffer(data=[0xAB]):out,name=pairs
//TEST_INPUT: set step = 10
struct Pair { int a, b; }
[numthreads(1, 1, 1)]
void computeMain(uint id: SV_DispatchThreadID, uniform uint step, uniform AppendStructuredBuffer<uint> list, uniform RWStructuredBuffer<Pair> pairs)
{ list.Append(step + id); pairs[0].a++; }`)
	if expected := "type: uint32_t 0 10 11 10 11 0 AF"; actual != expected {
		t.Errorf("got %s, expected %s", actual, expected)
	}
}

func TestAnOrdinaryShaderHasNoPlan(t *testing.T) {
	result := compile(`RWStructuredBuffer<int> b; [shader("compute")] [numthreads(1, 1, 1)] void f() { b[0] = 1; }`)
	if !result.OK || result.Plan != nil {
		t.Errorf("got %v and %v", result.Plan, result.Diagnostics)
	}
}

func TestErrors(t *testing.T) {
	const entry = `[shader("compute")] [numthreads(1, 1, 1)] `
	for _, c := range []struct{ line, declarations, message string }{
		{"StructuredBuffer<int> b; int f() { return b[0]; } " + entry + "[playground::CALL(1, 1, 1)] void g() { result[0] = f(); }", "", "nothing supplies b"},
		{"//TEST_INPUT: set absent = 1", "", `no uniform parameter called "absent"`},
		{"//TEST_INPUT: set x.q = 1", "uniform int2 x;", `x has no field called "q"`},
		{"//TEST_INPUT: set x = {1, 2, 3}", "uniform int2 x;", "x has no field or element number 2"},
		{"//TEST_INPUT: set x = Sampler", "uniform int x;", "x cannot be set to a sampler"},
		{"//TEST_INPUT: set x = out 1", "uniform int x;", "can be marked out"},
		{"//TEST_INPUT: set x = Texture3D", "Texture2D x;", "x is a Texture2D, not a Texture3D"},
		{"//TEST_INPUT: set x = Texture3D(size=2000000000)", "Texture3D x;", "more than the limit"},
		{"//TEST_INPUT: set x = Texture2D(format=Plaid)", "Texture2D x;", "not a texture format"},
		{"//TEST_INPUT: set x = ubuffer(data=[later])", "uniform int* x;", `a buffer called "later"`},
		{"//TEST_INPUT: set x = new B{}", "interface I {} struct A : I {} struct B {} uniform I x;", "B is not linked in"},
		{"[playground::ZEROS(0)] StructuredBuffer<int> x;", "", "a count above 0"},
		{"[playground::ZEROS(2000000000)] StructuredBuffer<int> x;", "", "more than the limit"},
		{"[playground::RAND(4)] StructuredBuffer<int> x;", "", "a buffer of floats"},
		{"[playground::BLACK(4, 4)] RWTexture3D<float> x;", "", "a 2D texture"},
		{"[playground::TIME] uniform float2 x;", "", "needs a scalar"},
		{"[playground::TIME] [playground::FRAME_ID] uniform float x;", "", "from only one"},
		{entry + `[playground::CALL::SIZE_OF("outputTexture")] void f() {}`, "", "import rendering"},
		{entry + `[playground::CALL_INDIRECT("result", 8)] void f() {}`, "", "three uints"},
		{entry + `[playground::CALL::ONCE] void f() {}`, "", "exactly one of"},
	} {
		result := compile(kernel(c.line+"\n"+c.declarations, "0"))
		if actual := result.Diagnostics; result.OK || len(actual) != 1 || actual[0].Line != 2 || !strings.Contains(actual[0].Message, c.message) {
			t.Errorf("%s: got %v %s, expected %q", c.line, actual, result.Fault, c.message)
		}
	}
}
