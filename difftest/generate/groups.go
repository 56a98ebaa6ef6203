package generate

// This file makes the Slang statements in which the threads of a group cooperate: barriers,
// groupshared memory and wave operations. They appear only in control flow that is uniform across
// the group. Shared memory is written only between two barriers, so any expression may read it.

import (
	"fmt"
	"iter"
	"slices"
)

// A sharedArray is a kernel's groupshared array, which has one element for each thread of a group.
type sharedArray struct {
	*number
	name   string
	length int
}

// A threadGroup is what the threads of one group share while they run.
type threadGroup struct {
	shared []uint64
	// lanes has each thread's operand of the current wave operation.
	lanes []waveLane
}

const waveSize = 32

type waveLane struct {
	isActive bool
	operand  uint64
}

// wave returns the lanes of the thread's wave.
func (f *frame) wave() []waveLane {
	first := f.groupIndex / waveSize * waveSize
	return f.group.lanes[first:min(first+waveSize, len(f.group.lanes))]
}

// runGroup runs body for each frame as a coroutine, which yields at each call of synchronize.
func runGroup(frames []*frame, body statement) {
	group := &threadGroup{make([]uint64, len(frames)), make([]waveLane, len(frames))}
	var resumers []func() (struct{}, bool)
	for index, f := range frames {
		resume, stop := iter.Pull(func(yield func(struct{}) bool) {
			f.group, f.groupIndex, f.synchronize = group, index, func() { yield(struct{}{}) }
			body.run(f)
		})
		defer stop()
		resumers = append(resumers, resume)
	}
	for isRunning := true; isRunning; {
		for _, resume := range resumers {
			_, isRunning = resume()
		}
	}
}

func (g *generator) defineSharedArray() {
	g.threadCount = pick(g, defaultThreadCount, maxThreadCount)
	groupCount := pick(g, 1, 1, map[int]int{defaultThreadCount: 3, maxThreadCount: 2}[g.threadCount])
	g.shared = &sharedArray{pick(g, g.palette...), g.global("shared"), g.threadCount / groupCount}
	g.definitions = append(g.definitions, definition{g.shared.name,
		fmt.Sprintf("groupshared %s %s[%d];", g.shared.slang, g.shared.name, g.shared.length)})
}

// wrapGroupIndex reduces an int to the index of a thread in the group.
func (g *generator) wrapGroupIndex(x expression) expression {
	return g.binary(u32, "%", g.convert(u32, i32, x), g.whole(u32, g.shared.length))
}

// anyGroupIndex is often a function of the thread's number, as the indices of a tile are.
func (g *generator) anyGroupIndex(s scope) expression {
	index := g.index(s, 31)
	if !s.uniform && !g.oneIn(3) {
		scaled := g.binary(i32, pick(g, "+", "*", "/", "%"), g.lvalueIn(s, s.thread).read(), g.whole(i32, 1+g.IntN(10)))
		index = g.binary(i32, "+", scaled, index)
	}
	return g.wrapGroupIndex(index)
}

func (g *generator) sharedElement(index expression) lvalue {
	return lvalue{g.shared.number, g.shared.name + "[" + index.text + "]", false, func(f *frame) *uint64 { return &f.group.shared[index.value(f)] }}
}

// storeShared has each thread replace its own element of the shared array.
func (g *generator) storeShared(s scope) statement {
	value, next := g.expression(s, g.shared.number, 2), g.temporary(s, g.shared.number, "next")
	accumulation := sequence()
	if s.mayReadShared && g.oneIn(2) {
		accumulation = g.removable(func() statement { return g.dotProduct(s, next) })
	}
	barrier := simple("GroupMemoryBarrierWithGroupSync();", func(f *frame) { f.synchronize() })
	element := g.sharedElement(g.wrapGroupIndex(g.lvalueIn(s, s.thread).read()))
	st := sequence(initialize(next, value), accumulation, barrier, assign(element, next.read()), barrier)
	return statement{braces(st.text), st.run}
}

// initialize declares the temporary p with the value e.
func initialize(p lvalue, e expression) statement {
	st := assign(p, e)
	st.text = p.slang + " " + st.text
	return st
}

// dotProduct adds products of shared elements to sum, as a tiled matrix product does. Its loop has
// many invariants that are dead after it.
func (g *generator) dotProduct(s scope, sum lvalue) statement {
	width, id := g.whole(i32, 3+g.IntN(9)), g.lvalueIn(s, s.thread).read()
	counter := g.counter(&s, true)
	k := g.lvalueIn(s, counter).read()
	row := g.binary(i32, "+", g.binary(i32, "*", g.binary(i32, "/", id, width), width), k)
	column := g.binary(i32, "+", g.binary(i32, "*", k, width), g.binary(i32, "%", id, width))
	product := g.binary(sum.number, "*", g.sharedElement(g.wrapGroupIndex(row)).read(), g.sharedElement(g.wrapGroupIndex(column)).read())
	return countedLoop(counter, width, assign(sum, g.binary(sum.number, "+", sum.read(), product)))
}

