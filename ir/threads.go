package ir

// This file has what only a Shared module uses, whose memory several threads work on at once.

// InstructionOrigin starts the Import decoration of a function that stands for one WebAssembly
// instruction, which is how atomics are written. To the passes, it is a call that may do anything.
const InstructionOrigin = "wasm."

// MayRewrite reports whether a store to memory at the pointer root may read its inactive lanes and
// write them back. That is only safe if no other thread can change them in between.
func MayRewrite(root *Inst) bool {
	if root.Op == Var && root.Func().Has(Launches) {
		return root.Arg(0).Op == Lanes
	}
	return root.module.OwnsMemory() || root.Op == Var || root.Has(ThreadLocal)
}
