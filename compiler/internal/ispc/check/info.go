// This file records what the checker finds, for an editor. resolve.go reads the record.

package check

import (
	"github.com/lanewise/lanewise/compiler/internal/ispc/syntax"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
)

// An Info records each name, call and member access of a program, in the order of checking. The
// body of a template is there once for each instance.
type Info struct {
	checker *checker
	entries []entry
}

type entry struct {
	pos     source.Pos
	name    string // "" for a call
	context context
	// symbolCounts has the symbolCount that each scope had, from context.scope outwards.
	symbolCounts []int
	fact         any // one of the types below
}

type (
	useFact        struct{ symbol *symbol } // nil if the name is not declared
	definitionFact struct{ symbol *symbol }
	fieldFact      struct {
		structure *types.Type
		index     int
	}
	callFact struct {
		callee    operand
		arguments []operand
	}
	selectionFact struct {
		node *syntax.Member
		base operand
	}
)

// isRecording is false while a template's signature is only being tried.
func (c *checker) isRecording() bool { return c.Info != nil && c.failed == nil }

func (c *checker) record(pos source.Pos, name string, fact any) {
	e := entry{pos: pos, name: name, context: c.context, fact: fact}
	for s := c.scope; s != c.library; s = s.parent {
		e.symbolCounts = append(e.symbolCounts, s.symbolCount)
	}
	c.Info.entries = append(c.Info.entries, e)
}

func (c *checker) recordUse(n *syntax.Name) {
	if c.isRecording() {
		c.record(n.Pos(), n.Name, useFact{c.lookup(n.Name)})
	}
}

func (c *checker) recordDefinition(name string, s symbol) {
	if c.isRecording() {
		c.record(s.pos, name, definitionFact{new(s)})
	}
}

func (c *checker) recordParameter(d *syntax.Declarator, t *types.Type) {
	if c.isRecording() {
		c.recordDefinition(d.Name, symbol{pos: d.Pos, variable: newVariable(d.Name, d.Pos, t)})
	}
}

func (c *checker) recordFunction(f *Function) {
	switch d := f.declared.syntax; {
	case !c.isRecording():
	case d.Template != nil:
		c.recordDefinition(f.Name, symbol{pos: f.Pos, templates: []*template{{syntax: d}}})
	default:
		c.recordDefinition(f.Name, symbol{pos: f.Pos, functions: []*Function{f}})
	}
}

// recordTag records the struct or enum t, if s names or defines one.
func (c *checker) recordTag(s *syntax.Specifiers, t *types.Type) {
	if !c.isRecording() || t.Kind != types.Struct && t.Kind != types.Enum {
		return
	}
	recordName := func(pos source.Pos, name string, hasBody bool) {
		if tag := (&symbol{pos: tagPos(t), typ: t, isTag: true}); hasBody {
			c.record(pos, name, definitionFact{tag})
		} else {
			c.record(pos, name, useFact{tag})
		}
	}
	if s.Enum != nil {
		recordName(s.Enum.Pos, s.Enum.Name, s.Enum.HasBody)
	}
	if s.Struct != nil {
		recordName(s.Struct.Pos, s.Struct.Name, s.Struct.HasBody)
	}
	if s.Struct != nil && s.Struct.HasBody {
		for i, m := range t.Struct.Members {
			c.record(m.Pos, m.Name, fieldFact{t, i})
		}
	}
}

func (c *checker) recordCall(e *syntax.Call, callee operand, arguments []operand) {
	if c.isRecording() {
		c.record(e.Pos(), "", callFact{callee, arguments})
	}
}

func (c *checker) recordSelection(e *syntax.Member, base operand) {
	if c.isRecording() {
		c.record(e.Pos(), e.Name, selectionFact{e, base})
	}
}
