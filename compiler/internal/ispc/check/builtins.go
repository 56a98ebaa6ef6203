// This file has the names that the language itself provides. It turns print, assert, new and delete
// into calls of the library's runtime functions.

package check

import (
	"fmt"
	"math"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/ispc/syntax"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
)

func (c *checker) declareBuiltins() {
	lanes := make([]uint64, c.Lanes)
	for i := range lanes {
		lanes[i] = uint64(i)
	}
	c.library.set("programIndex", &symbol{constant: newConst(source.Pos{}, types.Basic(types.Int32, types.Varying), lanes...)})
	c.library.set("programCount", &symbol{constant: newConst(source.Pos{}, uniform(types.Int32), uint64(c.Lanes))})
}

// builtinCall checks a call of a built-in function. It returns nil for any other call.
func (c *checker) builtinCall(e *syntax.Call) Expr {
	name, ok := e.Callee.(*syntax.Name)
	if !ok || !isBuiltinFunction(name.Name) || c.lookup(name.Name) != nil {
		return nil
	}
	if name.Name == "print" {
		return c.print(e)
	}
	if len(e.Arguments) != 1 {
		c.errorf(e.Pos(), "%q takes 1 argument, but the call passes %d", name.Name, len(e.Arguments))
		return bad(e.Pos())
	}
	if name.Name == "alloca" {
		size := c.convert(c.value(e.Arguments[0]), uniform(types.Uint32), `the size for "alloca"`)
		return &Alloca{valueAt(e.Pos(), types.PointerTo(uniform(types.Void), types.Uniform)), size}
	}
	condition := c.condition(e.Arguments[0])
	if name.Name == "assume" || c.DisableAssertions {
		return effects(e.Pos())
	}
	return c.assert(e, condition)
}

func isBuiltinFunction(name string) bool {
	return name == "print" || name == "assert" || name == "assume" || name == "alloca"
}

// effects evaluates a list of expressions, and has no value.
func effects(pos source.Pos, list ...Expr) *Sequence {
	return &Sequence{value: valueAt(pos, uniform(types.Void)), Effects: list}
}

func (c *checker) assert(e *syntax.Call, condition Expr) Expr {
	var written strings.Builder
	for i, token := range e.Tokens {
		if token.SpaceBefore && i > 0 {
			written.WriteByte(' ')
		}
		written.WriteString(token.Text)
	}
	location := e.Pos().Place()
	message, length := c.text(e.Pos(), fmt.Sprintf("%s:%d:%d: assertion failed: %s\n", location.File, location.Line, location.Column, &written))
	return c.callLibrary(e.Pos(), "__assert", condition, message, length)
}

// text puts a string in a global, and returns its address and its length.
func (c *checker) text(pos source.Pos, text string) (address, length Expr) {
	if c.isCheckingUninstantiated() {
		return bad(pos), bad(pos)
	}
	character := uniform(types.Uint8).AsConst()
	v := c.texts[text]
	if v == nil {
		v = &Variable{Name: "text", Pos: pos, Type: types.ArrayOf(character, len(text)), Synthetic: true}
		bytes := make([]Expr, len(text))
		for i := range bytes {
			bytes[i] = newConst(pos, character, uint64(text[i]))
		}
		v.Initial = &Aggregate{valueAt(pos, v.Type), bytes}
		c.addHiddenGlobal(v, libraryPrefix+"text")
		c.texts[text] = v
	}
	return &StaticAddress{value: valueAt(pos, types.PointerTo(character, types.Uniform)), Variable: v},
		newConst(pos, uniform(types.Uint32), uint64(len(text)))
}

