package wazero_test

// This file checks that any struct comes out of an interface value as it went in.

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/protocol"
)

var packedScalars = []string{"bool", "int8_t", "uint8_t", "int16_t", "uint16_t", "half", "int", "uint", "float", "int64_t", "uint64_t", "double"}

// A packedScalar is a scalar inside a struct: how to reach it, and its type.
type packedScalar struct{ path, scalar string }

type structMaker struct {
	*rand.Rand
	text    strings.Builder
	structs int
}

// makeStruct declares a struct of random fields, and returns its name and its components.
func (m *structMaker) makeStruct(depth int) (name string, components []packedScalar) {
	var body strings.Builder
	for n := range 1 + m.IntN(4) {
		t, inside := m.makeType(depth)
		field, subscripts := fmt.Sprintf("f%d", n), []string{""}
		if m.IntN(4) == 0 {
			subscripts = []string{"[0]", "[1]", "[2]"}[:m.IntN(4)] // of length zero too
			fmt.Fprintf(&body, "%s %s[%d]; ", t, field, len(subscripts))
		} else {
			fmt.Fprintf(&body, "%s %s; ", t, field)
		}
		for _, subscript := range subscripts {
			for _, component := range inside {
				components = append(components, packedScalar{"." + field + subscript + component.path, component.scalar})
			}
		}
	}
	m.structs++
	name = fmt.Sprintf("S%d", m.structs)
	fmt.Fprintf(&m.text, "struct %s { %s}\n", name, body.String())
	return name, components
}

func (m *structMaker) makeType(depth int) (name string, components []packedScalar) {
	scalar := packedScalars[m.IntN(len(packedScalars))]
	switch kind := m.IntN(8); {
	case kind == 0 && depth > 0:
		return m.makeStruct(depth - 1)
	case kind == 1:
		return "vector<" + scalar + ", 3>", []packedScalar{{".x", scalar}, {".y", scalar}, {".z", scalar}}
	case kind == 2:
		return "matrix<" + scalar + ", 2, 2>", []packedScalar{{"[0][0]", scalar}, {"[0][1]", scalar}, {"[1][0]", scalar}, {"[1][1]", scalar}}
	}
	return scalar, []packedScalar{{"", scalar}}
}

// generateValue is an expression that differs from thread to thread and fills every byte of its type.
func (m *structMaker) generateValue(scalar string) string {
	bits := fmt.Sprintf("(0x%xull * (seed + 1))", m.Uint64()|1)
	switch scalar {
	case "bool":
		return "((" + bits + " >> 40 & 1) != 0)"
	case "half", "float", "double":
		return scalar + "(int16_t(" + bits + " >> 32)) / " + scalar + "(7)"
	}
	return scalar + "(" + bits + ")"
}

// packingProgram has three types conform to one interface. Each thread packs one of them, and a
// dynamic call counts the components that have kept their values. It returns those counts too.
func packingProgram(seed uint64) (text string, scalarCounts []int) {
	m := &structMaker{Rand: rand.New(rand.NewPCG(seed, 7))}
	m.text.WriteString("interface IKept { int kept(uint seed); }\n")
	var cases strings.Builder
	for n := range 3 {
		name, components := m.makeStruct(2)
		var fill, count strings.Builder
		for _, component := range components {
			value := m.generateValue(component.scalar)
			fmt.Fprintf(&fill, "s%s = %s; ", component.path, value)
			fmt.Fprintf(&count, "if (this%s == %s) n++; ", component.path, value)
		}
		fmt.Fprintf(&m.text, "extension %s : IKept { int kept(uint seed) { int n = 0; %sreturn n; } }\n", name, count.String())
		fmt.Fprintf(&cases, "if (seed %% 3 == %d) { %s s = {}; %sbox = s; }\n", n, name, fill.String())
		scalarCounts = append(scalarCounts, len(components))
	}
	fmt.Fprintf(&m.text, `struct Nothing : IKept { int kept(uint seed) { return -1; } }
		[shader("compute")] [numthreads(9, 1, 1)]
		void computeMain(uint seed : SV_DispatchThreadID) {
			IKept box = Nothing();
			%s
			printf("%%d ", box.kept(seed));
		}`, cases.String())
	return m.text.String(), scalarCounts
}

func TestPackingLosesNothing(t *testing.T) {
	for seed := range uint64(30) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			text, counts := packingProgram(seed)
			request := protocol.Request{Files: map[string]string{"main.slang": text}, Main: "main.slang", Run: true}
			request.MatrixLayout = []protocol.MatrixLayout{protocol.RowMajor, protocol.ColumnMajor}[seed%2]
			got := getOutput(t, request)
			if expected := strings.Repeat(fmt.Sprintf("%d %d %d ", counts[0], counts[1], counts[2]), 3); got != expected {
				t.Errorf("expected %q\n%s\n%s", expected, got, text)
			}
		})
	}
}
