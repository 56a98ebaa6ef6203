package explore_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

const clip = `export void clip(uniform float values[], uniform int count) {
    if (count > 100) return;
    foreach (i = 0 ... count)
        if (values[i] < 0)
            values[i] = sqrt(-values[i]);
}
`

const shapes = `interface IShape { float area(); }
interface IBody { float volume(); }
struct Solid : IBody { IShape base; float height; float volume() { return base.area() * height; } }
struct Square : IShape { float side; float area() { return side * side; } }
struct Box : IShape { float3 size; float area() { return size.x * size.y; } }
struct Unused { float a; float3 b; }
RWStructuredBuffer<float> results;
uniform uint limit;
[shader("compute")] [numthreads(8, 1, 1)]
void measure(uint thread: SV_DispatchThreadID) {
    if (limit == 0) return;
    IShape base = Square(thread);
    if (thread % 2 == 0) base = Box(float3(thread, 2, 3));
    IBody body = Solid(base, 10);
    results[thread] = body.volume();
}
`

var programs = map[string]string{"main.ispc": clip, "main.slang": shapes}

func request(name, text string) protocol.Request {
	return protocol.Request{Files: map[string]string{name: text}, Main: name}
}

func compile(t *testing.T, r protocol.Request) protocol.Result {
	t.Helper()
	result := compiler.Compile(r)
	if !result.OK {
		t.Fatal(result.Diagnostics, result.Fault)
	}
	return result
}

func look(t *testing.T, name string, l protocol.Look) protocol.Result {
	t.Helper()
	r := request(name, programs[name])
	r.Look, r.Trace = &l, !l.Stop
	return compile(t, r)
}

// side returns a definition's text before a step, or after it.
func side(d protocol.SymbolDiff, other byte) (text string) {
	for line := range strings.Lines(d.Diff) {
		if line[0] != other {
			text += line[1:]
		}
	}
	return text
}

func whole(s protocol.Snapshot) string {
	text := s.Header + "\n"
	for _, d := range s.Definitions {
		text += side(d, '-')
	}
	return text
}

var everything = protocol.Look{Steps: []string{protocol.AllSteps}, Library: true}

func TestEachStepStartsWhereTheLastEnded(t *testing.T) {
	for name := range programs {
		result, texts := look(t, name, everything), map[string]string{}
		for n, run := range append([]protocol.PassRun{*result.FrontEnd}, result.Trace...) {
			for _, d := range result.Snapshots[n].Definitions {
				if side(d, '+') != texts[d.Symbol] {
					t.Fatalf("%s, %s: @%s was\n%s\nand is now\n%s", name, run.Step, d.Symbol, texts[d.Symbol], side(d, '+'))
				}
				texts[d.Symbol] = side(d, '-')
				listed := slices.ContainsFunc(run.Changes, func(c protocol.Change) bool { return c.Symbol == d.Symbol })
				if listed != d.Changed {
					t.Errorf("%s, %s: the trace says that @%s changed is %t, but the diff is\n%s", name, run.Step, d.Symbol, listed, d.Diff)
				}
			}
		}
	}
}

func TestOneSnapshotIsTheSameAlone(t *testing.T) {
	const step, symbol = "coalesce#1", "clip"
	all := look(t, "main.ispc", everything).Snapshots
	among := all[slices.IndexFunc(all, func(s protocol.Snapshot) bool { return s.Step == step })].Definitions[0]
	alone := look(t, "main.ispc", protocol.Look{Steps: []string{step}, Symbols: []string{symbol}, Stop: true}).Snapshots
	if len(alone) != 1 || len(alone[0].Definitions) != 1 || alone[0].Definitions[0].Diff != among.Diff {
		t.Fatalf("alone: %v\namong others: %v", alone, among)
	}
	// A load takes the name of the gather that it replaces, and so what uses it does not change.
	lines := strings.Split(among.Diff, "\n")
	at := slices.IndexFunc(lines, func(line string) bool { return line[0] == '-' && strings.Contains(line, "= gather") })
	if name, _, _ := strings.Cut(lines[at][1:], "="); !strings.Contains(among.Diff, "+"+name+"= load") {
		t.Errorf("no load is called %s in\n%s", name, among.Diff)
	}
	if got := among.Origins.Of(at + 1); got.Line != 4 {
		t.Errorf("the gather comes from %v", got)
	}
}

