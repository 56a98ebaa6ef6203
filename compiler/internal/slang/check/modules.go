// This file reads modules, and declares what is at their top level.

package check

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/preprocess"
	"github.com/lanewise/lanewise/compiler/internal/slang/stdlib"
	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/source"
)

// A module is a file and the files that it takes in with __include.
type module struct {
	file      *source.File
	scope     *scope
	entities  []*entity // in order, those in namespaces too
	version   int
	isLibrary bool // the core library, not a module that it offers for import
	isLoaded  bool

	// controlsAccess is false for a legacy module, in which everything is public.
	controlsAccess    bool
	defaultVisibility visibility
	sees              map[*module]bool // those that it imports
	exportedImports   []*module        // those that it imports with __exported
	// files has the primary file and those that it includes, by path.
	files map[string]*declarationGroup
}

// Preprocess returns the tokens of file. info may be nil.
func (o *Options) Preprocess(file *source.File, info *preprocess.Info, diags *source.Diagnostics) []preprocess.Token {
	return preprocess.Run(file, preprocess.Options{
		UnicodeNames: true, Info: info,
		Open: o.Open, OpenIgnoringCase: o.OpenIgnoringCase,
		IncludeDirs: o.IncludeDirs, Defines: slices.Concat(stdlib.Defines(), o.Defines),
	}, diags)
}

func (c *checker) parse(file *source.File) *syntax.File {
	return syntax.Parse(c.Preprocess(file, c.getPreprocessorInfo(), c.diags), c.Version, c.diags)
}

// loadModule reads a module, once. It is imported at pos, unless it is the main one.
func (c *checker) loadModule(file *source.File, pos source.Pos) *module {
	if m := c.modules[file.Name]; m != nil {
		if !m.isLoaded {
			c.errorf(pos, "%s imports itself, directly or through other modules", file.Name)
		}
		return m
	}
	parsed := c.parse(file)
	m := &module{
		file: file, version: cmp.Or(parsed.Version, c.Version), defaultVisibility: internal,
		sees: map[*module]bool{}, files: map[string]*declarationGroup{file.Name: {}},
	}
	c.modules[file.Name], c.mainModule = m, cmp.Or(c.mainModule, m)
	m.scope = &scope{parent: c.library, module: m, env: &generics{}, names: c.root.members, namespace: c.root}
	m.controlsAccess = m.version >= 2025 || controlsAccess(parsed.Decls)
	for _, node := range parsed.Decls {
		if n, ok := node.(*syntax.ModuleDecl); ok && n.Kind == syntax.Implementing && pos.IsValid() {
			c.errorf(pos, "%s is only a part of the module %q; import that", file.Name, n.Name)
		}
	}
	c.declareAll(parsed.Decls, m.scope, m.files[file.Name])
	if m.isLoaded = true; m == c.mainModule {
		c.declareLinkedFiles(m)
	}
	c.loaded = append(c.loaded, m)
	return m
}

func controlsAccess(decls []syntax.Decl) bool {
	return slices.ContainsFunc(decls, func(node syntax.Decl) bool {
		switch n := node.(type) {
		case *syntax.ModuleDecl:
			return n.Kind != syntax.Import
		case *syntax.Namespace:
			return controlsAccess(n.Decls)
		case *syntax.AggregateDecl:
			if controlsAccess(n.Members) {
				return true
			}
		}
		return node.Head().Modifiers.Has(syntax.Public | syntax.Internal | syntax.Private)
	})
}

// declareAll declares what is at the top level of a file or namespace.
func (c *checker) declareAll(decls []syntax.Decl, s *scope, group *declarationGroup) {
	for _, node := range decls {
		switch n := node.(type) {
		case *syntax.ModuleDecl:
			c.checkAnnotations(n, onModule)
			c.moduleDecl(n, s.module, group)
		case *syntax.Using:
			c.checkAnnotations(n, onNamespace)
			u := &using{target: n.Target, scope: s}
			if s.usings = append(s.usings, u); s.namespace != c.root {
				s.namespace.usings = append(s.namespace.usings, u)
			}
		case *syntax.Namespace:
			c.checkAnnotations(n, onNamespace)
			c.declareAll(n.Decls, c.openNamespace(n, s), group.findOrAddNamespace(n.Name))
		case *syntax.ConstraintDecl:
			c.errorf(n.Pos(), "only an interface can have a __constraint")
		case *syntax.AggregateDecl:
			if n.Kind == syntax.CBuffer {
				c.declareBuffer(n, s, group)
			} else {
				c.declareGlobal(n, s)
			}
		case *syntax.TypeParam:
			c.declareGlobal(n, s).slot.index = c.typeParams
			c.typeParams++
		default:
			group.entities = append(group.entities, c.declareGlobal(n, s))
		}
	}
}

func (c *checker) declareGlobal(node syntax.Decl, s *scope) *entity {
	e := c.newEntity(node, s, s.namespace)
	c.enter(s.names, e)
	s.module.entities = append(s.module.entities, e)
	return e
}

// openNamespace returns the scope inside a namespace, which any module may add to.
func (c *checker) openNamespace(n *syntax.Namespace, s *scope) *scope {
	i := slices.IndexFunc(s.names[n.Name], func(e *entity) bool { return e.kind == namespaceEntity })
	if i < 0 {
		i = len(s.names[n.Name])
		s.names[n.Name] = append(s.names[n.Name], &entity{
			kind: namespaceEntity, name: n.Name, pos: n.Pos(), scope: s, parent: s.namespace,
			visibility: public, members: map[string][]*entity{}, header: finished,
		})
	}
	e := s.names[n.Name][i]
	record(c, n.Pos(), n.Name, definitionFact{e})
	return &scope{parent: s, module: s.module, env: s.env, names: e.members, namespace: e}
}

