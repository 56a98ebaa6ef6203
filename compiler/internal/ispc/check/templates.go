// This file handles function templates. A template is kept as syntax, and each instance is that
// syntax checked afresh, in a scope that gives the parameters their arguments.

package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/constant"
	"github.com/lanewise/lanewise/compiler/internal/ispc/syntax"
	"github.com/lanewise/lanewise/compiler/internal/parse"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
)

const (
	// maxInstances is how many instances of templates one file may use.
	maxInstances = 10000
	// maxSubstitutions is how deeply one template's signature may depend on another's, through sizeof.
	maxSubstitutions = 3
)

type template struct {
	syntax    *syntax.Declaration
	inLibrary bool
	// valueTypes has the type of each parameter that stands for a value, and nil for the others.
	valueTypes []*types.Type
	// shape is the same for two declarations of one template.
	shape string
	// instances is keyed by the mangled arguments. It has nil where they make no valid signature.
	instances map[string]*Function
}

func (t *template) declarator() *syntax.Declarator { return t.syntax.Declarators[0] }

func (t *template) parameters() []syntax.TemplateParameter { return t.syntax.Template.Parameters }

// A templateArgument is a type or a constant. With neither, it is not yet known.
type templateArgument struct {
	typ   *types.Type
	value *Const
}

func (a templateArgument) mangle() string {
	if a.typ != nil {
		return a.typ.Mangle()
	}
	return fmt.Sprintf("n%d_", a.value.Bits[0])
}

func (a templateArgument) format() string {
	if a.typ != nil {
		return a.typ.String()
	}
	return a.value.format()
}

func joinArguments(arguments []templateArgument, separator string, text func(templateArgument) string) string {
	components := make([]string, len(arguments))
	for i, argument := range arguments {
		components[i] = text(argument)
	}
	return strings.Join(components, separator)
}

func (c *checker) templateDeclaration(d *syntax.Declaration) {
	c.forbid(d.Specifiers, syntax.Export|syntax.Task|syntax.Typedef|syntax.ExternC, "a template")
	if len(d.Template.Parameters) == 0 {
		c.explicitInstance(d)
		return
	}
	t := &template{syntax: d, inLibrary: c.inLibrary, instances: map[string]*Function{}}
	if len(t.declarator().TemplateArguments) > 0 {
		c.errorf(t.declarator().Pos, `a template cannot be partly specialized; start a specialization with "template <>"`)
		return
	}
	for _, p := range t.parameters() {
		t.valueTypes = append(t.valueTypes, c.valueParameterType(p))
	}
	t.shape = c.shapeOf(t)
	s := c.callableSymbol(t.declarator().Name, t.declarator().Pos)
	same := slices.IndexFunc(s.templates, func(old *template) bool { return old.shape == t.shape && t.shape != "" })
	switch {
	case same < 0:
		s.templates = append(s.templates, t)
	case d.Body != nil && s.templates[same].syntax.Body != nil:
		c.errorf(t.declarator().Pos, "the template %q is already defined", t.declarator().Name)
		c.notef(s.templates[same].declarator().Pos, "the earlier definition is here")
	case d.Body != nil:
		s.templates[same].syntax = d
	}
	if !d.Pos().InLibrary() {
		c.checkUninstantiated(t)
	}
}

// checkUninstantiated finds the errors that a template has whatever its arguments. Its parameters are given
// the invalid type, about which nothing is reported, and the tree that comes of it is dropped.
func (c *checker) checkUninstantiated(t *template) {
	c.openScope()
	defer c.closeScope()
	for _, p := range t.parameters() {
		c.declare(p.Name, &symbol{pos: p.Pos, typ: invalid()})
	}
	d := *t.declarator()
	signature := &types.Signature{}
	for _, p := range d.Parameters() {
		c.addParameter(signature, p, c.parameterType(p))
	}
	d.Derivations = d.Derivations[:len(d.Derivations)-1]
	signature.Result = c.derive(c.baseType(t.syntax.Specifiers, ""), &d).Resolve(types.Varying)
	f := c.newFunction(t.syntax, &d, types.FunctionOf(signature))
	f.declared.isUninstantiated = true
	if c.checkQualifiers(f); t.syntax.Body != nil {
		c.define(f)
	}
}