func countedLoop(counter *variable, limit expression, body statement) statement {
	return simple(fmt.Sprintf("for (int %[1]s = 0; %[1]s < %s; %[1]s++) %[3]s", counter.name, limit.text, braces(body.text)), func(f *frame) {
		for f.cells[counter.cell] = 0; f.cells[counter.cell] < limit.value(f); f.cells[counter.cell]++ {
			body.run(f)
		}
	})
}

// groupStatement is a statement that every thread of the group reaches.
func (g *generator) groupStatement(s scope) statement {
	return g.removable(func() statement {
		switch kind := g.IntN(8); {
		case kind < 2:
			g.remaining--
			return g.storeShared(s)
		case kind == 2:
			g.remaining--
			return g.waveOperation(s)
		case kind == 3 && s.loops < 2:
			return g.groupLoop(s)
		}
		return g.statement(s)
	})
}

// groupLoop has the same trip count in every thread, and no jumps, so it may contain barriers.
func (g *generator) groupLoop(s scope) statement {
	s.loops++
	limit := g.whole(i32, 2+g.IntN(2))
	if g.oneIn(2) { // it cannot be unrolled
		limit = expression{"(count & 3) + 1", func(*frame) uint64 { return uint64(g.threadCount&3 + 1) }}
	}
	counter := g.counter(&s, true)
	return countedLoop(counter, limit, sequence(g.groupStatement(s), g.groupStatement(s)))
}

// waveOperation assigns the result of a wave operation, in the threads that pass a test.
func (g *generator) waveOperation(s scope) statement {
	t, test := g.someType(s), g.condition(s, 0)
	var name, arguments string
	var result func(f *frame) uint64
	switch {
	case g.oneIn(4):
		lane := g.binary(u32, "%", g.anyGroupIndex(s), g.whole(u32, g.shared.length%waveSize)) // the last wave has so many
		test = condition("true", func(*frame) bool { return true })                            // an inactive lane has no value to read
		name, arguments = "WaveReadLaneAt", ", "+lane.text
		result = func(f *frame) uint64 { return f.wave()[lane.value(f)].operand }
	case t.isFloat && g.oneIn(2):
		name = "WaveReadLaneFirst"
		result = func(f *frame) uint64 { return activeOperands(f.wave())[0] }
	default:
		if t.isFloat { // the order of a reduction is unspecified
			t = pick(g, i32, u32)
		}
		name, result = g.waveReduction(t)
	}
	operand, target := g.expression(s, t, 1), g.lvalue(s, t, true)
	call := expression{name + "(" + operand.text + arguments + ")", result}
	// A conversion may repeat its operand under a condition, so the call needs a statement of its own.
	combined := g.temporary(s, t, "combined")
	body := sequence(initialize(combined, call), g.observe(s, combined), assign(target, g.convert(target.number, t, combined.read())))
	st := guarded(test, statement{braces(body.text), body.run})
	return simple(st.text, func(f *frame) {
		f.group.lanes[f.groupIndex] = waveLane{test.holds(f), operand.value(f)}
		f.synchronize()
		st.run(f)
		f.synchronize()
	})
}

// waveReduction returns the name of a reduction or a scan of integers, and its result for a thread.
func (g *generator) waveReduction(t *number) (string, func(*frame) uint64) {
	name := pick(g, "ActiveSum", "ActiveSum", "ActiveProduct", "ActiveBitAnd", "ActiveBitOr", "ActiveBitXor", "ActiveMin", "ActiveMax", "PrefixSum", "PrefixProduct")
	kind, operation := name[:len("Active")], name[len("Active"):]
	op := map[string]string{"Sum": "+", "Product": "*", "BitAnd": "&", "BitOr": "|", "BitXor": "^"}[operation]
	return "Wave" + name, func(f *frame) uint64 {
		operands := activeOperands(f.wave())
		if kind == "Prefix" {
			identity := map[string]uint64{"+": 0, "*": 1}[op]
			operands = slices.Insert(activeOperands(f.wave()[:f.groupIndex%waveSize]), 0, identity)
		}
		total := operands[0]
		for _, x := range operands[1:] {
			if op != "" {
				total = t.apply(op, total, x)
			} else if t.less(x, total) == (operation == "Min") {
				total = x
			}
		}
		return total
	}
}

func activeOperands(lanes []waveLane) (operands []uint64) {
	for _, lane := range lanes {
		if lane.isActive {
			operands = append(operands, lane.operand)
		}
	}
	return operands
}