// declareBuffer declares "cbuffer B { ... }" as a ConstantBuffer of a struct with those fields.
func (c *checker) declareBuffer(n *syntax.AggregateDecl, s *scope, group *declarationGroup) {
	contents := &syntax.AggregateDecl{At: n.At, Name: "$" + n.Name, HasBody: true, IsBufferContents: true}
	for _, member := range n.Members {
		if v, ok := member.(*syntax.VarDecl); ok && !v.Modifiers.Has(syntax.Static) {
			contents.Members = append(contents.Members, v)
		} else {
			c.declareAll([]syntax.Decl{member}, s, group)
		}
	}
	fields := c.declareGlobal(contents, s).memberList
	buffer := c.newEntity(&syntax.VarDecl{Header: n.Header, Type: &syntax.Specialize{
		At: n.At, X: &syntax.Name{At: n.At, Name: "ConstantBuffer"},
		Arguments: []syntax.Expr{&syntax.Name{At: n.At, Name: contents.Name}},
	}}, s, s.namespace)
	s.module.entities, group.entities = append(s.module.entities, buffer), append(group.entities, buffer)
	for _, field := range fields {
		field.visibility = public
		c.enter(s.names, &entity{
			kind: bufferFieldEntity, name: field.name, pos: field.pos, scope: s, parent: buffer,
			visibility: buffer.visibility, header: finished,
		})
	}
	if len(s.names[n.Name]) == 0 {
		c.enter(s.names, buffer)
	}
}

func (c *checker) moduleDecl(n *syntax.ModuleDecl, m *module, group *declarationGroup) {
	if n.Kind == syntax.Module && n.Modifiers.Has(syntax.Public) {
		m.defaultVisibility = public
	}
	if n.Kind != syntax.Import && n.Kind != syntax.Include {
		return
	}
	file := c.findModule(n)
	c.getPreprocessorInfo().RecordFile(n.Pos(), file)
	switch {
	case file == nil:
		c.errorf(n.Pos(), "cannot find the module %q", n.Name)
	case c.depth >= maxDependencyDepth:
		c.errorf(n.Pos(), "modules are nested more than %d deep here", maxDependencyDepth)
	case n.Kind == syntax.Import:
		c.depth++
		imported := c.loadModule(file, n.Pos())
		c.depth--
		m.see(imported)
		group.imports = append(group.imports, imported)
		if n.Modifiers.Has(syntax.Exported) {
			m.exportedImports = append(m.exportedImports, imported)
		}
	default:
		c.includeFile(m, group, file)
	}
}

// includeFile makes file a part of m, unless it is one already.
func (c *checker) includeFile(m *module, group *declarationGroup, file *source.File) {
	if group.includes = append(group.includes, file.Name); m.files[file.Name] == nil {
		m.files[file.Name] = &declarationGroup{}
		c.depth++
		c.declareAll(c.parse(file).Decls, m.scope, m.files[file.Name])
		c.depth--
	}
}

func (m *module) see(imported *module) {
	if !m.sees[imported] {
		m.sees[imported] = true
		for _, further := range imported.exportedImports {
			m.see(further)
		}
	}
}

// findModule looks beside the importing file, then in the include directories, then among the modules
// that have been imported by the same name, then in the library.
func (c *checker) findModule(n *syntax.ModuleDecl) *source.File {
	name := strings.TrimSuffix(strings.ReplaceAll(n.Name, `\`, "/"), ".slang")
	if !n.Quoted {
		name = strings.ReplaceAll(n.Name, ".", "/")
	}
	var paths []string
	if c.Open != nil && !n.Pos().InLibrary() {
		for _, directory := range append([]string{path.Dir(n.Pos().File.Name)}, c.IncludeDirs...) {
			for _, fileName := range []string{name, strings.ReplaceAll(name, "_", "-")} {
				candidate := path.Join(directory, fileName+".slang")
				if file, ok := c.Open(candidate); ok {
					c.importedFiles[name] = cmp.Or(c.importedFiles[name], file)
					return file
				}
				paths = append(paths, candidate)
			}
		}
	}
	if file := c.importedFiles[name]; file != nil && n.Kind == syntax.Import {
		return file
	}
	if file, ok := stdlib.Module(name); ok || c.OpenIgnoringCase == nil {
		return file
	}
	return c.OpenIgnoringCase(paths, n.Pos())
}

// checkModule checks a module whole. Of one that the library offers, it checks only the globals.
func (c *checker) checkModule(m *module) {
	for _, e := range m.entities {
		if (!m.file.Library || e.kind == variableEntity) && !c.isSkippedEntryPoint(e) {
			c.checkEntity(e)
		}
		if c.definesGlobal(e) {
			c.program.Globals = append(c.program.Globals, e.variable)
		}
	}
	for _, e := range m.entities {
		c.isolate(func() { c.checkGlobalConstant(e) })
	}
	c.usedNamespaces(m.scope.usings)
}

// definesGlobal reports whether e, which has been checked, is a global variable with storage of its own.
func (c *checker) definesGlobal(e *entity) bool {
	return e.kind == variableEntity && e.variable != nil && e.constant == nil && c.definitionOf(e) == e
}

// definitionOf returns what an extern declaration stands for: the exported one, if there is one.
func (c *checker) definitionOf(e *entity) *entity {
	if e.modifiers().Has(syntax.Extern) {
		for _, exported := range c.exports[e.name] {
			if exported.isType() == e.isType() && exported.kind != functionEntity {
				return exported
			}
		}
	}
	return e
}