func (c *checker) isCheckingUninstantiated() bool {
	return c.body != nil && c.body.function.declared.isUninstantiated
}

func (c *checker) valueParameterType(p syntax.TemplateParameter) *types.Type {
	if p.Type == nil {
		return nil
	}
	c.forbid(p.Type, functionQualifiers|storageQualifiers, "a template parameter")
	c.attributes(p.Type.Attributes, onTemplateParameter, nil)
	t := c.baseType(p.Type, "").Resolve(types.Uniform).AsNonConst()
	if t.IsUniform() && (t.Kind.IsInteger() || t.Kind == types.Bool) {
		return t
	}
	if !isInvalid(t) {
		c.errorf(p.Pos, "a template parameter is a typename, or a uniform integer, bool or enum, not %q", t)
	}
	return uniform(types.Int32)
}

// shapeOf tells templates apart by the signatures that they give for made-up arguments.
// It returns "" if they give none.
func (c *checker) shapeOf(t *template) string {
	shape := ""
	for _, v := range []types.Variability{types.Uniform, types.Varying} {
		arguments := make([]templateArgument, len(t.valueTypes))
		for i, valueType := range t.valueTypes {
			if valueType == nil {
				kinds := []types.Kind{types.Int8, types.Int16, types.Int64, types.Int32}
				arguments[i].typ = types.Basic(kinds[i%len(kinds)], v)
			} else {
				arguments[i].value = newConst(source.Pos{}, valueType, constant.Convert(types.Uint64, valueType.Kind, uint64(64+8*i)))
			}
		}
		f := c.substitute(t, arguments, new(bool))
		if f == nil {
			return ""
		}
		shape += joinArguments(arguments, "", templateArgument.mangle) + f.Type.Mangle()
	}
	return shape
}

// substitute returns the function, with no body yet, that a template makes of those arguments,
// or nil if they give it no valid signature. With failed set, that is not an error.
func (c *checker) substitute(t *template, arguments []templateArgument, failed *bool) *Function {
	if c.substitutions == maxSubstitutions {
		return nil
	}
	var f *Function
	c.within(context{inLibrary: t.inLibrary, failed: failed, substitutions: c.substitutions + 1}, func() {
		c.scope = &scope{parent: c.topScope()}
		for i, p := range t.parameters() {
			c.declare(p.Name, &symbol{pos: p.Pos, typ: arguments[i].typ, constant: arguments[i].value})
		}
		if typ := c.derive(c.baseType(t.syntax.Specifiers, ""), t.declarator()); !isInvalid(typ) {
			f = c.newFunction(t.syntax, t.declarator(), typ)
		}
	})
	return f
}

// instance returns the one function for those arguments, or nil if there can be none.
func (c *checker) instance(t *template, arguments []templateArgument) *Function {
	key := joinArguments(arguments, "", templateArgument.mangle)
	if f, ok := t.instances[key]; ok {
		return f
	}
	t.instances[key] = nil
	failed := false
	f := c.substitute(t, arguments, &failed)
	if f == nil || failed {
		return nil
	}
	f.Instance, f.Mangled = true, mangle(f, "."+key)
	f.declared.template, f.declared.arguments = t, arguments
	t.instances[key] = f
	return f
}

func (f *Function) instanceName() string {
	return f.Name + "<" + joinArguments(f.declared.arguments, ", ", templateArgument.format) + ">"
}

// request notes that a function is used. An instance's body is checked after the rest of the
// file, from a list, so that templates that use templates do not recurse.
func (c *checker) request(f *Function, pos source.Pos) {
	if !f.Instance || f.Library || c.isCheckingUninstantiated() || f.declared.requested.IsValid() {
		return
	}
	f.declared.requested = pos
	if c.body != nil {
		f.declared.depth = c.body.function.declared.depth + 1
	}
	if c.instances++; f.declared.depth > parse.MaxNesting || c.instances > maxInstances {
		c.errorf(pos, "templates are instantiated more than %d deep or more than %d times", parse.MaxNesting, maxInstances)
		c.instances = maxInstances
		return
	}
	c.pending = append(c.pending, f)
	if !f.declared.specialized {
		c.program.Functions = append(c.program.Functions, f)
	}
}

