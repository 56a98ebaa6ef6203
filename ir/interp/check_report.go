package interp

// This file words the findings, and decides which uses of an unset value are worth one.

import (
	"fmt"
	"math/bits"
	"strconv"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
)

// A Finding is an error that a running program has made.
type Finding struct {
	Pos source.Pos
	// Lanes has a bit for each lane that made it. It is 0 if the gang did so as one.
	Lanes   uint64
	Message string
	// IsNonFatal marks an access outside a Slang buffer, which reads zero or is dropped.
	IsNonFatal bool
}

func (c *checker) report(found Finding) {
	if c.vm.options.Check(found) {
		panic(&Trap{found.Pos, found.Message})
	}
}

// needSet reports the lanes of a register, among some, that are unset.
func (c *checker) needSet(f *frame, r register, among mask, consequence string) {
	var lanes mask
	var found tag
	for n, t := range f.shadow.lanes(r) {
		if tag(t).isUnset() && (!r.perLane || among.has(n)) {
			lanes, found = lanes|1<<n, tag(t)
		}
	}
	if !r.perLane {
		lanes = 0
	}
	if found != 0 {
		c.reportUnset(found, lanes, consequence)
	}
}

// reportUnset says that an unset value matters, in the way that consequence says.
func (c *checker) reportUnset(t tag, lanes mask, consequence string) {
	call := c.libraryCall()
	if c.inAllocator || call != nil && call.result.end > call.result.start {
		return // the library's result will be unset in turn, and the program may yet throw it away
	}
	if call != nil && lanes == 0 {
		lanes = call.unsetArguments()
	}
	from, here := c.origins[t.index()], c.vm.Pos()
	found := Finding{Pos: here, Lanes: uint64(lanes)}
	if from.use.IsValid() && (from.use.Line != here.Line || from.use.File != here.File) {
		found.Pos, consequence = from.use, fmt.Sprintf("%s on line %d", consequence, here.Line)
	}
	found.Message = fmt.Sprintf("uninitialized read of %s%s: the value %s", from.name, inLanes(lanes), consequence)
	c.report(found)
}

// libraryCall returns the call of the library that the user's code is waiting for, or nil.
func (c *checker) libraryCall() (outermost *frame) {
	for f := c.vm.top; f != nil && isLibrary(f.source); f = f.caller {
		outermost = f
	}
	return outermost
}

// unsetArguments returns the lanes in which a call was passed something unset.
func (f *frame) unsetArguments() (lanes mask) {
	tags := f.shadow.lanes(f.params)
	for _, t := range f.source.Type().ParamTypes() {
		for n, argument := range tags[:t.LaneCount()] {
			if t.Op == ir.Lanes && tag(argument).isUnset() {
				lanes |= 1 << n
			}
		}
		tags = tags[t.LaneCount():]
	}
	return lanes & f.progress[0].entered
}

func isLibrary(f *ir.Inst) bool { return f.Has(ir.Library) || f.Pos.InLibrary() }

func (c *checker) reportBounds(what string, lanes mask, violation string, isNonFatal bool) {
	c.report(Finding{c.vm.Pos(), uint64(lanes), "out-of-bounds " + what + inLanes(lanes) + ": " + violation, isNonFatal})
}

// inLanes lists lanes for a message, with runs as ranges.
func inLanes(lanes mask) string {
	if lanes == 0 {
		return ""
	}
	text, separator := " in lane", " "
	if lanes&(lanes-1) != 0 {
		text += "s"
	}
	for ; lanes != 0; separator = ", " {
		first := lanes.first()
		count := bits.TrailingZeros64(^uint64(lanes >> first))
		if text += separator + strconv.Itoa(first); count > 1 {
			text += "-" + strconv.Itoa(first+count-1)
		}
		lanes &^= (1<<count - 1) << first
	}
	return text
}
