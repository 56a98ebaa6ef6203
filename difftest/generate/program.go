// Package generate makes up well-defined programs in ISPC and Slang, and says what they compute.
//
// Each piece of a program is made as its text together with a Go closure that does the same for one
// thread. The expected result therefore owes nothing to the compiler.
//
// This package is not promised API.
package generate

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

// A Program is one exported kernel, what it calls, and the memory that it works on. Its names end
// in its seed, so the texts of many programs can be joined into one file.
type Program struct {
	Seed   int
	Slang  bool
	Export string
	Text   string `json:"-"`
	// Portable says that the program keeps to what ispc 1.17 can do.
	Portable bool
	// Cooperative says that the threads of a group use barriers, shared memory and wave operations.
	Cooperative bool
	// Memory is the block that the kernel starts with, and Want is the block that it must leave.
	Memory   []byte
	Expected []byte `json:"-"`
	// Args are the export's arguments. The first AddressArgs of them, and the words of Memory at
	// Addresses, are offsets to which the block's address is to be added.
	Args, Addresses []int
	AddressArgs     int

	forGPU bool
	stored *number
	edits  map[int]int
	// alternatives counts, for each statement and expression, the simpler ones that could replace it.
	alternatives []int
}

// ISPC returns the program for a seed. Those of even seeds are portable.
func ISPC(seed int) *Program { return build(Program{Seed: seed, Portable: seed%2 == 0}, map[int]int{}) }

// Slang returns the program for a seed.
func Slang(seed int) *Program { return build(Program{Seed: seed, Slang: true}, map[int]int{}) }

// CooperativeSlang returns a Slang program whose threads communicate.
func CooperativeSlang(seed int) *Program {
	return build(Program{Seed: seed, Slang: true, Cooperative: true}, map[int]int{})
}

// Shader returns a Slang program that any GPU runs exactly. It has only 32-bit integers, and no
// pointers or recursion. Its buffers are globals, so it needs a file of its own.
func Shader(seed int) *Program {
	return build(Program{Seed: seed, Slang: true, forGPU: true}, map[int]int{})
}

type generator struct {
	*rand.Rand
	*Program
	// palette has the few types that this program mostly uses, so that its values meet.
	palette              []*number
	loaded               *number
	fromStride, toStride int
	threadCount          int
	shared               *sharedArray
	members              []*number
	helpers              []*function
	methods              []*function
	counters             int
	remaining            int // statements
	// definitions are the types and functions so far, each after those that it uses.
	definitions []definition
}

// A definition is left out of the text unless something after it has its name.
type definition struct{ name, text string }

// build makes the program of one seed and kind, with some edits.
func build(kind Program, edits map[int]int) *Program {
	p := &kind
	p.Export, p.edits, p.alternatives = fmt.Sprint("kernel_", p.Seed), edits, nil
	g := &generator{Rand: rand.New(rand.NewPCG(uint64(p.Seed), 9)), Program: p, threadCount: defaultThreadCount}
	if p.Slang {
		g.Rand = rand.New(rand.NewPCG(uint64(p.Seed), 10))
	}
	g.palette = []*number{g.anyNumber(), g.anyNumber(), g.among(i32, u32, f32)}
	g.defineStruct()
	for range g.IntN(3) {
		g.helpers = append(g.helpers, g.helper())
	}
	if g.oneIn(3) {
		g.defineMethods()
	}
	if p.Cooperative {
		g.defineSharedArray()
	}
	kernel := g.kernel()
	p.Text = withDefinitions(g.definitions, kernel)
	return p
}

func withDefinitions(definitions []definition, text string) string {
	for _, definition := range slices.Backward(definitions) {
		if strings.Contains(text, definition.name) {
			text = definition.text + "\n" + text
		}
	}
	return text
}

func (g *generator) global(name string) string { return fmt.Sprint(name, "_", g.Seed) }

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

// either returns the text for the program's language.
func (g *generator) either(ispc, slang string) string {
	if g.Slang {
		return slang
	}
	return ispc
}

// shrinkable makes a piece of the program and returns it, or the simpler one that an edit asks for.
// It draws the same random numbers either way, so an edit changes nothing else.
func shrinkable[T any](g *generator, create func() (whole T, simpler []T)) T {
	id := len(g.alternatives)
	g.alternatives = append(g.alternatives, 0)
	whole, simpler := create()
	g.alternatives[id] = len(simpler)
	if choice, isEdited := g.edits[id]; isEdited {
		return simpler[choice]
	}
	return whole
}

// Shrink returns a program that still fails, and from which no one piece can be taken away.
func (p *Program) Shrink(fails func(*Program) bool) *Program {
	for size := 0; size != len(p.Text); {
		size = len(p.Text)
		for id, count := range p.alternatives {
			for choice := range count {
				edits := maps.Clone(p.edits)
				edits[id] = choice
				if smaller := build(*p, edits); len(smaller.Text) < len(p.Text) && fails(smaller) {
					p = smaller
					break
				}
			}
		}
	}
	return p
}
