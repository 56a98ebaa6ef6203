package ir_test

import (
	"testing"

	"github.com/lanewise/lanewise/ir"
)

func TestEveryTargetHasACompleteRow(t *testing.T) {
	targetsByTitle := map[string]ir.Target{}
	for _, target := range ir.Targets {
		title := target.Title()
		if other, isDuplicate := targetsByTitle[title]; isDuplicate || title == "" {
			t.Errorf("target %q has the title %q, which is empty or also that of %q", target, title, other)
		}
		targetsByTitle[title] = target
		if info := target.Info(); len(info.Extensions) == 0 || len(info.SwitchLabels) == 0 || info.GetText == nil {
			t.Errorf("the row of %q has no Extensions, no SwitchLabels or no GetText", target)
		}
	}
}

func TestUnknownTargetHasNoCapabilities(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("Capabilities returned for an unknown target, expected a panic")
		}
	}()
	ir.Target("unknown").Capabilities()
}
