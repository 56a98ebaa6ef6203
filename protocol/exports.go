package protocol

// This file names what a compiled module offers its host.

// What every compiled module exports, beside the program's own functions.
const (
	ExportMemory = "memory"
	ExportAlloc  = "lanewise_alloc"
	ExportFree   = "lanewise_free"
	// ExportStackOverflow is an i32 global that is 1 after a trap caused by running out of stack.
	// Only a module that keeps variables on a stack in memory has it.
	ExportStackOverflow = "lanewise_stack_overflow"
	// ExportLastRecursion returns the address of "FILE:LINE:COLUMN" and a zero byte, for the function
	// entered last of those that may recurse, or 0. Only a module built with TrapLines has it.
	ExportLastRecursion = "lanewise_last_recursion"
	// ExportTrapMessage returns the address of the zero-terminated message of the trap that has
	// stopped this instance, or 0. Only a module built with RuntimeChecks or TrapLines has it.
	ExportTrapMessage = "lanewise_trap_message"
)

// What a module built for threads imports and exports, beside what every module does. Each thread
// has its own instance, and the first is the one whose other exports are called.
const (
	// ThreadsModule is where the module imports ExportMemory from: a shared memory, fresh for the
	// first instance, which grows it to the size it needs.
	ThreadsModule = "lanewise"
	// ExportNewThread allocates memory for one more thread and returns its address, or 0 if there is no
	// memory left. Its argument says whether the first thread may sleep, which that of a page may not.
	ExportNewThread = "lanewise_new_thread"
	// ExportWork takes such an address, and runs tasks on a new instance until ExportStop is called.
	ExportWork = "lanewise_work"
	// ExportStop ends the work of every thread. The host must call it on an instance that has trapped.
	ExportStop = "lanewise_stop"
)
