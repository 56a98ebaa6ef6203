// This file finds the members of types, and checks "x.name".

package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/slang/stdlib"
	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

type memberKey struct {
	typ  *slang.Type
	name string
}

// The distances of the members of a type that are not its own.
const (
	extensionDistance = 1
	blanketDistance   = 2
	baseDistance      = 10
	interfaceDistance = 500
)

// members returns those of a type that have a name, nearest first.
func (c *checker) members(t *slang.Type, name string) []reference {
	env, key := c.scope.env, memberKey{t, name}
	if known, ok := env.members[key]; ok {
		return known
	}
	before, extensions := c.provisionalResults, len(c.extensions)
	found := c.findMembers(t, name, func(reference) bool { return true })
	if before == c.provisionalResults && extensions == len(c.extensions) && len(c.activeSearches) == 0 {
		if env.members == nil {
			env.members = map[memberKey][]reference{}
		}
		env.members[key] = found
	}
	return found
}

// findMembers looks in a type, its extensions, its bases and then its interfaces, of whose members
// it takes those that isRequested accepts.
func (c *checker) findMembers(t *slang.Type, name string, isRequested func(reference) bool) []reference {
	var found []reference
	isHidden := func() bool { return len(found) > 0 && !found[0].entity.overloads() }
	for owner, distance := t, 0; owner != nil; owner, distance = c.baseStruct(owner), distance+baseDistance {
		if e := entityOf(owner); e != nil && e.kind != interfaceEntity {
			found = appendMembers(found, e, name, reference{outer: owner.Args, owner: owner, distance: distance})
		}
		if !isHidden() {
			found = c.appendExtensionMembers(found, owner, name, distance)
		}
		if isHidden() || name == constructorName {
			break
		}
	}
	if isHidden() && !isAbstract(t) {
		return found
	}
	var required []reference
	for _, r := range c.interfaceMembers(t, name) {
		isConcrete := r.witness().Kind == slang.Conformance
		if isRequested(r) && (!isConcrete || hasDefault(r.entity) || len(found) == 0 && name != constructorName) {
			required = append(required, r)
		}
	}
	if len(required) > 0 && required[0].distance == 0 { // what a constraint promises comes first
		return append(required, found...)
	}
	return append(found, required...)
}

func appendMembers(found []reference, owner *entity, name string, r reference) []reference {
	for _, r.entity = range owner.members[name] {
		if len(found) == 0 || found[0].entity.overloads() == r.entity.overloads() {
			found = append(found, r)
		}
	}
	return found
}

func (c *checker) appendExtensionMembers(found []reference, t *slang.Type, name string, distance int) []reference {
	for _, e := range c.extensionsOf(t, stdlib.ExtensionsWithMember(name), func(e *entity) bool {
		return len(e.members[name]) > 0 && (e.inLibrary() || !c.scope.module.isLibrary)
	}) {
		if args, applies := c.applyExtension(e, t); applies {
			r := reference{outer: args, owner: t, distance: distance + extensionDistance}
			if e.typ.Kind == slang.Parameter {
				r.distance = distance + blanketDistance
			}
			if len(found) == 0 || found[0].entity.overloads() {
				found = appendMembers(found, e, name, r)
			}
		}
	}
	return found
}

// interfaceMembers returns those of that name in the interfaces that t conforms to. Those of a
// derived interface come before those of its base.
func (c *checker) interfaceMembers(t *slang.Type, name string) []reference {
	hasMember := func(iface *entity) bool { return len(iface.members[name]) > 0 }
	var witnesses []*slang.Term
	add := func(w *slang.Term) {
		if w.IsWitness() && hasMember(entityOf(w.Type)) && !slices.ContainsFunc(witnesses, func(old *slang.Term) bool { return c.same(old.Type, w.Type) }) {
			witnesses = append(witnesses, w)
		}
	}
	for _, w := range c.abstractWitnesses(t) {
		add(w)
	}
	for w := range c.declaredWitnesses(t, search{subject: t}, stdlib.ExtensionsWithMember(name), hasMember) {
		add(w)
	}
	var found []reference
	for i, w := range witnesses {
		r := reference{outer: c.selfArguments(w), owner: t}
		if w.Kind == slang.Conformance {
			r.distance = interfaceDistance
		}
		for j, other := range witnesses {
			if i != j && other.Type.Decl != w.Type.Decl && c.inherits(other.Type, w.Type.Decl) {
				r.distance += baseDistance
			}
		}
		found = appendMembers(found, entityOf(w.Type), name, r)
	}
	slices.SortStableFunc(found, func(a, b reference) int { return cmp.Compare(a.distance, b.distance) })
	if len(found) > 0 && !found[0].entity.overloads() {
		return found[:1]
	}
	return found
}

