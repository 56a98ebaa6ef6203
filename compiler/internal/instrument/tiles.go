package instrument

// This file recognizes gangs whose lanes lie in several rows. The loop or the thread group is then
// the cause of a gather, however the index is written.

import (
	"fmt"
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/source"
)

// A diagnosis is the cause of a gather or scatter, and a change that removes it.
type diagnosis struct{ why, cure string }

// findTiles records the position of each foreach_tiled, and of each kernel whose gangs span rows.
// The instructions that compute their indices have that position.
func (t *Instrumenter) findTiles() {
	lanes := t.module.Lanes
	t.tiles = map[source.Pos]diagnosis{}
	for f := range t.module.Funcs() {
		if !f.Has(ir.NumThreads) {
			continue
		}
		if size := analysis.GroupSize(f); size[0]%lanes != 0 && size[1]*size[2] > 1 {
			t.tiles[f.Pos] = diagnosis{
				fmt.Sprintf("A row of the thread group has %d threads, so a gang of %d spans several rows.", size[0], lanes),
				fmt.Sprintf("Make the group's x a multiple of %d, as in [numthreads(%[1]d, %d, %d)].", lanes, max(1, size[0]*size[1]/lanes), size[2]),
			}
		}
	}
	// The innermost index of a tile is a loop counter plus lane offsets that start again in each row.
	for _, index := range t.find(func(i *ir.Inst) bool { return i.Op == ir.Add && i.Arg(0).Op == ir.Splat && i.Arg(1).Op == ir.Const }) {
		if offsets := index.Arg(1); index.Arg(0).Arg(0).Op == ir.Param && offsets.Lane(1) == 1 && int(offsets.Lane(lanes-1)) < lanes-1 {
			t.tiles[index.Pos] = diagnosis{
				"foreach_tiled spreads the gang over several rows, which are not adjacent in memory.",
				"Use foreach, whose lanes stay in one row, with the index that is added as its last dimension.",
			}
		}
	}
}

// explainTile returns the diagnosis for the tile whose indices address is computed from, if any.
func (t *Instrumenter) explainTile(address *ir.Inst) (diagnosis, bool) {
	seen := map[*ir.Inst]bool{}
	for pending := []*ir.Inst{address}; len(pending) > 0; pending = pending[1:] {
		i := pending[0]
		if seen[i] || i.Op.ReadsMemory() {
			continue
		}
		seen[i] = true
		located := []*ir.Inst{i}
		if i.Op == ir.Param { // a loop counter has no position, but its increment has
			located = i.Users()
		}
		if n := slices.IndexFunc(located, func(i *ir.Inst) bool { return t.tiles[i.Pos].why != "" }); n >= 0 {
			return t.tiles[located[n].Pos], true
		}
		pending = append(pending, i.Args()...)
	}
	return diagnosis{}, false
}
