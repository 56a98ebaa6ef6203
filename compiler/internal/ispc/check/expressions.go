// This file checks names, literals, and the expressions that reach into memory.

package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/constant"
	"github.com/lanewise/lanewise/compiler/internal/ispc/syntax"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
)

// value checks an expression and reads it.
func (c *checker) value(e syntax.Expr) Expr { return c.load(c.operand(e)) }

// discard returns what must be evaluated of an operand whose value is not used.
func (c *checker) discard(x operand) Expr {
	switch _, isVariable := x.lvalue.(*Named); {
	case isVariable || x.overloads != nil:
		return effects(x.pos)
	case x.lvalue != nil:
		return addressOf(x.lvalue)
	}
	return x.expr
}

func (c *checker) operand(e syntax.Expr) operand {
	switch e := e.(type) {
	case *syntax.Name:
		return c.name(e)
	case *syntax.Literal:
		return rvalue(literal(e))
	case *syntax.Unary:
		return c.unary(e)
	case *syntax.Binary:
		return c.binaryChain(e)
	case *syntax.Assign:
		return c.assignment(e)
	case *syntax.Comma:
		return rvalue(c.comma(e))
	case *syntax.Conditional:
		return rvalue(c.conditional(e))
	case *syntax.Cast:
		return c.cast(e)
	case *syntax.Sizeof:
		return rvalue(c.sizeof(e))
	case *syntax.Index:
		return c.index(e)
	case *syntax.Member:
		return c.member(e)
	case *syntax.Call:
		return c.callExpr(e)
	case *syntax.Launch:
		return rvalue(c.launch(e))
	case *syntax.Sync:
		return rvalue(&Sync{valueAt(e.Pos(), uniform(types.Void))})
	case *syntax.New:
		return rvalue(c.allocation(e))
	case *syntax.Delete:
		return rvalue(c.deletion(e))
	case *syntax.String:
		c.errorf(e.Pos(), `a string can only be the first argument of "print"`)
	}
	return badOperand(e.Pos())
}

func literal(e *syntax.Literal) Expr {
	switch {
	case e.Kind == types.Pointer:
		return newConst(e.Pos(), types.PointerTo(uniform(types.Void), types.Uniform), 0)
	case e.Kind.IsFloat():
		return newConst(e.Pos(), uniform(e.Kind), constant.FromFloat(e.Kind, e.Float))
	}
	return newConst(e.Pos(), uniform(e.Kind), e.Integer)
}

func (c *checker) name(e *syntax.Name) operand {
	c.recordUse(e)
	s := c.lookup(e.Name)
	if inner := c.findSymbol(e.Name, true); inner != s && inner.variable != c.initializing {
		c.warnf(e.Pos(), "%q is the outer declaration here: as in ispc, a new variable is in scope only after its semicolon", e.Name)
		c.notef(inner.pos, "the new %q is declared here", e.Name)
	}
	c.callee = ""
	switch {
	case s == nil:
		c.undeclared(e)
	case s.constant != nil:
		return rvalue(movedTo(s.constant, e.Pos()))
	case s.variable != nil:
		if s.unmaskedIn != nil && !s.variable.Outlives {
			s.variable.Outlives, s.unmaskedIn.Outliving = true, append(s.unmaskedIn.Outliving, s.variable)
		}
		return c.followReference(&Named{lvalueBase{typed: typed{e.Pos(), s.variable.Type}}, s.variable}, s.variable.isReference)
	case e.Name == "__mask" && !c.inLibrary && s.functions != nil && s.functions[0].Library:
		return rvalue(c.callLibrary(e.Pos(), e.Name)) // to a program it is a variable
	case s.isCallable():
		return c.functionName(e, c.overloadsOf(e.Name, s))
	case !isInvalid(s.typ):
		c.errorf(e.Pos(), "expected an expression, but %q is a type", e.Name)
	}
	return badOperand(e.Pos())
}

// followReference returns p or, if it stores a reference, what that refers to.
func (c *checker) followReference(p LValue, isReference bool) operand {
	if isReference {
		return referent(c.load(lvalue(p)))
	}
	return lvalue(p)
}

