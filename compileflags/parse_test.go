package compileflags

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/protocol"
)

func TestParse(t *testing.T) {
	for text, expected := range map[string]protocol.Request{
		"":                                     {Optimize: protocol.O2},
		`-O0 -DA=1 -D "B=x y" --opt=fast-math`: {Optimize: protocol.O0, Defines: []string{"A=1", "B=x y"}, FastMath: true},
		"--lanes 8":                            {Optimize: protocol.O2, Lanes: 8},
		"--target=wasm-i32x4":                  {Optimize: protocol.O2, Lanes: 4},
		"-target spirv-asm -entry f -stage vertex -matrix-layout-column-major": {
			Optimize: protocol.O2, Emit: []protocol.Kind{protocol.SPIRV}, Entry: "f", Stage: "vertex", MatrixLayout: protocol.ColumnMajor,
		},
	} {
		if actual, err := Parse(text); err != nil || !reflect.DeepEqual(actual, expected) {
			t.Errorf("Parse(%q) = %+v, %v; expected %+v", text, actual, err, expected)
		}
	}
}

func TestParseErrors(t *testing.T) {
	for text, expected := range map[string]string{
		"-o out.wasm": "unknown flag -o",
		"main.ispc":   `"main.ispc" is not a flag`,
		`-D "A`:       "quote is not closed",
		"--threads":   "--threads cannot apply",
		"-D":          "needs an argument",
		"--lanes 3":   "not 3",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("Parse(%q) has the error %v, expected %q", text, err, expected)
		}
	}
}

func TestSplitArguments(t *testing.T) {
	args, closed := SplitArguments("a\t-I\"C:\\my lib\\\" 'say \"hi\"' \"\" x\"y z\"'!'\r\n")
	if expected := []string{"a", `-IC:\my lib\`, `say "hi"`, "", "xy z!"}; !closed || !slices.Equal(args, expected) {
		t.Errorf("got %q, expected %q", args, expected)
	}
}
