package autodiff

// A backward derivative runs each callee a second time, unless it inlines the callee. This file
// checks recursive callees, which cannot be inlined.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
)

// isRecursive reports whether f may call itself.
func (d *differentiator) isRecursive(f *ir.Inst) bool {
	does := d.behaviourOf(f)
	if does.isUnresolved && does.callees == nil {
		does.callees = findCallees(f)
	}
	return slices.Contains(does.callees, f)
}

// checkRerun rejects a call that reaches recursion if a second run would repeat a side effect, or
// would read memory that the caller changes.
func (d *differentiator) checkRerun(call, callee *ir.Inst) {
	if !d.behaviourOf(callee).isUnresolved || d.rules[backwards][callee] != nil || callee.Has(ir.NoDiff) || d.Failed() {
		return
	}
	read, changed := d.findAccessedMemory(callee, isRead), d.findAccessedMemory(call.Func(), isWritten)
	if conflict := findConflict(read, changed); conflict != "" {
		d.Diagnostics.Errorf(analysis.UserPos(call), "bwd_diff of recursion that reads %s, in code that also changes it, is not supported", conflict)
	} else if written := d.findAccessedMemory(callee, isWritten); len(written) > 0 {
		d.Diagnostics.Errorf(analysis.UserPos(call), "bwd_diff of recursion that writes to %s is not supported, since it runs %q twice", written[0], callee.Name())
	}
}
