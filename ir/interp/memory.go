package interp

// This file lays out memory as a compiled module has it, and runs the operations on it. From
// address 0 there is the null page, the stack (which grows down), the globals and the heap.

import (
	"encoding/binary"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/types/layout"
)

const (
	pageSize       = 1 << 16
	stackSize      = 8 << 20
	stackTop       = ir.NullPageSize + stackSize
	stackAlignment = 16
	heapAlignment  = 64
)

func (vm *Machine) layOutMemory() error {
	var globals []*ir.Inst
	end := int64(stackTop)
	for g := range vm.module.Root.Children() {
		if g.Op != ir.Global {
			continue
		}
		globals = append(globals, g)
		vm.addresses[g] = layout.RoundUp(end, int64(g.Arg(0).Alignment()))
		if end = vm.addresses[g] + int64(g.Arg(0).ByteSize()); end > vm.options.MemoryLimit {
			return &Trap{g.Pos, "the globals do not fit in memory"}
		}
	}
	vm.heapBase = layout.RoundUp(end, heapAlignment)
	vm.memory = make([]byte, layout.RoundUp(vm.heapBase+ir.FirstHeapSize, pageSize))
	for _, g := range globals {
		contents := vm.memory[vm.addresses[g]:]
		if g.NumArgs() > 1 {
			copy(contents, g.Arg(1).Text())
		}
		for n := 2; n < g.NumArgs(); n += 2 {
			word := contents[g.Arg(n).Bits:][:4]
			encode(word, decode(word)+vm.addressOf(g.Arg(n+1)))
		}
	}
	return nil
}

// addressOf returns the value of a Global, Func or FuncAddress.
func (vm *Machine) addressOf(i *ir.Inst) uint64 {
	if i.Op == ir.FuncAddress {
		i = i.Arg(0)
	}
	return uint64(vm.addresses[i])
}

// bytes returns a range of memory, or traps.
func (vm *Machine) bytes(address, size uint64) []byte {
	if address+size > uint64(len(vm.memory)) {
		vm.trap("out of bounds memory access: %d bytes at address %#x", size, address)
	}
	return vm.memory[address : address+size]
}

// push takes storage from the stack.
func (vm *Machine) push(size, alignment int64) int64 {
	vm.stackPointer = (vm.stackPointer - size) &^ (alignment - 1)
	if vm.stackPointer < ir.NullPageSize {
		vm.trap("stack overflow")
	}
	return vm.stackPointer
}

func (vm *Machine) grow(pages uint64) uint64 {
	old := uint64(len(vm.memory) / pageSize)
	if (old+pages)*pageSize > uint64(vm.options.MemoryLimit) {
		return 1<<32 - 1
	}
	vm.memory = append(vm.memory, make([]byte, pages*pageSize)...)
	if vm.checker != nil {
		vm.tags = append(vm.tags, make([]tag, pages*pageSize/wordSize)...)
	}
	return old
}

func (t *translator) memory(i *ir.Inst, result register) func(*frame) {
	if i.Op == ir.Var {
		return t.variable(i, result)
	}
	vm, args := t.vm, t.operands(i, 0)
	switch i.Op {
	case ir.Load:
		size, total := laneSize(i.Type()), uint64(i.Type().ByteSize())
		return func(f *frame) { decodeLanes(f.lanes(result), vm.bytes(f.scalar(args[0]), total), size) }
	case ir.Store:
		return t.store(i, args[0], args[1])
	case ir.Gather, ir.MaskedLoad:
		return t.eachLane(i, result, func(lane *uint64, bytes []byte) { *lane = decode(bytes) })
	case ir.Scatter, ir.MaskedStore:
		return t.eachLane(i, args[1], func(lane *uint64, bytes []byte) { encode(bytes, *lane) })
	case ir.MemMove:
		return func(f *frame) {
			size := f.scalar(args[2])
			copy(vm.bytes(f.scalar(args[0]), size), vm.bytes(f.scalar(args[1]), size))
		}
	case ir.MemSet:
		return func(f *frame) {
			bytes := vm.bytes(f.scalar(args[0]), f.scalar(args[2]))
			for n := range bytes {
				bytes[n] = byte(f.scalar(args[1]))
			}
		}
	case ir.StackAlloc:
		return func(f *frame) { f.words[result.start] = uint64(vm.push(int64(f.scalar(args[0])), stackAlignment)) }
	case ir.MemorySize:
		return func(f *frame) { f.words[result.start] = uint64(len(vm.memory) / pageSize) }
	case ir.MemoryGrow:
		return func(f *frame) { f.words[result.start] = vm.grow(f.scalar(args[0])) }
	case ir.HeapBase:
		return func(f *frame) { f.words[result.start] = uint64(vm.heapBase) }
	}
	panic("interp: no step for " + i.Op.String())
}

