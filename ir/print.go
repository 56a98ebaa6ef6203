package ir

// This file writes the text form, which docs/ir.md describes and parse.go reads.

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/source"
)

// String returns the module in the text form.
func (m *Module) String() string { return m.Listing().String() }

// Listing returns the text form, with the source position of each line.
func (m *Module) Listing() *source.Listing {
	p := newPrinter()
	for i := range m.Root.Children() {
		p.assignName(i, "@", p.symbols)
	}
	p.out.WriteString(m.Header() + "\n")
	for i := range m.Root.Children() {
		if i.Op != Global || i.Prev() == nil || i.prev.Op != Global {
			p.out.WriteString("\n")
		}
		p.nameLocals(i)
		p.definition(i, p.operand(i))
	}
	return &p.out
}

// Header returns the first line of the text form.
func (m *Module) Header() string {
	text := fmt.Sprintf("module lanes %d", m.Lanes)
	for _, flag := range m.flags() {
		if *flag.value {
			text += " " + flag.name
		}
	}
	if m.Target != "" {
		text += " for " + string(m.Target)
	}
	return text
}

type moduleFlag struct {
	name  string
	value *bool
}

// flags lists the words that may end a module's first line, in their order.
func (m *Module) flags() []moduleFlag {
	return []moduleFlag{{"per_thread", &m.PerThread}, {"column_major", &m.ColumnMajor}, {"masked", &m.Masked}, {"shared", &m.Shared}, {"relocatable", &m.Relocatable}}
}

// String returns i as the text form has it, for messages and debugging. A function or global is
// given whole, and an instruction in a block as its line.
func (i *Inst) String() string {
	p := newPrinter()
	p.nameLocals(topLevel(i))
	switch {
	case i.Op == Func || i.Op == Global:
		p.definition(i, p.operand(topLevel(i)))
	case i.Op == Member:
		p.member(i)
	case i.Func() != nil && i.Op.IsExecutable():
		p.instruction(i)
	default:
		return p.operand(i)
	}
	return strings.TrimSpace(p.out.String())
}

type printer struct {
	out     source.Listing
	names   map[*Inst]string
	symbols map[string]int
}

func newPrinter() *printer { return &printer{names: map[*Inst]string{}, symbols: map[string]int{}} }

func (p *printer) assignName(i *Inst, sigil string, taken map[string]int) {
	p.names[i] = quoteName(sigil, freshName(i, sigil, taken)[1:])
}

// freshName names i by its hint, with a suffix if that is taken, or else by a number.
// taken counts the suffixes tried for each name.
func freshName(i *Inst, sigil string, taken map[string]int) string {
	hint := sigil + strings.Map(func(r rune) rune {
		if isNameRune(r) || sigil == "@" {
			return r
		}
		return '_'
	}, i.Name())
	name := hint
	if i.Name() == "" {
		name = ""
	}
	for name == "" || taken[name] > 0 {
		if i.Name() == "" {
			name = sigil + strconv.Itoa(taken[sigil])
		} else {
			name = hint + "." + strconv.Itoa(taken[hint])
		}
		taken[hint]++
	}
	taken[name] = 1
	return name
}

// quoteName puts quotes around a name that needs them, such as @"Box<int>".
func quoteName(sigil, name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return !isNameRune(r) }) {
		return sigil + strconv.QuoteToASCII(name)
	}
	return sigil + name
}

func isNameRune(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '_' || r == '.' || r == '$'
}

// nameLocals names the values in the top-level definition i.
func (p *printer) nameLocals(i *Inst) {
	taken := map[string]int{}
	for _, local := range Locals(i) {
		p.assignName(local, sigilOf(local), taken)
	}
}

// hasResult reports whether i needs a name. Per-thread code may pass a void value around.
func hasResult(i *Inst) bool {
	return i.Type() != nil && (i.Type().Op != Void || i.Op == Param || i.IsUsed())
}

// topLevel returns the child of the module that is or contains i.
func topLevel(i *Inst) *Inst {
	for i.parent != nil && i.parent.Op != Root {
		i = i.parent
	}
	return i
}

// definition writes i under a name, which is that of its Generic if it has one.
func (p *printer) definition(i *Inst, name string) {
	p.out.From(i.Pos)
	p.out.WriteString(i.Op.String() + " " + name)
	switch i.Op {
	case Generic:
		p.out.WriteString("(" + p.params(i.GenericParams()) + ")" + decorationText(i) + "\n")
		p.definition(i.Last(), name)
		return
	case Global:
		if i.Type() != usualGlobalType(i) {
			p.out.WriteString(": " + p.operand(i.Type()))
		}
		p.out.WriteString(" " + p.operands(i.Args()))
	case Func, WitnessTable:
		p.out.WriteString(": " + p.operand(i.Type()))
	}
	p.out.WriteString(decorationText(i))
	if i.First() != nil {
		p.out.WriteString(" {\n")
		for child := range i.Children() {
			if child.Op == Member {
				p.member(child)
			} else {
				p.block(child)
			}
		}
		p.out.From(source.Pos{})
		p.out.WriteString("}")
	}
	p.out.WriteString("\n")
}

