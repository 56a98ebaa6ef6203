// This file checks expressions: it hands each kind to its own file, and does names and literals.

package check

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

func (c *checker) expr(node syntax.Expr) *operand {
	pos := node.Pos()
	switch n := node.(type) {
	case *syntax.Name:
		return c.name(n, false)
	case *syntax.IntLiteral:
		return c.literal(pos, c.u.Integer(c.builtinType(n.Type), n.Value))
	case *syntax.FloatLiteral:
		return c.literal(pos, c.real(c.builtinType(n.Type), n.Value))
	case *syntax.BoolLiteral:
		return c.constant(pos, c.u.BoolConstant(n.Value))
	case *syntax.StringLiteral:
		c.recordString(n)
		return c.valueOf(&Text{valueAt(pos, c.u.String), n.Value})
	case *syntax.None:
		return &operand{kind: noneOperand, pos: pos, typ: c.u.Void}
	case *syntax.NullPtr:
		return &operand{kind: nullOperand, pos: pos, typ: c.u.Void}
	case *syntax.InitList:
		return c.list(n)
	case *syntax.Paren:
		return c.expr(n.X)
	case *syntax.Tuple:
		return c.tuple(pos, c.arguments(n.Elements))
	case *syntax.Member:
		return c.memberExpr(n)
	case *syntax.Specialize:
		return c.specializeExpr(n)
	case *syntax.Call:
		return c.callExpr(n)
	case *syntax.Index:
		return c.indexExpr(n, c.expr(n.X))
	case *syntax.Unary:
		return c.unaryExpr(n)
	case *syntax.Binary:
		return c.chain(n)
	case *syntax.Assign:
		return c.assignExpr(n)
	case *syntax.Conditional:
		return c.conditional(pos, c.expr(n.Condition), c.expr(n.Then), c.expr(n.Else))
	case *syntax.Cast:
		return c.cast(pos, c.expr(n.X), c.typeOf(n.Type))
	case *syntax.Ambiguous:
		return c.expr(n.Resolve(c.isType))
	case *syntax.Lambda:
		return c.lambdaExpr(n)
	case *syntax.PointerType:
		return c.typeOperand(pos, c.u.PointerTo(c.typeOf(n.Pointee)))
	case *syntax.FuncType:
		return c.typeOperand(pos, c.functionType(n))
	case *syntax.ModifiedType:
		c.checkModifierSites(pos, n.Modifiers, onType)
		return c.typeExpr(n.Type)
	case *syntax.SPIRVAssembly:
		return c.spirvAssembly(n)
	}
	return c.invalid(pos)
}

func (c *checker) literal(pos source.Pos, term *slang.Term) *operand {
	x := c.constant(pos, term)
	x.isLiteral = true
	return x
}

func (c *checker) list(n *syntax.InitList) *operand {
	elements := c.arguments(n.Elements)
	if !allValid(elements) {
		return c.invalid(n.Pos())
	}
	return &operand{kind: listOperand, pos: n.Pos(), typ: c.u.Void, elements: elements}
}

// name checks a name that stands alone. With expectsType, a variable does not hide a type.
func (c *checker) name(n *syntax.Name, expectsType bool) *operand {
	record(c, n.Pos(), n.Name, nameFact{})
	pos, from := n.Pos(), c.scope
	if n.Global && !from.module.isLibrary {
		from = from.module.scope
	}
	if n.Name == "This" && (expectsType || !c.isLocalName(n.Name)) {
		if owner := c.scope.owner; owner != nil && owner.typ != nil {
			return c.typeOperand(pos, selfType(owner))
		}
		return c.fail(pos, "\"This\" cannot be used outside a type")
	}
	if n.Name == receiverName {
		return c.this(pos)
	}
	if kind, ok := scalarKinds[n.Name]; ok && expectsType {
		return c.typeOperand(pos, c.u.Scalar(kind))
	}
	if found := c.lookup(n.Name, from, expectsType); len(found) > 0 {
		return c.refer(pos, found, nil)
	}
	if t := c.builtinType(n.Name); t != nil {
		return c.typeOperand(pos, t)
	}
	if isBuiltinGeneric(n.Name) {
		return &operand{kind: genericOperand, pos: pos, typ: c.u.Void, name: n.Name}
	}
	if expectsType {
		return c.name(n, false)
	}
	return c.undeclared(pos, n.Name)
}

func (c *checker) isLocalName(name string) bool {
	for s := c.scope; s != nil && s.namespace == nil && !s.showsMembers; s = s.parent {
		if s.names[name] != nil {
			return true
		}
	}
	return false
}

// receiverEntity returns the "this" that is in scope, or nil.
func (c *checker) receiverEntity() *entity {
	for s := c.scope; s != nil && !s.showsMembers; s = s.parent {
		if found := s.names[receiverName]; found != nil {
			return found[0]
		}
	}
	return nil
}

func (c *checker) this(pos source.Pos) *operand {
	if e := c.receiverEntity(); e != nil {
		return c.local(pos, e)
	}
	return c.fail(pos, "there is no \"this\" outside a method, or in a static one")
}

