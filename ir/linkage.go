package ir

// This file has what differs in a Relocatable module, which a linker combines with other code.

// CModule starts the Import decoration of a function or a global that C code defines.
const CModule = "env."

// IndirectCCall is the Import decoration of a function that calls its last argument, a pointer to
// a C function, with the others. Unlike a Call of the pointer, it passes no mask.
const IndirectCCall = InstructionOrigin + "call_indirect"

// OwnsMemory reports whether nothing else uses the module's memory while it runs. Only then may
// code store to the null page, or write back the inactive lanes of a vector that it has loaded.
func (m *Module) OwnsMemory() bool { return !m.Shared && !m.Relocatable }

// TakesMask reports whether the mask pass adds a parameter to the function f. A function that C or
// the host calls has none, and starts with a full mask.
func TakesMask(f *Inst) bool { return !f.Has(Export) && !f.Has(Callback) }
