package generate

// This file makes statements. Every loop ends within a few rounds.

import (
	"fmt"
	"strings"
)

// An exit is the way in which a statement ends.
type exit int

const (
	onward exit = iota
	broke
	continued
	returned
)

type statement struct {
	text string
	run  func(*frame) exit
}

// A permission says when a jump may be made. One that only some lanes take would make the rest of
// a steady loop or switch unsteady.
type permission int

const (
	never permission = iota
	ifUniformFlow
	always
)

func (s scope) allows(p permission) bool { return p == always || p == ifUniformFlow && s.isUniformFlow }

// jumps returns the permission for leaving a construct that s is the inside of.
func (s scope) jumps() permission {
	if s.isUniformFlow {
		return ifUniformFlow
	}
	return always
}

func simple(text string, do func(*frame)) statement {
	return statement{text, func(f *frame) exit { do(f); return onward }}
}

func sequence(list ...statement) statement {
	var lines []string
	for _, st := range list {
		if st.text != "" {
			lines = append(lines, st.text)
		}
	}
	return statement{strings.Join(lines, "\n"), func(f *frame) exit {
		for _, st := range list {
			if how := st.run(f); how != onward {
				return how
			}
		}
		return onward
	}}
}

func braces(text string) string {
	if text == "" {
		return "{}"
	}
	return "{\n    " + strings.ReplaceAll(text, "\n", "\n    ") + "\n}"
}

// removable lets shrinking take a statement away.
func (g *generator) removable(create func() statement) statement {
	return shrinkable(g, func() (statement, []statement) { return create(), []statement{sequence()} })
}

// block is a few statements, which may end in a jump.
func (g *generator) block(s scope) statement {
	list := []statement{g.statement(s)}
	for len(list) < 3 && g.remaining > 0 && g.oneIn(2) {
		list = append(list, g.statement(s))
	}
	return sequence(append(list, g.removable(func() statement { return g.jump(s) }))...)
}

func (g *generator) jump(s scope) statement {
	st := g.unconditionalJump(s)
	if g.Portable && st.text != "" { // ispc 1.17 crashes on some code that cannot be reached
		s.uniform = s.isUniformFlow
		return guarded(g.condition(s, 0), st)
	}
	return st
}

func guarded(test expression, st statement) statement {
	return statement{"if " + test.text + " " + st.text, func(f *frame) exit {
		if test.holds(f) {
			return st.run(f)
		}
		return onward
	}}
}

func (g *generator) unconditionalJump(s scope) statement {
	switch kind := g.IntN(10); {
	case kind < 2 && s.allows(s.breaks):
		return statement{"break;", func(*frame) exit { return broke }}
	case kind >= 2 && kind < 4 && s.allows(s.continues):
		return statement{"continue;", func(*frame) exit { return continued }}
	case kind >= 8 && s.mayReturn:
		return returning(g.expression(s, s.returns, 1))
	}
	return sequence()
}

func returning(e expression) statement {
	return statement{"return " + e.text + ";", func(f *frame) exit { f.result = e.value(f); return returned }}
}

func (g *generator) statement(s scope) statement {
	return shrinkable(g, func() (statement, []statement) {
		g.remaining--
		switch kind := g.IntN(20); {
		case g.remaining <= 0 || kind >= 10:
			return g.action(s), []statement{sequence()}
		case kind < 3 && s.loops < 3:
			return g.loop(s), []statement{sequence()}
		case kind == 3:
			return g.switchStatement(s), []statement{sequence()}
		case kind == 4 && !g.Slang && g.oneIn(2):
			return g.inTurns(s), []statement{sequence()}
		}
		return g.ifStatement(s)
	})
}

// action is a statement with no others in it.
func (g *generator) action(s scope) statement {
	v := pick(g, s.variables...)
	switch kind := g.IntN(8); {
	case v.shape > array && kind < 6:
		return g.aggregateAssignment(s, v)
	case kind == 0:
		return g.observe(s, g.lvalue(s, nil, false))
	case kind < 3 && len(g.helpers) > 0:
		return g.call(s, pick(g, g.helpers...), g.whole(i32, 2))
	case kind == 3 && s.thread != nil:
		return g.fieldAccesses(s)
	}
	return g.assignment(s, g.lvalue(s, nil, true))
}

