package generate

// This file has variables, and the places in them that can be read and assigned.

import (
	"fmt"
	"slices"
	"strings"
)

// A frame is one call of a function by one thread.
type frame struct {
	// cells has each scalar of each variable. A pointer is the number of a cell.
	cells  [maxCells]uint64
	result uint64
	// from and to are the kernel's buffers.
	from, to []uint64
	// group, groupIndex and synchronize are set only in the kernel's frame.
	group      *threadGroup
	groupIndex int
	// synchronize returns when every thread of the group has called it.
	synchronize func()
}

const maxCells = 256

type shape int

const (
	scalar shape = iota
	array
	vector
	matrix
	pointer
	record
	records
	// flag is a bool. It and the shapes after it have no numbers to read.
	flag
	// dynamic is a value of an interface type in Slang, and a function pointer in ISPC.
	dynamic
)

// cellCounts has the size of each shape. A struct is two scalars and an array of two.
var cellCounts = [...]int{scalar: 1, array: 4, vector: 4, matrix: matrixOrder * matrixOrder, pointer: 1, record: 4, records: 8, flag: 1, dynamic: 1 + methodFields}

type variable struct {
	*number
	name              string
	shape             shape
	cell              int
	uniform, readOnly bool
}

// A scope says what code may do at some point of a function.
type scope struct {
	*function
	variables []*variable
	// uniform asks for expressions that are the same in all lanes.
	uniform bool
	// steady says that all the function's lanes are here, so a uniform variable may be assigned.
	isUniformFlow bool
	// breaks and continues say when those jumps are allowed.
	breaks, continues  permission
	mayReturn, inIndex bool
	loops              int
	// mayReadShared says that the groupshared array is initialized.
	mayReadShared bool
}

func (s *scope) declare(v variable) *variable {
	v.cell = s.cellCount
	s.cellCount += cellCounts[v.shape]
	s.variables = append(slices.Clip(s.variables), &v)
	return &v
}

// temporary returns a variable that random code does not see.
func (g *generator) temporary(s scope, t *number, name string) lvalue {
	return g.lvalueIn(s, s.declare(variable{number: t, name: name}))
}

func (s scope) those(test func(*variable) bool) []*variable {
	return slices.DeleteFunc(slices.Clone(s.variables), func(v *variable) bool { return !test(v) })
}

type lvalue struct {
	*number
	text    string
	uniform bool
	at      func(*frame) *uint64
}

func (p lvalue) read() expression {
	return expression{p.text, func(f *frame) uint64 { return *p.at(f) }}
}

// lvalue returns somewhere to read or write, which is likely to have the type t.
func (g *generator) lvalue(s scope, t *number, write bool) lvalue {
	if s.mayReadShared && !write && !s.inIndex && g.oneIn(4) {
		return g.sharedElement(g.anyGroupIndex(s))
	}
	if s.thread != nil && g.oneIn(5) {
		return g.bufferLValue(s, write)
	}
	usable := s.those(func(v *variable) bool {
		return v.shape < flag && (v.uniform || !s.uniform) && (!write || !v.readOnly && (!v.uniform || s.isUniformFlow || g.Slang))
	})
	v := pick(g, usable...)
	for tries := 0; tries < 3 && v.number != t && v.number != nil; tries++ {
		v = pick(g, usable...)
	}
	return g.lvalueIn(s, v)
}

func (g *generator) lvalueIn(s scope, v *variable) lvalue {
	s.uniform = s.uniform || v.uniform
	p := lvalue{v.number, v.name, v.uniform, func(f *frame) *uint64 { return &f.cells[v.cell] }}
	switch v.shape {
	case array:
		index := g.index(s, 3)
		p.text, p.at = v.name+"["+index.text+"]", func(f *frame) *uint64 { return &f.cells[v.cell+int(index.value(f))] }
	case vector:
		n := g.IntN(4)
		p.text, p.at = v.name+"."+"xyzw"[n:n+1], func(f *frame) *uint64 { return &f.cells[v.cell+n] }
	case matrix:
		return g.matrixElement(s, v)
	case pointer:
		p.text, p.at = "(*"+v.name+")", func(f *frame) *uint64 { return &f.cells[f.cells[v.cell]] }
	case record, records:
		text, first := g.structIn(s, v)
		member, index := g.IntN(3), g.whole(i32, 0)
		p.number, p.text = g.members[member], fmt.Sprint(text, ".m", member)
		if member == 2 {
			index = g.index(s, 1)
			p.text += "[" + index.text + "]"
		}
		p.at = func(f *frame) *uint64 { return &f.cells[first(f)+member+int(index.value(f))] }
	}
	return p
}

