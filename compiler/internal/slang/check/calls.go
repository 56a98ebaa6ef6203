// This file checks calls.

package check

import (
	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

func (c *checker) callExpr(n *syntax.Call) *operand {
	if name, ok := n.Callee.(*syntax.Name); ok && isBuiltinFunction(name.Name) && len(c.lookup(name.Name, c.scope, false)) == 0 {
		return c.builtinCall(name, n.Arguments)
	}
	isTried := c.tried == n
	callee := c.expr(n.Callee)
	if name, ok := n.Callee.(*syntax.Name); ok && callee.isValue() && len(c.members(c.open(callee).typ, callOperator)) == 0 {
		if found := c.lookup(name.Name, c.scope, true); len(found) > 0 { // a variable named after its type
			callee = c.refer(name.Pos(), found, nil)
		}
	}
	result := c.call(n.Pos(), callee, c.arguments(n.Arguments))
	if callee.kind != typeOperand {
		c.checkNoDiscard(n, result)
	}
	call, ok := result.expr.(*Call)
	if ok && len(n.Arguments) > 0 {
		c.checkFormat(n, call.Callee.Function)
	}
	switch throws := ok && call.Callee.Throws != nil; {
	case throws && !isTried:
		c.errorf(n.Pos(), "%q may throw %s, so its call needs \"try\" before it", call.Callee.Function.Name, call.Callee.Throws)
	case isTried && !throws && result.isValid():
		c.errorf(n.Pos(), "\"try\" is used on a call of a function that does not throw")
	}
	return result
}

// arguments checks a list of expressions, in which a pack of known length counts as its elements.
func (c *checker) arguments(nodes []syntax.Expr) []*operand {
	args := make([]*operand, 0, len(nodes))
	for _, n := range nodes {
		if x := c.expr(n); x.isValue() && x.typ.Kind == slang.Pack {
			args = append(args, c.packElements(x)...)
		} else {
			args = append(args, x)
		}
	}
	return args
}

const callOperator = "operator()"

func (c *checker) call(pos source.Pos, callee *operand, args []*operand) *operand {
	record(c, callee.pos, "", callFact{callee, args})
	switch {
	case !callee.isValid() || !allValid(args):
		return c.invalid(pos)
	case callee.kind == typeOperand:
		return c.construct(pos, callee.typ, args)
	case callee.kind == genericOperand:
		return c.constructGeneric(pos, callee, args)
	case callee.isValue():
		object := c.open(c.unwrapped(callee))
		if found := c.members(object.typ, callOperator); len(found) > 0 {
			return c.call(pos, c.refer(pos, found, object), args)
		}
	case callee.kind == overloadsOperand && callee.name == syntax.SubscriptName:
		return c.fail(pos, "a subscript cannot be called by name; write x[i]")
	case callee.kind == overloadsOperand:
		if best := c.resolve(pos, callee, args); best != nil {
			return c.finishCall(pos, best, callee.receiver)
		}
		return c.invalid(pos)
	}
	return c.fail(pos, "%s cannot be called", callee)
}

// constructGeneric checks G(args), inferring the arguments of the generic struct G if it can.
func (c *checker) constructGeneric(pos source.Pos, generic *operand, args []*operand) *operand {
	if generic.references != nil && generic.references[0].entity.kind == structEntity && c.header(generic.references[0].entity) {
		e := generic.references[0].entity
		var signatures [][]*slang.Type
		for _, constructor := range e.members[constructorName] {
			if c.header(constructor) {
				signatures = append(signatures, c.calleeOf(constructor.function, nil).Parameters)
			}
		}
		if signatures == nil {
			signatures = make([][]*slang.Type, 1)
			for _, field := range c.fields(e) {
				signatures[0] = append(signatures[0], field.typ)
			}
		}
		for _, parameters := range signatures {
			s := c.newInference(e.inner.env, generic.references[0].outer)
			for i, arg := range args[:min(len(args), len(parameters))] {
				if arg.isValue() {
					s.unify(parameters[i], arg.typ, joinable)
				}
			}
			if len(args) <= len(parameters) && s.solve() == "" {
				return c.construct(pos, s.applyArguments(e.typ), args)
			}
		}
	}
	return c.construct(pos, c.asType(generic), args)
}

// finishCall makes the call of the overload that was chosen. The receiver may be nil.
func (c *checker) finishCall(pos source.Pos, k *candidate, receiver *operand) *operand {
	e := c.implementation(k.entity)
	if !c.isHeaderSupported(e) {
		return c.invalid(pos)
	}
	c.checkCall(pos, k)
	if result := c.callCounterMethod(pos, e, receiver); result != nil {
		return result
	}
	if e.returnsLValue { // its body says how what it points to is laid out
		c.defineFunction(e)
	}
	call := c.createCall(pos, c.calleeFor(e, k.generics))
	if hasReceiver(e.function) {
		x, this := c.receiverOf(pos, k.reference, receiver), e.function.Parameters[0]
		if !x.isValid() {
			return x
		}
		if this.Mode == InOut && x.whyReadOnly() != "" && x.kind == lvalueOperand {
			return c.fail(pos, "%q is [mutating], but its receiver is immutable: %s", e.name, x.whyReadOnly())
		}
		if this.Mode == In {
			call.Arguments = []Argument{{Value: c.load(x)}}
		} else {
			call.Arguments = []Argument{{LValue: c.asLValue(x)}}
		}
	}
	call.Arguments = append(call.Arguments, c.finishArguments(pos, k)...)
	recordPassedParameters(call)
	if call.Callee.Throws != nil {
		call.Handler = c.handlerFor(pos, call.Callee.Throws)
	}
	if e.returnsLValue {
		return c.pointee(pos, call, "")
	}
	return c.applyRequirementNoDiff(e, call)
}

// finishArguments checks that what will be assigned can be, and adds the arguments that are left out.
func (c *checker) finishArguments(pos source.Pos, k *candidate) []Argument {
	args := k.arguments
	for i, p := range k.entity.parameters {
		mode := p.variable.Mode
		if i >= len(k.operands) {
			x := c.defaultArgument(pos, k.entity, p, k.generics)
			arg, _, _ := c.pass(x, x.typ, mode)
			args = append(args, arg)
			continue
		}
		operands := []*operand{k.operands[i]}
		if k.operands[i].kind == spreadOperand {
			operands = k.operands[i].elements
		}
		for _, x := range operands {
			if why := x.whyReadOnly(); why != "" && mode != In && mode != ConstRef {
				c.errorf(x.pos, "the parameter %q needs an assignable argument: %s", p.variable.Name, why)
			}
		}
	}
	return args
}

// calleeOf returns a function with generic arguments.
func (c *checker) calleeOf(f *Function, args []*slang.Term) *Callee {
	callee := &Callee{
		Function: f, Arguments: args, Parameters: make([]*slang.Type, len(f.Parameters)),
		Result: c.substitute(f.Result, f.Generics, args), Throws: c.substitute(f.Throws, f.Generics, args),
	}
	for i, p := range f.Parameters {
		callee.Parameters[i] = c.substitute(p.Type, f.Generics, args)
	}
	return callee
}

// calleeFor is calleeOf for a declared function, which if it is a requirement is found in a witness.
func (c *checker) calleeFor(e *entity, args []*slang.Term) *Callee {
	callee := c.calleeOf(e.function, args)
	if e.inInterface() {
		n := len(e.owner().memberScope.env.params)
		callee.Witness, callee.Key, callee.Arguments = args[n-1], requirementKey(e), args[n:]
	}
	return callee
}

func (c *checker) createCall(pos source.Pos, callee *Callee) *Call {
	c.noteCall(callee.Function)
	return &Call{value: valueAt(pos, callee.Result), Callee: callee}
}

// libraryCall calls one of the library's functions, whose generic argument is t unless that is nil.
func (c *checker) libraryCall(pos source.Pos, name string, t *slang.Type, args ...*operand) *operand {
	callee := c.refer(pos, c.visible(c.libraryEntities(name)), nil)
	if t != nil {
		callee.generics = []*slang.Term{t}
	}
	return c.call(pos, callee, args)
}

// createUnsupportedValue returns a value of type t whose use is an error, if it turns out to be reachable.
func (c *checker) createUnsupportedValue(pos source.Pos, text string, t *slang.Type) *operand {
	message := c.valueOf(&Text{valueAt(pos, c.u.String), text})
	unsupportedCall := c.libraryCall(pos, "__unsupported", nil, message)
	return c.valueOf(c.sequence(c.zero(pos, t), c.evaluate(c.load(unsupportedCall))))
}