func (c *checker) definePending() {
	for i := 0; i < len(c.pending); i++ {
		f := c.pending[i]
		if t := f.declared.template; !f.declared.specialized && f.declared.syntax != t.syntax {
			// The template was only declared when it was used. Its definition has its own names.
			if defined := c.substitute(t, f.declared.arguments, nil); defined != nil {
				mergeFunction(f, defined)
			}
		}
		switch {
		case f.Body != nil:
		case f.declared.syntax.Body != nil:
			c.define(f)
		case f.declared.specialized:
			c.errorf(f.Pos, "the specialization %s is used, but never defined", f.instanceName())
		}
	}
}

// templateArguments evaluates the arguments written after a name.
func (c *checker) templateArguments(written []syntax.TemplateArgument) (arguments []templateArgument, ok bool) {
	for _, w := range written {
		var a templateArgument
		if w.Type != nil {
			a.typ = c.typeName(w.Type).Resolve(types.Varying)
			ok = !isInvalid(a.typ)
		} else {
			a.value, ok = c.integerConstant(w.Value, "a template argument")
		}
		if !ok {
			return nil, false
		}
		arguments = append(arguments, a)
	}
	return arguments, true
}

// explicitInstance handles "template <> ...", a specialization, and "template ...", an instantiation.
func (c *checker) explicitInstance(d *syntax.Declaration) {
	declarator := d.Declarators[0]
	explicit, ok := c.templateArguments(declarator.TemplateArguments)
	t := c.derive(c.baseType(d.Specifiers, ""), declarator)
	if !ok || isInvalid(t) {
		return
	}
	written := c.newFunction(d, declarator, t)
	c.checkQualifiers(written)
	f := c.matchingInstance(written, explicit)
	switch {
	case f == nil:
		c.errorf(written.Pos, "no template named %q has an instance %q", written.Name, written.format())
	case uninherited(d, f) != 0:
		c.errorf(written.Pos, "the specialization of %q can be %s only if its template is", written.Name, uninherited(d, f))
		c.notef(f.Pos, "the template is declared here")
	case !d.Template.Instantiation:
		c.specialize(f, written)
	case d.Body != nil:
		c.errorf(written.Pos, `an instantiation has no body; start a specialization with "template <>"`)
	default:
		mergeFunction(f, written)
		c.request(f, written.Pos)
	}
}

// uninherited returns the qualifiers of d that instance f would have to inherit, and does not.
func uninherited(d *syntax.Declaration, f *Function) syntax.Qualifiers {
	const inherited = syntax.Static | syntax.Extern | syntax.Unmasked
	return d.Specifiers.Qualifiers & inherited &^ f.declared.template.syntax.Specifiers.Qualifiers
}

func (c *checker) matchingInstance(written *Function, explicit []templateArgument) *Function {
	s := c.topScope().symbols[written.Name]
	if s == nil {
		return nil
	}
	for _, t := range s.templates {
		f := c.deduce(t, explicit, parameterTypes(written.signature()))
		if f != nil && sameParameters(f, written) && types.EqualIgnoringConst(f.signature().Result, written.signature().Result) {
			return f
		}
	}
	return nil
}

func (c *checker) specialize(f, written *Function) {
	defines := written.declared.syntax.Body != nil
	switch {
	case !f.declared.specialized && f.declared.requested.IsValid():
		c.errorf(written.Pos, "%s is specialized after its first use", f.instanceName())
		c.notef(f.declared.requested, "it is used here")
		return
	case !f.declared.specialized:
		f.declared.specialized = true
		f.Pos, f.declared.syntax = written.Pos, written.declared.syntax
		f.Inline, f.NoInline, f.DeclaredInline = false, false, written.Inline
		c.program.Functions = append(c.program.Functions, f)
	case defines && f.Body != nil:
		c.errorf(written.Pos, "the specialization %s is already defined", f.instanceName())
		c.notef(f.Pos, "the earlier definition is here")
		return
	}
	if mergeFunction(f, written); defines {
		c.define(f)
	}
}
