// This file checks the statements that jump: break, continue, return, throw, and defer, which they
// may not leave.

package check

import (
	"cmp"
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

// jumps is where control can go from the statement being checked.
type jumps struct {
	targets   []target  // innermost last
	handlers  []handler // innermost last
	isInDefer bool
}

type target struct {
	stmt  Stmt // a *Loop or a *Switch
	label string
}

type handler struct {
	catch  *Catch
	caught *slang.Type // nil for any
}

// inside runs check within a loop or a switch.
func (c *checker) inside(s Stmt, label string, check func()) {
	b := c.body
	b.targets = append(b.targets, target{s, label})
	check()
	b.targets = b.targets[:len(b.targets)-1]
}

func (c *checker) labeled(n *syntax.Labeled) Stmt {
	switch inner := n.Body.(type) {
	case *syntax.Loop:
		return c.loop(inner, n.Label)
	case *syntax.Switch:
		return c.switchStmt(inner, n.Label)
	case *syntax.TargetSwitch:
		return c.targetSwitch(inner, n.Label)
	}
	return c.nested(n.Body)
}

func (c *checker) breakStmt(n *syntax.Break) Stmt {
	for _, t := range slices.Backward(c.body.targets) {
		if n.Label == "" || n.Label == t.label {
			return &Break{statement{n.Pos()}, t.stmt}
		}
	}
	switch {
	case c.body.isInDefer:
		c.errorf(n.Pos(), "\"break\" cannot leave a defer")
	case n.Label != "":
		c.errorf(n.Pos(), "no loop or switch around this has the label %q", n.Label)
	default:
		c.errorf(n.Pos(), "\"break\" must be inside a loop or a switch")
	}
	return nil
}

func (c *checker) continueStmt(pos source.Pos) Stmt {
	for _, t := range slices.Backward(c.body.targets) {
		if loop, ok := t.stmt.(*Loop); ok {
			return &Continue{statement{pos}, loop}
		}
	}
	if c.body.isInDefer {
		c.errorf(pos, "\"continue\" cannot leave a defer")
	} else {
		c.errorf(pos, "\"continue\" must be inside a loop")
	}
	return nil
}

func (c *checker) returnStmt(n *syntax.Return) Stmt {
	pos, f := n.Pos(), c.body.function
	if c.body.isInDefer {
		c.errorf(pos, "\"return\" cannot leave a defer")
	}
	if n.Value == nil {
		if f.Result = cmp.Or(f.Result, c.u.Void); c.body.made != nil {
			return c.returnMade(pos)
		}
		if f.Result != c.u.Void && f.Result != c.u.Invalid {
			c.errorf(pos, "the function %q must return %s", f.Name, f.Result)
		}
		return &Return{statement: statement{pos}}
	}
	x := c.expr(n.Value)
	switch {
	case c.body.returnsLValue:
		return c.returnLValue(pos, x)
	case f.Result == nil: // the first return of a lambda
		x = c.asValue(x)
		f.Result = x.typ
	case c.body.lambda != nil && x.isValue() && f.Result != c.u.Invalid && !c.same(x.typ, f.Result):
		x = c.fail(x.pos, "this lambda returns %s elsewhere, and %s here", f.Result, x.typ)
	}
	if f.Result != c.u.Void {
		return &Return{statement{pos}, c.coerce(x, f.Result)}
	}
	if x.isValid() && (!x.isValue() || x.typ != c.u.Void) {
		c.errorf(x.pos, "the function %q returns void, so \"return\" takes no value", f.Name)
		return nil
	}
	return c.block(pos, c.evaluate(c.load(x)), &Return{statement: statement{pos}})
}

// returnLValue returns from a ref accessor, whose result takes the layout of the lvalue.
func (c *checker) returnLValue(pos source.Pos, x *operand) Stmt {
	f := c.body.function
	address := c.addressOf(x.pos, x)
	if address.isValid() && f.Result != c.u.Invalid && c.same(address.typ.Args[0], f.Result.Args[0]) && f.Result.Args[1] == c.u.Void {
		f.Result = address.typ
	}
	return &Return{statement{pos}, c.coerce(address, f.Result)}
}

func (c *checker) deferStmt(n *syntax.Defer) Stmt {
	outer := c.body.jumps
	c.body.jumps = jumps{isInDefer: true}
	defer func() { c.body.jumps = outer }()
	return &Defer{statement{n.Pos()}, c.nested(n.Body)}
}

func (c *checker) throwStmt(n *syntax.Throw) Stmt {
	x := c.asValue(c.expr(n.Value))
	if !x.isValid() {
		return nil
	}
	if throws := c.body.function.Throws; throws != nil && c.findHandler(x.typ) == nil && c.converts(x, throws) {
		x = c.valueOf(c.coerce(x, throws))
	}
	return &Throw{statement{n.Pos()}, c.load(x), c.handlerFor(n.Pos(), x.typ)}
}

func (c *checker) findHandler(thrown *slang.Type) *Catch {
	for _, h := range slices.Backward(c.body.handlers) {
		if h.caught == nil || h.caught == c.u.Invalid || c.same(h.caught, thrown) {
			return h.catch
		}
	}
	return nil
}

// handlerFor returns what catches an error that is thrown at pos, or nil if the function throws it on.
func (c *checker) handlerFor(pos source.Pos, thrown *slang.Type) *Catch {
	if c.body == nil {
		return nil
	}
	switch catch, throws := c.findHandler(thrown), c.body.function.Throws; {
	case catch != nil || thrown == c.u.Invalid || throws == c.u.Invalid:
		return catch
	case c.body.isInDefer:
		c.errorf(pos, "an error cannot leave a defer")
	case throws == nil:
		c.errorf(pos, "no handler catches the error %s, and the function does not say \"throws %s\"", thrown, thrown)
	case !c.same(throws, thrown):
		c.errorf(pos, "no handler catches the error %s, and the function throws %s", thrown, throws)
	}
	return nil
}

// doCatch gives each handler a Catch, with the first innermost.
func (c *checker) doCatch(n *syntax.DoCatch) Stmt {
	b := c.body
	outer := b.handlers
	catches := make([]*Catch, len(n.Catches))
	for i, written := range slices.Backward(n.Catches) {
		h := handler{catch: &Catch{statement: statement{written.Pos()}}}
		if written.Param != nil && written.Param.Type != nil {
			c.checkAnnotations(written.Param, onLocal)
			h.catch.Error = c.declaredVariable(written.Param, c.typeOf(written.Param.Type))
			h.caught = h.catch.Error.Type
		}
		catches[i], b.handlers = h.catch, append(b.handlers, h)
	}
	guarded := c.nested(n.Body)
	b.handlers = outer
	for i, catch := range catches {
		c.openScope()
		if catch.Error != nil {
			c.declareLocal(catch.Error)
		}
		catch.Body, catch.Handling = guarded, c.nested(n.Catches[i].Body)
		c.closeScope()
		guarded = c.block(n.Pos(), catch)
	}
	return guarded
}
