// This file finds the entry points, and the conformances that the host asks for.

package check

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/preprocess"
	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

func (c *checker) findEntryPoints(main *module) {
	requests, entities := c.Entries, c.listInputEntities()
	isMarked := func(e *entity) bool {
		return e.kind == functionEntity && hasBody(e) && getDeclaredStage(e) != ir.NoStage
	}
	isDefault := func(e *entity) bool { return e.kind == functionEntity && e.name == c.DefaultEntry }
	if requests == nil && !slices.ContainsFunc(entities, isMarked) && slices.ContainsFunc(entities, isDefault) {
		requests = []EntryRequest{{Name: c.DefaultEntry}}
	}
	for _, request := range requests {
		request.Stage = cmp.Or(request.Stage, c.Stage)
		for _, e := range c.findNamedEntryPoints(main, request.Name, request.Stage) {
			c.addEntryPoint(e, request)
		}
	}
	for _, e := range entities {
		if requests == nil && isMarked(e) {
			c.addEntryPoint(e, EntryRequest{Stage: c.Stage})
		}
	}
	renameDuplicates(c.program.EntryPoints)
}

// findNamedEntryPoints returns the functions that a name selects. Of several it prefers those that
// are marked with the requested stage, then those marked at all, then those outside a namespace.
func (c *checker) findNamedEntryPoints(main *module, name string, stage ir.Stage) []*entity {
	listStaticMembers := func(e *entity) []*entity {
		return slices.DeleteFunc(slices.Clone(e.memberList), func(member *entity) bool { return !member.isStatic && member.kind != structEntity })
	}
	candidates := slices.DeleteFunc(traverseBreadthFirst(c.listInputEntities(), listStaticMembers), func(e *entity) bool {
		return e.kind != functionEntity || !hasBody(e) || (e.name != name || e.owner() != nil) && e.qualifiedName() != strings.ReplaceAll(name, "::", ".")
	})
	for _, isPreferred := range []func(*entity) bool{
		func(e *entity) bool { return stage != ir.NoStage && getDeclaredStage(e) == stage },
		func(e *entity) bool { return getDeclaredStage(e) != ir.NoStage },
		func(e *entity) bool { return e.qualifiedName() == name },
	} {
		if slices.ContainsFunc(candidates, isPreferred) {
			candidates = slices.DeleteFunc(candidates, func(e *entity) bool { return !isPreferred(e) })
		}
	}
	switch {
	case len(candidates) == 0:
		c.errorf(startOf(main), "there is no function %q to be an entry point%s", name, c.diags.DidYouMean(name, maps.Keys(c.root.members)))
	case len(candidates) > 1 && getDeclaredStage(candidates[0]) == ir.NoStage:
		c.errorf(candidates[1].pos, "the entry point %q is ambiguous: %d functions have that name; mark one with [shader(...)]", name, len(candidates))
		return nil
	}
	return candidates
}

// getDeclaredStage returns the stage that a function's attributes declare, or ir.NoStage. An unknown
// stage counts as compute, so that the function becomes an entry point and the error is reported.
func getDeclaredStage(e *entity) ir.Stage {
	if e.function == nil {
		return ir.NoStage
	}
	if a := findAttribute(e.function, "shader"); a != nil {
		return cmp.Or(ir.ParseStage(getStageName(a)), ir.ComputeStage)
	}
	if findAttribute(e.function, "numthreads") != nil {
		return ir.ComputeStage
	}
	return ir.NoStage
}

// getStageName returns the argument of a [shader] attribute, or "".
func getStageName(a *Attribute) (name string) {
	if len(a.Arguments) > 0 {
		name, _ = a.Arguments[0].(string)
	}
	return name
}

// renameDuplicates adds a number to the name of each entry point that has the name and the stage of
// an earlier one, since a host selects one by those two.
func renameDuplicates(entries []*EntryPoint) {
	isDeclared, counts := map[string]bool{}, map[ir.EntryKey]int{}
	for _, entry := range entries {
		isDeclared[entry.Name] = true
	}
	for _, entry := range entries {
		key := ir.EntryKey{Name: entry.Name, Stage: entry.Stage}
		for ; counts[key] > 0 && isDeclared[entry.Name]; counts[key]++ {
			entry.Name = key.Name + "_" + strconv.Itoa(counts[key])
		}
		isDeclared[entry.Name], counts[key] = true, max(counts[key], 1)
	}
}

func startOf(m *module) source.Pos { return source.Pos{File: m.file, Line: 1, Column: 1} }

func findAttribute(f *Function, name string) *Attribute {
	for i, a := range f.Attributes {
		if strings.EqualFold(a.Name, name) {
			return &f.Attributes[i]
		}
	}
	return nil
}