func (c *checker) undeclared(e *syntax.Name) {
	switch {
	case slices.Contains(TaskParameterNames[:], e.Name):
		c.errorf(e.Pos(), "%q can be used only in a task", e.Name)
	case isBuiltinFunction(e.Name):
		c.errorf(e.Pos(), "%q can only be called", e.Name)
	case e.Name == "printf":
		c.errorf(e.Pos(), `"printf" is not declared; did you mean "print"?`)
	default:
		values := c.visibleNames(func(s *symbol) bool { return s.typ == nil })
		c.errorf(e.Pos(), "%q is not declared%s", e.Name, cmp.Or(c.diags.DidYouMean(e.Name, values), c.diags.DidYouMean(e.Name, libraryValues)))
	}
}

func (c *checker) functionName(e *syntax.Name, set *overloads) operand {
	if e.Explicit {
		arguments, ok := c.templateArguments(e.TemplateArguments)
		if !ok {
			return badOperand(e.Pos())
		}
		set.functions, set.arguments = nil, arguments
		if len(set.templates) == 1 && len(arguments) == len(set.templates[0].valueTypes) {
			set.functions, set.templates = c.candidates(set, nil), nil
		}
	}
	x := operand{pos: e.Pos(), overloads: set, typ: types.FunctionOf(&types.Signature{Result: uniform(types.Void)})}
	if len(set.functions) > 0 {
		x.typ = set.functions[0].Type
	}
	return x
}

func (c *checker) comma(e *syntax.Comma) Expr {
	last := len(e.Operands) - 1
	var list []Expr
	for _, effect := range e.Operands[:last] {
		list = append(list, c.discard(c.operand(effect)))
	}
	result := c.value(e.Operands[last])
	return &Sequence{valueAt(e.Pos(), result.Type()), list, result}
}

func (c *checker) sizeof(e *syntax.Sizeof) Expr {
	var t *types.Type
	if e.Type != nil {
		t = c.typeName(e.Type).Resolve(types.Varying).Referent()
	} else {
		t = c.operand(e.Operand).typ
	}
	size, ok := c.sizeOf(t, e.Pos(), `"sizeof"`)
	if !ok {
		return bad(e.Pos())
	}
	return newConst(e.Pos(), uniform(types.Uint32), uint64(size))
}

func (c *checker) dereference(pos source.Pos, pointer Expr) operand {
	switch t := pointer.Type(); {
	case isInvalid(t):
	case t.Kind != types.Pointer:
		c.errorf(pos, "only a pointer can be dereferenced, not %q", t)
	case t.Elem.Kind == types.Void:
		c.errorf(pos, "%q cannot be dereferenced; cast it to a pointer to a complete type", t)
	case t.Elem.Kind == types.Function:
		return rvalue(pointer)
	default:
		return lvalue(newDereference(pos, pointer))
	}
	return badOperand(pos)
}

func (c *checker) address(pos source.Pos, x operand) operand {
	switch {
	case x.overloads != nil:
		return x
	case x.lvalue != nil:
		return rvalue(addressOf(x.lvalue))
	case !isInvalid(x.typ):
		c.errorf(pos, "cannot take the address of an rvalue of type %q", x.typ)
	}
	return badOperand(pos)
}

func (c *checker) index(e *syntax.Index) operand {
	pos, base, index := e.Pos(), c.operand(e.Base), c.value(e.Index)
	index = c.convert(index, types.Basic(types.Int32, index.Type().Variability), "an index")
	t := base.typ
	// The elements of a soa array are slots, which only a slice pointer can step through.
	stepsBySlots := t.Kind == types.Array && base.valueType().Slicing == types.Slice
	switch {
	case isInvalid(t) || isInvalid(index.Type()):
		return badOperand(pos)
	case t.Kind == types.Pointer || stepsBySlots:
		return c.dereference(pos, c.pointerAdd(pos, c.load(base), index))
	case t.Kind != types.Array && t.Kind != types.Vector:
		c.errorf(pos, "only an array, a short vector or a pointer can be indexed, not %q", t)
		return badOperand(pos)
	}
	if k, ok := index.(*Const); ok && len(k.Bits) == 1 && t.Len > 0 {
		// The end of an array has an address, though nothing is there.
		if i := k.integer(); i < 0 || i > int64(t.Len) || i == int64(t.Len) && t.Kind == types.Vector {
			c.warnf(e.Index.Pos(), "the index %d is outside %q", i, t)
		} else if t.Kind == types.Vector && k.typ.IsUniform() {
			return c.vectorElement(pos, base, int(i))
		}
	}
	return element(pos, c.lvalueOf(base), index)
}

