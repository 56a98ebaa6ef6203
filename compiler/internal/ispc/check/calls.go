// This file checks calls and launches.

package check

import (
	"fmt"
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/ispc/syntax"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
)

func anyInvalid(operands ...operand) bool {
	return slices.ContainsFunc(operands, func(x operand) bool { return isInvalid(x.typ) })
}

func (c *checker) operands(list []syntax.Expr) []operand {
	operands := make([]operand, len(list))
	for i, e := range list {
		operands[i] = c.operand(e)
	}
	return operands
}

func (c *checker) callExpr(e *syntax.Call) operand {
	if built := c.builtinCall(e); built != nil {
		return rvalue(built)
	}
	call := c.call(e)
	if call != nil && call.signature().Task {
		c.errorf(e.Pos(), `a task must be started with "launch"`)
		return badOperand(e.Pos())
	}
	return c.resultOf(e.Pos(), call)
}

func (e *Call) signature() *types.Signature {
	if e.Function != nil {
		return e.Function.signature()
	}
	return e.Pointer.Type().Elem.Signature
}

// resultOf returns what a call, which is nil after an error, produces.
func (c *checker) resultOf(pos source.Pos, call *Call) operand {
	switch {
	case call == nil:
		return badOperand(pos)
	case call.signature().Result.Kind == types.Reference:
		return referent(call)
	case call.typ.Kind == types.Struct:
		if _, ok := c.sizeOf(call.typ, pos, "this call"); !ok {
			return badOperand(pos)
		}
	}
	return rvalue(call)
}

// call returns nil after an error.
func (c *checker) call(e *syntax.Call) *Call {
	if name, ok := e.Callee.(*syntax.Name); ok {
		c.callee = name.Name
	}
	callee, arguments := c.operand(e.Callee), c.operands(e.Arguments)
	c.recordCall(e, callee, arguments)
	switch {
	case isInvalid(callee.typ) || anyInvalid(arguments...):
		return nil
	case callee.overloads != nil:
		return c.callFunction(e.Pos(), c.resolve(e.Pos(), callee.overloads, arguments), arguments)
	}
	pointer := c.load(callee)
	if !pointer.Type().IsPointerTo(types.Function) {
		c.errorf(e.Pos(), "only a function or a pointer to one can be called, not %q", callee.typ)
		return nil
	}
	t := pointer.Type().Elem
	result := stored(t.Signature.Result)
	if pointer.Type().IsVarying() && result.Kind != types.Void && !result.IsVarying() {
		c.errorf(e.Pos(), "a call through a varying pointer cannot return %q, as each lane may call a different function", t.Signature.Result)
		return nil
	}
	if converted, ok := c.arguments(e.Pos(), t, nil, arguments); ok {
		return &Call{value: valueAt(e.Pos(), result), Pointer: pointer, Arguments: converted}
	}
	return nil
}

func (c *checker) callOverloaded(pos source.Pos, set *overloads, arguments []operand) operand {
	if anyInvalid(arguments...) {
		return badOperand(pos)
	}
	return c.resultOf(pos, c.callFunction(pos, c.resolve(pos, set, arguments), arguments))
}

func (c *checker) callFunction(pos source.Pos, f *Function, arguments []operand) *Call {
	if f == nil {
		return nil
	}
	c.use(f, pos)
	if converted, ok := c.arguments(pos, f.Type, f, arguments); ok {
		return &Call{value: valueAt(pos, stored(f.signature().Result)), Function: f, Arguments: converted}
	}
	return nil
}

// use notes that a function is called or has its address taken.
func (c *checker) use(f *Function, pos source.Pos) {
	c.request(f, pos)
	if found := f.declared.attributes; found.deprecated {
		c.warnf(pos, "%q is deprecated%s", f.Name, found.deprecation)
	}
	if f.ExternalOnly {
		c.errorf(pos, "%q is external_only, so ISPC code cannot use it", f.Name)
	}
}

// arguments passes the given operands to a function of type t, which is f if that is known.
func (c *checker) arguments(pos source.Pos, t *types.Type, f *Function, supplied []operand) ([]Expr, bool) {
	parameters, callee := t.Signature.Parameters, "the function"
	converted := getDefaults(t.Signature)
	if f != nil {
		copy(converted, f.declared.defaults)
		callee = quote(f.Name)
	}
	if len(supplied) > len(parameters) || slices.Contains(converted[len(supplied):], nil) {
		c.errorf(pos, "%s takes %s, but the call passes %d", callee, plural(len(parameters), "argument"), len(supplied))
		return nil, false
	}
	ok := true
	for i, x := range supplied {
		converted[i] = c.argument(x, parameters[i].Type, fmt.Sprintf("argument %d of %s", i+1, callee))
		ok = ok && !isInvalid(converted[i].Type())
	}
	return converted, ok
}

func (c *checker) argument(x operand, parameter *types.Type, context string) Expr {
	if parameter.Kind == types.Reference {
		switch {
		case x.lvalue != nil && x.lvalue.Varying() && !parameter.Const:
		case !canRefer(parameter.Elem, x.typ):
			c.errorf(x.pos, "%s has type %q, which %q cannot refer to", context, x.typ, parameter)
			return bad(x.pos)
		case x.lvalue == nil:
			// Unlike in C++, any reference parameter accepts a value that has no address.
			return addressOf(newTemporary(c.load(x)))
		}
	}
	return c.initialValue(parameter, x, context)
}

func (c *checker) launch(e *syntax.Launch) Expr {
	launch := &Launch{value: valueAt(e.Pos(), uniform(types.Void))}
	for i := range launch.Counts {
		launch.Counts[i] = newConst(e.Pos(), uniform(types.Int32), 1)
		if i < len(e.Counts) {
			launch.Counts[i] = c.convert(c.value(e.Counts[i]), uniform(types.Int32), "the number of tasks")
		}
	}
	switch launch.Call = c.call(e.Call); {
	case launch.Call == nil:
	case !launch.Call.signature().Task:
		c.errorf(e.Call.Pos(), `only a function declared with "task" can be launched`)
	case launch.Call.Pointer != nil && launch.Call.Pointer.Type().IsVarying():
		c.errorf(e.Call.Pos(), "a task can be launched through a uniform pointer only")
	default:
		return launch
	}
	return bad(e.Pos())
}
