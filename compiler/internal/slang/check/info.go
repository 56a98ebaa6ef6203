// This file records what the checker finds, for an editor. resolve.go reads the record.

package check

import (
	"github.com/lanewise/lanewise/compiler/internal/preprocess"
	"github.com/lanewise/lanewise/source"
)

// An Info records each name, call and member access of a program, in the order of checking.
type Info struct {
	preprocessed preprocess.Info
	checker      *checker
	main         *module
	entries      []infoEntry
}

type infoEntry struct {
	pos     source.Pos
	name    string // "" for an attribute or a call
	context context
	fact    any // one of the types below
}

type (
	// A nameFact is a name that stands alone. If it is declared, a useFact follows.
	nameFact       struct{}
	useFact        struct{ found []reference }
	definitionFact struct{ entity *entity }
	attributeFact  struct{ found []reference }
	selectionFact  struct{ base *operand }
	callFact       struct {
		callee    *operand
		arguments []*operand
	}
)

// record is generic so that fact is not allocated unless it is recorded.
func record[Fact any](c *checker, pos source.Pos, name string, fact Fact) {
	if c.Info != nil && pos.InProgram() {
		c.Info.entries = append(c.Info.entries, infoEntry{pos, name, context{scope: c.scope, body: c.body}, fact})
	}
}

// recordParameter records a parameter's definition, even in a function that has no body.
func (c *checker) recordParameter(v *Variable) {
	if c.Info != nil {
		record(c, v.Pos, v.Name, definitionFact{&entity{kind: localEntity, name: v.Name, pos: v.Pos, scope: c.scope, variable: v, header: finished}})
	}
}

func (c *checker) getPreprocessorInfo() *preprocess.Info {
	if c.Info == nil {
		return nil
	}
	return &c.Info.preprocessed
}
