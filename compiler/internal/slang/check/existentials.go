// This file checks values whose type is an interface, Optional, and "is" and "as".

package check

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

// open returns what an interface-typed value holds, as a value of a type about which only its
// conformance is known. It returns any other operand as it is. Each use of one variable gives the
// same type, so that x.take(x.make()) works.
func (c *checker) open(x *operand) *operand {
	if !x.isValue() || x.typ.Kind != slang.Interface {
		return x
	}
	base := c.asLValue(x)
	owner := newVariable(x.pos, "", x.typ)
	if v, ok := base.(*VariableLValue); ok && len(v.Arguments) == 0 {
		owner = v.Variable
	}
	witness := c.u.Declared(slang.Opened, owner, nil, x.typ, nil)
	opened := &OpenedLValue{lvalueAt(x.pos, c.u.SubjectOf(witness)), base, owner, witness}
	if v, ok := base.(*VariableLValue); !ok || v.Variable != owner {
		owner.Origin = opened
	}
	return c.projectLValue(x, opened)
}

// pinOpenedType returns the type and the first value, which may be nil, of a local. If the type comes from
// opening a variable, it must not change when that is assigned, so it is taken from a copy.
func (c *checker) pinOpenedType(pos source.Pos, t *slang.Type, initial Expr) (*slang.Type, Expr) {
	var before []Stmt
	copies := map[*slang.Term]*slang.Term{}
	t = c.u.Substitute(t, func(term *slang.Term) *slang.Term {
		if v, ok := term.Decl.(*Variable); ok && v.Name != "" && copies[term] == nil {
			kept := newVariable(pos, "", v.Type)
			before = append(before, &Declare{statement{pos}, kept, c.read(c.variableLValue(pos, v))})
			copies[term] = c.u.Reopened(term, kept)
		}
		return copies[term]
	})
	if before != nil && initial == nil {
		initial = c.zero(pos, t)
	}
	return t, c.sequence(initial, before...)
}

func dependsOnOpened(t *slang.Term) bool {
	return t.IsOpen() && t.Mentions(func(part *slang.Term) bool { return part.Kind == slang.Opened })
}

// checkNotOpened reports a type that would leave the function that opened an interface value.
func (c *checker) checkNotOpened(pos source.Pos, t *slang.Type, what string) bool {
	if dependsOnOpened(t) {
		c.errorf(pos, "%s a value whose type depends on the concrete type of an interface value", what)
		return false
	}
	return true
}

// openAll opens a value, or each element of a spread.
func (c *checker) openAll(x *operand) *operand {
	if x.kind != spreadOperand {
		return c.open(x)
	}
	opened := make([]*operand, len(x.elements))
	for i, element := range x.elements {
		opened[i] = c.open(element)
	}
	return c.spread(x.pos, opened)
}

func (c *checker) convertToInterface(x *operand, to *slang.Type) (Expr, int) {
	cost := costToBase
	inner := c.open(x)
	witness := c.conform(inner.typ, to)
	if witness == nil && isLibraryType(to, functionInterface) {
		if inner = c.convertLambdaResult(x, to); inner != nil {
			witness, cost = c.conform(inner.typ, to), costConstructor
		}
	}
	if witness == nil {
		return nil, 0
	}
	return &MakeExistential{valueAt(x.pos, to), c.detachIntoInterface(to, inner), witness}, cost
}

func isOptional(t *slang.Type) bool { return t.Kind == slang.Struct && isLibraryType(t, "Optional") }

func (c *checker) optionalOf(pos source.Pos, t *slang.Type) *slang.Type {
	return c.libraryType(pos, "Optional", t)
}

// some returns an Optional that has a value.
func (c *checker) some(optional *slang.Type, e Expr) Expr {
	return &Make{valueAt(e.Pos(), optional), []Expr{e, c.known(e.Pos(), c.u.BoolConstant(true))}}
}

func (c *checker) convertToOptional(x *operand, to *slang.Type) (Expr, int) {
	pos := x.pos
	if e, cost := c.convert(x, to.Args[0]); e != nil {
		return c.some(to, e), cost + costWrap
	}
	if isLibraryType(x.typ, "Conditional") {
		x = c.call(pos, c.member(pos, x, "get"), nil)
	}
	if !isOptional(x.typ) {
		return nil, 0
	}
	keep, kept := c.temporary(c.load(x))
	e, cost := c.convert(c.member(pos, kept, "value"), to.Args[0])
	if e == nil {
		return nil, 0
	}
	return c.sequence(c.choose(pos, to, c.load(c.member(pos, kept, "hasValue")), c.some(to, e), c.zero(pos, to)), keep), cost + costToScalar
}

