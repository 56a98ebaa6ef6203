package interp

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/source"
)

func load(t testing.TB, name string, options Options) (vm *Machine, text string) {
	t.Helper()
	bytes, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	var diags source.Diagnostics
	m := ir.Parse(source.NewFile(name, string(bytes)), &diags)
	if m == nil {
		t.Fatal(diags.List())
	}
	if err := analysis.Verify(m); err != nil {
		t.Fatal(err)
	}
	return New(m, options), string(bytes)
}

// TestFiles carries out each comment of the form "; run EXPORT ARGUMENTS => RESULTS OR ERROR".
func TestFiles(t *testing.T) {
	for _, name := range []string{"gang.lir", "masked.lir", "memory.lir"} {
		vm, text := load(t, name, Options{StepLimit: 1_000_000, MemoryLimit: 12 << 20})
		for line := range strings.Lines(text) {
			command, isCommand := strings.CutPrefix(strings.TrimSpace(line), "; run ")
			if !isCommand {
				continue
			}
			call, expected, _ := strings.Cut(command, " => ")
			t.Run(name+"/"+call, func(t *testing.T) {
				if got := outcome(t, vm, strings.Fields(call)); got != expected {
					t.Errorf("got %s, expected %s", got, expected)
				}
			})
		}
	}
}

func outcome(t *testing.T, vm *Machine, call []string) string {
	var args []uint64
	for _, word := range call[1:] {
		n, err := strconv.ParseInt(word, 0, 64)
		if err != nil {
			t.Fatal(err)
		}
		args = append(args, uint64(n))
	}
	results, err := vm.Call(call[0], args...)
	if trap := (*Trap)(nil); errors.As(err, &trap) {
		return fmt.Sprintf("%s, at %s", trap.Message, strings.TrimSpace(trap.Pos.File.Line(int(trap.Pos.Line))))
	} else if err != nil {
		return err.Error()
	}
	return strings.Trim(fmt.Sprint(results), "[]")
}

func TestOutputAndExit(t *testing.T) {
	var stdout, stderr strings.Builder
	vm, _ := load(t, "memory.lir", Options{Stdout: &stdout, Stderr: &stderr})
	for _, descriptor := range []uint64{1, 2, 1} {
		if _, err := vm.Call("greet", descriptor); err != nil {
			t.Fatal(err)
		}
	}
	if stdout.String() != "ello\nello\n" || stderr.String() != "ello\n" {
		t.Errorf("wrote %q and %q", stdout.String(), stderr.String())
	}
	_, err := vm.Call("quit", 3)
	if exit := (*Exit)(nil); !errors.As(err, &exit) || exit.Code != 3 {
		t.Errorf("quit gave %v", err)
	}
}

func TestHostSharesMemory(t *testing.T) {
	vm, _ := load(t, "memory.lir", Options{})
	copy(vm.Memory()[100:], []byte{1, 2, 0, 0})
	if results, err := vm.Call("peek", 100); err != nil || results[0] != 0x201 {
		t.Errorf("got %v, %v", results, err)
	}
}

func TestGlobalsPastTheLimit(t *testing.T) {
	vm, _ := load(t, "memory.lir", Options{MemoryLimit: 1000})
	if _, err := vm.Call("peek", 0); err == nil || !strings.Contains(err.Error(), "do not fit") {
		t.Errorf("got %v", err)
	}
}

func TestStepsDoNotAllocate(t *testing.T) {
	vm, _ := load(t, "gang.lir", Options{})
	allocations := func(n uint64) float64 {
		return testing.AllocsPerRun(3, func() { outcome(t, vm, []string{"fibonacci", "1", "2", "3", fmt.Sprint(n)}) })
	}
	if few, many := allocations(4), allocations(15); many > few+10 {
		t.Errorf("%v allocations for a short run, %v for a long one", few, many)
	}
}

func TestShortcutsAgreeWithEvaluate(t *testing.T) {
	random, m := rand.New(rand.NewPCG(1, 2)), ir.NewModule(1)
	for op := ir.Add; op <= ir.Offset; op++ {
		for kind := ir.I8; kind <= ir.F64; kind++ {
			typ := m.Type(kind)
			compute := shortcut(op, kind, ir.Truncate(math.MaxUint64, typ.Width()))
			if compute == nil || typ.IsFloat() && op > ir.Abs {
				continue
			}
			for range 2000 {
				a, b := ir.Truncate(random.Uint64(), typ.Width()), ir.Truncate(random.Uint64(), typ.Width())
				got := []uint64{0}
				compute(got, []uint64{a}, []uint64{b})
				if expected, _ := ir.Evaluate(op, kind, kind, a, b, 0); got[0] != expected {
					t.Fatalf("%s %s of %#x and %#x is %#x, expected %#x", kind, op, a, b, got[0], expected)
				}
			}
		}
	}
}

func BenchmarkDivergentCalls(b *testing.B) {
	vm, _ := load(b, "gang.lir", Options{})
	for b.Loop() {
		if _, err := vm.Call("fibonacci", 17, 18, 19, 20); err != nil {
			b.Fatal(err)
		}
	}
}
