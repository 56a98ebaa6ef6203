package lower

// This file lowers launch and sync. The other half is the library's threads_tasks.ispc in a build
// for threads, and the program's task system in an object.

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/ispc/check"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/types/layout"
)

// A launch is a call of a task, and how many times to make it along each axis.
type launch struct {
	pendingCall
	counts [3]*ir.Inst
}

func (g *generator) launch(e *check.Launch) {
	var l launch
	for n, count := range e.Counts {
		l.counts[n] = g.scalar(count)
	}
	l.pendingCall = g.prepareCall(e.Call)
	runSequentially := func() {
		g.loopUpTo(l.counts[2], func(z *ir.Inst) {
			g.loopUpTo(l.counts[1], func(y *ir.Inst) {
				g.loopUpTo(l.counts[0], func(x *ir.Inst) { g.runTask(l, x, y, z) })
			})
		})
	}
	if g.OwnsMemory() {
		runSequentially()
		return
	}
	// The usual launch has a full mask, and its tasks are compiled for that.
	isFull := g.Emit(ir.All, g.Type(ir.Bool), g.ActiveMask())
	if g.Relocatable {
		g.If(isFull, func() { g.launchThroughC(l, e.Call, g.Int32(-1)) }, func() { g.launchThroughC(l, e.Call, g.getMaskBits()) })
	} else {
		g.If(isFull, func() { g.enqueueLaunch(l, e.Call) }, runSequentially)
	}
}

func (g *generator) loopUpTo(count *ir.Inst, body func(index *ir.Inst)) {
	if count.IsInt(1) {
		body(g.Int32(0))
	} else {
		g.CountedLoop(g.Int32(0), count, g.Int32(1), body)
	}
}

func (g *generator) runTask(l launch, x, y, z *ir.Inst) {
	thread, threads := g.Int32(0), g.Int32(1)
	if g.Shared {
		thread, threads = g.callRuntime("__thread_index"), g.callRuntime("num_cores")
	}
	row := g.Apply(ir.Add, g.Apply(ir.Mul, z, l.counts[1]), y)
	index := g.Apply(ir.Add, g.Apply(ir.Mul, row, l.counts[0]), x)
	total := g.Apply(ir.Mul, l.counts[0], g.Apply(ir.Mul, l.counts[1], l.counts[2]))
	l.args = slices.Concat(l.args, []*ir.Inst{thread, threads, index, total, x, y, z}, l.counts[:])
	g.invoke(l.pendingCall, l.signature.Result)
}

// An argumentBlock is the layout of the values that a launch passes to its tasks. Constants are not stored.
type argumentBlock struct {
	values  []*ir.Inst
	offsets []int
	// copied has the sizes of the arguments that are passed by address.
	copied map[*ir.Inst]int
	size   int
}

// layOutArguments lays out the task's address, the values in front, and the arguments of the call.
func (g *generator) layOutArguments(l launch, call *check.Call, front ...*ir.Inst) *argumentBlock {
	b, rest := &argumentBlock{values: slices.Concat([]*ir.Inst{l.target}, front, l.args), copied: map[*ir.Inst]int{}}, l.args
	for _, argument := range call.Arguments {
		if !g.isPassedDirectly(argument.Type()) {
			b.copied[rest[0]] = g.sizeOf(argument.Type())
		}
		rest = rest[len(g.passedTypes(argument.Type())):]
	}
	for _, v := range b.values {
		b.offsets = append(b.offsets, b.size)
		if bytes, ok := b.copied[v]; ok {
			b.size += layout.RoundUp(bytes, 8)
		} else if v.IsOpen() {
			b.size += layout.RoundUp(v.Type().ByteSize(), 8)
		}
	}
	return b
}

func (g *generator) storeArguments(b *argumentBlock, address *ir.Inst) {
	for n, v := range b.values {
		if bytes, ok := b.copied[v]; ok {
			g.Do(ir.MemMove, g.Offset(address, g.Int32(b.offsets[n])), v, g.Int32(bytes))
		} else if v.IsOpen() {
			g.Store(g.Offset(address, g.Int32(b.offsets[n])), v)
		}
	}
}

