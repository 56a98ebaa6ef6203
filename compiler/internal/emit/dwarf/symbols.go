package dwarf

// This file has the entries for types, functions and variables.

import (
	"encoding/binary"

	"github.com/lanewise/lanewise/types"
	"github.com/lanewise/lanewise/types/debuginfo"
)

var typeTags = [...]tag{
	debuginfo.Bool: tagBase, debuginfo.Signed: tagBase, debuginfo.Unsigned: tagBase, debuginfo.Float: tagBase,
	debuginfo.Enum: tagEnumeration, debuginfo.Const: tagConst, debuginfo.Alias: tagTypedef,
	debuginfo.Pointer: tagPointer, debuginfo.Reference: tagReference, debuginfo.Array: tagArray,
	debuginfo.Vector: tagArray, debuginfo.Struct: tagStructure, debuginfo.Function: tagSubroutineType,
}

var encodings = [...]int64{debuginfo.Bool: 2, debuginfo.Float: 4, debuginfo.Signed: 5, debuginfo.Unsigned: 7}

// AddTypes adds all the types that symbols will have.
func (u *Unit) AddTypes(all []*debuginfo.Type) {
	for _, t := range all {
		u.types[t] = u.root.child(typeTags[t.Kind])
	}
	for _, t := range all {
		u.fillType(u.declared(u.types[t], t.Name, t.Pos), t)
	}
}

func (u *Unit) fillType(e *entry, t *debuginfo.Type) {
	e.typ = u.types[t.Elem]
	switch {
	case t.Opaque:
		e.flag(atDeclaration, true)
	case t.Kind != debuginfo.Const && t.Kind != debuginfo.Alias && t.Size > 0:
		e.number(atByteSize, t.Size)
	}
	switch e.tag {
	case tagBase:
		e.number(atEncoding, encodings[t.Kind])
	case tagArray:
		bounds := e.flag(atGNUVector, t.Kind == debuginfo.Vector).child(tagSubrange)
		if t.Len != types.Unsized {
			bounds.number(atCount, int64(t.Len))
		}
	case tagEnumeration:
		for _, enumerator := range t.Enumerators {
			e.child(tagEnumerator).text(atName, enumerator.Name).number(atConstValue, int64(enumerator.Value))
		}
	case tagStructure:
		for _, member := range t.Members {
			u.declared(e.child(tagMember), member.Name, member.Pos).number(atMemberLocation, member.Offset).typ = u.types[member.Type]
		}
	case tagSubroutineType:
		for _, param := range t.Members {
			e.child(tagParameter).typ = u.types[param.Type]
		}
	}
}

// A Location is an expression that finds something. It is nil for what has been optimized away.
type Location []byte

const (
	opAddress      = 0x03
	opFrameOffset  = 0x91
	opStackValue   = 0x9f
	opWasmLocation = 0xed
	wasmLocal      = 0
)

// InMemory is the location at a fixed address.
func InMemory(address uint32) Location {
	return binary.LittleEndian.AppendUint32([]byte{opAddress}, address)
}

// InFrame is the location at an offset from the function's frame.
func InFrame(offset int64) Location { return AppendSigned([]byte{opFrameOffset}, offset) }

// InLocal is the value of one of a WebAssembly function's locals.
func InLocal(index int) Location {
	return append(appendUnsigned([]byte{opWasmLocation, wasmLocal}, index), opStackValue)
}

// A Scope is the unit, a function, or a block of one.
type Scope struct {
	unit  *Unit
	entry *entry
}

// Globals returns the outermost scope.
func (u *Unit) Globals() Scope { return Scope{u, u.root} }

// AddFunction adds a function, whose symbol need not have a type, and returns its scope.
func (u *Unit) AddFunction(f *debuginfo.Symbol, code Range, frame Location) Scope {
	e := u.declared(u.root.child(tagSubprogram), f.Name, f.Pos).covers(code).expression(atFrameBase, frame).
		flag(atExternal, f.External).flag(atArtificial, f.Pos.InLibrary())
	if f.Type != nil {
		e.typ = u.types[f.Type.Elem]
	}
	return Scope{u, e}
}

// AddBlock adds a scope for part of this one's code.
func (s Scope) AddBlock(code Range) Scope {
	return Scope{s.unit, s.entry.child(tagLexicalBlock).covers(code)}
}

// AddVariable adds a variable. Only a function's own scope has parameters: in a block, they are
// those of an inlined call.
func (s Scope) AddVariable(v *debuginfo.Symbol, at Location) {
	kind := tagVariable
	if v.Parameter && s.entry.tag == tagSubprogram {
		kind = tagParameter
	}
	e := s.unit.declared(s.entry.child(kind), v.Name, v.Pos).flag(atExternal, v.External).expression(atLocation, at)
	e.typ = s.unit.types[v.Type]
}
