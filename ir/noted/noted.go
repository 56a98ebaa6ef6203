// Package noted is the form in which the compiler hands a program to the debugger: a gang's IR from
// just before the mask pass, with its notes, its source positions and the types of its variables.
// It is serializable, since in a browser the two are separate programs.
//
// This package is not promised API.
package noted

import (
	"errors"
	"iter"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
)

// A Program is a module, and what its text form leaves out.
type Program struct {
	IR string
	// Files are the user's. Positions has a file, a line and a column for each instruction. The file
	// counts from 1, and is 0 for no position and -1 for the library.
	Files     []string
	Positions []int32
	// Names has those of the functions, globals and variables, which the text form makes unique.
	Names []string
	// Types are referred to by index. The third value of a VariableNote is one.
	Types []Type
	// IsSlang says that the gangs were made from threads.
	IsSlang bool
}

// GlobalSlot is the number of a VariableNote for a global that a function uses.
const GlobalSlot = -1

// A Type says how to show what is at an address.
type Type struct {
	Kind Kind
	Name string
	Size int
	// A Pointer, Reference, Array, Vector or Lanes has Len elements of the type Elem, Stride bytes apart.
	Elem, Len, Stride int `json:",omitempty"`
	// Parts are the fields of a Struct, the enumerators of an Enum or the conformances of an Interface.
	Parts []Part `json:",omitempty"`
}

// A Part is a field at an offset, a name for a value, or a type with its tag.
type Part struct {
	Name         string
	Type, Offset int
	Value        uint64
}

// A Kind is the shape of a type.
type Kind uint8

// The kinds.
const (
	Opaque Kind = iota
	Bool
	Signed
	Unsigned
	Float
	Enum
	Pointer
	Reference
	Array
	Vector
	Lanes // an element for each lane
	Struct
	Interface // Stride is the offset of the tag
)

// walk yields the symbols and instructions in the order of the text.
func walk(m *ir.Module) iter.Seq[*ir.Inst] {
	return func(yield func(*ir.Inst) bool) {
		for symbol := range m.Root.Children() {
			if !yield(symbol) {
				return
			}
			for i := range symbol.Insts() {
				if !yield(i) {
					return
				}
			}
		}
	}
}

func isNamed(i *ir.Inst) bool { return i.Op == ir.Func || i.Op == ir.Global || i.Op == ir.Var }

// SetModule puts m in the program.
func (p *Program) SetModule(m *ir.Module) {
	numbers := map[*source.File]int32{}
	for i := range walk(m) {
		file, column := i.Pos.File, i.Pos.Column
		switch {
		case file == nil:
		case file.Library:
			numbers[file] = -1
		default:
			if column = int32(i.Pos.Place().Column); numbers[file] == 0 {
				p.Files = append(p.Files, file.Name)
				numbers[file] = int32(len(p.Files))
			}
		}
		if p.Positions = append(p.Positions, numbers[file], i.Pos.Line, column); isNamed(i) {
			p.Names = append(p.Names, i.Name())
		}
	}
	p.IR = m.String()
}

// Module returns the module. Its files have no text, and its columns count code points.
func (p *Program) Module() (*ir.Module, error) {
	var diags source.Diagnostics
	m := ir.Parse(source.NewFile("noted.lir", p.IR), &diags)
	if m == nil {
		return nil, errors.New(diags.List()[0].String())
	}
	files := []*source.File{{Name: "library", Library: true}, nil}
	for _, name := range p.Files {
		files = append(files, &source.File{Name: name})
	}
	positions, names := p.Positions, p.Names
	for i := range walk(m) {
		i.Pos, positions = source.Pos{File: files[positions[0]+1], Line: positions[1], Column: positions[2]}, positions[3:]
		if isNamed(i) {
			i.SetName(names[0])
			names = names[1:]
		}
	}
	return m, nil
}
