package generate

// This file makes the kernel and its buffers, and runs its threads to find what it must leave there.

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
)

// At every gang size, these thread counts leave the last gang partly inactive.
const (
	defaultThreadCount = 21
	// maxThreadCount is more than two waves.
	maxThreadCount = 70
)

// A thread has a record of up to maxStride elements in each buffer. It reads any part of from, and
// reads and writes its own record of to.
const (
	maxStride  = 5
	fromLength = (maxThreadCount + 8) * maxStride // recordNumber adds up to 7 to a thread's number
	toLength   = maxThreadCount * maxStride
)

// A program's memory holds a Slang kernel's parameters, each thread's hash, and the two buffers.
const (
	hashesOffset = 64
	fromOffset   = hashesOffset + 320
	toOffset     = fromOffset + 8*fromLength
	memorySize   = toOffset + 8*toLength
)

func (g *generator) kernel() string {
	g.loaded, g.stored = g.elementType(), g.elementType()
	g.fromStride, g.toStride = 1+g.IntN(maxStride), 1+g.IntN(maxStride)
	s := scope{function: &function{}}
	s.thread = s.declare(variable{number: i32, name: "id", readOnly: true})
	s.declare(variable{number: i32, name: "count", uniform: true, readOnly: true})
	g.fillBody(s, 3+g.IntN(7), func(_ scope, hash expression) statement {
		return simple("hashes[id] = hash;", func(f *frame) { f.result = hash.value(f) })
	})
	g.Memory = make([]byte, memorySize)
	text := g.wrapISPC
	if g.Slang {
		text = g.wrapSlang
	}
	kernel := text(s.body.text)
	g.runThreads(s.body)
	return kernel
}

func (g *generator) elementType() *number {
	if t := pick(g, g.palette...); t != f16 {
		return t
	}
	return f32
}

func (g *generator) wrapISPC(body string) string {
	g.Args, g.AddressArgs = []int{hashesOffset, fromOffset, toOffset, g.threadCount}, 3
	loop := "foreach (id = 0 ... count) "
	if g.oneIn(4) {
		loop = "for (int id = programIndex; id < count; id += programCount) "
	}
	return fmt.Sprintf("export void %s(uniform uint hashes[], const uniform %s from[], uniform %s to[], uniform int count) %s\n",
		g.Export, g.loaded.ispc, g.stored.ispc, braces(loop+braces(body)))
}

func (g *generator) wrapSlang(body string) string {
	size := pick(g, 7, 11, 16, 21, 32)
	if g.Cooperative { // every thread must reach each barrier
		size = g.shared.length
	} else {
		body = "if (id >= count) return;\n" + body
	}
	g.Args, g.AddressArgs, g.Addresses = []int{0, (g.threadCount + size - 1) / size, 1, 1}, 1, []int{0, 16, 32}
	for n, value := range []uint64{hashesOffset, maxThreadCount, fromOffset, fromLength, toOffset, toLength, uint64(g.threadCount)} {
		binary.LittleEndian.PutUint64(g.Memory[8*n:], value)
	}
	head := fmt.Sprintf("[shader(\"compute\")] [numthreads(%d, 1, 1)]\nvoid %s(int id : SV_DispatchThreadID", size, g.Export)
	if g.forGPU {
		return fmt.Sprintf("RWStructuredBuffer<uint> hashes;\nStructuredBuffer<%s> from;\nRWStructuredBuffer<%s> to;\n%s) %s\n",
			g.loaded.slang, g.stored.slang, head, braces(fmt.Sprintf("int count = %d;\n%s", g.threadCount, body)))
	}
	buffer := func(kind string, t *number, name string) string {
		if g.oneIn(3) { // a pointer, and something in the place of the buffer's length
			return fmt.Sprintf("uniform %s *%s, uniform uint64_t %[2]sLength", t.slang, name)
		}
		return fmt.Sprintf("uniform %s<%s> %s", kind, t.slang, name)
	}
	return fmt.Sprintf("%s, uniform RWStructuredBuffer<uint> hashes,\n        %s, %s, uniform int count) %s\n",
		head, buffer("StructuredBuffer", g.loaded, "from"), buffer("RWStructuredBuffer", g.stored, "to"), braces(body))
}

