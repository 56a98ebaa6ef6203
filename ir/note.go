package ir

// This file builds notes: intrinsics that do nothing, and tell the debugger where a program is and
// what its variables are called. Only a module that is Noted has any. Taking a variable's address
// keeps it in memory, where the debugger can read it.

import (
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/source"
)

// A NoteKind says what a note is about.
type NoteKind string

// These come before a statement, and their number is how many variables are in scope there.
const (
	StatementNote NoteKind = "statement"
	IfNote        NoteKind = "if"
	ForeachNote   NoteKind = "foreach" // for each gang of indices
	UniqueNote    NoteKind = "unique"  // foreach_active and foreach_unique
	BreakNote     NoteKind = "break"
	ContinueNote  NoteKind = "continue"
	ReturnNote    NoteKind = "return"
	ThrowNote     NoteKind = "throw"
	EndNote       NoteKind = "end" // at a function's closing brace
)

// The other kinds. Each comment lists the number and the values.
const (
	VariableNote NoteKind = "variable" // its index in the scope; its address, its name
	IndexNote    NoteKind = "index"    // an array's length; an index into it
	ValueNote    NoteKind = "value"    // 0; a value that an editor queries, or all its scalars
	BufferNote   NoteKind = "buffer"   // 0; an index into a buffer, the first index that is too large
	UnsetNote    NoteKind = "unset"    // 0; a global that has no value from here on
	// These three mark a loop whose trips do not depend on one another, and have its number.
	LoopNote         NoteKind = "loop"
	IterationNote    NoteKind = "trip"
	IterationEndNote NoteKind = "trip_end"
)

// The kinds in a module that HasDebugInfo. They keep no variable in memory.
const (
	// AssignmentNote has the variable's number among the parameters, from 1, or else 0; its new value,
	// its name, and the line and column of its declaration.
	AssignmentNote NoteKind = "assignment"
	ScopeNote      NoteKind = "scope" // 0; the line and column of the end of the block that starts here
)

// IsNote reports whether i is a note.
func (i *Inst) IsNote() bool { return i.IntrinsicKind() == intrinsic.Note }

// NoteKind returns what the note i is about.
func (i *Inst) NoteKind() NoteKind { return NoteKind(i.Arg(1).Text()) }

// NoteNumber returns the number of the note i.
func (i *Inst) NoteNumber() int { return int(i.Arg(2).Signed()) }

// NoteValue returns value n of the note i.
func (i *Inst) NoteValue(n int) *Inst { return i.Arg(3 + n) }

// IsStatement reports whether notes of this kind come before a statement.
func (k NoteKind) IsStatement() bool {
	switch k {
	case VariableNote, ValueNote, IndexNote, BufferNote, UnsetNote, LoopNote, IterationNote, IterationEndNote, AssignmentNote, ScopeNote:
		return false
	}
	return true
}

// Note adds a note.
func (b *Builder) Note(kind NoteKind, number int, values ...*Inst) *Inst {
	return b.EmitIntrinsic(intrinsic.Note, b.Type(Void), append([]*Inst{b.StringConst(string(kind)), b.Int32(number)}, values...)...)
}

// RequiresNotes reports whether b is adding the user's own code to a module that is Noted.
func (b *Builder) RequiresNotes() bool {
	return b.Noted && b.Pos.InProgram() && !b.Terminated()
}

// NoteStatement says that the statement at pos comes next. Code that the compiler wrote itself,
// which is all at its function's position, has no statements.
func (b *Builder) NoteStatement(kind NoteKind, pos source.Pos) {
	if b.RequiresNotes() && pos.IsValid() && pos != b.block.parent.Pos {
		b.Note(kind, b.inScope).Pos = pos
	}
}

// NoteVariable brings a variable into scope, unless it has no name.
func (b *Builder) NoteVariable(name string, address *Inst) {
	if b.RequiresNotes() && name != "" {
		b.Note(VariableNote, b.inScope, address, b.StringConst(name))
		b.inScope++
	}
}

// NoteScope returns a function that takes out of scope the variables noted in the meantime.
func (b *Builder) NoteScope() (end func()) {
	outer := b.inScope
	return func() { b.inScope = outer }
}
