// This file implements IncrementCounter and DecrementCounter. Only HLSL has a counter in each buffer.
// For other targets, a buffer whose counter is used gets a companion shader parameter. Those come
// after all the declared parameters, whose bindings therefore do not change.

package check

import (
	"slices"

	"github.com/lanewise/lanewise/source"
)

// CounterSuffix follows a buffer's name in that of its counter, which has the buffer's position.
const CounterSuffix = "_counter"

type hiddenCounters struct {
	counters         []*Variable // in the order of their first uses
	countersByBuffer map[*Variable]*Variable
}

// callCounterMethod returns nil unless method is a counter's, and receiver is a global shader parameter.
func (c *checker) callCounterMethod(pos source.Pos, method *entity, receiver *operand) *operand {
	if !method.hasAttribute("__counter_method") || !method.inLibrary() || receiver == nil {
		return nil
	}
	c.program.DependsOnTarget = true
	buffer, isVariable := receiver.lvalue.(*VariableLValue)
	if c.Target == "hlsl" || !isVariable || buffer.Variable.Storage != Uniform {
		return nil
	}
	counter := &VariableLValue{Variable: c.findOrAddCounter(buffer.Variable)}
	counter.lvalue = lvalueAt(pos, counter.Variable.Type)
	return c.libraryCall(pos, "__apply"+method.name, nil, c.lvalueOf(counter, ""))
}

func (c *checker) findOrAddCounter(buffer *Variable) *Variable {
	if c.countersByBuffer[buffer] == nil {
		counter := &Variable{Declaration: Declaration{Name: buffer.Name + CounterSuffix, Pos: buffer.Pos}, Storage: Uniform}
		counter.Type = c.libraryType(buffer.Pos, "RWStructuredBuffer", c.u.Uint)
		c.counters, c.countersByBuffer[buffer] = append(c.counters, counter), counter
	}
	return c.countersByBuffer[buffer]
}

func (c *checker) addCounterParameters() {
	for _, counter := range c.counters {
		if index := slices.IndexFunc(c.program.Parameters, func(v *Variable) bool { return v.Name == counter.Name }); index >= 0 {
			c.errorf(c.program.Parameters[index].Pos, "the shader parameter %q has the name of a buffer's hidden counter; rename it", counter.Name)
		}
	}
	c.program.Parameters = append(c.program.Parameters, c.counters...)
}
