package ir

// This file builds traps that carry a message for the host to report.

// Trap ends the block with a trap. message may be empty.
func (b *Builder) Trap(message string) {
	if trap := b.Do(Unreachable); message != "" {
		trap.DecorateWith(TrapMessage, message)
	}
}

// TrapIf adds a trap that is taken if condition is true in any active lane.
func (b *Builder) TrapIf(condition *Inst, message string) {
	b.If(condition, func() { b.Trap(message) }, nil)
}
