// This program follows docs/calling-kernels.md of release a59aad2, and uses no later API.
package program

import (
	"errors"
	"os"
	"slices"
	"testing"

	"github.com/lanewise/lanewise/host"
	"github.com/lanewise/lanewise/host/bind"
)

func check(t *testing.T, err error, actual []float32, expected ...float32) {
	t.Helper()
	if err != nil || !slices.Equal(actual, expected) {
		t.Fatalf("got %v with error %v, expected %v", actual, err, expected)
	}
}

func TestSamples(t *testing.T) {
	y, input, output, groups := []float32{10, 20, 30}, []float32{1, 2, 3}, make([]float32, 3), 1

	kernels, err := LoadSaxpy(host.Options{Stdout: os.Stdout})
	check(t, err, nil)
	defer kernels.Close()
	err = kernels.Saxpy(3, 2, []float32{1, 2, 3}, y)
	check(t, err, y, 12, 24, 36)

	shaders, err := LoadScale(host.Options{})
	check(t, err, nil)
	err = shaders.Scale(ScaleParameters{Input: input, Output: output, Gain: 2}, groups, 1, 1)
	check(t, err, output, 2, 4, 6)

	pointer, err := host.Copy(kernels.Instance, y)
	check(t, err, nil)
	view, err := host.View[float32](kernels.Instance, pointer, 3)
	check(t, errors.Join(err, kernels.Saxpy(3, 1, input, view)), nil)
	view, err = host.View[float32](kernels.Instance, pointer, 3)
	check(t, err, view, 13, 26, 39)
}

func TestImportsAndErrors(t *testing.T) {
	features, err := LoadFeatures(FeaturesImports{Transform: func(p Point, factor bind.Float16) Point {
		return Point{p.Y * factor.Float32(), p.X}
	}}, host.Options{})
	check(t, err, nil)
	defer features.Close()
	var callCount int32
	p, err := features.Apply(Point{1, 3}, &callCount)
	check(t, err, []float32{p.X, p.Y, float32(callCount)}, 6, 1, 1)
	if _, err := features.Divide(1, 0); !errors.Is(err, host.ErrTrap) {
		t.Errorf("dividing by zero returned %v", err)
	}
	if _, err := features.Divide(1, 1); !errors.Is(err, host.ErrStopped) {
		t.Errorf("a call after a trap returned %v", err)
	}
}

func TestResources(t *testing.T) {
	resources, err := LoadResources(host.Options{})
	check(t, err, nil)
	defer resources.Close()
	result := []float32{0}
	err = resources.Fetch(FetchParameters{
		Settings: Settings{Enabled: bind.True, Offsets: [2][]float32{1: {100}}},
		Source:   bind.Texture{Texels: []float32{1, 2}, Width: 2},
		Result:   result,
	}, 1, 1, 1)
	check(t, err, result, 102)
}
