package passes_test

// Each testdata/PASS/CASE.lir is run through PASS, or through the list on a first line such as
// "; passes: specialize,generate-dispatch", and must give CASE.out: the diagnostics and remarks as
// comments, then the IR. "go test ./passes -update" rewrites those files. Where the interpreter can
// run a case, its exports must also do the same before and after, on seeded random inputs.

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler/inspect"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/interp"
	"github.com/lanewise/lanewise/passes"
	"github.com/lanewise/lanewise/protocol"
)

var update = flag.Bool("update", false, "rewrite the expected output")

func runPasses(t *testing.T, text string, list []string) (*ir.Module, protocol.Result) {
	t.Helper()
	m, result := inspect.IR(protocol.Request{
		Files: map[string]string{"case.lir": text}, Main: "case.lir", Passes: list, Emit: []protocol.Kind{protocol.IR}, Trace: true,
	}, nil)
	if result.Fault != "" {
		t.Fatal(result.Fault)
	}
	return m, result
}

func TestCases(t *testing.T) {
	files, _ := filepath.Glob("testdata/*/*.lir")
	for _, file := range files {
		name := strings.TrimSuffix(strings.TrimPrefix(filepath.ToSlash(file), "testdata/"), ".lir")
		t.Run(name, func(t *testing.T) {
			data, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			text, list := string(data), []string{filepath.Base(filepath.Dir(file))}
			if rest, ok := strings.CutPrefix(text, "; passes: "); ok {
				list = strings.Split(strings.SplitN(rest, "\n", 2)[0], ",")
			}
			before, parsed := runPasses(t, text, []string{})
			if !parsed.OK {
				t.Fatal(parsed.Diagnostics)
			}
			after, result := runPasses(t, text, list)
			compareWithFile(t, strings.TrimSuffix(file, ".lir")+".out", report(result))
			if result.OK && !before.PerThread {
				compareBehaviour(t, before, after)
			}
		})
	}
}

func report(result protocol.Result) string {
	var text strings.Builder
	for _, d := range result.Diagnostics {
		fmt.Fprintf(&text, "; line %d: %s: %s\n", d.Line, d.Severity, d.Message)
	}
	if result.OK {
		for _, remark := range result.Trace[len(result.Trace)-1].Remarks {
			fmt.Fprintf(&text, "; line %d: remark: %s\n", remark.Line, remark.Message)
		}
	}
	return text.String() + result.Outputs.IR
}

func compareWithFile(t *testing.T, file, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(file, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if expected, _ := os.ReadFile(file); got != string(expected) {
		t.Errorf("the output differs from %s:\n%s", file, got)
	}
}

// scratchSize is the memory that a pointer argument points into.
const scratchSize = 1024

func compareBehaviour(t *testing.T, before, after *ir.Module) {
	t.Helper()
	for f := range before.Funcs() {
		name, exported := f.Decoration[string](ir.Export)
		for seed := uint64(0); exported && seed < 50; seed++ {
			expectedResults, expectedMemory := callAtRandom(t, before, name, f.Type(), seed)
			results, memory := callAtRandom(t, after, name, f.Type(), seed)
			if !slices.Equal(results, expectedResults) || !bytes.Equal(memory, expectedMemory) {
				t.Fatalf("%s, seed %d: returned %v, and before the pass %v; same memory: %t", name, seed, results, expectedResults, bytes.Equal(memory, expectedMemory))
			}
		}
	}
}

// callAtRandom calls an export with small numbers, and pointers to more of them.
func callAtRandom(t *testing.T, m *ir.Module, name string, signature *ir.Inst, seed uint64) (results []uint64, scratch []byte) {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 1))
	vm := interp.New(m, interp.Options{StepLimit: 1 << 20})
	for at := 0; at < scratchSize; at += 4 {
		vm.Memory()[ir.NullPageSize+at] = byte(random.IntN(16))
	}
	var args []uint64
	for _, param := range signature.ParamTypes() {
		for range param.LaneCount() {
			switch n := random.IntN(24) - 8; {
			case param.Op == ir.Ptr:
				args = append(args, ir.NullPageSize+scratchSize/2)
			case param.IsFloat():
				args = append(args, ir.FloatBits(param.Element().Op, float64(n)/4))
			default:
				args = append(args, ir.Truncate(uint64(n), param.Width()))
			}
		}
	}
	results, err := vm.Call(name, args...)
	if err != nil {
		t.Fatalf("%s, seed %d: %v", name, seed, err)
	}
	return results, vm.Memory()[ir.NullPageSize:][:scratchSize]
}

func TestEveryPassHasCases(t *testing.T) {
	for _, pass := range passes.All() {
		if files, _ := filepath.Glob("testdata/" + pass.Name + "/*.lir"); len(files) == 0 {
			t.Errorf("the pass %s has no cases", pass.Name)
		}
	}
	outputs, _ := filepath.Glob("testdata/*/*.out")
	for _, file := range outputs {
		if _, err := os.Stat(strings.TrimSuffix(file, ".out") + ".lir"); err != nil {
			t.Errorf("no case gives %s", file)
		}
	}
}

func TestPassOutOfTurnIsRefused(t *testing.T) {
	for _, name := range []string{"specialize", "promote", "split"} {
		_, result := runPasses(t, "module lanes 4\n", []string{name})
		if result.OK || !strings.Contains(result.Diagnostics[0].Message, "the pass "+name+" needs") {
			t.Errorf("%s: %v", name, result.Diagnostics)
		}
	}
}