func TestWatchingChangesNothing(t *testing.T) {
	for name, text := range programs {
		r := request(name, text)
		r.Emit = []protocol.Kind{protocol.Wasm}
		plain := compile(t, r)
		r.Trace, r.Look = true, &protocol.Look{Steps: everything.Steps, Graphs: true}
		if !bytes.Equal(compile(t, r).Outputs.Wasm, plain.Outputs.Wasm) {
			t.Errorf("%s compiles differently when it is watched", name)
		}
	}
}

func TestTheIRCanBeHandedBackAfterAnyStep(t *testing.T) {
	for name, text := range programs {
		for _, snapshot := range look(t, name, everything).Snapshots {
			r := request(name, text)
			r.Emit, r.Origins = []protocol.Kind{protocol.WAT}, true
			r.Edit, r.Look = &protocol.Edit{After: snapshot.Step, Text: whole(snapshot)}, &protocol.Look{Steps: []string{protocol.EditStep}}
			result := compile(t, r)
			for _, d := range result.Snapshots[0].Definitions {
				if d.Changed {
					t.Errorf("%s, %s: an edit of nothing gives\n%s", name, snapshot.Step, d.Diff)
				}
			}
			if files := result.Origins[protocol.WAT].Files; !slices.Equal(files, []string{name}) {
				t.Errorf("%s, %s: the WAT comes from %v", name, snapshot.Step, files)
			}
		}
	}
}

func TestEdits(t *testing.T) {
	text := whole(look(t, "main.ispc", protocol.Look{Steps: []string{"mask"}, Library: true, Stop: true}).Snapshots[0])
	for _, c := range []struct{ after, old, new, expected string }{
		{"mask", ", 100", ", 12345", "i32.const 12345"},
		{"mask", "= gather", "= frobnicate", "edited.lir:"},
		{"mask", "%values: ptr,", "%values: i32,", "edited.lir:"},
		{"mask", " masked", "", `must start with "module lanes 8 masked"`},
		{"absent", "", "", "no such step ran"},
	} {
		r := request("main.ispc", clip)
		edited := strings.ReplaceAll(strings.ReplaceAll(text, c.old, c.new), " 100,", " 12345,")
		r.Emit, r.Edit = []protocol.Kind{protocol.WAT}, &protocol.Edit{After: c.after, Text: edited}
		result := compiler.Compile(r)
		if got := result.Outputs.WAT + fmt.Sprint(result.Diagnostics); result.Fault != "" || !strings.Contains(got, c.expected) {
			t.Errorf("%q to %q: no %q in %s %s", c.old, c.new, c.expected, got, result.Fault)
		}
	}
}

func TestAnEditOnTheWayToAShaderChangesOnlyThat(t *testing.T) {
	r := request("main.slang", shapes)
	r.Emit, r.Look = []protocol.Kind{protocol.WGSL}, &protocol.Look{Steps: []string{"remove-void#1"}, Library: true, Stop: true}
	edit := &protocol.Edit{After: "remove-void#1", Text: strings.ReplaceAll(whole(compile(t, r).Snapshots[0]), " 10.0", " 1234.0")}
	for _, emit := range [][]protocol.Kind{{protocol.WGSL}, {protocol.WAT}, {protocol.WAT, protocol.HLSL, protocol.WGSL}} {
		r.Emit, r.Look, r.Edit = emit, nil, edit
		got := compile(t, r).Outputs
		if strings.Contains(got.WGSL, "1234") != slices.Contains(emit, protocol.WGSL) || strings.Contains(got.WAT+got.HLSL, " 1234") {
			t.Errorf("with %v, the outputs are\n%s\n%s\n%s", emit, got.WGSL, got.HLSL, got.WAT)
		}
	}
}

func TestOnlyOptionalStepsCanBeSkipped(t *testing.T) {
	r := request("main.ispc", clip)
	r.Trace, r.Skip = true, []string{"coalesce#1", "promote", "mask"}
	for _, run := range compile(t, r).Trace {
		if expected := run.Step == "coalesce#1" || run.Name == "promote"; run.Skipped != expected || expected && run.Changes != nil {
			t.Errorf("%s: skipped is %t, with the changes %v", run.Step, run.Skipped, run.Changes)
		}
	}
}

