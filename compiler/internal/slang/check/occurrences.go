// This file lists every name in an Info, for references, renaming, outlines and highlighting.

package check

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/editor"
	"github.com/lanewise/lanewise/source"
)

// ListOccurrences returns what each recorded name refers to.
func (info *Info) ListOccurrences() []editor.Occurrence {
	c, occurrences := info.checker, info.preprocessed.ListOccurrences()
	// Resolving a call may check more code, which would add entries.
	entries := slices.Clip(info.entries)
	// A later entry refines an earlier one, as a call does the use of its callee.
	last := map[source.Pos]int{}
	var declarations []*entity
	for _, e := range entries {
		index, isRefined := last[e.pos]
		r := &resolver{c, &editor.Resolution{}, editor.Word{Pos: e.pos, Text: e.name}}
		switch f := e.fact.(type) {
		case attributeFact:
			continue
		case callFact:
			if isRefined {
				r.word.Text = occurrences[index].Name
				r.resolveCall(e.context, f.callee, f.arguments)
			}
		default:
			r.resolveWord(e, nil)
		}
		if r.Meaning == nil {
			continue
		}
		o := editor.Occurrence{Pos: e.pos, Symbol: r.Meaning()}
		if f, ok := e.fact.(definitionFact); ok {
			declarations = append(declarations, f.entity)
			o.IsDeclaration, o.InOutline = true, e.context.body == nil && f.entity.kind != localEntity && f.entity.kind != parameterEntity
			if f.entity.parent != nil {
				o.Container = f.entity.parent.name
			}
		}
		if _, isCall := e.fact.(callFact); isCall {
			occurrences[index] = o
		} else {
			last[e.pos], occurrences = len(occurrences), append(occurrences, o)
		}
	}
	for _, m := range c.loaded {
		declarations = append(declarations, slices.DeleteFunc(slices.Clone(m.entities), func(e *entity) bool { return e.kind != extensionEntity })...)
	}
	for _, e := range declarations {
		if e.aggregate != nil && !e.inLibrary() {
			occurrences = append(occurrences, c.linkImplementations(e)...)
		}
	}
	return occurrences
}

// linkImplementations makes each member that a type has for an interface refer to the requirement too.
func (c *checker) linkImplementations(e *entity) (links []editor.Occurrence) {
	c.context = context{scope: e.scope}
	for _, d := range e.aggregate.conformances {
		for _, required := range entityOf(d.Interface).memberList {
			for _, candidate := range c.candidatesFor(d, required.name) {
				s := c.symbolOf(candidate)
				s.Pos = required.pos
				links = append(links, editor.Occurrence{Pos: candidate.entity.pos, Symbol: s})
			}
		}
	}
	return links
}
