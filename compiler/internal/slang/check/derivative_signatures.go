// This file works out the signature of a derivative, and has what is needed to write a function
// that converts between that and shadows.

package check

import (
	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

const (
	differentiableInterface = "IDifferentiable"
	pointerInterface        = "IDifferentiablePtrType"
	differentialName        = "Differential"
	// The requirements of IDifferentiable that convert between a Differential and a shadow.
	toShadowMethod, fromShadowMethod = "__toShadow", "__fromShadow"
)

// A passing is how a parameter or a result is passed to a derivative.
type passing struct {
	typ  *slang.Type
	mode Mode
	how  pairing
}

type pairing uint8

const (
	asPrimal pairing = iota
	asPair
	asPointerPair
	// inInterface is for a value of a differentiable interface. It has a shadow, but no pair.
	inInterface
)

func (p passing) isOutput() bool { return p.mode == Out || p.mode == InOut || p.mode == Ref }

func withoutShadows(passes []passing) []bool {
	isNoDiff := make([]bool, len(passes))
	for i, p := range passes {
		isNoDiff[i] = p.how == asPrimal
	}
	return isNoDiff
}

func (c *checker) conformToLibrary(t *slang.Type, iface string) *slang.Term {
	if t.Kind == slang.Invalid || t.Kind == slang.Interface {
		return nil
	}
	return c.conform(t, c.libraryType(source.Pos{}, iface))
}

func (c *checker) pairingOf(t *slang.Type) pairing {
	switch {
	case c.conformToLibrary(t, differentiableInterface) != nil:
		return asPair
	case t.Kind == slang.Array && c.pairingOf(t.Args[0]) == inInterface,
		t.Kind == slang.Interface && c.inherits(t, c.libraryType(source.Pos{}, differentiableInterface).Decl):
		return inInterface
	case c.conformToLibrary(t, pointerInterface) != nil:
		return asPointerPair
	}
	return asPrimal
}

// passings returns that of each parameter of the function e, and last that of its result.
func (c *checker) passings(e *entity, signature *Callee) []passing {
	var passes []passing
	add := func(t *slang.Type, mode Mode, isNoDiff bool) {
		p := passing{typ: t, mode: mode}
		if !isNoDiff {
			p.how = c.pairingOf(t)
		}
		if p.how == asPointerPair && mode != In && len(passes) < len(signature.Parameters) {
			p.how = asPrimal
		}
		passes = append(passes, p)
	}
	// An accessor's result, and the value that it sets, are its property's.
	isNoDiffProperty := e.isAccessor() && saysNoDiff(e.parent.node)
	hidden := len(e.function.Parameters) - len(e.parameters)
	for i, p := range e.function.Parameters {
		switch {
		case i < hidden:
			add(signature.Parameters[i], p.Mode, hasAnyAttribute(e, "NoDiffThis"))
		case e.parameters[i-hidden].node != nil:
			add(signature.Parameters[i], p.Mode, saysNoDiff(e.parameters[i-hidden].node))
		default:
			add(signature.Parameters[i], p.Mode, isNoDiffProperty)
		}
	}
	add(signature.Result, Out, isNoDiffProperty || e.node != nil && saysNoDiff(e.node))
	return passes
}

// saysNoDiff reports whether a declaration, or the type in it, has that modifier.
func saysNoDiff(node syntax.Decl) bool {
	var t syntax.Expr
	switch n := node.(type) {
	case *syntax.VarDecl:
		t = n.Type
	case *syntax.FuncDecl:
		t = n.Result
	case *syntax.PropertyDecl:
		t = n.Type
	}
	modified, ok := t.(*syntax.ModifiedType)
	return node.Head().Modifiers.Has(syntax.NoDiff) || ok && modified.Modifiers.Has(syntax.NoDiff)
}

// hasAnyAttribute looks at a function, and at the property that it is an accessor of.
func hasAnyAttribute(e *entity, names ...string) bool {
	for _, name := range names {
		if e.hasAttribute(name) || e.isAccessor() && e.parent.hasAttribute(name) {
			return true
		}
	}
	return false
}

// A wrapper writes the body of the current function, which makes one call and converts around it.
type wrapper struct {
	*checker
	pos        source.Pos
	kind       DerivativeKind
	statements []Stmt
	later      []func() // what is done after the call
}

func (w *wrapper) parameter(name string, t *slang.Type, mode Mode) *Variable {
	if name == receiverName {
		name = "self"
	}
	return &Variable{Name: name, Pos: w.pos, Type: t, Mode: mode}
}

// derivedParameter returns what a parameter becomes in a derivative, or nil if it is left out.
func (w *wrapper) derivedParameter(p passing, original *Variable) *Variable {
	t, mode := p.typ, p.mode
	switch {
	case p.how == asPointerPair:
		t = w.libraryType(w.pos, "DifferentialPtrPair", t)
	case p.how == asPrimal && w.kind == Backward && mode == Out:
		return nil
	case p.how == asPrimal && w.kind == Backward && mode == InOut:
		mode = In
	case p.how == asPrimal:
	case w.kind == Backward && mode == Out:
		t, mode = w.differentialType(p), In
	default:
		if t = w.pairType(t); w.kind == Backward {
			mode = InOut
		}
	}
	return w.parameter(original.Name, t, mode)
}

func (w *wrapper) pairType(t *slang.Type) *slang.Type {
	if t.IsPack() {
		return w.u.Expand(w.u.Count(t), w.pairType(w.u.Element(t, w.u.Index)))
	}
	return w.libraryType(w.pos, "DifferentialPair", t)
}

// shadowMode returns how the shadow of a parameter is passed.
func (w *wrapper) shadowMode(p passing) Mode {
	if p.mode == In && (w.kind == Forward || p.how == asPointerPair) {
		return In
	}
	return InOut
}

func (w *wrapper) differentialType(p passing) *slang.Type {
	return w.normal(w.u.Lookup(w.conformToLibrary(p.typ, differentiableInterface), differentialName, nil, nil))
}

// pointerShadow converts between a pointer-like value and its Differential. Whether the two types
// are the same may not be known until they are specialized.
func (w *wrapper) pointerShadow(x *operand, to *slang.Type) *operand {
	if w.same(x.typ, to) || !x.isValid() {
		return x
	}
	message := w.valueOf(&Text{valueAt(w.pos, w.u.String), "an IDifferentiablePtrType whose Differential is another type is not supported"})
	w.add(w.libraryCall(w.pos, "static_assert", nil, w.constant(w.pos, w.u.Operate(ir.SameType, w.u.Bool, x.typ, to)), message))
	return w.valueOf(&Reinterpret{valueAt(w.pos, to), w.load(x)})
}

func (w *wrapper) named(v *Variable) *operand { return w.lvalueOf(w.variableLValue(w.pos, v), "") }

// local returns a new variable that starts as x.
func (w *wrapper) local(x *operand) *operand {
	keep, kept := w.temporary(w.load(x))
	w.statements = append(w.statements, keep)
	return kept
}

func (w *wrapper) zeroLocal(t *slang.Type) *operand { return w.local(w.valueOf(w.zero(w.pos, t))) }

func (w *wrapper) add(x *operand) { w.statements = append(w.statements, w.evaluate(w.load(x))) }

func (w *wrapper) set(to, x *operand) {
	if to.isValid() {
		w.statements = append(w.statements, w.store(to.lvalue, w.coerce(x, to.typ)))
	}
}

// pass returns a variable as an argument of Derive.
func (w *wrapper) pass(x *operand, mode Mode) Expr {
	if mode == In || !x.isValid() {
		return w.load(x)
	}
	return &AddressOf{valueAt(w.pos, w.u.PointerTo(x.typ)), x.lvalue}
}

func (w *wrapper) toShadow(p passing, differential *operand) *operand {
	return w.libraryCall(w.pos, "__shadowOf", p.typ, differential)
}

func (w *wrapper) fromShadow(p passing, shadow *operand) *operand {
	return w.libraryCall(w.pos, "__differentialOf", p.typ, shadow)
}

func (w *wrapper) pair(p passing, primal, shadow *operand) *operand {
	if isOptional(p.typ) {
		return w.libraryCall(w.pos, "__pairOfOptional", p.typ.Args[0], primal, shadow)
	}
	return w.libraryCall(w.pos, "__pairOf", p.typ, primal, shadow)
}

func (w *wrapper) afterwards(step func()) { w.later = append(w.later, step) }

// run adds the call and all that follows it, and returns its result.
func (w *wrapper) run(call *operand) *operand {
	if call.typ == w.u.Void {
		w.add(call)
		call = w.valueOf(w.zero(w.pos, call.typ))
	} else {
		call = w.local(call)
	}
	for _, step := range w.later {
		step()
	}
	return call
}

func (w *wrapper) finish(result *operand) {
	w.body.function.Body = w.block(w.pos, append(w.statements, w.returnOperand(w.pos, result))...)
}
