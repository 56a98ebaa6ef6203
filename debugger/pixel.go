package debugger

// This file finds the gang that draws one pixel. Interpreting every gang before it would take too
// long, so a counting build says which iteration of each loop leads there, and the others are skipped.
// If the pixel then comes out in another colour, the program starts again and skips nothing.

import "github.com/lanewise/lanewise/ir"

// A Pixel is a position in the image, from its top left, and what a counting build found out about it.
type Pixel struct {
	X int `json:"x"`
	Y int `json:"y"`
	// Color is the word that ends up there.
	Color uint32 `json:"color"`
	// Iterations has for each marked loop the iteration, from 1, in which it is written, or 0.
	Iterations []int `json:"trips"`
}

type search struct {
	Pixel
	address uint32
	counts  map[int]int // of each loop's trips
	// open has the number of the first stop of each iteration that is under way.
	open []int

	// These describe the latest write to the pixel: its lane, its stop and its gang's first stop.
	lane, write, start int
	written, found     bool
}

func (s *Session) isSearching() bool { return s.search != nil && !s.search.found }

func (s *Session) startSearch(pixel Pixel) {
	s.search = &search{Pixel: pixel, counts: map[int]int{}}
	block, row := 0, pixel.Y
	if compute := s.launch.Plan.Compute; compute != nil && compute.Picture != nil {
		block, row = *compute.Picture, s.launch.Height-1-pixel.Y
	}
	s.machine.allocated = func() {
		if len(s.machine.blocks) == block+1 {
			s.search.address = uint32(s.machine.blocks[block]) + 4*uint32(row*s.launch.Width+pixel.X)
			s.machine.vm.Watch(s.search.address)
		}
	}
}

// handleIterationNote returns what to do at a note about a loop.
func (s *Session) handleIterationNote(note *ir.Inst) func([]uint64) bool {
	search, loop, isTarget := s.search, note.NoteNumber(), 0
	kind := note.NoteKind()
	if kind != ir.LoopNote && kind != ir.IterationNote && kind != ir.IterationEndNote {
		return nil
	}
	if loop < len(search.Iterations) {
		isTarget = search.Iterations[loop]
	}
	return func([]uint64) (skip bool) {
		switch s.checkPixel(); {
		case search.found:
		case kind == ir.LoopNote:
			search.counts[loop] = 0
		case kind == ir.IterationNote:
			search.open = append(search.open, s.last()+1)
			search.counts[loop]++
			clear(s.reported)
			return isTarget != 0 && search.counts[loop] != isTarget
		default:
			search.open = search.open[:len(search.open)-1]
		}
		return false
	}
}

func (o observer) Write(lane int) {
	here, search := siteAround(o.machine.vm.Top()), o.search
	if search.found || here.call == nil {
		return
	}
	search.written, search.lane, search.write, search.start = true, lane, o.last(), here.call.root.first
	if len(search.open) > 0 {
		search.start = max(search.start, search.open[len(search.open)-1])
	}
	around := map[*call]bool{}
	for c := here.call; c != nil; c = c.from.call {
		around[c] = true
	}
	for search.write > o.first && !around[o.stop(search.write).call] {
		search.write-- // back past the calls that computed the colour
	}
	for n := search.write; n > max(search.start, o.first); n-- {
		if st := o.stop(n); st.kind == ir.ForeachNote && around[st.call] {
			search.start = n
		}
	}
}

// checkPixel ends the search if a write has just given the pixel its colour.
func (s *Session) checkPixel() {
	if !s.isSearching() || !s.search.written {
		return
	}
	s.search.written = false
	if color, _ := s.machine.vm.Peek(uint64(s.search.address), 4); uint32(color) == s.search.Color {
		s.forget(max(min(s.search.start, s.search.write), s.first))
		s.search.found, s.at, s.isTarget = true, s.first, nil
		s.rest()
	}
}
