package interp

// This file and the other check files find a program's memory errors.
//
// Each register and each word of memory has a tag. A pointer's tag names the object that it was
// made from, which its accesses must stay within. A value that was never set has a tag that says
// so, and passes it on to whatever is computed from it. That is no error yet: programs copy
// structs that are partly set, and select between lanes of which some are not. It becomes one when
// the value decides a branch or an address, is printed, or is left in the host's memory.

import (
	"fmt"
	"strconv"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

// A tag has in its low bits the bytes of a word that are unset. If there are any, the rest is an
// index in checker.origins, and otherwise one in checker.objects. Zero says nothing.
type tag uint32

const (
	wordSize     = 4
	allUnset tag = 1<<wordSize - 1
)

func (t tag) isUnset() bool { return t&allUnset != 0 }
func (t tag) index() int    { return int(t >> wordSize) }

// An object is a variable or a block of the heap.
type object struct {
	name        string // as it appears in a message
	start, size uint64
	hosts       bool // the host allocated it
	freed       bool
}

// An origin is the object that an unset value came from, and where it was first computed with.
type origin struct {
	name string
	use  source.Pos
}

type checker struct {
	vm      *Machine
	tags    []tag // for each word of memory
	objects []object
	origins []origin
	// unsets has the tag for each origin, and blocks that for each address the allocator gave.
	unsets  map[origin]tag
	blocks  map[uint64]tag
	globals map[*ir.Inst]tag

	// alloc and free are the allocator's functions. What they do to memory is their own affair.
	alloc, free *ir.Inst
	inAllocator bool

	journal
	watched uint64
}

func newChecker(vm *Machine) *checker {
	return &checker{
		vm: vm, tags: make([]tag, len(vm.memory)/wordSize), objects: []object{{}},
		unsets: map[origin]tag{}, blocks: map[uint64]tag{}, globals: map[*ir.Inst]tag{},
		alloc: calleeOf(vm.exports[protocol.ExportAlloc]), free: calleeOf(vm.exports[protocol.ExportFree]),
	}
}

// calleeOf returns the function that an export hands its work to, if any.
func calleeOf(export *function) *ir.Inst {
	if export == nil {
		return nil
	}
	for i := range export.source.Insts() {
		if i.Op == ir.Call {
			return i.Arg(0)
		}
	}
	return nil
}

func (c *checker) newObject(o object) tag {
	c.objects = append(c.objects, o)
	return tag(len(c.objects)-1) << wordSize
}

func (c *checker) unset(from origin) tag {
	t, known := c.unsets[from]
	if !known {
		t = tag(len(c.origins))<<wordSize | allUnset
		c.origins, c.unsets[from] = append(c.origins, from), t
	}
	return t
}

// computed returns the tag of what is computed here from an unset value.
func (c *checker) computed(t tag) tag {
	if from := c.origins[t.index()]; !from.use.IsValid() {
		return c.unset(origin{from.name, c.vm.Pos()})
	}
	return t
}

func nameOf(variable *ir.Inst) string {
	if variable.Name() == "" {
		return "a temporary"
	}
	return strconv.Quote(variable.Name())
}

// NameBlock names memory that the host has allocated, for findings.
func (vm *Machine) NameBlock(address uint32, name string) {
	if vm.checker != nil && vm.blocks[uint64(address)] != 0 {
		vm.objects[vm.blocks[uint64(address)].index()].name = strconv.Quote(name)
	}
}

// checkBefore returns the step that comes before i's own, or nil.
func (t *translator) checkBefore(i *ir.Inst, result register) func(*frame) {
	c := t.vm.checker
	switch {
	case i.Op == ir.If || i.Op == ir.Switch:
		condition, consequence := t.operand(i, 1), "decides a branch"
		if isLibrary(t.source) {
			consequence = "is passed to the library"
		}
		return func(f *frame) { c.needSet(f, condition, f.active, consequence) }
	case i.IsNote() && i.NoteKind() == ir.UnsetNote:
		g := i.NoteValue(0)
		return func(*frame) {
			c.setTags(t.vm.addressOf(g), uint64(g.Arg(0).ByteSize()), c.unset(origin{name: nameOf(g)}))
		}
	case i.IsNote():
		return t.checkIndex(i)
	case i.Op == ir.Call && (i.Arg(0) == c.alloc || i.Arg(0) == c.free):
		return func(*frame) { c.inAllocator = true }
	case i.Op == ir.Bitcast:
		return t.tagBitcast(i, result)
	case i.IsLanewise():
		return t.tagLanewise(i, result)
	case i.Op >= ir.Splat && i.Op < ir.Var:
		return t.tagAcrossLanes(i, result)
	case i.Op >= ir.Load && i.Op <= ir.MaskedStore:
		return t.checkAccess(i, result)
	case i.Op == ir.MemMove || i.Op == ir.MemSet:
		return t.checkBytes(i)
	}
	return nil
}

// checkAfter returns the step that comes after i's own, or nil. It takes note of new objects.
func (t *translator) checkAfter(i *ir.Inst, result register) func(*frame) {
	c := t.vm.checker
	switch {
	case i.Op == ir.StackAlloc:
		size := t.operand(i, 0)
		return func(f *frame) {
			f.shadow.words[result.start] = uint64(c.create(object{name: "memory from alloca", start: f.scalar(result), size: f.scalar(size)}))
		}
	case i.Op == ir.Call && i.Arg(0) == c.alloc:
		size, hosts := t.operand(i, 1), t.source.Has(ir.Export)
		return func(f *frame) {
			c.inAllocator = false
			f.shadow.words[result.start] = uint64(c.allocated(f.scalar(result), f.scalar(size), hosts))
		}
	case i.Op == ir.Call && i.Arg(0) == c.free:
		address := t.operand(i, 1)
		return func(f *frame) {
			c.inAllocator = false
			if block := c.blocks[f.scalar(address)]; block != 0 {
				c.objects[block.index()].freed = true
				delete(c.blocks, f.scalar(address))
			}
		}
	}
	return nil
}

// create adds an object that has no value yet.
func (c *checker) create(o object) tag {
	c.setTags(o.start, o.size, c.unset(origin{name: o.name}))
	return c.newObject(o)
}

func (c *checker) allocated(start, size uint64, hosts bool) tag {
	switch {
	case start == 0:
		return 0
	case hosts:
		clear(c.tags[start/wordSize : (start+size+wordSize-1)/wordSize])
		c.blocks[start] = c.newObject(object{name: "a buffer", start: start, size: size, hosts: true})
	default:
		c.blocks[start] = c.create(object{name: fmt.Sprintf("memory allocated on line %d", c.vm.Pos().Line), start: start, size: size})
	}
	return c.blocks[start]
}

// createVariable uses one object for each Var of each frame, however often that runs.
func (c *checker) createVariable(f *frame, v *ir.Inst, address register) {
	t := &f.shadow.words[address.start]
	if *t == 0 {
		*t = uint64(c.newObject(object{name: nameOf(v), size: uint64(v.Arg(0).ByteSize())}))
	}
	o := &c.objects[tag(*t).index()]
	o.start = f.scalar(address)
	c.setTags(o.start, o.size, c.unset(origin{name: o.name}))
}

// tagConstants tags the addresses of the globals that a function uses.
func (t *translator) tagConstants() {
	c := t.vm.checker
	t.firstTags = make([]uint64, len(t.firstWords))
	for v, r := range t.registers {
		if g := v.value; g.Op == ir.Global {
			if c.globals[g] == 0 {
				c.globals[g] = c.newObject(object{name: nameOf(g), start: t.vm.addressOf(g), size: uint64(g.Arg(0).ByteSize())})
			}
			t.firstTags[r.start] = uint64(c.globals[g])
		}
	}
}

// tagArguments ties the pointers that the host passes to the blocks that they start.
func (c *checker) tagArguments(f *frame) {
	c.inAllocator, f.shadow.resultTo = false, nil
	word := f.params.start
	for _, t := range f.source.Type().ParamTypes() {
		if t.Op == ir.Ptr {
			f.shadow.words[word] = uint64(c.blocks[f.words[word]])
		}
		word += t.LaneCount()
	}
}

// passTags copies the arguments' tags into a new call. What the library does with inactive lanes, such as
// printing them, is not reported.
func (c *checker) passTags(caller *frame, args []register, result register) {
	callee := c.vm.top
	callee.shadow.resultTo = caller.shadow.lanes(result)
	to := callee.shadow.lanes(callee.params)
	forgives := caller.active != c.vm.allLanes && isLibrary(callee.source)
	for _, arg := range args {
		for n, t := range caller.shadow.lanes(arg) {
			if to[n] = t; forgives && arg.perLane && !caller.active.has(n) {
				to[n] = 0
			}
		}
		to = to[arg.end-arg.start:]
	}
}