// variable allocates a Var among its function's. It starts as zeros, which is what poison becomes.
func (t *translator) variable(i *ir.Inst, result register) func(*frame) {
	size, alignment := int64(i.Arg(0).ByteSize()), int64(i.Arg(0).Alignment())
	offset := layout.RoundUp(t.varsTaken, alignment)
	t.varsTaken = offset + size
	t.varBytes, t.varAlignment = max(t.varBytes, t.varsTaken), max(t.varAlignment, alignment)
	vm, born := t.vm, t.allocate(t.vm.module.Type(ir.I64))
	t.varMasks[i] = born
	return func(f *frame) {
		f.words[result.start], f.words[born.start] = uint64(f.vars+offset), uint64(f.active)
		if vm.checker != nil {
			vm.createVariable(f, i, result)
		}
		clear(vm.memory[f.vars+offset:][:size])
	}
}

// writtenLanes returns a function that computes the lanes which a Store of lanes writes.
func (t *translator) writtenLanes(i *ir.Inst) func(*frame) mask {
	vm, v := t.vm, analysis.Root(i.Arg(0))
	born, toVar := t.varMasks[v]
	for c := t.structure.Enclosing(i.Parent()); toVar && !t.structure.Contains(c, v.Parent()); c = c.Parent {
		toVar = c.HeaderTerminator.Op != ir.Unmasked // which wakes the lanes that were inactive
	}
	return func(f *frame) mask {
		if toVar { // the variable does not exist for lanes that were inactive then, so they have nothing to keep
			return f.active | vm.allLanes&^mask(f.scalar(born))
		}
		return f.active
	}
}

func (t *translator) store(i *ir.Inst, address, value register) func(*frame) {
	vm, typ, writtenLanes := t.vm, i.Arg(1).Type(), t.writtenLanes(i)
	size, total := laneSize(typ), uint64(typ.ByteSize())
	return func(f *frame) {
		written := writtenLanes(f)
		if !value.perLane || written == vm.allLanes {
			encodeLanes(vm.bytes(f.scalar(address), total), f.lanes(value), size)
			return
		}
		for n, lane := range f.lanes(value) {
			if written.has(n) {
				encode(vm.bytes(f.scalar(address)+uint64(n*size), uint64(size)), lane)
			}
		}
	}
}

// eachLane returns the step of an access that has a mask for its last operand. A load returns zero
// in the lanes that are off.
func (t *translator) eachLane(i *ir.Inst, value register, access func(lane *uint64, bytes []byte)) func(*frame) {
	vm, address, on := t.vm, t.operand(i, 0), t.operand(i, i.NumArgs()-1)
	isLoad, isScattered := i.Op.ReadsMemory(), i.Arg(0).HasLanes()
	typ := i.Type()
	if !isLoad {
		typ = i.Arg(1).Type()
	}
	size := uint64(laneSize(typ))
	return func(f *frame) {
		lanes := f.lanes(value)
		if isLoad {
			clear(lanes)
		}
		for n, isOn := range f.lanes(on) {
			switch {
			case isOn == 0:
			case isScattered:
				access(&lanes[n], vm.bytes(f.lanes(address)[n], size))
			default:
				access(&lanes[n], vm.bytes(f.scalar(address)+uint64(n)*size, size))
			}
		}
	}
}

func laneSize(t *ir.Inst) int { return t.Element().ByteSize() }

func decodeLanes(lanes []uint64, bytes []byte, size int) {
	for n := range lanes {
		lanes[n] = decode(bytes[n*size:][:size])
	}
}

func encodeLanes(bytes []byte, lanes []uint64, size int) {
	for n, lane := range lanes {
		encode(bytes[n*size:][:size], lane)
	}
}

func decode(bytes []byte) uint64 {
	switch len(bytes) {
	case 4:
		return uint64(binary.LittleEndian.Uint32(bytes))
	case 1:
		return uint64(bytes[0])
	case 2:
		return uint64(binary.LittleEndian.Uint16(bytes))
	}
	return binary.LittleEndian.Uint64(bytes)
}

func encode(bytes []byte, bits uint64) {
	switch len(bytes) {
	case 4:
		binary.LittleEndian.PutUint32(bytes, uint32(bits))
	case 1:
		bytes[0] = byte(bits)
	case 2:
		binary.LittleEndian.PutUint16(bytes, uint16(bits))
	default:
		binary.LittleEndian.PutUint64(bytes, bits)
	}
}