func (c *checker) memberExpr(n *syntax.Member) *operand {
	var x *operand
	if n.Op == "::" {
		x = c.typeExpr(n.X)
	} else {
		x = c.expr(n.X)
	}
	if name, isName := n.X.(*syntax.Name); isName && x.kind == typeOperand {
		x = c.chooseImportedType(name, x, n.Name)
	}
	if n.Op == "->" && x.isValid() {
		x = c.unary(n.Pos(), "*", x)
	}
	return c.member(n.Pos(), x, n.Name)
}

// chooseImportedType returns x or, if that has no such member, another imported type of the same name that has.
func (c *checker) chooseImportedType(name *syntax.Name, x *operand, member string) *operand {
	candidates := c.root.members[name.Name]
	if len(candidates) < 2 || !slices.Contains(candidates, entityOf(x.typ)) || len(c.members(x.typ, member)) > 0 {
		return x
	}
	for _, r := range c.visible(candidates) {
		if r.entity.isType() && len(r.entity.members[member]) > 0 {
			return c.refer(name.Pos(), []reference{r}, nil)
		}
	}
	return x
}

func (c *checker) member(pos source.Pos, x *operand, name string) *operand {
	record(c, pos, name, selectionFact{x})
	switch x.kind {
	case invalidOperand:
		return x
	case namespaceOperand:
		return c.namespaceMember(pos, x.references[0].entity, name)
	case typeOperand, genericOperand:
		return c.staticMember(pos, c.asType(x), name)
	case overloadsOperand:
		if slices.Contains(derivativeOperators[:], name) {
			return c.derivativeOf(pos, name, x)
		}
	}
	x = c.asValue(x)
	for inner := x; inner != nil && inner.isValid(); inner = c.dereference(inner) {
		x = c.open(inner)
		if part := c.swizzle(pos, x, name); part != nil {
			return part
		}
		if found := c.members(x.typ, name); len(found) > 0 {
			return c.refer(pos, found, x)
		}
		x = inner
	}
	return c.noMember(pos, x.typ, name)
}

func (c *checker) namespaceMember(pos source.Pos, namespace *entity, name string) *operand {
	found := c.visible(namespace.members[name])
	if len(found) == 0 {
		found = c.appendUsed(nil, namespace.usings, name)
	}
	if len(found) == 0 {
		return c.fail(pos, "the namespace %q has no %q%s", namespace.name, name, c.diags.DidYouMean(name, maps.Keys(namespace.members)))
	}
	return c.refer(pos, found, nil)
}

func (c *checker) staticMember(pos source.Pos, t *slang.Type, name string) *operand {
	if owner := c.scope.owner; owner != nil && owner.kind == interfaceEntity && owner.typ == t {
		t = selfType(owner)
	}
	if t == c.u.Invalid || name == slang.ThisName {
		return c.typeOperand(pos, t)
	}
	found := c.members(t, name)
	if len(found) == 0 {
		found = c.members(c.normal(t), name)
	}
	if len(found) == 0 {
		if property := c.getDescriptorProperty(pos, t, name); property != nil {
			return property
		}
		return c.noMember(pos, t, name)
	}
	return c.refer(pos, found, nil)
}

func (c *checker) noMember(pos source.Pos, t *slang.Type, name string) *operand {
	if t == c.u.Invalid {
		return c.invalid(pos)
	}
	var names []string
	if e := entityOf(t); e != nil {
		if feature := stdlib.MissingFeature(name); feature != "" && e.inLibrary() {
			return c.deferError(pos, "the member %q of %s is not supported: it belongs to %s", name, t, feature)
		}
		names = slices.AppendSeq(names, maps.Keys(e.members))
	}
	for _, w := range c.abstractWitnesses(t) {
		names = slices.AppendSeq(names, maps.Keys(entityOf(w.Type).members))
	}
	hint := c.diags.DidYouMean(name, slices.Values(names))
	if hint == "" && t.Kind == slang.Parameter {
		hint = "; a generic parameter has only the members of the interfaces that it is constrained to"
	}
	return c.fail(pos, "%s has no member %q%s", t, name, hint)
}

// pointee returns what a pointer points to.
func (c *checker) pointee(pos source.Pos, pointer Expr, readOnly string) *operand {
	t := c.normal(pointer.Type())
	if t.Kind != slang.Pointer {
		return c.invalid(pos)
	}
	return c.lvalueOf(&Deref{lvalueAt(pos, t.Args[0]), pointer}, readOnly)
}

// dereference returns what a pointer or a constant buffer leads to, and nil for any other value.
func (c *checker) dereference(x *operand) *operand {
	if x.typ.Kind == slang.Pointer && x.isValue() {
		return c.pointee(x.pos, c.load(x), "")
	}
	return c.unwrap(x)
}

