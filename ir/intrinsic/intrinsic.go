// Package intrinsic enumerates what an ir.Intrinsic instruction can do: the operations that have
// effects, involve other threads, or exist only on a GPU.
//
// This package is not promised API.
package intrinsic

import (
	"slices"
	"sync"
)

// A Kind identifies an intrinsic. table.go defines each one.
type Kind uint16

type row struct {
	name  string
	arity int // the operand count, or the minimum if the intrinsic is variadic
	flags Flags
}

// Flags are properties of intrinsics.
type Flags uint32

// The exported flags are families of intrinsics.
const (
	variadic Flags = 1 << iota
	effect
	endsInString
	Inline      // code in the target's own language
	Declarative // it reads or sets part of a declaration, and is no operation at run time
	Differentiation
	Wave
	Atomic
	Sync
	Fence
	Sampling
	Gathering
	Comparing // it needs a comparison sampler
	LevelQuery
	TexelAccess
	SizeQuery
	Interpolation
	ScreenDerivative
	RayTracing
	RayProperty  // it reads the current ray, or else the ray query or hit object that is its first operand
	Constructing // it starts the lifetime of the ray query or hit object that is its first operand
	Terminating  // it ends the invocation
	Assembling   // it inputs or outputs the vertices of primitives
	Math         // every target has it for some types, and the library has a body for the others
)

// Parse returns the intrinsic with a name, or None.
func Parse(name string) Kind { return kindsByName()[name] }

var kindsByName = sync.OnceValue(func() map[string]Kind {
	kinds := make(map[string]Kind, KindCount)
	for kind := range KindCount {
		kinds[kind.String()] = kind
	}
	return kinds
})

// String returns the name in the IR's text form.
func (k Kind) String() string { return table[k].name }

// Is reports whether k has any of flags.
func (k Kind) Is(flags Flags) bool { return table[k].flags&flags != 0 }

// IsOneOf reports whether k is among kinds.
func (k Kind) IsOneOf(kinds ...Kind) bool { return slices.Contains(kinds, k) }

// HasEffect reports whether k must run even if its value is unused.
func (k Kind) HasEffect() bool { return k.Is(effect) }

// EndsInString reports whether the last operand is a String.
func (k Kind) EndsInString() bool { return k.Is(endsInString) }

// Takes reports whether k can have count operands after its name.
func (k Kind) Takes(count int) bool {
	return count == table[k].arity || count > table[k].arity && k.Is(variadic)
}
