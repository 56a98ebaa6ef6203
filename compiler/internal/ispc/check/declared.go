// This file defines the declarations that lowering sees. tree.go has what is in their bodies.

package check

import (
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
)

// A Function is one overload, or one instance of a template.
type Function struct {
	Name string
	// Mangled is unique in the program, and the same in every file that declares the function.
	// For an extern "C" or unmangled function it is Name. An export's C entry point is also called
	// Name, but its Mangled is not.
	Mangled string
	// Type's Signature says whether the function is a task, an export, extern "C" or unmasked.
	Type *types.Type
	Pos  source.Pos

	Static, Inline, NoInline bool
	// DeclaredInline says that its first declaration is inline, which keeps it out of an object's symbols.
	DeclaredInline bool
	// Library marks a function of the standard library. One with no body is an intrinsic.
	Library bool
	// Instance marks an instance of a template, which several files may each define.
	Instance bool
	// ExternalOnly marks an export that ISPC code may not call.
	ExternalOnly bool

	// The fields below are those of a definition. For a library function, Program.Define fills them.

	Parameters []*Variable
	// TaskParameters are a task's further inputs, all uniform uint32, in the order of TaskParameterNames.
	TaskParameters []*Variable
	Body           *Block // nil if the function is only declared
	HasGoto        bool
	// MayReachEnd marks a function with a result whose body may end without a return statement.
	MayReachEnd bool

	declared declaration
}

// TaskParameterNames are the variables that the body of a task can read.
var TaskParameterNames = [...]string{
	"threadIndex", "threadCount", "taskIndex", "taskCount",
	"taskIndex0", "taskIndex1", "taskIndex2", "taskCount0", "taskCount1", "taskCount2",
}

// A Variable is a global, a local or a parameter.
type Variable struct {
	Name string
	// Type is that of the object in memory. A reference has become a uniform pointer.
	Type  *types.Type
	Pos   source.Pos
	Align int // from the aligned attribute, or 0
	// Outlives marks a local that is in the Outliving of an Unmasked.
	Outlives bool

	// Global marks a variable that lasts as long as the program, static locals included.
	// The fields below are for those alone.
	Global bool
	// Mangled is unique in the program. It is Name for a variable at the top level of the file.
	Mangled string
	Static  bool // other files cannot see it
	Extern  bool // it is declared here, and defined in another file
	// Synthetic marks one that the program does not name: the text of a print or an assert.
	Synthetic bool
	// Initial is nil for zeros. Otherwise it is made of Const, Zero, Aggregate and StaticAddress alone.
	// For a soa variable, its type is one of plain arrays that has the same layout.
	Initial Expr

	constant    Expr // the Const, or vector of them, that every read of a const variable gives
	isReference bool
}

// DeclaredType is Type, but for a reference, which it leaves as one.
func (v *Variable) DeclaredType() *types.Type {
	if v.isReference {
		return types.ReferenceTo(v.Type.Elem)
	}
	return v.Type
}
