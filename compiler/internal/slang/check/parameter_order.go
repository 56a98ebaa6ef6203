// This file orders the global shader parameters as slangc does. The order decides their bindings
// and their offsets in the global constant buffer.

package check

import "slices"

// A declarationGroup is the top level of a file, or all of one namespace in a file.
type declarationGroup struct {
	name       string
	entities   []*entity
	imports    []*module
	includes   []string // the paths of the files that it names with __include
	namespaces []*declarationGroup
}

// findOrAddNamespace returns the group of a nested namespace, which the file may open several times.
func (g *declarationGroup) findOrAddNamespace(name string) *declarationGroup {
	if index := slices.IndexFunc(g.namespaces, func(nested *declarationGroup) bool { return nested.name == name }); index >= 0 {
		return g.namespaces[index]
	}
	g.namespaces = append(g.namespaces, &declarationGroup{name: name})
	return g.namespaces[len(g.namespaces)-1]
}

// traverseBreadthFirst returns roots, followed by all that they reach in breadth-first order.
func traverseBreadthFirst[T comparable](roots []T, successors func(T) []T) (visited []T) {
	seen := map[T]bool{}
	for queue := roots; len(queue) > 0; queue = queue[1:] {
		if node := queue[0]; !seen[node] {
			seen[node], visited, queue = true, append(visited, node), append(queue, successors(node)...)
		}
	}
	return visited
}

// listGroups returns the groups of a module, breadth first. Every included file counts as a child
// of the primary file, after that file's namespaces.
func (m *module) listGroups() []*declarationGroup {
	primary := m.files[m.file.Name]
	children := slices.Clone(primary.namespaces)
	for _, path := range traverseBreadthFirst([]string{m.file.Name}, func(path string) []string { return m.files[path].includes })[1:] {
		children = append(children, m.files[path])
	}
	return slices.Insert(traverseBreadthFirst(children, func(g *declarationGroup) []*declarationGroup { return g.namespaces }), 0, primary)
}

// listParameters returns the parameters of the input files, and then those of their imports, breadth first.
func (c *checker) listParameters() (parameters []*Variable) {
	listImports := func(m *module) (imports []*module) {
		for _, g := range m.listGroups() {
			imports = append(imports, g.imports...)
		}
		return imports
	}
	for _, m := range traverseBreadthFirst(c.inputModules, listImports) {
		for _, g := range m.listGroups() {
			for _, e := range g.entities {
				if c.definesGlobal(e) && (e.variable.Storage == Uniform || e.variable.IsSpecializable()) && c.isSupportedParameter(e) {
					parameters = append(parameters, e.variable)
				}
			}
		}
	}
	return parameters
}
