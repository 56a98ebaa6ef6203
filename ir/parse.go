package ir

// This file reads the text form, which docs/ir.md describes and print.go writes.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/source"
)

// MaxGangSize is the most lanes that a gang can have.
const MaxGangSize = 32

// Parse reads a module in the text form. It reports the first error and returns nil.
// It checks the syntax and the names only: analysis.Verify says whether the module makes sense.
func Parse(file *source.File, diags *source.Diagnostics) (m *Module) {
	p := &parser{file: file, diags: diags}
	defer func() {
		if r := recover(); r != nil && r != (abandonParse{}) {
			panic(r)
		}
	}()
	p.advance()
	p.module()
	return p.m
}

// abandonParse is the panic that unwinds the parser after an error.
type abandonParse struct{}

type parser struct {
	scanner
	token   token
	diags   *source.Diagnostics
	m       *Module
	symbols scope
	locals  scope
	depth   int
}

// A scope contains names with their sigils. A name that is used before it is defined stands for an
// instruction with no parent, which its definition fills in.
type scope struct {
	values   map[string]*Inst
	mentions []token // the first of each name
}

func (p *parser) fail(at token, format string, args ...any) {
	p.diags.Errorf(at.pos, format, args...)
	panic(abandonParse{})
}

// advance returns the current token and moves past it.
func (p *parser) advance() token {
	t := p.token
	p.token = p.scan()
	return t
}

func (p *parser) accept(text string) bool {
	found := p.token.text == text
	if found {
		p.advance()
	}
	return found
}

func (p *parser) expected(what string) { p.fail(p.token, "expected %s, found %s", what, p.token) }

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.expected(token{text: text}.String())
	}
}

func (p *parser) skipBlankLines() {
	for p.token.text == endOfLine {
		p.advance()
	}
}

func (p *parser) endLine() {
	if p.token.text != endOfFile {
		p.expect(endOfLine)
	}
	p.skipBlankLines()
}

// name reads a name with the given sigil and returns what it stands for.
func (p *parser) name(sigil string) *Inst {
	if !p.token.startsWith(sigil) || p.token.text == sigil {
		p.expected("a name that starts with " + sigil)
	}
	name, s := p.advance(), &p.locals
	if sigil == "@" {
		s = &p.symbols
	}
	if s.values[name.text] == nil {
		if s.values == nil {
			s.values = map[string]*Inst{}
		}
		standIn := Invalid
		if sigil == "%" {
			standIn = Param // so that a type which mentions it is known to be open
		}
		s.values[name.text], s.mentions = p.m.New(standIn, nil), append(s.mentions, name)
	}
	return s.values[name.text]
}

// define reads the name of a new instruction, and adds that to parent. A number is no hint.
func (p *parser) define(sigil string, op Op, parent *Inst) *Inst {
	name := p.token
	i := p.name(sigil)
	if i.parent != nil {
		p.fail(name, "%s is defined twice; the first is on line %d", name.text, i.Pos.Line)
	}
	if hint := name.text[1:]; hint[0] == '"' {
		i.SetName(p.unquote(token{hint, name.pos}))
	} else if strings.Trim(hint, "0123456789") != "" {
		i.SetName(hint)
	}
	i.Op, i.Pos = op, name.pos
	parent.Append(i)
	return i
}

// close checks that every name in s has been defined, and empties it.
func (p *parser) close(s *scope) {
	for _, name := range s.mentions {
		if s.values[name.text].parent == nil {
			p.fail(name, "%s is not defined", name.text)
		}
	}
	*s = scope{}
}

// module = "module" "lanes" number ["per_thread"] ["column_major"] ["masked"] ["shared"] ["for" target] {definition}
func (p *parser) module() {
	p.skipBlankLines()
	start := p.token
	p.expect("module")
	p.expect("lanes")
	p.m = NewModule(p.laneCount(p.token.text, MaxGangSize))
	p.advance()
	p.m.Root.Pos = start.pos
	for _, flag := range p.m.flags() {
		*flag.value = p.accept(flag.name)
	}
	if p.m.PerThread && p.accept("for") {
		if p.m.Target = Target(p.token.text); !slices.Contains(Targets, p.m.Target) {
			p.expected("the name of a target, such as wgsl or spirv")
		}
		p.advance()
	}
	for p.endLine(); p.token.text != endOfFile; p.endLine() {
		p.definition()
		p.close(&p.locals)
	}
	p.close(&p.symbols)
}

// laneCount reads digits, which are part of the current token.
func (p *parser) laneCount(digits string, most int) int {
	count, err := strconv.Atoi(digits)
	if err != nil || count < 1 || count > most || count&(count-1) != 0 {
		p.fail(p.token, "the number of lanes must be a power of two from 1 to %d", most)
	}
	return count
}

