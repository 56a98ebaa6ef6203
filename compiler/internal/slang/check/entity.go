// This file enters declarations into scopes. Nothing in them is checked until it is needed, so they
// may come in any order.

package check

import (
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

type entityKind uint8

const (
	variableEntity entityKind = iota // a global or a static member
	localEntity
	fieldEntity
	bufferFieldEntity // a member of a cbuffer, which is named as if it were a global
	functionEntity
	propertyEntity // or a subscript
	structEntity
	enumEntity
	interfaceEntity
	extensionEntity
	caseEntity
	aliasEntity
	associatedEntity
	parameterEntity // a generic parameter
	namespaceEntity
)

type visibility uint8

const (
	private visibility = iota
	internal
	public
)

// An entity is a declaration, and what has been found out about it so far.
type entity struct {
	kind       entityKind
	name       string
	pos        source.Pos
	node       syntax.Decl
	scope      *scope  // where it is declared
	parent     *entity // the type, extension, property or namespace that it is a member of, if any
	visibility visibility
	isStatic   bool

	members    map[string][]*entity
	memberList []*entity
	usings     []*using // of a namespace

	// The header is the generic parameters and then the type or signature.
	header      progress
	inner       *scope // scope, and the entity's own generic parameters
	memberScope *scope
	// typ is what a type declaration stands for, what an extension extends, or the type of a
	// variable, field or property.
	typ           *slang.Type
	function      *Function
	variable      *Variable
	aggregate     *aggregate
	parameters    []*parameter
	returnsLValue bool
	// mutatesReceiver, of a setter, is known once mutationCheck has finished.
	mutationCheck   progress
	mutatesReceiver bool

	// The definition is a body, an initializer, or the members of a type.
	definition  progress
	constant    *slang.Term
	contents    *Make // of a constant array, vector or struct
	initializer *Function
	readOnly    string // why a variable cannot be assigned, if it cannot
	body        *body  // that a local belongs to
	slot        slot   // of a field
}

// An aggregate is the part of an entity that only types and extensions have.
type aggregate struct {
	decl slang.Decl // nil for an extension

	bases        progress
	base         *slang.Type // the struct that a struct inherits from, if any
	conforming   progress
	conformances []*Conformance
	isChecked    bool // whether it has been searched for itself

	defaulting progress
	defaults   *Function // makes a struct with its fields' initial values; nil if it has none

	required    *generics // an interface's bases, and the constraints on its associated types
	conjunction *conjunction
}

func (e *entity) modifiers() syntax.Modifiers {
	if e.node == nil {
		return 0
	}
	return e.node.Head().Modifiers
}

func (e *entity) hasAttribute(name string) bool {
	return e.node != nil && e.node.Head().Attribute(name) != nil
}

func (e *entity) inLibrary() bool { return e.scope.module.isLibrary }

func (e *entity) isType() bool {
	switch e.kind {
	case structEntity, enumEntity, interfaceEntity, aliasEntity, associatedEntity:
		return true
	}
	return e.kind == parameterEntity && !e.constant.IsValue()
}

func (e *entity) isAccessor() bool { return e.parent != nil && e.parent.kind == propertyEntity }

// overloads reports whether other declarations may share the entity's name.
func (e *entity) overloads() bool { return e.kind == functionEntity || e.name == syntax.SubscriptName }

// owner returns the type or extension that the entity is a member of, or nil.
func (e *entity) owner() *entity {
	switch {
	case e.parent == nil || e.parent.kind == namespaceEntity:
		return nil
	case e.isAccessor():
		return e.parent.owner()
	}
	return e.parent
}

func (e *entity) inInterface() bool { return e.owner() != nil && e.owner().kind == interfaceEntity }

// qualifiedName returns the name with those of the types and namespaces around it.
func (e *entity) qualifiedName() string {
	switch {
	case e.kind == extensionEntity && e.typ != nil:
		return e.typ.String()
	case e.parent == nil:
		return e.name
	}
	return strings.TrimPrefix(e.parent.qualifiedName()+"."+e.name, ".")
}

// entityOf returns the declaration of a struct, enum or interface type, and otherwise nil.
func entityOf(t *slang.Type) *entity {
	switch d := t.Decl.(type) {
	case *Struct:
		return d.entity
	case *Enum:
		return d.entity
	case *Interface:
		return d.entity
	}
	return nil
}

var aggregateKinds = [...]entityKind{
	syntax.Struct: structEntity, syntax.Class: structEntity, syntax.Interface: interfaceEntity,
	syntax.Extension: extensionEntity, syntax.Enum: enumEntity,
}

func kindOf(node syntax.Decl, parent *entity) entityKind {
	switch n := node.(type) {
	case *syntax.VarDecl:
		if parent != nil && parent.kind != namespaceEntity && !n.Modifiers.Has(syntax.Static) {
			return fieldEntity
		}
		return variableEntity
	case *syntax.FuncDecl:
		return functionEntity
	case *syntax.PropertyDecl:
		return propertyEntity
	case *syntax.EnumCase:
		return caseEntity
	case *syntax.AssociatedType:
		return associatedEntity
	case *syntax.AggregateDecl:
		if n.Alias == nil && (n.HasBody || !n.Modifiers.Has(syntax.Extern)) {
			return aggregateKinds[n.Kind]
		}
	}
	return aliasEntity
}

// newEntity makes the entity of a declaration in scope s, and those of its members.
func (c *checker) newEntity(node syntax.Decl, s *scope, parent *entity) *entity {
	head := node.Head()
	e := &entity{
		kind: kindOf(node, parent), name: head.Name, pos: node.Pos(), node: node, scope: s, parent: parent,
		isStatic: head.Modifiers.Has(syntax.Static),
	}
	e.visibility = visibilityOf(e)
	c.recordDerivativeProvider(e)
	switch n := node.(type) {
	case *syntax.AggregateDecl:
		if e.kind != aliasEntity {
			e.aggregate = &aggregate{}
			c.declareMembers(e, n.Members)
		}
	case *syntax.PropertyDecl:
		c.declareMembers(e, accessorsOf(n))
	}
	if e.kind == extensionEntity && !e.inLibrary() {
		c.extensions = append(c.extensions, e)
	}
	if strings.HasPrefix(e.name, "operator") && !e.inLibrary() {
		c.operators[e.name] = true
	}
	if head.Modifiers.Has(syntax.Export) {
		c.exports[e.name] = append(c.exports[e.name], e)
	}
	return e
}

func accessorsOf(n *syntax.PropertyDecl) []syntax.Decl {
	if len(n.Accessors) == 0 {
		return []syntax.Decl{&syntax.FuncDecl{At: n.At, Name: "get", Kind: syntax.Accessor}}
	}
	var accessors []syntax.Decl
	for _, accessor := range n.Accessors {
		accessors = append(accessors, accessor)
	}
	return accessors
}

// declareMembers enters the members of e. Their scope is filled in with e's header.
func (c *checker) declareMembers(e *entity, members []syntax.Decl) {
	e.members = map[string][]*entity{}
	e.memberScope = &scope{parent: e.scope, module: e.scope.module, env: e.scope.env, owner: e, showsMembers: true}
	for _, node := range members {
		if e.kind == extensionEntity && node.Head().Modifiers.Has(syntax.Extern) && kindOf(node, e) == fieldEntity {
			continue // it only gives attributes to a field that the type has
		}
		switch node.(type) {
		case *syntax.ConstraintDecl:
			if e.kind != interfaceEntity {
				c.errorf(node.Pos(), "only an interface can have a __constraint")
			}
		case *syntax.Namespace, *syntax.Using, *syntax.ModuleDecl, *syntax.TypeParam:
			c.errorf(node.Pos(), "%s cannot be declared inside the type %q", describeDeclaration(node), e.name)
		default:
			member := c.newEntity(node, e.memberScope, e)
			e.memberList = append(e.memberList, member)
			c.enter(e.members, member)
		}
	}
}

// enter adds an entity to a table of names.
func (c *checker) enter(names map[string][]*entity, e *entity) {
	record(c, e.pos, e.name, definitionFact{e})
	if e.kind == enumEntity && c.isUnscoped(e) {
		for _, member := range e.memberList {
			if member.kind == caseEntity {
				c.enter(names, member)
			}
		}
	}
	if e.name == "" || e.kind == extensionEntity {
		return
	}
	for i, old := range names[e.name] {
		switch {
		case old.scope.module != e.scope.module || old.overloads() && e.overloads():
		case isForward(old):
			names[e.name][i] = e
			return
		case isForward(e):
			return
		default:
			c.errorf(e.pos, "%q is already declared in this scope", e.name)
			c.notef(old.pos, "the earlier declaration is here")
			return
		}
	}
	names[e.name] = append(names[e.name], e)
}

// isForward reports whether a declaration only promises that there is another.
func isForward(e *entity) bool {
	n, ok := e.node.(*syntax.AggregateDecl)
	return ok && !n.HasBody && n.Alias == nil || e.kind == variableEntity && e.modifiers().Has(syntax.Extern)
}

func visibilityOf(e *entity) visibility {
	m, owner := e.scope.module, e.owner()
	switch modifiers := e.modifiers(); {
	case modifiers.Has(syntax.Private):
		return private
	case modifiers.Has(syntax.Internal):
		return internal
	case modifiers.Has(syntax.Public) || !m.controlsAccess:
		return public
	case owner == nil:
		return m.defaultVisibility
	case e.isAccessor() || e.kind == caseEntity || owner.kind == interfaceEntity || m.version >= 2026:
		return e.parent.visibility
	}
	return m.defaultVisibility
}

// header checks an entity's generic parameters and its type or signature, and reports whether
// those are now known.
func (c *checker) header(e *entity) bool {
	if e.header == finished {
		return true
	}
	if e.parent != nil && e.parent.kind != namespaceEntity && !c.header(e.parent) {
		return false
	}
	return c.onceIsolated(&e.header, e.scope, e.pos, func() {
		e.inner = c.declareGenerics(e)
		c.scope = e.inner
		switch e.kind {
		case structEntity, enumEntity, interfaceEntity, extensionEntity:
			c.aggregateHeader(e)
		case functionEntity:
			c.functionHeader(e)
		case propertyEntity:
			c.propertyHeader(e)
		case variableEntity, fieldEntity:
			c.variableHeader(e)
		case aliasEntity:
			e.typ = c.aliased(e)
		}
	})
}

// reportCycle reports that e cannot be finished, unless once has said that it is too deep to start.
func (c *checker) reportCycle(pos source.Pos, e *entity) *operand {
	if c.depth >= maxDependencyDepth {
		return c.invalid(pos)
	}
	return c.fail(pos, "%q is defined in terms of itself", e.name)
}

// requireHeader is header for a use at pos, where a declaration that needs itself is an error.
func (c *checker) requireHeader(e *entity, pos source.Pos) bool {
	if !c.header(e) {
		c.reportCycle(pos, e)
		return false
	}
	return c.isHeaderSupported(e)
}

// isHeaderSupported propagates the deferred error in the header of e, and reports whether it has none.
func (c *checker) isHeaderSupported(e *entity) bool {
	cause := c.causes[&e.header]
	c.propagate(cause)
	return cause == nil
}

// declaration returns the part of e that lowering sees. Its header must be under way.
func (c *checker) declaration(e *entity) Declaration {
	return Declaration{
		Name: e.qualifiedName(), Pos: e.pos, Generics: e.inner.env.params,
		Attributes: c.attributes(e.node.Head().Attributes), entity: e,
	}
}

// checkEntity checks all of a declaration, whether or not anything uses it.
func (c *checker) checkEntity(e *entity) {
	if c.header(e) && c.causes[&e.header] == nil {
		c.isolate(func() { c.checkDefinition(e) })
	}
}

func (c *checker) checkDefinition(e *entity) {
	switch e.kind {
	case functionEntity:
		c.checkRedefinition(e)
		if c.defineFunction(e) && e.function.Body != nil && len(e.function.Generics) == 0 {
			c.program.Functions = append(c.program.Functions, e.function)
		}
	case variableEntity, fieldEntity:
		c.defineVariable(e)
	case caseEntity:
		c.caseValue(e, e.pos)
	case structEntity:
		c.checkStruct(e)
	case interfaceEntity:
		c.requirements(e)
	}
	for _, member := range e.memberList {
		c.checkEntity(member)
	}
	if e.aggregate != nil && e.kind != interfaceEntity {
		c.checkConformances(e)
	}
	c.checkRules(e)
}
