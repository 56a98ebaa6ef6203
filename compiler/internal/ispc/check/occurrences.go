// This file lists every name in an Info, for references, renaming, outlines and highlighting.

package check

import (
	"github.com/lanewise/lanewise/compiler/internal/editor"
	"github.com/lanewise/lanewise/source"
)

// ListOccurrences returns what each recorded name refers to. sourceName makes the link names of
// static declarations unique.
func (info *Info) ListOccurrences(sourceName string) (occurrences []editor.Occurrence) {
	c := info.checker
	// A call follows the use of its callee, and replaces that by the overload that it selects.
	lastUse := map[source.Pos]int{}
	for _, e := range info.entries {
		_, isCall := e.fact.(callFact)
		useIndex, isUsed := lastUse[e.pos]
		if isCall && !isUsed || !e.pos.InProgram() {
			continue
		} else if isCall {
			e.name = occurrences[useIndex].Name
		}
		r, o := &resolver{c, &editor.Resolution{}, editor.Word{Pos: e.pos, Text: e.name}}, editor.Occurrence{Pos: e.pos}
		c.within(e.context, func() {
			if r.resolveFact(e.fact); r.Meaning != nil {
				o.Symbol = r.Meaning()
			}
		})
		switch {
		case r.Meaning == nil:
		case isCall:
			occurrences[useIndex] = o
		default:
			o.IsDeclaration, o.InOutline = r.Declares, r.Declares && e.context.scope == c.file
			describeDeclaration(&o, e.fact, sourceName)
			lastUse[e.pos], occurrences = len(occurrences), append(occurrences, o)
		}
	}
	return occurrences
}

func describeDeclaration(o *editor.Occurrence, fact any, sourceName string) {
	setLinkName := func(mangled string, isStatic bool) {
		if o.LinkName = mangled; isStatic {
			o.LinkName += " in " + sourceName
		}
	}
	switch f := fact.(type) {
	case fieldFact:
		o.Container = f.structure.Struct.Name
	case definitionFact:
		if v := f.symbol.variable; v != nil && v.Mangled != "" {
			setLinkName(v.Mangled, v.Static)
		} else if v != nil {
			o.InOutline = false // a parameter of a prototype
		} else if functions := f.symbol.functions; len(functions) == 1 {
			setLinkName(functions[0].Mangled, functions[0].Static)
		}
	}
}
