package shaders

import (
	"context"
	"errors"
	"reflect"
	"testing"

	"github.com/lanewise/lanewise/host"
	"github.com/lanewise/lanewise/host/bind"
)

func TestDispatch(t *testing.T) {
	k, err := Load(host.Options{})
	if err != nil {
		t.Fatal(err)
	}
	output := make([]float32, 7)
	scale := ScaleParameters{Input: []float32{1, 2, 3, 4, 5, 6}, Output: output[:6], Gain: 2, Bias: -1}
	particles := []Particle{{Position: [3]float32{1, 1}, Velocity: [3]float32{2, 4}, Weight: bind.NewFloat16(1.5)}}
	settings := Settings{Step: 0.5, Basis: [3][2]float32{1: {7}}, Offsets: [2][]int32{1: {100}}}
	collect := CollectParameters{Bytes: make([]byte, 8), Padded: make([][4]float32, 2)}
	collect.Evens.Elements, collect.Evens.Counter = make([]uint32, 3), new(uint32)
	textures := ExtractGreenParameters{
		Picture: bind.Texture{Texels: []uint8{9, 255, 9, 9, 9, 0, 9, 9}, Height: 2},
		Gray:    bind.Texture{Texels: []float32{5, 5}, Height: 2},
	}
	if err := errors.Join(
		k.Scale(scale, 8/ScaleGroupSize[0], 1, 1),
		k.Advance(AdvanceParameters{Particles: particles, Settings: settings}, 1, 1, 1),
		k.Advance(AdvanceParameters{Particles: particles, Settings: settings}, 0, 1, 1),
		k.Collect(collect, 1, 1, 1),
		k.ExtractGreen(textures, 1, 2, 1),
	); err != nil {
		t.Fatal(err)
	}
	for _, pair := range [][2]any{
		{output, []float32{1, 3, 5, 7, 9, 11, 0}},
		{particles[0], Particle{Position: [3]float32{2, 3, 107}, Velocity: [3]float32{2, 4}, Moved: bind.True, Weight: bind.NewFloat16(3)}},
		{collect.Evens.Elements, []uint32{10, 12, 0}},
		{*collect.Evens.Counter, uint32(2)},
		{collect.Bytes, []byte{1, 0, 0, 0, 2, 0, 0, 0}},
		{collect.Padded, [][4]float32{{1, 2, 0}, {1, 2, 1}}},
		{textures.Gray.Texels, []float32{1, 0}},
	} {
		if !reflect.DeepEqual(pair[0], pair[1]) {
			t.Errorf("got %v, expected %v", pair[0], pair[1])
		}
	}

	if count := testing.AllocsPerRun(100, func() { _ = k.ScaleContext(context.Background(), scale, 2, 1, 1) }); count != 0 {
		t.Errorf("a dispatch makes %v allocations", count)
	}
	for _, wrong := range []bind.Texture{{Texels: []float32{1}, Width: 2}, {Texels: []int32{1}}, {Texels: []float32{}, Width: -1}} {
		if k.ExtractGreen(ExtractGreenParameters{Gray: wrong}, 1, 1, 1) == nil {
			t.Errorf("%v is accepted", wrong)
		}
	}
	if k.Scale(scale, -1, 1, 1) == nil {
		t.Error("a negative number of groups is accepted")
	}
}
