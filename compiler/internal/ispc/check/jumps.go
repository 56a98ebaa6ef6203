// This file checks where break, continue and goto may go.

package check

import (
	"maps"

	"github.com/lanewise/lanewise/compiler/internal/ispc/syntax"
	"github.com/lanewise/lanewise/source"
)

// A body is the function being checked.
type body struct {
	function *Function
	region   *region // nil outside any statement that controls others
	exits    []exit
	labels   map[string]labelSite
	gotos    []gotoSite
}

// A regionKind is a set of the kinds of statement that control others.
type regionKind uint8

const (
	inIf regionKind = 1 << iota
	inSwitch
	inLoop
	inForeach
	inLaneLoop // foreach_active or foreach_unique
)

// A region is the statements that another controls.
type region struct {
	parent  *region
	kind    regionKind
	varying bool // lanes may part ways here
}

// An exit is a break or a continue.
type exit struct{ from, target *region }

type labelSite struct {
	label  *Label
	region *region
}

type gotoSite struct {
	jump   *Goto
	name   string
	region *region
}

func (c *checker) enter(kind regionKind, varying bool) {
	c.body.region = &region{c.body.region, kind, varying}
}

func (c *checker) leave() { c.body.region = c.body.region.parent }

func (c *checker) controlled(kind regionKind, varying bool, b *syntax.Block) *Block {
	c.enter(kind, varying)
	defer c.leave()
	return c.block(b)
}

func (r *region) innermost(kinds regionKind) *region {
	for r != nil && r.kind&kinds == 0 {
		r = r.parent
	}
	return r
}

// variesWithin reports whether r, or a region between it and outer, is varying.
func (r *region) variesWithin(outer *region) bool {
	for r != outer && !r.varying {
		r = r.parent
	}
	return r != outer
}

func (c *checker) jumpOut(pos source.Pos, keyword string) {
	kinds, where := inLoop|inForeach|inLaneLoop, "a loop"
	if keyword == "break" {
		kinds, where = kinds|inSwitch, "a loop or a switch"
	}
	switch target := c.body.region.innermost(kinds); {
	case target == nil:
		c.errorf(pos, "%q belongs in %s", keyword, where)
	case keyword == "break" && target.kind >= inForeach:
		c.errorf(pos, `"break" cannot leave a foreach`)
	default:
		c.body.exits = append(c.body.exits, exit{c.body.region, target})
	}
}

func (c *checker) label(s *syntax.Label) Stmt {
	if earlier, ok := c.body.labels[s.Name]; ok {
		c.errorf(s.Pos(), "the function %q already has a label %q", c.body.function.Name, s.Name)
		c.notef(earlier.label.pos, "the earlier occurrence is here")
		return nil
	}
	if c.body.labels == nil {
		c.body.labels = map[string]labelSite{}
	}
	label := &Label{statement{s.Pos()}, s.Name}
	c.body.labels[s.Name] = labelSite{label, c.body.region}
	return label
}

func (c *checker) gotoStatement(s *syntax.Goto) Stmt {
	jump := &Goto{statement: statement{s.Pos()}}
	c.body.gotos = append(c.body.gotos, gotoSite{jump, s.Label, c.body.region})
	return jump
}

// resolveGotos runs at the end of a function, when its labels and its exits are all known.
func (c *checker) resolveGotos() {
	if len(c.body.gotos) == 0 {
		return
	}
	c.body.function.HasGoto = true
	c.body.spreadVarying()
	for _, g := range c.body.gotos {
		switch target, ok := c.body.labels[g.name]; {
		case !ok:
			c.errorf(g.jump.pos, "the function %q has no label %q%s", c.body.function.Name, g.name, c.diags.DidYouMean(g.name, maps.Keys(c.body.labels)))
		case g.region.variesWithin(nil):
			c.errorf(g.jump.pos, `"goto" needs uniform control flow, but only some lanes may get here`)
		case target.region.variesWithin(nil):
			c.errorf(g.jump.pos, `"goto" cannot jump into varying control flow`)
			c.notef(target.label.pos, "the label is here")
		default:
			g.jump.Label = target.label
		}
	}
}

// spreadVarying marks as varying each loop or switch that only some lanes may leave.
func (b *body) spreadVarying() {
	for changed := true; changed; {
		changed = false
		for _, e := range b.exits {
			if !e.target.varying && e.from.variesWithin(e.target) {
				e.target.varying, changed = true, true
			}
		}
	}
}
