package ir

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

func parseDecoratedGlobal(decoration string) (global *Inst, report string) {
	m, report := parse("module lanes 4 per_thread\nglobal @g i32 " + decoration + "\n")
	if m == nil {
		return nil, report
	}
	return m.Root.First(), report
}

func TestDecorationKindsHaveUniqueNames(t *testing.T) {
	for kind := range decorationKindCount {
		if parsed, ok := parseDecorationKind(kind.String()); kind.String() == "" || !ok || parsed != kind {
			t.Errorf("kind %d has the name %q, which parses as kind %d", kind, kind, parsed)
		}
	}
}

func TestDecorationValuesRoundTrip(t *testing.T) {
	for text, expected := range map[string]any{
		`[readonly]`:                             nil,
		`[conformance]`:                          nil,
		`[conformance "4294967295"]`:             4294967295,
		`[export "a b"]`:                         "a b",
		`[matrix_layout "row"]`:                  "row",
		`[entry "closesthit"]`:                   ClosestHitStage,
		`[space "groupshared"]`:                  GroupSpace,
		`[numthreads "8,4,2"]`:                   [3]int{8, 4, 2},
		`[binding "1,2"]`:                        Binding{Set: 1, Index: 2},
		`[of_entry "main"]`:                      EntryKey{"main", NoStage},
		`[of_entry "main vertex"]`:               EntryKey{"main", VertexStage},
		`[interpolation "noperspective sample"]`: NoPerspective | PerSample,
		`[bindings "$=push .map=1,2"]`:           []pathBinding{{"$", Binding{Push: true}}, {".map", Binding{Set: 1, Index: 2}}},
		`[locations "in:=2 out:.uv=0"]`:          []pathLocation{{"", false, 2}, {".uv", true, 0}},
		`[attribute.Tag "[]"]`:                   Attribute{"Tag", []any{}},

		`[attribute.Tag "[-1e+06,\"a,]\",true]"]`: Attribute{"Tag", []any{Number{-1e6, "-1e+06"}, "a,]", true}},
	} {
		global, report := parseDecoratedGlobal(text)
		if report != "" {
			t.Errorf("%s: %s", text, report)
		} else if d := global.Decorations()[0]; !reflect.DeepEqual(d.Value, expected) || d.String() != text {
			t.Errorf("%s has the value %#v and prints as %s; expected %#v", text, d.Value, d, expected)
		}
	}
}

func TestMalformedDecorationValuesAreErrors(t *testing.T) {
	for _, text := range []string{
		`[entry]`, `[entry "comput"]`, `[space ""]`, `[space "global"]`, `[location]`, `[location "one"]`,
		`[numthreads "8,4"]`, `[binding "1"]`, `[binding "push"]`, `[bindings "=1"]`, `[locations "up:=1"]`,
		`[of_entry "main vortex"]`, `[interpolation "smooth"]`, `[matrix_layout "diagonal"]`,
		`[attribute.Tag "1"]`, `[attribute.Tag "[1,]"]`, `[attribute.Tag "[01]"]`, `[attribute.Tag "[\"a\"b]"]`,
	} {
		if global, report := parseDecoratedGlobal(text); global != nil || !strings.Contains(report, "the value of the decoration") {
			t.Errorf("%s: expected an error about the value, got %q", text, report)
		}
	}
}

func TestIgnoredDecorationTextIsAWarning(t *testing.T) {
	for text, expected := range map[string]string{
		`[colour "red"]`:   `2:16: the unknown decoration "colour" is ignored`,
		`[readonly "yes"]`: `2:25: the decoration "readonly" takes no value, so "yes" is ignored`,
	} {
		if global, report := parseDecoratedGlobal(text); global == nil || report != expected {
			t.Errorf("%s: expected the warning %q, got %q", text, expected, report)
		}
	}
}

func TestAttributeArgumentsAreJSON(t *testing.T) {
	arguments := []any{"\"\\/\b\f\n\r\t\x01\x7f<>&é\u2028😀", Number{1 << 64, "18446744073709551615"}, false}
	expected, err := json.Marshal(arguments)
	if text := formatValue(Attribute{"Tag", arguments}); err != nil || text != string(expected) {
		t.Errorf("expected %s, got %s (error %v)", expected, text, err)
	}
	if parsed, ok := parseArguments(string(expected)); !ok || !reflect.DeepEqual(parsed, arguments) {
		t.Errorf("%s parses as %#v", expected, parsed)
	}
}

func TestEntryKeyWithoutStageMatchesByName(t *testing.T) {
	m := mustParse(t, `module lanes 4 per_thread
func @main: () -> void [entry "vertex"]
global @a i32 [of_entry "main"]
global @b i32 [of_entry "main vertex"]
global @c i32 [of_entry "main fragment"]
`)
	for global := range m.Root.Children() {
		if actual, expected := BelongsToEntry(global, m.Root.First()), global.Name() == "a" || global.Name() == "b"; actual != expected {
			t.Errorf("BelongsToEntry(@%s, @main) is %t", global.Name(), actual)
		}
	}
}
