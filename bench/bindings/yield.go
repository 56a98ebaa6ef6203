package main

// This file times kernels in wazero with and without yield points.

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/lanewise/lanewise/host"
	"github.com/lanewise/lanewise/protocol"
)

// bufferLength is the number of floats in a kernel's input and output, as in the main benchmark.
const bufferLength = 2 << 20

type kernelInstance struct {
	*host.Instance
	input, output host.Pointer
	// times has the CPU time of each call, in milliseconds.
	times []float64
}

func loadKernel(module []byte, options host.CompileOptions, input []float32) (*kernelInstance, error) {
	compiled, err := host.Compile(module, options)
	if err != nil {
		return nil, err
	}
	k := &kernelInstance{}
	if k.Instance, err = compiled.Instantiate(host.Options{}); err != nil {
		return nil, err
	}
	if k.input, err = host.Copy(k.Instance, input); err != nil {
		return nil, err
	}
	k.output, err = host.Copy(k.Instance, make([]float32, bufferLength))
	return k, err
}

func (k *kernelInstance) timeCall() error {
	var start, end unix.Timespec
	startErr := unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &start)
	_, err := k.Call("kernel", k.input, k.output)
	endErr := unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &end)
	k.times = append(k.times, float64(end.Nano()-start.Nano())/1e6)
	return errors.Join(startErr, err, endErr)
}

func (k *kernelInstance) getOutput() []byte { return k.Memory()[k.output:][:4*bufferLength] }

// compareKernel returns the times of a kernel with yield points, and without.
func compareKernel(path string, input []float32, roundCount int) (with, without []float64, err error) {
	outputs, err := compileFile(path, protocol.Wasm)
	if err != nil {
		return nil, nil, err
	}
	yielding, yieldingErr := loadKernel(outputs.Wasm, host.CompileOptions{}, input)
	baseline, baselineErr := loadKernel(outputs.Wasm, host.CompileOptions{DisableYield: true}, input)
	if err := errors.Join(yieldingErr, baselineErr); err != nil {
		return nil, nil, err
	}
	for round := 0; round < roundCount && err == nil; round++ {
		err = errors.Join(yielding.timeCall(), baseline.timeCall())
	}
	if err == nil && !bytes.Equal(yielding.getOutput(), baseline.getOutput()) {
		err = errors.New("yield points changed the output")
	}
	return yielding.times, baseline.times, errors.Join(err, yielding.Close(), baseline.Close())
}

func measureYieldCost(roundCount int) error {
	runtime.LockOSThread() // the clock is the thread's
	defer runtime.UnlockOSThread()
	input, random := make([]float32, bufferLength), rand.New(rand.NewPCG(1, 2))
	for n := range input {
		input[n] = random.Float32()
	}
	paths, _ := filepath.Glob("bench/kernels/*.ispc")
	worstCases, _ := filepath.Glob(dataDirectory + "/yield/*.ispc")
	paths = append(paths, worstCases...)
	fmt.Println("\n| kernel in wazero | with yield points, ms | without, ms | median ratio |\n| --- | --- | --- | --- |")
	logSum := 0.0
	for _, path := range paths {
		with, without, err := compareKernel(path, input, roundCount)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		// The median ratio of adjacent calls is less affected by other processes than any one time.
		ratios := make([]float64, roundCount)
		for round := range ratios {
			ratios[round] = with[round] / without[round]
		}
		ratio := slices.Sorted(slices.Values(ratios))[roundCount/2]
		logSum += math.Log(ratio)
		fmt.Printf("| %s | %.2f | %.2f | %.3f |\n", strings.TrimSuffix(filepath.Base(path), ".ispc"), slices.Min(with), slices.Min(without), ratio)
	}
	fmt.Printf("| geometric mean | | | %.3f |\n", math.Exp(logSum/float64(len(paths))))
	return nil
}
