package generate

// This file makes functions, generic ones and methods, and the calls of them.

import (
	"fmt"
	"slices"
	"strings"
)

type function struct {
	name    string
	returns *number
	// params fill the first cells. A method's fields come before its one parameter.
	params []*variable
	// parameter is a generic function's type, and argument what it is called with.
	parameter, argument *number
	// hash gathers the values that the function has seen.
	hash lvalue
	// thread is the number of the thread. Only the kernel has it.
	thread *variable
	// depth is a recursive function's last parameter: how many more times it may call itself.
	depth     *variable
	cellCount int
	body      statement
}

const methodFields = 3

// fillBody gives a function its variables, about so many statements, and an end that uses the hash.
func (g *generator) fillBody(s scope, statements int, end func(s scope, hash expression) statement) {
	s.isUniformFlow, s.mayReturn, g.remaining = true, s.returns != nil, statements
	var declarations []definition
	var list, observations []statement
	shapes := []shape{scalar, scalar}
	for range statements / 3 {
		shapes = append(shapes, pick(g, scalar, scalar, array, array, vector, pointer, record, records, flag))
	}
	if s.thread != nil && !g.forGPU {
		shapes = append(shapes, g.extraKernelShapes()...)
	}
	if len(g.methods) > 0 && s.thread != nil {
		shapes = append(shapes, dynamic)
	}
	for n, shape := range shapes {
		if shape == pointer && g.forGPU {
			continue
		}
		v, declaration := g.local(&s, shape, n > 0 && shape <= array && g.oneIn(3))
		declarations = append(declarations, definition{v.name, declaration.text})
		list = append(list, statement{"", declaration.run})
	}
	s.hash = g.temporary(s, u32, "hash")
	for _, v := range s.those(func(v *variable) bool { return v.shape == dynamic }) {
		list = append(list, g.removable(func() statement { return g.replaceDynamic(s, v) }))
	}
	if s.depth != nil {
		list = append(list, g.statement(s), g.removable(func() statement { return g.recursion(s) }))
	}
	nextStatement := g.statement
	if s.thread != nil && g.shared != nil {
		list = append(list, g.storeShared(s))
		s.mayReadShared, nextStatement = true, g.groupStatement
	}
	for g.remaining > 0 {
		list = append(list, nextStatement(s))
	}
	for _, v := range s.those(func(v *variable) bool { return !v.readOnly && v.shape != flag }) {
		observations = append(observations, g.removable(func() statement {
			if v.shape == dynamic {
				return g.dynamicCall(s, v)
			}
			return g.observe(s, g.lvalueIn(s, v))
		}))
	}
	s.body = sequence(append(append(list, observations...), end(s, s.hash.read()))...)
	s.body.text = withDefinitions(append(declarations, definition{"hash", "uint hash = 0;"}), s.body.text)
}

// extraKernelShapes returns matrices for some kernels, and for some more variables than a processor
// has registers. Each is observed at the end, so it is live throughout.
func (g *generator) extraKernelShapes() (shapes []shape) {
	if g.Slang && g.oneIn(4) {
		shapes = slices.Repeat([]shape{matrix}, 1+g.IntN(2))
	}
	if g.oneIn(5) {
		shapes = append(shapes, slices.Repeat([]shape{scalar}, 8+g.IntN(12))...)
	}
	return shapes
}

func (g *generator) returnHash(s scope, hash expression) statement {
	mixed := g.binary(u32, "^", hash, g.binary(u32, ">>", hash, g.whole(u32, 16)))
	if s.returns.isFloat {
		mixed = g.binary(u32, "&", mixed, g.whole(u32, 1023))
	}
	return returning(g.convert(s.returns, u32, mixed))
}

func (s *scope) addParam(v variable) { s.params = append(s.params, s.declare(v)) }