// usualGlobalType returns the type that the global g has if the text states none.
func usualGlobalType(g *Inst) *Inst {
	if g.module.PerThread && g.Arg(0).Op != Bytes {
		return g.module.PointerType(g.Arg(0))
	}
	return g.module.Type(Ptr)
}

func (p *printer) member(i *Inst) {
	p.out.From(i.Pos)
	p.out.WriteString("  " + p.operand(i.Arg(0)) + ": " + p.operand(i.Arg(1)) + decorationText(i) + "\n")
}

func (p *printer) params(params []*Inst) string {
	texts := make([]string, len(params))
	for n, param := range params {
		texts[n] = p.operand(param) + ": " + p.operand(param.Type()) + decorationText(param)
	}
	return strings.Join(texts, ", ")
}

func (p *printer) block(block *Inst) {
	p.out.From(source.Pos{})
	p.out.WriteString(p.operand(block))
	if params := block.Params(); len(params) > 0 {
		p.out.WriteString("(" + p.params(params) + ")")
	}
	p.out.WriteString(":\n")
	for i := block.BodyStart(); i != nil; i = i.next {
		p.instruction(i)
	}
}

func (p *printer) instruction(i *Inst) {
	p.out.From(i.Pos)
	p.out.WriteString("  ")
	if hasResult(i) {
		p.out.WriteString(p.operand(i) + ": " + p.operand(i.Type()) + " = ")
	}
	p.out.WriteString(i.Op.String())
	args := i.Args()
	if i.Op.OpensConstruct() {
		args = args[1:]
	}
	if len(args) > 0 {
		p.out.WriteString(" " + p.operands(args))
	}
	if i.Op.OpensConstruct() {
		p.out.WriteString(" merge " + p.operand(i.Merge()))
	}
	p.out.WriteString(decorationText(i) + "\n")
}

func decorationText(i *Inst) string {
	text := ""
	for _, d := range i.Decorations() {
		text += " " + d.String()
	}
	return text
}

func (p *printer) operands(args []*Inst) string {
	texts := make([]string, len(args))
	for n, arg := range args {
		texts[n] = p.operand(arg)
	}
	return strings.Join(texts, ", ")
}

// operand formats a reference. Interned instructions are written out in place.
func (p *printer) operand(i *Inst) string {
	if i == nil {
		return "<nil>"
	}
	if name, ok := p.names[i]; ok {
		return name
	}
	switch {
	case i.Op.IsDefinition():
		return quoteName("@", i.Name())
	case !i.Op.IsInterned() && i.parent != nil:
		return "%" + cmp.Or(i.Name(), i.Op.String()) // a type is being printed apart from its function
	case !i.Op.IsInterned():
		return "<stray " + i.Op.String() + ">"
	case i.Op == Lanes:
		return p.operand(i.Element()) + "x" + strconv.Itoa(i.LaneCount())
	case i.Op == FuncType:
		return "(" + p.operands(i.ParamTypes()) + ") -> " + p.operand(i.ResultType())
	case i.Op == Const:
		return p.constant(i)
	case i.Op == Poison || i.Op == ZeroValue:
		return i.Op.String() + ":" + p.operand(i.Type())
	case i.Op == ConstExpr:
		text := i.Op.String() + "<" + strings.TrimSpace(i.AppliedOp().String()+" "+p.operands(i.Args())) + ">"
		if i.Type() != nil {
			text += ":" + p.operand(i.Type())
		}
		return text
	case i.Op == PointerTo && i.NumArgs() == 2 && i.Arg(1).Op == Void:
		return i.Op.String() + "<" + p.operand(i.Arg(0)) + ">"
	case i.Op == String:
		return strconv.QuoteToASCII(i.Text())
	case i.NumArgs() == 0 && !i.Op.has(variadic):
		return i.Op.String()
	}
	return i.Op.String() + "<" + p.operands(i.Args()) + ">"
}

// constant formats a Const. Only a scalar i32, f32 or bool goes without its type.
func (p *printer) constant(c *Inst) string {
	t := c.Type()
	if c.IsSplatConst() {
		text := laneText(t.Element().Op, c.Bits)
		if t.Op == I32 || t.Op == Bool || t.Op == F32 && !strings.HasPrefix(text, "0x") {
			return text
		}
		return text + ":" + p.operand(t)
	}
	lanes := make([]string, t.LaneCount())
	for n := range lanes {
		lanes[n] = laneText(t.Element().Op, c.Lane(n))
	}
	return "{" + strings.Join(lanes, ", ") + "}:" + p.operand(t)
}

func laneText(kind Op, bits uint64) string {
	switch kind {
	case Bool:
		return strconv.FormatBool(bits != 0)
	case U8, U16, U32, U64:
		return strconv.FormatUint(bits, 10)
	case F16, F32, F64:
		x := FloatValue(kind, bits)
		if math.IsNaN(x) || math.IsInf(x, 0) {
			return "0x" + strconv.FormatUint(bits, 16)
		}
		text := strconv.FormatFloat(x, 'g', -1, max(32, kind.width()))
		if !strings.ContainsAny(text, ".e") {
			text += ".0"
		}
		return text
	}
	return strconv.FormatInt(SignExtend(bits, kind.width()), 10)
}
