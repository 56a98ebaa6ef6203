package ir

// This file migrates the earlier text form of typed operations, which stored shares, links and
// drafts contain: `math "add", %x, %y` and `const_expr<"add", %N, 1>`.

import "strings"

const legacyMath = "math"

// migrateOperation returns the operation that a quoted name denotes, or Invalid.
func migrateOperation(quotedName string) Op {
	switch op := ParseOp(strings.Trim(quotedName, `"`)); {
	case op == Min:
		return MinNum
	case op == Max:
		return MaxNum
	case op == Shl:
		return ShiftLeft
	case quotedName == `"shr"`:
		return ShiftRight
	case op.IsTyped() || op.IsConstOnly() || op == Concat:
		return op
	}
	return Invalid
}
