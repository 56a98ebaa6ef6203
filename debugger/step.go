package debugger

// This file moves from stop to stop. The program runs only when a move goes past the last stop so far.

import (
	"sort"

	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

// A Move is a way to pick the next stop. Each also ends at a breakpoint or an error.
type Move string

// The moves. Into, Over and Out stay with one gang until it ends, though others run at its barriers.
const (
	Stay     Move = ""
	Into     Move = "into"     // the next line, in any function
	Over     Move = "over"     // the next line of this call or its callers
	Out      Move = "out"      // the next line of its callers
	Continue Move = "continue" // none but those
	Seek     Move = "seek"     // the stop with the number To
	Wait     Move = "wait"     // goes on with a move that is still running
	Pause    Move = "pause"    // ends that move where it has got to
)

// A Command is a move, and how to show the stop that it ends at.
type Command struct {
	Move     Move `json:"move"`
	Backward bool `json:"backward"`
	To       int  `json:"to"`
	// Breakpoints have only a file and a line. One on a line with no statement is for the next line with one.
	Breakpoints []protocol.Place `json:"breakpoints"`
	// Frame picks the call whose variables are shown, from 0 for the innermost.
	Frame int `json:"frame"`
	// Toggled has the paths of the rows that the user has opened or closed.
	Toggled []string `json:"toggled"`
}

// turnLength is how many stops a program may pass before Do returns with View.Running.
const turnLength = 20_000

// Do carries out a command.
func (s *Session) Do(command Command) View {
	switch {
	case s.isTarget != nil && command.Move == Pause && !s.isSearching():
		s.at, s.isTarget = s.last(), nil
	case s.isTarget != nil || len(s.stops) == 0:
	case command.Move == Seek:
		s.at = command.To
	case command.Move == Into || command.Move == Over || command.Move == Out || command.Move == Continue:
		s.move(command)
	}
	if s.isTarget != nil {
		s.run()
	}
	if s.isTarget != nil {
		return View{Running: true, Last: s.last()}
	}
	earliest, _ := s.machine.vm.Moments()
	s.forget(s.first + sort.Search(len(s.stops)-1, func(n int) bool { return s.stops[n].moment >= earliest }))
	s.at = max(s.first, min(s.at, s.last()))
	return s.view(command)
}

func (s *Session) move(command Command) {
	arrived, direction := s.destination(command), 1
	if command.Backward {
		direction = -1
	}
	for s.at += direction; s.first <= s.at && s.at <= s.last(); s.at += direction {
		if arrived(s.at) {
			return
		}
	}
	if !command.Backward && !s.ended {
		s.isTarget = arrived
	}
}

// run lets the program go on for one turn.
func (s *Session) run() {
	if len(s.stops) > 0 {
		_, present := s.machine.vm.Moments()
		s.machine.vm.Travel(present)
	}
	s.budget = turnLength
	if _, running := s.resume(); running {
		return
	}
	if s.isSearching() && s.search.Iterations != nil { // a trip that was skipped must have mattered
		s.begin(&Pixel{X: s.search.X, Y: s.search.Y, Color: s.search.Color})
		return
	}
	if s.isSearching() {
		s.search = nil
	}
	s.ended, s.at, s.isTarget = true, s.last(), nil
}

func (s *Session) destination(command Command) func(number int) bool {
	from, breaks := s.stop(s.at).call, s.resolve(command.Breakpoints)
	around := map[*call]bool{from: command.Move != Out}
	for c := from.from.call; c != nil; c = c.from.call {
		around[c] = true
	}
	return func(number int) bool {
		st, gang := s.stop(number), from.root
		switch {
		case st.finding != nil || breaks[source.Pos{File: st.pos.File, Line: st.pos.Line}]:
			return true
		case command.Move == Continue:
			return false
		case st.call.root != gang:
			return number < gang.first || gang.returned && number > gang.last
		}
		return command.Move == Into || around[st.call]
	}
}

// resolve returns the lines that breakpoints stop at, as positions with no column.
func (s *Session) resolve(breakpoints []protocol.Place) map[source.Pos]bool {
	lines := map[source.Pos]bool{}
	for _, b := range breakpoints {
		var next source.Pos
		for pos := range s.statements {
			if pos.File.Name == b.File && int(pos.Line) >= b.Line && (!next.IsValid() || pos.Line < next.Line) {
				next = source.Pos{File: pos.File, Line: pos.Line}
			}
		}
		lines[next] = true
	}
	return lines
}
