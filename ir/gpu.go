package ir

// This file has what a module says about itself once it is on its way to a GPU. docs/gpu.md
// describes the form that the shader emitters take.

// AtomicWrapper is the reason for a Wrapper that stands for WGSL's atomic type.
const AtomicWrapper = "atomic"

// DescriptorWrapper is the reason for a Wrapper that stands for the descriptor of a resource, in memory.
const DescriptorWrapper = "descriptor"

// InitialValue returns what a global's initializer returns, if that is one block, or else nil.
func InitialValue(global *Inst) *Inst {
	if global.NumArgs() < 2 || global.Arg(1).First().Last().Op != Return {
		return nil
	}
	return global.Arg(1).First().Last().Arg(0)
}

// IsInitializer reports whether the function f gives a global its first value.
func IsInitializer(f *Inst) bool { return f.OnlyUser() != nil && f.OnlyUser().Op == Global }

// DescriptorOf returns the type of a global or, if it is an array of descriptors, of one of them.
func DescriptorOf(global *Inst) *Inst {
	if global.Has(Descriptors) {
		return global.Arg(0).Arg(0)
	}
	return global.Arg(0)
}

// ScalarOf returns the type of the scalars in a vector, a matrix or an array, or else t itself.
func ScalarOf(t *Inst) *Inst {
	for Vector <= t.Op && t.Op <= OpenArray {
		t = t.Arg(0)
	}
	return t
}

// RootOf returns the pointer that a chain of FieldAddress and ElementAddress starts from.
func RootOf(address *Inst) *Inst {
	for address.Op == FieldAddress || address.Op == ElementAddress {
		address = address.Arg(0)
	}
	return address
}
