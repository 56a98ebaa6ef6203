// This file checks declarations, and declares typedefs and variables.

package check

import (
	"fmt"
	"math/bits"

	"github.com/lanewise/lanewise/compiler/internal/ispc/syntax"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
)

// declaration declares what d names, and returns the statements that create its locals.
func (c *checker) declaration(d *syntax.Declaration) []Stmt {
	if d.Template != nil {
		c.templateDeclaration(d)
		return nil
	}
	s, alias := d.Specifiers, ""
	if storage := s.Qualifiers & (storageQualifiers | syntax.ExternC); bits.OnesCount(uint(storage)) > 1 {
		c.errorf(s.Pos, "a declaration cannot be both %s and %s", storage, storage&(storage-1))
	}
	if s.Qualifiers.Has(syntax.Typedef) && len(d.Declarators) > 0 && len(d.Declarators[0].Derivations) == 0 {
		alias = d.Declarators[0].Name
	}
	base := c.baseType(s, alias)
	if len(d.Declarators) == 0 {
		c.attributes(s.Attributes, onEmptyDeclaration, nil)
	}
	var locals []Stmt
	for _, declarator := range d.Declarators {
		if len(declarator.TemplateArguments) > 0 {
			c.errorf(declarator.Pos, `%q has template arguments, so its declaration must start with "template"`, declarator.Name)
		}
		switch t := c.derive(base, declarator); {
		case s.Qualifiers.Has(syntax.Typedef):
			c.typedef(d, declarator, t)
		case t.Kind == types.Function || declarator.IsFunction():
			c.functionDeclaration(d, declarator, t)
		default:
			locals = append(locals, c.variable(s, declarator, t.Resolve(types.Varying))...)
		}
	}
	for _, declarator := range d.Declarators {
		if declared := c.scope.symbols[declarator.Name]; declared != nil && declared.pending {
			c.scope.symbolCount++
			declared.pending, declared.endIndex = false, c.scope.symbolCount
		}
	}
	return locals
}

func (c *checker) typedef(d *syntax.Declaration, declarator *syntax.Declarator, t *types.Type) {
	c.attributes(d.Specifiers.Attributes, onTypedef, nil)
	if d.Body != nil || declarator.Initializer != nil {
		c.errorf(declarator.Pos, "the typedef %q cannot have a body or an initializer", declarator.Name)
	}
	t = c.withCallingQualifiers(t, d.Specifiers, "a typedef")
	if old := c.scope.symbols[declarator.Name]; old == nil || old.typ == nil || !types.Equal(old.typ, t) {
		c.declare(declarator.Name, &symbol{pos: declarator.Pos, typ: t})
	}
}

// withCallingQualifiers applies task, export and unmasked to a function type, or to what a pointer points to.
func (c *checker) withCallingQualifiers(t *types.Type, s *syntax.Specifiers, what string) *types.Type {
	const calling = syntax.Task | syntax.Export | syntax.Unmasked
	if !s.Qualifiers.Has(calling) || t.Kind != types.Function && !t.IsPointerTo(types.Function) {
		c.forbid(s, functionQualifiers, what)
		return t
	}
	if t.Kind == types.Pointer {
		pointer := *t
		pointer.Elem = c.withCallingQualifiers(t.Elem, s, what)
		return &pointer
	}
	c.forbid(s, functionQualifiers&^calling, what)
	signature := *t.Signature
	addCallingQualifiers(&signature, s.Qualifiers)
	return types.FunctionOf(&signature)
}

// addCallingQualifiers keeps those that the signature has from a typedef.
func addCallingQualifiers(signature *types.Signature, q syntax.Qualifiers) {
	signature.Task = signature.Task || q.Has(syntax.Task)
	signature.Unmasked = signature.Unmasked || q.Has(syntax.Unmasked)
	signature.Export = signature.Export || q.Has(syntax.Export)
}

