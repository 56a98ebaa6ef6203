// This file finds the functions that can reach their closing brace without returning a value.

package check

import (
	"slices"

	"github.com/lanewise/lanewise/types"
)

// checkMissingReturn only warns: ispc accepts such a function, and its result may never be used.
func (c *checker) checkMissingReturn(f *Function) {
	result := f.signature().Result
	if result.Kind <= types.Void || f.Library || f.declared.isUninstantiated || c.diags.ErrorCount() > 0 {
		return
	}
	f.MayReachEnd = (&reachability{}).canComplete(f.Body)
	if f.MayReachEnd && (&reachability{trustsProgram: true}).canComplete(f.Body) {
		c.warnf(f.Pos, "%q can reach its end without returning a value of type %q", f.Name, result)
	}
}

// reachability walks the body of one loop or switch, or of a function.
type reachability struct {
	// trustsProgram assumes that an enum has one of its enumerators' values, and that assertions hold.
	trustsProgram bool
	// breaks and continues record the reachable jumps out of this body.
	breaks, continues bool
}

// canComplete reports whether some lane can get from the start of s to the statement after it.
func (r *reachability) canComplete(s Stmt) bool { return r.walk(s, true) }

// walk reports whether the end of s is reachable, given whether its start is. Every label is.
func (r *reachability) walk(s Stmt, reachable bool) bool {
	switch s := s.(type) {
	case *Block:
		for _, inner := range s.Statements {
			reachable = r.walk(inner, reachable)
		}
	case *Unmasked:
		return r.walk(s.Body, reachable)
	case *If:
		completes := false
		for _, arm := range s.Arms {
			completes = r.walk(arm.Body, reachable && !isAlways(arm.Condition, false)) || completes
			reachable = reachable && !isAlways(arm.Condition, true)
		}
		if s.Else != nil {
			reachable = r.walk(s.Else, reachable)
		}
		return completes || reachable
	case *Loop:
		body := &reachability{trustsProgram: r.trustsProgram}
		reachesTest := body.walk(s.Body, reachable) || body.continues || reachable && !s.TestLast
		return body.breaks || reachesTest && s.Condition != nil && !isAlways(s.Condition, true)
	case *Switch:
		body, fallsThrough := &reachability{trustsProgram: r.trustsProgram}, false
		for _, each := range s.Cases {
			fallsThrough = body.walk(each.Body, fallsThrough || reachable && (each.Default || len(each.Values) > 0))
		}
		r.continues = r.continues || body.continues
		return body.breaks || fallsThrough || reachable && !r.isExhaustive(s)
	case *Evaluate:
		call, isCall := s.Expr.(*Call)
		isAssertion := isCall && call.Function != nil && call.Function.Library && call.Function.Name == "__assert"
		return reachable && (!r.trustsProgram || !isAssertion || !isAlways(call.Arguments[0], false))
	case *Break:
		r.breaks = r.breaks || reachable
		return false
	case *Continue:
		r.continues = r.continues || reachable
		return false
	case *Return, *Goto:
		return false
	case *Label:
		return true
	}
	return reachable
}

// isAlways reports whether condition is a constant with that value in every lane.
func isAlways(condition Expr, value bool) bool {
	k, ok := condition.(*Const)
	return ok && !slices.ContainsFunc(k.Bits, func(bits uint64) bool { return (bits != 0) != value })
}

func (r *reachability) isExhaustive(s *Switch) bool {
	covered := map[uint32]bool{}
	for _, each := range s.Cases {
		if each.Default {
			return true
		}
		for _, value := range each.Values {
			covered[uint32(value)] = true
		}
	}
	conversion, ok := s.Value.(*Convert)
	return r.trustsProgram && ok && conversion.Operand.Type().Kind == types.Enum &&
		!slices.ContainsFunc(conversion.Operand.Type().Enum.Enumerators, func(e types.Enumerator) bool { return !covered[e.Value] })
}
