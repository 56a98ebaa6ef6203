package wazero_test

// This file reads -g modules as a debugger does.

import (
	"debug/dwarf"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"

	"github.com/lanewise/lanewise/host"
	"github.com/lanewise/lanewise/protocol"
)

var debuggee = map[string]string{
	"main.ispc": `
		struct Opaque;
		enum Color { RED, BLUE = 7 };
		struct Node { uniform Node * uniform next; Color color; bool on; float16 h; int8 bytes[2][3]; };
		struct Point { float x; double y; };
		typedef struct { uniform int64 big; } Unnamed;
		uniform Node node = { NULL, BLUE };
		uniform Opaque * uniform opaque;
		varying Point spread;
		soa<4> Point blocks[2];
		soa<4> Point * uniform slice;
		uniform float<3> padded;
		varying float<3> tripled;
		uniform Unnamed unnamed;
		const uniform uint16 fixed = 9;
		uniform int (* uniform callback)(varying float &, uniform int (&)[]);
		void other();
		extern "C" void check(uniform int * uniform anchor);
		void test(uniform int anchor, int lanes, uniform Node &referred) {
			for (uniform int i = 40; i < 41; i++) { uniform int hidden = i; node.on = hidden; }
			for (uniform int i = 50; i < 51; i++) {
				uniform Point point = { 1.5, 2.5 };
				check(&anchor);
			}
			uniform int later = 1;
		}
		export void main() {
			print("% % % % % % % % %", opaque, spread.x, blocks[0].x, slice, padded.x, tripled.x, unnamed.big, &fixed, callback);
			test(11, programIndex + 100, node);
			other();
		}`,
	"other.ispc": "struct Point { int8 only; };\nuniform Point tiny;\nvoid other() { tiny.only++; }",
}

func compileForDebugger(t *testing.T, request protocol.Request) protocol.Result {
	t.Helper()
	request.Debug = true
	result := compile(request)
	must(t, getError(result))
	return result
}

func compileDebuggee(t *testing.T, level protocol.Level) protocol.Result {
	return compileForDebugger(t, protocol.Request{Files: debuggee, Main: "main.ispc", Link: []string{"other.ispc"}, Optimize: level})
}

// An inspector contains a module's DWARF, with its entries in order.
type inspector struct {
	*testing.T
	*dwarf.Data
	entries []*dwarf.Entry
	module  wazero.CompiledModule
}

func attach(t *testing.T, module []byte) *inspector {
	runtime := wazero.NewRuntimeWithConfig(t.Context(), wazero.NewRuntimeConfigInterpreter().WithCustomSections(true))
	t.Cleanup(func() { must(t, runtime.Close(t.Context())) })
	compiled, err := runtime.CompileModule(t.Context(), module)
	must(t, err)
	s := map[string][]byte{}
	for _, section := range compiled.CustomSections() {
		s[section.Name()] = section.Data()
	}
	d := &inspector{T: t, module: compiled}
	d.Data, err = dwarf.New(s[".debug_abbrev"], nil, nil, s[".debug_info"], s[".debug_line"], nil, nil, nil)
	must(t, err)
	for reader := d.Reader(); ; {
		entry, err := reader.Next()
		if must(t, err); entry == nil {
			return d
		}
		d.entries = append(d.entries, entry)
	}
}

func (d *inspector) find(tag dwarf.Tag, name string) *dwarf.Entry {
	n := slices.IndexFunc(d.entries, func(e *dwarf.Entry) bool { return e.Tag == tag && e.Val(dwarf.AttrName) == name })
	if n < 0 {
		d.Fatalf("there is no %v called %s", tag, name)
	}
	return d.entries[n]
}

func (d *inspector) typeOf(e *dwarf.Entry) dwarf.Type {
	t, err := d.Type(e.Val(dwarf.AttrType).(dwarf.Offset))
	must(d.T, err)
	return t
}

func (d *inspector) lines() (rows []dwarf.LineEntry, files []*dwarf.LineFile) {
	reader, err := d.LineReader(d.entries[0])
	must(d.T, err)
	for row := (dwarf.LineEntry{}); reader.Next(&row) == nil && !row.EndSequence; {
		rows = append(rows, row)
	}
	return rows, reader.Files()
}

// definition expands a type by one level.
func definition(t dwarf.Type) string {
	switch t := t.(type) {
	case *dwarf.StructType:
		return t.Defn()
	case *dwarf.TypedefType:
		return t.Name + " = " + t.Type.String()
	}
	return t.String()
}