// variable declares a variable, and returns the statements that create it if it is a local.
func (c *checker) variable(s *syntax.Specifiers, d *syntax.Declarator, t *types.Type) []Stmt {
	t = c.sizedByInitializer(c.withCallingQualifiers(t, s, "a variable"), d)
	isExtern := s.Qualifiers.Has(syntax.Extern) && d.Initializer == nil
	if s.Qualifiers.Has(syntax.Extern) && !isExtern && c.body != nil {
		c.errorf(d.Pos, "the extern variable %q cannot have an initializer inside a function", d.Name)
	}
	if !isExtern || t.Kind == types.Void {
		t = c.definedType(t, d)
	}
	v := newVariable(d.Name, d.Pos, t)
	v.Align = c.attributes(s.Attributes, onVariable, nil).align
	v.Static, v.Extern = s.Qualifiers.Has(syntax.Static), isExtern
	switch {
	case c.body == nil || isExtern:
		v = c.declareGlobal(v)
	case v.Static:
		c.declare(d.Name, &symbol{pos: d.Pos, variable: v})
		c.addHiddenGlobal(v, c.body.function.Mangled+"."+v.Name)
	default:
		c.declare(d.Name, &symbol{pos: d.Pos, variable: v})
	}
	if declared := c.scope.symbols[d.Name]; declared != nil && declared.variable == v && declared.pos == d.Pos {
		declared.pending = true
	}
	var initial Expr
	if d.Initializer != nil {
		outer := c.initializing
		c.initializing = v
		initial = c.initializer(c.asArrays(t), d.Initializer, "the initializer of "+quote(d.Name))
		c.initializing = outer
		if t.Const && !v.isReference && isConstant(initial) {
			v.constant = initial
		}
	}
	switch {
	case !v.Global && v.Type.IsSOA() && initial != nil:
		return declareSOA(v, initial)
	case !v.Global:
		return []Stmt{&Declare{statement{d.Pos}, v, initial}}
	case initial != nil:
		v.Initial = c.staticInitializer(v, initial)
	}
	return nil
}

func newVariable(name string, pos source.Pos, t *types.Type) *Variable {
	return &Variable{Name: name, Pos: pos, Type: stored(t), isReference: t.Kind == types.Reference}
}

// definedType returns t if a variable of that type can be created.
func (c *checker) definedType(t *types.Type, d *syntax.Declarator) *types.Type {
	switch {
	case t.Kind == types.Void:
		c.errorf(d.Pos, "the variable %q cannot be void", d.Name)
	case t.Kind == types.Reference && d.Initializer == nil:
		c.errorf(d.Pos, "the reference %q needs an initializer", d.Name)
	case t.Kind == types.Array && !t.IsComplete():
		c.errorf(d.Pos, "the array %q needs a length, or a list in braces to take one from", d.Name)
	default:
		if _, ok := c.sizeOf(t, d.Pos, "the variable "+quote(d.Name)); ok {
			return t
		}
	}
	return invalid()
}

// declareGlobal returns the variable that v declares, which an earlier declaration may have made.
func (c *checker) declareGlobal(v *Variable) *Variable {
	c.recordDefinition(v.Name, symbol{pos: v.Pos, variable: v})
	v.Global, v.Mangled = true, v.Name
	if c.inLibrary {
		v.Mangled, v.Static = libraryPrefix+v.Name, true
	}
	switch old := c.topScope().symbols[v.Name]; {
	case old == nil || old.isTag:
		c.topScope().set(v.Name, &symbol{pos: v.Pos, variable: v})
		c.addGlobal(v)
	case old.variable == nil || !old.variable.Extern && !v.Extern:
		c.redeclared(v.Name, v.Pos, old.pos)
	case !sameGlobalType(old.variable.Type, v.Type) || old.variable.isReference != v.isReference:
		c.errorf(v.Pos, "%q is declared here as %q, but earlier as %q", v.Name, v.Type, old.variable.Type)
		c.notef(old.pos, "the earlier declaration is here")
	default:
		align := max(old.variable.Align, v.Align)
		if !v.Extern {
			*old.variable = *v
		}
		v = old.variable
		v.Align = align
	}
	if c.body != nil {
		c.scope.set(v.Name, &symbol{pos: v.Pos, variable: v})
	}
	return v
}

func sameGlobalType(a, b *types.Type) bool {
	if a.Kind == types.Array && b.Kind == types.Array && (a.Len == types.Unsized || b.Len == types.Unsized) {
		a, b = a.Elem, b.Elem
	}
	return types.Equal(a, b) || isInvalid(a) || isInvalid(b)
}

// addHiddenGlobal makes v a global that has no name at the top level.
func (c *checker) addHiddenGlobal(v *Variable, stem string) {
	v.Global, v.Static = true, true
	v.Mangled = fmt.Sprintf("%s.%d", stem, c.serial("."+stem))
	c.addGlobal(v)
}

func (c *checker) addGlobal(v *Variable) {
	if !c.inLibrary && (!v.Static || !c.isCheckingUninstantiated()) {
		c.program.Globals = append(c.program.Globals, v)
	}
}
