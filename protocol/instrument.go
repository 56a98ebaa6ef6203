package protocol

// This file has the ways to compile a program for the debugger.

// An Instrument is a way to compile a program with instrumentation. What each reports, in
// Outputs.Instrumented, is for Lanewise's own tools, and its form may change.
type Instrument string

// The instruments. Only Counts and Bounds give the outputs that Request.Emit requests.
const (
	Steps   Instrument = "steps"   // for the lane debugger
	Counts  Instrument = "counts"  // the module counts how often each statement runs, and in how many lanes
	Gathers Instrument = "gathers" // lists the gathers and scatters that the optimizer leaves
	Bounds  Instrument = "bounds"  // ISPC: lists each export's access ranges, and the module calls its host to check each access
)