// addEntryPoint adds one that is asked for by name, or that is marked. A marked one that is generic
// is passed over if nothing says what its arguments are.
func (c *checker) addEntryPoint(e *entity, request EntryRequest) {
	if !c.header(e) || !c.isHeaderSupported(e) {
		return
	}
	var args []*slang.Term
	arguments := request.Arguments
	if arguments == nil {
		arguments = c.EntryArguments
	} else if e.ownGenerics() == nil {
		c.errorf(e.pos, "the entry point %q is not generic, so it cannot be specialized with %s", e.name, strings.Join(arguments, ", "))
	}
	if g := e.ownGenerics(); g != nil {
		var written []*slang.Term
		for _, text := range arguments {
			written = append(written, c.parseOptionTerm(text, e.pos))
		}
		s := c.newInference(g, nil)
		if problem := s.solveExplicit(written); problem != "" {
			if request.Name != "" || len(written) > 0 {
				c.errorf(e.pos, "the entry point %q is generic: %s", e.name, problem)
			}
			return
		}
		args = s.args
	}
	entry := &EntryPoint{Name: e.name, Stage: cmp.Or(request.Stage, ir.ComputeStage), NumThreads: [3]int{1, 1, 1}, Callee: c.calleeOf(e.function, args)}
	if a := findAttribute(e.function, "shader"); a != nil && len(a.Arguments) > 0 {
		if entry.Stage = ir.ParseStage(getStageName(a)); entry.Stage == ir.NoStage {
			c.errorf(a.Pos, "the entry point %q has the unknown stage %q; expected a stage such as compute, vertex or fragment", e.name, getStageName(a))
		}
	}
	if a := findAttribute(e.function, "numthreads"); a != nil {
		c.readNumThreads(entry, a)
	}
	if a := findAttribute(e.function, "WaveSize"); a != nil && len(a.Arguments) > 0 {
		if term, ok := a.Arguments[0].(*slang.Term); ok {
			entry.WaveSize, _ = c.substitute(term, e.function.Generics, args).Int()
		}
	}
	c.checkDerivativeGroup(entry)
	c.readStageAttributes(entry, e)
	c.checkStageAnnotations(e, entry.Stage)
	if request.Stage == ir.NoStage && findAttribute(e.function, "shader") == nil && findAttribute(e.function, "numthreads") == nil {
		c.errorf(e.pos, "the entry point %q has no stage; mark it [shader(\"compute\")], or name a stage", e.name)
	}
	c.program.EntryPoints = append(c.program.EntryPoints, entry)
}

func (c *checker) readNumThreads(entry *EntryPoint, a *Attribute) {
	if len(a.Arguments) < 1 || len(a.Arguments) > len(entry.NumThreads) {
		c.errorf(a.Pos, "numthreads takes from one to three numbers")
		return
	}
	copy(entry.ThreadCounts[:], a.Sizes)
	for i, arg := range a.Arguments {
		term, ok := arg.(*slang.Term)
		if term == c.u.Invalid {
			return
		}
		if ok {
			term = c.substitute(term, entry.Callee.Function.Generics, entry.Callee.Arguments)
			entry.NumThreads[i], ok = term.Int()
		}
		if !ok || term.Type.Atomic.IsFloat() || entry.NumThreads[i] < 1 {
			c.errorf(a.Pos, "each argument of numthreads must be a constant integer of at least 1")
			return
		}
	}
}

// parseOptionTerm returns the type or constant that an option names. An error is reported at pos.
func (c *checker) parseOptionTerm(text string, pos source.Pos) *slang.Term {
	var diags source.Diagnostics
	tokens := preprocess.Run(&source.File{Name: "<command line>", Text: "typealias A = Tuple<" + text + " >;"}, preprocess.Options{UnicodeNames: true}, &diags)
	decls := syntax.Parse(tokens, 0, &diags).Decls
	term := c.u.Invalid
	if diags.ErrorCount() == 0 && len(decls) == 1 {
		tuple, ok := decls[0].(*syntax.TypeAlias).Type.(*syntax.Specialize)
		main := c.loaded[len(c.loaded)-1]
		c.within(context{scope: main.scope}, func() {
			if !ok || len(tuple.Arguments) != 1 || !c.try(func() { term = c.termOf(tuple.Arguments[0]) }) {
				term = nil
			}
		})
		if term != nil {
			return term
		}
	}
	return c.fail(pos, "%q is not a type or a constant of this program", text).typ
}

// linkConformances puts those that the host asks for before the program's own.
func (c *checker) linkConformances(main *module) {
	var requested []Linked
	for _, text := range c.Conformances {
		if linked, ok := c.requestedConformance(text, startOf(main)); ok {
			requested = append(requested, linked)
		}
	}
	c.program.Conformances = append(requested, slices.DeleteFunc(c.program.Conformances, func(own Linked) bool {
		return slices.ContainsFunc(requested, func(r Linked) bool { return r.Witness == own.Witness })
	})...)
}

func (c *checker) requestedConformance(text string, pos source.Pos) (Linked, bool) {
	linked := Linked{ID: -1, Requested: true}
	names, id, hasID := strings.Cut(text, "=")
	typeName, interfaceName, ok := strings.Cut(strings.ReplaceAll(names, "::", "."), ":")
	if hasID {
		n, err := strconv.ParseUint(strings.TrimSpace(id), 10, 31)
		linked.ID, ok = int(n), ok && err == nil
	}
	if !ok {
		c.errorf(pos, "a conformance is written Type:Interface or Type:Interface=ID, not %q", text)
		return linked, false
	}
	t, iface := c.parseOptionTerm(typeName, pos), c.parseOptionTerm(interfaceName, pos)
	if t == c.u.Invalid || iface == c.u.Invalid {
		return linked, false
	}
	linked.Witness = c.conform(t, iface)
	if linked.Witness == nil || linked.Witness.Kind != slang.Conformance {
		c.errorf(pos, "%s does not conform to %s", t, iface)
		return linked, false
	}
	return linked, true
}