func TestDebugTypes(t *testing.T) {
	t.Parallel()
	for _, level := range []protocol.Level{protocol.O0, protocol.O2} {
		d := attach(t, compileDebuggee(t, level).Outputs.Wasm)
		for name, expected := range map[string]string{
			"node":    "struct Node {next *struct Node@0; color enum Color {RED=0; BLUE=7}@4; on bool@8; h float16@10; bytes [2][3]int8@12}",
			"opaque":  "*struct Opaque",
			"spread":  "struct varying Point {x varying float@0; y varying double@64}",
			"blocks":  "[2]struct soa<4> Point",
			"slice":   "struct soa<4> Point * uniform {block *struct soa<4> Point@0; slot int@4}",
			"padded":  "float<3> = [3]float",
			"tripled": "varying float<3> = [3]varying float",
			"unnamed": "struct Unnamed {big int64@0}",
			"fixed":   "const uint16",
			"tiny":    "struct Point {only int8@0}",
		} {
			if got := definition(d.typeOf(d.find(dwarf.TagVariable, name))); got != expected {
				t.Errorf("%s: %s is %s, expected %s", level, name, got, expected)
			}
		}
		callback := d.typeOf(d.find(dwarf.TagVariable, "callback")).(*dwarf.PtrType).Type.(*dwarf.FuncType)
		if callback.ReturnType.String() != "int" || len(callback.ParamType) != 2 || callback.ParamType[0].(*dwarf.UnsupportedType).Tag != dwarf.TagReferenceType {
			t.Errorf("%s: the callback is %s", level, callback)
		}
		var points []string
		_, files := d.lines()
		for _, e := range d.entries {
			if e.Tag == dwarf.TagStructType && e.Val(dwarf.AttrName) == "Point" {
				points = append(points, fmt.Sprint(files[e.Val(dwarf.AttrDeclFile).(int64)].Name, ":", e.Val(dwarf.AttrDeclLine)))
			}
		}
		if slices.Sort(points); !slices.Equal(points, []string{"main.ispc:5", "other.ispc:1"}) {
			t.Errorf("%s: Point is declared at %v", level, points)
		}
	}
}

// visibleAt returns the frame offsets of the variables that the code of a line can see.
func (d *inspector) visibleAt(function string, line int) map[string]int {
	rows, _ := d.lines()
	pc := rows[slices.IndexFunc(rows, func(row dwarf.LineEntry) bool { return row.Line == line })].Address
	visible, reader := map[string]int{}, d.Reader()
	reader.Seek(d.find(dwarf.TagSubprogram, function).Offset)
	for depth := 0; ; {
		e, err := reader.Next()
		must(d.T, err)
		ranges, _ := d.Ranges(e)
		location, _ := e.Val(dwarf.AttrLocation).([]byte)
		switch {
		case e.Tag == 0:
			if depth--; depth == 0 {
				return visible
			}
		case e.Children && ranges[0][0] <= pc && pc < ranges[0][1]:
			depth++
		case e.Children:
			reader.SkipChildren()
		case location != nil:
			offset, _ := binary.Uvarint(location[1:]) // it is never negative
			visible[e.Val(dwarf.AttrName).(string)] = int(offset)
		}
	}
}

func TestDebugLocations(t *testing.T) {
	t.Parallel()
	module := compileDebuggee(t, protocol.O0).Outputs.Wasm
	d := attach(t, module)
	visible := d.visibleAt("test", 23)
	node := int(binary.LittleEndian.Uint32(d.find(dwarf.TagVariable, "node").Val(dwarf.AttrLocation).([]byte)[1:]))
	var instance *host.Instance
	var got []uint32
	check := func(anchor host.Pointer) {
		frame := int(anchor) - visible["anchor"]
		for _, address := range []int{frame + visible["lanes"] + 3*4, frame + visible["referred"], frame + visible["i"], frame + visible["point"], node + 4} {
			got = append(got, binary.LittleEndian.Uint32(instance.Memory()[address:]))
		}
	}
	instance, err := host.Load(module, host.Options{Imports: map[string]any{"check": check}})
	must(t, err)
	_, err = instance.Call("main")
	must(t, err)
	must(t, instance.Close())
	if expected := []uint32{103, uint32(node), 50, 0x3fc00000, 7}; !slices.Equal(got, expected) || visible["hidden"] != 0 {
		t.Errorf("the variables %v are %v, expected %v", visible, got, expected)
	}
	if got := definition(d.typeOf(d.find(dwarf.TagFormalParameter, "lanes"))); got != "varying int = [8]int" {
		t.Errorf("the parameter is %s", got)
	}
	if d.find(dwarf.TagSubprogram, "test").Val(dwarf.AttrFrameBase) == nil {
		t.Error("the function has no frame base")
	}
	if names := d.module.ExportedFunctions()["main"]; names.Name() != "main" {
		t.Errorf("the name section calls main %q", names.Name())
	}
}

