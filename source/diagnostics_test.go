package source

import "testing"

func TestRepeatsDoNotUseUpTheLimit(t *testing.T) {
	var diags Diagnostics
	for n := range 4 * MaxDiagnostics {
		diags.Errorf(Pos{}, "error %d", max(0, n-2*MaxDiagnostics))
	}
	if list := diags.List(); len(list) != MaxDiagnostics || list[1].Message != "error 1" || diags.ErrorCount() != 4*MaxDiagnostics {
		t.Errorf("%d of %d errors are listed: %v", len(list), diags.ErrorCount(), list)
	}
}
