package doctest

// This file checks that an embed which shows a pass or types has something to show.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

// A view is what a sample shows of its own compilation.
type view struct {
	pass, function string
	showsTypes     bool
	types          []string
}

func (s *Sample) checkView() error {
	if s.view.pass == "" && s.view.function != "" {
		return errors.New("the sample names a function, but no pass to show it in")
	}
	if s.view.pass == "" && !s.view.showsTypes {
		return nil
	}
	newRequest := s.newRequest()
	newRequest.Emit, newRequest.Trace, newRequest.KeepUnused = nil, true, true
	if result := compiler.Compile(newRequest); s.view.pass != "" && !s.view.isChangedIn(result) {
		return fmt.Errorf("no pass called %s changes what the sample shows", s.view.pass)
	}
	if !s.view.showsTypes {
		return nil
	}
	newRequest.Look = &protocol.Look{Types: true, Stop: true}
	types := compiler.Compile(newRequest).Types
	for _, name := range s.view.types {
		if !slices.ContainsFunc(types, func(t protocol.TypeLayout) bool { return t.Name == name }) {
			return fmt.Errorf("the sample has no type called %s", name)
		}
	}
	if types == nil {
		return errors.New("the sample has no types to show")
	}
	return nil
}

func (v view) isChangedIn(result protocol.Result) bool {
	if result.FrontEnd == nil {
		return false
	}
	isShown := func(c protocol.Change) bool { return c.Symbol == v.function || v.function == "" && !c.Library }
	return slices.ContainsFunc(append(result.Trace, *result.FrontEnd), func(run protocol.PassRun) bool {
		return (run.Name == v.pass || run.Step == v.pass) && slices.ContainsFunc(run.Changes, isShown)
	})
}