// compareWithNone checks x == none and x != none.
func (c *checker) compareWithNone(pos source.Pos, op string, x *operand) *operand {
	if !x.isValue() || !isOptional(x.typ) {
		return c.fail(pos, "only an Optional can be compared with none, not %s", x)
	}
	hasValue := c.load(c.member(pos, x, "hasValue"))
	if op == "==" {
		hasValue = c.math(pos, c.u.Bool, ir.Not, hasValue)
	}
	return c.valueOf(hasValue)
}

// typeTest checks "x is T" and "x as T".
func (c *checker) typeTest(pos source.Pos, op string, x *operand, target *slang.Type) *operand {
	if x.kind != typeOperand || op == "as" {
		x = c.asValue(x)
	}
	if !x.isValid() || target == c.u.Invalid {
		return c.invalid(pos)
	}
	var before []Stmt
	if x.isValue() && (op == "as" || x.constant == nil) {
		keep, kept := c.temporary(c.load(x))
		before, x = []Stmt{keep}, kept
	}
	if x.isValue() && x.typ.Kind == slang.Interface && target.Kind != slang.Interface && !target.IsOpen() && c.conform(target, x.typ) == nil {
		c.warnf(pos, "%s does not conform to %s, so this never succeeds", target, x.typ)
	}
	x = c.open(x)
	isMatch := c.isA(pos, x.typ, target)
	if x.isValue() && isMatch == c.u.BoolConstant(false) && target.Kind != slang.Interface && c.isA(pos, target, x.typ) == isMatch {
		return c.fail(pos, "a value of type %s is never of type %s", x.typ, target)
	}
	if op == "is" {
		if dependsOnOpened(isMatch) || hasEffects(before) {
			return c.valueOf(c.sequence(c.known(pos, isMatch), before...))
		}
		return c.constant(pos, isMatch)
	}
	optional := c.optionalOf(pos, target)
	if isMatch == c.u.BoolConstant(false) || isMatch == c.u.Invalid {
		return c.valueOf(c.sequence(c.zero(pos, optional), before...))
	}
	var converted Expr = &Reinterpret{valueAt(pos, target), c.load(x)}
	if isMatch == c.u.BoolConstant(true) || target.Kind == slang.Interface {
		converted = c.coerce(x, target)
	}
	return c.valueOf(c.sequence(c.choose(pos, optional, c.known(pos, isMatch), c.some(optional, converted), c.zero(pos, optional)), before...))
}

// hasEffects reports whether the declaration of a temporary does more than read a variable.
func hasEffects(before []Stmt) bool {
	if len(before) == 0 {
		return false
	}
	load, ok := before[0].(*Declare).Value.(*Load)
	if ok {
		_, ok = load.LValue.(*VariableLValue)
	}
	return !ok
}

// isA returns the constant that says whether a value of type t is a target.
func (c *checker) isA(pos source.Pos, t, target *slang.Type) *slang.Term {
	if target.Kind == slang.Interface {
		switch w := c.conform(t, target); {
		case w == nil && isAbstract(t):
			return c.fail(pos, "whether %s conforms to %s can only be tested after \"where optional\"", t, target).typ
		case w == nil || dependsOnOpened(w):
			return c.u.BoolConstant(w != nil)
		default:
			c.scope.tested = append(c.scope.tested, rootWitness(w))
			return c.u.Operate(ir.HasWitness, c.u.Bool, rootWitness(w))
		}
	}
	for base := t; base != nil; base = c.baseStruct(base) {
		if c.same(base, target) {
			return c.u.BoolConstant(true)
		}
	}
	if !t.IsOpen() && !target.IsOpen() {
		return c.u.BoolConstant(false)
	}
	return c.u.Operate(ir.SameType, c.u.Bool, t, target)
}

// rootWitness returns the witness that one for a base interface comes from.
func rootWitness(w *slang.Term) *slang.Term {
	for w.Kind == slang.Lookup && w.Subject == w.Args[0].Subject {
		w = w.Args[0]
	}
	return w
}
