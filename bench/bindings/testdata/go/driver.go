// This program is built with the generated bindings of kernels.ispc and shaders.slang.
package main

import (
	"encoding/base64"
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/lanewise/lanewise/host"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// compare alternates between two functions, and prints the least time of a call of each.
func compare(title, peerName string, callCount int, subject, peer func()) {
	minimum := [2]float64{math.Inf(1), math.Inf(1)}
	for range 100 {
		for n, function := range []func(){subject, peer} {
			start := time.Now()
			for range callCount {
				function()
			}
			minimum[n] = min(minimum[n], float64(time.Since(start))/float64(callCount))
		}
	}
	fmt.Printf("| %s | %.0f | %s | %.0f | %.3g | %v |\n", title, minimum[0], peerName, minimum[1], minimum[0]/minimum[1], testing.AllocsPerRun(20, subject))
}

//go:noinline
func saxpy(a float32, x, y []float32) {
	y = y[:len(x)]
	for n, value := range x {
		y[n] += a * value
	}
}

func makeResident(instance *host.Instance, values []float32) []float32 {
	return must(host.View[float32](instance, must(host.Copy(instance, values)), len(values)))
}

// measureCollections prints how long collections take while another goroutine is in work.
func measureCollections(title string, work func()) {
	var times []float64
	done := make(chan time.Duration, 1)
	go func() {
		start := time.Now()
		work()
		done <- time.Since(start)
	}()
	for len(done) == 0 || len(times) == 0 {
		start := time.Now()
		runtime.GC()
		times = append(times, 1e3*time.Since(start).Seconds())
		time.Sleep(20 * time.Millisecond)
	}
	slices.Sort(times)
	fmt.Printf("| %s | %d | %.1f | %.1f |\n", title, (<-done).Milliseconds(), times[len(times)/2], slices.Max(times))
}

func iterateInGo() {
	x := 0.0
	for range 150_000_000 {
		x = math.Sqrt(x + 2)
	}
	runtime.KeepAlive(x)
}

func main() {
	kernels, shaders := must(LoadKernels(host.Options{})), must(LoadShaders(host.Options{}))
	module := must(base64.StdEncoding.DecodeString(wasmOfKernels))
	fmt.Println("\n| Go | ns | peer | ns | ratio | allocations |\n| --- | --- | --- | --- | --- | --- |")
	compare("scalar call", "CallWords", 5000, func() { must(kernels.Add(1, 2)) }, func() { must(kernels.CallWords("add", 1, 2)) })
	for _, length := range []int{1 << 10, 1 << 14, 1 << 20} {
		x, y := slices.Repeat([]float32{1}, length), make([]float32, length)
		plain, callCount := func() { saxpy(0.5, x, y) }, 1<<20/length
		residentX, residentY := makeResident(kernels.Instance, x), makeResident(kernels.Instance, y)
		parameters := SaxpyParameters{X: makeResident(shaders.Instance, x), Y: makeResident(shaders.Instance, y), A: 0.5}
		compare(fmt.Sprintf("ISPC saxpy, %d resident floats", length), "plain Go", callCount, func() { check(kernels.Saxpy(int32(length), 0.5, residentX, residentY)) }, plain)
		compare(fmt.Sprintf("Slang saxpy, %d resident floats", length), "plain Go", callCount, func() { check(shaders.Saxpy(parameters, length/SaxpyGroupSize[0], 1, 1)) }, plain)
		if residentY[length-1] == 0 || !slices.Equal(residentY, parameters.Y) {
			panic("the results differ")
		}
	}
	compare("a later Load", "host.Load", 1, func() { check(must(LoadKernels(host.Options{})).Close()) }, func() { check(must(host.Load(module, host.Options{})).Close()) })

	fmt.Println("\n| runtime.GC() during | its duration, ms | median collection, ms | longest, ms |\n| --- | --- | --- | --- |")
	baseline := &KernelsModule{must(must(host.Compile(module, host.CompileOptions{DisableYield: true})).Instantiate(host.Options{}))}
	measureCollections("a call", func() { must(kernels.Iterate(100_000_000)) })
	measureCollections("a plain Go loop", iterateInGo)
	measureCollections("a call with DisableYield", func() { must(baseline.Iterate(100_000_000)) })
}
