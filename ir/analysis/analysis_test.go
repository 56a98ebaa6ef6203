package analysis

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lanewise/lanewise/ir"
)

// randomFlow adds nested constructs with jumps out of them.
func randomFlow(random *rand.Rand, b *ir.Builder, exits []*ir.Inst, depth int) {
	inner := func(merge *ir.Inst) { randomFlow(random, b, append(slices.Clip(exits), merge), depth-1) }
	arm := func() { randomFlow(random, b, exits, depth-1) }
	for depth > 0 && random.IntN(3) > 0 {
		switch random.IntN(3) {
		case 0:
			b.If(b.Ones(b.Type(ir.Bool)), arm, arm)
		case 1:
			b.Loop(inner)
		default:
			b.Region(ir.Region, "", inner)
		}
	}
	if len(exits) > 0 && random.IntN(2) == 0 {
		b.Br(exits[random.IntN(len(exits))])
	}
}

// reachable returns the blocks that the entry leads to without passing through avoid.
func reachable(s *Structure, avoid *ir.Inst) map[*ir.Inst]bool {
	seen := map[*ir.Inst]bool{}
	var visit func(block *ir.Inst)
	visit = func(block *ir.Inst) {
		if block == avoid || seen[block] {
			return
		}
		seen[block] = true
		for _, next := range block.Last().Successors() {
			visit(next)
		}
		if c := s.Opens(block); c != nil && len(c.HeaderTerminator.Merge().Jumps()) == 0 {
			visit(c.HeaderTerminator.Merge())
		}
	}
	visit(s.Blocks[0])
	return seen
}

func TestDominatorsMatchTheirDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 100 {
		m := ir.NewModule(4)
		f := m.NewFunc("f", m.FuncType(m.Type(ir.Void)))
		b := ir.AtEnd(f.NewBody())
		randomFlow(random, b, nil, 3)
		b.Do(ir.Return)
		s := SortBlocks(f)
		if err := Verify(m); err != nil {
			t.Fatal(err)
		}
		d := GetDominators(s)
		for _, x := range s.Blocks {
			without := reachable(s, x)
			for _, y := range s.Blocks {
				if d.Dominates(x, y) == without[y] {
					t.Fatalf("wrong about %s and %s in\n%s", x, y, m)
				}
			}
		}
	}
}

func TestSortBlocks(t *testing.T) {
	m := parse(t, function("", "loop ^h merge ^e|^e:|return|^dead:|br ^e|^l:|br ^h|^h:|region ^a merge ^l|^a:|br ^e"))
	s := SortBlocks(m.Root.First())
	if got := fmt.Sprint(slices.Collect(m.Root.First().Children())); got != "[^entry ^h ^a ^l ^e]" {
		t.Fatalf("the blocks are %s", got)
	}
	loop, body, latch := s.Constructs[0], s.Blocks[2], s.Blocks[3]
	if loop.Latch() != latch.Last() || s.Leaves(body.Last()) != loop || s.Enclosing(body).Parent != loop ||
		!s.Contains(loop, body) || s.Contains(loop, s.Blocks[4]) {
		t.Errorf("wrong structure for\n%s", m)
	}
}

func TestCallGraph(t *testing.T) {
	text := "module lanes 1\n"
	for _, edge := range [][2]string{{"top", "ping"}, {"ping", "pong"}, {"pong", "ping"}} {
		text += fmt.Sprintf("func @%s: () -> void {\n^e:\ncall @%s\nreturn\n}\n", edge[0], edge[1])
	}
	g, got := NewCallGraph(parse(t, text)), ""
	for _, f := range g.BottomUp {
		got += fmt.Sprintf("%s:%v ", f.Name(), g.Recursive[f])
	}
	if got != "pong:false ping:true top:false " {
		t.Errorf("got %s", got)
	}
}

func TestMayAlias(t *testing.T) {
	const addresses = "%a: ptr = var i64|%c: ptr = var i64|%a2: ptr = offset %a, 2|%a4: ptr = offset %a, 4|" +
		"%ai: ptr = offset %a, %i|%loaded: ptr = load %p|"
	for pair, expected := range map[[2]string]bool{
		{"a", "a4"}: false, {"a", "a2"}: true, {"a2", "a4"}: true, {"a4", "ai"}: true,
		{"ai", "c"}: false, {"a", "p"}: false, {"a", "loaded"}: true, {"p", "loaded"}: true,
	} {
		m := parse(t, function("", addresses+"store %"+pair[0]+", 1|%r: i32 = load %"+pair[1]+"|return"))
		load := m.Root.First().First().Last().Prev()
		if got := Clobbers(load.Prev(), AccessOf(load)); got != expected {
			t.Errorf("%v: got %v", pair, got)
		}
	}
}

func TestCanSpeculate(t *testing.T) {
	for line, expected := range map[string]bool{
		"sdiv %i, 3": true, "sdiv %i, -1": false, "udiv %i, %i": false, "add %i, %i": true,
		"load %a": true, "load %past": false, "load %p": false, "memory_grow 1": false,
	} {
		m := parse(t, function("", "%a: ptr = var i32|%past: ptr = offset %a, 1|%r: i32 = "+line+"|return"))
		if got := CanSpeculate(m.Root.First().First().Last().Prev()); got != expected {
			t.Errorf("%s: got %v", line, got)
		}
	}
}
