// This file finds the inout parameters that must not be copies, because an atomic operation is done
// on them. Functions are checked in any order, so what is learned flows back to earlier callers.

package check

// recordPassedParameters records which of the current function's parameters a call passes on by pointer.
func recordPassedParameters(call *Call) {
	for i, argument := range call.Arguments {
		addCallerParameter(RootVariable(argument.LValue), call.Callee.Function.Parameters[i])
	}
}

// recordImplementation records that a call of a requirement passes its parameters on to what meets it.
func recordImplementation(required *Function, implementation *Callee) {
	if implementation == nil {
		return
	}
	for i, parameter := range required.Parameters {
		addCallerParameter(parameter, implementation.Function.Parameters[i])
	}
}

func addCallerParameter(from, to *Variable) {
	switch {
	case from == nil || from.Mode != InOut:
	case to.Mode == Ref || to.NeedsAddress:
		requireAddress(from)
	default:
		to.callerParameters = append(to.callerParameters, from)
	}
}

func requireAddress(parameter *Variable) {
	for pending := []*Variable{parameter}; len(pending) > 0; pending = pending[1:] {
		if v := pending[0]; !v.NeedsAddress {
			v.NeedsAddress, pending = true, append(pending, v.callerParameters...)
		}
	}
}

// RootVariable returns the variable that p is, or is a field or an element of; or nil.
func RootVariable(p LValue) *Variable {
	for {
		switch part := p.(type) {
		case *VariableLValue:
			return part.Variable
		case *FieldLValue:
			p = part.Base
		case *ElementLValue:
			p = part.Base
		default:
			return nil
		}
	}
}
