package kernels

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/host"
	"github.com/lanewise/lanewise/host/bind"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func assertEqual[T comparable](t *testing.T, got, expected T) {
	t.Helper()
	if got != expected {
		t.Errorf("got %v, expected %v", got, expected)
	}
}

func load(t *testing.T, options host.Options) (k *Module) {
	k = must(Load(Imports{
		Outside: func(small int8, p Point, flag bool, m Meters, big int64) Point {
			assertEqual(t, [5]any{small, p, flag, m, big}, [5]any{int8(-3), Point{1, 2}, true, Meters{0.5}, int64(1 << 40)})
			return Point{10, 20}
		},
		Peek: func(p host.Pointer) float32 { return must(host.View[float32](k.Instance, p, 1))[0] },
	}, options))
	t.Cleanup(func() { check(k.Close()) })
	return k
}

func TestSlices(t *testing.T) {
	k := load(t, host.Options{})
	xs, ys := slices.Repeat([]float32{3}, 100_003), slices.Repeat([]float32{1}, 100_003)
	check(k.Saxpy(int32(len(xs)), 2, xs, ys))
	assertEqual(t, slices.Equal(ys, slices.Repeat([]float32{7}, len(xs))), true)
	check(k.Saxpy(2, 1, xs[:2], xs[:2]))
	assertEqual(t, must(k.Sum(xs[1:4], 3)), 12)

	shared := make([]int32, 8)
	check(k.Cheat(shared))
	assertEqual(t, must(k.Distance(shared[3:], shared)), -3)
	assertEqual(t, [8]int32(shared), [8]int32{3: -1})
	assertEqual(t, [2]bool{must(k.IsNull(nil)), must(k.IsNull([]float32{}))}, [2]bool{true, false})

	before := must(k.Alloc(1 << 20))
	check(k.Free(before))
	check(k.Saxpy(1, 1, xs, ys))
	assertEqual(t, must(k.Alloc(1<<20)), before)
}

func TestScalars(t *testing.T) {
	k := load(t, host.Options{})
	assertEqual(t, must(k.Negate8(5)), -5)
	assertEqual(t, must(k.Invert32(1)), 0xfffffffe)
	assertEqual(t, must(k.Twice64(1<<62)), 1<<63)
	assertEqual(t, must(k.Halve(bind.NewFloat16(3))).Float32(), 1.5)
	assertEqual(t, must(k.Other(Circle)), Square)
	assertEqual(t, must(k.Then(1, 2, 3, Module2{Type: 4, Proto: 5, Type2: 6})), 21)
	assertEqual(t, must(k.Close_()), 3)
}

func TestStructs(t *testing.T) {
	k := load(t, host.Options{})
	assertEqual(t, must(k.DoubleLength(Nothing{}, Meters{4})), Meters{8})
	assertEqual(t, must(k.Middle(Point{0, 2}, Point{4, 4})), Point{2, 3})
	quotient, v, lanes := int32(0), [4]float32{1, 2, 3}, make([][8]int32, 1)
	check(errors.Join(k.Divide(17, 5, &quotient), k.Reverse(&v), k.NumberLanes(lanes)))
	assertEqual(t, [3]any{quotient, [3]float32(v[:]), lanes[0][7]}, [3]any{int32(3), [3]float32{3, 2, 1}, int32(7)})
	assertEqual(t, k.Divide(1, 1, nil) != nil, true)

	body := Body{Tag: -1, Mass: 2, At: Point{1, 5}, Speed: [4]float32{2: 3}, Grid: [2][2]int16{{0, 4}}}
	bodies := []Body{{}, body}
	check(k.Move(bodies, 2))
	body.At.X, body.Alive, body.Shape, body.Grid[1][0] = 7, true, Square, 5
	assertEqual(t, bodies[1], body)
}

func TestResidentData(t *testing.T) {
	k := load(t, host.Options{})
	counter := must(k.NewCounter())
	assertEqual(t, must(k.Count(counter))+must(k.Count(counter)), 41+42)
	last := must(host.Copy(k.Instance, []Node{{Value: 2}}))
	assertEqual(t, must(k.Total([]Node{{Value: 1, Next: last}})), 3)
	assertEqual(t, must(host.View[Node](k.Instance, last, 1))[0].Value, 3)

	p := must(host.Copy(k.Instance, []float32{9, 9, 9}))
	check(k.Fill(Span{Count: 3, Data: p}))
	// The other argument makes the memory grow, and so move.
	check(k.Saxpy(3, 1, slices.Repeat([]float32{10}, 1<<20), must(host.View[float32](k.Instance, p, 3))))
	assertEqual(t, [3]float32(must(host.View[float32](k.Instance, p, 3))), [3]float32{10, 11, 12})
	_, err := host.View[struct{ S string }](k.Instance, p, 1)
	assertEqual(t, err != nil, true)
}

func TestDoubleFreeIsAnError(t *testing.T) {
	k := load(t, host.Options{})
	p := must(k.Alloc(8))
	check(k.Free(p))
	err := k.Free(p)
	assertEqual(t, errors.Is(err, host.ErrTrap) && strings.Contains(err.Error(), "already freed"), true)
}

func TestImportsAndFailures(t *testing.T) {
	var printed strings.Builder
	k := load(t, host.Options{Stdout: &printed})
	assertEqual(t, must(k.CallOut(0.25)), 30.25)
	check(k.Greet(7))
	assertEqual(t, printed.String(), "hello 7\nno newline")
	assertEqual(t, errors.Is(k.Require(false), host.ErrAssertion), true)
	assertEqual(t, errors.Is(k.Saxpy(0, 0, []float32{1}, nil), host.ErrStopped), true)
	_, err := Load(Imports{}, host.Options{})
	assertEqual(t, errors.Is(err, host.ErrMissingImport), true)
}

func TestCallsDoNotAllocate(t *testing.T) {
	k := load(t, host.Options{})
	copied := make([]float32, 100)
	resident := must(host.View[float32](k.Instance, must(host.Copy(k.Instance, copied)), len(copied)))
	assertEqual(t, testing.AllocsPerRun(100, func() {
		must(k.Negate8(5))
		must(k.Middle(Point{0, 2}, Point{4, 4}))
		check(k.Saxpy(100, 2, resident, resident))
		check(k.Saxpy(100, 2, resident, copied))
	}), 0)
}

func TestContextAndPool(t *testing.T) {
	pool := host.NewPool(2, func() (*Module, error) { return load(t, host.Options{}), nil })
	canceled, cancel := context.WithCancel(t.Context())
	cancel()
	check(pool.Do(t.Context(), func(k *Module) error {
		_, err := k.Negate8Context(canceled, 5)
		assertEqual(t, err, context.Canceled)
		assertEqual(t, must(k.Negate8Context(t.Context(), 5)), -5)
		return nil
	}))
	check(pool.Close())
}