// structIn returns a struct that v is or has, and its first cell.
func (g *generator) structIn(s scope, v *variable) (string, func(*frame) int) {
	if v.shape == record {
		return v.name, func(*frame) int { return v.cell }
	}
	index := g.index(s, 1)
	return v.name + "[" + index.text + "]", func(f *frame) int { return v.cell + cellCounts[record]*int(index.value(f)) }
}

func (g *generator) defineStruct() {
	g.members = []*number{g.anyNumber(), pick(g, g.palette...), pick(g, g.palette...)}
	name := g.global("Record")
	g.definitions = append(g.definitions, definition{name, fmt.Sprintf("struct %s { %s m0; %s m1; %s m2[2]; };",
		name, g.name(g.members[0]), g.name(g.members[1]), g.name(g.members[2]))})
}

// typeOf spells the type of a scalar, or of an array's elements.
func (g *generator) typeOf(v *variable) string {
	if v.uniform {
		return g.either("uniform ", "") + g.name(v.number)
	}
	return g.name(v.number)
}

// local declares a variable and gives it a value.
func (g *generator) local(s *scope, shape shape, uniform bool) (*variable, statement) {
	v := variable{name: fmt.Sprintf("v%d_", len(s.variables)), shape: shape, uniform: uniform}
	inner := *s
	inner.uniform = v.uniform
	v.number = g.someType(inner)
	var values []expression
	list := func(types ...*number) string {
		var texts []string
		for _, t := range types {
			values = append(values, g.expression(inner, t, g.IntN(4)/3))
			texts = append(texts, values[len(values)-1].text)
		}
		return strings.Join(texts, ", ")
	}
	fields := func() string {
		return "{" + list(g.members[:2]...) + ", {" + list(g.members[2], g.members[2]) + "}}"
	}
	var text string
	switch t := v.number; shape {
	case scalar:
		text = fmt.Sprintf("%s %s = %s;", g.typeOf(&v), v.name, list(t))
	case array:
		text = fmt.Sprintf("%s %s[4] = {%s};", g.typeOf(&v), v.name, list(t, t, t, t))
	case vector:
		v.number = g.among(u8, u16, u32, u64, f32, f64)
		t = v.number
		text = fmt.Sprintf(g.either("%s<4> %s = {%s};", "vector<%s, 4> %s = {%s};"), g.name(t), v.name, list(t, t, t, t))
	case matrix:
		v.number = g.among(u16, i32, u32, u64, f32, f64)
		elements := list(slices.Repeat([]*number{v.number}, cellCounts[matrix])...)
		text = fmt.Sprintf("matrix<%s, %d, %[2]d> %s = {%s};", g.name(v.number), matrixOrder, v.name, elements)
	case pointer:
		v.number = pick(g, s.those(isTarget)...).number
		values = append(values, g.address(inner, v.number))
		text = fmt.Sprintf("%s%s *%s = %s;", g.either("varying ", ""), g.name(v.number), v.name, values[0].text)
		if g.Portable {
			text = strings.Replace(text, "*", "*uniform ", 1)
		}
	case record:
		v.number, text = nil, fmt.Sprintf("%s %s = %s;", g.global("Record"), v.name, fields())
	case records:
		v.number, text = nil, fmt.Sprintf("%s %s[2] = {%s, %s};", g.global("Record"), v.name, fields(), fields())
	case flag:
		values = append(values, g.condition(inner, 0))
		v.number, text = nil, fmt.Sprintf("bool %s = %s;", v.name, values[0].text)
	case dynamic:
		var value string
		value, values = g.dynamicValue(inner)
		v.number, text = nil, fmt.Sprintf("%s %s = %s;", g.global("Step"), v.name, value)
	}
	declared := s.declare(v)
	return declared, fill(text, declared, values)
}

// fill gives values to the cells of v.
func fill(text string, v *variable, values []expression) statement {
	return simple(text, func(f *frame) {
		var cells []uint64
		for _, e := range values {
			cells = append(cells, e.value(f))
		}
		copy(f.cells[v.cell:], cells)
	})
}

// isTarget reports whether a pointer may point into v. Parameters and fields are left alone.
func isTarget(v *variable) bool {
	return v.shape <= array && !v.uniform && !v.readOnly && strings.HasPrefix(v.name, "v")
}

func (g *generator) address(s scope, t *number) expression {
	v := pick(g, s.those(func(v *variable) bool { return isTarget(v) && v.number == t })...)
	if v.shape == scalar {
		return expression{"&" + v.name, func(*frame) uint64 { return uint64(v.cell) }}
	}
	s.uniform = g.Portable
	index := g.index(s, 3)
	return index.mapped("&"+v.name+"["+index.text+"]", func(n uint64) uint64 { return uint64(v.cell) + n })
}
