// This file declares functions and checks their definitions.

package check

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/ispc/syntax"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
)

// A declaration is what the checker remembers about a function.
type declaration struct {
	syntax     *syntax.Declaration
	scope      *scope // where its body is checked
	defaults   []Expr // for each parameter, or nil
	attributes attributes

	// The rest is for an instance of a template.
	template         *template
	arguments        []templateArgument
	requested        source.Pos // of its first use; invalid until then
	depth            int        // how many instances lead to that use
	specialized      bool
	isUninstantiated bool // see checker.checkUninstantiated
}

func (f *Function) signature() *types.Signature { return f.Type.Signature }

func (f *Function) format() string { return f.Type.Declare(f.Name) }

func (c *checker) functionDeclaration(d *syntax.Declaration, declarator *syntax.Declarator, t *types.Type) {
	if declarator.Initializer != nil {
		c.errorf(declarator.Pos, "the function %q cannot have an initializer", declarator.Name)
	}
	if isInvalid(t) {
		// Calls of it are not errors too.
		if c.topScope().symbols[declarator.Name] == nil {
			c.topScope().set(declarator.Name, &symbol{pos: declarator.Pos, variable: &Variable{Type: t}})
		}
		return
	}
	if d.Body != nil && c.body != nil {
		c.errorf(declarator.Pos, "the function %q cannot be defined inside the function %q", declarator.Name, c.body.function.Name)
		return
	}
	f := c.newFunction(d, declarator, t)
	if f.Library {
		// Its overloads are known to be sound, and there are many.
		s := c.callableSymbol(f.Name, f.Pos)
		s.functions = append(s.functions, f)
		return
	}
	c.checkQualifiers(f)
	if f = c.declareFunction(f); d.Body != nil {
		c.define(f)
	}
}

// newFunction makes the function that a declarator of type t declares.
func (c *checker) newFunction(d *syntax.Declaration, declarator *syntax.Declarator, t *types.Type) *Function {
	q := d.Specifiers.Qualifiers
	found := c.attributes(d.Specifiers.Attributes, onFunction, nil)
	signature := *t.Signature
	addCallingQualifiers(&signature, q)
	signature.ExternC = q.Has(syntax.ExternC)
	f := &Function{
		Name: declarator.Name, Type: types.FunctionOf(&signature), Pos: declarator.Pos,
		Static: q.Has(syntax.Static), Inline: q.Has(syntax.Inline), NoInline: q.Has(syntax.NoInline),
		DeclaredInline: q.Has(syntax.Inline), Library: c.inLibrary, ExternalOnly: found.externalOnly,
		declared: declaration{syntax: d, scope: c.scope, attributes: found, defaults: getDefaults(&signature)},
	}
	f.Mangled = mangle(f, "")
	c.recordFunction(f)
	return f
}

// mangle names a function by its parameters and, for an instance, its template's arguments.
func mangle(f *Function, arguments string) string {
	if f.signature().ExternC || f.declared.attributes.unmangled {
		return f.Name
	}
	name := f.Name + arguments + "."
	if f.Library {
		name = libraryPrefix + name
	}
	for _, p := range f.signature().Parameters {
		name += p.Type.Mangle()
	}
	return name
}

// addParameter adds p, whose type is t, to a signature.
func (c *checker) addParameter(signature *types.Signature, p *syntax.TypeName, t *types.Type) {
	parameter := types.Parameter{Name: p.Declarator.Name, Pos: p.Declarator.Pos, Type: t}
	if e, count := p.Declarator.Initializer, len(signature.Parameters); e != nil {
		known := c.static(c.initializer(t, e, "the default of "+quote(parameter.Name)))
		if known == nil {
			c.errorf(e.Pos(), "the default value of the parameter %q must be a constant", parameter.Name)
			known = bad(e.Pos())
		}
		parameter.Default = known
	} else if count > 0 && signature.Parameters[count-1].Default != nil {
		c.errorf(parameter.Pos, "the parameter %q needs a default value, as the one before it has one", parameter.Name)
	}
	signature.Parameters = append(signature.Parameters, parameter)
}

// getDefaults returns the default value of each parameter, or nil.
func getDefaults(signature *types.Signature) []Expr {
	defaults := make([]Expr, len(signature.Parameters))
	for i, p := range signature.Parameters {
		defaults[i], _ = p.Default.(Expr)
	}
	return defaults
}

func (c *checker) checkQualifiers(f *Function) {
	s := f.signature()
	specifiers := f.declared.syntax.Specifiers
	switch {
	case f.Inline && f.NoInline:
		c.errorf(f.Pos, "the function %q cannot be both inline and noinline", f.Name)
	case s.Task && s.Result.Kind != types.Void:
		c.errorf(f.Pos, "a task must return void, not %q", s.Result)
	case f.ExternalOnly && !s.Export:
		c.errorf(f.Pos, "the function %q is not exported, so it cannot be external_only", f.Name)
	case f.declared.attributes.unmangled && f.declared.syntax.Template != nil:
		c.errorf(f.Pos, "a template cannot be unmangled, as its instances would share one name")
	case s.ExternC:
		c.forbid(specifiers, syntax.Task|syntax.Export, `an extern "C" function`)
	case s.Export && s.Task:
		c.errorf(specifiers.Pos, "the exported function %q cannot be a task", f.Name)
	}
	if s.Export {
		c.checkExported(s.Result, f.Pos, "the result")
		for _, p := range s.Parameters {
			c.checkExported(p.Type, p.Pos, "the parameter "+quote(p.Name))
		}
	}
	positions := map[string]source.Pos{}
	for _, p := range s.Parameters {
		if earlier, ok := positions[p.Name]; ok && p.Name != "" {
			c.redeclared(p.Name, p.Pos, earlier)
		}
		positions[p.Name] = p.Pos
	}
}

