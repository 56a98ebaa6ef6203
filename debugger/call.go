package debugger

// This file calls an export with the arguments from the playground's Call tab.

import (
	"encoding/binary"
	"fmt"
)

// A Call is an export and its arguments. The caller lays them out at addresses of its own, which
// are translated as the blocks are allocated in the machine.
type Call struct {
	Export    string     `json:"export"`
	Blocks    []Block    `json:"blocks"`
	Arguments []Argument `json:"arguments"`
}

// A Block is one allocation. Each access through a pointer to it is checked against its size.
type Block struct {
	Name    string `json:"name"`
	Address uint32 `json:"address"`
	Data    []byte `json:"data"`
	// Pointers are the offsets in Data of the words that contain the Address of a block.
	Pointers []int `json:"pointers"`
}

// An Argument is one parameter of the export in WebAssembly's C ABI.
type Argument struct {
	Bits uint64 `json:"bits,string"`
	// IsPointer is set if Bits is zero or the Address of a block.
	IsPointer bool `json:"isPointer"`
}

func (m *Machine) runCall(call *Call) error {
	m.names = nil
	translated := map[uint32]uint32{}
	for _, block := range call.Blocks {
		m.names = append(m.names, block.Name)
		address, err := m.Alloc(len(block.Data))
		if err != nil {
			return fmt.Errorf("allocating %d bytes for %s: %w", len(block.Data), block.Name, err)
		}
		translated[block.Address] = uint32(address)
	}
	for _, block := range call.Blocks {
		memory := m.Memory()[translated[block.Address]:]
		copy(memory, block.Data)
		for _, offset := range block.Pointers {
			binary.LittleEndian.PutUint32(memory[offset:], translated[binary.LittleEndian.Uint32(memory[offset:])])
		}
	}
	words := make([]uint64, len(call.Arguments))
	for index, argument := range call.Arguments {
		if words[index] = argument.Bits; argument.IsPointer {
			words[index] = uint64(translated[uint32(argument.Bits)])
		}
	}
	_, err := m.call(call.Export, words...)
	return err
}