// unwrap returns what a constant buffer or a parameter block stands for, and nil for any other value.
func (c *checker) unwrap(x *operand) *operand {
	if x.isValue() && isLibraryType(x.typ, "GLSLShaderStorageBuffer") {
		return c.pointee(x.pos, c.load(c.member(x.pos, x, "__contents")), "")
	}
	if !x.isValue() || !isLibraryType(x.typ, "ConstantBuffer") && !isLibraryType(x.typ, "ParameterBlock") && !isLibraryType(x.typ, "DescriptorHandle") {
		return nil
	}
	if resource := c.callHandleOverride(x); resource != nil {
		return resource
	}
	pointer := c.fieldLValue(x.pos, c.asLValue(x), x.typ, c.fields(entityOf(x.typ))[0])
	return c.pointee(x.pos, c.read(pointer), "what is in a "+entityOf(x.typ).name+" is constant")
}

// unwrapped returns x itself, if it does not stand for something else.
func (c *checker) unwrapped(x *operand) *operand { return cmp.Or(c.unwrap(x), x) }

// receiverOf returns the object that a member is used on, as the type that has the member.
func (c *checker) receiverOf(pos source.Pos, r reference, written *operand) *operand {
	x := written
	if x == nil && c.receiverEntity() != nil {
		x = c.this(pos)
	}
	if x != nil && !x.isValid() {
		return x
	}
	if x != nil && r.owner != nil {
		if base, _ := c.upcast(x, r.owner); base != nil {
			return base
		}
	}
	return c.fail(pos, "%q is not static, so it needs a value of type %s", memberName(r.entity), cmp.Or(r.owner, c.u.Invalid))
}

// upcast returns the part of x that is of type t, which is x or one of its bases, and how many
// steps away that is. If there is none it returns nil.
func (c *checker) upcast(x *operand, t *slang.Type) (*operand, int) {
	steps := 0
	for ; !c.same(x.typ, t); steps++ {
		base := c.baseStruct(x.typ)
		if base == nil {
			return nil, 0
		}
		x = c.projectLValue(x, c.indexedLValue(x.pos, c.asLValue(x), base, 0))
	}
	return x, steps
}

func (c *checker) field(pos source.Pos, r reference, receiver *operand) *operand {
	e := r.entity
	x := c.receiverOf(pos, r, receiver)
	if !x.isValid() || e.parent.kind != structEntity || !c.requireHeader(e, pos) {
		return c.invalid(pos)
	}
	p := c.fieldLValue(pos, c.asLValue(x), r.owner, e)
	result := c.projectConstant(x, p, e.slot.index)
	if e.readOnly != "" && (c.body == nil || c.body.made == nil) {
		result.readOnly = e.readOnly
	}
	return result
}

// property returns a property or a subscript, given all its generic arguments.
func (c *checker) property(pos source.Pos, r reference, generics []*slang.Term, receiver *operand, indices []Expr) *operand {
	e := r.entity
	p := &AccessorLValue{lvalue: lvalueAt(pos, c.substitute(e.typ, e.inner.env.params, generics)), Indices: indices}
	accessor := func(name string) *Callee {
		if len(e.members[name]) == 0 || !c.header(e.members[name][0]) || !c.isHeaderSupported(e) {
			return nil
		}
		if name == "ref" { // its body says how what it points to is laid out
			c.defineFunction(e.members[name][0])
		}
		return c.calleeFor(e.members[name][0], generics)
	}
	if p.Get, p.Set = accessor("get"), accessor("set"); p.Get == nil || p.Set == nil {
		if p.Ref = accessor("ref"); p.Ref != nil {
			p.Get, p.Set = nil, nil
		}
	} else if len(e.members["ref"]) > 0 {
		p.findRef = func() *Callee { return accessor("ref") }
	}
	readOnly := ""
	if p.Set == nil && p.Ref == nil {
		readOnly = fmt.Sprintf("%q has no \"set\"", e.name)
		if e.name == syntax.SubscriptName {
			readOnly = fmt.Sprintf("the elements of %s can only be read", r.owner)
		}
	}
	if e.isStatic || e.owner() == nil {
		return c.lvalueOf(p, readOnly)
	}
	x := c.receiverOf(pos, r, receiver)
	if !x.isValid() {
		return x
	}
	p.Receiver = c.asLValue(x)
	if p.Set != nil && p.Set.Function.Parameters[0].Mode == InOut && x.whyReadOnly() != "" {
		if c.isMutating(e.members["set"][0]) {
			readOnly = x.whyReadOnly()
		} else { // the receiver is copied in, and never out
			p.Receiver = c.asLValue(c.valueOf(c.load(x)))
			result := c.lvalueOf(p, readOnly)
			if RootVariable(x.lvalue) != nil { // shipped shaders assign through one in a parameter block
				result.unassignable = x.whyReadOnly()
			}
			return result
		}
	}
	return c.lvalueOf(p, readOnly)
}
