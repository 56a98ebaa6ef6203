// Package debugger is the lane debugger. It interprets a noted program and records a stop at each
// source line, so that it can step backwards as easily as forwards: every variable is in memory, and
// the interpreter can take memory back to the moment of any stop.
//
// This package is not promised API.
package debugger

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"iter"
	"strings"

	"github.com/lanewise/lanewise/host"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/interp"
	"github.com/lanewise/lanewise/ir/noted"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

// memoryLimit is the most memory that a program may have in a session.
const memoryLimit = 256 << 20

// A Launch says what to debug: one run of a plan, which draws one frame, or one call.
type Launch struct {
	// Program is what the compiler reports for protocol.Steps.
	Program string           `json:"program"`
	Plan    protocol.RunPlan `json:"plan"`
	Width   int              `json:"width"`
	Height  int              `json:"height"`
	Time    float64          `json:"time"`
	// Pixel, if set, starts the session in the gang that draws it.
	Pixel *Pixel `json:"pixel"`
	// Call, if set, runs in place of Plan.
	Call *Call `json:"call"`
}

// A Session is one run of a program, as far as it has been looked at.
type Session struct {
	launch  Launch
	program *noted.Program
	module  *ir.Module
	// statements has the kind of the statement at each position.
	statements map[source.Pos]ir.NoteKind

	machine *Machine
	// The program is a coroutine. resume runs it until it calls pause, or ends.
	resume func() (struct{}, bool)
	pause  func(struct{}) bool
	quit   func()
	ended  bool
	// isTarget tells the stop that the program is running towards, and is nil once it is there.
	isTarget func(number int) bool
	// budget is how many more statements may run before the caller gets a turn.
	budget int

	recording
	search  *search
	output  tail
	failure bytes.Buffer
	at      int // the number of the stop that is shown
}

// Load reads what the compiler reports for protocol.Steps.
func Load(text string) (*noted.Program, *ir.Module, error) {
	program := &noted.Program{}
	if err := json.Unmarshal([]byte(text), program); err != nil {
		return nil, nil, err
	}
	module, err := program.Module()
	return program, module, err
}

// Start returns a session that is running towards its first stop: go on with the move Wait.
func Start(launch Launch) (*Session, error) {
	program, module, err := Load(launch.Program)
	if err != nil {
		return nil, err
	}
	s := &Session{launch: launch, program: program, module: module, statements: map[source.Pos]ir.NoteKind{}}
	for f := range module.Funcs() {
		for i := range f.Insts() {
			// A macro's statements share a position, and those that jump matter most.
			if i.IsNote() && i.NoteKind().IsStatement() && (i.NoteKind() != ir.StatementNote || s.statements[i.Pos] == "") {
				s.statements[i.Pos] = i.NoteKind()
			}
		}
	}
	s.begin(launch.Pixel)
	return s, nil
}

// Close ends the program.
func (s *Session) Close() { s.quit() }

// begin starts the program from the top.
func (s *Session) begin(pixel *Pixel) {
	s.recording, s.output, s.ended = recording{reported: map[source.Pos]bool{}, globals: map[uint64]*variable{}}, tail{}, false
	s.failure.Reset()
	s.machine = NewMachine(s.module, &s.launch.Plan, interp.Options{
		Stdout: &s.output, Stderr: &s.failure, MemoryLimit: memoryLimit,
		Check: s.found, AllowsNullPage: s.program.IsSlang, Observer: observer{s},
	})
	s.isTarget = func(int) bool { return pixel == nil }
	if pixel != nil {
		s.startSearch(*pixel)
	}
	s.resume, s.quit = iter.Pull(func(pause func(struct{}) bool) {
		s.pause = pause
		if err := s.follow(s.launch.Plan); err != nil {
			s.fail(err)
		}
	})
}

func (s *Session) follow(plan protocol.RunPlan) error {
	l := s.launch
	if l.Call != nil {
		return s.machine.runCall(l.Call)
	}
	if plan.Compute != nil {
		computation, err := host.Start(s.machine, plan.Compute, host.ComputeOptions{Width: l.Width, Height: l.Height})
		if err != nil {
			return err
		}
		return computation.RunFrame(l.Time)
	}
	if plan.Main != "" {
		if err := s.machine.RunMain(plan); err != nil {
			return err
		}
	}
	if plan.Image == "" {
		return nil
	}
	_, err := s.machine.DrawImage(plan, l.Width, l.Height, float32(l.Time))
	return err
}

// errClosed unwinds the program of a session that has been closed.
var errClosed = &interp.Trap{Message: "the session was closed"}

// rest gives the caller a turn.
func (s *Session) rest() {
	if !s.pause(struct{}{}) {
		panic(errClosed)
	}
}

// fail records the stop at which the program trapped.
func (s *Session) fail(err error) {
	if err == errClosed {
		return
	}
	found := interp.Finding{Pos: s.machine.vm.Pos(), Message: cmp.Or(strings.TrimSpace(s.failure.String()), err.Error())}
	if trap, ok := errors.AsType[*interp.Trap](err); ok {
		found.Message = trap.Message
	}
	s.addFinding(found)
}

// A tail keeps the end of what a program prints.
type tail struct {
	text    []byte
	dropped int
}

const outputLimit = 1 << 20

func (t *tail) Write(p []byte) (int, error) {
	if t.text = append(t.text, p...); len(t.text) > outputLimit {
		t.dropped += len(t.text) - outputLimit/2
		t.text = bytes.Clone(t.text[len(t.text)-outputLimit/2:])
	}
	return len(p), nil
}

func (t *tail) length() int { return t.dropped + len(t.text) }

// upTo returns the last part of the first length bytes.
func (t *tail) upTo(length int) string {
	end := max(length-t.dropped, 0)
	return strings.ToValidUTF8(string(t.text[max(end-4096, 0):end]), "")
}