func (g *generator) runThreads(body statement) {
	from, to := make([]uint64, fromLength), make([]uint64, toLength)
	for n := range from {
		if from[n] = g.sample(g.loaded); g.loaded.isFloat && g.oneIn(4) {
			from[n] = g.loaded.round(pick(g, g.NormFloat64(), g.NormFloat64()*1e9, math.Copysign(0, -1), 1e-40, math.Inf(-1), math.NaN()))
		}
	}
	for n := range to {
		to[n] = g.sample(g.stored)
	}
	g.loaded.encode(g.Memory[fromOffset:], from...)
	g.stored.encode(g.Memory[toOffset:], to...)
	g.Expected = bytes.Clone(g.Memory)
	frames, groupSize := make([]*frame, g.threadCount), 1
	for id := range frames {
		frames[id] = &frame{cells: [maxCells]uint64{uint64(id), uint64(g.threadCount)}, from: from, to: to}
	}
	if g.Cooperative {
		groupSize = g.shared.length
	}
	for group := range slices.Chunk(frames, groupSize) {
		runGroup(group, body)
	}
	for id, f := range frames {
		u32.encode(g.Expected[hashesOffset+4*id:], f.result)
	}
	g.stored.encode(g.Expected[toOffset:], to...)
}

func (t *number) encode(memory []byte, values ...uint64) {
	for n, value := range values {
		if t == f32 {
			value = uint64(math.Float32bits(float32(float(value))))
		}
		copy(memory[n*t.bits/8:], binary.LittleEndian.AppendUint64(nil, value)[:t.bits/8])
	}
}

// Buffer returns the part of a program's memory that holds the buffer with a name.
func Buffer(memory []byte, name string) []byte {
	span := map[string][2]int{"hashes": {hashesOffset, fromOffset}, "from": {fromOffset, toOffset}, "to": {toOffset, memorySize}}[name]
	return memory[span[0]:span[1]]
}

// Difference describes the first place in which got is not what the kernel must leave, or is empty.
// One NaN is as good as another.
func (p *Program) Difference(got []byte) string {
	if len(got) != len(p.Expected) {
		return fmt.Sprintf("there are %d bytes of results", len(got))
	}
	for n, name := range []string{"hashes", "from", "to"} {
		t := []*number{u32, u8, p.stored}[n]
		got, expected, size := Buffer(got, name), Buffer(p.Expected, name), t.bits/8
		for at := 0; at < len(expected); at += size {
			if x, y := word(got[at:][:size]), word(expected[at:][:size]); x != y && (!t.isNaN(x) || !t.isNaN(y)) {
				return fmt.Sprintf("%s[%d] is %#x, not %#x", name, at/size, x, y)
			}
		}
	}
	return ""
}

func word(littleEndian []byte) uint64 {
	var padded [8]byte
	copy(padded[:], littleEndian)
	return binary.LittleEndian.Uint64(padded[:])
}

func (t *number) isNaN(bits uint64) bool {
	return t == f64 && math.IsNaN(float(bits)) || t == f32 && math.IsNaN(float64(math.Float32frombits(uint32(bits))))
}

func (g *generator) bufferLValue(s scope, write bool) lvalue {
	if write || !s.uniform && g.oneIn(4) {
		return g.element(true, g.lvalueIn(s, s.thread).read(), g.IntN(g.toStride))
	}
	return g.element(false, g.recordNumber(s), g.IntN(g.fromStride))
}

// recordNumber is the same in all lanes, consecutive or anything at all. Some end in a subtraction,
// which gives their accesses negative offsets.
func (g *generator) recordNumber(s scope) expression {
	plain := func(op string, x, y expression) expression { // these cannot overflow
		return expression{"(" + x.text + " " + op + " " + y.text + ")", g.binary(i32, op, x, y).value}
	}
	shared := s
	shared.uniform = true
	step, back := plain("|", g.index(shared, 7), g.whole(i32, 4)), g.whole(i32, g.IntN(5))
	if s.uniform || g.oneIn(3) {
		return pick(g, g.index(s, 31), g.index(s, 31), plain("-", step, back))
	}
	id := g.lvalueIn(s, s.thread).read()
	return pick(g, id, plain("-", plain("+", id, step), back))
}

func (g *generator) element(isOutput bool, record expression, field int) lvalue {
	name, t, stride := "from", g.loaded, g.fromStride
	if isOutput {
		name, t, stride = "to", g.stored, g.toStride
	}
	return lvalue{t, fmt.Sprintf("%s[%s * %d + %d]", name, record.text, stride, field), false, func(f *frame) *uint64 {
		buffer := f.from
		if isOutput {
			buffer = f.to
		}
		return &buffer[int(record.value(f))*stride+field]
	}}
}

// fieldAccesses reads or writes most fields of one record, as code does with an array of structs.
func (g *generator) fieldAccesses(s scope) statement {
	isOutput, record, stride := g.oneIn(2), g.recordNumber(s), g.fromStride
	if isOutput {
		record, stride = g.lvalueIn(s, s.thread).read(), g.toStride
	}
	var list []statement
	for _, field := range g.Perm(stride)[:max(1, stride-g.IntN(4)/2)] {
		list = append(list, g.removable(func() statement {
			p := g.element(isOutput, record, field)
			if isOutput && !g.oneIn(8) {
				return assign(p, g.expression(s, p.number, g.IntN(2)))
			}
			return g.observe(s, p)
		}))
	}
	return sequence(list...)
}
