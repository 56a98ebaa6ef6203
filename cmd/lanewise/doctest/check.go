package doctest

// This file compiles and runs a sample, and compares what happens with what its page says.

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

// ErrInternal marks a failure that is a bug in Lanewise, not in the sample.
var ErrInternal = errors.New("internal error; this is a bug in Lanewise")

// A Runner does what [Job.Run] does, in a way that can stop an endless loop. An error means that
// the program did not run to an end of its own, not even a trap.
type Runner func(Job) (Outcome, error)

// Check returns an error that says how the sample differs from what its page says of it.
func (s *Sample) Check(run Runner) error {
	if s.markupError != nil {
		return s.markupError
	}
	result := compiler.Compile(s.newRequest())
	if result.OK {
		if err := s.checkView(); err != nil {
			return err
		}
	}
	runs := result.Plan != nil && !s.noRun && s.expectedErrors == nil
	switch {
	case result.Fault != "":
		return fmt.Errorf("%w: %s", ErrInternal, result.Fault)
	case !result.OK && s.expectedErrors == nil:
		return fmt.Errorf("the sample does not compile\n%s", s.formatDiagnostics(result.Diagnostics))
	case !runs && (s.expectedOutput != nil || s.expectedTrap != nil):
		return errors.New("the page says what the sample does when it runs, but it has nothing to run")
	case !runs:
		return s.checkErrors(result)
	}
	outcome, err := run(Job{Module: result.Outputs.Wasm, Plan: *result.Plan, Width: s.width, Height: s.height})
	if err != nil {
		return err
	}
	return s.checkOutcome(outcome)
}

func (s *Sample) newRequest() protocol.Request {
	project := s.project()
	sources := project.Sources()
	newRequest := protocol.Request{
		Files: map[string]string{}, Main: sources[0], Link: sources[1:],
		Emit: []protocol.Kind{protocol.Wasm}, Lanes: s.lanes, Run: !s.noRun, TrapLines: true,
	}
	for _, f := range project.Files {
		newRequest.Files[f.Name] = f.Text
	}
	return newRequest
}

func (s *Sample) checkErrors(result protocol.Result) error {
	for _, expected := range s.expectedErrors {
		if result.OK {
			return errors.New("the sample must not compile, but it does")
		}
		if !slices.ContainsFunc(result.Diagnostics, func(d protocol.Diagnostic) bool {
			return d.Severity == protocol.Error && strings.Contains(d.Message, expected)
		}) {
			return fmt.Errorf("no error says %q\n%s", expected, s.formatDiagnostics(result.Diagnostics))
		}
	}
	return nil
}

func (s *Sample) checkOutcome(outcome Outcome) error {
	switch {
	case s.expectedTrap == nil && outcome.Trap != "":
		return fmt.Errorf("the sample fails when it runs\n%s", s.relocate(outcome.Trap))
	case s.expectedTrap != nil && outcome.Trap == "":
		return errors.New("the sample must fail when it runs, but it does not")
	case s.expectedTrap != nil && !strings.Contains(outcome.Trap, *s.expectedTrap):
		return fmt.Errorf("the failure does not say %q\n%s", *s.expectedTrap, s.relocate(outcome.Trap))
	case s.expectedOutput == nil:
		return nil
	}
	expected, actual := normalizeOutput(*s.expectedOutput), normalizeOutput(outcome.Printed)
	for n := range max(len(expected), len(actual)) {
		if expected, printed := quoteLine(expected, n), quoteLine(actual, n); expected != printed {
			return fmt.Errorf("the output differs at its line %d\n  expected: %s\n  printed:  %s", n+1, expected, printed)
		}
	}
	return nil
}

// normalizeOutput removes the white space that site generators may change.
func normalizeOutput(output string) []string {
	text := strings.Trim(strings.Join(dedent(output), "\n"), "\n")
	if text == "" {
		return nil
	}
	return strings.Split(text, "\n")
}

func quoteLine(lines []string, n int) string {
	if n >= len(lines) {
		return "no such line"
	}
	return strconv.Quote(lines[n])
}

func (s *Sample) formatDiagnostics(diagnostics []protocol.Diagnostic) string {
	var texts []string
	for _, diagnostic := range diagnostics {
		texts = append(texts, s.relocate(diagnostic.String()))
	}
	return strings.Join(texts, "\n")
}

var positionPattern = regexp.MustCompile(`([^\s:(]+):(\d+):`)

// relocate rewrites the source positions in a message as positions in the page.
func (s *Sample) relocate(message string) string {
	return positionPattern.ReplaceAllStringFunc(message, func(text string) string {
		groups := positionPattern.FindStringSubmatch(text)
		number, _ := strconv.Atoi(groups[2])
		if number, ok := s.getPageLine(groups[1], number); ok {
			return fmt.Sprintf("%s:%d:", s.Page, number)
		}
		return text
	})
}