// helper makes a function with a parameter that varies, one that does not and one that it may change.
func (g *generator) helper() *function {
	s := scope{function: &function{name: g.global(fmt.Sprint("helper", len(g.helpers))), returns: pick(g, g.palette...)}}
	first, head, parameters := pick(g, g.palette...), pick(g, "static ", "static inline ", "static noinline "), ""
	if g.Slang {
		head = pick(g, "", "[ForceInline] ", "[noinline] ")
	}
	if !g.Portable && g.oneIn(2) {
		s.argument, s.parameter = first, &number{parameterName, parameterName, first.bits, first.signed, first.isFloat}
		first, head = s.parameter, g.either("template <typename T>\n", head)
		parameters = g.either("", map[bool]string{false: "<T : __BuiltinIntegerType>", true: "<T : __BuiltinFloatingPointType>"}[first.isFloat])
	}
	s.addParam(variable{number: first, name: "a"})
	s.addParam(variable{number: pick(g, g.palette...), name: "u", uniform: true})
	s.addParam(variable{number: pick(g, g.palette...), name: "r"})
	last := fmt.Sprintf(g.either("%s &r", "inout %s r"), g.name(s.params[2].number))
	if s.parameter == nil && !g.forGPU && !strings.Contains(head, "nline") && g.oneIn(2) {
		s.depth, last = s.declare(variable{number: i32, name: "depth", readOnly: true}), last+", int depth"
	}
	g.fillBody(s, 2+g.IntN(4), g.returnHash)
	g.definitions = append(g.definitions, definition{s.name, fmt.Sprintf("%s%s %s%s(%s a, %s u, %s) %s", head, g.name(s.returns), s.name, parameters,
		g.name(first), g.typeOf(s.params[1]), last, braces(s.body.text))})
	return s.function
}

// call passes a copy of a place by reference, so that nothing has two names in the helper.
func (g *generator) call(s scope, h *function, depth expression) statement {
	name, first, changed := h.name, h.params[0].number, h.params[2].number
	if h.argument != nil {
		name, first = name+"<"+g.name(h.argument)+">", h.argument
	}
	shared := s
	shared.uniform = true
	a, u, r := g.expression(s, first, 1), g.expression(shared, h.params[1].number, 0), g.expression(s, changed, 0)
	reference, result := g.temporary(s, changed, "changed"), g.temporary(s, h.returns, "result")
	arguments := a.text + ", " + u.text + ", changed"
	if h.depth != nil {
		arguments += ", " + depth.text
	}
	text := fmt.Sprintf("%s changed = %s;\n%s result = %s(%s);", g.name(changed), r.text, g.name(h.returns), name, arguments)
	call := simple(text, func(f *frame) {
		callee := &frame{cells: [maxCells]uint64{a.value(f), u.value(f), r.value(f)}}
		if h.depth != nil {
			callee.cells[h.depth.cell] = depth.value(f)
		}
		h.body.run(callee)
		*reference.at(f), *result.at(f) = callee.cells[2], callee.result
	})
	target := g.lvalueIn(s, pick(g, s.those(func(v *variable) bool { return v.shape < flag && !v.uniform && !v.readOnly })...))
	st := sequence(call, g.removable(func() statement { return g.observe(s, result) }),
		g.removable(func() statement { return assign(target, g.convert(target.number, changed, reference.read())) }))
	return statement{braces(st.text), st.run}
}

func (g *generator) recursion(s scope) statement {
	depth := g.lvalueIn(s, s.depth).read()
	test := logical("&&", compare(i32, ">", depth, g.whole(i32, 0)), g.condition(s, 0))
	return guarded(test, g.call(s, s.function, g.binary(i32, "-", depth, g.whole(i32, 1))))
}

// copyStruct assigns a struct, perhaps by way of a function, which is generic if it can be.
func (g *generator) copyStruct(s scope, v *variable) statement {
	sources := s.those(func(v *variable) bool { return v.shape == record || v.shape == records })
	target, to := g.structIn(s, v)
	text, from := g.structIn(s, pick(g, sources...))
	if g.oneIn(2) {
		test, first := g.condition(s, 0), from
		other, second := g.structIn(s, pick(g, sources...))
		text, from = fmt.Sprintf("%s(%s, %s, %s)", g.defineEither(), test.text, text, other), func(f *frame) int {
			if test.holds(f) {
				return first(f)
			}
			return second(f)
		}
	}
	return simple(target+" = "+text+";", func(f *frame) { copy(f.cells[to(f):], f.cells[from(f):][:cellCounts[record]]) })
}

