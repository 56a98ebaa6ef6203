package ir

// This file reads operands: names, and the types and constants that are written out in place.

import (
	"math"
	"strconv"
	"strings"
)

const (
	maxOperandDepth = 200
	maxLaneCount    = MaxGangSize * 8 // a gang of doubles, seen as bytes
)

// operands = operand {"," operand}
func (p *parser) operands() []*Inst {
	args := []*Inst{p.operand()}
	for p.accept(",") {
		args = append(args, p.operand())
	}
	return args
}

// operandsUntil reads a list that may be empty, and the mark that closes it.
func (p *parser) operandsUntil(closer string) []*Inst {
	var args []*Inst
	if p.token.text != closer {
		args = p.operands()
	}
	p.expect(closer)
	return args
}

func (p *parser) typ() *Inst {
	start := p.token
	t := p.operand()
	if t.Op.IsInterned() && !t.StandsForType() { // what a name stands for may not be known yet
		p.fail(start, "expected a type, found %s", start)
	}
	return t
}

// operand = name | string | constant | ("poison" | "zero") ":" type | "(" [operands] ")" "->" type | constExpr | interned
func (p *parser) operand() *Inst {
	if p.depth++; p.depth > maxOperandDepth {
		p.fail(p.token, "operands nest more than %d deep", maxOperandDepth)
	}
	defer func() { p.depth-- }()
	switch t := p.token; {
	case t.startsWith("%^@"):
		return p.name(t.text[:1])
	case t.startsWith(`"`):
		return p.m.StringConst(p.quoted())
	case t.isNumber() || t.text == "true" || t.text == "false":
		return p.splatConstant()
	case p.accept("{"):
		return p.lanesConstant()
	case p.accept("poison"):
		p.expect(":")
		return p.m.Poison(p.typ())
	case p.accept("zero"):
		p.expect(":")
		return p.m.Intern(ZeroValue, p.typ(), 0, "")
	case p.accept("const_expr"):
		return p.constExpr()
	case p.accept("("):
		params := p.operandsUntil(")")
		p.expect("->")
		return p.m.FuncType(p.typ(), params...)
	}
	return p.interned()
}

// interned = scalar "x" count | operation ["<" [operands] ">"]
func (p *parser) interned() *Inst {
	start := p.token
	if element, count, found := strings.Cut(start.text, "x"); found && ParseOp(element).width() > 0 {
		t := p.m.LanesType(p.m.Type(ParseOp(element)), p.laneCount(count, maxLaneCount))
		p.advance()
		return t
	}
	op := ParseOp(start.text)
	hasOwnSyntax := op == Lanes || op == FuncType || op == Const || op == String
	if !op.IsInterned() || hasOwnSyntax {
		p.expected("an operand")
	}
	p.advance()
	var args []*Inst
	if !op.Takes(0) || op.Takes(1) {
		p.expect("<")
		args = p.operandsUntil(">")
	}
	if op == PointerTo && len(args) == 1 {
		return p.m.PointerType(args[0])
	}
	if !op.Takes(len(args)) {
		p.fail(start, "%s cannot have %d operands", op, len(args))
	}
	if op == FuncAddress {
		return p.m.FuncAddress(args[0])
	}
	return p.m.Compound(op, args...)
}

// constExpr = "const_expr" "<" operation [operands] ">" [":" type]
func (p *parser) constExpr() *Inst {
	p.expect("<")
	op := p.parseOperation(p.token.startsWith(`"`), func(op Op) bool { return op != Invalid })
	args := p.operandsUntil(">")
	var t *Inst
	if p.accept(":") {
		t = p.typ()
	}
	return p.m.ConstExpr(op, t, args...)
}

// splatConstant = lane [":" type]
func (p *parser) splatConstant() *Inst {
	lane := p.advance()
	t := p.m.Type(I32)
	switch {
	case p.accept(":"):
		t = p.constantType()
	case !lane.isNumber():
		t = p.m.Type(Bool)
	case !strings.Contains(lane.text, "0x") && strings.ContainsAny(lane.text, ".e"):
		t = p.m.Type(F32)
	}
	return p.m.Const(t, p.laneBits(lane, t.Element().Op))
}

// lanesConstant = "{" lane {"," lane} "}" ":" type
func (p *parser) lanesConstant() *Inst {
	lanes := []token{p.advance()}
	for p.accept(",") {
		lanes = append(lanes, p.advance())
	}
	p.expect("}")
	p.expect(":")
	t := p.constantType()
	if t.LaneCount() != len(lanes) {
		p.fail(lanes[0], "%s needs %d lanes, not %d", t, t.LaneCount(), len(lanes))
	}
	return p.m.ConstLanes(t, func(n int) uint64 { return p.laneBits(lanes[n], t.Element().Op) })
}

func (p *parser) constantType() *Inst {
	start := p.token
	t := p.typ()
	if t.Width() == 0 {
		p.fail(start, "there are no constants of this type")
	}
	return t
}

func (p *parser) laneBits(lane token, kind Op) uint64 {
	bits, ok := parseLane(lane.text, kind)
	if !ok {
		p.fail(lane, "%s is not a value of type %s", lane, kind)
	}
	return bits
}

// parseLane undoes laneText. An integer may be written signed or unsigned, and any number as its
// bits in hexadecimal.
func parseLane(text string, kind Op) (bits uint64, ok bool) {
	var err error
	switch hex, isHex := strings.CutPrefix(text, "0x"); {
	case kind == Bool && text == "true":
		return 1, true
	case kind == Bool:
		return 0, text == "false"
	case isHex:
		bits, err = strconv.ParseUint(hex, 16, kind.width())
	case F16 <= kind && kind <= F64:
		x, err := strconv.ParseFloat(text, max(32, kind.width()))
		bits = FloatBits(kind, x)
		return bits, err == nil && math.Abs(FloatValue(kind, bits)) <= math.MaxFloat64
	case strings.HasPrefix(text, "-"):
		n, err := strconv.ParseInt(text, 10, kind.width())
		return uint64(n), err == nil
	default:
		bits, err = strconv.ParseUint(text, 10, kind.width())
	}
	return bits, err == nil
}