// TestSourceMap compares the map with the line table, and both to an instruction in the module.
func TestSourceMap(t *testing.T) {
	t.Parallel()
	text := "export uniform int f(uniform int a, uniform int b) {\n  uniform int c = a + 1;\n  return c / b;\n}"
	outputs := compileForDebugger(t, protocol.Request{Files: map[string]string{"a.ispc": text}, Main: "a.ispc"}).Outputs
	var decoded struct {
		Sources, SourcesContent []string
		Mappings                string
	}
	must(t, json.Unmarshal([]byte(outputs.SourceMap), &decoded))
	rows, _ := attach(t, outputs.Wasm).lines()
	segments := strings.Split(decoded.Mappings, ",")
	if len(segments) != len(rows) || decoded.Sources[0] != "a.ispc" || decoded.SourcesContent[0] != text {
		t.Fatalf("%d rows, and the map %s", len(rows), outputs.SourceMap)
	}
	var fields [4]int
	var division []byte
	for n, segment := range segments {
		for k, difference := range decodeVLQ(segment) {
			fields[k] += difference
		}
		if row := rows[n]; row.Line != 0 && (row.Line != fields[2]+1 || row.Column != fields[3]+1) {
			t.Errorf("segment %d is %v, and the row is %d:%d", n, fields, row.Line, row.Column)
		}
		if rows[n].Line == 3 && rows[n].Column == 12 {
			division = outputs.Wasm[fields[0]:][:3]
		}
	}
	if getB, divS := "\x20\x01", "\x6d"; string(division) != getB+divS {
		t.Errorf("the / is mapped to the bytes %x", division)
	}
}

func decodeVLQ(segment string) (values []int) {
	value, shift := 0, 0
	for _, digit := range segment {
		bits := strings.IndexRune("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/", digit)
		if value, shift = value|bits&31<<shift, shift+5; bits < 32 {
			values, value, shift = append(values, value>>1*(1-value&1*2)), 0, 0
		}
	}
	return values
}

func verifyDWARF(t *testing.T, module []byte) {
	t.Helper()
	if _, err := exec.LookPath("llvm-dwarfdump"); err != nil {
		t.Skip(err)
	}
	path := filepath.Join(t.TempDir(), "module.wasm")
	must(t, os.WriteFile(path, module, 0o666))
	output, err := exec.Command("llvm-dwarfdump", "--verify", path).CombinedOutput()
	if err != nil || strings.Contains(string(output), "warning") {
		t.Errorf("%v\n%.2000s", err, output)
	}
}

// TestDebugCorpus requires that -g changes nothing that a program does, and that LLVM accepts it.
func TestDebugCorpus(t *testing.T) {
	t.Parallel()
	files := readCorpus(t)
	for _, level := range []protocol.Level{protocol.O0, protocol.O2} {
		t.Run(string(level), func(t *testing.T) { verifyDWARF(t, compileDebuggee(t, level).Outputs.Wasm) })
		for _, name := range []string{"aggregates", "foreach", "functions", "switches"} {
			t.Run(name+string(level), func(t *testing.T) {
				request := protocol.Request{Files: files, Main: name + ".ispc", Optimize: level}
				result := compileForDebugger(t, request)
				requireSame(t, request, runWasm(result), reference(t, request))
				verifyDWARF(t, result.Outputs.Wasm)
			})
		}
	}
}

func TestDebugSlangHasNamesAndLines(t *testing.T) {
	t.Parallel()
	text := `RWStructuredBuffer<float> values;
		[shader("compute")] [numthreads(8, 1, 1)]
		void square(uint3 id : SV_DispatchThreadID) {
			float x = values[id.x];
			values[id.x] = x * x;
		}`
	for _, level := range []protocol.Level{protocol.O0, protocol.O2} {
		request := protocol.Request{Files: map[string]string{"a.slang": text}, Main: "a.slang", Optimize: level}
		module := compileForDebugger(t, request).Outputs.Wasm
		d := attach(t, module)
		rows, _ := d.lines()
		if !slices.ContainsFunc(rows, func(row dwarf.LineEntry) bool { return row.File.Name == "a.slang" && row.Line == 5 }) {
			t.Errorf("%s: no code is from the line that multiplies", level)
		}
		if line := d.find(dwarf.TagSubprogram, "square").Val(dwarf.AttrDeclLine); line != int64(3) {
			t.Errorf("%s: the kernel is declared on line %v", level, line)
		}
		verifyDWARF(t, module)
	}
}