func (g *generator) defineEither() string {
	g.counters++
	name := g.global(fmt.Sprint("either", g.counters))
	text := fmt.Sprintf(g.either("template <typename T> T %s", "T %s<T>"), name) + "(bool test, T x, T y) { if (test) return x; return y; }"
	if g.Portable {
		text = strings.ReplaceAll(strings.Replace(text, "template <typename T>", "static", 1), "T ", g.global("Record")+" ")
	}
	g.definitions = append(g.definitions, definition{name, text})
	return name
}

// defineMethods makes the types that conform to an interface or, in ISPC, functions of one type.
func (g *generator) defineMethods() {
	step, takes, returns := g.global("Step"), pick(g, g.palette...), pick(g, g.palette...)
	signature := func(name string) string { return fmt.Sprintf("%s %s(%s a)", g.name(returns), name, g.name(takes)) }
	g.definitions = append(g.definitions, definition{step,
		g.either("typedef "+signature("(*"+step+")")+";", "interface "+step+" { [mutating] "+signature("step")+"; }")})
	if drive := g.global("drive"); g.Slang {
		g.definitions = append(g.definitions, definition{drive,
			fmt.Sprintf("%s %s<S : %s>(S s, %s a) { return s.step(a); }", g.name(returns), drive, step, g.name(takes))})
	}
	for n := range 2 + g.IntN(4)/3 {
		s := scope{function: &function{name: g.global(fmt.Sprint("Kind", n)), returns: returns}}
		fields := ""
		for n := 0; n < methodFields && g.Slang; n++ {
			s.addParam(variable{number: g.anyNumber(), name: fmt.Sprint("field", n)})
			fields += fmt.Sprintf("%s field%d;\n", g.name(s.params[n].number), n)
		}
		s.addParam(variable{number: takes, name: "a"})
		three := s.declare(variable{number: i32, name: "3", uniform: true, readOnly: true}) // something uniform to read
		g.fillBody(s, 1, g.returnHash)
		body := braces(s.body.text)
		s.body = sequence(fill("", three, []expression{g.whole(i32, 3)}), s.body)
		g.definitions = append(g.definitions, definition{s.name, g.either("static "+signature(s.name)+" "+body,
			"struct "+s.name+" : "+step+" "+braces(fields+"[mutating] "+signature("step")+" "+body))})
		g.methods = append(g.methods, s.function)
	}
}

// dynamicValue returns the text of a new value, and its cells: which method it has, then the fields.
func (g *generator) dynamicValue(s scope) (string, []expression) {
	n := g.IntN(len(g.methods))
	method, values := g.methods[n], []expression{g.whole(i32, n)}
	var texts []string
	for _, field := range method.params[:len(method.params)-1] {
		values = append(values, g.expression(s, field.number, 0))
		texts = append(texts, values[len(values)-1].text)
	}
	return method.name + g.either("", "("+strings.Join(texts, ", ")+")"), values
}

func (g *generator) useDynamic(s scope, v *variable) statement {
	if g.oneIn(3) {
		return g.dynamicCall(s, v)
	}
	return g.replaceDynamic(s, v)
}

func (g *generator) replaceDynamic(s scope, v *variable) statement {
	test := g.condition(s, 0)
	text, values := g.dynamicValue(s)
	return guarded(test, fill(v.name+" = "+text+";", v, values))
}

func (g *generator) dynamicCall(s scope, v *variable) statement {
	first := g.methods[0]
	fields := len(first.params) - 1
	a, onCopy := g.expression(s, first.params[fields].number, 0), g.Slang && g.oneIn(3)
	result := g.temporary(s, first.returns, "result")
	text := v.name + g.either("(", ".step(")
	if onCopy {
		text = g.global("drive") + "(" + v.name + ", "
	}
	st := sequence(simple(g.name(first.returns)+" result = "+text+a.text+");", func(f *frame) {
		callee, state := &frame{}, f.cells[v.cell+1:][:fields]
		callee.cells[copy(callee.cells[:], state)] = a.value(f)
		g.methods[f.cells[v.cell]].body.run(callee)
		if *result.at(f) = callee.result; !onCopy {
			copy(state, callee.cells[:])
		}
	}), g.observe(s, result))
	return statement{braces(st.text), st.run}
}
