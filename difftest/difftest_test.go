// Package difftest runs random programs in every way that Lanewise can, and holds each run to the
// result that the generator worked out. docs/testing.md has the commands.
package difftest

import (
	"cmp"
	"flag"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/difftest/generate"
	"github.com/lanewise/lanewise/passes"
	"github.com/lanewise/lanewise/protocol"
)

var (
	first     = flag.Int("first", 0, "the first seed")
	programs  = flag.Int("programs", 0, "how many programs each test tries; 0 means its own default")
	engines   = flag.String("engines", "interp,v8,wazero", "the engines that run the programs")
	variants  = flag.Int("variants", 2, "at how many of the six combinations of gang size and level each batch is compiled")
	shrink    = flag.Bool("shrink", true, "shrink the programs that fail")
	ispcPath  = flag.String("ispc", "", "the path of Intel's ispc, for TestIntelISPC")
	ispcFlags = flag.String("ispc-flags", "-O0 --target=sse4-i32x4", "the flags for Intel's ispc")
)

// A way is one way to run programs.
type way struct {
	name string
	run  func(batch) ([][]byte, error)
	// findFaultyPass says where a program that fails this way went wrong.
	findFaultyPass func(*generate.Program) string
}

// faults says what is wrong with each program's run, if anything. A batch that fails as a whole is
// halved to find the cause.
func (w way) faults(b batch) (faults []string) {
	memories, err := w.run(b)
	if err != nil && len(b) > 1 {
		if faults = append(w.faults(b[:len(b)/2]), w.faults(b[len(b)/2:])...); slices.Max(faults) != "" {
			return faults
		}
	}
	if err != nil {
		return slices.Repeat([]string{err.Error()}, len(b))
	}
	for n, p := range b {
		faults = append(faults, p.Difference(memories[n]))
	}
	return faults
}

func (w way) fault(p *generate.Program) string { return w.faults(batch{p})[0] }

func (w way) report(p *generate.Program, fault string) string {
	if !*shrink {
		return fmt.Sprintf("seed %d, %s: %s", p.Seed, w.name, fault)
	}
	if w.fault(p) == "" {
		return fmt.Sprintf("seed %d, %s, only beside the rest of its batch: %s", p.Seed, w.name, fault)
	}
	p = p.Shrink(func(smaller *generate.Program) bool { return kindOf(w.fault(smaller)) == kindOf(fault) })
	return fmt.Sprintf("seed %d, %s: %s\nsuspect %s\n%s", p.Seed, w.name, w.fault(p), w.findFaultyPass(p), p.Text)
}

// kindOf keeps shrinking from wandering off to another fault.
func kindOf(fault string) string {
	if strings.Contains(fault, ", not 0x") {
		return "a wrong value"
	}
	return fault[:min(len(fault), 30)]
}

// stepsUpTo returns a pipeline's first steps, and then those that the interpreter cannot do without.
func stepsUpTo(count int, p *generate.Program, level protocol.Level) (names []string) {
	pipeline, lastNeeded := passes.Pipeline(p.Slang, level == protocol.O2), "link-library"
	if p.Cooperative {
		lastNeeded = "split-barriers"
	}
	needed := slices.IndexFunc(pipeline, func(step passes.Step) bool { return step.Name == lastNeeded })
	for n, step := range pipeline {
		if n < count || n <= needed && !step.Optional {
			names = append(names, step.Name)
		}
	}
	return names
}

func interpreted(lanes int, level protocol.Level, steps int) way {
	return way{fmt.Sprintf("interpreted at %d lanes", lanes),
		func(b batch) ([][]byte, error) { return interpret(b, lanes, stepsUpTo(steps, b[0], level)) },
		func(p *generate.Program) string {
			return strings.Join(append([]string{"the front end"}, stepsUpTo(0, p, level)...), ", ") + " or the interpreter"
		}}
}

