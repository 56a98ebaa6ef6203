package testinput

import (
	"reflect"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

func parse(text string) (*Directives, []protocol.Diagnostic) {
	var diags source.Diagnostics
	directives := Parse(source.NewFile("a.slang", text), &diags)
	return directives, diags.List()
}

const sample = "\ufeff//TEST_INPUT:ubuffer(data=[7 -2 0x1F 1.5f -0.25 other], stride=4, count=9):out,name=rows[2].cells\r\n" +
	"// \tTEST_INPUT: set scene = new Scene{ shape: new Shapes.Box<vector<float, 2>>{ [1, 2] }, out ubuffer() }; it's café\n" +
	"int a; //TEST_INPUT: after code, this is a plain comment\n" +
	" \t//TEST_INPUT: RWTexture3D(size=8, content=zero, mipMaps=1)\n" +
	"//TEST_INPUT: type_conformance Shapes::Disc : IShape<float> = 3\n" +
	"//TEST(compute):COMPARE_COMPUTE:-cpu -compute-dispatch 70000,3,1 -shaderobj\n" +
	"//TEST_INPUT: globalExistentialType __Dynamic"

func TestParse(t *testing.T) {
	d, diagnostics := parse(sample)
	if len(diagnostics) > 0 || len(d.Bindings) != 3 {
		t.Fatalf("got %d bindings and %v", len(d.Bindings), diagnostics)
	}
	path, buffer, scene := d.Bindings[0].Path, d.Bindings[0].Value, d.Bindings[1].Value
	words, shape := buffer.Words, scene.Elements[0]
	for what, ok := range map[string]bool{
		"path":        len(path) == 3 && path[0].Name == "rows" && path[1].Index == 2 && path[2].Name == "cells",
		"options":     buffer.Kind == Buffer && buffer.Out && buffer.Stride == 4 && buffer.Count == 9,
		"integers":    words[0].Integer == 7 && words[1].Integer == -2 && words[2].Integer == 31 && !words[2].IsFloat,
		"floats":      words[3].IsFloat && words[3].Float == 1.5 && words[4].Float == -0.25,
		"address":     words[5].Buffer == "other",
		"new":         scene.New.Text == "Scene" && shape.Field == "shape" && shape.New.Text == "Shapes.Box<vector<float, 2>>",
		"constructed": len(d.Constructed) == 2,
		"nested":      shape.Elements[0].Elements[1].Word.Integer == 2 && scene.Elements[1].Out,
		"texture":     d.Bindings[2].Path == nil && d.Bindings[2].Value.Texture == TextureOptions{Shape: "3D", Size: 8, Levels: 1, Zero: true},
		"conformance": d.Conformances[0].Type.Text == "Shapes::Disc" && d.Conformances[0].Interface.Text == "IShape<float>" && *d.Conformances[0].ID == 3,
		"groups":      d.Groups == [3]int{70000, 3, 1},
		"argument":    d.GlobalArguments[0].Text == Dynamic,
	} {
		if !ok {
			t.Errorf("wrong %s", what)
		}
	}
}

func TestFlags(t *testing.T) {
	const prefix = "//TEST(compute):COMPARE_COMPUTE_EX(filecheck-buffer=CHECK):"
	for _, c := range []struct {
		lines      []string
		expected   Flags
		diagnostic string
	}{
		{[]string{"-slang -compute -xslang -matrix-layout-column-major -compute-dispatch 2,1,1"}, Flags{Groups: [3]int{2, 1, 1}, MatrixLayout: protocol.ColumnMajor}, ""},
		{[]string{"-entry run -Xslang -std -Xslang 2026 -Xslang... -DA=1 -D B -X. -Xdxc -Vd"}, Flags{Entry: "run", Std: 2026, Defines: []string{"A=1", "B"}}, ""},
		{[]string{"-cuda -DCUDA", "-cpu -DFIRST", "-cpu -DSECOND"}, Flags{Defines: []string{"FIRST"}}, ""},
		{[]string{"-mtl -DMETAL", "-vk -DVULKAN"}, Flags{Defines: []string{"VULKAN"}}, ""},
		{[]string{"-vk -DGLSL -allow-glsl", "-cuda"}, Flags{}, ""},
		{[]string{"-cpu -xslang -msvc-style-bitfield-packing -DMSVC", "-vk"}, Flags{}, ""},
		{[]string{"-vk -xslang -fvk-use-dx-layout"}, Flags{}, "error: the flag -fvk-use-dx-layout"},
		{[]string{"-cpu -novel"}, Flags{}, "warning: the flag -novel"},
	} {
		directives, diagnostics := parse(prefix + strings.Join(c.lines, "\r\n"+prefix))
		var messages string
		for _, d := range diagnostics {
			messages += string(d.Severity) + ": " + d.Message
		}
		if !reflect.DeepEqual(directives.Flags, c.expected) || !strings.HasPrefix(messages, c.diagnostic) || (messages == "") != (c.diagnostic == "") {
			t.Errorf("%q: got %+v and %q, expected %+v and %q", c.lines, directives.Flags, messages, c.expected, c.diagnostic)
		}
	}
}

func TestErrors(t *testing.T) {
	for _, c := range []struct {
		text, message string
		column        int
	}{
		{"ubuffer(data=[1 2", `expected "]"`, 18},
		{"ubuffer(data=[1 @ 2])", `expected "]"`, 17},
		{"ubuffer(data=[1x])", "expected a number", 15},
		{"ubuffer(length=3)", `no option "length"`, 9},
		{"ubuffer(count=-1)", "an integer", 15},
		{"ubuffer():in", `"out" or "name"`, 11},
		{"AccelerationStructure", "not supported", 1},
		{"set x = {1 2}", `expected ","`, 12},
		{"type_conformance A<B : I", `expected ">"`, 25},
		{"set x = " + strings.Repeat("[", 5000), "nested more than", 209},
	} {
		const prefix = "//TEST_INPUT:"
		d, actual := parse(prefix + c.text)
		if len(actual) != 1 || !strings.Contains(actual[0].Message, c.message) || actual[0].Column != len(prefix)+c.column || d.Bindings != nil {
			t.Errorf("%.40s: got %.200v, expected %q at %d", c.text, actual, c.message, c.column)
		}
	}
}

func TestEveryPrefixEnds(t *testing.T) {
	for n := range sample {
		if _, actual := parse(sample[:n]); len(actual) > 1 {
			t.Errorf("%q: more than one error for one cut line: %v", sample[:n], actual)
		}
	}
}