func assign(p lvalue, e expression) statement {
	return simple(p.text+" = "+e.text+";", func(f *frame) { *p.at(f) = e.value(f) })
}

func (g *generator) assignment(s scope, p lvalue) statement {
	s.uniform = p.uniform
	if g.oneIn(2) {
		return assign(p, g.expression(s, p.number, 2))
	}
	op, e := pick(g, "+", "+", "-", "*", "^"), pick(g, g.whole(p.number, 1), g.expression(s, p.number, 1), g.expression(s, p.number, 1))
	if op == "^" && p.isFloat {
		op = "-"
	}
	st := assign(p, g.binary(p.number, op, p.read(), e))
	if g.Slang || p.isFloat || !p.signed {
		st.text = fmt.Sprintf("%s %s= %s;", p.text, op, e.text)
	}
	return st
}

// observe mixes a value into the function's hash.
func (g *generator) observe(s scope, p lvalue) statement {
	return assign(s.hash, g.binary(u32, "+", g.binary(u32, "*", s.hash.read(), g.whole(u32, 1000003)), g.digest(p.number, p.read())))
}

// aggregateAssignment works on all of a variable that is not a number or an array.
func (g *generator) aggregateAssignment(s scope, v *variable) statement {
	switch v.shape {
	case pointer:
		if g.Portable && !s.isUniformFlow {
			return g.assignment(s, g.lvalueIn(s, v))
		}
		address := g.address(s, v.number)
		return fill(v.name+" = "+address.text+";", v, []expression{address})
	case vector:
		e, op, order := g.expression(s, v.number, 1), pick(g, "+", "-", "*"), g.either("xyzw", pick(g, "wzyx", "yyxz", "zwxy"))
		var values []expression
		for n := range 4 {
			other := v.cell + strings.IndexByte("xyzw", order[n])
			values = append(values, expression{"", func(f *frame) uint64 {
				return v.apply("+", v.apply(op, f.cells[v.cell+n], e.value(f)), f.cells[other])
			}})
		}
		return fill(fmt.Sprintf("%[1]s = (%[1]s %s %s) + %[1]s%[4]s;", v.name, op, e.text, g.either("", "."+order)), v, values)
	case matrix:
		return g.assignMatrix(s, v)
	case flag:
		test := g.condition(s, 1)
		return fill(v.name+" = "+test.text+";", v, []expression{test})
	case dynamic:
		return g.useDynamic(s, v)
	}
	return g.copyStruct(s, v)
}

func (g *generator) ifStatement(s scope) (statement, []statement) {
	tested := s
	tested.uniform = s.isUniformFlow && g.oneIn(4)
	s.isUniformFlow = tested.uniform
	test := g.condition(tested, 1)
	if !s.isUniformFlow && !g.Portable && g.oneIn(6) { // a side effect that only some lanes reach
		test = logical(pick(g, "&&", "||"), test, condition("(hash++ & 1) == 0", func(f *frame) bool {
			hash := s.hash.at(f)
			*hash = u32.wrap(*hash + 1)
			return *hash&1 == 1
		}))
	}
	then, otherwise := g.block(s), sequence()
	switch g.IntN(5) {
	case 0, 1:
		otherwise = g.block(s)
	case 2: // both arms assign one place, so their blends can be joined
		p := g.lvalue(s, nil, true)
		both := func() statement { return g.removable(func() statement { return g.assignment(s, p) }) }
		then, otherwise = sequence(both(), pick(g, then, sequence())), both()
	}
	text := g.either(pick(g, "if ", "if ", "if ", "cif "), "if ") + test.text + " " + braces(then.text)
	if otherwise.text != "" {
		text += " else " + braces(otherwise.text)
	}
	return statement{text, func(f *frame) exit {
		if test.holds(f) {
			return then.run(f)
		}
		return otherwise.run(f)
	}}, []statement{sequence(), then, otherwise}
}