func compiled(engineName string, run engine, compile func(batch) protocol.Result, lanes int, level protocol.Level) way {
	return way{fmt.Sprintf("%s at %d lanes in %s", level, lanes, engineName),
		func(b batch) ([][]byte, error) {
			result := compile(b)
			if !result.OK {
				return nil, errorOf(result)
			}
			return run(result.Outputs.Wasm, b)
		},
		func(p *generate.Program) string {
			if before := interpreted(lanes, level, 0); before.fault(p) != "" {
				return before.findFaultyPass(p)
			}
			for n, step := range passes.Pipeline(p.Slang, level == protocol.O2) {
				if interpreted(lanes, level, n+1).fault(p) != "" {
					return fmt.Sprintf("the pass %s, step %d of the pipeline", step.Name, n+1)
				}
			}
			return "the emitter or " + engineName
		}}
}

// check tries programs in batches, and reports each that fails once.
func check(t *testing.T, defaultCount, batchSize int, program func(n int) *generate.Program, ways func(batchIndex int) []way) {
	defer debug.SetGCPercent(debug.SetGCPercent(800))
	programCount, failures := cmp.Or(*programs, defaultCount), 0
	for done := 0; done < programCount; {
		var b batch
		for ; len(b) < batchSize && done < programCount; done++ {
			b = append(b, program(done))
		}
		failed := make([]bool, len(b))
		for _, w := range ways(b[0].Seed / batchSize) {
			for n, fault := range w.faults(b) {
				if fault != "" && !failed[n] {
					failed[n] = true
					failures++
					t.Error(w.report(b[n], fault))
				}
			}
		}
		if done%100 == 0 || done == programCount {
			t.Logf("%d programs, %d failed", done, failures)
		}
	}
}

func checkLanguage(t *testing.T, defaultCount int, program func(seed int) *generate.Program) {
	engineNames, compiledEngines := strings.Split(*engines, ","), map[string]engine{}
	for _, name := range engineNames {
		switch name {
		case "v8":
			compiledEngines[name] = startV8(t).run
		case "wazero":
			compiledEngines[name] = runInWazero
		case "interp", "linked":
		default:
			t.Fatalf("-engines has %q, expected interp, v8, wazero or linked", name)
		}
	}
	gangSizes, levels := []int{4, 8, 16}, []protocol.Level{protocol.O2, protocol.O0}
	check(t, defaultCount, 20, func(n int) *generate.Program { return program(*first + n) }, func(batchIndex int) (ways []way) {
		if slices.Contains(engineNames, "interp") {
			ways = append(ways, interpreted(gangSizes[batchIndex%len(gangSizes)], protocol.O0, 0))
		}
		// Six consecutive variants are the six combinations, since 3 and 2 are coprime.
		for n := range *variants {
			variant := batchIndex*(*variants) + n
			lanes, level := gangSizes[variant%len(gangSizes)], levels[variant%len(levels)]
			if slices.Contains(engineNames, "linked") {
				ways = append(ways, linked(t.TempDir(), lanes, level))
			}
			compile := newCompiler(lanes, level)
			for _, name := range engineNames {
				if run := compiledEngines[name]; run != nil {
					ways = append(ways, compiled(name, run, compile, lanes, level))
				}
			}
		}
		return ways
	})
}

func TestISPC(t *testing.T)             { checkLanguage(t, 100, generate.ISPC) }
func TestSlang(t *testing.T)            { checkLanguage(t, 100, generate.Slang) }
func TestCooperativeSlang(t *testing.T) { checkLanguage(t, 40, generate.CooperativeSlang) }

// TestIntelISPC holds the generator to another reading of the language, with the even seeds.
func TestIntelISPC(t *testing.T) {
	if *ispcPath == "" {
		t.Skip("give -ispc PATH to run this")
	}
	dir := t.TempDir()
	native := way{"Intel's ispc", func(b batch) ([][]byte, error) { return runNative(b, *ispcPath, dir) },
		func(*generate.Program) string { return "the generator or Intel's ispc" }}
	check(t, 100, 100, func(n int) *generate.Program { return generate.ISPC(*first&^1 + 2*n) }, func(int) []way { return []way{native} })
}
