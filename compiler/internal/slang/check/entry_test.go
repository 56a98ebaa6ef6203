package check

import (
	"testing"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
)

func TestEntryPointNeedsStage(t *testing.T) {
	for _, test := range []struct {
		text, stage string
		errors      int
	}{
		{"void start() {}", "", 1},
		{"void start() {}", "compute", 0},
		{"[numthreads(2, 1, 1)] void start() {}", "", 0},
		{`[shader("vertex")] void start() {}`, "", 0},
		{`[shader("Pixel")] void start() {}`, "", 0},
		{`[shader("vortex")] void start() {}`, "", 1},
		{`[shader("vortex")] void start() {}`, "compute", 1},
	} {
		var diags source.Diagnostics
		File(source.NewFile("main.slang", test.text), Options{Entries: []EntryRequest{{Name: "start"}}, Stage: ir.ParseStage(test.stage)}, &diags)
		if diags.ErrorCount() != test.errors {
			t.Errorf("%s with stage %q: got %v, expected %d errors", test.text, test.stage, diags.List(), test.errors)
		}
	}
}
