package debugger

// This file describes a stop: where it is, and why each lane is inactive.

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/interp"
	"github.com/lanewise/lanewise/protocol"
)

// A View is all that there is to show of a stop.
type View struct {
	// Running says that the move has not ended yet. Only Last is then set.
	Running bool `json:"running"`
	// Step is the stop's number. Those from First to Last have been recorded.
	Step  int `json:"step"`
	First int `json:"first"`
	Last  int `json:"last"`
	// Ended says that there is no stop after Last.
	Ended bool `json:"ended"`
	Lanes int  `json:"lanes"`
	// Stack has the calls, innermost first. It is empty if the program ran no statement.
	Stack []Frame `json:"stack"`
	// Inactive covers each inactive lane.
	Inactive []Reason `json:"idle"`
	// Finding is what the program does wrong here, if anything.
	Finding *Reason `json:"mistake"`
	Rows    []Row   `json:"rows"`
	// Output is the end of what the program had printed by now.
	Output string `json:"output"`
	// Pixel is set if the session was to find one, and did.
	Pixel *Drawing `json:"pixel"`
}

// A Frame is a call, and the statement that it is at.
type Frame struct {
	Function string         `json:"function"`
	Place    protocol.Place `json:"place"`
}

// A Reason is a fact about some lanes, and the position that it is due to.
type Reason struct {
	Lanes []int `json:"lanes"`
	// Kind is one word.
	Kind  string         `json:"kind"`
	Text  string         `json:"text"`
	Place protocol.Place `json:"place"`
}

// A Drawing says which lane writes a pixel, or -1 for the gang as one, and at which stop.
type Drawing struct {
	Lane int `json:"lane"`
	Step int `json:"step"`
}

func listLanes(mask uint64) []int {
	lanes := []int{}
	for ; mask != 0; mask &= mask - 1 {
		lanes = append(lanes, bits.TrailingZeros64(mask))
	}
	return lanes
}

func (s *Session) view(command Command) View {
	v := View{Step: s.at, First: s.first, Last: s.last(), Ended: s.ended, Lanes: s.module.Lanes}
	if len(s.stops) == 0 {
		if s.failedEarly != "" {
			v.Finding = &Reason{Kind: "error", Text: s.failedEarly}
		}
		return v
	}
	st := s.stop(s.at)
	earliest, _ := s.machine.vm.Moments()
	s.machine.vm.Travel(max(st.moment, earliest))
	shown := st.site
	for here := st.site; here.call != nil && len(v.Stack) < maxRows; here = here.call.from {
		if len(v.Stack) == command.Frame {
			shown = here
		}
		v.Stack = append(v.Stack, Frame{functionName(here.call.name), here.pos.Place()})
	}
	for _, inactive := range st.inactive {
		v.Inactive = addReason(v.Inactive, s.explain(inactive, st))
	}
	slices.SortFunc(v.Inactive, func(a, b Reason) int { return a.Lanes[0] - b.Lanes[0] })
	if found := st.finding; found != nil {
		if v.Finding = (&Reason{listLanes(found.Lanes), "error", found.Message, found.Pos.Place()}); found.IsNonFatal {
			v.Finding.Kind = "warning"
		}
	}
	if s.search != nil {
		v.Pixel = &Drawing{s.search.lane, s.search.write}
	}
	v.Rows, v.Output = s.rows(shown, st.active, command.Toggled), s.output.upTo(st.printed)
	return v
}

// addReason puts together the lanes that went the same way at different times.
func addReason(reasons []Reason, reason Reason) []Reason {
	n := slices.IndexFunc(reasons, func(r Reason) bool { return r.Text == reason.Text && r.Place == reason.Place })
	if n < 0 {
		return append(reasons, reason)
	}
	reasons[n].Lanes = append(reasons[n].Lanes, reason.Lanes...)
	slices.Sort(reasons[n].Lanes)
	return reasons
}

func functionName(name string) string {
	if strings.Contains(name, "()") {
		return "lambda"
	}
	return name
}

// explain finds the statement behind a jump or a branch by its position.
func (s *Session) explain(inactive interp.InactiveReason, st *stop) Reason {
	cause, headerTerminator := inactive.Jump, ir.Return
	if inactive.HeaderTerminator != nil {
		headerTerminator = inactive.HeaderTerminator.Op
	}
	if cause == nil || headerTerminator == ir.If || !cause.Pos.IsValid() && inactive.HeaderTerminator != nil {
		cause = inactive.HeaderTerminator
	}
	because := func(kind, text string) Reason {
		return Reason{listLanes(inactive.Lanes), kind, text, cause.Pos.Place()}
	}
	switch statement := s.statements[cause.Pos]; {
	case cause != inactive.HeaderTerminator && statement == ir.ThrowNote:
		return because("throw", "threw an error")
	case headerTerminator == ir.Return || cause != inactive.HeaderTerminator && statement == ir.ReturnNote:
		return because("return", "returned")
	case cause != inactive.HeaderTerminator && statement == ir.BreakNote:
		return because("break", "left by the break")
	case cause != inactive.HeaderTerminator && statement == ir.ContinueNote:
		return because("continue", "skipped the rest of this trip at the continue")
	case headerTerminator == ir.Loop:
		return because("loop", "failed the condition of the loop")
	case statement == ir.ForeachNote:
		return because("tail", "ran past the end of the range of the foreach")
	case statement == ir.UniqueNote:
		return because("turn", "must take turns in the loop over lanes")
	case strings.HasSuffix(cause.Func().Name(), ".gang"):
		return because("tail", "got no thread: the group's size is no multiple of the gang's, in the kernel")
	case statement == ir.IfNote && inactive.Jump == nil:
		return because("if", "failed the condition of the if")
	case statement == ir.IfNote:
		return because("if", "took an earlier branch of the if")
	case statement == "" && headerTerminator == ir.Switch:
		reason := because("type", "held another type at the call through an interface")
		for here := st.site; here.call != nil; here = here.call.from {
			if reason.Place = here.pos.Place(); here != st.site {
				break
			}
		}
		return reason
	case headerTerminator == ir.If:
		return because("branch", "went the other way at the ?:, &&, ||, case or call")
	}
	return because("switch", "took another case of the switch")
}