func (g *generator) loadArguments(b *argumentBlock, address *ir.Inst) []*ir.Inst {
	values := slices.Clone(b.values)
	for n, v := range values {
		if _, ok := b.copied[v]; ok {
			values[n] = g.Offset(address, g.Int32(b.offsets[n]))
		} else if v.IsOpen() {
			values[n] = g.Load(v.Type(), g.Offset(address, g.Int32(b.offsets[n])))
		}
	}
	return values
}

// newTaskFunc adds a function that takes the address of an argumentBlock, and indexCount integers.
func (g *generator) newTaskFunc(indexCount int) *ir.Inst {
	params := append([]*ir.Inst{g.Type(ir.Ptr)}, slices.Repeat([]*ir.Inst{g.Type(ir.I32)}, indexCount)...)
	f := g.NewFunc(g.Block().Parent().Name()+".tasks", g.FuncType(g.Type(ir.Void), params...))
	f.Pos = g.Pos
	return f
}

// enqueueLaunch queues a function that runs a row of the launch's tasks.
func (g *generator) enqueueLaunch(l launch, call *check.Call) {
	block := g.layOutArguments(l, call, l.counts[:]...)
	address, row := g.Var(g.BytesType(max(block.size, 8), 8), "arguments"), g.newTaskFunc(4)
	g.storeArguments(block, address)
	g.define(g.program, row, func(g *generator, params []*ir.Inst) {
		g.unmasked(func() {
			values := g.loadArguments(block, params[0])
			unpacked := launch{pendingCall{l.signature, values[0], values[4:]}, [3]*ir.Inst(values[1:4])}
			g.CountedLoop(params[1], params[2], g.Int32(1), func(x *ir.Inst) { g.runTask(unpacked, x, params[3], params[4]) })
		})
		g.Do(ir.Return)
	})
	g.callRuntime("__launch", g.unfinishedJobs(), g.FuncAddress(row), address, g.Int32(block.size), l.counts[0], l.counts[1], l.counts[2])
}

// launchThroughC passes ISPCLaunch a function that runs one task, for the lanes in maskBits.
func (g *generator) launchThroughC(l launch, call *check.Call, maskBits *ir.Inst) {
	block, task := g.layOutArguments(l, call, maskBits), g.newTaskFunc(len(check.TaskParameterNames))
	task.Decorate(ir.Callback)
	g.define(g.program, task, func(g *generator, params []*ir.Inst) {
		values := g.loadArguments(block, params[0])
		g.restrictMask(values[1], func() {
			g.invoke(pendingCall{l.signature, values[0], slices.Concat(values[2:], params[1:])}, l.signature.Result)
		})
		g.Do(ir.Return)
	})
	handle := g.unfinishedJobs()
	address := g.callRuntime(cPrefix+"ISPCAlloc", handle, g.Int(g.Type(ir.I64), max(block.size, 8)), g.Int32(16))
	g.storeArguments(block, address)
	g.callRuntime(cPrefix+"ISPCLaunch", handle, g.FuncAddress(task), address, l.counts[0], l.counts[1], l.counts[2])
}

// unfinishedJobs returns the variable that counts this call's launches that have yet to finish.
// In an object it is the task system's handle.
func (g *generator) unfinishedJobs() *ir.Inst {
	if g.jobs == nil {
		b, f := g.Builder, g.Block().Parent()
		if first := f.First().BodyStart(); first != nil {
			b = ir.Before(first)
		}
		g.jobs = b.Var(g.Type(ir.I32), "jobs")
		b.Store(g.jobs, g.Int32(0))
		f.Decorate(ir.Launches)
		f.Decorate(ir.NoInline)
	}
	return g.jobs
}

// sync has nothing to wait for on one thread, where a launch has run its tasks by the time it ends.
func (g *generator) sync() {
	if !g.OwnsMemory() {
		g.callRuntime("__sync", g.unfinishedJobs())
	}
}

// syncBeforeReturns finishes a function that has launched tasks.
func (g *generator) syncBeforeReturns(f *ir.Inst) {
	for block := range f.Children() {
		if last := block.Last(); g.jobs != nil && last != nil && last.Op == ir.Return {
			g.SetBefore(last)
			g.sync()
		}
	}
}

func (g *generator) callRuntime(name string, args ...*ir.Inst) *ir.Inst {
	return g.Call(g.libraryFunction(name, getTypes(args)), args...)
}

func getTypes(values []*ir.Inst) []*ir.Inst {
	list := make([]*ir.Inst, len(values))
	for n, v := range values {
		list[n] = v.Type()
	}
	return list
}