func (c *checker) print(e *syntax.Call) Expr {
	pos := e.Pos()
	var format *syntax.String
	if len(e.Arguments) > 0 {
		format, _ = e.Arguments[0].(*syntax.String)
	}
	if format == nil {
		c.errorf(pos, `the first argument of "print" must be a string`)
		return bad(pos)
	}
	segments := strings.Split(format.Text, "%")
	if len(segments) != len(e.Arguments) {
		c.errorf(pos, "the format of \"print\" has a %% for %s, but the call passes %d", plural(len(segments)-1, "value"), len(e.Arguments)-1)
		return bad(pos)
	}
	// The values come first, as working one out may print something too.
	var values bindings
	var calls []Expr
	for i, segment := range segments {
		if i > 0 {
			calls = append(calls, c.printValue(values.bind(c.value(e.Arguments[i]))))
		}
		if segment != "" {
			address, length := c.text(pos, segment)
			calls = append(calls, c.callLibrary(pos, "__print_text", address, length))
		}
	}
	return values.around(effects(pos, append(calls, c.callLibrary(pos, "__print_flush"))...))
}

func (c *checker) printValue(e Expr) Expr {
	switch t := e.Type(); {
	case isInvalid(t):
	case t.Kind.IsAtomic():
		return c.callLibrary(e.Pos(), "__print_value", e)
	case t.Kind == types.Enum:
		return c.callLibrary(e.Pos(), "__print_value", withKind(e, types.Int32))
	case t.Kind == types.Pointer:
		return c.callLibrary(e.Pos(), "__print_pointer", blockAddress(e))
	default:
		c.errorf(e.Pos(), `"print" takes numbers, bools, enums and pointers, not %q`, t)
	}
	return bad(e.Pos())
}

// heapAlignment is that of the blocks from the library's __alloc.
const heapAlignment = 64

func (c *checker) allocation(e *syntax.New) Expr {
	pos, v := e.Pos(), variabilityOf(!e.Uniform)
	t := c.typeName(e.Type).Resolve(types.Uniform)
	size, ok := c.sizeOf(t, pos, `"new"`)
	if !ok {
		return bad(pos)
	}
	if align := c.layout.Of(t).Align; align > heapAlignment {
		c.warnf(pos, `"new" aligns to %d bytes, but %q is aligned to %d`, heapAlignment, t, align)
	}
	var values bindings
	counter := types.Basic(types.Uint32, v)
	var bytes Expr = newConst(pos, counter, uint64(size))
	if e.Count != nil {
		count := values.bind(c.convert(c.value(e.Count), counter, `the count for "new"`))
		if isInvalid(count.Type()) {
			return count
		}
		// A size that would wrap around requests all of memory instead, and so gets NULL.
		fits := newBinary(pos, LessEqual, count, newConst(pos, counter, uint64(math.MaxUint32/max(1, size))))
		bytes = newConditional(pos, fits, newBinary(pos, Multiply, count, bytes), newConst(pos, counter, math.MaxUint32))
	}
	address := c.callLibrary(pos, "__alloc", bytes)
	pointer := coerce(coerce(address, types.PointerTo(uniform(types.Void), v)), types.PointerTo(t, v))
	if e.Initializer == nil || isInvalid(pointer.Type()) {
		return values.around(pointer)
	}
	pointer = values.bind(pointer)
	object := newDereference(pos, pointer)
	initial := c.initializer(c.loadedType(object), e.Initializer, `the initializer for "new"`)
	store := &Assign{value: valueAt(pos, initial.Type()), LValue: object, Value: initial}
	ifAllocated := &Conditional{valueAt(pos, uniform(types.Void)), c.truth(pointer, `"new"`), effects(pos, store), effects(pos)}
	return values.around(&Sequence{valueAt(pos, pointer.Type()), []Expr{ifAllocated}, pointer})
}

func (c *checker) deletion(e *syntax.Delete) Expr {
	pointer := c.value(e.Pointer)
	if pointer.Type().Kind == types.Pointer {
		return c.callLibrary(e.Pos(), "__free", blockAddress(pointer))
	}
	if !isInvalid(pointer.Type()) {
		c.errorf(e.Pos(), `"delete" takes a pointer, not %q`, pointer.Type())
	}
	return bad(e.Pos())
}