func (g *generator) counter(s *scope, uniform bool) *variable {
	g.counters++
	return s.declare(variable{number: i32, name: fmt.Sprint("i", g.counters), uniform: uniform, readOnly: true})
}

func (g *generator) loop(s scope) statement {
	s.loops++
	s.isUniformFlow = s.isUniformFlow && g.oneIn(3)
	s.breaks, s.continues = s.jumps(), s.jumps()
	head := s
	head.uniform = s.isUniformFlow || g.oneIn(2)
	limit := g.binary(i32, "+", g.index(head, 3), g.whole(i32, 1+g.IntN(2)))
	i := g.counter(&s, head.uniform)
	head.uniform = s.isUniformFlow
	test := compare(i32, "<", g.lvalueIn(s, i).read(), limit)
	if g.oneIn(3) {
		test = logical("&&", test, g.condition(head, 0))
	}
	body, form := g.block(s), g.IntN(4)
	start, coherent := g.typeOf(i)+" "+i.name+" = 0;", g.either(pick(g, "", "", "", "c"), "")
	text := fmt.Sprintf("%sfor (%s %s; %s++) %s", coherent, start, test.text, i.name, braces(body.text))
	switch counted := braces(i.name + "++;\n" + body.text); form {
	case 0:
		text = braces(start + "\n" + coherent + "while " + test.text + " " + counted)
	case 1:
		text = braces(start + "\n" + coherent + "do " + counted + " while " + test.text + ";")
	}
	return statement{text, func(f *frame) exit {
		count := &f.cells[i.cell]
		for *count = 0; form == 1 && *count == 0 || test.holds(f); {
			next := *count + 1
			if form < 2 {
				*count = next
			}
			switch body.run(f) {
			case broke:
				return onward
			case returned:
				return returned
			}
			*count = next
		}
		return onward
	}}
}

func (g *generator) switchStatement(s scope) statement {
	s.isUniformFlow = s.isUniformFlow && g.oneIn(3)
	tested := s
	tested.uniform = s.isUniformFlow
	value := g.binary(i32, "&", g.expression(tested, i32, 1), g.whole(i32, 3))
	if s.breaks = s.jumps(); g.Portable {
		s.continues = never
	}
	const otherwise = 4
	text, starts := "", map[uint64]int{}
	var arms []statement
	for n, label := range g.Perm(otherwise + 1)[:2+g.IntN(2)] {
		arm := g.block(s)
		if arm.text = braces(arm.text); !g.oneIn(3) {
			arm = sequence(arm, statement{"break;", func(*frame) exit { return broke }})
		}
		starts[uint64(label)], arms = n, append(arms, arm)
		text += strings.Replace(fmt.Sprintf("case %d: ", label), fmt.Sprint("case ", otherwise), "default", 1) + arm.text + "\n"
	}
	return statement{"switch " + value.text + " {\n" + text + "}", func(f *frame) exit {
		start, found := starts[value.value(f)]
		if !found {
			start, found = starts[otherwise]
		}
		if found {
			if how := sequence(arms[start:]...).run(f); how != broke {
				return how
			}
		}
		return onward
	}}
}

// inTurns makes a loop over the lanes or their values. Each lane runs its body once.
func (g *generator) inTurns(s scope) statement {
	s.isUniformFlow, s.mayReturn, s.breaks, s.continues = false, false, never, always
	block := g.block
	if g.Portable { // ispc 1.17 crashes on jumps in here
		block = func(s scope) statement { return g.removable(func() statement { return g.action(s) }) }
	}
	if g.oneIn(3) {
		body := block(s)
		return simple("foreach_active (lane) "+braces(body.text), func(f *frame) { body.run(f) })
	}
	value := g.index(s, 3)
	i := g.counter(&s, true)
	body := block(s)
	return statement{fmt.Sprintf("foreach_unique (%s in (varying int)%s) %s", i.name, value.text, braces(body.text)), func(f *frame) exit {
		f.cells[i.cell] = value.value(f)
		body.run(f)
		return onward
	}}
}