// definition = "global" @name global | "generic" @name generic | kind @name declaration
func (p *parser) definition() {
	op := ParseOp(p.token.text)
	if !op.IsDefinition() {
		p.expected("a definition, such as 'func' or 'global'")
	}
	p.advance()
	name := p.token.text
	switch i := p.define("@", op, p.m.Root); op {
	case Global:
		p.global(i)
	case Generic:
		p.generic(i, name)
	default:
		p.declaration(i)
	}
}

// global = [":" type] operands decorations
func (p *parser) global(g *Inst) {
	if p.accept(":") {
		g.SetType(p.typ())
	}
	g.SetArgs(p.operands()...)
	if g.Type() == nil {
		g.SetType(usualGlobalType(g))
	}
	p.decorations(g)
}

// generic = "(" params decorations kind @name declaration, with the generic's own name
func (p *parser) generic(g *Inst, name string) {
	p.expect("(")
	p.params(GenericParam, g)
	p.decorations(g)
	p.endLine()
	inner := p.m.New(ParseOp(p.token.text), nil)
	if !inner.Op.IsDefinition() || inner.Op == Generic {
		p.expected("what the generic declares")
	}
	p.advance()
	inner.SetName(g.Name())
	inner.Pos = p.token.pos
	p.expect(name)
	if g.Append(inner); inner.Op == Global {
		p.global(inner)
	} else {
		p.declaration(inner)
	}
}

// declaration = [":" type] decorations ["{" (block {block} | {member}) "}"]
func (p *parser) declaration(i *Inst) {
	if i.Op == Func || i.Op == WitnessTable {
		p.expect(":")
		i.SetType(p.typ())
	}
	p.decorations(i)
	if !p.accept("{") {
		return
	}
	p.endLine()
	child := p.member
	if i.Op == Func {
		child = p.block
		child(i)
	}
	for !p.accept("}") {
		child(i)
	}
}

// member = string ":" operand decorations
func (p *parser) member(parent *Inst) {
	start := p.token
	if !start.startsWith(`"`) {
		p.expected("the name of a member, in quotes")
	}
	key := p.quoted()
	p.expect(":")
	member := parent.AddMember(key, p.operand())
	member.Pos = start.pos
	p.decorations(member)
	p.endLine()
}

// block = ^name ["(" params] ":" {instruction}
func (p *parser) block(f *Inst) {
	block := p.define("^", Block, f)
	if p.accept("(") {
		p.params(Param, block)
	}
	p.expect(":")
	for p.endLine(); !p.token.startsWith("^}"); p.endLine() {
		p.instruction(block)
	}
}

// params = value decorations {"," value decorations} ")"
func (p *parser) params(op Op, parent *Inst) {
	for more := true; more; more = p.accept(",") {
		p.decorations(p.value(op, parent))
	}
	p.expect(")")
}

// value = %name ":" type
func (p *parser) value(op Op, block *Inst) *Inst {
	i := p.define("%", op, block)
	p.expect(":")
	if p.token.text == Void.String() && !p.m.PerThread {
		p.fail(p.token, "a value cannot be void")
	}
	i.SetType(p.typ())
	return i
}

// instruction = [value "="] operation [operands] ["merge" ^name] decorations
func (p *parser) instruction(block *Inst) {
	var i *Inst
	if p.token.startsWith("%") {
		i = p.value(Param, block)
		p.expect("=")
	} else {
		i = p.m.New(Invalid, p.m.Type(Void))
		i.Pos = p.token.pos
		block.Append(i)
	}
	i.Op = p.parseOperation(p.accept(legacyMath), Op.IsExecutable)
	var args []*Inst
	if !p.token.startsWith("\n[") && p.token.text != endOfFile {
		args = p.operands()
	}
	if i.Op.OpensConstruct() {
		p.expect("merge")
		args = append([]*Inst{p.name("^")}, args...)
	}
	if i.Op == Intrinsic && len(args) > 0 && args[0].Op == String {
		if kind := intrinsic.Parse(args[0].Text()); kind != intrinsic.None {
			args[0] = p.m.IntrinsicName(kind)
		}
	}
	i.SetArgs(args...)
	p.decorations(i)
}

// parseOperation reads the name of an operation for which isAllowed is true.
func (p *parser) parseOperation(isLegacy bool, isAllowed func(Op) bool) Op {
	op := ParseOp(p.token.text)
	if isLegacy {
		op = migrateOperation(p.token.text)
	}
	if !isAllowed(op) {
		p.expected("an operation")
	}
	if p.advance(); isLegacy {
		p.accept(",")
	}
	return op
}

func (p *parser) quoted() string { return p.unquote(p.advance()) }

func (p *parser) unquote(t token) string {
	text, err := strconv.Unquote(t.text)
	if err != nil {
		p.fail(t, "this string is unfinished or has a bad escape")
	}
	return text
}
