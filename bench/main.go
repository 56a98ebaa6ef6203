// Command bench times the kernels in bench/kernels as Lanewise compiles them, beside the real
// ispc, and checks that all give the same results. bench/README.md says how to use it.
//
// This package is not promised API.
package main

import (
	"embed"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"time"

	"github.com/lanewise/lanewise/protocol"
)

//go:embed kernels shaders drivers
var embedded embed.FS

// warmUpRounds go untimed. V8 optimizes a function only after it has run for a while.
const warmUpRounds = 3

type settings struct {
	ispc, directory, filter                             string
	lanes, rounds                                       int
	quick, slang, vulkan, relaxed, revectorize, compile bool
}

func main() {
	var s settings
	flag.StringVar(&s.ispc, "ispc", "ispc", "the real ispc `program`")
	flag.StringVar(&s.directory, "kernels", "", "a `directory` of kernels to time in place of the built-in ones")
	flag.StringVar(&s.filter, "filter", "", "time only the kernels whose names match this `regexp`")
	flag.IntVar(&s.lanes, "lanes", protocol.DefaultLanes, "Lanewise's gang size")
	flag.IntVar(&s.rounds, "rounds", 30, "how many times each kernel is timed")
	flag.BoolVar(&s.quick, "quick", false, "time 10 rounds, and leave out AVX2")
	flag.BoolVar(&s.slang, "slang", false, "time the kernels that have Slang versions beside those, in V8")
	flag.BoolVar(&s.relaxed, "relaxed", false, "add a column for --relaxed-simd in V8")
	flag.BoolVar(&s.revectorize, "revectorize", false, "add a column for V8's experimental 256-bit revectorizer")
	flag.BoolVar(&s.vulkan, "vulkan", false, "time the Slang kernels in V8, beside their SPIR-V on lavapipe")
	flag.BoolVar(&s.compile, "compile", false, "time the compilers, in place of their output")
	program := flag.String("program", "", "print the program that page.ts edits as this `file`")
	flag.Parse()
	if *program != "" {
		fmt.Print(toEdit(*program))
		return
	}
	if s.quick {
		s.rounds = 10
	}
	if err := run(s); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(s settings) (err error) {
	kernels, err := s.kernels()
	if err != nil {
		return err
	}
	if s.slang || s.vulkan {
		kernels = slices.DeleteFunc(kernels, func(k kernel) bool { return k.slangText == "" })
	}
	scratch, err := os.MkdirTemp("", "lanewise-bench")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	if s.compile {
		return compileTimes(s, scratch)
	}
	engines, err := s.engines(scratch)
	if err != nil {
		return err
	}
	if !s.slang && !s.vulkan && !slices.ContainsFunc(kernels, func(k kernel) bool { return k.scalar == "" }) {
		engines = append(engines, v8Engine("C in V8", scratch, scalarCompiler(scratch)))
	}
	results := newTable(os.Stdout, engines)
	var failures []error
	for _, k := range kernels {
		if times, err := measure(k, engines, warmUpRounds, max(s.rounds, 1)); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", k.name, err))
		} else {
			results.add(k.name, times)
		}
	}
	return errors.Join(append(failures, results.finish())...)
}

func (s settings) kernels() ([]kernel, error) {
	filter, err := regexp.Compile(s.filter)
	if err != nil {
		return nil, err
	}
	files, pattern := fs.FS(embedded), "kernels/*.ispc"
	switch {
	case s.directory != "" && s.vulkan:
		files, pattern = os.DirFS(s.directory), "*.slang"
	case s.directory != "":
		files, pattern = os.DirFS(s.directory), "*.ispc"
	case s.vulkan:
		pattern = "*/*.slang"
	}
	return readKernels(files, pattern, filter)
}

// An engine is one column of the table: a compiler, and something that runs its output.
type engine struct {
	name  string
	start func(k kernel, input []byte) (instance, error)
}

// An instance is a kernel that is ready to run.
type instance interface {
	// run calls the kernel once, and returns the CPU time that it took.
	run() (time.Duration, error)
	output() ([]byte, error)
	close() error
}

// engines returns the columns. The first is the baseline for the others' speed and results.
func (s settings) engines(scratch string) ([]engine, error) {
	plain := protocol.Request{Lanes: s.lanes}
	if s.vulkan {
		lavapipe, err := newVulkanEngine(scratch)
		return []engine{lavapipe, v8Engine("V8", scratch, lanewise(inSlang, plain))}, err
	}
	if s.slang {
		return []engine{
			v8Engine("ISPC", scratch, lanewise(inISPC, plain)),
			v8Engine("Slang", scratch, lanewise(inSlang, plain)),
			v8Engine("Slang, 1 lane", scratch, lanewise(inSlang, protocol.Request{Lanes: 1})),
		}, nil
	}
	ispc, err := findISPC(s.ispc, scratch)
	if err != nil {
		return nil, err
	}
	engines := []engine{ispc.engine("sse4-i32x4")}
	if !s.quick {
		engines = append(engines, ispc.engine("avx2-i32x8"))
	}
	engines = append(engines, v8Engine("V8", scratch, lanewise(asTimed, plain)), wazeroEngine("wazero", lanewise(asTimed, plain)))
	if s.revectorize {
		engines = append(engines, v8Engine("V8, 256 bits", scratch, lanewise(asTimed, plain), "--experimental-wasm-revectorize"))
	}
	if s.relaxed {
		engines = append(engines, v8Engine("V8, relaxed", scratch, lanewise(asTimed, protocol.Request{Lanes: s.lanes, RelaxedSIMD: true})))
	}
	return engines, nil
}

// measure returns each engine's least time. The engines take turns, so that a load spike on the
// machine falls on all of them alike.
func measure(k kernel, engines []engine, warmUp, rounds int) (times []time.Duration, err error) {
	input := k.makeInput()
	instances := make([]instance, len(engines))
	for n, e := range engines {
		if instances[n], err = e.start(k, input); err != nil {
			return nil, fmt.Errorf("%s: %w", e.name, err)
		}
		defer func() { err = errors.Join(err, instances[n].close()) }()
	}
	times = make([]time.Duration, len(engines))
	for round := -warmUp; round < rounds; round++ {
		for n, i := range instances {
			elapsed, err := i.run()
			if err != nil {
				return nil, fmt.Errorf("%s: %w", engines[n].name, err)
			}
			if round <= 0 || elapsed < times[n] {
				times[n] = elapsed
			}
		}
	}
	outputs := make([][]byte, len(engines))
	for n, i := range instances {
		if outputs[n], err = i.output(); err == nil {
			err = k.compare(outputs[n], outputs[0])
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", engines[n].name, err)
		}
	}
	return times, nil
}
