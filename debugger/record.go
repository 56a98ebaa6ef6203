package debugger

// This file follows the running program, and records its stops.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/interp"
	"github.com/lanewise/lanewise/ir/noted"
	"github.com/lanewise/lanewise/source"
)

// stopLimit is how many stops are kept. When it is reached, the older half is forgotten.
const stopLimit = 200_000

type recording struct {
	stops []*stop
	first int // the number of stops[0]
	// reported has the positions of the findings so far: an error in a loop is one stop.
	reported map[source.Pos]bool
	// globals has those that any call has used so far, by address.
	globals map[uint64]*variable
	// failedEarly is a failure from before there was any line to stop at.
	failedEarly string
}

// A site is a position in a call, and the variables that are in scope there.
type site struct {
	pos   source.Pos
	call  *call
	scope *variable
}

// A stop is the state of the gang just before a statement, or at an error.
type stop struct {
	site
	kind     ir.NoteKind
	active   uint64
	inactive []interp.InactiveReason
	moment   interp.Moment
	printed  int
	finding  *interp.Finding
}

// A call is one run of one of the user's functions.
type call struct {
	name string
	// from is where the nearest of the user's functions called it, and root the outermost of those.
	from site
	root *call
	// first and last are the numbers of a root's stops, those of its callees included.
	first, last int
	returned    bool

	slots   []*variable
	globals *variable
	here    site // the latest statement
	latest  *stop
}

// A variable is a link in a list that runs from the innermost declaration outwards.
type variable struct {
	note      *ir.Inst
	addresses []uint64 // one, or one for each lane
	lanes     uint64   // those that were on at the declaration
	outer     *variable
}

func (r *recording) last() int             { return r.first + len(r.stops) - 1 }
func (r *recording) stop(number int) *stop { return r.stops[number-r.first] }

// forget drops the stops before one.
func (r *recording) forget(number int) {
	r.stops, r.first = slices.Delete(r.stops, 0, number-r.first), number
}

// innermost returns the last variable of the first count in scope. A goto can jump past some.
func (c *call) innermost(count int) *variable {
	for n := min(count, len(c.slots)) - 1; n >= 0; n-- {
		if c.slots[n] != nil {
			return c.slots[n]
		}
	}
	return nil
}

// siteAround returns the statement that the user's code is at, in f or in its callers.
func siteAround(f interp.Frame) site {
	for ; f.Exists(); f = f.Caller() {
		if c, ok := (*f.Data()).(*call); ok && c.here.call != nil {
			return c.here
		}
	}
	return site{}
}

func (s *Session) callOf(f interp.Frame) *call {
	c, ok := (*f.Data()).(*call)
	if !ok {
		c = &call{name: f.Func().Name(), from: siteAround(f), first: s.last() + 1}
		if c.root = c; c.from.call != nil {
			c.root = c.from.call.root
		}
		*f.Data() = c
	}
	return c
}

type observer struct{ *Session }

func (o observer) Note(note *ir.Inst) func([]uint64) bool {
	switch kind := note.NoteKind(); {
	case kind.IsStatement():
		return o.statement(note)
	case kind == ir.VariableNote:
		return func(addresses []uint64) bool {
			o.declare(note, addresses)
			return false
		}
	case o.search != nil:
		return o.handleIterationNote(note)
	}
	return nil
}

func (o observer) Return(data any) {
	data.(*call).returned = true
	o.checkPixel()
}

func (s *Session) declare(note *ir.Inst, addresses []uint64) {
	f, slot := s.machine.vm.Top(), note.NoteNumber()
	c := s.callOf(f)
	if slot == noted.GlobalSlot {
		c.globals = &variable{note, slices.Clone(addresses), ^uint64(0), c.globals}
		s.globals[addresses[0]] = c.globals
		return
	}
	for len(c.slots) <= slot {
		c.slots = append(c.slots, nil)
	}
	c.slots[slot] = &variable{note, slices.Clone(addresses), f.Active(), c.innermost(slot)}
}

// statement makes one stop of the statements on a line, unless the lanes change or a loop comes round.
func (s *Session) statement(note *ir.Inst) func([]uint64) bool {
	var partOf *stop // the stop that this statement last ran in
	kind, inScope := note.NoteKind(), note.NoteNumber()
	return func([]uint64) bool {
		s.checkPixel()
		f := s.machine.vm.Top()
		c := s.callOf(f)
		if s.isSearching() && (kind == ir.ForeachNote || c.root == c && c.latest == nil) {
			clear(s.reported) // this may be the gang, and its errors must have stops of their own
		}
		c.here = site{note.Pos, c, c.innermost(inScope)}
		if l := c.latest; l != nil && l != partOf && l.pos.Line == note.Pos.Line && l.pos.File == note.Pos.File &&
			l.active == f.Active() && kind != ir.EndNote {
			partOf = l
			return false
		}
		c.latest = &stop{site: c.here, kind: kind}
		partOf = c.latest
		s.add(c.latest)
		s.restIfDue()
		return false
	}
}

func (s *Session) add(st *stop) {
	vm := s.machine.vm
	st.active, st.inactive, st.printed = vm.Top().Active(), vm.Top().InactiveReason(1<<s.module.Lanes-1), s.output.length()
	_, st.moment = vm.Moments()
	if len(s.stops) == stopLimit {
		s.forget(s.first + stopLimit/2)
	}
	s.stops = append(s.stops, st)
	st.call.root.last = s.last()
}

func (s *Session) restIfDue() {
	if s.budget--; s.isTarget(s.last()) {
		s.at, s.isTarget = s.last(), nil
	}
	if s.isTarget == nil || s.budget <= 0 {
		s.rest()
	}
}

// found stops at an error. The program can go on from there, as it would when compiled.
func (s *Session) found(found interp.Finding) (stop bool) {
	if !s.reported[found.Pos] {
		s.reported[found.Pos] = true
		if s.addFinding(found) {
			s.restIfDue()
		}
	}
	return false
}

func (s *Session) addFinding(found interp.Finding) (added bool) {
	here := siteAround(s.machine.vm.Top())
	if here.call == nil {
		s.failedEarly = found.Message
		return false
	}
	here.pos = s.machine.vm.Pos()
	s.add(&stop{site: here, finding: &found})
	return true
}
