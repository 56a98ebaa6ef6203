// This file checks tuples and packs, and "expand" and "each".

package check

import (
	"cmp"
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

// An expansion is an "expand" that is being checked.
type expansion struct {
	index *slang.Term
	count *slang.Term // that of the packs that "each" is applied to; nil until one is
}

// packOf returns the element types of a tuple or pack type, and nil for any other.
func packOf(t *slang.Type) *slang.Term {
	switch {
	case t.Kind == slang.Tuple:
		return t.Args[0]
	case t.IsPack():
		return t
	}
	return nil
}

// spread returns some operands as one pack.
func (c *checker) spread(pos source.Pos, elements []*operand) *operand {
	if len(elements) == 1 && elements[0].isValue() && elements[0].typ.IsPack() {
		return elements[0]
	}
	parts := make([]*slang.Type, len(elements))
	for i, x := range elements {
		parts[i], pos = x.typ, elements[0].pos
	}
	return &operand{kind: spreadOperand, pos: pos, typ: c.u.Concat(parts...), elements: elements}
}

// packElements returns the elements of a pack of known length.
func (c *checker) packElements(x *operand) []*operand {
	if x.kind == spreadOperand {
		return x.elements
	}
	var before []Stmt
	if x.kind != lvalueOperand {
		keep, kept := c.temporary(c.load(x))
		before, x = []Stmt{keep}, kept
	}
	var elements []*operand
	for i, t := range x.typ.Args {
		element := c.projectLValue(x, c.indexedLValue(x.pos, x.lvalue, t, i))
		if i == 0 && before != nil {
			element = c.valueOf(c.sequence(c.load(element), before...))
		}
		elements = append(elements, element)
	}
	return elements
}

// joinPack returns the value of a spread.
func (c *checker) joinPack(x *operand) Expr {
	var parts []Expr
	for _, element := range x.elements {
		e := c.load(element)
		if x.typ.Kind != slang.Pack && !element.typ.IsPack() {
			e = &Make{valueAt(x.pos, c.u.Make(slang.Pack, element.typ)), []Expr{e}}
		}
		parts = append(parts, e)
	}
	if x.typ.Kind == slang.Pack {
		return &Make{valueAt(x.pos, x.typ), parts}
	}
	return &Concat{valueAt(x.pos, x.typ), parts}
}

func (c *checker) convertPack(x *operand, to *slang.Type) (Expr, int) {
	if to.Kind != slang.Pack || x.typ.Kind != slang.Pack || len(to.Args) != len(x.elements) {
		if c.same(x.typ, to) {
			return c.joinPack(x), 0
		}
		return nil, 0
	}
	made, total := &Make{value: valueAt(x.pos, to)}, 0
	for i, element := range x.elements {
		e, cost := c.convert(element, to.Args[i])
		if e == nil {
			return nil, 0
		}
		made.Elements, total = append(made.Elements, e), total+cost
	}
	return made, total
}

func (c *checker) tuple(pos source.Pos, elements []*operand) *operand {
	for i, x := range elements {
		elements[i] = c.asValue(x)
	}
	pack := c.spread(pos, elements)
	return c.valueOf(&Concat{valueAt(pos, c.u.Make(slang.Tuple, pack.typ)), []Expr{c.load(pack)}})
}

func (c *checker) tupleElement(pos source.Pos, x *operand, pack, index *slang.Term) *operand {
	if i, known := index.Int(); known && pack.Kind == slang.Pack && (i < 0 || i >= len(pack.Args)) {
		return c.fail(pos, "%s has no element %d", x.typ, i)
	}
	return c.projectLValue(x, &FieldLValue{lvalueAt(pos, c.u.Element(pack, index)), c.asLValue(x), index})
}

func (c *checker) newIndex(pos source.Pos) *GenericParameter {
	p := &GenericParameter{Name: "index", Pos: pos, index: -1}
	p.Term = c.u.Parameter(p, c.u.Int, nil, false)
	return p
}

// overIndex returns the pack of a term for each value of an expansion's index.
func (c *checker) overIndex(count, pattern *slang.Term, index *GenericParameter) *slang.Term {
	return c.u.Expand(count, c.u.Substitute(pattern, func(t *slang.Term) *slang.Term {
		if t == index.Term {
			return c.u.Index
		}
		return nil
	}))
}

func (c *checker) constantPack(pos source.Pos, pack *slang.Term) *operand {
	var x *operand
	if pack.Kind == slang.Pack {
		var elements []*operand
		for _, term := range pack.Args {
			elements = append(elements, c.constant(pos, term))
		}
		x = c.spread(pos, elements)
	} else {
		index, count := c.newIndex(pos), c.u.Count(pack)
		element := c.known(pos, c.u.Element(pack, index.Term))
		x = c.valueOf(&Expand{valueAt(pos, c.u.Expand(count, element.Type())), count, index, element})
	}
	x.constant = pack
	return x
}

func (c *checker) expandExpr(n *syntax.Unary) *operand {
	pos, outer := n.Pos(), c.expansion
	defer func() { c.expansion = outer }()
	if c.expansions++; c.expansions > maxExpansions {
		c.diags.Errorf(pos, "a program can have at most %d uses of \"expand\", counting each iteration of the enclosing ones", maxExpansions)
		return c.invalid(pos)
	}
	index := c.newIndex(pos)
	c.expansion = &expansion{index: index.Term}
	var x *operand
	isValid := c.try(func() { x = c.expr(n.X) })
	count := c.expansion.count
	if count != nil && count.Kind == slang.Constant {
		return c.unroll(n, int(count.Bits))
	}
	switch {
	case !isValid:
		c.expr(n.X)
		return c.invalid(pos)
	case !x.isValid():
		return x
	case count == nil:
		return c.fail(pos, "there is no \"each\" in this \"expand\"")
	case x.kind == typeOperand || x.kind == genericOperand:
		return c.typeOperand(pos, c.overIndex(count, c.asType(x), index))
	}
	element := c.load(x)
	result := c.valueOf(&Expand{valueAt(pos, c.overIndex(count, element.Type(), index)), count, index, element})
	if x.constant != nil {
		result.constant = c.overIndex(count, x.constant, index)
	}
	if p, ok := x.lvalue.(*FieldLValue); ok && p.Index == index.Term && p.Base.Type().IsPack() { // the pack itself
		return c.projectLValue(x, p.Base)
	}
	return result
}

// unroll checks an "expand" once for each element of packs whose length is known.
func (c *checker) unroll(n *syntax.Unary, count int) *operand {
	var elements []*operand
	var typeList, constants []*slang.Term
	for i := range count {
		c.expansion = &expansion{index: c.u.IntConstant(i)}
		x := c.expr(n.X)
		if x.kind == typeOperand {
			typeList = append(typeList, x.typ)
			continue
		}
		if x = c.asValue(x); !x.isValid() {
			return x
		}
		if elements = append(elements, x); x.constant != nil {
			constants = append(constants, x.constant)
		}
	}
	if typeList != nil {
		return c.typeOperand(n.Pos(), c.u.Make(slang.Pack, typeList...))
	}
	x := c.spread(n.Pos(), elements)
	if len(constants) == count {
		x.constant = c.u.Make(slang.Pack, constants...)
	}
	return x
}

func (c *checker) eachExpr(n *syntax.Unary) *operand {
	pos, e := n.Pos(), c.expansion
	x := c.expr(n.X)
	pack := packOf(x.typ)
	switch {
	case !x.isValid():
		return x
	case e == nil:
		return c.fail(pos, "\"each\" can only be used inside \"expand\"")
	case pack == nil:
		return c.fail(pos, "\"each\" takes a pack or a tuple, not %s", x)
	}
	count := c.u.Count(pack)
	if e.count = cmp.Or(e.count, count); count.Kind == slang.Constant && e.count.Kind == slang.Constant && count != e.count {
		return c.fail(pos, "the pack %s has %s elements, and another pack in the \"expand\" has %s", pack, count, e.count)
	}
	return c.elementOf(pos, x, e.index)
}

// elementOf returns an element of a pack of types, of constants or of values.
func (c *checker) elementOf(pos source.Pos, x *operand, index *slang.Term) *operand {
	switch {
	case x.kind == typeOperand:
		return c.typeOperand(pos, c.u.Element(packOf(x.typ), index))
	case x.constant != nil:
		return c.constant(pos, c.u.Element(x.constant, index))
	}
	return c.tupleElement(pos, x, packOf(x.typ), index)
}

// packQuery checks __first, __last, __trimFirst and __trimLast.
func (c *checker) packQuery(pos source.Pos, name string, x *operand) *operand {
	pack := packOf(x.typ)
	if pack == nil {
		return c.fail(pos, "%s takes a pack or a tuple, not %s", name, x)
	}
	zero, one, count := c.u.IntConstant(0), c.u.IntConstant(1), c.u.Count(pack)
	last := c.u.Operate(ir.Sub, c.u.Int, count, one)
	switch {
	case name == "__trimFirst":
		return c.sliceOf(pos, x, one, count)
	case name == "__trimLast":
		return c.sliceOf(pos, x, zero, last)
	case !c.isNonEmpty(cmp.Or(x.constant, pack)):
		return c.fail(pos, "%s needs a pack that is known not to be empty, as \"where nonempty(...)\" promises", name)
	case name == "__first":
		return c.elementOf(pos, x, zero)
	}
	return c.elementOf(pos, x, last)
}

// packBranch checks __packBranch(pack, emptyType, nonEmptyType). If the pack's count is unknown, the
// result is an element of the pack of the two types.
func (c *checker) packBranch(pos source.Pos, nodes []syntax.Expr) *operand {
	if len(nodes) != 3 {
		return c.fail(pos, "__packBranch takes a pack and two types, but has %d arguments", len(nodes))
	}
	x := c.expr(nodes[0])
	if !x.isValid() {
		return x
	}
	if packOf(x.typ) == nil {
		return c.fail(pos, "__packBranch takes a pack or a tuple, not %s", x)
	}
	count := c.u.Count(cmp.Or(x.constant, packOf(x.typ)))
	if n, known := count.Int(); known {
		return c.typeOperand(pos, c.typeOf(nodes[1+min(n, 1)]))
	}
	emptyType, outer := c.typeOf(nodes[1]), c.nonEmptyCounts
	c.nonEmptyCounts = append(slices.Clip(outer), count)
	nonEmptyType := c.typeOf(nodes[2])
	if c.nonEmptyCounts = outer; emptyType == c.u.Invalid || nonEmptyType == c.u.Invalid {
		return c.invalid(pos)
	}
	if emptyType.IsPack() || nonEmptyType.IsPack() {
		return c.fail(pos, "the branches of __packBranch must be types, not packs")
	}
	index := c.u.Operate(ir.Convert, c.u.Int, c.u.Operate(ir.Ne, c.u.Bool, count, c.u.IntConstant(0)))
	return c.typeOperand(pos, c.u.Element(c.u.Make(slang.Pack, emptyType, nonEmptyType), index))
}

// addBranchFacts adds to the facts about an element of a pack of types the interfaces that all those conform to.
func (c *checker) addBranchFacts(f *facts, t *slang.Type) {
	if t.Kind != slang.Element || t.Args[0].Kind != slang.Pack || len(t.Args[0].Args) == 0 || t.Type != nil {
		return
	}
	first := t.Args[0].Args[0]
	declared := c.declaredWitnesses(first, search{subject: first}, nil, func(*entity) bool { return true })
	for _, w := range slices.AppendSeq(slices.Clone(c.abstractWitnesses(first)), declared) {
		if witnesses := c.conform(t.Args[0], w.Type); witnesses != nil {
			c.addWitnesses(f, c.u.Element(witnesses, t.Args[1]))
		}
	}
}

func (c *checker) sliceOf(pos source.Pos, x *operand, start, end *slang.Term) *operand {
	if x.constant != nil {
		return c.constant(pos, c.u.Operate(ir.Slice, nil, x.constant, start, end))
	}
	pack := c.u.Operate(ir.Slice, nil, packOf(x.typ), start, end)
	t := pack
	if x.typ.Kind == slang.Tuple {
		t = c.u.Make(slang.Tuple, pack)
	}
	if x.kind == typeOperand {
		return c.typeOperand(pos, t)
	}
	keep, kept := c.temporary(c.load(x))
	index := c.newIndex(pos)
	element := c.load(c.elementOf(pos, kept, c.u.Operate(ir.Add, c.u.Int, index.Term, start)))
	return c.valueOf(c.sequence(&Concat{valueAt(pos, t), []Expr{&Expand{valueAt(pos, pack), c.u.Count(pack), index, element}}}, keep))
}

func (c *checker) isNonEmpty(pack *slang.Term) bool {
	count := c.u.Count(pack)
	if n, known := count.Int(); known {
		return n > 0
	}
	return slices.Contains(c.nonEmptyCounts, count) || pack.Op == ir.Concat && slices.ContainsFunc(pack.Args, c.isNonEmpty) || c.assumes(func(k constraint) bool {
		return k.kind == syntax.NonEmpty && c.u.Count(k.subject) == count
	})
}

func (c *checker) hasCount(pack, count *slang.Term) bool {
	return c.same(c.u.Count(pack), count) || c.assumes(func(k constraint) bool {
		return k.kind == syntax.CountEquals && c.u.Count(k.subject) == c.u.Count(pack) && c.same(k.bound, count)
	})
}