func TestGraphsSayWhichBranchesDiverge(t *testing.T) {
	for _, c := range []struct {
		name, step string
		expected   map[int]protocol.Branch
	}{
		{"main.ispc", "lower", map[int]protocol.Branch{2: protocol.UniformBranch, 4: protocol.DivergentBranch}},
		{"main.ispc", "mask", map[int]protocol.Branch{2: protocol.UniformBranch, 4: protocol.MaskBranch}},
		{"main.slang", "lower", map[int]protocol.Branch{11: protocol.UniformBranch, 13: protocol.DivergentBranch}},
	} {
		got := map[int]protocol.Branch{}
		for _, d := range look(t, c.name, protocol.Look{Steps: []string{c.step}, Graphs: true, Stop: true}).Snapshots[0].Definitions {
			for _, block := range d.After {
				if len(block.Edges) == 2 {
					got[block.Line] = block.Branch
				}
			}
		}
		for line, expected := range c.expected {
			if got[line] != expected {
				t.Errorf("%s after %s: the branch on line %d is %q, want %q", c.name, c.step, line, got[line], expected)
			}
		}
	}
}

func describeTypes(t *testing.T, r protocol.Request) (lines []string) {
	r.Look = &protocol.Look{Types: true, Stop: true}
	for _, view := range compile(t, r).Types {
		for _, form := range view.Forms {
			line := fmt.Sprint(view.Name, view.Needs, " ", form.Title, " ", form.Size, ":")
			for _, span := range form.Spans {
				line += strings.TrimSuffix(fmt.Sprintf(" %s@%d+%d/%d=%s", span.Name, span.Offset, span.Size, span.Count, span.Value), "=")
			}
			lines = append(lines, line)
		}
	}
	return lines
}

func TestISPCTypes(t *testing.T) {
	got := describeTypes(t, request("main.ispc", "struct P { int8 k; float x; }; soa<4> P ps[2]; struct Q { uniform int n; }; "))
	expected := []string{
		"P[] uniform 8: k@0+1/1 x@4+4/1", "P[] varying 64: k@0+8/8 x@32+32/8", "P[] soa<4> 20: k@0+4/4 x@4+16/4",
		"Q[] uniform 4: n@0+4/1", "Q[] varying 4: n@0+4/1",
	}
	if !slices.Equal(got, expected) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestSlangTypes(t *testing.T) {
	got := describeTypes(t, request("main.slang", shapes))
	at := 0
	for _, expected := range []string{
		"IShape[] IShape 28: type@0+8/1 witness@8+8/1 payload@16+12/1",
		"IShape[] Square 28: type@0+8/1=1 witness@8+8/1=0 side@16+4/1",
		"IBody[IShape] Solid 48: type@0+8/1=3 witness@8+8/1=0 base.type@16+8/1 base.witness@24+8/1 base.payload@32+12/1 height@44+4/1",
		"Unused[] natural 16: a@0+4/1 b@4+12/3", "Unused[] std140 32: a@0+4/1 b@16+12/3",
	} {
		if at = slices.Index(got, expected); at < 0 {
			t.Fatalf("no %q in what is left:\n%s", expected, strings.Join(got, "\n"))
		}
		got = got[at:]
	}
}

func TestUnusedFunctionsAreListedButNotBuilt(t *testing.T) {
	r := request("main.ispc", `extern "C" void host(uniform int n); float absent(float x); extern uniform int elsewhere;
static inline float cube(float x) { host(elsewhere); return absent(x) * x * x; }
export uniform int one() { return 1; }`)
	r.Emit = []protocol.Kind{protocol.Wasm, protocol.IR, protocol.WAT}
	plain := compile(t, r)
	r.KeepUnused = true
	kept := compile(t, r).Outputs
	if !strings.Contains(kept.IR, "func @cube") || !strings.Contains(kept.WAT, "(func $cube") || strings.Contains(plain.Outputs.IR, "cube") {
		t.Errorf("the listings are\n%s\n%s", kept.IR, kept.WAT)
	}
	if !bytes.Equal(kept.Wasm, plain.Outputs.Wasm) {
		t.Error("the module has changed")
	}
}

// BenchmarkLongProgram compares what the explorer requests with a plain compilation, on 2,000 lines.
func BenchmarkLongProgram(b *testing.B) {
	var text strings.Builder
	for n := range 2000 / strings.Count(clip, "\n") {
		text.WriteString(strings.Replace(clip, "clip", fmt.Sprint("clip", n), 1))
	}
	measure := func(name string, trace bool, look *protocol.Look) {
		r := request("main.ispc", text.String())
		r.Trace, r.Look = trace, look
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				compiler.Compile(r)
			}
		})
	}
	measure("plain", false, nil)
	measure("trace", true, nil)
	measure("snapshot", false, &protocol.Look{Steps: []string{"split#1"}, Symbols: []string{"clip7"}, Stop: true})
}