// checkExported rejects a type that C cannot pass.
func (c *checker) checkExported(t *types.Type, pos source.Pos, what string) {
	switch t = stored(t); {
	case t.IsSlice():
		c.errorf(pos, "%s of an exported function cannot point into soa data", what)
	case t.Kind == types.Vector:
		c.errorf(pos, "%s of an exported function cannot be a short vector; pass a pointer or a reference", what)
	case t.IsVarying():
		c.errorf(pos, "%s of an exported function must be uniform, not %q", what, t)
	default:
		if member, ok := t.FindMember(func(m types.Member) bool { return m.Type.IsVarying() }); ok {
			c.errorf(pos, "%s of an exported function must be uniform throughout, but %q has a varying member", what, t)
			c.notef(member.Pos, "%q is declared here", member.Name)
		}
	}
}

// callableSymbol returns the top-level symbol that gathers the functions and templates of that name.
func (c *checker) callableSymbol(name string, pos source.Pos) *symbol {
	s := c.topScope().symbols[name]
	switch {
	case s != nil && s.isCallable():
		return s
	case s != nil && !s.isTag && (s.variable == nil || !isInvalid(s.variable.Type)):
		c.redeclared(name, pos, s.pos)
		return &symbol{}
	}
	s = &symbol{pos: pos}
	c.topScope().set(name, s)
	return s
}

func sameParameters(a, b *Function) bool {
	return slices.EqualFunc(a.signature().Parameters, b.signature().Parameters,
		func(p, q types.Parameter) bool { return types.Equal(p.Type, q.Type) })
}

// declareFunction returns the function that f declares, which an earlier declaration may have made.
func (c *checker) declareFunction(f *Function) *Function {
	s := c.callableSymbol(f.Name, f.Pos)
	for _, old := range s.functions {
		if sameParameters(old, f) {
			return c.redeclareFunction(old, f)
		}
		if hasCName(old) && hasCName(f) {
			c.errorf(f.Pos, "%q cannot be overloaded here, as C knows both functions by that name alone", f.Name)
			c.notef(old.Pos, "the other overload is declared here")
		}
	}
	s.functions = append(s.functions, f)
	c.program.Functions = append(c.program.Functions, f)
	return f
}

func hasCName(f *Function) bool { return f.signature().Export || f.Mangled == f.Name }

// redeclareFunction merges f into old and returns old or, if they conflict, returns f.
func (c *checker) redeclareFunction(old, f *Function) *Function {
	was, now := old.signature(), f.signature()
	defines := f.declared.syntax.Body != nil
	switch {
	case !types.Equal(was.Result.AsNonConst(), now.Result.AsNonConst()):
		c.errorf(f.Pos, "%q returns %q here but %q earlier; overloads must differ in their parameters", f.Name, now.Result, was.Result)
	case defines && old.declared.syntax.Body != nil:
		c.errorf(f.Pos, "%q is already defined", f.format())
	case was.Task != now.Task || was.Unmasked != now.Unmasked || was.Export && now.ExternC || was.ExternC && now.Export ||
		old.Inline && f.NoInline || old.NoInline && f.Inline:
		c.errorf(f.Pos, "%q has other qualifiers here than in its earlier declaration", f.Name)
	default:
		mergeFunction(old, f)
		return old
	}
	c.notef(old.Pos, "the earlier declaration is here")
	return f
}

func mergeFunction(old, f *Function) {
	merged := *old.signature()
	if f.declared.syntax.Body != nil {
		merged.Parameters = f.signature().Parameters
		old.Pos, old.declared.syntax, old.declared.scope = f.Pos, f.declared.syntax, f.declared.scope
	}
	merged.Export = merged.Export || f.signature().Export
	merged.ExternC = merged.ExternC || f.signature().ExternC
	old.Type = types.FunctionOf(&merged)
	old.Static, old.ExternalOnly = old.Static || f.Static, old.ExternalOnly || f.ExternalOnly
	old.NoInline = old.NoInline || f.NoInline
	old.Inline = (old.Inline || f.Inline) && !old.NoInline
	if f.Mangled == f.Name {
		old.Mangled = f.Name
	}
	if f.declared.attributes.deprecated {
		old.declared.attributes = f.declared.attributes
	}
	for i, supplied := range f.declared.defaults {
		if supplied != nil {
			old.declared.defaults[i] = supplied
		}
	}
}

// define checks the body of f.
func (c *checker) define(f *Function) {
	c.within(context{scope: &scope{parent: f.declared.scope}, body: &body{function: f}, inLibrary: f.Library}, func() {
		if f.signature().Task {
			for _, name := range TaskParameterNames {
				f.TaskParameters = append(f.TaskParameters, c.declareLocal(name, f.Pos, uniform(types.Uint32).AsConst()))
			}
		}
		c.openScope()
		for _, p := range f.signature().Parameters {
			c.sizeOf(p.Type, p.Pos, "the parameter "+quote(p.Name))
			f.Parameters = append(f.Parameters, c.declareLocal(p.Name, p.Pos, p.Type))
		}
		result := f.signature().Result
		if result.Kind != types.Void {
			c.sizeOf(result, f.Pos, "the result")
		}
		f.Body = c.block(f.declared.syntax.Body)
		f.Body.End = f.declared.syntax.Body.End
		c.resolveGotos()
		c.checkMissingReturn(f)
	})
}

// declareLocal declares a parameter, or the variable of a foreach.
func (c *checker) declareLocal(name string, pos source.Pos, t *types.Type) *Variable {
	v := newVariable(name, pos, t)
	c.declare(name, &symbol{pos: pos, variable: v})
	return v
}