// refer returns what some declarations of one name stand for. Members are those of the receiver,
// which if it is nil is "this".
func (c *checker) refer(pos source.Pos, found []reference, receiver *operand) *operand {
	record(c, pos, found[0].entity.name, useFact{found})
	r := found[0]
	e := r.entity
	if e.overloads() {
		return &operand{kind: overloadsOperand, pos: pos, typ: c.u.Void, name: e.name, references: found, receiver: receiver}
	}
	if !c.checkAccess(pos, e) || !c.checkUnambiguous(pos, found) {
		return c.invalid(pos)
	}
	c.checkUse(pos, r)
	switch e.kind {
	case localEntity:
		return c.local(pos, e)
	case variableEntity:
		return c.global(pos, r)
	case bufferFieldEntity:
		return c.member(pos, c.global(pos, reference{entity: e.parent}), e.name)
	case fieldEntity:
		return c.field(pos, r, receiver)
	case propertyEntity:
		if !c.requireHeader(e, pos) {
			return c.invalid(pos)
		}
		return c.property(pos, r, r.outer, receiver, nil)
	case caseEntity:
		return c.enumCase(pos, r)
	case namespaceEntity:
		return &operand{kind: namespaceOperand, pos: pos, typ: c.u.Void, name: e.name, references: found}
	case parameterEntity:
		if e.constant.IsValue() {
			return c.constant(pos, e.constant)
		}
		return c.typeOperand(pos, e.constant)
	case associatedEntity:
		if !e.inInterface() {
			return c.fail(pos, "only an interface can have an associated type")
		}
		return c.typeOperand(pos, c.u.Lookup(r.witness(), e.name, nil, nil))
	}
	if written := e.node.Head().Generic; written != nil && len(written.Params) > 0 {
		return &operand{kind: genericOperand, pos: pos, typ: c.u.Void, name: e.name, references: found}
	}
	return c.typeOperand(pos, c.specializeType(pos, r, nil))
}

func (c *checker) checkAccess(pos source.Pos, e *entity) bool {
	if c.canAccess(e) {
		return true
	}
	if e.visibility == private {
		c.errorf(pos, "%q is private to %s", e.name, e.owner().typ)
	} else {
		c.errorf(pos, "%q is not public in the module that declares it", e.name)
	}
	c.notef(e.pos, "it is declared here")
	return false
}

func (c *checker) checkUnambiguous(pos source.Pos, found []reference) bool {
	if len(found) < 2 || found[0].distance != found[1].distance || c.definitionOf(found[0].entity) == c.definitionOf(found[1].entity) {
		return true
	}
	c.errorf(pos, "%q is ambiguous", found[0].entity.name)
	for _, r := range found {
		c.notef(r.entity.pos, "a candidate is declared here")
	}
	return false
}

func (c *checker) enumCase(pos source.Pos, r reference) *operand {
	term := c.seenFrom(r, c.caseValue(r.entity, pos))
	if c.isInCase && term != c.u.Invalid {
		term = c.u.Operate(ir.Convert, term.Type.Decl.(*Enum).Underlying, term)
	}
	return c.constant(pos, term)
}

func (c *checker) specializeExpr(n *syntax.Specialize) *operand {
	x := c.expr(n.X)
	if _, isName := n.X.(*syntax.Name); isName && x.isValue() {
		x = c.typeExpr(n.X)
	}
	args := make([]*slang.Term, len(n.Arguments))
	for i, arg := range n.Arguments {
		args[i] = c.genericArgument(arg)
	}
	switch {
	case !x.isValid() || slices.Contains(args, c.u.Invalid):
		return c.invalid(n.Pos())
	case x.kind == genericOperand:
		return c.specializeGeneric(x, c.withMatrixOrder(n, x, args))
	case x.kind == overloadsOperand:
		x.generics = args
		return x
	}
	return c.fail(n.Pos(), "%s takes no generic arguments", x)
}

func (c *checker) genericArgument(n syntax.Expr) *slang.Term {
	var x *operand
	if name, ok := n.(*syntax.Name); ok && (!c.try(func() { x = c.expr(n) }) || x.isValue() && x.constant == nil) {
		x = c.name(name, true)
	} else if !ok {
		x = c.expr(n)
	}
	return c.asTerm(x)
}

// isType settles for the parser whether something in parentheses starts a cast.
func (c *checker) isType(n syntax.Expr) bool {
	var x *operand
	c.try(func() { x = c.expr(n) })
	return x.kind == typeOperand || x.kind == genericOperand
}

// condition checks what decides a branch or a loop.
func (c *checker) condition(x *operand) Expr { return c.coerce(x, c.u.Bool) }

func (c *checker) conditional(pos source.Pos, condition, then, otherwise *operand) *operand {
	if !allValid([]*operand{condition, then, otherwise}) {
		return c.invalid(pos)
	}
	t := c.commonType(then, otherwise)
	if t == nil {
		return c.fail(pos, "the two results of \"?:\" have no type in common: %s", describeAll([]*operand{then, otherwise}))
	}
	if shape := condition.typ; shape != shape.Component() && condition.isValue() {
		c.checkVectorChoice(pos)
		t = c.u.WithComponent(shape, t.Component())
		mask := c.coerce(condition, c.u.WithComponent(shape, c.u.Bool))
		return c.valueOf(c.math(pos, t, ir.Select, mask, c.coerce(then, t), c.coerce(otherwise, t)))
	}
	return c.valueOf(c.choose(pos, t, c.condition(condition), c.coerce(then, t), c.coerce(otherwise, t)))
}

// choose returns an expression that evaluates only one of two, or a constant if all three are.
func (c *checker) choose(pos source.Pos, t *slang.Type, condition, then, otherwise Expr) Expr {
	if known, ok := c.math(pos, t, ir.Select, condition, then, otherwise).(*Const); ok {
		return known
	}
	return &Conditional{valueAt(pos, t), condition, then, otherwise}
}
