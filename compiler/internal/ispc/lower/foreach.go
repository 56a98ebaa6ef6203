package lower

// This file lowers the foreach family.

import (
	"github.com/lanewise/lanewise/compiler/internal/ispc/check"
	"github.com/lanewise/lanewise/ir"
)

// An axis is one dimension of a foreach.
type axis struct {
	index      *check.Variable
	start, end *ir.Inst
	// span is how many indices the gang covers along the axis at once, and offsets says which
	// of them each lane has.
	span    int
	offsets *ir.Inst
	// first is the lowest index that the gang is at now.
	first *ir.Inst
}

// foreach steps a tile of the gang's size over the domain. The body is emitted twice: with every
// lane on, for full tiles, and under a mask for those that stick out.
func (g *generator) foreach(s *check.Foreach) {
	axes := make([]*axis, len(s.Dimensions))
	for n, d := range s.Dimensions {
		axes[n] = &axis{index: d.Index, start: g.scalar(d.Start), end: g.scalar(d.End), span: 1}
	}
	g.shapeTile(axes, s.Tiled)
	g.unmasked(func() { g.foreachAxis(s, axes, 0) })
}

// shapeTile lays the gang along the innermost axis or, for a tiled loop, as squarely as it can.
func (g *generator) shapeTile(axes []*axis, tiled bool) {
	for lanes, n := 1, len(axes)-1; lanes < g.Lanes; lanes *= 2 {
		axes[n].span *= 2
		if tiled {
			n = (n + len(axes) - 1) % len(axes)
		}
	}
	stride := g.Lanes
	for _, a := range axes {
		stride /= a.span
		a.offsets = g.ConstLanes(g.Varying(g.Type(ir.I32)), func(lane int) uint64 { return uint64(lane / stride % a.span) })
	}
}

func (g *generator) foreachAxis(s *check.Foreach, axes []*axis, n int) {
	a := axes[n]
	step := g.Int32(a.span)
	if n < len(axes)-1 {
		g.CountedLoop(a.start, a.end, step, func(first *ir.Inst) {
			a.first = first
			g.foreachAxis(s, axes, n+1)
		})
		return
	}
	// Full tiles go as far as they fit, unless this row of them sticks out along an outer axis.
	fits, isFlat := g.Compare(ir.SLt, a.start, a.end), true
	for _, outer := range axes[:n] {
		if outer.span > 1 {
			fits, isFlat = g.Apply(ir.And, fits, g.Compare(ir.ULe, g.Int32(outer.span), g.Apply(ir.Sub, outer.end, outer.first))), false
		}
	}
	aggregate := g.Apply(ir.And, g.Apply(ir.Sub, a.end, a.start), g.Int32(-a.span))
	fullEnd := g.Apply(ir.Add, a.start, g.Select(fits, aggregate, g.Int32(0)))
	tile := func(masked bool) func(first *ir.Inst) {
		return func(first *ir.Inst) {
			a.first = first
			g.foreachTile(s.Body, axes, masked)
		}
	}
	decorateUnroll(g.CountedLoop(a.start, fullEnd, step, tile(false)), s.Unroll)
	switch {
	case !isFlat:
		g.CountedLoop(fullEnd, a.end, step, tile(true))
	case a.span > 1:
		g.If(g.Compare(ir.SLt, fullEnd, a.end), func() { tile(true)(fullEnd) }, nil)
	}
}

func (g *generator) foreachTile(body *check.Block, axes []*axis, masked bool) {
	defer g.NoteScope()()
	inside := g.Ones(g.MaskType())
	for _, a := range axes {
		g.Store(g.declare(a.index).address, g.Apply(ir.Add, g.Vary(a.first), a.offsets))
		if masked && a.span > 1 {
			left := g.Apply(ir.UMin, g.Apply(ir.Sub, a.end, a.first), g.Int32(a.span))
			inside = g.Apply(ir.And, inside, g.Compare(ir.SLt, a.offsets, g.Vary(left)))
		}
	}
	g.NoteStatement(ir.ForeachNote, g.Pos)
	if masked {
		g.If(inside, func() { g.loopBody(body) }, nil)
	} else {
		g.loopBody(body)
	}
}

func (g *generator) foreachActive(s *check.ForeachActive) {
	defer g.NoteScope()()
	g.ForEachUnique(g.Ramp(g.Lanes, 0, 1), func(lane *ir.Inst) {
		g.Store(g.declare(s.Lane).address, g.Convert(ir.ZExt, g.Type(ir.I64), lane))
		g.loopBody(s.Body)
	})
}

func (g *generator) foreachUnique(s *check.ForeachUnique) {
	defer g.NoteScope()()
	values := g.scalar(s.Values)
	key, element := values, values.Type().Element()
	if element.IsFloat() {
		key = g.Convert(ir.Bitcast, g.IntType(element.Width()), values) // a NaN must equal itself
	}
	g.ForEachUnique(key, func(value *ir.Inst) {
		g.Store(g.declare(s.Variable).address, g.Convert(ir.Bitcast, element, value))
		g.loopBody(s.Body)
	})
}
