package debugger

// This file lets the interpreter follow a run plan, as package host has a module do.

import (
	"errors"
	"image"
	"math"
	"reflect"

	"github.com/lanewise/lanewise/host"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/interp"
	"github.com/lanewise/lanewise/protocol"
)

// A Machine is a host.Machine that interprets.
type Machine struct {
	vm *interp.Machine
	// names are those of the blocks that the plan will allocate, in order. Blocks are those so far.
	names  []string
	blocks []host.Pointer
	// allocated, if set, is told of each.
	allocated func()
}

// NewMachine returns an instance of a module, whose plan may be nil.
func NewMachine(m *ir.Module, plan *protocol.RunPlan, options interp.Options) *Machine {
	machine := &Machine{vm: interp.New(m, options), names: []string{"pixels"}}
	if plan != nil && plan.Compute != nil {
		machine.names = nil
		for _, region := range plan.Compute.Regions {
			machine.names = append(machine.names, region.Name)
		}
	}
	return machine
}

func (m *Machine) call(export string, args ...uint64) ([]uint64, error) {
	results, err := m.vm.Call(export, args...)
	if _, exited := errors.AsType[*interp.Exit](err); exited {
		err = host.ErrAssertion
	}
	return results, err
}

// Call takes integers and pointers.
func (m *Machine) Call(export string, args ...any) (any, error) {
	words := make([]uint64, len(args))
	for n, arg := range args {
		words[n] = reflect.ValueOf(arg).Convert(reflect.TypeFor[uint64]()).Uint()
	}
	return m.call(export, words...)
}

// Alloc takes memory from the program's heap.
func (m *Machine) Alloc(bytes int) (host.Pointer, error) {
	results, err := m.call(protocol.ExportAlloc, uint64(bytes))
	if err != nil {
		return 0, err
	}
	if results[0] == 0 {
		return 0, host.ErrOutOfMemory
	}
	if len(m.blocks) < len(m.names) {
		m.vm.NameBlock(uint32(results[0]), m.names[len(m.blocks)])
	}
	if m.blocks = append(m.blocks, host.Pointer(results[0])); m.allocated != nil {
		m.allocated()
	}
	return host.Pointer(results[0]), nil
}

// Memory returns all of the machine's memory, until the next Call or Alloc.
func (m *Machine) Memory() []byte { return m.vm.Memory() }

// RunMain calls the program's main function.
func (m *Machine) RunMain(plan protocol.RunPlan) error {
	_, err := m.call(plan.Main)
	return err
}

// DrawImage has the program draw its image for a time in seconds.
func (m *Machine) DrawImage(plan protocol.RunPlan, width, height int, time float32) (*image.NRGBA, error) {
	outputImage := image.NewNRGBA(image.Rect(0, 0, width, height))
	pixels, err := m.Alloc(len(outputImage.Pix))
	if err != nil {
		return nil, err
	}
	copy(m.Memory()[pixels:], outputImage.Pix)
	if _, err := m.Call(plan.Image, width, height, math.Float32bits(time), pixels); err != nil {
		return nil, err
	}
	copy(outputImage.Pix, m.Memory()[pixels:])
	return outputImage, nil
}
