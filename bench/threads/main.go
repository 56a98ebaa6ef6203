// Command threads times each kernel built for threads beside its plain build, in V8 and in wazero,
// and checks that the two give the same results. bench/README.md says how to use it.
//
// This package is not promised API.
package main

import (
	"embed"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"strconv"
	"time"

	"golang.org/x/sys/unix"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/host"
	"github.com/lanewise/lanewise/protocol"
)

//go:embed kernels v8.mjs
var files embed.FS

const (
	// Every kernel fills at most this many int32s, and a Slang one has a thread for each.
	outputLength = 1 << 20
	groupSize    = 64
)

// A sample is the least times of one build, and a checksum of its output.
type sample struct {
	Wall, CPU time.Duration
	Sum       int32
}

// A trial is one kernel, built without threads and then with them.
type trial struct {
	builds                  [2]protocol.Outputs
	groups, rounds, threads int
}

func main() {
	log.SetFlags(0)
	var t trial
	flag.IntVar(&t.rounds, "rounds", 15, "how many times each build is timed")
	flag.IntVar(&t.threads, "threads", 2, "how many threads to use")
	flag.Parse()
	kernels, _ := files.ReadDir("kernels") // it is embedded
	fmt.Printf("| kernel | engine | plain, ms | %d threads, ms | speed-up | CPU time, beside plain |\n", t.threads)
	fmt.Println("| --- | --- | --- | --- | --- | --- |")
	for _, kernel := range kernels {
		if err := t.run(kernel.Name()); err != nil {
			log.Fatalf("%s: %v", kernel.Name(), err)
		}
	}
}

func (t trial) run(name string) error {
	text, _ := files.ReadFile(path.Join("kernels", name))
	if path.Ext(name) == ".slang" {
		t.groups = outputLength / groupSize
	}
	for n := range t.builds {
		result := compiler.Compile(protocol.Request{
			Files: map[string]string{name: string(text)}, Main: name, Threads: n == 1, Emit: []protocol.Kind{protocol.Wasm, protocol.JS},
		})
		if !result.OK {
			return fmt.Errorf("it does not compile: %v %s", result.Diagnostics, result.Fault)
		}
		t.builds[n] = result.Outputs
	}
	for _, engine := range []struct {
		name    string
		measure func() ([2]sample, error)
	}{{"V8", t.inV8}, {"wazero", t.inWazero}} {
		samples, err := engine.measure()
		if err != nil {
			return err
		}
		plain, shared := samples[0], samples[1]
		if plain.Sum != shared.Sum || plain.Sum == 0 {
			return fmt.Errorf("in %s, the checksums are %d and %d", engine.name, plain.Sum, shared.Sum)
		}
		fmt.Printf("| %s | %s | %.1f | %.1f | %.2f | %.2f |\n", name, engine.name, plain.Wall.Seconds()*1000, shared.Wall.Seconds()*1000,
			plain.Wall.Seconds()/shared.Wall.Seconds(), shared.CPU.Seconds()/plain.CPU.Seconds())
	}
	return nil
}

func (t trial) inV8() (samples [2]sample, err error) {
	directory, err := os.MkdirTemp("", "lanewise-bench")
	if err != nil {
		return samples, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(directory)) }()
	driver, _ := files.ReadFile("v8.mjs")
	for name, text := range map[string]string{"v8.mjs": string(driver), "plain.mjs": t.builds[0].JS, "threads.mjs": t.builds[1].JS} {
		if err := os.WriteFile(filepath.Join(directory, name), []byte(text), 0o644); err != nil {
			return samples, err
		}
	}
	node := exec.Command("node", "v8.mjs", strconv.Itoa(t.rounds), strconv.Itoa(t.threads), strconv.Itoa(t.groups), "plain.mjs", "threads.mjs")
	node.Dir, node.Stderr = directory, os.Stderr
	printed, err := node.Output()
	if err != nil {
		return samples, err
	}
	return samples, json.Unmarshal(printed, &samples)
}

func (t trial) inWazero() (samples [2]sample, err error) {
	var instances [2]*host.Instance
	var outputs [2]host.Pointer
	var arguments [2][]any
	for n, build := range t.builds {
		if instances[n], err = host.Load(build.Wasm, host.Options{Threads: t.threads}); err != nil {
			return samples, err
		}
		defer func() { err = errors.Join(err, instances[n].Close()) }()
		if outputs[n], err = host.Copy(instances[n], make([]int32, outputLength)); err != nil {
			return samples, err
		}
		if arguments[n], err = t.arguments(instances[n], outputs[n]); err != nil {
			return samples, err
		}
		samples[n] = sample{Wall: math.MaxInt64, CPU: math.MaxInt64}
	}
	runtime.GC()
	for range t.rounds {
		for n, instance := range instances {
			cpu, start := cpuTime(), time.Now()
			if _, err := instance.Call("kernel", arguments[n]...); err != nil {
				return samples, err
			}
			samples[n].Wall, samples[n].CPU = min(samples[n].Wall, time.Since(start)), min(samples[n].CPU, cpuTime()-cpu)
		}
	}
	for n, instance := range instances {
		output, err := host.View[int32](instance, outputs[n], outputLength)
		if err != nil {
			return samples, err
		}
		for _, x := range output {
			samples[n].Sum = 31*samples[n].Sum + x
		}
	}
	return samples, nil
}

// arguments gives a Slang kernel a parameter block, which holds one buffer's address and length.
func (t trial) arguments(instance *host.Instance, output host.Pointer) ([]any, error) {
	if t.groups == 0 {
		return []any{output}, nil
	}
	block, err := host.Copy(instance, []uint64{uint64(output), outputLength})
	return []any{block, t.groups, 1, 1}, err
}

func cpuTime() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &now) // every system that builds this has that clock
	return time.Duration(now.Nano())
}
