package main

// This file reads kernels, makes their input and compares their output.

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"path"
	"regexp"
	"strconv"
	"strings"
)

// bufferSize is the size of every kernel's input, and of its output.
const bufferSize = 8 << 20

// A kernel is a file with "export void kernel(input, output)", both being uniform pointers, and a
// comment that describes those: "// bench: input=f32 output=f32 tolerance=1e-4 outliers=0.01".
type kernel struct {
	name, file, text string
	input, output    element
	// slangText is the same kernel in Slang, if there is one, and groups the size of its dispatch.
	slangText, groups string
	// timesSlang makes the slangText what Lanewise compiles for the main table.
	timesSlang bool
	// scalar is the same kernel in C, if there is one.
	scalar string
	// tolerance bounds each error: relative above 1, and absolute below.
	tolerance float64
	// outliers is the fraction of results that may miss the tolerance, as at a silhouette's edge.
	outliers float64
}

// An element is a type of number in a buffer.
type element struct {
	size   int
	value  func(bytes []byte) float64
	random func(*rand.Rand) uint64 // the bits of a float from 0 to 1, or of any integer
}

var little = binary.LittleEndian

var elements = map[string]element{
	"u8":  {1, func(b []byte) float64 { return float64(b[0]) }, (*rand.Rand).Uint64},
	"u16": {2, func(b []byte) float64 { return float64(little.Uint16(b)) }, (*rand.Rand).Uint64},
	"i32": {4, func(b []byte) float64 { return float64(int32(little.Uint32(b))) }, (*rand.Rand).Uint64},
	"f32": {
		4,
		func(b []byte) float64 { return float64(math.Float32frombits(little.Uint32(b))) },
		func(r *rand.Rand) uint64 { return uint64(math.Float32bits(r.Float32())) },
	},
	"f64": {
		8,
		func(b []byte) float64 { return math.Float64frombits(little.Uint64(b)) },
		func(r *rand.Rand) uint64 { return math.Float64bits(r.Float64()) },
	},
}

// readKernels reads each file that matches pattern, with the others of the same name.
func readKernels(directory fs.FS, pattern string, filter *regexp.Regexp) ([]kernel, error) {
	files, err := fs.Glob(directory, pattern)
	if err != nil {
		return nil, err
	}
	var kernels []kernel
	for _, file := range files {
		stem := strings.TrimSuffix(file, path.Ext(file))
		k := kernel{name: path.Base(stem), file: path.Base(stem) + ".ispc", input: elements["f32"], output: elements["f32"]}
		if !filter.MatchString(k.name) {
			continue
		}
		if _, err := fs.Stat(directory, file); err != nil {
			return nil, err
		}
		text, _ := fs.ReadFile(directory, stem+".ispc")
		slangText, _ := fs.ReadFile(directory, stem+".slang")
		scalar, _ := fs.ReadFile(directory, stem+".c")
		k.text, k.slangText, k.scalar = string(text), string(slangText), string(scalar)
		if err := errors.Join(k.readSettings(k.text), k.readSettings(k.slangText)); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		kernels = append(kernels, k)
	}
	if len(kernels) == 0 {
		return nil, errors.New("no kernel matches")
	}
	return kernels, nil
}

func (k *kernel) readSettings(text string) error {
	_, rest, _ := strings.Cut(text, "// bench:")
	line, _, _ := strings.Cut(rest, "\n")
	for setting := range strings.FieldsSeq(line) {
		key, value, _ := strings.Cut(setting, "=")
		element, isElement := elements[value]
		number, err := strconv.ParseFloat(value, 64)
		switch {
		case key == "input" && isElement:
			k.input = element
		case key == "output" && isElement:
			k.output = element
		case setting == "timed=slang":
			k.timesSlang = true
		case key == "groups":
			k.groups = value
		case key == "tolerance" && err == nil:
			k.tolerance = number
		case key == "outliers" && err == nil:
			k.outliers = number
		default:
			return fmt.Errorf("bad setting %q", setting)
		}
	}
	return nil
}

func (k kernel) makeInput() []byte {
	random := rand.New(rand.NewPCG(1, 2))
	input := make([]byte, 0, bufferSize+8)
	for len(input) < bufferSize {
		input = little.AppendUint64(input, k.input.random(random))[:len(input)+k.input.size]
	}
	return input
}

// compare checks one output against another. Both started as zeros, so an element where both are
// zero is not counted as a result.
func (k kernel) compare(actual, expected []byte) error {
	results, wrong, first := 0, 0, ""
	for at := 0; at < len(expected); at += k.output.size {
		x, y := k.output.value(actual[at:]), k.output.value(expected[at:])
		if x == 0 && y == 0 {
			continue
		}
		results++
		if math.Abs(x-y) <= k.tolerance*max(1, math.Abs(y)) {
			continue
		}
		if wrong++; first == "" {
			first = fmt.Sprintf("number %d is %v, not %v", at/k.output.size, x, y)
		}
	}
	switch {
	case results == 0:
		return errors.New("the kernel wrote nothing")
	case float64(wrong) > k.outliers*float64(results):
		return fmt.Errorf("%d of %d results differ: %s", wrong, results, first)
	}
	return nil
}