// lvalueOf returns where x is, and first puts it somewhere if it is only a value.
func (c *checker) lvalueOf(x operand) LValue {
	if x.lvalue != nil {
		return x.lvalue
	}
	return newTemporary(c.load(x))
}

func element(pos source.Pos, base LValue, index Expr) operand {
	p := &Element{componentOf(base, pos, base.Type().Elem), base, index}
	p.varying = p.varying || index.Type().IsVarying()
	return lvalue(p)
}

func (c *checker) vectorElement(pos source.Pos, base operand, i int) operand {
	if base.lvalue == nil {
		return rvalue(extract(pos, c.load(base), i))
	}
	return element(pos, base.lvalue, newConst(pos, uniform(types.Int32), uint64(i)))
}

func extract(pos source.Pos, vector Expr, i int) Expr {
	if isConstant(vector) {
		return movedTo(vector.(*Aggregate).Elements[i], pos)
	}
	return &Extract{valueAt(pos, vector.Type().Elem), vector, i}
}

func (c *checker) member(e *syntax.Member) operand {
	base := c.operand(e.Base)
	c.recordSelection(e, base)
	switch isPointer := base.valueType().Kind == types.Pointer; {
	case isInvalid(base.typ):
	case isPointer && e.Arrow:
		base = c.dereference(e.Pos(), c.load(base))
	case isPointer:
		c.errorf(e.Pos(), `"." cannot be applied to the pointer %q; use "->" or an index`, base.typ)
		return badOperand(e.Pos())
	case e.Arrow:
		c.errorf(e.Pos(), `"->" needs a pointer, not %q; use "."`, base.typ)
		return badOperand(e.Pos())
	}
	switch base.typ.Kind {
	case types.Invalid:
	case types.Struct:
		return c.structMember(e, base)
	case types.Vector:
		return c.swizzle(e, base)
	default:
		c.errorf(e.Pos(), "%q has no members", base.typ)
	}
	return badOperand(e.Pos())
}

func (c *checker) structMember(e *syntax.Member, base operand) operand {
	decl := base.typ.Struct
	i := decl.MemberIndex(e.Name)
	if i < 0 {
		c.noMember(e, base.typ)
		return badOperand(e.Pos())
	}
	kind := decl.Members[i].Type.Kind
	if base.lvalue == nil && kind != types.Array && kind != types.Reference && !base.typ.Member(i).IsSOA() {
		return rvalue(&Extract{valueAt(e.Pos(), base.typ.Member(i)), base.expr, i})
	}
	p := c.lvalueOf(base)
	return c.followReference(&Member{componentOf(p, e.Pos(), stored(p.Type().Member(i))), p, i}, kind == types.Reference)
}

func (c *checker) noMember(e *syntax.Member, t *types.Type) {
	if !t.Struct.Defined {
		c.errorf(e.Pos(), "%q is declared but not defined, so it has no members", t.AsUnbound())
	} else {
		var names []string
		for _, member := range t.Struct.Members {
			names = append(names, member.Name)
		}
		c.errorf(e.Pos(), "%q has no member %q%s", t.AsUnbound().AsNonConst(), e.Name, c.diags.DidYouMean(e.Name, slices.Values(names)))
	}
	if !t.Struct.Pos.InLibrary() {
		c.notef(t.Struct.Pos, "the struct is declared here")
	}
}

// swizzle picks elements of a vector by letter. Only a single one is an lvalue.
func (c *checker) swizzle(e *syntax.Member, base operand) operand {
	indices := make([]int, len(e.Name))
	for i := range indices {
		letter := strings.IndexByte("xyzwrgbauv", e.Name[i])
		if indices[i] = letter % 4; letter < 0 || indices[i] >= base.typ.Len || i >= maxVectorLength {
			c.errorf(e.Pos(), "%q has no element %q", base.typ, e.Name[i:i+1])
			return badOperand(e.Pos())
		}
	}
	if len(indices) == 1 {
		return c.vectorElement(e.Pos(), base, indices[0])
	}
	var values bindings
	vector := values.bind(c.load(base))
	if isInvalid(vector.Type()) {
		return badOperand(e.Pos())
	}
	t := types.VectorOf(vector.Type().Elem, len(indices))
	return rvalue(values.around(newVector(vector, t, func(i int) Expr { return extract(e.Pos(), vector, indices[i]) })))
}
