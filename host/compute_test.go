package host

// These tests follow plans on a machine whose exports are Go functions.

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/protocol"
)

// A fakeMachine records its calls. Its memory starts dirty, and moves with each allocation.
type fakeMachine struct {
	memory []byte
	calls  []string
}

func (l *fakeMachine) Memory() []byte { return l.memory }

func (l *fakeMachine) Alloc(size int) (Pointer, error) {
	address := len(l.memory) + 8
	l.memory = slices.Concat(l.memory, bytes.Repeat([]byte{0xEE}, 8+size))
	return Pointer(address), nil
}

func (l *fakeMachine) Call(name string, args ...any) (any, error) {
	l.calls = append(l.calls, fmt.Sprint(name, args[1:]))
	return nil, nil
}

func words(values ...uint32) []byte {
	encoded, _ := binary.Append(nil, binary.LittleEndian, values)
	return encoded
}

func block(data []byte) protocol.Region {
	return protocol.Region{ElementSize: len(data), Extent: [3]int{1, 1, 1}, Data: data}
}

func start(t *testing.T, plan protocol.ComputePlan, options ComputeOptions) (*Computation, *fakeMachine) {
	t.Helper()
	machine := &fakeMachine{}
	computation, err := Start(machine, &plan, options)
	if err != nil {
		t.Fatal(err)
	}
	return computation, machine
}

func TestRegionsAndPatches(t *testing.T) {
	rendered, file := image.NewNRGBA(image.Rect(0, 0, 1, 2)), bytes.Buffer{}
	rendered.Set(0, 0, color.NRGBA{1, 2, 3, 255})
	rendered.Set(0, 1, color.NRGBA{4, 5, 6, 255})
	if err := png.Encode(&file, rendered); err != nil {
		t.Fatal(err)
	}
	files := map[string][]byte{"a.png": file.Bytes(), "a.bin": []byte("nine byte")}
	c, _ := start(t, protocol.ComputePlan{
		Regions: []protocol.Region{
			block(words(4, 0, 0, 0)),
			{ElementSize: 1, Extent: [3]int{0, 0, 1}, ScreenScale: [2]float64{0.5, 0.01}},
			{ElementSize: 4, Source: protocol.FileSource, URL: "a.bin"},
			{ElementSize: 4, Source: protocol.ImageSource, URL: "a.png"},
			{ElementSize: 4, Extent: [3]int{1, 1, 1}, Source: protocol.RandomSource},
		},
		Patches: []protocol.Patch{
			{Fact: protocol.Address, Of: 1},
			{At: protocol.Location{Offset: 4}, Fact: protocol.Width, Of: 1},
			{At: protocol.Location{Offset: 8}, Fact: protocol.Width, Of: 2},
			{At: protocol.Location{Offset: 12}, Fact: protocol.Height, Of: 3},
		},
		Picture: new(3),
	}, ComputeOptions{Width: 7, Height: 5, Open: func(url string) ([]byte, error) { return files[url], nil }})
	for n, expected := range [][]byte{words(32+4, 3, 2, 2), {0, 0, 0}, []byte("nine byt"), rendered.Pix} {
		if got := c.Bytes(n); !bytes.Equal(got, expected) {
			t.Errorf("region %d is %v, expected %v", n, got, expected)
		}
	}
	if random := math.Float32frombits(binary.LittleEndian.Uint32(c.Bytes(4))); !(random > 0 && random < 1) {
		t.Errorf("a random number is %v", random)
	}
	if got := c.Picture().Pix; !bytes.Equal(got, []byte{4, 5, 6, 255, 1, 2, 3, 255}) {
		t.Errorf("the flipped image is %v", got)
	}
}

func TestFrames(t *testing.T) {
	at := func(offset int) protocol.Location { return protocol.Location{Offset: offset} }
	c, machine := start(t, protocol.ComputePlan{
		Regions: []protocol.Region{block(make([]byte, 20)), {ElementSize: 1, Extent: [3]int{17, 16, 1}}},
		Inputs: []protocol.Input{
			{Name: "groups", Kind: protocol.ColorInput, Scalar: protocol.Int32, At: at(0), Default: []float64{0, 1, 1}},
			{Kind: protocol.TimeInput, Scalar: protocol.Float32, At: at(12), Default: []float64{0}},
			{Kind: protocol.FrameInput, Scalar: protocol.Uint32, At: at(16), Default: []float64{0}},
		},
		Dispatches: []protocol.Dispatch{
			{Export: "once", Groups: [3]int{1, 2, 3}, Once: true},
			{Export: "cover", Cover: new(1), GroupSize: [3]int{8, 8, 1}},
			{Export: "indirect", Indirect: &protocol.Location{}},
		},
	}, ComputeOptions{})
	if err := errors.Join(c.RunFrame(0), c.Set("groups", 4, 5, 6), c.RunFrame(1.5)); err != nil {
		t.Fatal(err)
	}
	if got := strings.Join(machine.calls, " "); got != "once[1 2 3] cover[3 2 1] cover[3 2 1] indirect[4 5 6]" {
		t.Errorf("the calls were %s", got)
	}
	if got := c.Bytes(0)[12:]; !bytes.Equal(got, words(math.Float32bits(1.5), 1)) {
		t.Errorf("the time and the frame are %v", got)
	}
	if c.Set("absent", 1) == nil || c.Set("groups", 1) == nil {
		t.Error("Set took a wrong name or count")
	}
}

func TestDump(t *testing.T) {
	for scalar, expected := range map[protocol.Scalar]string{
		"":               "3C00FFFE FF800000",
		protocol.Bool:    "type: bool 3C00FFFE FF800000",
		protocol.Int16:   "type: int16_t -2 15360 0 -128",
		protocol.Uint64:  "type: uint64_t 18410715277697286142",
		protocol.Float16: "type: half nan 1.000000 0.000000 nan",
		protocol.Float32: "type: float 0.007874 -inf",
	} {
		plan := protocol.ComputePlan{Regions: []protocol.Region{block(words(0x3C00FFFE, 0xFF800000))}, Dumps: []protocol.Dump{{Size: 8, Scalar: scalar}}}
		c, _ := start(t, plan, ComputeOptions{})
		var typed, plain strings.Builder
		if err := errors.Join(c.Dump(&typed, true), c.Dump(&plain, false)); err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(strings.Fields(typed.String()), " "); got != expected || plain.String() != "3C00FFFE\nFF800000\n" {
			t.Errorf("%q: got %q and %q, expected %q", scalar, got, plain.String(), expected)
		}
	}
}

func TestInvalidRegions(t *testing.T) {
	options := ComputeOptions{Open: func(string) ([]byte, error) { return []byte("text"), nil }}
	for expected, requested := range map[string]protocol.Region{
		"out of memory":      {ElementSize: 16, Extent: [3]int{1 << 30, 1 << 30, 1 << 30}},
		"a.png is not a PNG": {ElementSize: 4, Source: protocol.ImageSource, URL: "a.png"},
		"sides must be":      {ElementSize: 4, ScreenScale: [2]float64{1, 1}},
	} {
		_, err := Start(&fakeMachine{}, &protocol.ComputePlan{Regions: []protocol.Region{requested}}, options)
		if err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("got %v, expected %q", err, expected)
		}
	}
}
