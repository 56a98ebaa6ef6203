package interp

// This file has the three WASI functions that a module may import.

import (
	"io"
	"time"

	"github.com/lanewise/lanewise/ir"
)

// WASI's error numbers.
const (
	success           = 0
	badFileDescriptor = 8
	inputOutputError  = 29
)

func (vm *Machine) callImport(f *ir.Inst, args, results []uint64) {
	switch origin, _ := f.Decoration[string](ir.Import); {
	case origin == "wasi_snapshot_preview1.fd_write" && len(args) == 4:
		status := vm.write(uint32(args[0]), uint32(args[1]), uint32(args[2]), uint32(args[3]))
		fill(results, func(int) uint64 { return status })
	case origin == "wasi_snapshot_preview1.clock_time_get" && len(args) == 3:
		encode(vm.result(uint64(uint32(args[2])), 8), uint64(time.Now().UnixNano()))
		clear(results)
	case origin == "wasi_snapshot_preview1.proc_exit" && len(args) == 1:
		panic(&Exit{uint32(args[0])})
	default:
		vm.trap("%s is called, but is defined nowhere", f.Name())
	}
}

// write sends out count parts, each an address and a length, and stores their total at totalTo.
func (vm *Machine) write(descriptor, vectors, count, totalTo uint32) uint64 {
	var out io.Writer
	switch descriptor {
	case 1:
		out = vm.options.Stdout
	case 2:
		out = vm.options.Stderr
	default:
		return badFileDescriptor
	}
	total := 0
	for list := vm.bytes(uint64(vectors), 8*uint64(count)); len(list) > 0; list = list[8:] {
		written, err := out.Write(vm.bytes(decode(list[:4]), decode(list[4:8])))
		if err != nil {
			return inputOutputError
		}
		total += written
	}
	encode(vm.result(uint64(totalTo), 4), uint64(total))
	return success
}

// result returns the memory that a call is about to fill.
func (vm *Machine) result(address, size uint64) []byte {
	bytes := vm.bytes(address, size)
	if vm.checker != nil {
		vm.setTags(address, size, 0)
	}
	return bytes
}
